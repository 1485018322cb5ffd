"""The list of Special actions; and the simple ones: healing, fetching a knife, doors and objectives."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tabletop.rules.core import (
    Answer,
    Fact,
    FigureField,
    Marker,
    Option,
    PieceField,
    Preview,
    Rule,
)
from tabletop.rules.core.defaults import only
from tabletop.rules.core.doors import door_refusal, doors_in_reach, work_door
from tabletop.rules.core.victory import usable_objectives, use_objective
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.actions import auspex, strength
from tabletop.rules.dies_irae.actions.menu import SPECIAL, Menu, reach_preview
from tabletop.rules.dies_irae.actions.strength import STRENGTH_NEEDS, strength_roll
from tabletop.rules.dies_irae.harm import heal
from tabletop.rules.dies_irae.kit import gear, set_load, thrown_by
from tabletop.rules.dies_irae.sheet import Irae, Load, within


def options(game: Irae, menu: Menu) -> Iterator[Option]:
    figure, special = menu.figure, partial(menu.action, group=SPECIAL)
    for name, item in gear(game, figure, lambda item: item.heals_within).items():
        hurt = patients(game, figure)
        patient = FigureField("target", "Patient", hurt, only(hurt))
        yield special(
            f"heal {name}", name, (patient,), partial(_heal, name),
            partial(_heal_refusal, item.heals_within), partial(_heal_preview, item.heals_within), once=f"{name} use",
            refusal="" if hurt else "Nobody needs it.", icon="medic",
            hint=f"One action, once a turn. Restores a Wound within {item.heals_within:g} m, even to a casualty.",
        )  # fmt: skip
    yield from auspex.options(game, menu)
    yield from strength.options(game, menu)
    for marker in thrown_by(game, figure):
        here = grid.square_at(game, marker.at) == grid.square_of(game, figure)
        yield special(
            f"retrieve {marker.item}", f"Retrieve {marker.item}", (), partial(_retrieve, marker), icon="knife",
            refusal="" if here else "It lies in another square.", hint="One action.",
        )  # fmt: skip
    if doors := doors_in_reach(game, figure):
        field = PieceField("door", "Door", doors, only(doors))
        yield special("door", "Open or shut a door", (field,), _door, _door_refusal, icon="door", hint="One action.")
    for objective, goal in usable_objectives(game, figure):
        hint = f"One action{f', and a strength roll of {STRENGTH_NEEDS}+' if goal.test else ''} (house rule)."
        use = partial(_use, objective.name, bool(goal.test))
        yield menu.action(f"use {objective.name}", f"Use {objective.name}", (), use, icon="objective", hint=hint)


def patients(game: Irae, figure: str) -> tuple[str, ...]:
    here = (t.id for t in game.tokens.values() if t.on_table and game.are_allies(figure, t.id))
    return tuple(f for f in here if (s := game.sheets[f]).wounds_left < s.most_wounds and not s.is_horde)


def _heal_refusal(metres: float, figure: str, game: Irae, answer: Answer) -> str:
    distance = game.field.distance(figure, answer.text("target"))
    return (
        "" if within(game, distance, metres) else f"It is {game.scale.show(distance)} away; the reach is {metres:g} m."
    )


def _heal_preview(metres: float, figure: str, game: Irae, answer: Answer) -> Preview:
    reach = reach_preview(metres, figure, game, answer)
    if "target" not in answer:
        return reach
    sheet = game.sheets[answer.text("target")]
    return replace(reach, facts=(Fact("Wounds after", f"{sheet.wounds_left + 1}/{sheet.most_wounds}", "good"),))


def _heal(name: str, figure: str, game: Irae, answer: Answer) -> None:
    game.say(f"{game.name(figure)} uses the {name} on {game.name(answer.text('target'))}.")
    heal(game, answer.text("target"), 1)


def _retrieve(marker: Marker, figure: str, game: Irae, answer: Answer) -> None:
    game.remove_marker(marker.id)
    set_load(game, figure, Load(marker.item))
    game.say(f"{game.name(figure)} picks up the {marker.item}.")


def _door_refusal(figure: str, game: Irae, answer: Answer) -> str:
    return door_refusal(game, answer.text("door"))


def _door(figure: str, game: Irae, answer: Answer) -> None:
    work_door(game, figure, answer.text("door"))


def _use(objective: str, tested: bool, figure: str, game: Irae, answer: Answer) -> Rule[None]:
    bonus = max((item.strength for item in gear(game, figure, lambda item: item.strength).values()), default=0)
    if not tested or (yield from strength_roll(game, figure, STRENGTH_NEEDS, bonus)):
        use_objective(game, figure, objective)
