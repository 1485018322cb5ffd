"""A game in play as the start of a new encounter."""

from typing import Any

from tabletop.board import Board, Figure, Point3
from tabletop.board.layout import INCHES_PER
from tabletop.files.encounter_format import FigureEntry, GoalEntry, MarkerEntry, Plan, SideEntry, VictoryEntry
from tabletop.files.encounters import Encounter
from tabletop.files.parties import Looks, Roster, house_entries, looks_of
from tabletop.files.records import dump
from tabletop.game.battlefield import table_of
from tabletop.rules.core import AnyGame, Goal, Token
from tabletop.rules.core.armoury import stock_armoury
from tabletop.rules.core.records import Progress
from tabletop.table import Table


def in_map_unit(board: Board, inches: float) -> float:
    """Rounded far below anything that the table can tell apart, so that files stay readable."""
    return round(inches / INCHES_PER[board.unit], 6)


def place_of(board: Board, at: Point3) -> tuple[float, float, float]:
    return (in_map_unit(board, at[0]), in_map_unit(board, at[1]), in_map_unit(board, at[2]))


def whole_figure(game: AnyGame, figure: str) -> dict[str, Any]:
    """The keys of an entry that gives a figure by its sheet, and not by a profile or a party."""
    token = game.tokens[figure]
    return sheet_keys(token, game.sheets[figure]) | {
        "out": token.out,
        "prone": token.body.prone,
        "state": token.presence if token.presence in ("fallen", "carried", "escaped") else "",
    }


def sheet_keys(token: Token, sheet: Any) -> dict[str, Any]:
    looks = looks_of(token)
    return {
        "name": token.name,
        "owner": token.owner,
        "profile": token.profile,
        "sheet": dump(sheet, exclude_none=True, exclude_defaults=True),
        "looks": Looks(**looks) if looks else None,
        "member": "",
        "changes": {},
    }


def landing(table: Table, body: Figure, among: list[Figure], within: float = 6.0) -> Figure | None:
    """Where it is if it fits there, and otherwise the nearest place, on its level or one below."""
    if table.fits(body, among):
        return body
    lower = [z for z in table.surfaces(body.x, body.y) if z < body.z]
    spots = (table.nearest_spot(body.at(body.x, body.y, z), among, within) for z in (body.z, *reversed(lower), 0.0))
    return next(filter(None, spots), None)


def encounter_from_game(game: AnyGame) -> Encounter:
    """The terrain, figures, sheets and scores as they stand. The round in progress is played again from its start.

    A game that has been decided starts from round 1, with no scores.
    """
    if game.viewer is not None:
        raise ValueError("an encounter is made from the whole game, not from one side's view of it")
    name = f"{game.setup.name[:180]}, round {game.round}" if game.round else game.setup.name
    progress = Progress() if game.progress.outcome else game.progress
    first = max(1, progress.round)
    past = max(0, game.round - first)  # rounds that are no longer counted
    game = game.copy()
    game.edit_progress(round=past + 1)  # a ruleset renumbers rounds so that this one is the first
    game.rules.restage(game)
    setup, board = game.setup, game.field.board
    figures = _figures(game, past)
    kept = {entry.id for entry in figures}
    markers = tuple(
        MarkerEntry(
            id=m.id, label=m.label, at=place_of(board, m.at), icon=m.icon, item=m.item, audience=m.audience,
            figure=m.figure,
        )
        for m in game.markers
        if not m.figure or m.figure in kept
    )  # fmt: skip
    sides = tuple(
        SideEntry(
            name=s.name, player=s.player, team=s.team, neutral=s.neutral, real_dice=s.real_dice,
            points=dict(progress.points).get(s.name, 0), used=tuple(o for o, side in progress.used if side == s.name),
        )
        for s in setup.sides
    )  # fmt: skip
    victory = VictoryEntry(
        rounds=setup.victory.rounds and max(first, setup.victory.rounds - past),
        on_time=setup.victory.on_time,
        goal=tuple(_goal(board, goal) for goal in setup.victory.goals),
    )
    house = house_entries(stock_armoury(game.rules), setup.armoury)
    plan = Plan(
        ruleset=setup.ruleset, name=name, round=first,
        briefing=setup.briefing, notes=setup.notes, map="", secrets=setup.secrets, fog=setup.fog,
        deploy=setup.deploy and game.progress.stage == "deploy", undo_rolls=setup.undo_rolls, settings=setup.settings,
        house=house, side=sides, figure=figures, marker=markers, victory=victory,
    )  # fmt: skip
    parties = {side: Roster(setup.ruleset, party, house=house) for side, party in game.parties.items()}
    pictures = {entry.picture: setup.pictures[entry.picture] for entry in figures if entry.picture}
    return Encounter(plan, board, house, parties, pictures, plan.name)


def without_scores(encounter: Encounter) -> Encounter:
    """With no points, used objectives or figures that have got away."""
    sides = tuple(side.model_copy(update={"points": 0, "used": ()}) for side in encounter.plan.side)
    return encounter.edited(side=sides, figure=tuple(e for e in encounter.plan.figure if e.state != "escaped"))


def _goal(board: Board, goal: Goal) -> GoalEntry:
    within = in_map_unit(board, goal.within) if goal.kind == "hold" else None
    return GoalEntry(
        kind=goal.kind, side=goal.side, objectives=goal.objectives, count=goal.count, within=within, zone=goal.zone,
        test=goal.test,
    )  # fmt: skip


def _figures(game: AnyGame, past: int) -> tuple[FigureEntry, ...]:
    table, beaten = table_of(game), dict(game.progress.beaten)
    entries, standing = [], list[Figure]()
    for token in game.tokens.values():
        waiting = token.presence == "reserve"
        uncounted = token.presence == "escaped" and game.progress.outcome
        if token.presence == "gone" or uncounted or (waiting and token.side in beaten):
            continue
        # In the middle of an action a figure may be over a brink, and terrain may have been moved on to a reserve.
        body: Figure | None = token.body
        if waiting or token.presence == "board":
            body = landing(table, token.body, [] if waiting else standing)
            standing += [body] if body and not waiting else []
        entries.append(
            FigureEntry(
                side=token.side,
                id=token.id,
                at=place_of(table.board, body.position) if body else None,
                facing=round(token.body.facing, 6),
                hidden=token.hidden,
                arrives=token.arrives and max(1, token.arrives - past) if waiting else None,
                bot=token.bot,
                picture=token.picture if token.picture in game.setup.pictures else "",
                **whole_figure(game, token.id),
            )
        )
    return tuple(entries)
