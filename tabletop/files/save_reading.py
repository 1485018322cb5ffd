"""A save's JSON into a game. A faulty record is passed over, so that every fault is found."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, make_dataclass, replace
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import Field, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from tabletop.board import Board, Piece
from tabletop.files.armouries import ruleset_meant
from tabletop.files.bounds import LONGEST_NAME, MOST_HOUSE_VALUES, MOST_ITEMS, check_armoury_size, check_bounds
from tabletop.files.gathering import Gathering, StandIns, Table, all_of
from tabletop.files.maps import board_from_table
from tabletop.files.picture_names import add_token_picture
from tabletop.files.pictures import check_picture
from tabletop.files.save_checks import check_event, check_token, sound_piece
from tabletop.game.battlefield import Surveyor
from tabletop.game.dice import SeededDice
from tabletop.game.history import Opening, Remark, Step
from tabletop.game.session import Session
from tabletop.reading import (
    MOST_VALUES,
    Fault,
    FileError,
    Source,
    Strict,
    adapter_for,
    faults_in,
    match,
    refusal,
    too_many,
    validate,
)
from tabletop.rules.core import (
    EVERYONE,
    GM,
    AnyGame,
    AnyRuleset,
    Event,
    Game,
    Marker,
    Party,
    Setup,
    Token,
)
from tabletop.rules.core.game import Change, Shelf
from tabletop.rules.core.gm import MOST_FIGURES
from tabletop.rules.core.records import Progress, Removed
from tabletop.words import phrases

FORMAT = 2
PATCHED = ("tokens", "sheets", "flow")  # a step may give only the fields of these that it changed
MOST_DICE_DRAWN = 5_000_000
LONGEST_LIST = 250_000  # in any record but a sheet
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}
_Unread = dict[Any, Any]  # a table that is checked later, after its size
_Record = tuple[Shelf, str, dict[str, Any] | None]


class _File(Strict):
    format: int = 1
    save_of: str
    name: str = ""  # these three are for the menu
    round: int = 0
    over: bool = False
    seed: int
    real_dice: Any
    unasked: Any = ()
    opening: _Unread
    remarks: Any
    map: _Unread
    setup: _Unread
    local_pictures: _Unread = Field(default_factory=dict)  # tokens' pictures that were withheld
    start: list[Any]
    steps: list[Any]


@dataclass(frozen=True)
class _StepEntry:
    opening: Any
    changes: list[Any]
    events: list[Any]
    unseen: Any


_STAND_INS: StandIns = {
    (): {"save_of": "", "seed": 0, "real_dice": (), "opening": {"dice": 0}, "remarks": (), "map": {}, "setup": {}}
    | {"start": [], "steps": []}
}


@cache
def _patch_of(kind: Any) -> Any:
    """A record's type, with every field optional."""
    hints = get_type_hints(kind, include_extras=True)
    return make_dataclass(kind.__name__, [(field.name, hints[field.name], None) for field in fields(kind)])


def _encoded(value: Any) -> bytes:
    """Each value may be a fault, and millions of those would take gigabytes."""
    try:
        text = to_json(value)
    except PydanticSerializationError:
        raise ValueError("nested too deeply, or holds text that isn't Unicode") from None
    if text.count(b",") > MOST_VALUES:
        raise ValueError(f"holds too much: the limit is {MOST_VALUES:,} values")
    return text


