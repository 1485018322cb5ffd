"""Turning an encounter's plan into a game: names resolved, sheets made, figures placed."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
import shapely

from tabletop.board import Board, Figure
from tabletop.board.layout import INCHES_PER
from tabletop.files.armouries import sound_armoury
from tabletop.files.encounter_format import FigureEntry
from tabletop.files.gathering import Gathering, all_of
from tabletop.files.goals import progress_of, victory_of
from tabletop.files.recruiting import Recruiter
from tabletop.files.reviewing import Doubts, Notes
from tabletop.game.battlefield import Surveyor, table_of
from tabletop.geometry.shapes import footprint
from tabletop.reading import Fault, FileError, Location
from tabletop.rules.core import GM, AnyGame, Game, Marker, Setup, Side, Token
from tabletop.rules.core.armoury import overlaid
from tabletop.rules.core.gm import MOST_FIGURES
from tabletop.rules.core.profiles import Recruit
from tabletop.words import fold
lazy from tabletop.files.encounters import Encounter

EDGE_STRIP = 8.0  # inches: where a side with no zone is placed
ELBOW_ROOM = 0.8  # inches between the bases of figures that we place
PINPOINT = Figure(0, 0, base=0.01, height=0.01)  # where this doesn't fit, no figure does


def muster(encounter: Encounter) -> AnyGame:
    """Raises FileError with every fault."""
    found = review(encounter)
    if found.game is None or found.faults:
        raise all_of(encounter.source, (fault for _, fault in found.faults))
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


def review(encounter: Encounter, earlier: Review | None = None, doubts: Doubts | None = None) -> Review:
    """An `earlier` one lends its measurements and its sheets, as far as the board and the rules are the same."""
    work = _Muster(encounter, earlier, doubts or Doubts())
    game = work.game()
    return Review(game, tuple(work.notes.faults), tuple(work.entries), work.made_by, work.surveyor, work.recruits)


class _Muster:
    def __init__(self, encounter: Encounter, earlier: Review | None, doubts: Doubts) -> None:
        self.earlier = earlier
        self.recruits: dict[str, Recruit] = {}
        self.surveyor = earlier.surveyor if earlier else None
        self.entries = list(encounter.plan.figure)
        self.made_by: dict[str, int] = {}
        self.encounter = encounter
        self.plan = encounter.plan
        self.inches = INCHES_PER[encounter.board.unit]
        self.doubts = doubts
        self.notes = Notes(encounter.places, [side.name for side in self.plan.side], doubts)

    def game(self) -> AnyGame | None:
        encounter, plan, rules, notes = self.encounter, self.plan, self.encounter.rules, self.notes
        armoury, lost_names = self.armoury()
        given = Gathering(plan.settings, encounter.source)
        settings = {} if given.read(rules.read_settings) is None else dict(given.kept)
        with notes.at("settings"):
            given.finish()
        for number, side in enumerate(notes.sides):
            with notes.at("side", number, "name"):
                if fold(side) in map(fold, (GM, *notes.sides[:number])):
                    raise ValueError(f"the name {side!r} is taken")
        if sum(entry.copies for entry in plan.figure) > MOST_FIGURES:
            notes.faults.append((("figure",), Fault("figure", f"an encounter holds at most {MOST_FIGURES} figures")))
            return None
        founded = not notes.faults
        board = self.board()
        sides = tuple(Side(s.name, s.player, fold(s.team), s.neutral, s.real_dice) for s in plan.side)
        setup = Setup(
            rules.name, plan.name, board, sides, armoury, settings, victory_of(plan, board, rules, armoury, notes),
            plan.briefing, plan.notes, plan.keeps_secrets, plan.fog, plan.deploy, plan.undo_rolls,
            pictures=encounter.pictures,
        )  # fmt: skip
        assert self.surveyor
        game = Game(rules, setup, self.surveyor)
        game.put("progress", "", progress_of(plan, board, notes))
        if self.earlier and self.earlier.game:
            was = self.earlier.game.setup
            if (was.ruleset, was.settings, was.armoury) == (setup.ruleset, setup.settings, armoury):
                self.recruits = self.earlier.recruits
        self.enlist(game, Recruiter(game, self.entries, encounter.source, lost_names, self.recruits))
        self.lay_markers(game)
        game.commit()
        return game if founded else None

    def armoury(self) -> tuple[dict[str, Any], set[str]]:
        """As much of it as is sound, and the names of the entries that aren't."""
        encounter, house = self.encounter, dict[str, Any]()
        for more in (*(roster.house for roster in encounter.parties.values()), encounter.house):
            house = overlaid(house, more)
        found = Gathering(house, encounter.source, lost_names=self.doubts.names)
        armoury = sound_armoury(encounter.rules, found)
        with self.notes.at("house", unless=self.doubts.armoury):
            found.finish()
        return armoury, found.lost_names

    def board(self) -> Board:
        """With its zones' sides spelled as the encounter has them."""
        board, spelling = self.encounter.board, {fold(side): side for side in self.notes.sides}
        board = replace(board, zones=tuple(replace(z, side=spelling.get(fold(z.side), z.side)) for z in board.zones))
        if self.surveyor is None or self.surveyor.first.table.board != board:
            self.surveyor = Surveyor(board)
        return self.surveyor.first.table.board

    def enlist(self, game: AnyGame, recruiter: Recruiter) -> None:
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
            if self.notes.full:
                break
            if (figure := self.figure(recruiter, entry, number)) is None:
                name = entry.name or entry.member or entry.profile or "Figure"
                if entry.at and not entry.state:
                    self.place(game, Token("", name, "", self.body_at(PINPOINT, entry), presence="reserve"), number)
                continue
            (token, sheet), key = figure, fold(entry.name or entry.member or entry.profile)
            token = replace(token, body=self.body_at(token.body, entry))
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
                game.enlist(replace(one, presence="reserve"), sheet)
                if entry.state and entry.at:
                    game.put("tokens", one.id, one)
                elif entry.at is None or copy:
                    later.append((number, one, entry.at is not None))
                elif spot := self.place(game, one, number):
                    game.put("tokens", one.id, replace(one, body=spot))
                else:
                    break
        if not self.doubts.terrain:
            self.find_room(game, later)

    def figure(self, recruiter: Recruiter, entry: FigureEntry, number: int) -> tuple[Token, Any] | None:
        notes, doubts, place = self.notes, self.doubts, self.notes.place("figure", number)
        side = notes.side(entry.side, "figure", number, key="side")
        party = self.encounter.parties.get(side)
        unread_party = not party and any(one.party for one in self.plan.side if one.name == side)
        if (
            doubts.armoury
            or (entry.member and (not side or unread_party))
            or any(doubts.key("figure", number, key) for key in ("profile", "member", "sheet"))
        ):
            return None
        with notes.at("figure", number, within="changes" if entry.sheet is None else "sheet"):
            figure = recruiter.figure(entry, side, party, place)
            return figure if side else None
        if side and entry.changes:  # without them it still has a token, for the GM to pick and mend
            profile = entry.profile or self.encounter.rules.stock_force[0]
            with suppress(FileError, ValueError):
                return recruiter.figure(
                    entry.model_copy(update={"changes": {}, "profile": profile}), side, party, place
                )
        return None

    def body_at(self, body: Figure, entry: FigureEntry) -> Figure:
        return body.at(*(*(length * self.inches for length in entry.at or (0, 0)), 0.0)[:3])

    def place(self, game: AnyGame, token: Token, number: int) -> Figure | None:
        """At its own spot: on the lowest surface where it fits, unless the height is given."""
        body, table = token.body, table_of(game)
        width, depth = table.board.size
        with self.notes.at("figure", number, key="at", unless=self.doubts.board):
            if not (0 <= body.x <= width and 0 <= body.y <= depth):
                raise ValueError(f"{token.name} is off the board")
            if self.doubts.terrain:
                return body
            heights = [body.z] if len(self.entries[number].at or ()) == 3 else table.surfaces(body.x, body.y)
            spot = next((spot for z in heights if table.fits(spot := body.at(body.x, body.y, z))), None)
            if spot is None:
                raise ValueError(f"{token.name} doesn't fit there: the base is in terrain, over an edge or unsupported")
            if token.presence == "board" and not game.field.fits(token.id, spot):
                other = min(game.on_board(), key=lambda figure: game.field.distance(figure, spot))
                raise ValueError(f"{token.name} overlaps {game.name(other)}")
            return spot
        return None

    def find_room(self, game: AnyGame, later: list[tuple[int, Token, bool]]) -> None:
        stuck = None  # an entry with a copy that found no room, so that its others needn't search
        for number, token, near in later:
            if token.presence in ("gone", "escaped"):
                game.put("tokens", token.id, token)
            elif number != stuck:
                with self.notes.at("figure", number, key="at"):
                    stuck = number
                    game.put("tokens", token.id, replace(token, body=free_spot(game, token, near)))
                    stuck = None

    def lay_markers(self, game: AnyGame) -> None:
        notes = self.notes
        unmade = len(set(self.made_by.values())) < len(self.entries)  # a faulty figure may be the one that is named
        for number, entry in enumerate(self.plan.marker):
            if notes.full:
                break
            before = len(notes.faults)
            with notes.at("marker", number, key="id"):
                if entry.id in game.shelves["markers"]:
                    raise ValueError(f"another marker has the id {entry.id!r}")
            with notes.at("marker", number, key="figure", unless=unmade):
                if entry.figure and entry.figure not in game.tokens:
                    raise ValueError(f"no figure has the id {entry.figure!r}")
            audience = entry.audience and tuple(notes.side(s, "marker", number, key="audience") for s in entry.audience)
            x, y, z = (length * self.inches for length in entry.at)
            if len(notes.faults) == before and (not entry.figure or entry.figure in game.tokens):
                game.set_marker(
                    Marker(entry.id, entry.label, (x, y, z), entry.icon, entry.figure, entry.item, audience)
                )


def free_spot(game: AnyGame, token: Token, near_its_place: bool = False) -> Figure:
    """Room for a figure: near where it is, or in the middle of its side's zone, or at its side's edge."""
    table, body = table_of(game), token.body
    width, depth = table.board.size
    area: shapely.geometry.base.BaseGeometry
    if near_its_place:
        area, middle = shapely.Point(body.x, body.y).buffer(30), shapely.Point(body.x, body.y)
    else:
        area = shapely.union_all([footprint(z.shape) for z in game.setup.board.zones if z.side == token.side])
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
