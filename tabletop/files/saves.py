"""Saves: one self-contained JSON file with the setup, the history as patches, and the step in progress."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from tabletop.board import KINDS, Piece
from tabletop.board.transform import points_of
from tabletop.files.armouries import ruleset_named
from tabletop.files.bounds import LONGEST_NAME, MOST_ITEMS, excesses
from tabletop.files.map_format import FURTHEST
from tabletop.files.maps import board_from_table, board_to_table
from tabletop.files.pictures import check_picture
from tabletop.files.records import dump
from tabletop.files.writing import write_atomically
from tabletop.game.battlefield import Surveyor
from tabletop.game.dice import SeededDice
from tabletop.game.history import Opening, PerStep, Remark, Step
from tabletop.game.replay import at_checkpoint
from tabletop.game.session import Session
from tabletop.reading import MB, Source, adapter_for, check_format, read_json, refusal
from tabletop.rules.core import EVERYONE, GM, AnyGame, Blasted, Event, Game, Marker, Moved, Party, Setup, Token
from tabletop.rules.core.game import Change, Shelf
from tabletop.rules.core.gm import MOST_FIGURES
from tabletop.rules.core.records import Progress, Removed

FORMAT = 1
SUFFIX = ".ttsave"
SIZE_LIMIT = 200 * MB
MOST_DICE_DRAWN = 5_000_000
LONGEST_LIST = 250_000  # in any record but a sheet
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _record(record: Any) -> Any:
    return None if record is None else dump(record)


class SaveWriter:
    """Encodes each step once, so that saving in round 50 costs no more than in round 1."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._start = b""
        self._setup: Setup | None = None  # as `_start` has it
        self._steps = PerStep(self._encode_step)

    def parts(self) -> list[bytes]:
        """The file as it would be now, in pieces that are safe to join and write on another thread."""
        session = self.session
        if self._setup is not session.game.setup:  # a side may have changed hands
            self._setup, self._start = session.game.setup, self._encode_start()
        game = session.game
        head = {
            "format": FORMAT,
            "save_of": game.rules.name,
            "name": game.setup.name,
            "round": game.round,
            "over": game.progress.stage == "over",
            "seed": session.dice.seed,
            "real_dice": sorted(session.real_dice),
            "unasked": [[*asked, option] for asked, option in session.unasked.items()],
            "opening": dump(session.opening),
            "remarks": [dump(remark) for remark in session.remarks],
        }
        steps = [part for encoded in self._steps.of(session.history) for part in (b",\n", encoded)]
        return [_json(head)[:-1], self._start, *steps[1:], b"]}\n"]

    def _encode_start(self) -> bytes:
        game = at_checkpoint(self.session)
        for step in reversed(self.session.history):
            game.apply(step.changes, backwards=True)
        records = [[shelf, key, dump(record)] for shelf, kept in game.shelves.items() for key, record in kept.items()]
        sections = {"map": board_to_table(game.setup.board), "setup": dump(game.setup, exclude={0: {"board"}})}
        lines = (b',\n"%s":%s' % (key.encode(), _json(value)) for key, value in (sections | {"start": records}).items())
        return b"".join(lines) + b',\n"steps":[\n'

    @staticmethod
    def _encode_step(step: Step) -> bytes:
        return _json(
            {
                "opening": dump(step.opening, exclude_defaults=True),
                "changes": [[change.shelf, change.key, _record(change.after)] for change in step.changes],
                "events": [[type(event).__name__, dump(event, exclude_defaults=True)] for event in step.events],
                "unseen": step.unseen,
            }
        )


def save_game(session: Session, path: Source) -> None:
    write_atomically(Path(path), b"".join(SaveWriter(session).parts()))


@dataclass(frozen=True, slots=True)
class Summary:
    name: str
    ruleset: str
    round: int
    over: bool


