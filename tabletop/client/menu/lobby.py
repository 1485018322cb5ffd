"""How the chosen encounter is to be played: by whom, with whose figures, and under which settings."""

from functools import partial
from pathlib import Path

from tabletop.client.file_dialog import FileDialog
from tabletop.client.form import Form
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import WELL
from tabletop.files.encounter_format import SideEntry
from tabletop.files.encounters import Encounter
from tabletop.files.parties import Roster, load_party
from tabletop.files.telling import expect_kind
from tabletop.paths import user_folder
from tabletop.reading import refusal
from tabletop.render.colours import MUTED, WARNING, side_style, style_numbers
from tabletop.rules.core.forms import form_of, hints_of, table_of
lazy from tabletop.client.app import App

PLAYERS = (
    ("human", "Person", "Someone at this screen plays it."),
    ("bot", "Bot", "The computer plays it."),
    ("gm", "GM", "The game master plays it, sees everything, and may change anything."),
)
SWITCHES = {
    "secrets": ("Keep secrets", "Hide from each side what it may not know. Players take the screen in turn."),
    "fog": ("Fog of war", "A side sees only the enemies that its figures can see."),
    "undo_rolls": ("Allow undoing rolls", "An undone roll is noted in the log, and falls the same way again."),
    "deploy": ("Place figures first", "Each side sets up in its own zone before the first round."),
}


class Lobby:
    def __init__(self, app: App, encounter: Encounter) -> None:
        self.app = app
        self.encounter = encounter
        self.sides = list(encounter.plan.side)
        self.switches: dict[str, bool] = {}  # those that the user has set
        self.parties: dict[str, Roster] = {}
        self._unfolded = False
        game = encounter.game
        self.settings = Form(form_of(game.settings, game.setup.armoury))
        self.settings.hints = hints_of(game.rules.settings_model)

    def arranged(self) -> Encounter:
        """The encounter as it has been set up here."""
        encounter = self.encounter
        settings = encounter.plan.settings | table_of(encounter.rules.settings_model, self.settings.values)
        encounter = encounter.edited(side=tuple(self.sides), settings=settings, **self.switches)
        for side, roster in self.parties.items():
            encounter = encounter.with_party(side, roster)
        return encounter

    def draw(self, ui: Ui, box: Box) -> None:
        ui.heading(box, "Who plays")
        for index, side in enumerate(self.sides):
            with ui.scope(index):
                self.sides[index] = self._draw_side(ui, box, side, index)
        ui.heading(box, "At the table")
        plan, zoned = self.encounter.plan, {zone.side for zone in self.encounter.board.zones}
        for key, (label, hint) in SWITCHES.items():
            if key == "deploy" and (plan.deploy or not all(s.name in zoned or s.neutral for s in self.sides)):
                continue
            on = self.switches.get(key, getattr(plan, key))
            if on is None:
                on = self.encounter.edited(side=tuple(self.sides)).plan.keeps_secrets
            if ui.toggle(box.row(26, 2), label, on, hint) != on:
                self.switches[key] = not on
        if self.settings.fields:
            box.row(4)
            changed = sum(self.settings.values.get(field.id) != field.default for field in self.settings.fields)
            note = f"{changed} changed" if changed else "unchanged"
            if ui.button(box.row(), "Rule options", "chevron" if self._unfolded else "right", note=note):
                self._unfolded = not self._unfolded
            if self._unfolded:
                self.settings.draw(ui, box)

    def _draw_side(self, ui: Ui, box: Box, side: SideEntry, index: int) -> SideEntry:
        number = style_numbers(*(one.name for one in self.sides))[index]
        style, roster = side_style(None if side.neutral else number), self.parties.get(side.name)
        card = box.row(76)
        ui.fill(card, WELL, 6)
        card = card.inset(8, 6)
        row = card.row(32, 4)
        player = ui.segmented(row.last(168), "Player", side.player, PLAYERS)
        ui.icon(row.first(16), style.emblem, style.colour, 16)
        ui.label(row, side.name, 14, style.light, bold=True)
        hint = "Roll real dice at the table, and type in what they show."
        no_hands = "A bot uses the game's dice." if player == "bot" else ""
        real = ui.toggle(card.first(112), "Real dice", side.real_dice and not no_hands, hint, no_hands)
        if roster:
            if ui.tool(card, "Use the encounter's own figures", "close", right=True, kind="flat", icon_only=True):
                del self.parties[side.name]
            ui.label(card, roster.party.name, 13, align="right")
            self._draw_members(ui, box, roster)
        elif not side.neutral:
            hint = "Play this side with figures from a party file."
            if ui.tool(card, "Bring a party…", right=True, kind="flat", hint=hint):
                bring = partial(self._bring, side.name)
                self.app.show(FileDialog(f"A party for {side.name}", user_folder("parties"), [".toml"], bring))
        same = (player, real) == (side.player, side.real_dice)
        return side if same else side.model_copy(update={"player": player, "real_dice": real})

    def _draw_members(self, ui: Ui, box: Box, roster: Roster) -> None:
        coming = [token.name for token, sheet in roster.members if self.encounter.rules.is_fit(sheet)]
        ui.paragraph(box, f"Fighting: {', '.join(coming)}.", 12, MUTED, most=3)
        if benched := [token.name for token, _ in roster.members if token.name not in coming]:
            ui.paragraph(box, f"Unfit to fight: {', '.join(benched)}.", 12, WARNING, most=3)

    def _bring(self, side: str, path: Path) -> None:
        expect_kind(path, "party")
        roster, rules = load_party(path), self.encounter.rules
        if roster.ruleset != rules.name:
            raise refusal(path, f"this party is for {roster.ruleset}, and the encounter for {rules.name}")
        if not any(rules.is_fit(sheet) for _, sheet in roster.members):
            raise refusal(path, "nobody in this party is fit to fight")
        _ = self.encounter.with_party(side, roster).game  # so that a party with no room is refused now
        self.parties[side] = roster
