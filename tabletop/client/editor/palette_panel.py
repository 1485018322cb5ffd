"""The Palette tab: ready-made pieces and the user's own, as pictures to click or drag out."""

from itertools import groupby

import pygame

from tabletop.client.dialogs import Question
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.tools.placing import PlaceTool
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.client.widgets.paint import WELL
from tabletop.files.palette import OWN, Group, own_groups, shipped_groups
from tabletop.reading import refusal
from tabletop.render.colours import BAD, MUTED
from tabletop.render.image import fitted_image

FAMILIES = {
    OWN: "Yours", "ruin": "Ruins", "building": "Buildings", "cargo": "Cargo", "barricade": "Barricades",
    "hill": "Hills", "woods": "Woods, craters and water", "crater": "Woods, craters and water",
    "water": "Woods, craters and water",
}  # fmt: skip
ACROSS, CELL = 3, 102


class PalettePanel:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._groups: list[Group] | None = None
        self._problems: list[str] = []
        self._pictures: dict[tuple[object, tuple[int, int]], pygame.Surface] = {}
        self._painted = False  # in this frame
        self._carried: PlaceTool | None = None  # while the button that picked it is still down
        self._reads = 0

    def reload(self) -> None:
        self._groups, self._reads = None, self._reads + 1

    def draw(self, ui: Ui, box: Box) -> None:
        if self._groups is None:
            own, errors = own_groups()
            order = {family: place for place, family in enumerate(FAMILIES)}
            self._groups = sorted((*own, *shipped_groups()), key=lambda group: order.get(group.family, len(order)))
            self._problems = [str(error) for error in errors]
        self._painted = False
        with ui.scroll(box, f"palette {self._reads}") as rows:
            for title, family in groupby(self._groups, lambda group: FAMILIES.get(group.family) or group.family):
                ui.heading(rows, title)
                groups = list(family)
                for start in range(0, len(groups), ACROSS):
                    for group, cell in zip(groups[start:], rows.row(CELL, 2).split(ACROSS, 2), strict=False):
                        self._draw_cell(ui, cell, group)
            rows.row(4)
            ui.paragraph(
                rows, "To add your own, select some pieces and choose Arrange, Save to the palette.", 13, MUTED
            )
            for problem in self._problems:
                ui.paragraph(rows, problem, 12, BAD, most=4)
        if self._carried and (ui.event.type == pygame.MOUSEBUTTONUP or not ui.dragging):
            tool, self._carried = self._carried, None
            if self.bench.tool is tool:
                tool.release(self.bench.view.camera.to_board(ui.mouse))

    def _draw_cell(self, ui: Ui, cell: Box, group: Group) -> None:
        bench, own = self.bench, group.family == OWN
        top = max(piece.top for piece in group.pieces)
        hint = f"{group.name}\n{bench.length(*group.size)}, {bench.length(top)} high" + "\nRight-click to remove." * own
        touch = ui.area(cell, group.name, hint)
        if touch.pressed:
            self._carried = PlaceTool(bench, group)
            bench.use(self._carried)
        if touch.right and own:
            ui.menu([Entry("Remove from the palette…", lambda: self._ask_to_remove(group), "trash")])
        if not ui.shows(cell):
            return
        ui.highlight(cell, touch, isinstance(bench.tool, PlaceTool) and bench.tool.group is group)
        cell = cell.inset(4)
        ui.label(cell.foot(16, 2), group.name, 11, align="centre")
        key = (id(group) if not own else group, cell.size)
        if key not in self._pictures and not self._painted:  # one a frame
            self._pictures[key], self._painted = fitted_image(group.board, cell.size)[0], True
        if picture := self._pictures.get(key):
            ui.surface.blit(picture, picture.get_rect(center=cell.center))
        else:
            ui.fill(cell, WELL, 4)
            ui.unsettled = True

    def _ask_to_remove(self, group: Group) -> None:
        def remove() -> None:
            try:
                if group.path:
                    group.path.unlink(missing_ok=True)
            except OSError as error:
                raise refusal(group.path or group.name, f"can't be removed: {error.strerror}") from None
            self.reload()

        text = f"“{group.name}” will be deleted from your palette. Maps that use it keep their pieces."
        self.bench.app.show(Question("Remove from the palette?", text, [("Remove", remove)]))
