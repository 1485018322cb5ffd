"""The tool that selects, moves, turns and reshapes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pygame

from tabletop.board import Board, Circle, Line, Objective, Point, Rect, Shape
from tabletop.board.transform import moved, rotated
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import (
    Ref,
    Selection,
    Thing,
    bounds_of,
    changed,
    is_locked,
    pivot_of,
    thing_at,
    with_groups,
)
from tabletop.client.editor.picking import Snap, grips_of
from tabletop.client.editor.shaping import (
    Handle,
    bearing,
    corners_of,
    edges_of,
    handles_of,
    rect_between,
    reshaped,
    without_corner,
)
from tabletop.client.editor.tools.tool import ANGLE_STEP, Tool
from tabletop.client.editor.view import draw_handle
from tabletop.client.editor.words import name_of, names_of
from tabletop.geometry.shapes import footprint
from tabletop.render.colours import ACCENT, INFO, INK, MUTED, WHITE
from tabletop.render.icons import icon
from tabletop.render.outlines import Outlines
from tabletop.render.overlays import draw_cells

LIVE = 10  # things that are repainted as they move; more move in outline, and are repainted when they rest
REST = 0.15  # seconds
MOST_HANDLES = 400
GRIP = 7  # pixels round a handle
KNOB = 28  # pixels from the selection up to the knob that turns it


@dataclass
class _Drag:
    mode: Literal["move", "turn", "shape", "box"]
    start: Point
    at: Point
    hit: Ref | None = None
    handle: Handle | None = None
    anchor: Point = (0, 0)  # the point that snaps, or that is turned about
    under_way: bool = False
    change: Callable[[Any], Any] | None = None
    snap: Snap | None = None
    words: str = ""
    still: float | None = None  # seconds since it moved, until it has been repainted there


@dataclass(frozen=True)
class _Marks:
    """What is drawn round one selection."""

    board: Board
    selection: Selection
    loose: Selection
    outlines: Outlines
    locked: Outlines
    bounds: tuple[float, float, float, float] | None  # of what is loose, if that can be turned


class SelectTool(Tool):
    name, icon, key = "Select", "select", "v"
    purpose = "Select, move, turn and reshape."
    hint = "Click to select, or drag a box round several; Shift adds. Right-drag pans, and the wheel zooms."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._drag: _Drag | None = None
        self._known: _Marks | None = None

    @property
    def busy(self) -> bool:
        return self._drag is not None and self._drag.under_way

    @property
    def advice(self) -> str:
        marks = self.marks
        if self._drag and self._drag.mode == "box" and self.busy:
            return "Let go to select what the box touches."
        if self.busy:
            return "Ctrl turns snapping off, and Shift keeps it straight. Esc puts it back."
        if not marks.selection:
            return self.hint
        if not marks.loose:
            return "This is locked. Unlock it in the Inspect tab to move or change it."
        if len(marks.selection) > 1:
            return "Drag to move, or turn by the round knob. Double-click picks one piece of a group."
        if self._shape and not isinstance(self._shape, Rect | Circle):
            return "Drag it or a corner. Drag a dot to add a corner; double-click a corner to remove it."
        return "Drag to move it, or drag a handle to resize it. Arrow keys nudge. Right-click for more."

    @property
    def marks(self) -> _Marks:
        draft, known = self.bench.draft, self._known
        if not known or known.board is not draft.board or known.selection is not draft.selection:
            loose = [thing for thing in draft.selected if not is_locked(thing)]
            round_ = len(loose) == 1 and (isinstance(loose[0], Objective) or isinstance(loose[0].shape, Circle))
            bounds = bounds_of(loose) if loose and not round_ else None
            locked = Outlines(filter(is_locked, draft.selected))
            known = self._known = _Marks(draft.board, draft.selection, draft.loose, Outlines(loose), locked, bounds)
        return known

    @property
    def _shape(self) -> Shape | None:
        """Of the one thing selected, if it may be reshaped."""
        marks = self.marks
        if len(marks.selection) != 1 or not marks.loose:
            return None
        thing = thing_at(marks.board, marks.loose[0])
        return None if isinstance(thing, Objective) else thing.shape

    def _handles(self) -> list[Handle]:
        shape, view = self._shape, self.bench.view
        if shape is None or len(corners_of(shape)) > 20 * MOST_HANDLES:
            return []
        left, top, right, bottom = footprint(shape).bounds
        if max(right - left, bottom - top) < view.inches(2.5 * GRIP):  # they would leave nothing to drag it by
            return []
        left, top, right, bottom = view.camera.visible
        handles = handles_of(shape, view.inches(4 * GRIP))
        shown = [one for one in handles if left <= one.at[0] <= right and top <= one.at[1] <= bottom]
        return shown if len(shown) <= MOST_HANDLES else []

    def _knob(self) -> Point | None:
        if not (bounds := self.marks.bounds):
            return None
        view = self.bench.view
        above = bounds[1] - view.inches(KNOB)
        in_view = above > view.camera.visible[1] + view.inches(KNOB)
        return ((bounds[0] + bounds[2]) / 2, above if in_view else bounds[3] + view.inches(KNOB))

    def _begin(self, point: Point) -> _Drag:
        """What a press here would take hold of."""
        bench, grip = self.bench, self.bench.view.inches(GRIP)
        if (knob := self._knob()) and math.dist(knob, point) <= 1.6 * grip:
            return _Drag("turn", point, point)
        near = [
            one for one in self._handles() if math.dist(one.at, point) <= grip * (0.7 if one.role == "between" else 1)
        ]
        if near:
            return _Drag("shape", point, point, handle=min(near, key=lambda one: math.dist(one.at, point)))
        hits = bench.pick(point)
        if not hits:
            return _Drag("box", point, point)
        # What is selected can be dragged from under something else, unless it is a zone, which lies under so much.
        held = next((ref for ref in hits if ref in self.marks.loose and ref.shelf != "zones"), None)
        hit = hits[0]
        fixed = is_locked(thing_at(bench.board, hit)) or (hit.shelf == "zones" and hit not in self.marks.selection)
        return _Drag("box" if fixed and not held else "move", point, point, held or hit)

    def press(self, point: Point) -> None:
        self._drag = self._begin(point)

    def _set_off(self, drag: _Drag) -> None:
        bench, draft, drag.under_way = self.bench, self.bench.draft, True
        if drag.mode == "move" and drag.hit:
            if drag.hit not in draft.selection:
                kept = draft.selection if bench.app.ui.shift else ()
                draft.selection = tuple(sorted({*kept, *with_groups(bench.board, [drag.hit])}))
            drag.anchor = min(grips_of(thing_at(bench.board, drag.hit)), key=lambda at: math.dist(at, drag.start))
        elif drag.mode == "turn":
            drag.anchor = pivot_of(thing_at(bench.board, ref) for ref in self.marks.loose)

    def move(self, point: Point) -> None:
        drag = self._drag
        if drag is None or not (drag.under_way or self.dragged(drag.start, point)):
            return
        if not drag.under_way:
            self._set_off(drag)
        drag.at, words, snap = point, drag.words, drag.snap
        if drag.mode == "box":
            return
        {"move": self._slide, "turn": self._turn, "shape": self._reshape}[drag.mode](drag)
        if drag.change and (words, snap) != (drag.words, drag.snap):
            drag.still = 0.0

    def update(self, seconds: float) -> bool:
        drag, bench = self._drag, self.bench
        if not (drag and drag.change) or drag.still is None:
            return False
        if drag.still >= REST or len(self.marks.loose) <= LIVE:
            bench.draft.trial, drag.still = changed(bench.board, self.marks.loose, drag.change), None
        else:
            drag.still += min(seconds, REST / 3)
        return True

    def _slide(self, drag: _Drag) -> None:
        (x, y), bench = drag.anchor, self.bench
        dx, dy = drag.at[0] - drag.start[0], drag.at[1] - drag.start[1]
        drag.snap = bench.snap((x + dx, y + dy), set(self.marks.loose))
        if bench.app.ui.shift:
            drag.snap = Snap((drag.snap.at[0], y) if abs(dx) > abs(dy) else (x, drag.snap.at[1]))
        dx, dy = drag.snap.at[0] - x, drag.snap.at[1] - y
        drag.change = lambda thing: moved(thing, dx, dy)
        drag.words = f"{bench.number(dx)}, {bench.length(dy)}"

    def _turn(self, drag: _Drag) -> None:
        step, about = 1 if self.bench.app.ui.ctrl else ANGLE_STEP, drag.anchor
        degrees = (round((bearing(about, drag.at) - bearing(about, drag.start)) / step) * step + 180) % 360 - 180
        drag.change, drag.words = lambda thing: rotated(thing, degrees, about), f"{degrees}°"

    def _reshape(self, drag: _Drag) -> None:
        bench, handle, old = self.bench, drag.handle, self._shape
        assert handle and old
        if bench.app.ui.shift and handle.role in ("corner", "between"):
            drag.snap = self.aimed(corners_of(old)[handle.place - 1 if handle.place else 1], drag.at)
        else:
            drag.snap = bench.snap(drag.at, self.marks.loose)
        shape = reshaped(old, handle, drag.snap.at)
        if isinstance(shape, Circle):
            step = bench.view.step(bench.board.unit, not bench.app.ui.ctrl) / 2
            radius = round(max(1, round(math.dist((shape.x, shape.y), drag.at) / step)) * step, 6)
            shape, drag.snap = replace(shape, radius=radius), None
        if footprint(shape).is_empty:  # it stays as it last was
            return
        drag.change = lambda thing: replace(thing, shape=shape)
        if isinstance(shape, Circle):
            drag.words = f"{bench.length(2 * shape.radius)} across"
        elif isinstance(shape, Rect):
            drag.words = bench.length(shape.width, shape.depth)
        else:
            corner = corners_of(shape)[min(handle.place, len(corners_of(shape)) - 1)]
            drag.words = ",  ".join(bench.length(math.dist(*edge)) for edge in edges_of(shape) if corner in edge)

    def release(self, point: Point) -> None:
        drag, bench, self._drag = self._drag, self.bench, None
        if drag is None:
            return
        if not drag.under_way:
            self._click(drag)
        elif drag.mode == "box":
            found = bench.draft.survey.finder.within(rect_between(drag.start, point), bench.view.storey)
            kept = bench.draft.selection if bench.app.ui.shift else ()
            whole = with_groups(bench.board, found) if bench.view.storey is None else found
            bench.draft.selection = tuple(sorted({*kept, *whole}))
            bench.inspect()
        elif drag.change:
            verb = {"move": "Move", "turn": "Turn", "shape": "Reshape"}[drag.mode]
            label = f"{verb} {names_of(bench.draft.selected).lower()}"
            bench.edit(label, changed(bench.board, self.marks.loose, drag.change))
            if bench.tab == "Board":
                bench.inspect()

    def _click(self, drag: _Drag) -> None:
        bench, draft, ui = self.bench, self.bench.draft, self.bench.app.ui
        if drag.handle and drag.handle.role == "corner" and ui.double_click and (old := self._shape):
            shape = without_corner(old, drag.handle.place)
            bench.edit("Remove a corner", changed(bench.board, draft.selection, lambda t: replace(t, shape=shape)))
        elif drag.mode in ("move", "box"):
            hits = bench.pick(drag.start)[:1]
            picked = set(hits if ui.double_click or ui.ctrl else with_groups(bench.board, hits))
            if ui.shift:
                now = set(draft.selection)
                picked = now - picked if picked <= now else now | picked
            draft.selection = tuple(sorted(picked))
            bench.inspect()

    def cancel(self) -> None:
        self._drag = self.bench.draft.trial = None

    def draw_selection(self, surface: pygame.Surface) -> None:
        """Whichever tool is in use."""
        camera, marks, drag = self.bench.view.camera, self.marks, self._drag
        marks.locked.draw(surface, camera, MUTED)
        if not (drag and drag.change):
            marks.outlines.draw(surface, camera, ACCENT)
        elif drag.mode == "shape":
            Outlines([thing_at(self.bench.draft.shown, marks.loose[0])]).draw(surface, camera, ACCENT)
        else:
            frame = np.array(drag.change(Line(((1000, 0), (0, 1000), (0, 0)), 1)).points, dtype=float)
            frame[:2] = (frame[:2] - frame[2]) / 1000
            marks.outlines.draw(surface, camera, ACCENT, frame)

    def draw(self, surface: pygame.Surface) -> None:
        camera, drag = self.bench.view.camera, self._drag
        if drag and drag.under_way:
            if drag.mode == "box":
                box = rect_between(drag.start, drag.at)
                draw_cells(surface, camera, [(box.x, box.y, box.width, box.depth)], INFO, 50)
            if drag.snap:
                self.mark(surface, drag.snap)
            self.tell(surface, drag.at, drag.words)
            return
        self._draw_hover(surface)
        for handle in self._handles():
            if handle.role == "between":
                pygame.draw.aacircle(surface, INK, camera.to_screen(handle.at), camera.px(4))
                pygame.draw.aacircle(surface, ACCENT, camera.to_screen(handle.at), camera.px(3))
            else:
                draw_handle(surface, camera, handle.at, 8)
        if knob := self._knob():
            pixel, image = camera.to_screen(knob), icon("rotate", camera.px(14), INK)
            pygame.draw.aacircle(surface, INK, pixel, camera.px(11))
            pygame.draw.aacircle(surface, ACCENT, pixel, camera.px(10))
            surface.blit(image, image.get_rect(center=pixel))

    def _draw_hover(self, surface: pygame.Surface) -> None:
        bench = self.bench
        if not (point := bench.pointer):
            return
        would = self._begin(point)
        if would.mode != "box":
            moves = would.mode == "move"
            bench.app.ui.cursor = pygame.SYSTEM_CURSOR_SIZEALL if moves else pygame.SYSTEM_CURSOR_HAND
        if would.hit and would.hit not in self.marks.selection and would.hit.shelf != "zones":
            thing: Thing = thing_at(bench.board, would.hit)
            Outlines([thing]).draw(surface, bench.view.camera, WHITE)
            self.tell(surface, point, name_of(thing) + ", locked" * is_locked(thing), WHITE)
