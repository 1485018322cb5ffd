"""How rules see the board. Lengths are table inches."""

from collections.abc import Sequence
from typing import Protocol

from tabletop.board import Board, Fall, Figure, Knockback, Piece, Point, Point3, Route, Shape, Sight
from tabletop.rules.core.fields import Way

Place = str | Figure  # a figure where it stands, or a base supposed to be somewhere


class Battlefield(Protocol):
    @property
    def board(self) -> Board:
        """The board as it is now, with doors, wrecks and moved pieces."""

    def distance(self, a: Place, b: Place) -> float: ...

    def distances(self, a: Place, figures: Sequence[str]) -> dict[str, float]: ...

    def distance_to(self, a: Place, point: Point3) -> float:
        """From the base's edge."""

    def in_contact(self, a: Place, b: Place) -> bool: ...

    def sight(self, a: Place, b: Place, bystanders: Sequence[str] = ()) -> Sight: ...

    def sight_from(self, eye: Point3, b: Place, bystanders: Sequence[str] = ()) -> Sight: ...

    def sees_point(self, a: Place, point: Point3) -> bool: ...

    def pieces_near(self, a: Place, within: float, kind: str = "") -> dict[str, float]:
        """Distances by piece id, nearest first."""

    def inside(self, a: Place, shape: Shape) -> bool:
        """Whether the base's centre is."""

    def surfaces(self, x: float, y: float) -> list[float]: ...

    def support(self, a: Place) -> float: ...

    def fits(self, figure: str, body: Figure) -> bool:
        """Whether the figure could stand there, clear of terrain and of everyone else."""

    def nearest_spot(self, figure: str, body: Figure, within: float = 6.0) -> Figure | None: ...

    def piece_fits(self, piece: Piece, *, may_overlap: bool = False) -> bool:
        """Whether it would lie on the board, clear of every base and, unless it may overlap them, of pieces."""

    def route(self, figure: str, way: Way, limit: float | None, start: Figure | None = None) -> Route | None:
        """Planned round the figures that its side knows of."""

    def stop_short(self, figure: str, route: Route, cost: float) -> Route:
        """As much of the route as it can really walk for this cost, with everyone on the board in its way."""

    def knockback(self, figure: str, away_from: Point, distance: float) -> tuple[Knockback, str]:
        """The slide, and the figure that it strikes, if any. Moves nothing."""

    def fall(self, figure: str, push: Point = (0.0, 0.0), start: Figure | None = None) -> Fall:
        """Moves nothing."""
