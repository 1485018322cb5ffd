"""Interact: setting off charges, and picking up dropped weapons."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tabletop.rules.core import (
    Answer,
    Candidate,
    Marker,
    Option,
    Options,
    Preview,
    Rule,
)
from tabletop.rules.core.doors import ARMS_REACH
from tabletop.rules.cyborg_fever.actions.points import Menu
from tabletop.rules.cyborg_fever.actions.shooting import placed_blast
from tabletop.rules.cyborg_fever.blasts import blast_preview, explode
from tabletop.rules.cyborg_fever.fighter import fighter, fighter_of
from tabletop.rules.cyborg_fever.kit import changed
from tabletop.rules.cyborg_fever.sheet import Fever, Sheet, Weapon
from tabletop.rules.cyborg_fever.worth import blast_worth

VERBS = "detonate pick"


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    figure = menu.figure
    for marker in game.markers:
        if marker.figure == figure and placed_blast(game, marker):
            yield menu.option(
                f"detonate {marker.id}", f"Detonate {marker.label}", (), partial(_detonate, marker), when_aboard=True,
                preview=partial(_detonation_preview, marker), hint="Interact: from any distance.", icon="bomb",
            )  # fmt: skip
        elif not menu.one.hull and _dropped(game, marker) is not None and _within_reach(game, figure, marker):
            heavy = fighter_of(game.armoury, game.settings, _taken_up(game, figure, marker)).overloaded
            yield menu.option(
                f"pick up {marker.id}", f"Pick up {marker.label}", (), partial(_pick_up, figure, marker),
                refusal="It can't carry any more." * heavy, hint="Interact: it is stowed until drawn.", icon="interact",
            )  # fmt: skip


def _detonation_preview(marker: Marker, game: Fever, answer: Answer) -> Preview:
    blast = placed_blast(game, marker)
    return blast_preview(game, blast) if blast else Preview()


def _detonate(marker: Marker, game: Fever, answer: Answer) -> Rule[None]:
    game.remove_marker(marker.id)
    if blast := placed_blast(game, marker):
        game.say(f"{game.name(marker.figure)} presses the detonator.", tone="info")
        yield from explode(game, blast)


def _within_reach(game: Fever, figure: str, marker: Marker) -> bool:
    return game.field.distance_to(figure, marker.at) <= ARMS_REACH + game.body(marker.figure).base / 2


def _dropped(game: Fever, marker: Marker) -> int | None:
    """Its place among its owner's weapons."""
    one = fighter(game, marker.figure)
    arm = one.kit.arms.get(marker.item)
    return arm.index if arm and arm.index is not None and one.sheet.weapons[arm.index].state == "dropped" else None


def _taken_up(game: Fever, figure: str, marker: Marker) -> Sheet:
    sheet, index = game.sheets[figure], _dropped(game, marker) or 0
    if figure == marker.figure:
        return replace(sheet, weapons=changed(sheet.weapons, index, state="carried"))
    return replace(sheet, weapons=(*sheet.weapons, Weapon(game.sheets[marker.figure].weapons[index].name)))


def _pick_up(figure: str, marker: Marker, game: Fever, answer: Answer) -> None:
    sheet, index = _taken_up(game, figure, marker), _dropped(game, marker) or 0
    game.edit_sheet(marker.figure, weapons=changed(game.sheets[marker.figure].weapons, index, state="lost"))
    game.set_sheet(figure, sheet)
    game.remove_marker(marker.id)
    game.say(f"{game.name(figure)} picks up the {marker.label}.")


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    for marker in game.markers:
        if not fighter(game, figure).kit.carried and offered.allows(f"pick up {marker.id}"):
            yield Candidate(Answer(f"pick up {marker.id}"), 0.05)
        blast = marker.figure == figure and placed_blast(game, marker)
        if blast and offered.allows(f"detonate {marker.id}"):
            yield Candidate(Answer(f"detonate {marker.id}"), blast_worth(game, blast) - 0.1)
