"""What a ruleset supplies. Nothing outside its folder knows any more about it than this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tabletop.board import Going, Piece
from tabletop.reading import validate
from tabletop.rules.core.display import Glance, Preview, Scale, SheetView, Status
from tabletop.rules.core.game import Game
from tabletop.rules.core.profiles import Profile
from tabletop.rules.core.requests import Option, Rule


@dataclass(frozen=True, slots=True)
class Threat:
    """What a figure can do in a turn, for bots and the lab. Worth is as in `Candidate`; lengths are inches."""

    ranged: tuple[tuple[float, float], ...]  # (range, worth against a typical enemy in the open within it)
    melee: float  # worth in base contact
    stride: float  # one move
    lunge: float  # how far away it can start, and still strike this turn
    cover_matters: float = 0.5  # the share of incoming harm that good cover saves it
    evasion: float = 0.0  # the share of incoming fire that each inch moved this round saves it
    attacks: float = 1.0  # how many times in a turn it can make an attack of such worth
    wariness: float = 1.0  # how much to mind the enemy's fire: more where a hit also costs it actions


class Ruleset[S, F, A, G](ABC):
    """Sheets and the flow are frozen dataclasses of plain values and tuples, so that saves can hold them."""

    name: str  # as encounters write it
    title: str
    blurb: str
    folder: Path  # every TOML file in its `data` folder is part of the armoury
    sheet_type: type[S]
    flow_type: type[F]
    armoury_type: type[A]  # a `Strict` model, with a `profiles` section
    settings_type: type[G]  # a `Strict` model whose fields have titles and descriptions
    profile_type: type[Profile]
    stored_item: Any = str  # the type of a name in a party's store, such as `Annotated[str, Named(...)]`
    stock_force: tuple[str, ...]  # five profiles, for playtesting a bare map
    issued_keys: tuple[str, ...] = ()  # the profile keys that an encounter may give to a party member too

    def read_armoury(self, data: Mapping[str, Any], source: str = "armoury") -> A:
        return validate(self.armoury_type, data, source, context={"armoury": data})

    def read_settings(self, data: Mapping[str, Any], source: str = "settings") -> G:
        return validate(self.settings_type, data, source, place="settings")

    @property
    def settings_model(self) -> type[BaseModel]:
        assert issubclass(self.settings_type, BaseModel)
        return self.settings_type

    def first_flow(self) -> F:
        return self.flow_type()

    @abstractmethod
    def scale(self, settings: G) -> Scale: ...

    @abstractmethod
    def recruit(self, armoury: A, settings: G, profile: Any) -> S:
        """A fresh sheet from a `profile_type`. Raises ValueError, with a message for the GM, if it is illegal."""

    @abstractmethod
    def step(self, game: Game[S, F, A, G]) -> Rule[None]:
        """Play the next action, upkeep or fight. Between steps the GM may have moved, added or removed anyone."""

    def aftermath(self, game: Game[S, F, A, G]) -> Rule[None]:
        """Once the encounter is decided: leave each sheet as its party file should keep it."""
        yield from ()

    @abstractmethod
    def camp(self, game: Game[S, F, A, G], side: str) -> Rule[None]:
        """One step between encounters: building a character, shopping, recovering."""

    def issue(self, armoury: A, sheet: S, profile: Any) -> S:
        """A party member's sheet, with what this `profile_type` holds under `issued_keys`."""
        return sheet

    def kit_fault(self, armoury: A, sheet: S) -> str:
        """Why a party member may not take the field with what it carries, if there is a reason."""
        return ""

    def is_fit(self, sheet: S) -> bool:
        """Whether a party member with this sheet can take part in the next encounter."""
        return True

    def restage(self, game: Game[S, F, A, G]) -> None:  # noqa: B027
        """This copy of a game in play is to be the start of an encounter, with a new flow.

        Clear whatever its sheets and markers hold that belongs to this round, and take `game.round - 1` from the
        round numbers that they hold. If the encounter keeps the game's round, the copy says that it is round 1.
        """

    def tests(self, armoury: A) -> tuple[str, ...]:
        """What a goal may name as the test for using an objective."""
        return ()

    def gm_options(self, game: Game[S, F, A, G], figure: str) -> tuple[Option, ...]:
        """What the GM may do to this figure: edit its sheet, injure it, heal it, call for a check."""
        return ()

    def going(self, game: Game[S, F, A, G], figure: str) -> Going:
        return Going(profile=game.tokens[figure].profile)

    @abstractmethod
    def threat(self, game: Game[S, F, A, G], figure: str) -> Threat: ...

    def conceal(self, game: Game[S, F, A, G], figure: str, side: str) -> S:
        """The sheet as that side may know it, with stand-ins for secrets."""
        return game.sheets[figure]

    def conceal_flow(self, game: Game[S, F, A, G], side: str) -> F:
        return game.flow

    @abstractmethod
    def status(self, game: Game[S, F, A, G]) -> Status: ...

    @abstractmethod
    def sheet_view(self, game: Game[S, F, A, G], figure: str) -> SheetView: ...

    @abstractmethod
    def glance(self, game: Game[S, F, A, G], figure: str) -> Glance: ...

    def overlay(self, game: Game[S, F, A, G]) -> Preview:
        """What stays drawn on the board, such as watched lines or a grid."""
        return Preview()

    def map_key(self, game: Game[S, F, A, G], piece: Piece) -> str:
        """What this piece does under these rules, in a few words."""
        return ""


AnyRuleset = Ruleset[Any, Any, Any, Any]
