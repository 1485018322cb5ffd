"""The one object that a screen draws with."""

from tabletop.client.widgets.box import ROW, Box
from tabletop.client.widgets.canvas import Touch
from tabletop.client.widgets.paint import CHOSEN, RADIUS
from tabletop.client.widgets.stills import Stills
from tabletop.render.colours import ACCENT, MUTED, PANEL_LIGHT


class Ui(Stills):
    def labelled(self, box: Box, label: str, hint: str = "", height: float = ROW, share: float = 0.42) -> Box:
        """Cuts a row with a caption at its left, and gives the place for its widget."""
        caption, place = box.row(height).split((share, 1 - share))
        self.label(caption, label, 13, MUTED, hint=hint)
        return place

    def tool(self, bar: Box, label: str, icon: str = "", right: bool = False, **options: object) -> bool:
        """A button cut from one end of a bar, as wide as it needs. Takes a button's options."""
        width = bar.room[1] if options.get("icon_only") else self.width_of(label, icon)
        place = bar.last(width) if right else bar.first(width)
        return self.button(place, label, icon, **options)  # type: ignore[arg-type]

    def highlight(self, row: Box, touch: Touch, selected: bool) -> None:
        """The backing for a row of a list that the caller draws."""
        if selected or touch.hovered:
            self.fill(row, CHOSEN if selected else PANEL_LIGHT, RADIUS, ACCENT if selected else None)
