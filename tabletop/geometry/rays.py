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
        if out_a > -TOUCH and out_b > -TOUCH:
            if out_a > TOUCH or out_b > TOUCH:
                return 0, 0.0, 0.0
            # Opposite faces must fall on opposite sides; any slanted axis tells them apart.
            quarters &= LEFT if nx + 0.7137 * ny > 0 else RIGHT
            if ax == bx and ay == by:  # an upright segment has no above or below, so a second axis serves
                quarters &= ABOVE if ny - 0.7137 * nx > 0 else BELOW
        elif out_a > 0:
            enter = max(enter, out_a / (out_a - out_b))
        elif out_b > 0:
            leave = min(leave, out_a / (out_a - out_b))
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
