"""Sides, their teams, and who plays them."""

from tabletop.client.menu.lobby import PLAYERS
from tabletop.client.staging import edits
from tabletop.client.staging.stage import Zoning
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import EDGE
from tabletop.files.encounter_format import MOST_SIDES
from tabletop.render.colours import PANEL, side_style, style_numbers
from tabletop.rules.core import GM, Refused
from tabletop.words import fold
lazy from tabletop.client.staging.screen import StagingScreen


def draw_sides(screen: StagingScreen, ui: Ui, box: Box) -> None:
    draft = screen.draft
    for index in range(len(draft.encounter.plan.side)):
        if index < len(draft.encounter.plan.side):  # one may just have been removed
            with ui.scope(index), screen.refusing():
                _draw_side(screen, ui, box.row(156, 8), index)
    full = f"An encounter has at most {MOST_SIDES} sides." * (len(draft.encounter.plan.side) >= MOST_SIDES)
    side, neutrals = box.row().split(2)
    if ui.button(side, "Add a side", "plus", refusal=full):
        draft.change("adding a side", edits.with_new_side(draft.encounter))
    if ui.button(neutrals, "Add neutrals", "civilian", "Bystanders: nobody's enemy, and unable to win.", full):
        draft.change("adding neutrals", edits.with_new_side(draft.encounter, neutral=True))


def _draw_side(screen: StagingScreen, ui: Ui, card: Box, index: int) -> None:
    draft, sides = screen.draft, screen.draft.encounter.plan.side
    side, number = sides[index], style_numbers(*(one.name for one in sides))[index]
    style = side_style(None if side.neutral else number)
    ui.fill(card, PANEL, 6, EDGE)
    card = card.inset(8)
    row, last = card.row(), "An encounter needs a side." * (len(sides) == 1)
    removed = ui.tool(row, "Remove this side", "trash", True, hint="And its figures.", refusal=last, icon_only=True)
    ui.icon(row.first(20), style.emblem, style.colour, 18)
    name = ui.text_field(row, "Side's name", side.name, longest=60, live=False).strip() or side.name
    player = ui.segmented(card.row(), "Player", side.player, PLAYERS)
    teams = dict.fromkeys(filter(None, (*(other.team for other in sides), *"ABCD")))
    left, right = card.row(30).split(2)
    hint = "Sides in one team are allies: they share what they know, and win together."
    team = ui.dropdown(left, "Team", side.team, [("", "No team"), *((t, f"Team {t}") for t in teams)], hint=hint)
    drawing = screen.stage.tool == Zoning(side.name)
    hint = "Drag out an area where its figures are added, and where its player may set up."
    if ui.button(right, "Draw a zone", hint=hint, selected=drawing):
        screen.stage.tool = None if drawing else Zoning(side.name)
    left, right = card.row(26).split(2)
    neutral = ui.toggle(left, "Neutral", side.neutral, "Nobody's enemy; it can't win or lose.")
    real = ui.toggle(right, "Real dice", side.real_dice, "Its players roll at the table, and type in what they get.")
    if name != side.name and fold(name) in (fold(GM), *(fold(other.name) for other in sides if other is not side)):
        raise Refused(f"The name {name} is taken.")
    new = edits.but(side, name=name, player=player, team=team, neutral=neutral, real_dice=real)
    if removed:
        draft.change(f"removing {side.name}", edits.without_side(draft.encounter, index))
        draft.selected, screen.stage.tool = (), None
    elif new != side:
        draft.change(f"changing {side.name}", edits.with_side(draft.encounter, index, new))
        screen.stage.tool = None
