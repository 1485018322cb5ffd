"""The map editor."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import pygame

from tabletop.board import Board
from tabletop.client.dialogs import Question
from tabletop.client.editor import bars
from tabletop.client.editor.bench import Bench, Tab
from tabletop.client.editor.board_panel import draw_board_panel
from tabletop.client.editor.commands import Commands
from tabletop.client.editor.draft import Draft
from tabletop.client.editor.edits import with_groups
from tabletop.client.editor.filing import UNTITLED, USUAL_SIZE, Filing
from tabletop.client.editor.help import HelpDialog
from tabletop.client.editor.inspector import Inspector
from tabletop.client.editor.palette_panel import PalettePanel
from tabletop.client.editor.tools.cutting import DoorTool, WindowTool
from tabletop.client.editor.tools.drawing import BoxTool, CircleTool, PolygonTool, RoomTool, WallTool, ZoneTool
from tabletop.client.editor.tools.measuring import MeasureTool
from tabletop.client.editor.tools.placing import ObjectiveTool
from tabletop.client.editor.tools.selecting import SelectTool
from tabletop.client.editor.tools.testing import FigureTool
from tabletop.client.panning import Pan, zoom_by_wheel
from tabletop.client.recovery import Lost, offer_lost_work
from tabletop.client.screen import Screen
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.files.telling import kind_of
from tabletop.render.colours import ACCENT, INFO, MUTED
from tabletop.render.outlines import Outlines
from tabletop.render.rulers import draw_rulers
lazy from tabletop.client.app import App
lazy from tabletop.client.lab.panel import LabPanel
lazy from tabletop.client.staging.screen import StagingScreen

PANEL_WIDE = 352


class EditorScreen(Screen):
    """`path` is a map, a Universal VTT file or a picture. With `done`, it edits `board` for another screen."""

    opaque = True

    def __init__(
        self,
        app: App,
        path: Path | None = None,
        lab: bool = False,
        board: Board | None = None,
        done: Callable[[Board], object] | None = None,
        lost: Lost | None = None,
    ) -> None:
        super().__init__(app)
        bench = self.bench = Bench(app)
        self.select, self.tester = SelectTool(bench), FigureTool(bench)
        drawing = (WallTool, RoomTool, BoxTool, PolygonTool, CircleTool, DoorTool, WindowTool, ZoneTool, ObjectiveTool)
        tools = (self.select, *(tool(bench) for tool in drawing), self.tester, MeasureTool(bench))
        bench.tools, bench.tool = {tool.name: tool for tool in tools}, self.select
        self.filing, self.palette = Filing(bench), PalettePanel(bench)
        self.commands = Commands(bench, self.palette.reload)
        self.inspector = Inspector(bench, self.commands)
        self._done, self._given = done, board
        self._lab: LabPanel | None = None
        self._measuring = False
        self._measured: Board | None = None  # what the lab was last shown
        self._pan: Pan | None = None
        if lab:
            bench.tab = "Lab"
        self._first = board or Board(UNTITLED, USUAL_SIZE)
        self.filing.start(Draft(self._first))
        if path:
            self.filing.open(path)
        elif lab and board is None:
            self.filing.choose(Entry("Generate a layout", self._offer_layouts, "lab"))
        if lost:
            self.filing.recover(lost)
        elif done is None and not app.dialogs:
            offer_lost_work(app, "map", recover=self.filing.recover)

    @property
    def board(self) -> Board:
        return self.bench.board

    # Leaving

    def leave(self, go: Callable[[], None]) -> None:
        self.bench.tool.finish()
        if self._done is None:
            self.filing.settle(go)
        elif self.board is self._first:
            go()
        else:
            answers = [("Use them", lambda: self._hand_back(go)), ("Discard them", lambda: self._hand_back(go, False))]
            self.app.show(Question("Use these changes?", "The encounter's board has been changed.", answers))

    def _hand_back(self, go: Callable[[], None], keep: bool = True) -> None:
        self.bench.tool.finish()
        if keep and self._done and self.board is not self._given:
            self._done(self.board)
        self.filing.give_up()
        go()

    def _stage(self) -> None:
        self.app.notice.show()
        self.bench.use("Select")
        self.filing.keeper.keep_now()
        self.app.push(StagingScreen(self.app, board=self.board))

    def rescue(self) -> str:
        self.bench.tool.cancel()
        return self.filing.keeper.rescue()

    def close(self) -> None:
        self.filing.keeper.close()
        if self._lab:
            self._lab.close()

    def dropped(self, path: Path) -> bool:
        if ours := kind_of(path) in ("map", "uvtt", "picture"):
            self.filing.open(path)
        elif self.bench.draft.unsaved:
            self.filing.keeper.keep_now()
        return ours

    # Each frame

    @property
    def lab(self) -> LabPanel | None:
        """From when its tab is opened, since terrain is added and changed from the others, until it is dismissed."""
        self._measuring |= self.bench.tab == "Lab"
        if self._measuring and self._lab is None:
            self._lab = LabPanel(self.app, self._take_from_lab)
        return self._lab if self._measuring else None

    def _offer_layouts(self) -> None:
        if lab := self.lab:
            lab.tab = "Generate"

    def _take_from_lab(self, board: Board) -> None:
        self.bench.tool.cancel()
        self.bench.edit("Change the layout", board, ())

    def update(self, seconds: float) -> bool:
        bench, draft = self.bench, self.bench.draft
        self.title = f"{draft.board.name}{' •' * draft.unsaved}"
        busy = bench.tool.update(seconds) | self.tester.measure(seconds)
        if not draft.trial:  # writing would slow a drag
            self.filing.keeper.update()
        if (lab := self.lab) and draft.shown is not self._measured:
            self._measured = draft.shown
            lab.show(draft.shown)
        if self._lab:
            busy |= bool(self._lab.update(seconds))
        return busy or not bench.view.painter.settled

    def draw(self, ui: Ui) -> None:
        bench, window = self.bench, ui.window
        top, foot = window.row(48, 0), window.foot(34, 0)
        tools, panel = window.first(bars.TOOLS_WIDE, 0), window.last(PANEL_WIDE, 0)
        options = window.row(40, 0)
        bench.view.place(window, ui.scale, bench.board)
        self._take_key(ui)
        # What is being typed counts first, as its field is drawn.
        if saving := ui.typing and not ui.inert and ui.ctrl and getattr(ui.event, "key", 0) == pygame.K_s:
            ui.blur()
            ui.spend_input()
        self._draw_board(ui, window)
        self._draw_prompt(ui, window)
        state = (id(bench.draft.board), bench.tool, bench.draft.unsaved)
        alone = bench.tab == "Palette" and not self.lab  # the other tabs, and the lab, follow a drag
        ui.still(panel, "panel", state if alone else None, partial(self._draw_panel, ui))
        if bars.draw_options(bench, ui, options, self.tester.figure is not None):
            self.tester.reset()
        ui.still(tools, "tools", state, partial(bars.draw_tools, bench, ui))
        bars.draw_foot(bench, ui, foot)
        ui.still(top, "top", state, partial(self._draw_top, ui))
        if saving:
            self.filing.save()

    def _draw_board(self, ui: Ui, box: Box) -> None:
        bench, surface, camera = self.bench, ui.surface, self.bench.view.camera
        if bench.pointer and bench.tool is not self.select:
            ui.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
        with ui.clipped(box):
            bench.view.draw(surface, bench.draft.shown)
            if lab := self.lab:
                lab.draw_overlay(surface, camera, bench.draft.shown, beside=bench.tab != "Lab")
            self.tester.draw_figure(surface)
            draw_rulers(surface, camera, bench.board)
            self.select.draw_selection(surface)
            if bench.pointed:
                Outlines([bench.pointed]).draw(surface, camera, INFO)
            bench.pointed = None
            bench.tool.draw(surface)

    def _draw_prompt(self, ui: Ui, box: Box) -> None:
        """A first step, on a bare table or a picture that has no scale yet."""
        bench, board, tool = self.bench, self.board, self.bench.tool
        if isinstance(tool, MeasureTool) and tool.scaling:
            card = box.inset(10, 8).row(40).centred(560, 40)
            ui.panel(card, radius=8, border=True, alpha=240)
            card = card.inset(12, 6)
            if ui.tool(card, "Skip", right=True):
                bench.use("Wall")
            ui.label(card, "Set the scale: drag along something whose length you know.", 14, ACCENT)
        elif tool is self.select and bench.tab != "Lab" and not (board.pieces or board.zones or board.objectives):
            if board.picture or bench.draft.path:
                return
            card = box.centred(440, 152)
            ui.panel(card, radius=10, border=True, alpha=240)
            card = card.inset(18, 14)
            ui.label(card.row(26, 2), "An empty table", 17, bold=True)
            words = "Draw with the tools on the left, set down ready-made terrain, or drop a map or a picture here."
            ui.paragraph(card, words, 13, MUTED)
            palette, bring, other = card.foot(34).split(3)
            if ui.button(palette, "Palette", "star"):
                bench.tab = "Palette"
            if ui.button(bring, "Import…", "picture", "A Universal VTT file, or a picture to trace."):
                self.filing.ask_to_import()
            if ui.button(other, "Open a map…", "folder"):
                self.filing.choose()

    def _draw_panel(self, ui: Ui, box: Box) -> None:
        bench = self.bench
        ui.panel(box)
        box = box.inset(12, 4)
        bench.tab = ui.tabs(box.row(36, 8), "Panel", bench.tab, get_args(Tab))
        if bench.tab != "Lab" and (lab := self.lab):
            self._measuring = lab.draw_beside(ui, box)
        if bench.tab == "Inspect":
            self.inspector.draw(ui, box)
        elif bench.tab == "Palette":
            self.palette.draw(ui, box)
        elif bench.tab == "Board":
            draw_board_panel(bench, self.filing, ui, box)
        elif (lab := self.lab) and self._measured is not None:
            lab.draw(ui, box)

    def _draw_top(self, ui: Ui, box: Box) -> None:
        bench, commands, draft = self.bench, self.commands, self.bench.draft
        ui.panel(box)
        bar = box.inset(8, 8)
        if ui.tool(bar, "Back", "left", kind="flat"):
            self.app.back()
        menus: dict[str, Callable[[], Sequence[Entry | None]]] = {
            "File": self.filing.entries,
            "Edit": lambda: [*commands.history(), None, *commands.editing()],
            "Arrange": commands.arranging,
            "Symmetry": commands.symmetry,
        }
        for label, entries in menus.items():
            if ui.button(place := bar.first(ui.width_of(label) - 4, 0), label, kind="flat"):
                bench.tool.finish()
                ui.menu(entries(), place)
        bar.first(6)
        for entry in commands.history():
            hint = f"{entry.key.title()}: {entry.hint}".strip(": ")
            options = {"hint": hint, "refusal": entry.refusal, "kind": "flat", "icon_only": True}
            if ui.tool(bar, entry.label, entry.icon, False, **options) and entry.action:
                entry.action()
        if self._done:
            if ui.tool(bar, "Use this board", "check", True, kind="primary"):
                self._hand_back(self.app.pop)
        elif ui.tool(
            bar, "Stage an encounter", "gm", True, kind="primary", hint="Set figures on this board, and play."
        ):
            self._stage()
        if ui.tool(bar, "Save", "save", True, hint="Ctrl+S"):
            self.filing.save()
        if ui.tool(bar, "Keys", "help", True, kind="flat", icon_only=True, key="f1"):
            editing = [*commands.history(), *commands.editing(), *commands.arranging()]
            self.app.show(HelpDialog(bench.tools.values(), editing, self.filing.entries()))
        state = "unsaved" if draft.unsaved else "saved" if draft.path else ""
        title = bar.centred(min(ui.measure(draft.board.name, 15, True), bar.room[0] - 70) + 64, 32)
        ui.label(title.last(56, 8), state, 12, MUTED)
        ui.label(title, draft.board.name, 15, bold=True, hint=str(draft.path or ""))

    # Input

    def _take_key(self, ui: Ui) -> None:
        bench, event = self.bench, ui.event
        if event.type != pygame.KEYDOWN or ui.typing or ui.inert:
            return
        if bench.tool.typed(event):
            ui.spend_input()
        elif ui.hotkey("esc"):
            if bench.tool.busy:
                bench.tool.cancel()
            elif bench.tool is not self.select:
                bench.use("Select")
            else:
                bench.tool.cancel()
                bench.draft.selection = ()
        for entry in self.filing.entries():
            if entry and entry.key and entry.action and ui.hotkey(entry.key):
                bench.tool.finish()
                entry.action()
        self.commands.hotkeys()

    def event(self, event: pygame.Event) -> None:
        bench, ui, camera = self.bench, self.app.ui, self.bench.view.camera
        point = camera.to_board(ui.mouse)
        if event.type == pygame.MOUSEWHEEL:
            zoom_by_wheel(camera, event, ui.mouse)
        elif event.type == pygame.MOUSEBUTTONDOWN and (event.button != 1 or ui.held(pygame.K_SPACE)):
            self._pan = Pan(event.button, ui.mouse)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            bench.tool.press(point)
        elif event.type == pygame.MOUSEMOTION and self._pan:
            self._pan.follow(camera, ui.mouse)
        elif event.type == pygame.MOUSEMOTION:
            bench.tool.move(point)
        elif event.type == pygame.MOUSEBUTTONUP and self._pan and event.button == self._pan.button:
            moved, self._pan = self._pan.moved, None
            if event.button == 3 and not moved:
                self._right_click(point)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            bench.tool.release(point)

    def _right_click(self, point: tuple[float, float]) -> None:
        bench = self.bench
        if bench.tool.busy:
            bench.tool.finish()
            return
        bench.use("Select")
        hits = bench.pick(point)
        if not any(hit in bench.draft.selection and hit.shelf == hits[0].shelf for hit in hits):
            bench.draft.selection = with_groups(bench.board, hits[:1])
        self.app.ui.menu(self.commands.at_pointer())
