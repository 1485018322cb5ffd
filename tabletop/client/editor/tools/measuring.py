"""A tape measure, which also scales a picture by a length that is known."""

import math

import pygame

from tabletop.board import Point
from tabletop.board.layout import INCHES_PER
from tabletop.client.dialogs import Dialog
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import picture_fills, rescaled
from tabletop.client.editor.fields import Fields
from tabletop.client.editor.picking import Snap
from tabletop.client.editor.tools.tool import Tool
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.editing import number_in
from tabletop.files.map_format import LONGEST_SIDE
from tabletop.files.uvtt import SQUARE
from tabletop.render.colours import ACCENT, MUTED
from tabletop.render.overlays import draw_line


class MeasureTool(Tool):
    name, icon, key = "Measure", "tape", "m"
    purpose = "Measure between two points, or scale a picture by a length that you know."
    hint = "Drag between two points, or click one and then the other."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.scaling = False  # the next length marked sets the scale
        self._ends: list[Point] = []
        self._pressed: Point | None = None

    @property
    def busy(self) -> bool:
        return self._pressed is not None

    @property
    def advice(self) -> str:
        if self.scaling:
            return "Drag along something in the picture whose length you know: a few grid squares, a door, a scale bar."
        return self.hint

    def options(self, fields: Fields) -> None:
        refusal = "" if self._length and not self.busy else "Measure something first."
        if fields.ui.tool(fields.box, "Scale by this length…", "fit", refusal=refusal):
            self._ask()

    @property
    def _length(self) -> float:
        return math.dist(*self._ends) if self._ends else 0.0

    def _point(self, point: Point) -> Point:
        held = self.bench.app.ui.shift and self.busy
        return point if self.scaling and not held else self.aimed(self._ends[0] if held else None, point).at

    def press(self, point: Point) -> None:
        if not self.busy:
            self._ends = [self._point(point)] * 2
            self._pressed = point

    def move(self, point: Point) -> None:
        if self.busy:
            self._ends[1] = self._point(point)

    def release(self, point: Point) -> None:
        if self._pressed and self.dragged(self._pressed, point):
            self.move(point)
            self._pressed = None
            if self.scaling and self._length:
                self._ask()

    def _ask(self) -> None:
        self.bench.app.show(ScaleDialog(self.bench, self._length))

    def cancel(self) -> None:
        self._ends, self._pressed = [], None

    def finish(self) -> None:
        self.cancel()
        self.scaling = False

    def draw(self, surface: pygame.Surface) -> None:
        if self._ends:
            draw_line(surface, self.bench.view.camera, self._ends, ACCENT, self.bench.length(self._length))
        for end in self._ends:
            self.mark(surface, Snap(end))


class ScaleDialog(Dialog):
    def __init__(self, bench: Bench, marked: float) -> None:
        super().__init__("How long is that?", 480)
        self.bench, self.marked = bench, marked
        self.typed, self.unit = "", str(bench.board.unit)
        self.whole = bench.board.picture is None or picture_fills(bench.board)

    def body(self, ui: Ui, box: Box) -> None:
        bench, board = self.bench, self.bench.board
        ui.paragraph(box, "Give the length that the line you marked should have on the table.", 13, MUTED)
        amount, units = box.row().split((1, 2.6))
        self.typed = ui.text_field(amount, "Length", self.typed, bench.number(self.marked), longest=10, focus=True)
        choices = [("in", "Inches"), ("cm", "Centimetres"), ("squares", "Grid squares", f"Each {SQUARE:g} in.")]
        self.unit = ui.segmented(units, "In", self.unit, choices)
        if board.picture:
            self.whole = ui.toggle(box.row(), "Resize the board and its terrain too", self.whole)
        inches = (number_in(self.typed) or 0) * {"in": 1, "cm": INCHES_PER["cm"], "squares": SQUARE}[self.unit]
        factor, what = inches / self.marked, "board" if self.whole else "picture"
        size = [side * factor for side in (board.picture.size if board.picture and not self.whole else board.size)]
        refusal = ""
        if not inches > 0:
            refusal = "Type a length above 0."
        elif not 1 <= max(size) <= LONGEST_SIDE:
            refusal = f"The {what} must be from {bench.length(1)} to {bench.length(LONGEST_SIDE)} long."
        ui.paragraph(box, refusal or f"The {what} will be {bench.length(*size)}.", 13, MUTED)
        self.buttons(ui, box, [("Set the scale", lambda: self._apply(factor)), ("Cancel", None)], refusal)

    def _apply(self, factor: float) -> None:
        bench = self.bench
        bench.edit("Set the scale", rescaled(bench.board, factor, self.whole))
        bench.use("Select" if bench.board.pieces else "Wall")
