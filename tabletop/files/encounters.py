"""An encounter: a board, a ruleset, sides and their figures, ready to play."""

import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from tabletop.board import Board
from tabletop.files.armouries import gather_armoury, ruleset_meant, ruleset_named
from tabletop.files.bounds import check_entries
from tabletop.files.encounter_format import FORMAT, STAND_INS, FigureEntry, Plan, SideEntry
from tabletop.files.gathering import Gathering
from tabletop.files.map_format import LONGEST_SIDE, MapTable
from tabletop.files.maps import board_from_table
from tabletop.files.mustering import muster, review
from tabletop.files.nearby import beside
from tabletop.files.parties import Roster, load_party, party_from_table
from tabletop.files.picture_names import add_token_picture
from tabletop.files.reviewing import Doubts
from tabletop.files.telling import NOUNS, FileKind, kind_of
from tabletop.game.dice import GivenDice, SeededDice
from tabletop.game.session import Session
from tabletop.paths import ENCOUNTERS, MAPS
from tabletop.reading import FileError, Places, Source, check_format, nearest, read_toml
from tabletop.rules import ruleset_names
from tabletop.rules.core import AnyGame, AnyRuleset
from tabletop.rules.core.armoury import overlaid
from tabletop.words import fold

NO_MAP = Board("", (LONGEST_SIDE, LONGEST_SIDE))  # stands in for a faulty one while the figures are checked


@dataclass(frozen=True)
class Encounter:
    """A plan, with the files that it names already read. Change one with `dataclasses.replace` or `edited`."""

    plan: Plan
    board: Board
    house: dict[str, Any] = field(default_factory=dict)  # the GM's armoury entries, from every source
    parties: dict[str, Roster] = field(default_factory=dict)  # by side
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)
    source: str = field(default="encounter", compare=False)
    places: Places = field(default_factory=lambda: Places({}), repr=False, compare=False)
    path: Path | None = field(default=None, compare=False)  # the file that it was read from

    @property
    def rules(self) -> AnyRuleset:
        return ruleset_named(self.plan.ruleset, self.source, "ruleset")

    @cached_property
    def game(self) -> AnyGame:
        """The game before its first step, to be copied and not changed. Raises FileError with every fault."""
        return muster(self)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "game"}

    def edited(self, **changes: Any) -> Encounter:
        """With these keys of its plan changed."""
        return replace(self, plan=self.plan.model_copy(update=changes))

    def with_party(self, side: str, roster: Roster) -> Encounter:
        """With a party standing in for a side's own figures, in their places as far as those go."""
        others = [entry for entry in self.plan.figure if fold(entry.side) != fold(side)]
        theirs = [e for e in self.plan.figure if fold(e.side) == fold(side) and e.arrives is None and not e.state]
        fit = [token for token, sheet in roster.members if self.rules.is_fit(sheet)]
        keys = {fold(key) for key in self.rules.issued_keys}

        def issued(entry: FigureEntry) -> dict[str, Any]:
            return {key: value for key, value in entry.changes.items() if fold(key) in keys}

        members = [
            FigureEntry(side=side, member=token.name, at=e.at, facing=e.facing, hidden=e.hidden, changes=issued(e))
            for token, e in zip(fit, theirs, strict=False)
        ]
        ids = {"", *(entry.id for entry in others)}
        markers = tuple(marker for marker in self.plan.marker if marker.figure in ids)
        return replace(self.edited(figure=(*members, *others), marker=markers), parties=self.parties | {side: roster})

    def start(self, seed: int | None = None, *, dice: Iterable[int] | None = None, recording: bool = True) -> Session:
        """A new game, with seeded dice or exactly the given ones."""
        seed = secrets.randbits(32) if seed is None else seed
        return Session(self.game.copy(), SeededDice(seed) if dice is None else GivenDice(dice), recording=recording)


def stock_encounter(board: Board, ruleset: str) -> Encounter:
    """The ruleset's stock force for each of two sides, in the board's first two zones or else at its ends."""
    rules = ruleset_named(ruleset, board.name, "ruleset")
    zoned = list({fold(zone.side): zone.side for zone in board.zones if zone.side}.values())
    sides = zoned[:2] if len(zoned) > 1 else ["Red", "Blue"]
    figures = (FigureEntry(side=side, profile=profile) for side in sides for profile in rules.stock_force)
    entries = tuple(SideEntry(name=side) for side in sides)
    plan = Plan(ruleset=rules.name, name=board.name or "Playtest", map="", side=entries, figure=tuple(figures))
    return Encounter(plan, board if len(zoned) > 1 else replace(board, zones=()), source=board.name)


def shipped_encounters() -> list[Path]:
    return sorted(ENCOUNTERS.glob("*.toml"))


def load_encounter(path: Source, *, unfinished: bool = False) -> Encounter:
    """An `unfinished` one may have faults that staging can mend, such as a figure in a wall."""
    encounter = replace(_read(read_toml(path), path, Path(path).parent), path=Path(path).absolute())
    return encounter if unfinished else _checked(encounter)


