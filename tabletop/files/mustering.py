"""Turning an encounter's plan into a game: names resolved, sheets made, figures placed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from tabletop.board import Figure
from tabletop.board.layout import INCHES_PER
from tabletop.files.armouries import checked_armoury
from tabletop.files.bounds import excesses
from tabletop.files.encounter_format import FigureEntry
from tabletop.files.gathering import located
from tabletop.files.parties import Looks, read_sheet
from tabletop.game.battlefield import Surveyor, table_of
from tabletop.geometry.shapes import footprint
from tabletop.reading import Fault, FileError, Location, match
from tabletop.rules.core import GM, AnyGame, Game, Goal, Marker, Setup, Side, Token, Victory
from tabletop.rules.core.armoury import overlaid, read_profile, recruit
from tabletop.rules.core.gm import MOST_FIGURES
from tabletop.rules.core.profiles import Recruit
from tabletop.words import fold

if TYPE_CHECKING:
    from tabletop.files.encounters import Encounter

EDGE_STRIP = 8.0  # inches: where a side with no zone is placed
ELBOW_ROOM = 0.8  # inches between the bases of figures that we place


def muster(encounter: Encounter) -> AnyGame:
    """Raises FileError with every fault."""
    found = review(encounter)
    if found.game is None or found.faults:
        raise FileError(encounter.source, (fault for _, fault in found.faults))
    return found.game


@dataclass(frozen=True)
class Review:
    """As much of a game as an encounter makes, with its faults. A faulty figure is in it as nearly as it can be."""

    game: AnyGame | None  # None if the armoury, the settings or the sides are at fault
    faults: tuple[tuple[Location, Fault], ...]
    entries: tuple[FigureEntry, ...]  # the plan's, and then one for each party member that it doesn't place
    made_by: dict[str, int]  # the entry that each figure came from
    surveyor: Surveyor | None
    recruits: dict[str, Recruit]  # by profile and changes


def review(encounter: Encounter, earlier: Review | None = None) -> Review:
    """An `earlier` one lends its measurements and its sheets, as far as the board and the rules are the same."""
    work = _Muster(encounter, earlier)
    game = work.game()
    return Review(game, tuple(work.faults), tuple(work.entries), work.made_by, work.surveyor, work.recruits)


class _Muster:
    def __init__(self, encounter: Encounter, earlier: Review | None) -> None:
        self.earlier = earlier
        self.recruits: dict[str, Recruit] = {}
        self.surveyor = earlier.surveyor if earlier else None
        self.entries = list(encounter.plan.figure)
        self.made_by: dict[str, int] = {}
        self.encounter = encounter
        self.plan = encounter.plan
        self.inches = INCHES_PER[encounter.board.unit]
        self.sides = [side.name for side in self.plan.side]
        self.faults: list[tuple[Location, Fault]] = []

    @contextmanager
    def at(self, *location: str | int) -> Iterator[None]:
        """Notes a fault at this place and carries on, so that the GM gets them all at once."""
        try:
            yield
        except ValueError as error:
            self.faults.append((location, Fault(self.place(*location), str(error))))
        except FileError as error:
            copied = location in (("house",), ("settings",))
            faults = (located(fault, self.encounter.places, location) if copied else fault for fault in error.faults)
            self.faults += [(location, fault) for fault in faults]

    def place(self, *location: str | int) -> str:
        fallback = " ".join(str(step + 1 if isinstance(step, int) else step) for step in location)
        return self.encounter.places.name(*location) or fallback

    def game(self) -> AnyGame | None:
        encounter, plan, rules = self.encounter, self.plan, self.encounter.rules
        house: dict[str, Any] = {}
        for more in (*(roster.house for roster in encounter.parties.values()), encounter.house):
            house = overlaid(house, more)
        with self.at("house"):
            armoury = checked_armoury(rules, house, encounter.source)
        with self.at("settings"):
            rules.read_settings(plan.settings)
        for number, side in enumerate(self.sides):
            with self.at("side", number, "name"):
                if fold(side) in map(fold, (GM, *self.sides[:number])):
                    raise ValueError(f"the name {side!r} is taken")
        if sum(entry.copies for entry in plan.figure) > MOST_FIGURES:
            self.faults.append((("figure",), Fault("figure", f"an encounter holds at most {MOST_FIGURES} figures")))
        if self.faults:
            return None
        spelling = {fold(side): side for side in self.sides}
        zones = tuple(replace(z, side=spelling.get(fold(z.side), z.side)) for z in encounter.board.zones)
        board = replace(encounter.board, zones=zones)
        if self.surveyor is None or self.surveyor.survey(()).table.board != board:
            self.surveyor = Surveyor(board)
        board = self.surveyor.survey(()).table.board
        sides = tuple(Side(s.name, s.player, fold(s.team), s.neutral, s.real_dice) for s in plan.side)
        setup = Setup(
            rules.name, plan.name, board, sides, armoury, plan.settings, self.victory(armoury), plan.briefing,
            plan.notes, plan.keeps_secrets, plan.fog, plan.deploy, plan.undo_rolls, pictures=encounter.pictures,
        )  # fmt: skip
        game = Game(rules, setup, self.surveyor)
        if self.earlier and self.earlier.game:
            was = self.earlier.game.setup
            if (was.ruleset, was.settings, was.armoury) == (setup.ruleset, setup.settings, armoury):
                self.recruits = self.earlier.recruits
        self.enlist(game)
        self.lay_markers(game)
        game.commit()
        return game

    def victory(self, armoury: dict[str, Any]) -> Victory:
        entry, board = self.plan.victory, self.encounter.board
        goals, on_time = [], ""
        with self.at("victory", "on_time"):
            on_time = entry.on_time and match(entry.on_time, self.sides, "side")
        for number, goal in enumerate(entry.goal):
            with self.at("victory", "goal", number):
                side = goal.side and match(goal.side, self.sides, "side")
                known = [objective.name for objective in board.objectives]
                objectives = tuple(dict.fromkeys(match(name, known, "objective") for name in goal.objectives))
                zone = ""
                if goal.kind == "exit":
                    zone = match(goal.zone, [zone.name or zone.side for zone in board.zones], "zone")
                    zone = next((name for name in self.sides if fold(name) == fold(zone)), zone)
                elif not known:
                    raise ValueError("the map has no objectives")
                elif goal.kind == "use" and goal.count > len(objectives or known):
                    raise ValueError(f"it asks for {goal.count} objectives, of {len(objectives or known)}")
                within = 3.0 if goal.within is None else goal.within * self.inches
                rules = self.encounter.rules
                test = goal.test and match(goal.test, rules.tests(rules.read_armoury(armoury)), "test")
                goals.append(Goal(goal.kind, side, objectives, goal.count, within, zone, test))
        return Victory(tuple(goals), entry.rounds, on_time)

    def enlist(self, game: AnyGame) -> None:
        entries = self.entries
        for side, roster in self.encounter.parties.items():
            game.set_party(side, roster.party)
            placed = {fold(entry.member) for entry in entries if fold(entry.side) == fold(side)}
            unplaced = (token.name for token, _ in roster.members if fold(token.name) not in placed)
            entries += [FigureEntry(side=side, member=name) for name in unplaced]
        totals = Counter[str]()
        for entry in entries:
            totals[fold(entry.name or entry.member or entry.profile)] += entry.copies
        numbers, later = {key: count(1) for key in totals}, []
        for number, entry in enumerate(entries):
            with self.at("figure", number):
                token, sheet = self.figure_or_stand_in(game, entry, number)
                key = fold(entry.name or entry.member or entry.profile)
                for copy in range(entry.copies):
                    name = token.name
                    if totals[key] > 1:
                        free = next(n for n in numbers[key] if totals[fold(f"{name} {n}")] != 1)
                        name = f"{name} {free}"
                    own = token.name if entry.member and name != token.name else ""
                    one = replace(token, id=game.fresh_id(name), name=name, party_name=own)
                    if entry.id and entry.id not in game.tokens and entry.id not in game.setup.board.by_id:
                        one = replace(one, id=entry.id)
                    self.made_by[one.id] = number
                    exact = entry.at is not None and copy == 0
                    game.enlist(replace(one, presence="reserve"), sheet)
                    if entry.state and entry.at:
                        game.put("tokens", one.id, one)
                    elif exact:
                        game.put("tokens", one.id, self.placed(game, one, len(entry.at or ()) == 3))
                    else:
                        later.append((number, one, entry.at is not None))
        self.find_room(game, later)

    def find_room(self, game: AnyGame, later: list[tuple[int, Token, bool]]) -> None:
        stuck = None  # an entry with a copy that found no room, so that its others needn't search
        for number, token, near in later:
            if number != stuck and token.presence != "gone":
                with self.at("figure", number):
                    stuck = number
                    game.put("tokens", token.id, replace(token, body=free_spot(game, token, near)))
                    stuck = None
            elif token.presence == "gone":
                game.put("tokens", token.id, token)

    def lay_markers(self, game: AnyGame) -> None:
        for number, entry in enumerate(self.plan.marker):
            with self.at("marker", number):
                if entry.id in game.shelves["markers"]:
                    raise ValueError(f"another marker has the id {entry.id!r}")
                if entry.figure and entry.figure not in game.tokens:
                    raise ValueError(f"no figure has the id {entry.figure!r}")
                x, y, z = (length * self.inches for length in entry.at)
                audience = entry.audience and tuple(match(side, self.sides, "side") for side in entry.audience)
                game.set_marker(
                    Marker(entry.id, entry.label, (x, y, z), entry.icon, entry.figure, entry.item, audience)
                )

    def figure_or_stand_in(self, game: AnyGame, entry: FigureEntry, number: int) -> tuple[Token, Any]:
        place = self.place("figure", number)
        if entry.changes:
            with suppress(FileError, ValueError):
                return self.figure(game, entry, place)
            # Without its changes it still has a token for the GM to pick and mend.
            with suppress(FileError, ValueError):
                plain = entry.model_copy(update={"changes": {}, "profile": entry.profile or game.rules.stock_force[0]})
                stand_in = self.figure(game, plain, place)
                with self.at("figure", number):
                    self.figure(game, entry, place)
                return stand_in
        return self.figure(game, entry, place)

    def figure(self, game: AnyGame, entry: FigureEntry, place: str) -> tuple[Token, Any]:
        side, source = match(entry.side, self.sides, "side"), self.encounter.source
        name, owner, fit = entry.name, entry.owner, True
        for at, cause in excesses(entry.changes):
            raise ValueError(f"changes, {', '.join(step[:60] for step in at if isinstance(step, str))}: {cause}")
        if entry.member:
            if side not in self.encounter.parties:
                raise ValueError(f"{side} has no party to take a member from")
            members = {token.name: (token, sheet) for token, sheet in self.encounter.parties[side].members}
            token, sheet = members[match(entry.member, members, "member")]
            same = (e for e in self.entries if fold(e.member) == fold(token.name) and fold(e.side) == fold(side))
            if sum(other.copies for other in same) > 1:
                raise ValueError(f"{token.name} is placed more than once")
            if fault := game.rules.kit_fault(game.armoury, sheet):
                raise ValueError(f"{token.name} needs re-arming under Parties: {fault}")
            if entry.changes:
                _, given = read_profile(game.rules, game.setup.armoury, "", entry.changes, source, place)
                if others := sorted(given.model_fields_set - set(game.rules.issued_keys)):
                    raise ValueError(f"{others[0]!r} can't be changed for a party member; edit the party instead")
                sheet = game.rules.issue(game.armoury, sheet, given)
            new = Recruit(sheet, token.body, token.icon, token.profile)
            name, owner, fit = name or token.name, owner or token.owner, game.rules.is_fit(sheet)
        elif entry.sheet is not None:
            sheet, named = read_sheet(game.rules, entry.sheet, game.setup.armoury, source, place)
            for figure in set(named) - {other.id for other in self.entries}:
                raise ValueError(f"its sheet names {figure!r}, and no figure has that id")
            if entry.changes:
                raise ValueError("'changes' are to a profile; edit its 'sheet' instead")
            looks = entry.looks or Looks()
            new = Recruit(sheet, looks.body(), looks.icon, entry.profile)
        elif entry.profile or entry.changes:
            if (key := repr((entry.profile, entry.changes))) not in self.recruits:
                self.recruits[key] = recruit(game, entry.profile, entry.changes, source, place)
            new = self.recruits[key]
        else:
            raise ValueError("'profile' is missing")
        x, y, z = (*(length * self.inches for length in entry.at or (0, 0)), 0.0)[:3]
        body = replace(new.body.at(x, y, z), facing=entry.facing, prone=entry.prone)
        presence: Any = "gone" if not fit else (entry.state or "board") if entry.arrives is None else "reserve"
        token = Token(
            "", name or new.profile or "Figure", side, body, new.icon, entry.picture, new.profile, owner, presence,
            entry.out, entry.arrives or 0, entry.hidden, entry.bot,
        )  # fmt: skip
        return token, new.sheet

    def placed(self, game: AnyGame, token: Token, height_given: bool) -> Token:
        """At its own spot: on the lowest surface where it fits, unless the height is given."""
        body, table = token.body, table_of(game)
        width, depth = table.board.size
        if not (0 <= body.x <= width and 0 <= body.y <= depth):
            raise ValueError(f"{token.name} is off the board")
        spots = [body] if height_given else [body.at(body.x, body.y, z) for z in table.surfaces(body.x, body.y)]
        spot = next((spot for spot in spots if table.fits(spot)), None)
        if spot is None:
            raise ValueError(f"{token.name} doesn't fit there: the base is in terrain, over an edge or unsupported")
        if token.presence == "board" and not game.field.fits(token.id, spot):
            other = min(game.on_board(), key=lambda figure: game.field.distance(figure, spot))
            raise ValueError(f"{token.name} overlaps {game.name(other)}")
        return replace(token, body=spot)


def free_spot(game: AnyGame, token: Token, near_its_place: bool = False) -> Figure:
    """Room for a figure: near where it is, or in the middle of its side's zone, or at its side's edge."""
    table, body = table_of(game), token.body
    width, depth = table.board.size
    area: shapely.geometry.base.BaseGeometry
    if near_its_place:
        area, middle = shapely.Point(body.x, body.y).buffer(30), shapely.Point(body.x, body.y)
    else:
        area = shapely.union_all([footprint(z.shape) for z in table.board.zones if z.side == token.side])
        if area.is_empty:
            strips: list[tuple[float, float, float, float]]
            strips = [(0, 0, EDGE_STRIP, depth), (width - EDGE_STRIP, 0, width, depth)]
            strips += [(0, 0, width, EDGE_STRIP), (0, depth - EDGE_STRIP, width, depth)]
            area = shapely.box(*strips[list(game.setup.by_name).index(token.side) % 4])
        middle = area.centroid
    waiting = (t for t in game.tokens.values() if t.presence == "board" or (t.arrives and t.arrives == token.arrives))
    others = [other.body for other in waiting if other.id != token.id]
    pitch = max(body.base, body.length) + ELBOW_ROOM
    for x, y in _outward(area, middle, pitch):
        if not any(abs(o.x - x) < pitch / 2 and abs(o.y - y) < pitch / 2 for o in others):
            for z in (body.z,) if near_its_place and body.z else table.surfaces(x, y)[:1]:
                if (near_its_place or z <= 1) and table.fits(body.at(x, y, z), others):
                    return body.at(x, y, z)
    raise ValueError(f"there is no room for {token.name} {'near there' if near_its_place else 'in its zone'}")


def _outward(area: Any, middle: shapely.Point, pitch: float) -> Iterable[list[float]]:
    """Lattice points in the area, nearest its middle first."""
    left, top, right, bottom = area.bounds
    across = min(60, int(max(right - left, bottom - top) / pitch) + 1)
    steps = np.arange(-across, across + 1) * pitch
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    points = offsets[np.argsort(np.hypot(*offsets.T), kind="stable")] + (middle.x, middle.y)
    inside: list[list[float]] = points[shapely.contains_xy(area, *points.T)].tolist()
    return inside
