"""The one driver. People, bots and scripts all play by answering `pending`."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

from tabletop.game.dice import DiceSource, fits, narrate
from tabletop.game.history import Branch, Entry, Giver, Opening, Remark, Step
from tabletop.game.sightings import note_sightings
from tabletop.game.views import unseen_by_side
from tabletop.rules.core import (
    GM,
    Answer,
    AnyGame,
    Choice,
    Event,
    Outcome,
    Refused,
    Roll,
    Rule,
    Ruling,
    referee,
)
from tabletop.rules.core.gm import gm_choice, gm_step

MOST_IDLE_STEPS = 100_000  # steps in a row with nothing to decide, past which the rules are surely stuck


class _Misfit(Exception):
    """A logged answer doesn't suit the request that the rules now make."""


def _key(request: Choice | Roll | Ruling) -> str:
    actor = (request.figure or request.side) if isinstance(request, Choice) else request.by
    return f"{type(request).__name__.lower()}:{actor}:{request.purpose}"


class Session:
    """A game in play. With `recording` off it keeps no history or log, which is quicker for batches."""

    def __init__(
        self,
        game: AnyGame,
        dice: DiceSource,
        *,
        history: Iterable[Step] = (),
        opening: Opening | None = None,
        remarks: Iterable[Remark] = (),
        real_dice: Iterable[str] | None = None,
        unasked: Iterable[tuple[str, str, str]] = (),
        recording: bool = True,
    ) -> None:
        self.game = game
        self.dice = dice
        self.recording = recording
        self.history = list(history)
        self.remarks = list(remarks)
        typing = (side.name for side in game.setup.sides if side.real_dice)
        self.real_dice = set(typing if real_dice is None else real_dice)  # sides that type in their rolls
        # By the side and purpose of a routine choice: the option that it always gives, or "" for the suggested one.
        self.unasked = {(side, purpose): option for side, purpose, option in unasked}
        self.gm_present = False  # and so rolls may be undone, whatever the encounter says
        self.pending: Choice | Roll | None = None  # None once the game is over
        self.version = 0  # grows with every change, for whoever caches something about the game
        self._fresh: list[Event] = []
        self._told = 0
        self._undone: list[Branch] = []
        self._overruled: Branch | None = None  # the game as it was before the last overruling
        self._rule: Rule[None] | None = None
        self._opening = Opening(dice.position)
        self._entries: list[Entry] = []
        game.quiet = not recording
        game.commit()
        self._resume(opening or self._opening)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.progress.outcome

    @property
    def opening(self) -> Opening:
        """The step in progress, with its answers so far."""
        return replace(self._opening, entries=tuple(self._entries))

    @property
    def bot_to_play(self) -> bool:
        """Whether the encounter gives the pending choice to a bot."""
        choice = self.pending
        if not isinstance(choice, Choice) or choice.side not in self.game.setup.by_name:
            return False
        token = self.game.tokens.get(choice.figure)
        own_figure = token is not None and token.bot and token.side == choice.side
        return own_figure or self.game.setup.by_name[choice.side].player == "bot"

    def take_events(self) -> list[Event]:
        """What has happened since this was last called, to animate or count. Undo and loading add nothing."""
        fresh, self._fresh = self._fresh + self.game.events[self._told :], []
        self._told = len(self.game.events)
        return fresh

    # Who answers

    def seat(self, side: str, player: Literal["human", "bot", "gm"]) -> None:
        """Hand a side to a person, a bot or the GM."""
        setup = self.game.setup
        sides = tuple(replace(one, player=player) if one.name == side else one for one in setup.sides)
        self.game.setup = replace(setup, sides=sides)
        self.version += 1

    def use_real_dice(self, side: str, real: bool) -> None:
        (self.real_dice.add if real else self.real_dice.discard)(side)
        self.version += 1

    def stop_asking(self, choice: Choice, answer: Answer) -> None:
        """From now on give this option; or, if it was the suggested one, whichever is suggested."""
        self.unasked[choice.side, choice.purpose] = "" if answer.option == choice.default.option else answer.option
        self.version += 1

    def ask_again(self) -> None:
        self.unasked.clear()
        self.version += 1

    @property
    def unasked_answer(self) -> Answer | None:
        """What to give, if the pending choice is one that its side asked not to be asked."""
        choice = self.pending
        if not isinstance(choice, Choice) or not choice.routine:
            return None
        option = self.unasked.get((choice.side, choice.purpose))
        if option is None:
            return None
        try:
            return choice.settle(self.game, Answer(option)) if option else choice.default
        except Refused:
            return choice.default

    # Answering

    def answer(self, answer: Answer | str, /, by: Giver = "human", **values: Any) -> None:
        """Answer the pending choice: `answer("move", way=(3, 4))`. Raises `Refused`, and then nothing has changed."""
        choice = self.pending
        if not isinstance(choice, Choice):
            raise Refused("The game is over." if choice is None else "The game is waiting for dice.")
        settled = choice.settle(self.game, Answer(answer, values) if isinstance(answer, str) else answer)
        self._undone.clear()
        self._log(choice, settled, by)
        self._run(settled)

    def roll(self, faces: Sequence[int] | None = None) -> None:
        """Answer the pending roll with real dice, or with None to have the game's own rolled instead."""
        roll = self.pending
        if not isinstance(roll, Roll):
            raise Refused("The game is not waiting for dice.")
        if faces is not None and not fits(roll, tuple(faces)):
            raise Refused(f"Give {roll.count} of the numbers 1 to {roll.sides}.")
        self._undone.clear()
        rolled = self.dice.draw(roll) if faces is None else tuple(faces)
        self._log(roll, rolled, "human", drawn=faces is None)
        self._run(rolled)

    # The GM

    def gm_choice(self, subject: str = "") -> Choice:
        return gm_choice(self.game, subject)

    def intervene(self, answer: Answer, subject: str = "") -> None:
        """Carry out one of `gm_choice`'s options. An action in progress is wound back to its start first."""
        interrupted = self.opening
        self._rewind()
        try:
            if subject and subject not in self.game.tokens:
                raise Refused("That figure is not in the game.")
            settled = gm_choice(self.game, subject).settle(self.game, answer)
        except Refused:
            self._resume(interrupted)
            raise
        if interrupted.decided:
            self._remark("The GM stepped in, so the action in progress starts again.")
        self._undone.clear()
        entry = Entry(f"choice:{subject or GM}:gm", settled, "gm")
        self._open(Opening(self.dice.position, gm=True, subject=subject))
        self._run(None, deque([entry]))

    def overrule(self, step: int, entry: int, value: tuple[int, ...] | str) -> None:
        """Replace a roll or ruling in a step (`len(history)` is the one in progress), and play on from there.

        Later steps are taken back. Later answers of that step stand for as long as they still fit.
        """
        opening = self.opening if step == len(self.history) else self.history[step].opening
        old = opening.entries[entry]
        if isinstance(old.value, Answer):
            raise Refused("Only a roll or a ruling can be overruled.")
        if not (value in old.grades if old.grades else fits(Roll(len(old.value), old.sides, "", ""), value)):
            raise Refused(f"{old.label} can't be that.")
        self._overruled = self._branch(step)
        self._take_back(step)
        self._undone.clear()
        self._remark("The GM overruled a " + ("ruling." if old.grades else "roll."), old.private)
        entries = [*opening.entries[:entry], replace(old, value=value, by="gm"), *opening.entries[entry + 1 :]]
        self._open(opening)
        self._run(None, deque(entries), lenient=True)

    # Undo and redo

    def _undo_point(self) -> int | None:
        if self.opening.decided:
            return len(self.history)
        return next((i for i in reversed(range(len(self.history))) if self.history[i].opening.decided), None)

    def _rolled_since(self, step: int) -> list[Entry]:
        entries = [*opening.entries for opening in (*(s.opening for s in self.history[step:]), self.opening)]
        first = next(i for i, entry in enumerate(entries) if entry.by in ("human", "gm"))
        return [entry for entry in entries[first:] if entry.sides]

    @property
    def undo_refusal(self) -> str:
        point = self._undo_point()
        if point is None:
            return "There is nothing to undo."
        if not (self.game.setup.undo_rolls or self.gm_present) and self._rolled_since(point):
            return "Dice have been rolled, and this encounter doesn't allow undoing a roll."
        return ""

    @property
    def redo_refusal(self) -> str:
        return "" if self._undone else "There is nothing to redo."

    def undo(self) -> None:
        """Back to the start of the last action that a person decided, dice and all."""
        if refusal := self.undo_refusal:
            raise Refused(refusal)
        point = self._undo_point()
        assert point is not None
        rolled = self._rolled_since(point)
        self._undone.append(self._branch(point))
        if self._overruled and self._overruled.kept == point:
            self._put_back(self._overruled)
            return
        self._take_back(point)
        if rolled:
            self._remark("A roll was undone. The same dice will fall again.", all(entry.private for entry in rolled))
        self._resume(Opening(self.dice.position))

    def redo(self) -> None:
        if refusal := self.redo_refusal:
            raise Refused(refusal)
        self._put_back(self._undone.pop())

    def _take_back(self, steps_kept: int) -> None:
        self._rewind()
        while len(self.history) > steps_kept:
            step = self.history.pop()
            self.game.apply(step.changes, backwards=True)
            self.dice.position = step.opening.dice
        self._opening = Opening(self.dice.position)
        self.remarks = [replace(remark, after=min(remark.after, steps_kept)) for remark in self.remarks]

    def _branch(self, steps_kept: int) -> Branch:
        return Branch(steps_kept, self.history[steps_kept:], self.opening, self._overruled)

    def _put_back(self, branch: Branch) -> None:
        self._take_back(branch.kept)
        for step in branch.steps:
            self.game.apply(step.changes)
        self.history += branch.steps
        self._overruled = branch.overruled
        self._resume(branch.opening)

    def _remark(self, text: str, private: bool = False) -> None:
        remark = Remark(len(self.history), text, private)
        if remark not in self.remarks[-1:]:
            self.remarks.append(remark)

    # Running the rules

    def _rewind(self) -> None:
        """Back to the start of the step in progress."""
        self.game.roll_back()
        self.dice.position = self._opening.dice
        self._entries, self._fresh, self._told = [], [], 0

    def _open(self, opening: Opening) -> None:
        self._opening, self._entries = opening, []
        self.dice.position = opening.dice
        if opening.gm:
            self._rule = gm_step(self.game, opening.subject)
        else:
            self._rule = None if self.game.progress.stage == "over" else referee.step(self.game)

    def _resume(self, opening: Opening) -> None:
        """Open a step and feed it the answers that it has already had."""
        self._open(opening)
        try:
            self._run(None, deque(opening.entries))
        except _Misfit:
            self._rewind()
            self._remark("The action in progress no longer fits the rules, so it starts again.")
            self._open(Opening(opening.dice))
            self._run(None)
        if self.history or opening.entries:
            self.take_events()

    def _run(self, reply: Any, logged: deque[Entry] | None = None, *, lenient: bool = False) -> None:
        """Play on until someone must answer. If a rule fails, its step is wound back before the error rises."""
        self.version += 1
        self.pending = None
        try:
            self._play(reply, logged or deque(), lenient)
        except _Misfit:
            raise
        except Exception:
            self._rewind()
            self._opening = Opening(self.dice.position)
            raise

    def recover(self) -> None:
        """After an error has risen from the rules, start the step that failed again."""
        self._rewind()
        self._resume(Opening(self.dice.position))

    def _play(self, reply: Any, logged: deque[Entry], lenient: bool) -> None:
        idle, since = 0, self.game.round
        while self._rule is not None:
            try:
                request = self._rule.send(reply)
            except StopIteration:
                idle += 1
                if idle > MOST_IDLE_STEPS:
                    raise RuntimeError("The rules go round without asking anyone anything.") from None
                referee.mind_stalemate(self.game, since)
                self._close()
                logged.clear()
                reply = None
                continue
            if logged:
                reply = self._replay(request, logged.popleft())
                if reply is not None:
                    continue
                if not lenient:
                    raise _Misfit
                logged.clear()
            if isinstance(request, Choice) or (isinstance(request, Roll) and self._is_real(request)):
                self.pending = request
                return
            reply = self.dice.draw(request) if isinstance(request, Roll) else request.measured
            self._log(request, reply, "table", drawn=isinstance(request, Roll))

    def _is_real(self, roll: Roll) -> bool:
        return bool(self.real_dice and roll.by and not roll.gm_only and self.game.side(roll.by) in self.real_dice)

    def _replay(self, request: Choice | Roll | Ruling, entry: Entry) -> Any:
        """The logged answer, or None if it doesn't suit the request."""
        value = entry.value
        if entry.key != _key(request):
            return None
        if isinstance(request, Choice):
            try:
                value = request.settle(self.game, value if isinstance(value, Answer) else Answer(""))
            except Refused:
                return None
        elif not (fits(request, value) if isinstance(request, Roll) else value in request.grades):
            return None
        elif isinstance(request, Roll) and entry.drawn:
            self.dice.position += request.count
        self._log(request, value, entry.by, drawn=entry.drawn)
        return value

    def _log(self, request: Choice | Roll | Ruling, value: Any, by: Giver, *, drawn: bool = False) -> None:
        if not self.recording:
            return
        if isinstance(request, Choice):
            self._entries.append(Entry(_key(request), value, by))
            return
        label = f"{self.game.name(request.by) if request.by else GM}: {request.purpose}"
        if isinstance(request, Roll):
            said = narrate(self.game, request, value)
            private = said.audience is not None and not said.otherwise
            self._entries.append(Entry(_key(request), value, by, label, request.sides, drawn, private=private))
            self.game.events.append(said)
        else:
            self._entries.append(Entry(_key(request), value, by, label, grades=request.grades))
            if value != request.measured:
                self.game.say(f"The GM rules {request.purpose}: {value}.", f"Measured: {request.measured}", "info")

    def _close(self) -> None:
        if self.recording:
            note_sightings(self.game)
        changes, events = self.game.commit(listing=self.recording), self.game.events
        self._fresh += events[self._told :]
        self.game.events, self._told = [], 0
        if self.recording:
            self.history.append(Step(self.opening, changes, tuple(events), unseen_by_side(self.game)))
        self._open(Opening(self.dice.position))
