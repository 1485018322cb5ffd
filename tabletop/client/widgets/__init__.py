"""Immediate-mode widgets: one call draws a widget and says what the user did to it.

A screen keeps no widget objects. It describes itself from its own state every frame, through a `Ui`.
Sizes given as numbers are logical pixels, which follow the UI scale; rectangles are real pixels.
"""

from tabletop.client.widgets.box import GAP, ROW, Box
from tabletop.client.widgets.canvas import Touch
from tabletop.client.widgets.controls import Choices
from tabletop.client.widgets.paint import tone_colour
from tabletop.client.widgets.popups import Entry
from tabletop.client.widgets.ui import Ui

__all__ = ["GAP", "ROW", "Box", "Choices", "Entry", "Touch", "Ui", "tone_colour"]