def encounter_from_table(data: dict[str, Any], source: Source, folder: Path) -> Encounter:
    return _checked(_read(data, source, folder))


def _checked(encounter: Encounter) -> Encounter:
    _ = encounter.game  # so that a faulty file is refused now
    return encounter


def map_named(name: str, folder: Path, own_name: str) -> Path:
    """A map beside the encounter, or else a shipped one. One that shares its map's file name doesn't mean itself."""
    if name in (path.name for path in MAPS.glob("*.toml")) and (name == own_name or not (folder / name).exists()):
        return MAPS / name
    return beside(folder, name)


def _read(data: dict[str, Any], source: Source, folder: Path) -> Encounter:
    check_format(data, FORMAT, source)
    found = Gathering(data, source)
    plan, rules = found.table(Plan, STAND_INS), ruleset_meant(found, "ruleset")
    board, whole_board = _board(plan.map, folder, found)
    house, lost_names, whole_armoury = _house(plan, rules, folder, found)
    parties = {}
    for number, side in enumerate(plan.side):
        with found.at("side", number, "party"):
            if side.party:
                parties[side.name] = _party(side.party, folder, found, number, rules)
    pictures, digests = dict[str, bytes](), {entry.picture_sha256 for entry in plan.figure}
    for number, entry in enumerate(plan.figure):
        with found.at("figure", number, "picture"):
            if entry.picture and entry.picture not in pictures:
                add_token_picture(pictures, entry.picture, entry.picture, folder, digests)
    encounter = Encounter(plan, board, house, parties, pictures, str(source), found.places)
    if found.faults and not found.full:
        # What mustering finds in the sound parts. Sides and places can be judged under any rules.
        unnamed = any(found.doubts("side", number, "name") for number in range(len(plan.side)))
        doubts = Doubts(found.doubts, lost_names, not whole_armoury, unnamed, not whole_board, board is NO_MAP)
        rest = (
            encounter.edited(ruleset=rules.name) if rules else encounter.edited(ruleset=ruleset_names()[0], settings={})
        )
        found.faults += [fault for _, fault in review(rest, doubts=doubts).faults]
    found.finish()
    return encounter


def _board(given: str | dict[str, Any], folder: Path, found: Gathering) -> tuple[Board, bool]:
    """The board, and whether it is whole. That of a faulty map has no terrain, or is NO_MAP."""
    table = given if isinstance(given, dict) else {}
    with found.at("map"):
        if isinstance(given, dict):
            return board_from_table(given, found.source, folder, "map"), True
        path = _existing(map_named(given, folder, Path(found.source).name), given, "map")
        return board_from_table(table := read_toml(path), path, path.parent), True
    with suppress(FileError):
        if table.keys() <= MapTable.model_fields.keys():  # an unknown key may be `unit` or `zone`, misspelt
            return board_from_table({k: v for k, v in table.items() if k not in ("terrain", "picture")}, ""), False
    return NO_MAP, False


def _house(
    plan: Plan, rules: AnyRuleset | None, folder: Path, found: Gathering
) -> tuple[dict[str, Any], frozenset[str], bool]:
    """The GM's entries from every source; the names of faulty ones in armoury files; and whether all were read."""
    house, lost_names, read = dict[str, Any](), set[str](), 0
    for number, name in enumerate(plan.armouries):
        with found.at("armouries", number):
            path = _existing(beside(folder, name), name, "armoury")
            _, entries = gather_armoury(path, house, rules, lost_names)
            house, lost_names, read = overlaid(house, entries.kept), entries.lost_names, read + 1
            entries.finish()
    own = Gathering(plan.house, found.source, lost_names=lost_names)
    own.read(lambda entries: check_entries(entries, found.source))  # overlaying would merge two of one name
    with found.at("house"):
        own.finish()
    whole = read == len(plan.armouries) and not (rules is None or found.doubts("armouries") or found.doubts("house"))
    return overlaid(house, own.kept), frozenset(own.lost_names), whole


def _existing(path: Path, name: str, kind: FileKind) -> Path:
    """A ValueError offers the nearest name among the files round it."""
    if not os.path.isfile(path):
        folders = (MAPS, path.parent) if kind == "map" else (path.parent,)
        known = {p.stem: p.name for folder in folders for p in islice(folder.glob("*.toml"), 1000)}
        advice = f"; did you mean {known[near]!r}?" if (near := nearest(path.stem, known, 0.7)) else ""
        raise ValueError(f"there is no file {name[:200]!r}{advice}")
    if (held := kind_of(path)) not in (kind, "map"):  # whatever can't be told apart counts as a map
        raise ValueError(f"{name!r} is {NOUNS[held]}, not {NOUNS[kind]}")
    return path


def _party(given: str | dict[str, Any], folder: Path, found: Gathering, side: int, rules: AnyRuleset | None) -> Roster:
    if isinstance(given, dict):
        roster = party_from_table(given, found.source, found.places.name("side", side, "party"))
    else:
        roster = load_party(_existing(beside(folder, given), given, "party"))
    if rules and roster.ruleset != rules.name:
        raise ValueError(f"that party is for {roster.ruleset}, not {rules.name}")
    return roster
