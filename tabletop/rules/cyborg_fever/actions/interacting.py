"""Interact: doors, objectives, detonators, vehicles, first aid, subduing and picking things up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tabletop.rules.core import (
    Answer,
    Candidate,
    FigureField,
    Marker,
    Option,
    PieceField,
    PointField,
    Preview,
    Ring,
    Rule,
    Text,
    total,
)
from tabletop.rules.core.doors import ARMS_REACH, door_refusal, doors_in_reach, work_door
from tabletop.rules.core.moving import place
from tabletop.rules.core.victory import usable_objectives, use_objective
from tabletop.rules.cyborg_fever.actions.equipment import WOUND, bleeding_worth, patients, wound_of
from tabletop.rules.cyborg_fever.actions.points import Menu
from tabletop.rules.cyborg_fever.actions.shooting import placed_blast
from tabletop.rules.cyborg_fever.blasts import blast_preview, explode
from tabletop.rules.cyborg_fever.checks import chance_of, check, check_preview, opposed_check
from tabletop.rules.cyborg_fever.engagement import touching, walked
from tabletop.rules.cyborg_fever.fighter import fighter, fighter_of
from tabletop.rules.cyborg_fever.injuries import seal
from tabletop.rules.cyborg_fever.kit import changed
from tabletop.rules.cyborg_fever.sheet import Fever, Sheet, Weapon
from tabletop.rules.cyborg_fever.vehicles import hull_of, passengers
from tabletop.rules.cyborg_fever.worth import blast_worth, subdue_chance

FIRST_AID, LOCKWORK = "First Aid", "Lockwork"
STEP_DOWN = 1.0  # inches from a vehicle within which a passenger gets out
GROUP = "Interact"


def _only(ids: list[str] | tuple[str, ...]) -> str | None:
    return ids[0] if len(ids) == 1 else None


def _test_preview(figure: str, name: str, game: Fever, answer: Answer) -> Preview:
    return check_preview(game, figure, name)


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    figure = menu.figure
    if menu.aboard:
        yield from _passenger_options(menu)
    else:
        yield from _place_options(game, menu)
        if not menu.one.hull:
            yield from _contact_options(game, menu)
    yield from _marker_options(game, menu)
    yield menu.option(
        "interact", "Something else", (Text("what", "What it does", required=True),), partial(_improvise, figure),
        hint="Spend an action on anything that the group or the GM will judge.", icon="interact", group=GROUP,
    )  # fmt: skip


def _improvise(figure: str, game: Fever, answer: Answer) -> None:
    game.say(f"{game.name(figure)} interacts: {answer.text('what')}", tone="info")


# Doors and objectives


def _place_options(game: Fever, menu: Menu) -> Iterator[Option]:
    figure, doors = menu.figure, doors_in_reach(game, menu.figure)
    yield menu.option(
        "door", "Work a door", (PieceField("door", "Door", doors, _only(doors)),), partial(_door, figure),
        refusal="" if doors else "No door is in reach.", check=_door_refusal, preview=partial(_door_preview, figure),
        hint="Open or shut it. A locked one takes a Lockwork check (house rule).", icon="door",
        group=GROUP * (not doors),
    )  # fmt: skip
    for objective, goal in usable_objectives(game, figure) if game.setup.victory.goals else ():
        test = goal.test
        yield menu.option(
            f"objective {objective.name}", f"Use {objective.name}", (), partial(_use, figure, objective.name, test),
            preview=partial(_test_preview, figure, test) if test else None, icon="objective",
            hint=f"Interact: takes a check of {test}." if test else "Interact with the objective.",
        )  # fmt: skip


def _is_locked(game: Fever, answer: Answer) -> bool:
    return "door" in answer and game.field.board.by_id[answer.text("door")].state == "locked"


def _door_refusal(game: Fever, answer: Answer) -> str:
    return "" if _is_locked(game, answer) else door_refusal(game, answer.text("door"))


def _door_preview(figure: str, game: Fever, answer: Answer) -> Preview:
    return check_preview(game, figure, LOCKWORK) if _is_locked(game, answer) else Preview()


def _door(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    if _is_locked(game, answer) and not (yield from check(game, figure, LOCKWORK)).passed:
        game.say(f"The lock holds against {game.name(figure)}.")
    else:
        work_door(game, figure, answer.text("door"))


def _use(figure: str, objective: str, test: str, game: Fever, answer: Answer) -> Rule[None]:
    if not test or (yield from check(game, figure, test)).passed:
        use_objective(game, figure, objective)
    else:
        game.say(f"{game.name(figure)} gets nowhere with {objective}.")


# Other figures


def _contact_options(game: Fever, menu: Menu) -> Iterator[Option]:
    figure, near = menu.figure, touching(game, menu.figure, game.on_board())
    add = partial(menu.option, when_locked=True, group=GROUP)
    hurt = [patient for patient in patients(game, figure) if fighter(game, patient).bleeding]
    yield add(
        "first aid", "First aid", (FigureField("on", "Patient", tuple(hurt), _only(hurt)), WOUND),
        partial(first_aid, figure),
        refusal="" if hurt else "Nobody in reach is bleeding.", check=first_aid_refusal, icon="medic",
        preview=partial(_test_preview, figure, FIRST_AID),
        hint="A pass cuts one part's bleeding by a d6, and another for each degree (house rule).",
    )  # fmt: skip
    foes = [o for o in near if game.are_enemies(figure, o) and not (game.sheets[o].hull or game.tokens[o].hidden)]
    yield add(
        "subdue", "Subdue", (FigureField("target", "Enemy", tuple(foes), _only(foes)),), partial(_subdue, figure),
        refusal="" if foes else "No enemy is in base contact.", icon="lock",
        hint="An opposed STR check puts it out of the fight; the unconscious can't resist (house rule).",
    )  # fmt: skip
    if rides := [other for other in near if game.sheets[other].hull and game.are_allies(figure, other)]:
        yield add(
            "board", "Get aboard", (FigureField("vehicle", "Vehicle", tuple(rides), _only(rides)),),
            partial(_board, figure), check=_seat_refusal, icon="car", hint="Ride in it, out of harm's way.", group="",
        )  # fmt: skip


def first_aid_refusal(game: Fever, answer: Answer) -> str:
    return "" if wound_of(fighter(game, answer.text("on")), answer) else "That part isn't bleeding."


def first_aid(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    patient = answer.text("on")
    part = wound_of(fighter(game, patient), answer)
    whose = "a bleeding" if patient == figure else f"{game.name(patient)}'s"
    game.say(f"{game.name(figure)} tends {whose} {part}.", tone="info")
    result = yield from check(game, figure, FIRST_AID)
    if result.passed and part:
        amount = yield from total(1 + result.degrees, 6, figure, "for bleeding stopped", why="House rule")
        seal(game, patient, part, amount)


def _subdue(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    target = answer.text("target")
    game.say(f"{game.name(figure)} tries to subdue {game.name(target)}.", tone="info")
    if game.tokens[target].out or (yield from opposed_check(game, figure, "STR", target, "STR")):
        game.take_out(target, "subdued", "fallen")
        game.set_prone(target, True)
        game.edit_sheet(target, overdischarge=0)
        game.say(f"{game.name(target)} is subdued.", tone="bad")


def _seat_refusal(game: Fever, answer: Answer) -> str:
    vehicle = answer.text("vehicle")
    full = len(passengers(game, vehicle)) >= hull_of(game, vehicle).seats
    return f"{game.name(vehicle)} has no free seat." if full else ""


def _board(figure: str, game: Fever, answer: Answer) -> None:
    vehicle = answer.text("vehicle")
    game.edit_sheet(figure, aboard=vehicle)
    game.edit_token(figure, presence="carried", body=game.body(figure).at(*game.body(vehicle).position))
    game.say(f"{game.name(figure)} gets aboard {game.name(vehicle)}.", tone="info")


def _passenger_options(menu: Menu) -> Iterator[Option]:
    figure = menu.figure
    yield menu.option(
        "disembark", "Get out", (PointField("to", "Where"),), partial(_disembark, figure), when_aboard=True,
        check=partial(_door_side_refusal, figure), preview=partial(_door_side_preview, figure), icon="exit",
        hint="Interact: step down beside the vehicle.",
    )  # fmt: skip


def _door_side_refusal(figure: str, game: Fever, answer: Answer) -> str:
    vehicle, body = game.sheets[figure].aboard, game.body(figure).at(*answer.point("to"))
    if game.field.distance(vehicle, body) > STEP_DOWN or not game.field.sees_point(vehicle, body.eye):
        return "It must get out beside the vehicle."
    return "" if game.field.fits(figure, body) else "The base doesn't fit there."


def _door_side_preview(figure: str, game: Fever, answer: Answer) -> Preview:
    reach = STEP_DOWN + game.body(figure).base / 2
    return Preview(rings=(Ring(game.body(game.sheets[figure].aboard), reach, "Get out here", filled=True),))


def _disembark(figure: str, game: Fever, answer: Answer) -> None:
    game.say(f"{game.name(figure)} gets out of {game.name(game.sheets[figure].aboard)}.", tone="info")
    game.edit_sheet(figure, aboard="", moved=game.sheets[figure].moved or 0.0)
    place(game, figure, game.body(figure).at(*answer.point("to")))
    walked(game, figure)


# Charges and dropped weapons


def _marker_options(game: Fever, menu: Menu) -> Iterator[Option]:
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
                f"pick up {marker.id}", f"Pick up {marker.label}", (), partial(_pick_up, figure, marker), group=GROUP,
                refusal="It can't carry any more." * heavy, hint="It is stowed until drawn.", icon="interact",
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


def candidates(game: Fever, figure: str, open_options: set[str]) -> Iterator[Candidate]:
    one = fighter(game, figure)
    for id in sorted(open_options):
        if id.startswith("objective "):
            yield Candidate(Answer(id), 1.0)
        elif id.startswith("pick up ") and not one.kit.carried:
            yield Candidate(Answer(id), 0.05)
    for marker in game.markers:
        if f"detonate {marker.id}" in open_options and (blast := placed_blast(game, marker)):
            yield Candidate(Answer(f"detonate {marker.id}"), blast_worth(game, blast) - 0.1)
    for door in doors_in_reach(game, figure) if "door" in open_options else ():
        if not game.field.board.by_id[door].is_open:
            yield Candidate(Answer("door", {"door": door}), 0.0)
    for patient in patients(game, figure) if "first aid" in open_options else ():
        if rates := fighter(game, patient).bleeding.values():
            worth = chance_of(one, FIRST_AID) * bleeding_worth(fighter(game, patient), min(4, max(rates)))
            yield Candidate(Answer("first aid", {"on": patient}), worth)
    for enemy in touching(game, figure, game.enemies(figure, also_out=True)) if "subdue" in open_options else ():
        worth = 0.05 if game.tokens[enemy].out else subdue_chance(one, fighter(game, enemy))
        yield Candidate(Answer("subdue", {"target": enemy}), worth, "attack", enemy)
    if "disembark" in open_options:
        vehicle = game.sheets[figure].aboard
        if spot := game.field.nearest_spot(figure, game.body(figure).at(*game.body(vehicle).position)):
            yield Candidate(Answer("disembark", {"to": spot.position}), 0.1)
