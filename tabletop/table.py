"""The one door to geometry and physics."""

from collections.abc import Iterator, Sequence
from functools import cached_property

lazy import numpy as np
lazy from numpy.typing import ArrayLike, NDArray
lazy from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Fall, Figure, Going, Knockback, Point, Point3, Route, Sight
from tabletop.geometry.bases import distance
from tabletop.geometry.terrain import Terrain
lazy from tabletop.geometry.bulk import BulkSight
lazy from tabletop.geometry.footing import Footing
lazy from tabletop.geometry.routes import Router, Routes
lazy from tabletop.geometry.sight import Sightlines
lazy from tabletop.physics.motion import Motion

ON_FOOT = Going()


class Table:
    """Measures one board, in table inches. Immutable; each part is imported and built when first needed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.terrain = Terrain(board)
        self._sight_before: Sightlines | None = None

    def changed(self, board: Board) -> Table:
        """A table for this board after an edit, which reuses the geometry of untouched pieces."""
        table = Table(board)
        table._sight_before = self.__dict__.get("_sightlines", self._sight_before)
        if "_router" in self.__dict__:
            table._router.inherit(self._router)
        return table

    @cached_property
    def _footing(self) -> Footing:
        return Footing(self.terrain)

    @cached_property
    def _sightlines(self) -> Sightlines:
        return Sightlines(self.terrain, self._sight_before)

    @cached_property
    def _bulk(self) -> BulkSight:
        return BulkSight(self.terrain)

    @cached_property
    def _router(self) -> Router:
        return Router(self.terrain, self._footing)

    @cached_property
    def _motion(self) -> Motion:
        return Motion(self.terrain, self._footing)

    def distance(self, a: Figure, b: Figure) -> float:
        """From base edge to base edge, counting the difference in height."""
        return distance(a, b)

    def in_contact(self, a: Figure, b: Figure) -> bool:
        return self._footing.in_contact(a, b)

    def pieces_near(self, a: Figure, within: float, kind: str = "") -> dict[str, float]:
        """The distance from the base to each piece no further than this, by id, nearest first; of one kind if given."""
        return self._footing.pieces_near(a, within, kind)

    def support(self, a: Figure) -> float:
        """The share of the base that rests on a surface. Half or less is unsupported."""
        return self._footing.support(a)

    def surfaces(self, x: float, y: float) -> list[float]:
        """The height of each surface over this point that isn't buried in terrain, lowest first."""
        return self._footing.surfaces(x, y)

    def fits(self, a: Figure, among: Sequence[Figure] = ()) -> bool:
        """Whether it may stand here: on the board, supported, and clear of terrain and other bases."""
        return self._footing.fits(a, among)

    def nearest_spot(self, a: Figure, among: Sequence[Figure] = (), within: float = 6.0) -> Figure | None:
        """The nearest place on its level where it fits, never through a wall."""
        return self._footing.nearest_spot(a, among, within)

    def sight(self, a: Figure, b: Figure, among: Sequence[Figure] = ()) -> Sight:
        return self._sightlines.sight(a, b, among)

    def sight_from(self, eye: Point3, b: Figure, among: Sequence[Figure] = ()) -> Sight:
        """Sight from one fixed eye, such as the centre of a blast."""
        return self._sightlines.sight_from(eye, b, among)

    def sees_point(self, a: Figure, point: Point3) -> bool:
        """Whether any of its three eyes has a clear line to the point."""
        return self._sightlines.sees_point(a, point)

    def visible_area(self, a: Figure, height: float = 1.0) -> BaseGeometry:
        """The part of the level z = `height` that its middle eye can see."""
        return self._bulk.visible_area(a.eye, height)

    def intervisibility(self, eyes: ArrayLike, points: ArrayLike, threads: int = 0) -> NDArray[np.bool_]:
        """(N, 3) and (M, 3) to (N, M): no solid terrain on the segment. 0 threads means every core."""
        return self._bulk.intervisibility(eyes, points, threads)

    def route(
        self,
        a: Figure,
        goal: Point | Point3,
        among: Sequence[Figure] = (),
        limit: float | None = None,
        *,
        via: Sequence[Point | Point3] = (),
        jump: bool = False,
        going: Going = ON_FOOT,
    ) -> Route | None:
        """The shortest way for the whole base, through any waypoints; None if none costs within `limit`."""
        return self._router.route(a, goal, among, limit, via, jump, going)

    def preparing(self, a: Figure, *, going: Going = ON_FOOT) -> Iterator[None]:
        """Does in slices the work that a first long route on a small board would do all at once."""
        return self._router.preparing(a, going)

    def beeline(
        self, a: Figure, goal: Point | Point3, among: Sequence[Figure] = (), *, going: Going = ON_FOOT
    ) -> Route | None:
        """What `route` gives if that is a straight line on one level across open ground, found far sooner."""
        return self._router.beeline(a, goal, among, going)

    def routes(
        self,
        a: Figure,
        goals: Sequence[Point3],
        among: Sequence[Figure] = (),
        limit: float | None = None,
        *,
        going: Going = ON_FOOT,
    ) -> Routes:
        """A route to each goal, from one search."""
        return self._router.routes(a, goals, among, limit, going)

    def approach(
        self,
        a: Figure,
        b: Figure,
        among: Sequence[Figure] = (),
        limit: float | None = None,
        *,
        going: Going = ON_FOOT,
    ) -> Route | None:
        """The shortest way into base contact with `b`, which is not in `among`."""
        return self._router.approach(a, b, among, limit, going)

    def stop_short(self, a: Figure, route: Route, cost: float, among: Sequence[Figure] = ()) -> Route:
        """As much of the route as costs no more than this, meets no base, and ends where the figure fits."""
        return self._router.stop_short(a, route, cost, among)

    def reach(
        self,
        a: Figure,
        limit: float,
        among: Sequence[Figure] = (),
        *,
        level: float | None = None,
        going: Going = ON_FOOT,
    ) -> BaseGeometry:
        """Where the base centre can end, on its own level or the one given."""
        return self._router.reach(a, limit, among, a.z if level is None else level, going)

    def knockback(self, a: Figure, away_from: Point, distance: float, among: Sequence[Figure] = ()) -> Knockback:
        return self._motion.knockback(a, away_from, distance, among)

    def fall(self, a: Figure, push: Point = (0.0, 0.0), among: Sequence[Figure] = ()) -> Fall:
        return self._motion.fall(a, push, among)
