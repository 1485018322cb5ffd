"""The rules' `Battlefield`, over a `Table`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import shapely

from tabletop.board import (
    Board,
    Fall,
    Figure,
    Going,
    Knockback,
    Piece,
    Point,
    Point3,
    Route,
    Shape,
    Sight,
)
from tabletop.geometry.bases import distance
from tabletop.geometry.shapes import base_outline, footprint
from tabletop.rules.core import AnyGame, Place, Way
from tabletop.rules.core.records import Removed
from tabletop.table import Table

SPECK = 1e-9  # the base of a point
OVERLAP = 0.02  # inches by which things may overlap and still count as touching
Changes = tuple[tuple[str, Piece | Removed], ...]


class Survey:
    """One table and its recent answers. Previews, odds and the rule itself all ask the same questions."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.sight = lru_cache(1024)(table.sight)
        self.sight_from = lru_cache(256)(table.sight_from)
        self.pieces_near = lru_cache(512)(table.pieces_near)
        self.knockback = lru_cache(256)(table.knockback)
        self.fall = lru_cache(256)(table.fall)
        self.route = lru_cache(64)(self._route)

    def _route(
        self, body: Figure, way: Way, target: Figure | None, among: tuple[Figure, ...], limit: float | None,
        going: Going,
    ) -> Route | None:  # fmt: skip
        if target is None:
            return self.table.route(body, way.to, among, limit, via=way.via, jump=way.jump, going=going)
        if not way.via:
            return self.table.approach(body, target, among, limit, going=going)
        first = self.table.route(body, way.via[-1], (*among, target), limit, via=way.via[:-1], going=going)
        if first is None:
            return None
        left = None if limit is None else limit - first.cost
        last = self.table.approach(body.at(*first.end), target, among, left, going=going)
        return last and first.then(last)


class Surveyor:
    """Keeps a table for each recent state of one board's terrain, shared by a game and all its copies."""

    def __init__(self, board: Board) -> None:
        self.first = self._latest = Survey(Table(board))
        self._changed = lru_cache(8)(self._build)
        self._last: tuple[Changes, Survey] = ((), self.first)  # comparing is far quicker than hashing

    def __call__(self, game: AnyGame) -> TableField:
        return TableField(game, self)

    def survey(self, terrain: Mapping[str, Piece | Removed]) -> Survey:
        if not terrain:
            return self.first
        if (changes := tuple(terrain.items())) != self._last[0]:
            self._last = changes, self._changed(changes)
        return self._last[1]

    def _build(self, changes: Changes) -> Survey:
        board = self.first.table.board
        pieces = tuple(one for one in {**board.by_id, **dict(changes)}.values() if isinstance(one, Piece))
        self._latest = Survey(self._latest.table.changed(replace(board, pieces=pieces)))
        return self._latest


class TableField:
    __slots__ = ("_game", "_surveyor")

    def __init__(self, game: AnyGame, surveyor: Surveyor) -> None:
        self._game = game
        self._surveyor = surveyor

    @property
    def _survey(self) -> Survey:
        return self._surveyor.survey(self._game.terrain)

    @property
    def table(self) -> Table:
        return self._survey.table

    @property
    def board(self) -> Board:
        return self._survey.table.board

    def _body(self, place: Place) -> Figure:
        return self._game.tokens[place].body if isinstance(place, str) else place

    def _bodies(self, figures: Sequence[str]) -> tuple[Figure, ...]:
        tokens = self._game.tokens
        return tuple([tokens[figure].body for figure in figures]) if figures else ()

    def _others(self, figure: str) -> list[str]:
        return [other for other in self._game.on_board() if other != figure]

    def distance(self, a: Place, b: Place) -> float:
        return distance(self._body(a), self._body(b))

    def distances(self, a: Place, figures: Sequence[str]) -> dict[str, float]:
        body, tokens = self._body(a), self._game.tokens
        return {figure: distance(body, tokens[figure].body) for figure in figures}

    def distance_to(self, a: Place, point: Point3) -> float:
        return distance(self._body(a), Figure(*point, base=SPECK))

    def in_contact(self, a: Place, b: Place) -> bool:
        return self.table.in_contact(self._body(a), self._body(b))

    def sight(self, a: Place, b: Place, bystanders: Sequence[str] = ()) -> Sight:
        return self._survey.sight(self._body(a), self._body(b), self._bodies(bystanders))

    def sight_from(self, eye: Point3, b: Place, bystanders: Sequence[str] = ()) -> Sight:
        return self._survey.sight_from(eye, self._body(b), self._bodies(bystanders))

    def sees_point(self, a: Place, point: Point3) -> bool:
        return self.table.sees_point(self._body(a), point)

    def pieces_near(self, a: Place, within: float, kind: str = "") -> dict[str, float]:
        return dict(self._survey.pieces_near(self._body(a), within, kind))

    def inside(self, a: Place, shape: Shape) -> bool:
        body = self._body(a)
        return bool(shapely.intersects_xy(footprint(shape), body.x, body.y))

    def surfaces(self, x: float, y: float) -> list[float]:
        return self.table.surfaces(x, y)

    def support(self, a: Place) -> float:
        return self.table.support(self._body(a))

    def fits(self, figure: str, body: Figure) -> bool:
        return self.table.fits(body, self._bodies(self._others(figure)))

    def nearest_spot(self, figure: str, body: Figure, within: float = 6.0) -> Figure | None:
        return self.table.nearest_spot(body, self._bodies(self._others(figure)), within)

    def piece_fits(self, piece: Piece, *, may_overlap: bool = False) -> bool:
        terrain, outline = self.table.terrain, footprint(piece.shape)
        core = outline.buffer(-OVERLAP)
        if not shapely.box(0, 0, *self.board.size).contains(core):
            return False
        if piece.movement not in ("blocks", "vault"):
            return True
        pieces = () if may_overlap else (terrain.pieces[i] for i in terrain.tree.query(core, predicate="intersects"))
        spans = [(p.elevation, p.top) for p in pieces if p.id != piece.id and p.movement in ("blocks", "vault")]
        bodies = self._bodies(self._others(""))
        spans += [(body.z, body.z + body.height) for body in bodies if core.intersects(base_outline(body))]
        return not any(min(top, piece.top) - max(bottom, piece.elevation) > OVERLAP for bottom, top in spans)

    def route(self, figure: str, way: Way, limit: float | None, start: Figure | None = None) -> Route | None:
        game = self._game
        among = self._bodies([other for other in game.obstacles(figure) if other != way.contact])
        target = game.body(way.contact) if way.contact else None
        going = game.rules.going(game, figure)
        return self._survey.route(start or game.body(figure), way, target, among, limit, going)

    def stop_short(self, figure: str, route: Route, cost: float) -> Route:
        return self.table.stop_short(self._body(figure), route, cost, self._bodies(self._others(figure)))

    def knockback(self, figure: str, away_from: Point, distance: float) -> tuple[Knockback, str]:
        others = self._others(figure)
        slide = self._survey.knockback(self._body(figure), away_from, distance, self._bodies(others))
        return slide, others[slide.struck.figure] if slide.struck and slide.struck.kind == "figure" else ""

    def fall(self, figure: str, push: Point = (0.0, 0.0), start: Figure | None = None) -> Fall:
        return self._survey.fall(start or self._body(figure), push, self._bodies(self._others(figure)))


def table_of(game: AnyGame) -> Table:
    """The table as this game has left it, for the window, bots and the lab."""
    field = game.field
    assert isinstance(field, TableField)
    return field.table
