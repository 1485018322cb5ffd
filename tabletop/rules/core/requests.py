"""What a rule may yield: a `Choice`, a `Roll` or a `Ruling`. One driver answers them all."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from tabletop.rules.core.display import Fact, Preview
from tabletop.rules.core.fields import Answer, Field, Refused
from tabletop.rules.core.menus import Options

if TYPE_CHECKING:  # not lazy: a dataclass would resolve it while that module is still importing this one
    from tabletop.rules.core.game import AnyGame

type Rule[T] = Generator[Choice | Roll | Ruling, Any, T]


@dataclass(slots=True)
class Roll:
    """Answered with the faces, and logged by the driver with what it needed and why."""

    count: int
    sides: int
    by: str  # a figure, or nobody for the GM's own dice
    purpose: str  # reads after "rolls": "to hit", "an armour save"
    needs: int | None = None  # each die passes on this or more
    under: int | None = None  # the total passes on this or less
    why: str = ""
    # What the rule reads off the dice, so that odds can merge equal outcomes.
    reads: Literal["faces", "total", "passes"] = "faces"
    secret_of: str = ""  # `needs`, `under` and `why` would give away this figure's hidden stats
    gm_only: bool = False
    plain: str = ""  # the part of `why` that gives nothing away
    veiled: bool = False  # those not privy to `secret_of` learn nothing of the roll at all


@dataclass(slots=True)
class Ruling:
    """A grade read off the table. Answered with `measured`, unless the GM overrules it."""

    by: str
    purpose: str
    measured: str
    grades: tuple[str, ...]


@dataclass(slots=True)
class Option:
    """One thing that the decider may do.

    The callables take the game as an argument, because the window and bots pass a side's view of it:
    they must read nothing from the game that the option was built in.
    """

    id: str
    label: str
    fields: tuple[Field, ...] = ()
    rule: Callable[[AnyGame, Answer], Rule[Any] | None] | None = None  # carries it out
    check: Callable[[AnyGame, Answer], str] | None = None  # why a complete answer won't do, or ""
    preview: Callable[[AnyGame, Answer], Preview] | None = None  # fields without a default may be unfilled
    refusal: str = ""  # why it is disabled
    hint: str = ""
    cost: str = ""  # such as "1 action"
    icon: str = ""
    group: str = ""  # options of one group fold under one heading
    quick: bool = False  # a click on the board means this, with no button pressed first

    def with_defaults(self, answer: Answer) -> Answer:
        defaults = {field.id: field.default for field in self.fields if field.default is not None}
        return Answer(self.id, {**defaults, **answer.values})

    def settle(self, game: AnyGame, answer: Answer) -> Answer:
        """The answer, complete and in its proper types; or raises `Refused`."""
        if self.refusal:
            raise Refused(self.refusal)
        values = {}
        for field in self.fields:
            value = answer.values.get(field.id, field.default)
            if value is None:
                raise Refused(f"{field.label}: choose one.")
            values[field.id] = field.settle(game, value)
        for key in answer.values:
            if key not in values:
                raise Refused(f"{self.label} has no field {key!r}; it takes {', '.join(values) or 'none'}.")
        answer = Answer(self.id, values)
        if self.check and (refusal := self.check(game, answer)):
            raise Refused(refusal)
        return answer

    def run(self, game: AnyGame, answer: Answer) -> Rule[None]:
        if self.rule and (rule := self.rule(game, answer)) is not None:
            yield from rule


@dataclass(slots=True)
class Candidate:
    """An answer that a bot might give. `worth` is roughly the share of an enemy that it puts out of the fight.

    For the role "move", leave the option's RouteField unfilled: the bot picks the spot, and adds what it gains
    by standing there to `worth`; its `target`, if any, is shot on the way. A bot skips a candidate that is refused,
    so estimates may be cheap and hopeful.
    """

    answer: Answer
    worth: float
    role: Literal["attack", "charge", "move", "other"] = "other"
    target: str = ""
    # After a move, the shares of a shot and of a charge that the figure can still make this turn, if that is known.
    then: tuple[float, float] | None = None


@dataclass(slots=True)
class Choice:
    """Answered with an `Answer` that one of its options has settled."""

    purpose: str  # a stable key
    prompt: str
    side: str
    figure: str  # who it concerns, or nobody
    options: Sequence[Option]
    default: Answer  # always legal; what odds assume, and what "don't ask again" gives
    candidates: Callable[[AnyGame], Iterable[Candidate]] | None = None
    routine: bool = False  # quick, shows only public facts, and may be left to its default
    facts: tuple[Fact, ...] = ()

    def option(self, id: str) -> Option:
        options = self.options
        found = options.find(id) if type(options) is Options else next((o for o in options if o.id == id), None)
        if found is None:
            raise Refused(f"{id!r} is not one of: {', '.join(option.id for option in options)}.")
        return found

    def settle(self, game: AnyGame, answer: Answer) -> Answer:
        return self.option(answer.option).settle(game, answer)


def decide(game: AnyGame, choice: Choice) -> Rule[Answer]:
    """Ask, then carry out the chosen option."""
    answer: Answer = yield choice
    yield from choice.option(answer.option).run(game, answer)
    return answer
