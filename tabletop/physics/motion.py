"""Knockbacks and falls. pymunk moves the body; its swept queries say what is struck."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

import pymunk
import shapely

from tabletop.board import STEP, Fall, Figure, Knockback, Point, Struck
from tabletop.board.measures import TimedPath
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON, outer_radius
from tabletop.geometry.footing import HALF, Footing, Placed
from tabletop.geometry.terrain import Terrain
from tabletop.physics.sweep import sweep

# Slower than life at this scale, so that the eye can follow: 3 in takes about half a second either way.
GRAVITY = 30.0  # inches a second squared
FRICTION = 24.0
TICK = 1 / 60


class Motion:
    def __init__(self, terrain: Terrain, footing: Footing) -> None:
        self._footing = footing
        self._across = math.hypot(*terrain.board.size)

    def knockback(self, a: Figure, away_from: Point, distance: float, among: Sequence[Figure] = ()) -> Knockback:
        """A push from the figure's own centre sends it backwards."""
        if not all(map(math.isfinite, (a.x, a.y, a.z, away_from[0], away_from[1]))) or not distance >= 0:
            raise ValueError("a knockback needs finite places and a distance of 0 or more")
        facing = math.radians(a.facing)
        heading = _unit(a.x - away_from[0], a.y - away_from[1]) or (-math.cos(facing), -math.sin(facing))
        return self._slide(a, heading, min(distance, 2 * self._across), among)

    def _slide(self, a: Figure, heading: Point, distance: float, among: Sequence[Figure]) -> Knockback:
        struck: Struck | None = None
        on_brink = False
        travelled, end = 0.0, a
        levels = [(0.0, a.z)]
        for start, stop, z in self._legs(a, heading, distance):
            here = _along(a, heading, start, z)
            hit = sweep(self._footing, here, heading, stop - start, among)
            room = hit.distance if hit else stop - start
            brink = self._brink(here, heading, room)
            travelled = start + (room if brink is None else brink)
            if travelled > start or start == 0:  # or else it never got on to this step
                levels.append((start, z))
            end = _along(a, heading, travelled, levels[-1][1])
            if hit or brink is not None:
                struck, on_brink = (hit.struck, False) if hit and brink is None else (None, True)
                break
        if len(levels) > 2 and not self._footing.is_clear(end, among):
            # It has stepped down, but the back of its base is still over a higher step.
            raised = (end.at(end.x, end.y, z) for _, z in reversed(levels) if abs(z - end.z) <= STEP + EPSILON)
            end = next((spot for spot in raised if self._footing.is_clear(spot, among)), end)
        left = distance - travelled if on_brink else 0.0
        path = [(0.0, *a.position)]
        for seconds, gone, _ in _body((math.sqrt(2 * FRICTION * distance), 0.0), (-FRICTION, 0.0)):
            if gone >= travelled:
                path.append((seconds, *end.position))
                break
            z = next(z for start, z in reversed(levels) if start <= gone)
            path.append((seconds, *_along(a, heading, gone, z).position))
        return Knockback(end, travelled, struck, on_brink, (heading[0] * left, heading[1] * left), tuple(path))

    def _legs(self, a: Figure, heading: Point, distance: float) -> Iterator[tuple[float, float, float]]:
        """Each stretch of a slide that keeps to one height, as the centre passes over low steps."""
        middle = _along(a, heading, distance / 2)
        tops = [p.footprint for p in self._footing.around(middle.x, middle.y, distance / 2) if p.bears]
        cuts = {0.0, distance}
        if tops and distance:
            last = _along(a, heading, distance)
            way = shapely.linestrings([(a.x, a.y), (last.x, last.y)])
            crossings = shapely.get_coordinates(shapely.intersection(tops, way)).tolist()
            cuts |= {min(distance, math.hypot(x - a.x, y - a.y)) for x, y in crossings}
        start, z = 0.0, a.z
        for near, far in pairwise(sorted(cuts)):
            if far - near > EPSILON:
                level = self._footing.settle(_along(a, heading, (near + far) / 2, z)).z
                if level != z:
                    yield start, near, z
                    start, z = near, level
        yield start, distance, z

    def _brink(self, a: Figure, heading: Point, length: float) -> float | None:
        """How far it goes before no more than half of its base is borne, if that is within the length."""
        if a.z <= STEP + EPSILON:
            return None
        # One that is on a ladder keeps its hold while it can reach; nobody catches one in passing.
        climbing = self._footing.resting(a) <= HALF and self._footing.hold(a) is not None
        borne = self._footing.support if climbing else self._footing.resting
        # Support can't change faster than the base's breadth over its area, so long strides miss nothing.
        pace = bases.outline(a).area / (2 * outer_radius(a)) / (4 if climbing else 1)
        safe = gone = 0.0
        while (share := borne(_along(a, heading, gone))) > HALF:
            if gone >= length:
                return None
            safe, gone = gone, min(length, gone + max((share - 0.5) * pace, pace / 100, length / 4000))
        while gone - safe > 1e-8:
            middle = (safe + gone) / 2
            safe, gone = (middle, gone) if borne(_along(a, heading, middle)) > HALF else (safe, middle)
        return gone

    def fall(self, a: Figure, push: Point = (0.0, 0.0), among: Sequence[Figure] = ()) -> Fall:
        """A figure on a ladder lets go. One on firm footing first slides as far as the push takes it."""
        if not all(map(math.isfinite, (*a.position, *push))):
            raise ValueError("a fall needs a finite place and push")
        heading = _unit(*push) or (1.0, 0.0)
        left = min(math.hypot(*push), 2 * self._across)
        lead: TimedPath = ((0.0, *a.position),)
        start = a
        if left and self._footing.resting(a) > HALF:
            slide = self._slide(a, heading, left, among)
            lead, start, left = slide.path, slide.end, math.hypot(*slide.push)
        end, flight = self._fly(start, heading, left, among)
        # The nudge is spread over the flight, so that the figure topples clear and doesn't jump at the end.
        duration, x, y, _ = flight[-1]
        path = list(lead)
        for seconds, fx, fy, fz in flight[:-1]:
            share = 1 - (1 - seconds / duration) ** 2
            path.append((lead[-1][0] + seconds, fx + (end.x - x) * share, fy + (end.y - y) * share, max(fz, end.z)))
        path.append((lead[-1][0] + duration, *end.position))
        return Fall(end, max(0.0, round(start.z - end.z, 9)), tuple(path))

    def _fly(self, a: Figure, heading: Point, left: float, among: Sequence[Figure]) -> tuple[Figure, TimedPath]:
        """Where it lands, and its flight before any nudge."""
        aim = _along(a, heading, left)
        below = max((z for z in self._footing.surfaces(aim.x, aim.y) if z < a.z - STEP), default=0.0)
        speed = left / math.sqrt(2 * max(a.z - below, STEP) / GRAVITY)  # the push is spent as it gets there
        passed: dict[str, Placed] = {}
        flight = []
        here, gone = a, 0.0
        for seconds, out, down in _body((speed, 0.0), (0.0, -GRAVITY)):
            z = a.z + down
            if (stride := min(out, left) - gone) > 0:
                hit = sweep(self._footing, here, heading, stride, among, airborne=True)
                gone += hit.distance if hit else stride
                left = gone if hit else left
            here, above = _along(a, heading, gone, max(z, 0.0)), here.z
            flight.append((seconds, *here.position))
            under = [
                p
                for p in self._footing.around(here.x, here.y, outer_radius(a))
                if z <= p.top + EPSILON
                and p.top <= above + STEP + EPSILON
                and p.movement in ("blocks", "vault")
                and bases.overlaps_shape(here, p.footprint)
            ]
            passed |= {p.piece.id: p for p in under}
            for level in sorted({p.top for p in under if p.bears} | ({0.0} if z <= 0 else set()), reverse=True):
                if end := self._land(here.at(here.x, here.y, round(level, 9)), [*passed.values()], among):
                    return end, tuple(flight)
            if z <= 0:
                break
        return self._wedged(here, [*passed.values()], among), tuple(flight)

    def _land(self, a: Figure, passed: list[Placed], among: Sequence[Figure]) -> Figure | None:
        """Its place on this level, once it has toppled clear of what it fell past, if the level bears it."""
        higher = [p for p in passed if p.top > a.z + STEP + EPSILON]
        reach = 3 * outer_radius(a)
        clear = self._footing.search(a, (), reach, resting=False, passed=higher)
        if clear is None or self._footing.resting(clear) <= HALF:
            return None
        return self._footing.search(clear, among, reach if a.z > STEP else self._across)

    def _wedged(self, a: Figure, passed: list[Placed], among: Sequence[Figure]) -> Figure:
        """With no room below, it stays on a ledge that it touched, or else takes the nearest free ground."""
        for level in sorted({round(p.top, 9) for p in passed if p.bears}):
            higher = [p for p in passed if p.top > level + STEP + EPSILON]
            if spot := self._footing.search(a.at(a.x, a.y, level), among, 3 * outer_radius(a), passed=higher):
                return spot
        higher = [p for p in passed if p.top > STEP + EPSILON]
        return (
            self._footing.search(a, among, self._across, passed=higher)
            or self._footing.search(a, among, self._across, through_walls=True)
            or a
        )


def _body(velocity: Point, acceleration: Point) -> Iterator[tuple[float, float, float]]:
    """Seconds, way gone and height gained at each tick, for a body in the upright plane of its motion."""
    space = pymunk.Space()
    space.gravity = acceleration
    body = pymunk.Body(1, math.inf)
    body.velocity = velocity
    space.add(body)
    for tick in count(1):
        space.step(TICK)
        yield tick * TICK, body.position.x, body.position.y


def _unit(dx: float, dy: float) -> Point | None:
    length = math.hypot(dx, dy)
    return (dx / length, dy / length) if length > 1e-9 else None


def _along(a: Figure, heading: Point, distance: float, z: float | None = None) -> Figure:
    return a.at(a.x + heading[0] * distance, a.y + heading[1] * distance, z)
