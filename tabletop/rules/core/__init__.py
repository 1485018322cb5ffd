"""The rules core: what every ruleset is written with."""

from tabletop.rules.core.battlefield import Battlefield, Place
from tabletop.rules.core.dice import Dice, faces, passes, total
from tabletop.rules.core.display import (
    BODY,
    Cell,
    Diagram,
    Fact,
    Glance,
    Listing,
    Preview,
    Region,
    Ring,
    Scale,
    SheetView,
    Stats,
    Status,
    Trace,
    Track,
)
from tabletop.rules.core.events import (
    Attacked,
    Blasted,
    Event,
    Harmed,
    Hit,
    Moved,
    Said,
    Spared,
    TakenOut,
    Tone,
)
from tabletop.rules.core.fields import (
    Answer,
    Field,
    FigureField,
    Flag,
    Item,
    Number,
    Pick,
    Picks,
    PieceField,
    PointField,
    Refused,
    RouteField,
    Text,
    Value,
    Way,
)
from tabletop.rules.core.game import AnyGame, Game
from tabletop.rules.core.menus import Options, by_verb
from tabletop.rules.core.profiles import Named, Profile
from tabletop.rules.core.records import Marker, Outcome, Party, Token
from tabletop.rules.core.requests import Candidate, Choice, Option, Roll, Rule, Ruling, decide
from tabletop.rules.core.ruleset import AnyRuleset, Ruleset, Threat
from tabletop.rules.core.setup import EVERYONE, GM, Goal, Setup, Side, Victory

__all__ = [
    "BODY", "EVERYONE", "GM", "Answer", "AnyGame", "AnyRuleset", "Attacked", "Battlefield", "Blasted",
    "Candidate", "Cell", "Choice", "Diagram", "Dice", "Event", "Fact", "Field", "FigureField", "Flag", "Game",
    "Glance", "Goal", "Harmed", "Hit", "Item", "Listing", "Marker", "Moved", "Named", "Number", "Option",
    "Options", "Outcome", "Party", "Pick", "Picks", "PieceField", "Place", "PointField", "Preview", "Profile",
    "Refused", "Region", "Ring", "Roll", "RouteField", "Rule", "Ruleset", "Ruling", "Said", "Scale", "Setup",
    "SheetView", "Side", "Spared", "Stats", "Status", "TakenOut", "Text", "Threat", "Token", "Tone", "Trace",
    "Track", "Value", "Victory", "Way", "by_verb", "decide", "faces", "passes", "total",
]  # fmt: skip
