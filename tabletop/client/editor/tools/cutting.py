"""Tools that put a door or a window in a wall."""

import math

import pygame

from tabletop.board import KINDS, Figure, Line, Piece, Point, Zone
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import Ref, changed, with_kind
from tabletop.client.editor.fields import Fields
from tabletop.client.editor.openings import CUTTABLE, Cut, cut_in, with_opening
from tabletop.client.editor.picking import on_storey
from tabletop.client.editor.tools.tool import Tool
from tabletop.render.colours import ACCENT, GOOD
from tabletop.render.outlines import Outlines
from tabletop.render.overlays import draw_line

REACH = 12  # pixels from a wall
OPENINGS = ("door", "window")


class DoorTool(Tool):
    name, icon, key, kind = "Door", "door", "d", "door"
    purpose = "Cut a door into a wall."
    hint = "Click a wall to cut a door, or drag along it or across a gap. Click a window to switch it."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.width = 1.5
        self._start: Point | None = None
        self._at: Point = (0, 0)

    @property
    def busy(self) -> bool:
        return self._start is not None

    def options(self, fields: Fields) -> None:
        self.width = fields.length("Width", self.width, 0.1, hint="A 32 mm base needs 1.26 in.") or self.width

    def _target(self, point: Point) -> Ref | None:
        """The nearest wall or opening."""
        bench, pieces = self.bench, self.bench.board.pieces
        near = bench.draft.survey.finder.nearest(point, bench.view.inches(REACH))
        fit = (ref for ref in near if ref.shelf == "pieces" and pieces[ref.place].kind in CUTTABLE + OPENINGS)
        return next((ref for ref in fit if on_storey(pieces[ref.place], bench.view.storey)), None)

    def _plan(self, point: Point) -> tuple[Ref | None, Cut | None]:
        """What letting go here would do: switch an opening, cut a wall, or set an opening down alone."""
        bench, start = self.bench, self._start or point
        ref, to = self._target(start), point if self.dragged(start, point) else None
        piece = bench.board.pieces[ref.place] if ref else None
        if piece and piece.kind in OPENINGS and not to:
            return ref, None
        # A drag from a wall's end out over open ground fills a gap.
        if piece and piece.kind in CUTTABLE and (not to or self._target(_between(start, to)) == ref):
            cut = cut_in(piece.shape, start, self.width, to)
            return (ref, cut) if cut else (None, None)
        ends = (bench.snap(start).at, bench.snap(point).at)
        thickness = piece.shape.thickness if piece and isinstance(piece.shape, Line) else KINDS[self.kind].thickness
        return None, Cut(Line(ends, thickness), ()) if to and ends[0] != ends[1] else None

    def press(self, point: Point) -> None:
        self._start = self._at = point

    def move(self, point: Point) -> None:
        self._at = point

    def release(self, point: Point) -> None:
        if self._start is None:
            return
        bench, (ref, cut), self._start = self.bench, self._plan(point), None
        if ref and bench.board.pieces[ref.place].pinned:
            bench.app.toast("That piece is locked. Select it and unlock it first.", "warning")
        elif ref and cut:
            bench.edit(f"Cut a {self.kind}", *with_opening(bench.board, ref, cut, self.kind))
        elif ref:
            bench.edit(f"Switch to a {self.kind}", changed(bench.board, [ref], lambda p: with_kind(p, self.kind)))
            bench.draft.selection = (ref,)
        elif cut:
            bench.add(f"Draw a {self.kind}", [Piece.of("", self.kind, cut.opening, elevation=bench.view.storey or 0.0)])
        else:
            bench.app.toast(f"Click on a straight wall, or drag to draw a {self.kind} where there is none.")
            return
        bench.inspect()

    def cancel(self) -> None:
        self._start = None

    def draw(self, surface: pygame.Surface) -> None:
        bench, camera = self.bench, self.bench.view.camera
        if not (point := self._at if self._start else bench.pointer):
            return
        ref, cut = self._plan(point)
        if cut:
            width = math.dist(*cut.opening.points)
            narrow = self.kind == "door" and width < Figure(0, 0).base
            draw_line(surface, camera, cut.opening.points, GOOD, width=5)
            Outlines([Zone("", cut.opening)]).draw(surface, camera, GOOD)
            self.tell(surface, point, bench.length(width) + ", too narrow for a 32 mm base" * narrow)
        elif ref and (piece := bench.board.pieces[ref.place]).kind != self.kind:
            Outlines([piece]).draw(surface, camera, ACCENT)
            self.tell(surface, point, f"Make it a {self.kind}")


class WindowTool(DoorTool):
    name, icon, key, kind = "Window", "window", "n", "window"
    purpose = "Cut a window into a wall: it can be seen through, and not walked through."
    hint = "Click a wall to cut a window, or drag along it for another width. Click a door to switch it."


def _between(a: Point, b: Point) -> Point:
    return ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
