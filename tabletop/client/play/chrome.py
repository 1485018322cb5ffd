"""The play screen's top bar, and the curtain that it drops while it changes hands."""

from collections.abc import Sequence

from tabletop.client.play.cards import draw_side
from tabletop.client.play.marks import side_index
from tabletop.client.play.status import round_text
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import ACCENT, BACKDROP, BAD, MUTED, side_style
from tabletop.rules.core import GM, Choice
lazy from tabletop.client.play.screen import PlayScreen


def draw_top(ui: Ui, bar: Box, screen: PlayScreen, progress: Sequence[tuple[str, str]]) -> None:
    session, game, menus = screen.session, screen.battlefield.game, screen.menus
    bar = bar.inset(8, 6)
    cell = bar.first(84, 12)
    if ui.button(cell, "Menu", "menu", kind="flat"):
        ui.menu(menus.game(), cell.bottomleft)

    def tool(label: str, icon: str, key: str, refusal: str = "", on: bool = False) -> bool:
        cell = bar.last(36, 2)
        return ui.button(cell, label, icon, refusal=refusal, selected=on, key=key, kind="flat", icon_only=True)

    if tool("Controls", "help", "f1"):
        menus.show_controls()
    if tool("Players' window", "screen", "", on=screen.players_window.is_open):
        menus.show_players_window()
    if tool("Show what a figure sees", "eye", "v", on=screen.sight_on):
        screen.sight_on = not screen.sight_on
    if tool("Save", "save", "ctrl+s"):
        menus.save()
    if tool("Redo", "redo", "ctrl+y", session.redo_refusal):
        session.redo()
    if tool("Undo", "undo", "ctrl+z", session.undo_refusal):
        session.undo()
    _draw_gm_switch(ui, bar, screen, "g")
    if error := screen.sitting.autosaver.error:
        ui.label(bar.last(120), "Not autosaved", 13, BAD, bold=True, hint=error)
    heading, phase = round_text(game), screen.status.phase
    ui.label(bar.first(ui.width_of(heading) + 8), heading, 16, ACCENT, bold=True)
    if game.round:
        ui.label(bar.first(min(ui.width_of(phase), 220), 16), phase, 14)
    each = bar.w / ui.scale / max(len(progress), 1) - 6
    for side, words in progress:
        cell = bar.first(min(each, ui.width_of(side) + ui.width_of(words) + 10))
        ui.tip(cell, f"{side}: {words}")
        if each >= 150:
            draw_side(ui, cell.first(min(ui.width_of(side) + 8, each / 2), 0), game, side, 13)
        else:
            style = side_style(side_index(game, side))
            ui.icon(cell.first(14, 3), style.emblem, style.colour)
        ui.label(cell, words, 12, MUTED)


def _draw_gm_switch(ui: Ui, bar: Box, screen: PlayScreen, key: str = "") -> None:
    hint = "See everything, and move, add, edit or overrule anything."
    if ui.tool(bar, "GM mode", "gm", right=True, hint=hint, selected=screen.bench.on, key=key, kind="flat"):
        screen.bench.switch()


def draw_curtain(ui: Ui, window: Box, screen: PlayScreen) -> None:
    game, pending = screen.session.game, screen.session.pending
    side = screen.sitting.seats.waiting or ""
    ui.panel(window, BACKDROP)
    token = game.tokens.get(pending.figure) if isinstance(pending, Choice) else None
    owner = token.owner if token and token.side == side and not token.hidden else ""
    who = "the GM" if side == GM else f"{owner} ({side})" if owner else side
    style, box = side_style(side_index(game, side)), window.centred(640, 250)
    ui.icon(box.row(64).centred(64, 64), "gm" if side == GM else style.emblem, style.colour)
    ui.label(box.row(44), f"Pass the screen to {who}", 26, style.light, bold=True, align="centre")
    ui.label(box.row(24, 20), "Everyone else, look away.", 14, MUTED, align="centre")
    if ui.button(box.row(42).centred(220, 42), "I am ready", "eye", kind="primary", key="enter"):
        screen.sitting.seats.hand_over()
        screen.change_eyes()
    _draw_gm_switch(ui, window.row(44).inset(8, 6), screen, "g")
