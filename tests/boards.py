"""Seeded random boards, for property tests and benchmarks."""

import math
import random

from tabletop.board import Board, Circle, Figure, Line, Piece, Polygon, Rect


def board_of(*pieces, size=(30, 30)):
    """A board of (kind, shape) or (kind, shape, overrides), with ids p0, p1 and so on."""
    made = (Piece.of(f"p{i}", kind, shape, **dict(*more)) for i, (kind, shape, *more) in enumerate(pieces))
    return Board("Test", size, tuple(made))


def wall(*points, thickness=0.1, kind="wall", **overrides):
    return (kind, Line(points, thickness), overrides)


def random_board(seed, size=(30, 30), features=12, *, aligned=False, tall=False, screens=True):
    """Walls, blocks, ruins with floors, slits and screens, which overlap freely.

    `aligned` puts every corner and height on a half-inch lattice, so that pieces share joints and lines graze
    them. `tall` makes every piece a solid from the ground to 10 in.
    """
    rng = random.Random(seed)
    makers = [_wall, _wall, _block, _ruin, _ruin, _slit, _odd_block] + [_screen] * (screens and not tall)
    pieces = []
    for _ in range(features):
        pieces += rng.choice(makers)(_Site(rng, size, aligned))
    if tall:
        pieces = [(kind, shape, {"height": 10}) for kind, shape, _ in pieces if kind != "floor"]
    return board_of(*pieces, size=size)


def random_figure(rng, board, *, raised=False, aligned=False, **traits):
    """Anywhere on the board, perhaps inside terrain; if `raised`, at the height of some floor or block."""
    x, y = (rng.uniform(0, side) for side in board.size)
    tops = [piece.top for piece in board.pieces if piece.bears]
    if aligned:
        x, y = round(2 * x) / 2, round(2 * y) / 2
    return Figure(x, y, rng.choice(tops) if raised and tops else 0.0, **traits)


class _Site:
    """A random spot and turn on the board, at which one feature is drawn."""

    def __init__(self, rng, size, aligned):
        self.rng, self.aligned = rng, aligned
        self.x, self.y = self.length(0, size[0]), self.length(0, size[1])
        turn = rng.uniform(0, math.tau)
        square = rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        self.cos, self.sin = square if aligned else (math.cos(turn), math.sin(turn))
        self.thickness = 1.0 if aligned else rng.uniform(0.1, 0.4)

    def length(self, low, high):
        value = self.rng.uniform(low, high)
        return max(0.5, round(2 * value) / 2) if self.aligned else value

    def points(self, *points):
        return tuple((self.x + u * self.cos - v * self.sin, self.y + u * self.sin + v * self.cos) for u, v in points)

    def line(self, *points):
        return Line(self.points(*points), self.thickness)

    def box(self, width, depth, left=0):
        return Polygon(self.points((left, 0), (left + width, 0), (left + width, depth), (left, depth)))


def _wall(site):
    kind = site.rng.choice(["wall", "wall", "barricade", "door"])
    height = site.length(0.6, 1.2) if kind == "barricade" else site.length(1, 5)
    return [(kind, site.line((0, 0), (site.length(2, 7), 0)), {"height": height})]


def _block(site):
    """Two blocks side by side, and a third stacked on the first."""
    width, depth, height = site.length(1, 4), site.length(1, 4), site.length(0.4, 3)
    return [
        ("block", site.box(width, depth), {"height": height}),
        ("block", site.box(site.length(1, 2), depth, width), {"height": site.length(0.4, 3)}),
        ("block", site.box(width, site.length(0.5, 2)), {"elevation": height, "height": site.length(0.4, 2)}),
    ][: site.rng.randint(1, 3)]


def _ruin(site):
    width, depth = site.length(3, 6), site.length(3, 6)
    storeys = site.rng.randint(1, 2)
    slab = 0.5 if site.aligned else 0.2
    walls = ("wall", site.line((0, depth), (0, 0), (width, 0)), {"height": 3 * storeys + site.length(0, 2)})
    floors = [{"elevation": 3 * (i + 1) - slab, "height": slab} for i in range(storeys)]
    return [walls, *(("floor", site.box(width, depth), floor) for floor in floors)]


def _slit(site):
    line, sill = site.line((0, 0), (site.length(2, 6), 0)), site.length(0.6, 1.2)
    return [("wall", line, {"height": sill}), ("wall", line, {"elevation": sill + 0.5, "height": 2})]


def _odd_block(site):
    """A pillar, a closed room or a concave block."""
    side = site.length(2, 5)
    room = site.line((0, 0), (side, 0), (side, side), (0, side), (0, 0))
    arrow = Polygon(site.points((0, 0), (side, 0), (1, 1), (0, side)))
    pillar = Rect(site.x, site.y, 1, 1) if site.aligned else Circle(site.x, site.y, side / 4)
    kind, shape = site.rng.choice([("wall", room), ("block", arrow), ("block", pillar)])
    return [(kind, shape, {"height": site.length(0.5, 5)})]


def _screen(site):
    kind = site.rng.choice(["woods", "rubble", "smoke", "water", "fence", "window"])
    if kind in ("fence", "window"):
        return [(kind, site.line((0, 0), (site.length(2, 6), 0)), {})]
    return [(kind, site.box(site.length(2, 6), site.length(2, 6)), {})]
