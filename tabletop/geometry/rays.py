"""Whether solid terrain lies on one segment. Plain Python, which the bulk kernels also compile."""

from tabletop.board import Point3
from tabletop.geometry.prisms import Floats, Ints

TOUCH = 1e-9  # inches of overlap that still count as only touching

# The four quarters round a segment, as bits. One that runs along a face has the prism in only some of them.
LEFT, RIGHT, ABOVE, BELOW, ALL_ROUND = 0b0011, 0b1100, 0b0101, 0b1010, 0b1111


def passage(a: Point3, b: Point3, prism: int, starts: Ints, faces: Floats, spans: Floats) -> tuple[int, float, float]:
    """The quarters round the segment that a prism fills (0 for a miss), and from and to what share of it."""
    (ax, ay, az), (bx, by, bz) = a, b
    bottom, top = spans[prism, 0], spans[prism, 1]
    low, high = min(az, bz), max(az, bz)
    quarters, enter, leave = ALL_ROUND, 0.0, 1.0
    if low > top - TOUCH or high < bottom + TOUCH:
        if low > top - TOUCH and high < top + TOUCH:
            quarters = BELOW
        elif low > bottom - TOUCH and high < bottom + TOUCH:
            quarters = ABOVE
        else:
            return 0, 0.0, 0.0
    elif high > top or low < bottom:
        at_top, at_bottom = (top - az) / (bz - az), (bottom - az) / (bz - az)
        enter, leave = max(0.0, min(at_top, at_bottom)), min(1.0, max(at_top, at_bottom))
    for face in range(starts[prism], starts[prism + 1]):
        nx, ny, offset = faces[face, 0], faces[face, 1], faces[face, 2]
        out_a, out_b = nx * ax + ny * ay - offset, nx * bx + ny * by - offset
        if min(out_a, out_b) > -TOUCH:
            if max(out_a, out_b) > TOUCH:
                return 0, 0.0, 0.0
            # Opposite faces must fall on opposite sides; any slanted axis tells them apart.
            slant, across = nx + 0.7137 * ny, ny - 0.7137 * nx
            if ax == bx and ay == by:  # round an upright segment, the bits are the ends of two such axes
                quarters &= (1 if slant > 0 else 2) | (4 if across > 0 else 8)
            else:
                quarters &= LEFT if slant > 0 else RIGHT
        else:
            share = out_a / (out_a - out_b if out_a != out_b else 1.0)
            enter = max(enter, share if out_a > 0 else 0.0)
            leave = min(leave, share if out_b > 0 else 1.0)
    return (quarters if leave - enter > TOUCH else 0), enter, leave


def blocked(a: Point3, b: Point3, prisms: Ints, starts: Ints, faces: Floats, spans: Floats) -> bool:
    """Whether the segment passes through one of these prisms, or along a seam where they meet."""
    for prism in prisms:
        quarters, enter, _ = passage(a, b, prism, starts, faces, spans)
        if quarters == ALL_ROUND:
            return True
        if quarters:
            # A stretch that is shut in all round begins where one of its prisms does.
            for other in prisms:
                more, since, until = passage(a, b, other, starts, faces, spans)
                if since <= enter + TOUCH < until:
                    quarters |= more
            if quarters == ALL_ROUND:
                return True
    return False
