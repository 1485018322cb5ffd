"""The places that see most."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from tabletop.board import Point3
from tabletop.lab.access import Access
from tabletop.lab.grid import some
from tabletop.lab.lanes import APART, MOST_EYES
from tabletop.lab.stands import CHEST, Stands, sightings
from tabletop.table import Table


@dataclass(frozen=True, slots=True)
class Vantage:
    at: Point3
    sees: float  # the share of the open ground


def ranked(table: Table, stands: Stands) -> list[Vantage]:
    """Every place on every storey, best first."""
    ground = stands.lowest[stands.ground]
    targets, places = ground[some(len(ground), MOST_EYES)], np.concatenate([stands.lowest, stands.upper])
    shares = np.zeros(len(places))
    for rows, seen in sightings(table, places, targets + CHEST):
        shares[rows] = np.count_nonzero(seen, axis=1) / max(len(targets), 1)
    order = np.argsort(-shares, kind="stable")
    return [Vantage(tuple(at), sees) for at, sees in zip(places[order].tolist(), shares[order].tolist(), strict=True)]


def best(access: Access, vantages: Iterable[Vantage]) -> Iterator[Vantage]:
    """Those that a figure can get to, each well away from the better ones."""
    found: list[Point3] = []
    for vantage in vantages:
        x, y, z = vantage.at
        if all(np.hypot(x - a, y - b) >= APART for a, b, _ in found) and shapely.intersects_xy(access.reached(z), x, y):
            found.append(vantage.at)
            yield vantage
