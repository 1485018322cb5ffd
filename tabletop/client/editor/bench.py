"""What the editor's tools and panels share."""

from collections.abc import Collection, Sequence
from typing import Literal

from tabletop.board import Board, Point
from tabletop.board.layout import INCHES_PER
from tabletop.client.editor.checking import fault_in, in_round_units
from tabletop.client.editor.draft import Draft
from tabletop.client.editor.edits import Ref, Selection, Thing, added
from tabletop.client.editor.picking import Snap
from tabletop.client.editor.view import View
lazy from tabletop.client.app import App
lazy from tabletop.client.editor.tools.tool import Tool

Tab = Literal["Inspect", "Palette", "Board", "Lab"]
PICK_REACH, SNAP_REACH = 5, 9  # pixels


class Bench:
    tool: Tool

    def __init__(self, app: App) -> None:
        self.app = app
        self.tools: dict[str, Tool] = {}
        self.tab: Tab = "Board"
        self.pointed: Thing | None = None  # by a panel, for the board to show
        self.draft = Draft(Board("", (1, 1)))
        self.view = View(self.board)

    @property
    def board(self) -> Board:
        return self.draft.board

    def start(self, draft: Draft) -> None:
        """Put another board on the bench."""
        self.tool.cancel()
        self.use("Select")
        self.draft, self.view = draft, View(draft.board)
        for tool in self.tools.values():
            tool.reset()

    def use(self, tool: str | Tool) -> None:
        self.tool.finish()
        self.draft.trial = None
        self.tool = self.tools[tool] if isinstance(tool, str) else tool

    def edit(self, label: str, board: Board, selection: Selection | None = None) -> bool:
        """One step of undo; or a word on why not, if the result could not be saved."""
        draft = self.draft
        draft.trial, board = None, in_round_units(board, draft.board)
        if board == draft.board:
            return False
        if fault := fault_in(board, draft.board):
            self.app.toast(fault, "warning")
            return False
        draft.commit(label, board, draft.selection if selection is None else selection)
        return True

    def add(self, label: str, things: Sequence[Thing]) -> bool:
        return self.edit(label, *added(self.board, things))

    def inspect(self) -> None:
        """Bring the selection's numbers into view, unless the lab's are being watched."""
        if self.tab != "Lab" and self.draft.selection:
            self.tab = "Inspect"

    # The pointer

    @property
    def pointer(self) -> Point | None:
        """Where on the board the mouse is, unless it is on a widget."""
        ui, camera = self.app.ui, self.view.camera
        over = ui.over_board and not ui.inert and camera.viewport.collidepoint(ui.mouse)
        return camera.to_board(ui.mouse) if over else None

    def pick(self, point: Point) -> list[Ref]:
        return self.draft.survey.finder.at(point, self.view.inches(PICK_REACH), self.view.storey)

    def snap(self, point: Point, ignoring: Collection[Ref] = ()) -> Snap:
        """Holding Ctrl lets go of the corners and the grid."""
        view, free = self.view, self.app.ui.ctrl
        reach = view.inches(SNAP_REACH) if view.snapping and not free else 0.0
        return self.draft.survey.finder.snap(point, reach, view.step(self.board.unit, not free), ignoring)

    # Lengths, in the board's unit

    @property
    def per_unit(self) -> float:
        return INCHES_PER[self.board.unit]

    def number(self, inches: float, digits: int = 2) -> str:
        return f"{round(inches / self.per_unit, digits) + 0.0:g}"

    def length(self, *inches: float) -> str:
        return f"{' × '.join(map(self.number, inches))} {self.board.unit}"
