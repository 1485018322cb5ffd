"""The shortest way into base contact."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import ACROSS_BARRIER, Figure, Point, Point3, Route
from tabletop.geometry import bases
from tabletop.geometry.bases import SLACK, outer_radius
from tabletop.geometry.footing import CONTACT, CONTACT_HEIGHT, Footing
from tabletop.geometry.routes.levels import HAIR
from tabletop.geometry.routes.passages import Way, along, nearest
from tabletop.geometry.routes.rings import Floats, lengths
from tabletop.geometry.routes.search import Search
from tabletop.geometry.routes.tracing import Trace, Walk, legs_to

_GAP = CONTACT / 10
_PLACES = 32
_ROUNDABOUT = 2.0  # inches over the straight line, past which a way may have missed a nook
_TURNS = np.exp(1j * np.linspace(0, math.tau, _PLACES, endpoint=False)).view(np.float64).reshape(-1, 2)


def contact_range(a: Figure, b: Figure) -> float:
    """No further than this from the centre of `b` can the centre of `a` be in contact."""
    return outer_radius(a) + outer_radius(b) + ACROSS_BARRIER


def nearest_contact(footing: Footing, a: Figure, b: Figure) -> Point3 | None:
    """Straight ahead of a round base, if no place of contact can be nearer than that."""
    apart, touch = math.hypot(a.x - b.x, a.y - b.y), (a.base + b.base) / 2 + _GAP
    if not (a.shape == b.shape == "round" and apart > touch) or _barriers_at(footing, b):
        return None
    return b.x + (a.x - b.x) * touch / apart, b.y + (a.y - b.y) * touch / apart, a.z


def _barriers_at(footing: Footing, b: Figure) -> list[BaseGeometry]:
    near = footing.around(b.x, b.y, outer_radius(b) + SLACK)
    return [p.footprint for p in near if p.movement == "vault" and bases.gap_to(b, p.footprint) <= SLACK]


class _Found(NamedTuple):
    cost: float
    legs: list[Walk | Way]
    end: Figure
    out: Point  # the way straight back from what it touches


class Approach:
    """Tries places all round the other base and along any barricade that it touches, then closer to the best."""

    def __init__(self, search: Search, b: Figure) -> None:
        self._search, self._a, self._b = search, search.a, b
        self._centre = np.array([b.x, b.y])
        a = search.a
        # How far the centre is from the other base, and the facing from the line to it: nose first, or side on.
        self._stances = [(a.base / 2, 0.0)]
        if a.shape != "round":
            self._stances = [((a.length or a.base) / 2, 0.0), (a.base / 2, 90.0)]
        self._barriers = _barriers_at(search.footing, b)
        tops = {0.0, b.z, *(p.top for p in search.footing.around(b.x, b.y, contact_range(a, b)) if p.bears)}
        self._levels = sorted({round(z, 6) for z in tops if abs(z - b.z) <= CONTACT_HEIGHT + 1e-6})

    def places(self) -> Floats:
        """Rough places of contact, as (x, y, z)."""
        return self._raised(np.vstack([self._places(b, self._stances[-1][0])[0] for b in [None, *self._barriers]]))

    def route(self, limit: float) -> Route | None:
        found = [self._best(touched, *stance, limit) for touched in [None, *self._barriers] for stance in self._stances]
        best = min(filter(None, found), key=lambda each: each.cost, default=None)
        if best is None:
            return None
        route = Trace.of(self._search, best.legs)
        return route if self._a.shape == "round" else replace(route, facing=best.end.facing)

    def _raised(self, xy: Floats) -> Floats:
        return np.column_stack([np.tile(xy, (len(self._levels), 1)), np.repeat(self._levels, len(xy))])

    def _touching(self, touched: BaseGeometry | None, near: Floats, reach: float) -> tuple[Floats, Floats]:
        """For each point, the nearest place that touches a barricade, or else the base; and the way out."""
        if touched is None and self._b.shape == "round":
            edge, reach = self._centre, reach + self._b.base / 2
        else:
            edge = nearest(bases.outline(self._b) if touched is None else touched, near)
        out = (near - edge) / np.maximum(lengths(near - edge), 1e-12)[:, None]
        return edge + out * (reach + _GAP), out

    def _places(self, touched: BaseGeometry | None, reach: float) -> tuple[Floats, Floats]:
        a, b = self._a, self._b
        if touched is None:
            near = np.vstack([[a.x, a.y], self._centre + _TURNS * (outer_radius(b) + reach)])
            return self._touching(None, near, reach)
        stretch = touched.intersection(shapely.Point(b.x, b.y).buffer(contact_range(a, b), 4))
        return self._touching(touched, along(stretch.buffer(reach + HAIR, 4), 0.2), reach)

    def _best(self, touched: BaseGeometry | None, reach: float, turn: float, limit: float) -> _Found | None:
        xy, out = self._places(touched, reach)
        straight = math.dist(xy[0], (self._a.x, self._a.y))
        direct = touched is None and self._may_go_straight(xy[:1])
        if direct and (best := self._first(xy[:1], out[:1], turn, min(limit, straight))):
            return best
        # The best place may lie between two of those tried, and be a little cheaper.
        if touched is None and len(self._search.ends.starts):
            more = self._touching(None, self._last_turns(), reach)
            xy, out = np.vstack([xy, more[0]]), np.vstack([out, more[1]])
        best = self._first(xy, out, turn, limit + 0.5, squeezing=False) or self._first(xy, out, turn, limit + 0.5)
        if touched is None and (best is None or best.cost > straight + _ROUNDABOUT):
            nooks = self._touching(None, self._nooks(reach), reach)
            best = self._first(*nooks, turn, best.cost if best else limit + 0.5) or best
        if best is None:
            return None
        for spread in (0.25, 0.03):
            bends = next(leg for leg in reversed(best.legs) if isinstance(leg, Walk)).xy[-4:]
            (dx, dy), (ox, oy) = bends[-1] - bends[-2], best.out
            if abs(dx * oy - dy * ox) < 1e-6:  # square on, which can't be bettered
                break
            near = np.vstack([bends[-1] + np.linspace(-spread, spread, 17)[:, None] * (-oy, ox), bends])
            best = self._first(*self._touching(touched, near, reach), turn, best.cost, squeezing=False) or best
        return best if best.cost <= limit + 1e-6 else None

    def _may_go_straight(self, to: Floats) -> bool:
        starts = self._search.starts
        return len(starts.xy) != 1 or bool(self._search.price(starts.xy, to, starts.area)[0] < math.inf)

    def _last_turns(self) -> Floats:
        """The corners from which a way is likeliest to run square on to the other base."""
        tree = self._search.tree
        onward = (tree.onward & tree.nodes.grazed(self._centre[None])[0]).nonzero()[0]
        hopes = tree.cost[onward] + lengths(tree.nodes.xy[onward] - self._centre)
        likeliest = hopes.argsort(kind="stable")[:_PLACES]
        # Any further behind may lie in one search's scope and not another's, and the answer must not depend on that.
        close = likeliest[hopes[likeliest] <= hopes.min(initial=math.inf) + 0.5]
        return np.asarray(tree.nodes.xy[onward[close]])

    def _nooks(self, reach: float) -> Floats:
        search = self._search
        ring = bases.outline(self._b).buffer(reach + _GAP + 0.002, 32).boundary
        areas = shapely.intersects(search.patch.levels.areas, ring).nonzero()[0].tolist()
        crowd = search.crowd
        arcs = [ring.intersection(search.patch.levels.areas[area]).difference(crowd.taken(area)) for area in areas]
        arcs = [arc for arc in shapely.get_parts(arcs) if arc.length > 0] if arcs else []
        return shapely.get_coordinates([arc.interpolate(0.5, normalized=True) for arc in arcs])

    def _first(self, xy: Floats, out: Floats, turn: float, limit: float, *, squeezing: bool = True) -> _Found | None:
        """The cheapest of these places where the figure fits and is in contact."""
        search, footing = self._search, self._search.footing
        arrivals = (search.arrive if squeezing else search.arrive_round)(self._raised(xy), limit)
        for goal in np.argsort(arrivals.cost, kind="stable")[: np.isfinite(arrivals.cost).sum()].tolist():
            (x, y), (dx, dy) = xy[goal % len(xy)].tolist(), out[goal % len(xy)].tolist()
            end = footing.settle(self._a.at(x, y, self._levels[goal // len(xy)]))
            if end.shape != "round":
                end = replace(end, facing=(math.degrees(math.atan2(-dy, -dx)) + turn) % 360)
            if footing.in_contact(end, self._b) and footing.fits(end, search.crowd.around):
                return _Found(float(arrivals.cost[goal]), legs_to(search, arrivals, goal), end, (dx, dy))
        return None
