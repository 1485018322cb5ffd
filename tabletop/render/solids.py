"""How walls, blocks, floors and barricades look, by material."""

import math
from collections.abc import Callable

import numpy as np

from tabletop.board import Circle, Piece
from tabletop.board.kinds import Material
from tabletop.board.layout import Ground
from tabletop.render.colours import Colour, mix, shade
from tabletop.render.grounds import MATS
from tabletop.render.marks import Dots, Fill, Mark, Patches, Strokes
from tabletop.render.sketch import SUN, Sketch, lit, stones, wiggles

PAINTS: dict[Material, Colour] = {
    "brick": (176, 98, 74), "cloth": (188, 170, 124), "concrete": (176, 175, 168), "earth": (146, 120, 84),
    "foliage": (66, 116, 58), "glass": (150, 212, 232), "metal": (126, 140, 152), "rock": (146, 140, 132),
    "smoke": (206, 208, 212), "water": (62, 128, 160), "wood": (168, 122, 72),
}  # fmt: skip
CONTAINERS: tuple[Colour, ...] = ((170, 78, 56), (62, 112, 150), (84, 124, 92), (196, 144, 58), (66, 128, 132))
HAZARD: Colour = (232, 188, 56)
SOOT: Colour = (44, 44, 48)


def paint_of(sketch: Sketch, ground: Ground) -> Colour:
    """Lighter the higher it stands, so that storeys and terraces tell apart."""
    piece = sketch.piece
    colour = PAINTS[piece.material]
    if _is_sandbags(piece):
        return PAINTS["cloth"]
    if "wreck" in piece.tags:
        return mix(colour, SOOT, 0.7)
    if piece.material == "earth" and piece.bears:
        natural = ground in ("dirt", "grass", "sand", "snow")
        return shade(
            mix(MATS[ground][2], MATS[ground][3], min(piece.top / 3, 0.6)) if natural else colour,
            min(0.01 + piece.top * 0.06, 0.3),
        )
    if _is_container(sketch):
        colour = CONTAINERS[sketch.seed % len(CONTAINERS)]
    if piece.kind == "wall":
        return shade(colour, min(piece.top, 6) * 0.055 - 0.04)
    return shade(colour, min(piece.top, 9) * 0.035 - (0.22 if piece.kind == "floor" else 0.08))


def solid(sketch: Sketch, ground: Ground) -> list[Mark]:
    piece, colour = sketch.piece, paint_of(sketch, ground)
    terrace = piece.material == "earth" and piece.bears
    edge = shade(colour, -0.42 if terrace else -0.72)
    if not sketch.detailed:
        return [Fill(sketch.area, colour, edge)]
    if _is_sandbags(piece):
        return [Fill(sketch.area, shade(colour, -0.6)), _sandbags(sketch, colour)]
    pattern = _container if _is_container(sketch) else _PATTERNS.get(piece.material, _streaks)
    pattern = _wreck if "wreck" in piece.tags else pattern
    marks = [Fill(sketch.area, colour), *pattern(sketch, colour)]
    if piece.kind == "barricade" and piece.material in ("concrete", "metal"):
        marks += _hazard_stripes(sketch)
    if terrace:
        width = min(0.42, sketch.girth * 0.3)
        marks += [
            sketch.bevel(colour, width * share, strength)
            for share, strength in ((1, 0.07), (0.75, 0.15), (0.5, 0.24), (0.25, 0.34))
        ]
    elif sketch.girth > 0.22:
        marks.append(sketch.bevel(colour, min(0.09, sketch.girth * 0.16)))
    return [sketch.within(marks), Fill(sketch.area, None, edge)]


def _is_sandbags(piece: Piece) -> bool:
    return piece.kind == "barricade" and piece.material in ("cloth", "earth")


def _is_container(sketch: Sketch) -> bool:
    if sketch.piece.kind != "block" or sketch.piece.material != "metal":
        return False
    frame = sketch.frame
    return 1.5 * frame.width < frame.length < 14 and frame.width > 1.2 and len(sketch.edges) == 4


def _laid(sketch: Sketch, colour: Colour, long: float, wide: float, gap: float, spread: float, stagger: bool) -> Mark:
    """Bricks, planks or slabs, no two quite the same shade."""
    tiles = np.concatenate([run.tiles(long, wide, gap, stagger) for run in sketch.runs])
    return Patches(tiles, lit(colour, sketch.rng.uniform(-spread, spread * 0.7, len(tiles))))


