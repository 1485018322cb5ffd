"""The play screen's dialogs: the briefing, the controls, the map key, the players, and the result."""

from collections.abc import Callable, Sequence

from tabletop.board import Piece
from tabletop.board.kinds import STEP
from tabletop.client.dialogs import Dialog
from tabletop.client.menu.lobby import PLAYERS
from tabletop.client.play.marks import side_index
from tabletop.client.play.sitting import Sitting
from tabletop.client.play.status import conditions, draw_token_icon, verdict_of
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import ACCENT, MUTED, side_style
from tabletop.rules.core import AnyGame
from tabletop.words import capitalised, counted

CONTROLS = (
    ("Click or drag", "Move the figure whose turn it is"),
    ("Click an enemy", "Attack it; point first for the odds"),
    ("Right click", "Everything that can be done there"),
    ("1 to 9, Enter", "An action's button; the suggested one"),
    ("Space, Ctrl+click", "Add a waypoint"),
    ("Backspace", "Drop the last waypoint or tape"),
    ("J", "Jump down instead of climbing"),
    ("Esc", "Cancel; skip an animation"),
    ("Right or middle drag, W A S D", "Pan"),
    ("Wheel, Q, E, F", "Zoom; out, in; the whole board"),
    ("Page Up, Page Down, Home", "Pick a storey; all storeys"),
    ("M", "Tape measure"),
    ("V", "What the selected figure sees"),
    ("G", "GM mode"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S", "Save"),
    ("Ctrl +, Ctrl −", "Larger or smaller interface"),
)
_SIGHT = {"solid": "blocks sight", "screen": "gives cover", "clear": "can be seen through"}
_MOVEMENT = {
    "blocks": "blocks movement", "vault": "can be vaulted", "rough": "rough ground", "free": "free to cross",
    "climb": "can be climbed",
}  # fmt: skip


def piece_text(game: AnyGame, piece: Piece) -> str:
    """What a piece does, on the table and under these rules."""
    parts = [_SIGHT[piece.sight], _MOVEMENT[piece.movement]]
    if piece.movement == "blocks" and piece.top <= STEP:
        parts = ["low enough to walk over"]
    parts += ["can be stood on"] * piece.bears + ["can be climbed"] * piece.climbable
    return f"{', '.join(parts).capitalize()}. {game.rules.map_key(game, piece)}".strip()


def draw_side(ui: Ui, box: Box, game: AnyGame, side: str, size: int = 14) -> None:
    style = side_style(side_index(game, side))
    ui.icon(box.first(size + 2), style.emblem, style.colour)
    ui.label(box, side, size, style.light, bold=True)


def _draw_forces(ui: Ui, box: Box, game: AnyGame) -> None:
    for side in game.setup.sides:
        row = box.row(30, 3)
        draw_side(ui, row.first(150), game, side.name)
        ui.label(row.last(60), {"human": "", "bot": "Bot", "gm": "GM"}[side.player], 12, MUTED, align="right")
        beaten = dict(game.progress.beaten).get(side.name, "")
        absent = ("reserve",) if beaten else ("reserve", "gone")
        figures = (t for t in game.tokens.values() if t.out or t.presence not in absent)
        for token in (t for t in figures if t.side == side.name):
            if row.w < ui.px(28):
                break
            cell = row.first(28, 2)
            draw_token_icon(ui, cell, game, token.id, faded=bool(beaten))
            ui.tip(cell, ": ".join(filter(None, (token.name, token.out or beaten))))


class Briefing(Dialog):
    def __init__(self, game: AnyGame, button: str = "Begin") -> None:
        super().__init__(game.setup.name, 560)
        self.game, self.button = game, button

    def body(self, ui: Ui, box: Box) -> None:
        game = self.game
        ui.label(box.row(18), f"{game.rules.title} · {game.setup.board.name}", 12, MUTED)
        if game.setup.briefing:
            ui.paragraph(box, game.setup.briefing.strip())
        ui.heading(box, "Sides")
        _draw_forces(ui, box, game)
        ui.heading(box, "How to win")
        for line in conditions(game):
            ui.paragraph(box, line)
        box.row(4)
        if ui.button(box.row(38).last(160), self.button, "play", kind="primary", key="enter"):
            self.close()


class Controls(Dialog):
    def __init__(self) -> None:
        super().__init__("Controls", 560)

    def body(self, ui: Ui, box: Box) -> None:
        for keys, meaning in CONTROLS:
            row = box.row(22, 2)
            ui.label(row.first(230), keys, 13, ACCENT, bold=True)
            ui.label(row, meaning, 13)
        self.buttons(ui, box, [("Done", None)])


def _some(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


class MapKey(Dialog):
    def __init__(self, game: AnyGame) -> None:
        super().__init__("Map key", 620)
        named: dict[str, set[str]] = {}
        for piece in game.field.board.pieces:
            named.setdefault(piece_text(game, piece), set()).add(capitalised(piece.label))
        self.entries = sorted((_some(sorted(names)), meaning) for meaning, names in named.items())

    def body(self, ui: Ui, box: Box) -> None:
        for name, meaning in self.entries:
            ui.paragraph(box, name, 13, ACCENT, bold=True, gap=0)
            ui.paragraph(box, meaning, 12)
        if not self.entries:
            ui.paragraph(box, "This board is open ground.")
        self.buttons(ui, box, [("Done", None)])


class Players(Dialog):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__("Players and dice", 560)
        self.sitting = sitting

    def body(self, ui: Ui, box: Box) -> None:
        sitting = self.sitting
        game = sitting.session.game
        for side in game.setup.sides:
            row = box.row()
            draw_side(ui, row.first(150), game, side.name)
            with ui.scope(side.name):
                player = ui.dropdown(row.first(130, 16), f"{side.name} is played by", side.player, PLAYERS)
                real = side.name in sitting.session.real_dice
                hint = "Roll at the table, and type in what the dice show."
                if ui.toggle(row, f"Real dice for {side.name}", real, hint) != real:
                    sitting.session.use_real_dice(side.name, not real)
            if player != side.player:
                sitting.session.seat(side.name, player)
        self.buttons(ui, box, [("Done", None)])


class Result(Dialog):
    def __init__(self, game: AnyGame, actions: Sequence[tuple[str, str, Callable[[], object]]]) -> None:
        super().__init__(game.setup.name, 560)
        self.game, self.actions = game, actions

    def body(self, ui: Ui, box: Box) -> None:
        game, outcome = self.game, self.game.progress.outcome
        winners = outcome.winners if outcome else ()
        style = side_style(side_index(game, winners[0]) if winners else None)
        ui.icon(box.row(56).centred(56, 56), "star" if winners else "shield", style.colour)
        ui.label(box.row(40, 0), verdict_of(game), 28, style.light, bold=True, align="centre")
        rounds = counted(game.round, "round")
        ui.label(box.row(24, 12), f"{outcome.reason if outcome else ''} ({rounds})", colour=MUTED, align="centre")
        _draw_forces(ui, box, game)
        box.row(6)
        for first in range(0, len(self.actions), 2):
            for (label, icon, act), cell in zip(self.actions[first : first + 2], box.row(36).split(2), strict=False):
                if ui.button(cell, label, icon, kind="primary" if act is self.actions[0][2] else "plain"):
                    if icon != "save":  # there may be another side to save, and still a way out to pick
                        self.close()
                    act()