class SaveReader:
    def __init__(self, data: dict[str, Any], source: Source) -> None:
        self.found, self.source = Gathering(data, source), str(source)
        self.references: set[tuple[str, str]] = set()
        self.context: dict[Any, Any] = {"references": self.references}
        self.tables: dict[tuple[Shelf, str], dict[str, Any]] = {}  # each patched record, as the file has it so far
        self.records: dict[tuple[Shelf, str], Any] = {}  # and as it was read
        self.known: dict[str, set[str]] = {}  # the names of figures and sides, unless they are in doubt

    def session(self) -> Session:
        found = self.found
        file, rules = found.table(_File, _STAND_INS), ruleset_meant(found, "save_of")
        game, board, setup = None, Board("", (1, 1)), None
        with found.at("map"):
            _encoded(file.map)
            board = board_from_table(file.map, self.source, place="map")
        if not found.doubts("setup"):
            setup = self.setup(file, board, rules)
        if rules and setup and not found.faults:
            game = Game(rules, setup, Surveyor(board))
        history = self.history(file, rules, game) if rules and not found.doubts("start") else []
        with self.at("the step in progress"):
            opening = self.opening(file.opening)
        with self.at("remarks"):
            remarks = self.read(tuple[Remark, ...], file.remarks)
        with self.at("real_dice"):
            real_dice = self.read(tuple[str, ...], file.real_dice)
        with self.at("unasked"):
            unasked = self.read(tuple[tuple[str, str, str], ...], file.unasked)
        if found.faults or game is None:
            raise all_of(self.source, found.faults)
        try:
            return Session(
                game, SeededDice(file.seed), history=history, opening=opening, remarks=remarks, real_dice=real_dice,
                unasked=unasked,
            )  # fmt: skip
        except (LookupError, TypeError, ValueError, AttributeError, AssertionError, ArithmeticError) as error:
            # Each record is sound, but the rules can't go on from them together.
            cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
            raise refusal(self.source, f"the save is damaged: {cause}", "the step in progress") from None

    @contextmanager
    def at(self, *place: str) -> Iterator[None]:
        """Notes what goes wrong here, and carries on."""
        try:
            yield
        except (ValueError, FileError) as error:
            faults = error.faults if isinstance(error, FileError) else [Fault("", str(error))]
            self.found.faults += [Fault(phrases(*(part[:60] for part in place), f.place), f.cause) for f in faults]

    def read(self, kind: Any, value: Any, most: int | None = None) -> Any:
        """Through JSON, where a list is exactly a tuple and text may be base64. `most` bounds its lists."""
        text = _encoded([value])
        if most:
            check_bounds(value, self.source, most=most)
        try:
            return adapter_for(kind).validate_json(text, context=self.context)[0]
        except ValidationError as error:
            # A value that fits no arm of a union has a fault for each.
            faults = {fault.place: fault for fault in reversed(faults_in(error, kind, value))}
            raise FileError(self.source, reversed(faults.values())) from None

    def bounded(self, kind: Any, table: Table, most: int) -> Any:
        return Gathering(table, self.source).read_whole(lambda kept: self.read(kind, kept, most))

    def setup(self, file: _File, board: Board, rules: AnyRuleset | None) -> Setup | None:
        setup: Setup | None = None
        table = {**file.setup, "board": {"name": "", "size": board.size}, "pictures": {}}
        with self.at("setup"):
            setup = self.bounded(Setup, table, MOST_ITEMS)
            if not 0 < len(setup.by_name) == len(setup.sides) or {GM, EVERYONE} & set(setup.by_name):
                raise ValueError("each side needs a name of its own")
            self.known["side"] = set(setup.by_name)
        self.check_references("setup")
        pictures = self.pictures(file)
        if rules and isinstance(armoury := table.get("armoury"), dict):
            with self.at("setup", "armoury"):
                check_armoury_size(armoury, self.source, 2 * MOST_HOUSE_VALUES)  # with the ruleset's own
                rules.read_armoury(armoury, self.source)
                self.context["armoury"] = armoury
        if rules:
            with self.at("setup"):
                rules.read_settings(table.get("settings", {}), self.source)
        return replace(setup, board=board, pictures=pictures) if setup else None

    def pictures(self, file: _File) -> dict[str, bytes]:
        pictures: dict[str, bytes] = {}
        with self.at("setup", "pictures"):
            if isinstance(held := file.setup.get("pictures", {}), dict) and len(held) > MOST_ITEMS:
                raise ValueError(too_many(len(held), MOST_ITEMS))
            pictures |= self.read(dict[str, bytes], held)
            for name, picture in pictures.items():
                with self.at("setup", "pictures", name):
                    check_picture(picture)
        with self.at("local_pictures"):
            for key, name in self.bounded(dict[str, str], file.local_pictures, MOST_ITEMS).items():
                add_token_picture(pictures, key, name, None)
        return pictures

    def history(self, file: _File, rules: AnyRuleset, game: AnyGame | None) -> list[Step]:
        """Its records are put into the game, for as long as they are all sound."""
        self.known["figure"] = set()
        self.changes(file.start, rules, game, "start")
        history = []
        for number, table in enumerate(file.steps, 1):
            if self.found.full:
                break
            with self.at(place := f"step {number}"):
                step, opening, events = validate(_StepEntry, table, self.source), Opening(0), []
                with self.at(place, "opening"):
                    opening = self.opening(step.opening)
                for event in step.events:
                    if not self.found.full:
                        with self.at(place):
                            events.append(self.event(event))
                unseen = {}
                with self.at(place, "unseen"):
                    unseen = self.read(dict[str, tuple[str, ...]], step.unseen)
                history.append(Step(opening, self.changes(step.changes, rules, game, place), tuple(events), unseen))
        return history

    def opening(self, value: Any) -> Opening:
        opening: Opening = self.read(Opening, value)
        if not 0 <= opening.dice <= MOST_DICE_DRAWN:
            raise ValueError(f"it has drawn {opening.dice:,} dice")
        return opening

    def event(self, entry: Any) -> Event:
        name, table = validate(tuple[str, dict[str, Any]], entry, self.source, place="events")
        event: Event = self.bounded(_EVENTS[match(name, _EVENTS, "event")], table, LONGEST_LIST)
        check_event(event)
        return event

    def changes(self, entries: list[Any], rules: AnyRuleset, game: AnyGame | None, place: str) -> tuple[Change, ...]:
        touched = []
        for entry in entries:
            if self.found.full:
                break
            with self.at(place, "changes"):
                shelf, key, table = validate(_Record, entry, self.source)
                touched.append(key if shelf in ("tokens", "sheets") else None)
                with self.at(place, shelf, key):
                    record = self.record(rules, shelf, key, table)
                    if game and not self.found.faults:
                        game.put(shelf, key, record)
        for figure in dict.fromkeys(key for key in touched if key is not None):
            with self.at(place):
                if ("tokens", figure) not in self.tables or ("sheets", figure) not in self.tables:
                    raise ValueError(f"{figure[:LONGEST_NAME]!r} needs both a token and a sheet")
        if len(self.known["figure"]) > MOST_FIGURES:
            raise refusal(self.source, f"a game holds at most {MOST_FIGURES} figures", place)
        self.check_references(place)
        return game.commit() if game else ()

    def record(self, rules: AnyRuleset, shelf: Shelf, key: str, table: Table | None) -> Any:
        if table is None:
            if shelf != "markers":
                raise ValueError("only a marker can be removed")
            return None
        if shelf == "parties":  # whose money has no limit in play
            return self.read(Party, table)
        if shelf in ("flow", "progress") and key:
            raise ValueError("it takes no name")
        if shelf in ("terrain", "sightings"):
            return sound_piece(self.bounded(Removed if "piece" in table else Piece, table, LONGEST_LIST))
        if shelf not in PATCHED:
            return self.bounded(Marker if shelf == "markers" else Progress, table, LONGEST_LIST)
        if shelf == "tokens":
            self.known["figure"].add(key)
        kind = {"tokens": Token, "sheets": rules.sheet_type, "flow": rules.flow_type}[shelf]
        return self.patched(kind, (shelf, key), table, MOST_ITEMS if shelf == "sheets" else LONGEST_LIST)

    def patched(self, kind: Any, name: tuple[Shelf, str], table: Table, most: int) -> Any:
        """Only the fields that have changed are read. None if the record was faulty when it was first given."""
        if name not in self.tables:
            self.tables[name], news = dict(table), table
            self.records[name] = self.bounded(kind, table, most)
        else:
            before = self.tables[name]
            news = {field: value for field, value in table.items() if field not in before or before[field] != value}
            before |= news
            patch = self.bounded(_patch_of(kind), news, most)
            if name in self.records:
                self.records[name] = replace(self.records[name], **{field: getattr(patch, field) for field in news})
        if isinstance(record := self.records.get(name), Token) and news.keys() & {"id", "side", "body"}:
            self.references.add(("side", record.side))
            check_token(record, name[1])
        return record

    def check_references(self, place: str) -> None:
        for noun, name in sorted(self.references):
            if noun in self.known and name not in self.known[noun]:
                self.known[noun].add(name)  # so that it is told once
                self.found.faults.append(Fault(place, f"there is no {noun} {name[:LONGEST_NAME]!r}"))
        self.references.clear()
