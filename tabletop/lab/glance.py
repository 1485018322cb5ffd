"""What can be seen at a glance, with no route to search: fire lanes, each zone's own heat maps, and narrow gaps."""

from dataclasses import dataclass

import numpy as np
import shapely

from tabletop.board import Board
from tabletop.lab.access import Access, Spot
from tabletop.lab.arms import Arms
from tabletop.lab.cover import cover_from
from tabletop.lab.grid import Floats, some
from tabletop.lab.lanes import MOST_EYES, LongSight, long_sight
from tabletop.lab.stands import CHEST, Stands, seen_by
from tabletop.lab.territory import nearest_zone, territories
from tabletop.table import Table

QUICK_EYES = 64
ZONE_EYES, QUICK_ZONE_EYES = 160, 32  # viewers, for the heat maps from a zone
SIDE_HEATS = {
    "exposure": "The share of that zone from which a figure there is seen",
    "cover": "Of those in that zone who see a figure there, the share against whom it has cover",
}


@dataclass(frozen=True)
class SideGlance:
    heats: dict[str, Floats]  # by `SIDE_HEATS` key
    outward: LongSight  # from its zone to the ground outside
    inward: LongSight
    gaps: list[Spot]  # in its part of the board


@dataclass(frozen=True)
class Glance:
    board: Board
    base: float
    arms: Arms
    sight: LongSight
    gaps: list[Spot]
    sides: dict[str, SideGlance]


def glance(table: Table, stands: Stands, access: Access, arms: Arms, quick: bool = False) -> Glance:
    """If `quick`, all but the gaps comes from a small sample of the eyes."""
    most_eyes, zone_eyes = (QUICK_EYES, QUICK_ZONE_EYES) if quick else (MOST_EYES, ZONE_EYES)
    zones, sides = {side: land.zone for side, land in territories(table.board).items()}, {}
    owners = nearest_zone(list(zones.values()), shapely.centroid([gap.shape for gap in access.gaps]))
    for number, (side, zone) in enumerate(zones.items()):
        own, field = stands.lowest[stands.within(zone)], stands.lowest[stands.ground & stands.outside(zone)]
        eyes = own[some(len(own), zone_eyes)]
        exposure = seen_by(table, eyes, stands.lowest + CHEST) / max(len(eyes), 1)
        heats = {"exposure": exposure, "cover": cover_from(table, eyes, stands.lowest, zone_eyes)}
        sides[side] = SideGlance(
            {key: stands.grid.spread(stands.cells, np.where(exposure > 0, h, np.nan)) for key, h in heats.items()},
            long_sight(table, own, field, most_eyes),
            long_sight(table, field, own, most_eyes),
            [gap for gap, owner in zip(access.gaps, owners, strict=True) if owner == number],
        )
    ground = stands.lowest[stands.ground]
    return Glance(table.board, access.body.base, arms, long_sight(table, ground, ground, most_eyes), access.gaps, sides)
