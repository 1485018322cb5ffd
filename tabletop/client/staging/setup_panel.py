"""The board, the rules, and the words that go with the encounter."""

from dataclasses import replace

from tabletop.board.layout import CM_PER_INCH
from tabletop.client.file_dialog import ask_for_file
from tabletop.client.menu.lobby import SWITCHES
from tabletop.client.staging.forms import RecordForm
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import MUTED, WARNING
from tabletop.words import counted
lazy from tabletop.client.staging.screen import StagingScreen

TEXTS = (
    ("blurb", "In the menu", "A line that says what it is.", 56, 400),
    ("briefing", "Briefing", "What the players read before the first round.", 190, 20_000),
    ("notes", "GM's notes", "Only the GM reads these.", 150, 20_000),
)


class SetupPanel:
    def __init__(self, screen: StagingScreen) -> None:
        self.screen, self.draft = screen, screen.draft
        self._settings = RecordForm()

    def draw(self, ui: Ui, box: Box) -> None:
        self._draw_board(ui, box)
        self._draw_rules(ui, box)
        self._draw_switches(ui, box)
        draft, game = self.draft, self.draft.game
        if game.rules.settings_model.model_fields:
            ui.heading(box, "Rule options")
            self._settings.load(game, lambda: game.settings, game.setup.armoury)
            if changes := self._settings.draw(ui, box):
                self._settings.made_for = None
                settings = draft.encounter.plan.settings | changes
                draft.change("a rule option", draft.encounter.edited(settings=settings), ("settings", *changes))
                self._settings.made_for = draft.game

    def _draw_board(self, ui: Ui, box: Box) -> None:
        board = self.draft.encounter.board
        ui.heading(box, "Board")
        ui.label(box.row(20, 2), board.name or "Unnamed", bold=True)
        width, depth = (round(side * (CM_PER_INCH if board.unit == "cm" else 1), 1) for side in board.size)
        ui.label(box.row(18), f"{width:g} × {depth:g} {board.unit}, {counted(len(board.pieces), 'piece')}", 13, MUTED)
        change, edit = box.row().split(2)
        if ui.button(change, "Change…", "folder", "A ready-made board, one of yours, or a map to import."):
            self.screen.choose_board()
        if ui.button(edit, "Edit the board", "edit", "Draw on it in the map editor, and come back."):
            self.screen.edit_board(board)

    def _draw_rules(self, ui: Ui, box: Box) -> None:
        screen, encounter = self.screen, self.draft.encounter
        ui.heading(box, encounter.rules.title)
        ui.paragraph(box, encounter.rules.blurb, 12, MUTED)
        row = box.row()
        hint = "Forget the weapons, profiles and other entries that you have added."
        if encounter.house and ui.tool(row, "Remove your entries", "trash", True, hint=hint, icon_only=True):
            self.draft.change("removing your entries", replace(encounter.edited(house={}, armouries=()), house={}))
        entries = sum(len(section) if isinstance(section, dict) else 1 for section in encounter.house.values())
        hint = "Your own profiles and gear, laid over the ruleset's. The encounter keeps a copy."
        if ui.button(row, "Add an armoury…", "gear", hint, note=f"{entries} in use" if entries else ""):
            ask_for_file(screen.app, "An armoury file", "armouries", [".toml"], screen.use_armoury)

    def _draw_switches(self, ui: Ui, box: Box) -> None:
        draft, setup = self.draft, self.draft.game.setup
        ui.heading(box, "At the table")
        for key, (label, hint) in SWITCHES.items():
            on = getattr(setup, key)
            if ui.toggle(box.row(26, 2), label, on, hint) != on:
                draft.change(f"“{label}”", draft.encounter.edited(**{key: not on}))
        zoned = {zone.side for zone in setup.board.zones}
        if setup.deploy and (fixed := [s.name for s in setup.sides if s.name not in zoned and not s.neutral]):
            text = f"With no zone, {' and '.join(fixed)} will start as placed here. Draw zones under Sides."
            ui.paragraph(box, text, 12, WARNING)
        box.row(0)

    def draw_story(self, ui: Ui, box: Box) -> None:
        draft = self.draft
        ui.heading(box, "Name")
        name = ui.text_field(box.row(), "Name", draft.encounter.plan.name, live=False)
        draft.write("the name", name=name.strip() or draft.encounter.plan.name)
        for key, label, placeholder, height, longest in TEXTS:
            ui.heading(box, label)
            text = getattr(draft.encounter.plan, key)
            text = ui.text_field(box.row(height), label, text, placeholder, True, max(longest, len(text)))
            draft.write(f"the {key}", **{key: text})
