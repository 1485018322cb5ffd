"""How woods, rubble, craters, water and smoke look. Each shows its exact edge, as rules turn on it."""

import math

import numpy as np
import shapely

from tabletop.board.layout import Ground
from tabletop.render.colours import INK, Colour, mix, shade
from tabletop.render.grounds import MATS
from tabletop.render.marks import Dots, Fill, Mark, Strokes
from tabletop.render.pens import Points
from tabletop.render.sketch import SUN, Sketch, dashes, lit, stones, wiggles
from tabletop.render.solids import PAINTS

LEAVES: tuple[Colour, ...] = ((70, 122, 58), (88, 134, 56), (58, 110, 66), (108, 138, 58))


def woods(sketch: Sketch) -> tuple[list[Mark], list[Mark]]:
    """The forest floor, and the canopies over it."""
    rng, soil = sketch.rng, (50, 70, 42)
    spacing = min(2.0, max(0.6, sketch.girth * 0.9))
    trunks = _spread(sketch.scatter(spacing / 2, sketch.inset(spacing * 0.27)), spacing * 0.8, rng)
    if not len(trunks):
        trunks = shapely.get_coordinates(sketch.area.point_on_surface())
    spacing = min(max(spacing, math.sqrt(sketch.area.area / len(trunks)) * 0.7), 8)
    room = shapely.distance(sketch.area.boundary, shapely.points(trunks)) + 0.3
    radii = np.minimum(rng.uniform(0.46, 0.66, len(trunks)) * spacing, room)
    low: list[Mark] = [sketch.faint([Fill(sketch.area, soil)], 205)]
    if sketch.detailed:
        ferns = sketch.scatter(0.4, sketch.inset(0.1))
        low.append(
            Dots(ferns, rng.uniform(0.03, 0.1, len(ferns)), lit((72, 98, 50), rng.uniform(-0.3, 0.12, len(ferns))))
        )
    low.append(Strokes(dashes(sketch.area, 0.3), 0.05, (158, 190, 112), 2))
    low.append(sketch.faint([Dots(trunks - SUN * np.minimum(radii * 0.5, 0.7)[:, None], radii, INK)], 85, 1.2))
    return low, [_canopies(sketch, trunks, radii)]


def _spread(spots: Points, apart: float, rng: np.random.Generator) -> Points:
    """As many of the spots as will fit this far apart, so that no glade looks like the wood's edge."""
    left, kept = rng.permutation(spots), []
    while len(left):
        kept.append(left[0])
        left = left[np.hypot(*(left - left[0]).T) > apart]
    return np.reshape(kept, (-1, 2))


def _canopies(sketch: Sketch, trunks: Points, radii: Points) -> Dots:
    """Each is clumps of leaves in rings, from dark beneath to light on the sunny side."""
    rng, count = sketch.rng, len(trunks)
    # Clumps, how far out they lie, their size, their shift to the sun, and their light.
    coats = [
        (1, 0, 0.8, 0, -0.55),
        (9, 0.68, 0.34, 0, -0.55),
        (9, 0.6, 0.31, 0.05, -0.24),
        (6, 0.36, 0.31, 0.12, -0.04),
    ]
    if sketch.detailed:
        coats += [(7, 0.36, 0.17, 0.22, 0.1), (9, 0.34, 0.075, 0.3, 0.25)]
    turn = rng.uniform(0, math.tau, (count, 1))
    offsets, sizes, lights = [], [], []
    for clumps, out, size, lift, light in coats:
        angles = turn + np.arange(clumps) * math.tau / clumps + rng.normal(0, 0.1, (count, clumps))
        spread = out * rng.uniform(0.85 if size > 0.2 else 0.2, 1.1 if size > 0.2 else 1.3, (count, clumps, 1))
        offsets.append(np.stack([np.cos(angles), np.sin(angles)], axis=-1) * spread + SUN * lift)
        sizes.append(size * rng.uniform(0.85, 1.1, (count, clumps)))
        lights.append(light + rng.uniform(-0.04, 0.04, (count, clumps)))
    tones, species = np.hstack(lights), rng.integers(len(LEAVES), size=count)
    greens = LEAVES if sketch.piece.material == "foliage" else (PAINTS[sketch.piece.material],) * len(LEAVES)
    colours = np.stack([lit(green, tones) for green in greens])[species, np.arange(count)]
    centres = trunks[:, None] + np.concatenate(offsets, axis=1) * radii[:, None, None]
    return Dots(centres, (np.hstack(sizes) * radii[:, None]).ravel(), colours.reshape(-1, 3))


