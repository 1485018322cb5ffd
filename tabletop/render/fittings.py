"""How doors, windows, fences, ladders and stairs look."""

import math

import numpy as np

from tabletop.board import Point
from tabletop.render.colours import BAD, GOOD, INK, WHITE, mix, shade
from tabletop.render.marks import Dots, Fill, Mark, Patches, Strokes
from tabletop.render.sketch import SUN, Frame, Sketch, dashes, lit
from tabletop.render.solids import HAZARD, PAINTS, SOOT

LONGEST_LEAF = 1.5  # inches; a wider door slides into its jambs


def door(sketch: Sketch) -> list[Mark]:
    """Amber while shut, red while locked; open, it leaves a green sill and its leaves stand ajar."""
    piece, frame = sketch.piece, sketch.frame
    half, thick = frame.length / 2, min(max(frame.width, 0.2), 0.5)
    jambs = Strokes(frame.at([[(-half, 0), (0.1 - half, 0)], [(half - 0.1, 0), (half, 0)]]), thick + 0.14, SOOT, 4)
    leaf = mix(PAINTS[piece.material], (214, 138, 48), 0.6)
    if piece.is_open:
        size = min(half, LONGEST_LEAF) * 0.92
        swing = np.linspace(0, math.radians(80), 8)
        arc = np.column_stack([size * np.cos(swing) - half + 0.05, size * np.sin(swing)])
        fans = [np.vstack([[0.05 - half, 0], arc]) * (side, 1) for side in (1, -1)]
        leaves = frame.at([fan[[0, -1]] for fan in fans])
        return [
            sketch.faint([Patches(frame.at(fans), WHITE)], 46, LONGEST_LEAF),
            sketch.faint([Fill(sketch.area, GOOD), Strokes(frame.turned().across([0]), 0.1, GOOD, 3)], 170),
            Strokes(leaves, 0.14, shade(leaf, -0.7), 4),
            Strokes(leaves, 0.08, leaf, 2),
            jambs,
        ]
    leaf = mix(leaf, BAD, 0.75) if piece.state == "locked" else leaf
    spines = np.concatenate([run.turned().across([0]) for run in sketch.runs])
    marks: list[Mark] = [
        Fill(sketch.area, leaf, shade(leaf, -0.7)),
        Strokes(spines, thick + 0.06, shade(leaf, -0.7), 6),
        Strokes(spines, thick - 0.02, leaf, 4),
    ]
    if sketch.detailed:
        panels = frame.at([[(side * 0.28, 0), (side * max(half - 0.22, 0.28), 0)] for side in (1, -1)])
        marks += [
            Strokes(panels, thick * 0.3, shade(leaf, -0.22)),
            Strokes(frame.at([(0, -thick / 2), (0, thick / 2)]), 0.03, shade(leaf, -0.7)),
            Dots(frame.at([(-0.13, 0), (0.13, 0)]), 0.045, shade(HAZARD, 0.5)),
        ]
    return [*marks, jambs]


def window(sketch: Sketch) -> list[Mark]:
    glass = PAINTS["glass"]
    marks: list[Mark] = [Fill(sketch.area, glass, shade(glass, -0.6))]
    for run in sketch.runs if sketch.detailed else ():
        bars = run.stations(0.9)
        glints = Strokes(run.across(bars[:-1] + 0.3, 0.6, slant=1), 0.07, shade(glass, 0.75))
        marks += [glints, Strokes(run.across(bars, 1.15), 0.07, (58, 72, 84), 2)]
    return marks


def fence(sketch: Sketch) -> list[Mark]:
    colour = shade(PAINTS[sketch.piece.material], 0.25)
    thin = all(run.width < 0.6 for run in sketch.runs)
    runs = sketch.runs if thin else [Frame.along(a, b, 0.1) for a, b in sketch.edges if math.dist(a, b) > 1e-6]
    rails = np.concatenate([run.turned().across([0]) for run in runs])
    marks: list[Mark] = [] if thin else [sketch.faint([Fill(sketch.area, colour)], 60)]
    marks += [Strokes(rails, 0.09, shade(colour, -0.7), 3), Strokes(rails, 0.04, colour, 1)]
    if sketch.detailed and sketch.piece.material == "metal":  # wire
        wide = [Frame(run.centre, run.axes, run.length, 0.17) for run in runs]
        barbs = [run.across(run.stations(0.3)[1:-1], slant=slant) for run in wide for slant in (-0.8, 0.8)]
        marks.append(Strokes(np.concatenate(barbs), 0.02, shade(colour, 0.2)))
    posts = np.concatenate([run.across(run.stations(1.2), 0)[:, 0] for run in runs])
    return [*marks, Dots(posts, 0.11, shade(colour, -0.7)), Dots(posts + SUN * 0.01, 0.07, colour)]


def ladder(sketch: Sketch) -> list[Mark]:
    """Safety yellow unless it is wooden, as players hunt for the way up."""
    colour = shade(PAINTS["wood"], 0.3) if sketch.piece.material == "wood" else HAZARD
    marks: list[Mark] = [sketch.faint([Fill(sketch.area, INK)], 170)]
    for run in sketch.runs:
        rails = run.turned().across([-run.width * 0.42, run.width * 0.42])
        rungs = run.across((us := run.stations(0.22))[:-1] + (us[1] - us[0]) / 2, 0.84)
        marks += [
            Strokes(rungs, 0.06, shade(colour, -0.08)),
            Strokes(rails, 0.12, shade(colour, -0.7), 3),
            Strokes(rails, 0.07, colour, 2),
        ]
    return marks


def stairs(sketch: Sketch, head: Point | None) -> list[Mark]:
    """Treads lighten towards `head`, the landing that it leads up to, and a chevron points there."""
    colour, frame = PAINTS[sketch.piece.material], sketch.frame
    if head is not None:
        # A short flight may be wider than it is long; a long one beside its landing still runs lengthwise.
        ways = [frame, frame.turned().turned()]
        ways += [way.turned() for way in ways if frame.length < 2 * frame.width]
        frame = max(ways, key=lambda way: float((head - way.centre) @ way.axes[0]) / way.length)
    treads = frame.tiles(0.36, frame.width, 0)
    lights = np.linspace(-0.36, 0.22, len(treads))
    size = min(frame.width * 0.24, 0.4)
    chevron = frame.at([[(-size / 2, side * size), (size / 2, 0)] for side in (1, -1)])
    marks: list[Mark] = [
        Patches(treads, lit(colour, lights)),
        Strokes(treads[:, [1, 2]], 0.12, lit(colour, lights - 0.3)),
        Strokes(treads[:, [0, 3]], 0.04, lit(colour, lights + 0.3)),
        Strokes(frame.turned().across([-frame.width / 2, frame.width / 2]), 0.2, shade(colour, -0.2)),
        Strokes(chevron, 0.15, SOOT),
        Strokes(chevron, 0.08, HAZARD),
    ]
    return [sketch.within(marks), Fill(sketch.area, None, shade(colour, -0.72))]


def ghost(sketch: Sketch) -> list[Mark]:
    """The dashed outline of something above the storey being looked at."""
    return [sketch.faint([Strokes(dashes(sketch.area, 0.25), 0.03, WHITE, 2)], 120)]
