"""The terms on which a weapon attacks and armour is worn, and how a keyword changes them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple

from tabletop.board import Point3
from tabletop.reading import match
from tabletop.rules.core import Dice, Fact, Rule
from tabletop.rules.core.editing import edited
from tabletop.rules.cyborg_fever.body import Tier
lazy from tabletop.rules.cyborg_fever.attack import Attack, Volley
lazy from tabletop.rules.cyborg_fever.kit import Arm
lazy from tabletop.rules.cyborg_fever.sheet import Fever

Size = Literal["person", "vehicle", "starship"]
Changes = Mapping[str, Any]
NO_DICE = Dice()
LARGEST_ARGUMENT = 1000


class Use(NamedTuple):
    """What keywords may ask about an attack."""

    two_hands: bool = False
    moved: bool = False
    by_vehicle: bool = False
    against: Size = "person"
    secondary: bool = False


@dataclass(frozen=True, eq=False)
class Terms:
    melee: bool
    unarmed: bool
    ap: int | None  # None where the armoury lists none
    strength: int | None  # a melee weapon's bonus, or a gun's own stat
    dexterity: int | None
    attacks: int
    initiative: int
    moved: bool
    lists_strength: bool = True  # False where a gun's DEX stands in for it
    # Handling
    hands: int = 1  # how many it is best held in
    least_hands: int = 1  # how many it takes to use properly
    usable: bool = True
    on_wrist: bool = False
    free_draw: bool = False
    paired: bool = False
    most_attacks: int | None = None
    sweeps: bool = False
    charges: bool = True  # a charge raises its Initiative
    guards: bool = False  # lets its holder block what needs a guard
    # Firing
    cost: int = 1
    repeats: bool = False
    reach: float | None = None  # metres
    modes: bool = False
    delivery: Literal["shot", "throw", "place"] = "shot"
    steady: bool = False  # no penalty for having moved
    aims_freely: bool = False
    # Defence and saves
    offers: tuple[str, ...] = ()  # defences that anyone may try, even against a shot
    bars: tuple[str, ...] = ()
    predictable: bool = True  # by a PAI Interface
    needs_guard: bool = False
    rerolls_defence: bool = False
    cover: bool = True
    armour: Literal["rolled", "none", "compared"] = "rolled"
    # Harm
    damage_dice: int = 3
    rerolls_ones: bool = False
    worst: Tier = "Lethal"
    lethals: int = 0  # dealt to the head or torso in place of a damage roll
    annihilates: bool = False
    bleeds: bool = True
    bleed: Dice = NO_DICE
    shock: Dice = NO_DICE
    push: Dice = NO_DICE
    blast: Dice | None = None
    blast_ap: int | None = None  # in a blast it allows armour saves, against this
    keywords: tuple[Keyword, ...] = ()
    because: Mapping[str, str] = field(default_factory=dict)  # the keyword that last changed each term

    @property
    def acts_on_a_miss(self) -> bool:
        return bool(self.blast or self.lethals or self.annihilates)


@dataclass(frozen=True, slots=True)
class Worn:
    """What armour does for its wearer, besides its AV."""

    dodges: bool = True
    bears_load: bool = False
    guards: bool = False
    rerolls_saves: bool = False
    augments: tuple[str, ...] = ()


KEYWORDS: dict[str, type[Keyword]] = {}  # in the order in which they apply


class Keyword:
    """Subclassing this is all that it takes to add a keyword. The docstring is what players read."""

    name: ClassVar[str]
    on: ClassVar[tuple[str, ...]] = ("weapon",)
    takes: ClassVar[Literal["", "number", "dice"] | tuple[str, ...]] = ""
    for_vehicles: ClassVar[bool] = True  # vehicles that use the weapon mind it
    against_vehicles: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        KEYWORDS[cls.name] = cls

    def __init__(self, argument: str = "", main_only: bool = False) -> None:
        self.main_only = main_only
        self.x, self.grade = NO_DICE, ""
        if bool(argument) != bool(self.takes):
            example = self.takes[0] if isinstance(self.takes, tuple) else 2
            wanted = f"needs a value, as in {self.name}({example})" if self.takes else "takes no value"
            raise ValueError(f"{self.name} {wanted}")
        if isinstance(self.takes, tuple):
            self.grade = match(argument, self.takes, f"kind of {self.name}")
        elif self.takes:
            self.x = Dice.parse(argument)
            if not 0 < self.x.most <= LARGEST_ARGUMENT or (self.takes == "number" and self.x.pools):
                kind = "a whole number" if self.takes == "number" else "a number or dice,"
                raise ValueError(f"{self.name} takes {kind} from 1 to {LARGEST_ARGUMENT:,}")

    def __str__(self) -> str:
        return self.name + (f"({self.grade or self.x})" if self.takes else "") + " (X)" * self.main_only

    @property
    def text(self) -> str:
        return " ".join((self.__doc__ or "").split()).format(x=self.x)

    def wear(self, worn: Worn) -> Changes:
        return {}

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {}

    def after_volley(self, game: Fever, attack: Attack, volley: Volley) -> Rule[None]:
        yield from ()

    def after_use(self, game: Fever, figure: str, arm: Arm) -> Rule[None]:
        """After one Shoot, or one round's fighting."""
        yield from ()

    def risks(self, game: Fever, figure: str, arm: Arm) -> list[Fact]:
        """To its user, of one more use."""
        return []

    def set_off(self, game: Fever, by: str, arm: Arm, at: Point3) -> Rule[None]:
        """When the weapon goes off at a point, with no target."""
        yield from ()


@lru_cache(1024)
def read_keyword(text: str) -> Keyword:
    """Raises ValueError, with the nearest name."""
    bare, main_only = re.subn(r"[(\[] ?[xX] ?[)\]]$", "", " ".join(text[:200].split()))
    name, _, argument = bare.partition("(")
    return KEYWORDS[match(name.strip(), KEYWORDS, "keyword")](argument.strip(" )[]"), bool(main_only))


def added(a: Dice, b: Dice) -> Dice:
    return Dice(a.pools + b.pools, a.bonus + b.bonus)


def worn_as(keywords: Iterable[Keyword]) -> Worn:
    worn = Worn()
    for keyword in keywords:
        worn = replace(worn, **keyword.wear(worn))
    return worn


def adjusted(terms: Terms, keywords: Iterable[Keyword], use: Use) -> Terms:
    """The terms once every keyword that applies has had its say. A keyword given twice counts once."""
    by_name = {k.name: k for k in keywords if not (use.secondary and k.main_only)}
    live = tuple(
        keyword
        for name in KEYWORDS
        if (keyword := by_name.get(name))
        and (keyword.for_vehicles or not use.by_vehicle)
        and (keyword.against_vehicles or use.against == "person")
    )
    because: dict[str, str] = {}
    for keyword in live:
        if changes := keyword.adjust(terms, use):
            terms = edited(terms, dict(changes))
            because |= dict.fromkeys(changes, keyword.name)
    return edited(terms, {"keywords": live, "because": because})
