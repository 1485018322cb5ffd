"""A board with every kind of terrain and every material on it, and figures in every state."""

from typing import get_args

from tabletop.board import Board, Circle, Figure, Line, Objective, Piece, Polygon, Rect, Zone
from tabletop.board.kinds import Material
from tabletop.render.icons import FIGURE_ICONS
from tabletop.render.tokens import Badge, TokenLook


def line(*points, thickness=0.3):
    return Line(points, thickness)


def showcase(ground="dirt"):
    pieces = [
        ("wall", line((8, 10), (8, 3), (17, 3), (17, 5)), {"material": "brick", "height": 5}),
        ("floor", Rect(8, 3, 6, 4.5), {"elevation": 2.8, "material": "wood"}),
        ("ladder", Rect(12, 7.5, 0.7, 1), {}),
        ("block", Rect(9, 4, 1.2, 1.2), {"material": "wood", "height": 1}),
        ("wall", line((22, 3), (20, 3), (20, 10), (22, 10)), {}),
        ("door", line((22, 3), (24, 3)), {}),
        ("wall", line((24, 3), (29, 3), (29, 5)), {}),
        ("window", line((29, 5), (29, 8)), {}),
        ("wall", line((29, 8), (29, 10), (28, 10)), {}),
        ("door", line((22, 10), (24, 10)), {"state": "open"}),
        ("wall", line((24, 10), (26, 10)), {}),
        ("door", line((26, 10), (28, 10)), {"state": "locked", "material": "metal"}),
        ("block", Rect(33, 3, 6, 5), {"height": 3, "name": "Depot"}),
        ("stairs", Rect(39, 4, 3.5, 1.6), {}),
        ("block", Circle(35, 5, 1), {"elevation": 3, "height": 1.5, "material": "metal"}),
        ("floor", Rect(36, 8, 2, 7), {"elevation": 2.8, "material": "metal"}),
        ("block", Rect(40, 10, 6, 2.4), {"height": 2.5, "material": "metal"}),
        ("block", Polygon(((41, 14), (46.6, 16), (45.8, 18.3), (40.2, 16.3))), {"material": "metal"}),
        ("woods", Polygon(((8, 14), (12, 12.5), (16, 14), (17, 18), (13, 21), (8, 19))), {}),
        ("water", Polygon(((19, 14), (22, 13), (26, 14), (27, 17), (24, 19), (20, 18))), {}),
        ("crater", Circle(31, 16, 2.4), {}),
        ("rubble", Polygon(((14, 6), (18, 6), (18.5, 10), (15, 11), (13.5, 9))), {}),
        ("smoke", Circle(36, 21, 2.5), {}),
        ("barricade", line((19, 22), (22, 21), (25, 22), thickness=0.55), {"material": "cloth"}),
        ("barricade", line((27, 22), (31, 22), thickness=0.45), {}),
        ("fence", line((40, 21), (46, 21), (46, 25), thickness=0.1), {}),
        ("fence", line((40, 23), (44, 23), thickness=0.1), {"material": "wood"}),
        ("block", Circle(12, 26, 4), {"material": "earth", "height": 0.5}),
        ("block", Circle(11.6, 25.8, 2.7), {"material": "earth", "height": 1}),
        ("block", Circle(11.4, 25.6, 1.4), {"material": "earth", "height": 1.5}),
    ]
    for i, material in enumerate(get_args(Material)):
        pieces.append(("block", Rect(18 + i * 2.7, 27, 2, 2), {"material": material, "height": 1.2}))
        pieces.append(("wall", line((18 + i * 2.7, 31), (20 + i * 2.7, 31)), {"material": material, "height": 2}))
    return Board(
        "Showcase",
        (54, 34),
        tuple(Piece.of(f"p{i}", kind, shape, **more) for i, (kind, shape, more) in enumerate(pieces)),
        (Zone("red", Rect(0, 0, 6, 34)), Zone("blue", Rect(48, 0, 6, 34))),
        (Objective("Pump", (25, 6.5, 0)),),
        ground=ground,
    )


def figures():
    hurt = (Badge("Bleeding", "bad"), Badge("Aimed", "good"))
    return [
        *((Figure(3, 3.5 + 3 * i), TokenLook(f"Side {i}", i, FIGURE_ICONS[i], health=1 - i / 9)) for i in range(8)),
        (Figure(3, 28), TokenLook("Bystander", None, "civilian")),
        (Figure(11.5, 5.5, 3), TokenLook("Marksman", 0, "sniper", health=0.8, active=True, selected=True)),
        (Figure(22, 6), TokenLook("Medic", 1, "medic", health=0.4, badges=hurt)),
        (Figure(22, 23, prone=True), TokenLook("Prone", 1, "soldier", health=1, hovered=True)),
        (Figure(26, 24), TokenLook("Fallen", 0, "blade", out=True)),
        (Figure(29, 24.5), TokenLook("Lurker", 1, "cyborg", hidden=True)),
        (Figure(18, 12), TokenLook("", 0, "sniper", ghost=True)),
        (Figure(32, 11, base=2.4), TokenLook("Horde", 1, "horde", count=20, health=0.7)),
        (Figure(51, 8, base=3, length=5, shape="rect", facing=110), TokenLook("Tank", 1, "tank", health=0.9)),
        (Figure(51, 16, base=2, length=3.5, shape="oval", facing=200), TokenLook("Walker", 1, "walker")),
        *((Figure(50 + i % 2 * 1.3, 24 + i // 2 * 1.3), TokenLook(f"Trooper {i}", 1, "marine")) for i in range(6)),
    ]