def _concrete(sketch: Sketch, colour: Colour) -> list[Mark]:
    marks = [Fill(sketch.area, shade(colour, -0.24)), _laid(sketch, colour, 1.8, 1.8, 0.05, 0.06, False)]
    if sketch.girth > 0.5:
        cracks = wiggles(sketch.rng, sketch.scatter(2.6), 0.15, 6)
        marks.append(Strokes(cracks, 0.016, shade(colour, -0.3)))
    return marks


def _brick(sketch: Sketch, colour: Colour) -> list[Mark]:
    return [Fill(sketch.area, mix(colour, (200, 190, 170), 0.5)), _laid(sketch, colour, 0.46, 0.2, 0.05, 0.2, True)]


def _wood(sketch: Sketch, colour: Colour) -> list[Mark]:
    frame = sketch.frame
    crate = sketch.piece.kind == "block" and frame.length <= 4 and len(sketch.edges) == 4
    planks = _laid(sketch, shade(colour, -0.1 * crate), 9 if crate else 2.4, 0.28, 0.04, 0.13, not crate)
    marks = [Fill(sketch.area, shade(colour, -0.5)), planks]
    if isinstance(shape := sketch.piece.shape, Circle):  # a barrel's hoop
        marks.append(sketch.bevel(SOOT, shape.radius * 0.2))
    elif crate:
        batten = min(0.22, frame.width * 0.15)
        corners = frame.box(batten / 2)
        for ends, width in ((corners[[0, 2]], batten), (sketch.edges, batten * 2)):
            marks += [Strokes(ends, width + 0.06, shade(colour, -0.5)), Strokes(ends, width, shade(colour, 0.1))]
        marks.append(Dots(frame.box(batten * 0.65), 0.03, SOOT))
    return marks


def _metal(sketch: Sketch, colour: Colour) -> list[Mark]:
    if isinstance(shape := sketch.piece.shape, Circle) and sketch.piece.kind != "floor":
        # A tank or drum: a domed lid and a hatch.
        sizes = np.array([0.84, 0.8, 0.62, 0.44, 0.27, 0.23, 0.07]) * shape.radius
        lights = [-0.35, 0.0, 0.06, 0.12, -0.45, 0.2, -0.3]
        angles = np.arange(12) * math.tau / 12
        bolts = sketch.frame.at(np.column_stack([np.cos(angles), np.sin(angles)]) * shape.radius * 0.71)
        lid = Dots(np.tile(sketch.frame.centre, (len(sizes), 1)), sizes, lit(colour, lights))
        return [lid, Dots(bolts, min(0.05, shape.radius * 0.04), shade(colour, -0.4))]
    marks = [Fill(sketch.area, shade(colour, -0.42)), _laid(sketch, colour, 1.5, 1.5, 0.06, 0.08, False)]
    if sketch.piece.kind == "floor":  # tread plate
        middles, _ = sketch.frame.cells(0.3, 0.3, stagger=True)
        ticks = middles[:, None] + np.array([[-0.045, -0.045], [0.045, 0.045]])
        return [*marks, Strokes(sketch.frame.at(ticks), 0.03, shade(colour, 0.17))]
    rivets = np.concatenate([run.tiles(1.5, 1.5, min(0.36, run.width)) for run in sketch.runs])
    return [*marks, Dots(rivets, 0.035, shade(colour, -0.4))]


def _container(sketch: Sketch, colour: Colour) -> list[Mark]:
    frame = sketch.frame
    ribs = frame.stations(0.3)[1:-1]
    rust = sketch.scatter(0.8)
    return [
        Strokes(frame.across(ribs), 0.1, shade(colour, -0.22)),
        Strokes(frame.across(ribs + 0.07), 0.04, shade(colour, 0.18)),
        Dots(rust, sketch.rng.uniform(0.01, 0.06, len(rust)), mix(colour, (92, 56, 36), 0.6)),
        Strokes(sketch.edges, 0.4, shade(colour, -0.35)),
        Strokes(sketch.edges, 0.33, colour),
        Dots(frame.box(0.14), 0.13, shade(colour, -0.45)),
    ]


def _wreck(sketch: Sketch, colour: Colour) -> list[Mark]:
    """Buckled plates, scorch marks and embers."""
    burns, embers = sketch.scatter(1.1), sketch.scatter(0.7)
    return [
        _laid(sketch, mix(colour, (120, 74, 48), 0.4), 1.3, 0.9, 0.1, 0.3, True),
        Dots(burns, sketch.rng.uniform(0.2, 0.55, len(burns)), SOOT),
        Dots(embers, sketch.rng.uniform(0.02, 0.09, len(embers)), (232, 120, 40)),
    ]


