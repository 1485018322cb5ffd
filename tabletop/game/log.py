"""A game's log, as one side may read it, or several who read it together."""

from collections.abc import Mapping, Sequence
from itertools import chain

from tabletop.game.audience import events_for_all, voice_of
from tabletop.game.history import PerStep
from tabletop.game.session import Session
from tabletop.game.views import unseen_by_side
from tabletop.rules.core import GM, Event, Said


class Log:
    """Remembers the lines of finished steps, so that reading it again costs only what is new."""

    def __init__(self, session: Session, *readers: str) -> None:
        self.session = session
        self.readers = readers
        self.side = voice_of(readers)
        self._read = PerStep(lambda step: self._said(step.events, step.unseen))

    def _said(self, events: Sequence[Event], unseen: Mapping[str, tuple[str, ...]]) -> list[Said]:
        known = events_for_all(self.session.game, events, self.readers, unseen)
        return [event for event in known if isinstance(event, Said)]

    def lines(self, steps: int | None = None) -> list[Said]:
        """Everything so far, or only what the first `steps` steps said."""
        session = self.session
        remarks: dict[int, list[Said]] = {}
        for remark in session.remarks:
            if self.side == GM or not remark.private:
                remarks.setdefault(remark.after, []).append(
                    Said(remark.text, "", "warning", () if remark.private else None)
                )
        said = [[], *self._read.of(session.history)[:steps]]
        for after, made in remarks.items():
            if 0 <= after < len(said):
                said[after] = said[after] + made
        lines = list(chain.from_iterable(said))
        if steps is None and session.game.events:
            lines += self._said(session.game.events, unseen_by_side(session.game))
        return lines

    def text(self) -> str:
        rows = []
        for line in self.lines():
            rows.append(f"\n== {line.text} ==" if line.tone == "heading" else line.text)
            rows += [f"    {line.detail}"] if line.detail else []
        return "\n".join(rows).strip() + "\n"