def rubble(sketch: Sketch) -> list[Mark]:
    rng, colour = sketch.rng, PAINTS[sketch.piece.material]
    bed = shade(mix(colour, (150, 134, 112), 0.6), -0.26)
    marks: list[Mark] = [sketch.faint([Fill(sketch.area, bed, shade(bed, -0.55))], 190)]
    if sketch.detailed:
        grit = sketch.scatter(0.27, sketch.inset(0.05))
        marks.append(Dots(grit, rng.uniform(0.015, 0.05, len(grit)), lit(bed, rng.uniform(-0.35, 0.3, len(grit)))))
        bricks, bars = sketch.scatter(1.3, sketch.inset(0.15)), sketch.scatter(2.2, sketch.inset(0.7))
        marks.append(stones(rng, bricks, rng.uniform(0.07, 0.14, len(bricks)), mix(colour, PAINTS["brick"], 0.6)))
        marks.append(Strokes(wiggles(rng, bars, 0.22, 2, 0.15), 0.04, (84, 58, 46)))
    chunks = sketch.scatter(0.52 if sketch.detailed else 1.3, sketch.inset(0.22))
    return [
        *marks,
        stones(rng, chunks, 0.1 + 0.3 * rng.random(len(chunks)) ** 2.2 + 0.1 * (not sketch.detailed), colour),
    ]


def crater(sketch: Sketch, ground: Ground) -> list[Mark]:
    soil = mix(PAINTS[sketch.piece.material], MATS[ground][1], 0.5)
    depth, scorch = sketch.girth, (38, 32, 30)
    lip = min(depth * 0.22, 0.5)
    bowl: list[Mark] = [Fill(sketch.area, soil), sketch.bevel(soil, lip, 0.26)]
    steps = 9 if sketch.detailed else 3
    for share in np.linspace(0, 1, steps).tolist():
        # The wall nearest the sun is the one in shade.
        floor = sketch.inset(lip + (depth * 0.8 - lip) * share)
        colour = mix(soil, scorch, 0.2 + 0.46 * share**0.7)
        bowl += [Fill(floor, colour), sketch.bevel(colour, depth * 0.045, -0.3 * (1 - share) ** 2, floor)]
    marks: list[Mark] = [
        sketch.faint([Fill(sketch.area.buffer(min(0.3, lip), 3), scorch)], 26, 0.4),
        sketch.within(bowl),
    ]
    if sketch.detailed:
        clods = sketch.scatter(0.36, sketch.area.difference(sketch.inset(lip * 1.1)))
        marks.append(stones(sketch.rng, clods, sketch.rng.uniform(0.03, 0.11, len(clods)), soil))
    return marks


def water(sketch: Sketch) -> list[Mark]:
    deep = shade(PAINTS[sketch.piece.material], -0.25)
    shallow = mix(deep, (146, 190, 178), 0.62)
    marks: list[Mark] = [Fill(sketch.area, shallow, (54, 62, 54))]
    shelf, steps = min(1.3, sketch.girth * 0.55), 7 if sketch.detailed else 2
    marks += [
        Fill(sketch.inset(shelf * i / steps), mix(shallow, deep, (i / steps) ** 0.7)) for i in range(1, steps + 1)
    ]
    if sketch.detailed:
        xs = np.linspace(-0.28, 0.28, 7)
        waves = sketch.scatter(1.1, sketch.inset(0.45))[:, None] + np.column_stack([xs, np.sin(xs * 17) * 0.03])
        marks.append(Strokes(np.stack([waves[:, :-1], waves[:, 1:]], axis=2), 0.028, shade(deep, 0.36)))
        marks.append(Strokes(dashes(sketch.inset(0.09), 0.5), 0.025, shade(shallow, 0.45)))
    return marks


def smoke(sketch: Sketch) -> list[Mark]:
    """Thin enough to see what stands in it."""
    colour, size = PAINTS[sketch.piece.material], min(1.0, max(sketch.girth * 0.36, 0.1))
    marks: list[Mark] = [sketch.faint([Fill(sketch.area, shade(colour, -0.3))], 90)]
    middles = sketch.scatter(size * 0.95, sketch.inset(size * 0.42), jitter=0.6)
    radii = sketch.rng.uniform(0.5, 0.85, len(middles)) * size
    # Billows: each puff again, smaller and nearer the sun.
    for share, light, alpha in ((1.0, -0.25, 80), (0.88, -0.05, 56), (0.72, 0.2, 52), (0.54, 0.5, 48), (0.34, 0.9, 40)):
        puffs = middles + SUN * (radii * (1 - share) * 0.6)[:, None]
        marks.append(sketch.faint([Dots(puffs, radii * share, shade(colour, light))], alpha, 0.5))
    return [*marks, Strokes(dashes(sketch.area, 0.22), 0.03, shade(colour, 0.4))]