def _rock(sketch: Sketch, colour: Colour) -> list[Mark]:
    spacing = min(1.0, max(0.3, sketch.girth * 0.7))
    chunks = stones(sketch.rng, sketch.scatter(spacing, sketch.area.buffer(spacing / 2, 2)), spacing * 0.85, colour)
    return [sketch.faint([chunks], 110 if sketch.piece.bears else 220)]


def _earth(sketch: Sketch, colour: Colour) -> list[Mark]:
    rng, patches, specks, pebbles = sketch.rng, sketch.scatter(0.45), sketch.scatter(0.4), sketch.scatter(1.7)
    return [
        Dots(patches, rng.uniform(0.15, 0.42, len(patches)), lit(colour, rng.uniform(-0.035, 0.02, len(patches)))),
        Dots(specks, rng.uniform(0.012, 0.04, len(specks)), lit(colour, rng.uniform(-0.22, 0.14, len(specks)))),
        stones(rng, pebbles, rng.uniform(0.05, 0.14, len(pebbles)), mix(colour, PAINTS["rock"], 0.6)),
    ]


def _hedge(sketch: Sketch, colour: Colour) -> list[Mark]:
    leaves = sketch.scatter(0.2)
    tones = sketch.rng.uniform(-0.25, 0.15, len(leaves))
    return [
        Fill(sketch.area, shade(colour, -0.4)),
        Dots(leaves, 0.14, lit(colour, tones - 0.1)),
        Dots(leaves + SUN * 0.04, 0.08, lit(colour, tones + 0.1)),
    ]


def _canvas(sketch: Sketch, colour: Colour) -> list[Mark]:
    """A tent or awning, with one slope in shade."""
    marks: list[Mark] = []
    for run in sketch.runs:
        slope = run.box() * 0.5 + run.box()[[3, 2, 2, 3]] * 0.5
        marks += [
            Patches(slope[None], shade(colour, -0.16)),
            Strokes(run.across(run.stations(0.8)), 0.03, shade(colour, -0.3)),
        ]
    return marks


def _streaks(sketch: Sketch, colour: Colour) -> list[Mark]:
    """The glints of glass or ice."""
    glints = [run.across(run.stations(1.1)[:-1] + 0.4, 1.2, slant=0.8) for run in sketch.runs]
    return [Strokes(np.concatenate(glints), 0.12, shade(colour, 0.5))]


def _hazard_stripes(sketch: Sketch) -> list[Mark]:
    marks: list[Mark] = []
    for run in sketch.runs:
        if run.width < 1:
            stripes = run.across(run.stations(0.4)[:-1] + 0.2, 0.42, slant=0.8)
            spine = run.turned().across([0])
            marks += [Strokes(spine, run.width * 0.45, HAZARD), Strokes(stripes, 0.13, SOOT)]
    return marks


def _sandbags(sketch: Sketch, colour: Colour) -> Mark:
    angles = np.arange(12) * math.tau / 12
    pillow = np.column_stack([np.cos(angles), np.sin(angles)])
    pillow = np.sign(pillow) * np.abs(pillow) ** 0.55
    bags = []
    for run in sketch.runs:
        middles, half = run.cells(0.56, 0.3, stagger=run.width > 0.44)
        middles = middles + sketch.rng.normal(0, 0.012, middles.shape)
        coats = [
            run.at(middles[:, None] + pillow * half * size) + SUN * lift
            for size, lift in ((1.1, 0), (0.95, 0), (0.68, 0.03))
        ]
        bags.append(np.stack(coats, axis=1))
    every = np.concatenate(bags)
    tones = sketch.rng.uniform(-0.1, 0.06, (len(every), 1)) + np.array([-0.6, -0.1, 0.1])
    return sketch.within([Patches(every.reshape(-1, 12, 2), lit(colour, tones).reshape(-1, 3))])


_PATTERNS: dict[Material, Callable[[Sketch, Colour], list[Mark]]] = {
    "brick": _brick, "cloth": _canvas, "concrete": _concrete, "earth": _earth, "foliage": _hedge,
    "metal": _metal, "rock": _rock, "wood": _wood,
}  # fmt: skip
