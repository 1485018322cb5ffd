"""Where the game stands: the turn order, a figure's sheet, and how near each side is to winning."""

from dataclasses import replace
from functools import lru_cache

import pygame

from tabletop.client.play.marks import face_of, side_index
from tabletop.client.sheet import draw_sheet
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import ACCENT, MUTED, PANEL_LIGHT, TEXT, side_style
from tabletop.render.tokens import TokenLook, token_image
from tabletop.rules.core import AnyGame, Outcome, SheetView, Status, Token
from tabletop.rules.core.victory import describe, goals_of, tally

NAMED, BARE = 84, 34  # the least width of a place in the turn order, with its name and without


def draw_token_icon(ui: Ui, rect: pygame.Rect, game: AnyGame, figure: str, faded: bool = False) -> None:
    image = _icon(face_of(game, figure), faded, min(rect.size))
    ui.surface.blit(image, image.get_rect(center=rect.center))


@lru_cache(256)
def _icon(look: TokenLook, faded: bool, px: int) -> pygame.Surface:
    return token_image(replace(look, ghost=faded and not look.out), px)


def _at_the_scene(token: Token) -> bool:
    return token.on_table or token.presence == "carried"


def draw_turn_order(ui: Ui, rect: pygame.Rect, game: AnyGame, selected: str = "", status: Status | None = None) -> str:
    """Gives the figure clicked, if any. Where not all fit, the row starts just before whose turn it is."""
    status, box, clicked = status or game.rules.status(game), ui.box(rect), ""
    order = [(figure, note) for figure, note in status.order if _at_the_scene(game.tokens[figure])]
    order = order or [(figure, "") for figure in game.on_board()]
    room = box.w / ui.scale
    wide = min(room / max(len(order), 1), 150)
    wide = wide if wide >= NAMED else BARE
    if len(order) * wide > room + 1:
        fit = max(int(room // wide) - 1, 1)
        now = next((i for i, (figure, _) in enumerate(order) if figure == status.active), 0)
        start = min(max(now - 2, 0), len(order) - fit)
        ui.label(box.last(BARE, 0), f"+{len(order) - fit}", 12, MUTED, align="centre", hint="More in the turn order")
        order = order[start : start + fit]
    for place, (figure, note) in enumerate(order):
        cell, token = box.first(int(wide) - 2, 2), game.tokens[figure]
        active, spent = figure == status.active, figure in status.done or bool(token.out)
        with ui.scope(f"turn {place}"):
            area = ui.area(cell, f"Look at {token.name}", ", ".join(filter(None, (token.name, token.side, note))))
        clicked = figure if area.clicked else clicked
        if active or area.hovered or figure == selected:
            pygame.draw.rect(ui.surface, PANEL_LIGHT, cell, border_radius=ui.px(6))
        if active:
            pygame.draw.rect(ui.surface, ACCENT, cell, ui.px(2), border_radius=ui.px(6))
        cell = cell.inset(3 if wide >= NAMED else 2)
        draw_token_icon(ui, cell.first(28, 3), game, figure, spent and not active)
        if wide >= NAMED:
            under = token.out or note
            name = cell.row(17, 0) if under else cell
            ui.label(name, token.name, 12, ACCENT if active else MUTED if spent else TEXT, bold=True)
            if under:
                ui.label(cell, under, 10, MUTED)
    return clicked


def draw_figure(ui: Ui, box: Box, game: AnyGame, figure: str, sheet: SheetView | None = None) -> None:
    """Its name and its sheet. Cuts rows from `box`."""
    token, sheet = game.tokens[figure], sheet or game.rules.sheet_view(game, figure)
    head = box.row(42)
    draw_token_icon(ui, head.first(42, 8), game, figure)
    ui.label(head.row(22, 0), token.name, 16, bold=True)
    about = " · ".join(filter(None, (token.side, token.owner, token.out, sheet.subtitle)))
    ui.label(head, about, 12, side_style(side_index(game, token.side)).light)
    draw_sheet(ui, box, replace(sheet, subtitle=""))


def round_text(game: AnyGame) -> str:
    limit = game.setup.victory.rounds
    return f"Round {game.round}{f' of {limit}' if limit else ''}" if game.round else "Deployment"


def verdict_of(game: AnyGame) -> str:
    return (game.progress.outcome or Outcome((), "")).verdict


def conditions(game: AnyGame) -> list[str]:
    """The ways to win, in words."""
    victory = game.setup.victory
    lines = [f"{goal.side or 'Any side'}: {describe(game, goal)}." for goal in victory.goals]
    lines.append("The last side with a figure still fighting wins.")
    if victory.rounds:
        winner = "it is a draw"
        if victory.on_time:
            winner = f"the win goes to {victory.on_time}"
        elif any(goal.kind == "hold" for goal in victory.goals):
            winner = "most points wins; with no leader it is a draw"
        lines.append(f"After round {victory.rounds}, {winner}.")
    return lines


def progress_of(game: AnyGame, side: str) -> str:
    """How a side is doing, as far as this view knows."""
    words = {"hold": "points", "use": "objectives", "exit": "away"}
    fogged = game.setup.fog and game.viewer is not None and game.viewer not in game.setup.allies[side]
    able = sum(token.side == side and _at_the_scene(token) and not token.out for token in game.tokens.values())
    parts = [f"{able} {'in sight' if fogged else 'fighting'}"]
    for goal in goals_of(game, side):
        got, wanted = tally(game, side, goal)
        parts.append(f"{got}{f'/{wanted}' if wanted else ''} {words[goal.kind]}")
    return " · ".join(dict.fromkeys(parts))
