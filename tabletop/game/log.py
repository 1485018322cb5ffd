"""A game's log, as one side may read it, or several who read it together."""

from tabletop.game.audience import events_for_all, voice_of
from tabletop.game.history import Step
from tabletop.game.session import Session
from tabletop.game.views import unseen_by_side
from tabletop.rules.core import GM, Said


class Log:
    """Remembers the lines of finished steps, so that reading it again costs only what is new."""

    def __init__(self, session: Session, *readers: str) -> None:
        self.session = session
        self.readers = readers
        self.side = voice_of(readers)
        self._read: list[tuple[Step, list[Said]]] = []

    def lines(self, steps: int | None = None) -> list[Said]:
        """Everything so far, or only what the first `steps` steps said."""
        session, history = self.session, self.session.history
        del self._read[len(history) :]
        while self._read and self._read[-1][0] is not history[len(self._read) - 1]:
            self._read.pop()
        for step in history[len(self._read) :]:
            known = events_for_all(session.game, step.events, self.readers, step.unseen)
            self._read.append((step, [event for event in known if isinstance(event, Said)]))
        remarks: dict[int, list[Said]] = {}
        for remark in session.remarks:
            if self.side == GM or not remark.private:
                remarks.setdefault(remark.after, []).append(
                    Said(remark.text, "", "warning", () if remark.private else None)
                )
        lines = list(remarks.get(0, ()))
        for count, (_, said) in enumerate(self._read[:steps], 1):
            lines += said
            lines += remarks.get(count, ())
        if steps is None and session.game.events:
            known = events_for_all(session.game, session.game.events, self.readers, unseen_by_side(session.game))
            lines += [event for event in known if isinstance(event, Said)]
        return lines

    def text(self) -> str:
        rows = []
        for line in self.lines():
            rows.append(f"\n== {line.text} ==" if line.tone == "heading" else line.text)
            rows += [f"    {line.detail}"] if line.detail else []
        return "\n".join(rows).strip() + "\n"
