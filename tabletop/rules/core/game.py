"""One game's state. Rules hold ids, change it only through these methods, and read again after every yield."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from math import hypot
from typing import Any, Literal, NamedTuple

from tabletop.board import ACROSS_BARRIER, Figure, Piece
from tabletop.rules.core.editing import edited
from tabletop.rules.core.events import Attacked, Event, Harmed, Said, TakenOut, Tone
from tabletop.rules.core.records import Marker, Party, Presence, Progress, Removed, Token
from tabletop.rules.core.setup import Setup
from tabletop.words import fold
lazy from tabletop.rules.core.battlefield import Battlefield
lazy from tabletop.rules.core.ruleset import Ruleset

Shelf = Literal["tokens", "sheets", "markers", "terrain", "parties", "flow", "progress", "sightings"]
SHELVES: tuple[Shelf, ...] = ("tokens", "sheets", "markers", "terrain", "parties", "flow", "progress", "sightings")
_SPREAD = 0.71  # no base reaches further from its centre than this share of its width and length together


class Change(NamedTuple):
    """One record before and after a step; None where it didn't exist."""

    shelf: Shelf
    key: str
    before: Any
    after: Any


class Game[S, F, A, G]:
    """`S` is a figure's sheet, `F` the flow of the round, `A` the armoury and `G` the group's settings."""

    def __init__(self, rules: Ruleset[S, F, A, G], setup: Setup, survey: Callable[[AnyGame], Battlefield]) -> None:
        self.rules = rules
        self.setup = setup
        self.armoury: A = rules.read_armoury(setup.armoury)
        self.settings: G = rules.read_settings(setup.settings)
        self.scale = rules.scale(self.settings)
        self.viewer: str | None = None  # the side whose view this is; None for the whole truth
        self.quiet = False  # batch games and odds write no log
        self._survey = survey
        self._adopt({shelf: {} for shelf in SHELVES})
        self.shelves["flow"][""] = rules.first_flow()
        self.shelves["progress"][""] = Progress()

    def _adopt(self, shelves: dict[Shelf, dict[str, Any]]) -> None:
        self.shelves = shelves
        self.tokens: Mapping[str, Token] = shelves["tokens"]  # in roster order
        self.sheets: Mapping[str, S] = shelves["sheets"]
        self.terrain: Mapping[str, Piece | Removed] = shelves["terrain"]  # the changes since the start
        self.parties: Mapping[str, Party] = shelves["parties"]  # by side
        self.events: list[Event] = []
        self._before: dict[tuple[Shelf, str], Any] = {}
        self._touching: dict[str, tuple[str, ...]] = {}  # until a figure or a piece changes

    @property
    def field(self) -> Battlefield:
        """Not kept, as it refers back to the game, and a copy would then linger until garbage is collected."""
        return self._survey(self)

    def copy(self) -> Game[S, F, A, G]:
        twin = object.__new__(Game)
        twin.__dict__.update(self.__dict__)
        twin._adopt({shelf: records.copy() for shelf, records in self.shelves.items()})
        return twin

    # Reading

    @property
    def flow(self) -> F:
        flow: F = self.shelves["flow"][""]
        return flow

    @property
    def progress(self) -> Progress:
        progress: Progress = self.shelves["progress"][""]
        return progress

    @property
    def round(self) -> int:
        round: int = self.shelves["progress"][""].round
        return round

    @property
    def markers(self) -> list[Marker]:
        # Sorted, so that undoing a removal can't change their order.
        return [marker for _, marker in sorted(self.shelves["markers"].items())]

    def name(self, figure: str) -> str:
        return self.tokens[figure].name

    def side(self, figure: str) -> str:
        return self.tokens[figure].side

    def body(self, figure: str) -> Figure:
        return self.tokens[figure].body

    def on_board(self) -> list[str]:
        """Every figure that takes up room, able to fight or not, hidden or not."""
        return [token.id for token in self.tokens.values() if token.presence == "board"]

    def standing(self, side: str | None = None) -> list[str]:
        return [t.id for t in self.tokens.values() if (side is None or t.side == side) and t.standing]

    def are_enemies(self, a: str, b: str) -> bool:
        return self.tokens[b].side in self.setup.foes[self.tokens[a].side]

    def are_allies(self, a: str, b: str) -> bool:
        return self.tokens[b].side in self.setup.allies[self.tokens[a].side]

    def enemies(self, figure: str, *, also_out: bool = False) -> list[str]:
        """The enemies on the board that its side knows of."""
        return self._enemies(figure, self.tokens.values(), also_out)

    def enemies_near(self, figure: str, within: float) -> list[str]:
        """Those of them that may be this near in plan, or in contact from there: a cheap and generous test."""
        return self._enemies(figure, near, False) if (near := self._near(figure, within)) else []

    def touching(self, figure: str) -> tuple[str, ...]:
        """Everyone on the table, upright or fallen, with whom it is in base contact, known to it or not."""
        if figure not in self._touching:
            near = self._near(figure, 0.0)
            self._touching[figure] = tuple([t.id for t in near if t.on_table and self.field.in_contact(figure, t.id)])
        return self._touching[figure]

    def _near(self, figure: str, within: float) -> list[Token]:
        a = self.tokens[figure].body
        x, y, reach = a.x, a.y, within + ACROSS_BARRIER + _SPREAD * (a.base + a.length)
        return [
            token
            for token in self.tokens.values()
            if hypot((b := token.body).x - x, b.y - y) <= reach + _SPREAD * (b.base + b.length) and token.id != figure
        ]

    def _enemies(self, figure: str, among: Iterable[Token], also_out: bool) -> list[str]:
        side = self.tokens[figure].side
        foes = self.setup.foes[side]
        there = [t for t in among if t.side in foes and t.presence == "board" and (also_out or not t.out)]
        return self._known(side, there)

    def obstacles(self, figure: str) -> list[str]:
        """Everyone else on the board that its side knows of."""
        there = [token for token in self.tokens.values() if token.presence == "board" and token.id != figure]
        return self._known(self.tokens[figure].side, there)

    def bystanders(self, viewer: str, target: str) -> list[str]:
        return [other for other in self.obstacles(viewer) if other != target]

    # Secrets

    def knows(self, side: str, figure: str) -> bool:
        """Whether a side knows where this figure is."""
        return bool(self._known(side, [self.tokens[figure]]))

    def unknown_to(self, side: str) -> tuple[str, ...]:
        known = self._known(side, self.tokens.values())
        return () if len(known) == len(self.tokens) else tuple([f for f in self.tokens if f not in known])

    def _known(self, side: str, among: Iterable[Token]) -> list[str]:
        allies = self.setup.allies.get(side, ())
        fog = self.setup.fog and self.viewer is None  # a view has already lost what the fog hides
        return [
            t.id
            for t in among
            if t.side in allies
            or not (t.hidden or t.presence == "reserve" or (fog and t.on_table and not self._is_seen(t.id, allies)))
        ]

    def _is_seen(self, figure: str, sides: tuple[str, ...]) -> bool:
        watchers = (t for t in self.tokens.values() if t.side in sides and t.standing)
        return any(self.field.sight(watcher.id, figure).visible for watcher in watchers)

    def keeps_from(self, figure: str, side: str) -> bool:
        """Whether this figure's stats are secret from that side."""
        return self.setup.secrets and self.tokens[figure].side not in self.setup.allies.get(side, ())

    def privy(self, figure: str) -> tuple[str, ...] | None:
        """The audience for something that would give away this figure's stats."""
        return self.setup.allies[self.tokens[figure].side] if self.setup.secrets else None

    # Changing

    def put(self, shelf: Shelf, key: str, record: Any) -> None:
        """Store a record, or remove it with None."""
        records = self.shelves[shelf]
        self._before.setdefault((shelf, key), records.get(key))
        if shelf in ("tokens", "terrain"):
            self._touching.clear()
        if record is None:
            records.pop(key, None)
        else:
            records[key] = record

    def set_sheet(self, figure: str, sheet: S) -> None:
        self.put("sheets", figure, sheet)

    def set_flow(self, flow: F) -> None:
        self.put("flow", "", flow)

    def edit_sheet(self, figure: str, **changes: Any) -> None:
        self.put("sheets", figure, edited(self.sheets[figure], changes))

    def edit_flow(self, **changes: Any) -> None:
        self.put("flow", "", edited(self.flow, changes))

    def edit_token(self, figure: str, **changes: Any) -> None:
        self.put("tokens", figure, edited(self.tokens[figure], changes))

    def edit_progress(self, **changes: Any) -> None:
        self.put("progress", "", edited(self.progress, changes))

    def set_piece(self, piece: Piece) -> None:
        """Change the piece of this id, or add it."""
        self.put("terrain", piece.id, piece)

    def remove_piece(self, id: str) -> None:
        self.put("terrain", id, Removed(id))

    def set_party(self, side: str, party: Party) -> None:
        self.put("parties", side, party)

    def set_marker(self, marker: Marker) -> None:
        self.put("markers", marker.id, marker)

    def remove_marker(self, id: str) -> None:
        self.put("markers", id, None)

    def fresh_id(self, name: str) -> str:
        """An id that no figure, marker or piece has."""
        taken = (self.tokens, self.shelves["markers"], self.terrain, self.setup.board.by_id)
        id = stem = "-".join(fold(word) for word in name.split()) or "figure"
        number = 1
        while any(id in ids for ids in taken):
            number += 1
            id = f"{stem}-{number}"
        return id

    def enlist(self, token: Token, sheet: S) -> None:
        self.put("tokens", token.id, token)
        self.put("sheets", token.id, sheet)

    def set_prone(self, figure: str, prone: bool) -> None:
        self.edit_token(figure, body=replace(self.body(figure), prone=prone))

    def take_out(self, figure: str, why: str, presence: Presence | None = None) -> None:
        """Put it out of the fight. `edit_token(figure, out="")` brings it back."""
        token = self.tokens[figure]
        self.edit_token(figure, out=why, presence=presence or token.presence)
        if not token.out:
            self.events.append(TakenOut(figure, token.body.position))

    def reveal(self, figure: str) -> None:
        if self.tokens[figure].hidden:
            self.edit_token(figure, hidden=False)
            self.say(f"{self.name(figure)} is revealed.", tone="warning")

    # Narrating

    def tell(self, event: Event) -> None:
        if isinstance(event, Attacked | Harmed):
            self.reveal(event.figure)
        self.events.append(event)

    def say(
        self,
        text: str,
        detail: str = "",
        tone: Tone = "plain",
        audience: tuple[str, ...] | None = None,
        otherwise: str = "",
    ) -> None:
        if not self.quiet:
            self.events.append(Said(text, detail, tone, audience, otherwise))

    # For the driver

    def uncommitted(self) -> tuple[Change, ...]:
        """What has changed since the last commit."""
        shelves, before = self.shelves, self._before.items()
        return tuple([Change(s, key, old, new) for (s, key), old in before if (new := shelves[s].get(key)) is not old])

    def has_changed(self, *shelves: Shelf) -> bool:
        """Whether anything has been put on one of these since the last commit."""
        return any(shelf in shelves for shelf, _ in self._before)

    def commit(self, *, listing: bool = True) -> tuple[Change, ...]:
        changes, self._before = self.uncommitted() if listing else (), {}
        return changes

    def apply(self, changes: tuple[Change, ...], *, backwards: bool = False) -> None:
        for change in changes:
            self.put(change.shelf, change.key, change.before if backwards else change.after)
        self._before = {}

    def roll_back(self) -> None:
        self.apply(self.commit(), backwards=True)
        self.events = []


AnyGame = Game[Any, Any, Any, Any]
