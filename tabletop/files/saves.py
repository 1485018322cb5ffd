"""Saves: one self-contained JSON file with the setup, the history as patches, and the step in progress."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from tabletop.board.picture import is_withheld
from tabletop.files.choosing import withheld_pictures
from tabletop.files.maps import board_to_table
from tabletop.files.picture_names import local_name
from tabletop.files.records import dump
from tabletop.files.save_reading import FORMAT, PATCHED, SaveReader
from tabletop.files.writing import write_atomically
from tabletop.game.history import PerStep, Step
from tabletop.game.replay import at_checkpoint
from tabletop.game.session import Session
from tabletop.reading import MB, Source, check_format, read_json, refusal
from tabletop.rules.core import Setup
from tabletop.rules.core.game import Change

SUFFIX = ".ttsave"
SIZE_LIMIT = 200 * MB


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _record(change: Change) -> Any:
    before, after = change.before, change.after
    if after is None or before is None or change.shelf not in PATCHED:
        return None if after is None else dump(after)
    changed = {field.name for field in fields(after) if getattr(before, field.name) != getattr(after, field.name)}
    return dump(after, include={0: changed})


class SaveWriter:
    """Encodes each step once, so that saving in round 50 costs no more than in round 1."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._start = b""
        self._setup: Setup | None = None  # as `_start` has it
        self._withheld = 0
        self._steps = PerStep(self._encode_step)

    def parts(self) -> list[bytes]:
        """The file as it would be now, in pieces that are safe to join and write on another thread."""
        session = self.session
        withheld = len(withheld_pictures(session))
        # A side may have changed hands, or pictures been chosen.
        if self._setup is not session.game.setup or self._withheld != withheld:
            self._setup, self._withheld, self._start = session.game.setup, withheld, self._encode_start()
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
        local = {name: local_name(data) for name, data in game.setup.pictures.items() if is_withheld(data)}
        setup = dump(game.setup, exclude={0: {"board": True, "pictures": set(local)}})
        sections = {"map": board_to_table(game.setup.board), "setup": setup}
        sections |= {"local_pictures": local} if local else {}
        lines = (b',\n"%s":%s' % (key.encode(), _json(value)) for key, value in (sections | {"start": records}).items())
        return b"".join(lines) + b',\n"steps":[\n'

    @staticmethod
    def _encode_step(step: Step) -> bytes:
        return _json(
            {
                "opening": dump(step.opening, exclude_defaults=True),
                "changes": [[change.shelf, change.key, _record(change)] for change in step.changes],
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
    except OSError, ValueError, KeyError, TypeError, RecursionError:
        return None


def load_game(path: Source) -> Session:
    """The game in a save, or a FileError with every fault."""
    data = read_json(path, SIZE_LIMIT)
    if not isinstance(data, dict) or "save_of" not in data:
        raise refusal(path, "this is not a Tabletop save")
    check_format(data, FORMAT, path)
    return SaveReader(data, path).session()
