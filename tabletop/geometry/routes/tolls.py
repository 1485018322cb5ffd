"""What rough ground and vaulting add to a straight line."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Piece, Shape
from tabletop.geometry.bases import EPSILON
from tabletop.geometry.routes.levels import HAIR, Levels, Mover, slows, top_of
from tabletop.geometry.routes.rings import Crossed, Floats, Ints, Nodes, Rings, lengths, polygons
from tabletop.geometry.shapes import footprint, united

SPACING = 1.25  # between the places on the edge of rough ground where a search may turn
_MANY = 500  # corners of zones, past which it pays to pick out those near the lines in hand


@lru_cache(maxsize=4096)
def _verge(shape: Shape, spacing: float) -> Floats:
    """Points just outside rough ground, close enough together to walk round it from one to the next."""
    plain = footprint(shape).simplify(0.03)
    margin = shapely.hausdorff_distance(plain, footprint(shape)) + 10 * HAIR
    rings = Rings.of([plain.buffer(margin, join_style="mitre").segmentize(spacing + 0.01)])
    return rings.xy[:-1][rings.joined]


class Tolls:
    """Zones of each area. Rough ones never overlap, as the dearest piece counts; the centre must be in them.

    A barricade's zone is wherever the base overlaps it, and barricades that touch are vaulted as one.
    """

    def __init__(self, levels: Levels, mover: Mover, pieces: list[Piece]) -> None:
        self._levels, self._mover = levels, mover
        self._rough = [piece for piece in pieces if piece.movement == "rough"]
        self._barriers = [piece for piece in pieces if mover.vaults(piece)]
        self._wades = list(self._spread(self._rough, slows))
        self._vaults = list(self._spread(self._barriers, lambda piece, z: bool(mover.meets([piece], z))))
        self._slowing = [each for each in self._wades if self._mover.toll(each[1]) > 0]
        zones = [*self._rough_zones(), *self._vault_zones()]
        self.any = bool(zones)
        self.area = np.array([area for area, _, _, _ in zones], dtype=np.intp)
        self.rate = np.array([rate for _, _, rate, _ in zones])  # on top of each inch
        self.fee = np.array([fee for _, _, _, fee in zones])
        self.zones = np.array([zone for _, zone, _, _ in zones], dtype=object)
        self._bounds = shapely.bounds(self.zones)

    @cached_property
    def rings(self) -> Rings:
        return Rings.of(self.zones)

    def _spread(
        self, pieces: list[Piece], applies: Callable[[Piece, float], bool]
    ) -> Iterator[tuple[int, Piece, BaseGeometry]]:
        """Each piece's zone in each area where its height makes it count."""
        levels = self._levels
        for piece in pieces:
            zone = footprint(piece.shape) if piece.movement == "rough" else self._mover.kept_from([piece])
            touched = shapely.intersects(levels.parts, zone).nonzero()[0]
            for area in np.unique(levels.area_of[touched]).tolist():
                parts = touched[levels.area_of[touched] == area]
                counted = [part for part in parts if applies(piece, levels.z[part])]
                if len(counted) == len(parts):
                    yield area, piece, zone
                elif counted:
                    yield area, piece, united(polygons(zone.intersection(united(levels.parts[counted]))))

    def _rough_zones(self) -> Iterator[tuple[int, BaseGeometry, float, float]]:
        groups: dict[tuple[float, int], list[BaseGeometry]] = defaultdict(list)
        for area, piece, zone in self._wades:
            groups[self._mover.toll(piece), area].append(zone)
        dearer: dict[int, BaseGeometry] = defaultdict(shapely.Polygon)
        for (rate, area), zones in sorted(groups.items(), reverse=True):
            if rate > 0:
                whole = united(zones)
                yield area, whole.difference(dearer[area]), rate, 0.0
                dearer[area] = dearer[area].union(whole)

    def _vault_zones(self) -> Iterator[tuple[int, BaseGeometry, float, float]]:
        groups: dict[tuple[float, int], list[tuple[BaseGeometry, BaseGeometry]]] = defaultdict(list)
        for area, piece, zone in self._vaults:
            groups[self._mover.toll(piece), area].append((top_of(piece.shape), zone))
        for (fee, area), members in groups.items():
            outlines, zones = np.array(members, dtype=object).T
            for line in polygons(united(outlines)) if fee > 0 else ():
                yield area, united(zones[shapely.intersects(line, outlines)]), 0.0, fee

    def nodes(self) -> list[Nodes]:
        """The ends of barricades, and points along the edge of rough ground, where a route bends."""
        found = []
        if self.fee.any():
            corners = self.rings.corners(inside=False)
            corners = corners.take(self.fee[corners.area] > 0)
            found.append(corners._replace(area=self.area[corners.area]))
        for area, piece, _ in self._slowing:
            points = _verge(piece.shape, SPACING)
            found.append(Nodes.free(points, np.full(len(points), area)))
        return found

    def exits(self, x: float, y: float, area: int) -> list[Nodes]:
        """More such points, close by a figure that stands in rough ground."""
        found = []
        for own, piece, zone in self._slowing:
            if own == area and shapely.intersects_xy(zone, x, y):
                points = _verge(piece.shape, SPACING / 4)
                points = points[lengths(points - (x, y)) < SPACING]
                found.append(Nodes.free(points, np.full(len(points), area)))
        return found

    def crossed(self, starts: Floats, ends: Floats, area: Ints) -> Crossed:
        rings = self.rings
        if len(rings.xy) > _MANY and len(starts):
            low, high = np.minimum(starts, ends).min(axis=0), np.maximum(starts, ends).max(axis=0)
            rings = rings.only(((self._bounds[:, :2] <= high) & (self._bounds[:, 2:] >= low)).all(axis=1))
        crossed = rings.crossed(starts, ends)
        own = (self.area[crossed.owner] == area[crossed.line]).nonzero()[0]
        return Crossed(*(column[own] for column in crossed))

    def extra(self, starts: Floats, ends: Floats, area: Ints, length: Floats) -> Floats:
        """Half of a vault is paid on the way in and half on the way out, so either direction costs the same."""
        line, zone, share, enters = self.crossed(starts, ends, area)
        within = share.clip(0, 1)
        toll = np.where(enters, -within, within) * self.rate[zone] * length[line]
        if self._vaults:
            toll += (within == share) * self.fee[zone] / 2
        return np.bincount(line, toll, len(starts)).clip(0)

    @cached_property
    def _each(self) -> Rings:
        return Rings.of([zone for _, _, zone in self._wades + self._vaults])

    def entered(self, starts: Floats, ends: Floats, area: int) -> list[tuple[int, float, str]]:
        """The line, the share of the way along it and the id, wherever these lines come to be in a piece."""
        spread = self._wades + self._vaults
        if not spread:
            return []
        line, zone, share, enters = self._each.crossed(starts, ends)
        # Along one line through one zone, ways in and ways out take turns.
        order = np.lexsort((share, zone, line))
        ins, outs = order[enters[order]], order[~enters[order]]
        start = share[ins].clip(0, 1)
        real = share[outs].clip(0, 1) - start > EPSILON
        return [
            (i, at, spread[k][1].id)
            for i, at, k in zip(line[ins][real].tolist(), start[real].tolist(), zone[ins][real], strict=True)
            if spread[k][0] == area
        ]