def summarise(path: Path) -> Summary | None:
    """What a save says of itself on its first line, for a menu; None if that can't be read."""
    try:
        with path.open("rb") as file:
            head = json.loads(file.readline(MB).rstrip(b",\r\n") + b"}")
        return Summary(str(head["name"]), str(head["save_of"]), int(head["round"]), bool(head["over"]))
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def load_game(path: Source) -> Session:
    data = read_json(path, SIZE_LIMIT)
    if not isinstance(data, dict) or "save_of" not in data:
        raise refusal(path, "this is not a Tabletop save")
    check_format(data, FORMAT, path)
    reader = _Reader(data, path)
    try:
        return reader.session()
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        place = ", ".join([reader.place, *map(str, first["loc"][1:])])
        raise refusal(path, f"the save is damaged: {first['msg'].lower()}", place) from None
    except (KeyError, TypeError, ValueError, IndexError, AttributeError, AssertionError, ArithmeticError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
        raise refusal(path, f"the save is damaged: {cause}", reader.place) from None


def _read(kind: Any, value: Any, context: Any = None) -> Any:
    # Through JSON, where a list is exactly a tuple and text may be base64.
    return adapter_for(kind).validate_json(_json([value]), context=context)[0]


def _bounded(value: Any, most: int = LONGEST_LIST) -> Any:
    for at, cause in excesses(value, most):
        raise ValueError(f"{', '.join(str(step)[:60] for step in at)}: {cause}")
    return value


class _Reader:
    def __init__(self, data: dict[str, Any], source: Source) -> None:
        self.data = data
        self.source = source
        self.place = "setup"
        self.references: set[tuple[str, str]] = set()
        self.rules = ruleset_named(data["save_of"], source, "save_of")
        self.kinds: dict[Shelf, Any] = {
            "tokens": Token, "sheets": self.rules.sheet_type, "markers": Marker, "terrain": Piece | Removed,
            "parties": Party, "flow": self.rules.flow_type, "progress": Progress, "sightings": Piece | Removed,
        }  # fmt: skip

    def session(self) -> Session:
        data = self.data
        board = board_from_table(data["map"], self.source, place="map")
        _bounded({key: value for key, value in data["setup"].items() if key != "pictures"}, MOST_ITEMS)
        table = data["setup"] | {"board": {"name": "", "size": board.size}}
        setup = replace(_read(Setup, table, {"references": self.references}), board=board)
        if not 0 < len(setup.by_name) == len(setup.sides) or {GM, EVERYONE} & set(setup.by_name):
            raise ValueError("each side needs a name of its own")
        for picture in setup.pictures.values():
            check_picture(picture)
        self.rules.read_armoury(setup.armoury, str(self.source))
        self.rules.read_settings(setup.settings, str(self.source))
        game = Game(self.rules, setup, Surveyor(setup.board))
        self.place = "start"
        self.changes(game, data["start"])
        history = []
        for number, step in enumerate(data["steps"], 1):
            self.place = f"step {number}"
            events = tuple(self.event(name, event) for name, event in step["events"])
            unseen = _read(dict[str, tuple[str, ...]], step["unseen"])
            history.append(Step(self.opening(step["opening"]), self.changes(game, step["changes"]), events, unseen))
        self.place = "the step in progress"
        return Session(
            game,
            SeededDice(_read(int, data["seed"])),
            history=history,
            opening=self.opening(data["opening"]),
            remarks=_read(tuple[Remark, ...], data["remarks"]),
            real_dice=_read(tuple[str, ...], data["real_dice"]),
            unasked=_read(tuple[tuple[str, str, str], ...], data.get("unasked", [])),
        )

    def event(self, name: str, value: Any) -> Event:
        event: Event = _read(_EVENTS[name], _bounded(value), {"references": self.references})
        if isinstance(event, Moved) and (not event.path or 0 < len(event.seconds) < len(event.path)):
            raise ValueError("a move lacks its path, or some of its times")
        if isinstance(event, Blasted) and not 0 <= event.radius <= FURTHEST:
            raise ValueError(f"a blast has a radius of {event.radius:g} in")
        return event

    def opening(self, value: Any) -> Opening:
        opening: Opening = _read(Opening, value)
        if not 0 <= opening.dice <= MOST_DICE_DRAWN:
            raise ValueError(f"it has drawn {opening.dice:,} dice")
        return opening

    def changes(self, game: AnyGame, records: list[Any]) -> tuple[Change, ...]:
        context = {"armoury": game.setup.armoury, "references": self.references}
        for shelf, key, record in records:
            if shelf != "parties":  # whose money has no limit in play
                _bounded(record, MOST_ITEMS if shelf == "sheets" else LONGEST_LIST)
            game.put(shelf, str(key), None if record is None else _read(self.kinds[shelf], record, context))
        if len(game.tokens) > MOST_FIGURES:
            raise ValueError(f"a game holds at most {MOST_FIGURES} figures")
        for noun, name in sorted(self.references):
            if name not in (game.tokens if noun == "figure" else game.setup.by_name):
                raise ValueError(f"there is no {noun} {name[:LONGEST_NAME]!r}")
        self.references.clear()
        changes = game.commit()
        for change in changes:
            if not _sound(game, change):
                raise ValueError(f"{change.key!r} among the {change.shelf} can't be as it is given")
        return changes


def _sound(game: AnyGame, change: Change) -> bool:
    """Whether a record of the right type also holds values that the table can measure."""
    record = change.after
    if isinstance(record, Token):
        body = record.body
        known = record.id == change.key and record.id in game.sheets and record.side in game.setup.by_name
        sized = min(body.base, body.height) > 0 and body.length >= 0
        return known and sized and max(map(abs, (*body.position, body.base, body.height, body.length))) <= FURTHEST
    if isinstance(record, Piece):
        numbers = (record.height, record.elevation, *(n for point in points_of(record.shape) for n in point))
        return record.kind in KINDS and len(numbers) >= 6 and max(map(abs, numbers)) <= FURTHEST
    if change.shelf == "sheets" and change.key not in game.tokens:
        return False
    return record is not None or change.shelf == "markers"
