"""The Inspect tab: exact numbers and every property of what is selected; or a list of all there is to select."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from tabletop.board import KINDS, Circle, Line, Objective, Piece, Polygon, Rect, Zone
from tabletop.board.kinds import CoverClass, Material
from tabletop.board.terrain import GROUP_TAG, DoorState
from tabletop.board.transform import moved
from tabletop.client.editor import edits
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.commands import Commands
from tabletop.client.editor.edits import Ref, Selection, Thing
from tabletop.client.editor.fields import Fields, shared, titled
from tabletop.client.editor.shaping import bearing, corners_of, heading_from, with_corners
from tabletop.client.editor.words import KIND_CHOICES, about, name_of, names_of
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.render.colours import MUTED, WARNING

MOST_CORNERS = 24  # that are listed
MOST_PARTS = 40
ICONS = {Line: "wall", Rect: "box", Polygon: "polygon", Circle: "circle"}


class Inspector:
    def __init__(self, bench: Bench, commands: Commands) -> None:
        self.bench, self.commands = bench, commands
        self._search = ""
        self._listed: tuple[object, str, Selection] = (None, "", ())
        self._known: tuple[object, object, dict[str, Any]] = (None, None, {})

    def _once(self, name: str, work: Callable[[], Any]) -> Any:
        """Worked out once for a selection, which may be of thousands."""
        draft = self.bench.draft
        if self._known[0] is not draft.board or self._known[1] is not draft.selection:
            self._known = (draft.board, draft.selection, {})
        if name not in self._known[2]:
            self._known[2][name] = work()
        return self._known[2][name]

    def draw(self, ui: Ui, box: Box) -> None:
        draft = self.bench.draft
        if not draft.selection:
            self._draw_list(ui, box)
            return
        things: list[Thing] = self._once("things", lambda: draft.selected)
        with ui.scope(self._once("key", lambda: hash(draft.selection))):
            ui.label(box.row(24, 4), self._once("name", lambda: names_of(things)), 16, bold=True)
            self._draw_buttons(ui, box.row(30, 6))
            with ui.scroll(box, "properties") as rows:
                if draft.selection:  # a button may have deleted it
                    self._draw_properties(Fields(self.bench, ui, rows))

    def _draw_buttons(self, ui: Ui, row: Box) -> None:
        commands = self.commands
        entries: list[Entry] = self._once(
            "buttons", lambda: [*filter(None, commands.editing()[3:5] + commands.arranging())]
        )
        for entry, place in zip(entries, row.split(len(entries), 3), strict=True):
            hint = " ".join(filter(None, (entry.key and f"{entry.key.title()}.", entry.hint)))
            on = entry.label in ("Unlock", "Ungroup")
            if ui.button(place, entry.label, entry.icon, hint, entry.refusal, on, icon_only=True) and entry.action:
                entry.action()

    def _draw_properties(self, fields: Fields) -> None:
        draft, ui = self.bench.draft, fields.ui
        loose: Selection = self._once("loose", lambda: draft.loose)
        if not loose:
            ui.paragraph(fields.box, "Locked, so that it can't be moved or changed by accident.", 13, WARNING)
            if ui.button(fields.row(30), "Unlock it", "lock"):
                self.commands.lock(False)
            return
        shelves = self._once("shelves", lambda: {ref.shelf for ref in loose})
        if "pieces" in shelves:
            self._draw_identity(fields)
        elif shelves == {"zones"}:
            self._draw_zone(fields)
        elif len(loose) == 1:
            self._set(name=fields.text("Name", self._value("name", "objectives")), shelf="objectives")
        self._draw_place(fields, loose)
        if "pieces" in shelves:
            self._draw_rules(fields)
        self._draw_corners(fields, loose)
        if 1 < len(draft.selection) <= MOST_PARTS:
            fields.heading("Pick one")
            for ref in draft.selection:
                self._draw_row(ui, fields.row(24), ref)

    # Reading and writing one property of everything selected

    def _refs(self, shelf: str = "pieces") -> list[Ref]:
        refs: list[Ref] = self._once(shelf, lambda: [ref for ref in self.bench.draft.loose if ref.shelf == shelf])
        return refs

    def _all(self, shelf: str = "pieces") -> list[Any]:
        return [edits.thing_at(self.bench.board, ref) for ref in self._refs(shelf)]

    def _value(self, name: str, shelf: str = "pieces") -> Any:
        return self._once(f"{shelf}.{name}", lambda: shared(getattr(thing, name) for thing in self._all(shelf)))

    def _set(self, shelf: str = "pieces", **values: Any) -> None:
        for name, value in values.items():
            if value is not None:
                self._change(name, lambda thing: replace(thing, **values), shelf)

    def _change(self, what: str, change: Callable[[Any], Thing], shelf: str = "pieces") -> None:
        self.commands.change(f"Change the {what} of", change, self._refs(shelf))

    # Sections

    def _draw_identity(self, fields: Fields) -> None:
        kind, ui = self._value("kind"), fields.ui
        if picked := fields.choice("Kind", kind, KIND_CHOICES, about(kind) if kind else ""):
            self.commands.rekind(picked)
        if switches := [*filter(None, self._once("switches", self.commands.switching))][:2]:
            for entry, place in zip(switches, fields.row().split(2), strict=False):
                if ui.button(place, entry.label):
                    entry.action()
        if kind == "door":
            self._set(state=fields.choice("State", self._value("state"), titled(get_args(DoorState)), few=True))
        self._set(name=fields.text("Name", self._value("name"), "Shown to players.", "None"))

    def _draw_zone(self, fields: Fields) -> None:
        hint = "The side that deploys here. Leave it empty for an area such as an exit."
        self._set("zones", side=fields.text("Side", self._value("side", "zones"), hint, "None"))
        self._set("zones", name=fields.text("Name", self._value("name", "zones"), "Goals refer to it by this.", "None"))

    def _draw_place(self, fields: Fields, loose: Selection) -> None:
        bench, commands = self.bench, self.commands
        one = edits.thing_at(bench.board, loose[0]) if len(loose) == 1 else None
        shape = one.shape if isinstance(one, Piece | Zone) else None
        left, top, right, bottom = self._once(
            "bounds", lambda: edits.bounds_of(edits.thing_at(bench.board, r) for r in loose)
        )
        x, y, what = left, top, "its top left corner"
        if isinstance(shape, Circle) or isinstance(one, Objective):
            x, y, what = (left + right) / 2, (top + bottom) / 2, "its centre"
        fields.heading(f"Place and size, in {'inches' if bench.board.unit == 'in' else 'centimetres'}")
        if (new_x := fields.length("X", x, hint=f"From the board's left edge to {what}.")) is not None:
            commands.change("Move", lambda thing: moved(thing, new_x - x, 0))
        if (new_y := fields.length("Y", y, hint=f"From the board's top edge to {what}.")) is not None:
            commands.change("Move", lambda thing: moved(thing, 0, new_y - y))
        if isinstance(one, Objective):
            if (z := fields.length("Elevation", one.at[2], 0)) is not None:
                self._set("objectives", at=(*one.at[:2], z))
            return
        if isinstance(shape, Circle):
            if across := fields.size("Diameter", 2 * shape.radius):
                self._set(loose[0].shelf, shape=replace(shape, radius=across / 2))
        elif isinstance(shape, Line) and len(shape.points) == 2:
            start, length, way = shape.points[0], math.dist(*shape.points), bearing(*shape.points)
            new_length = fields.size("Length", length)
            new_way = fields.number("Angle", way % 360, -360, 360, "Degrees clockwise from due right.")
            if new_length or new_way is not None:
                end = heading_from(start, way if new_way is None else new_way, new_length or length)
                self._set(loose[0].shelf, shape=replace(shape, points=(start, end)))
        else:
            for label, size in (("Width", right - left), ("Depth", bottom - top)):
                if size > 0 and (typed := fields.size(label, size)):
                    factors = (typed / size, 1.0) if label == "Width" else (1.0, typed / size)
                    bench.edit("Resize", edits.stretched(bench.board, loose, *factors))
        if self._refs():
            self._draw_heights(fields)
        lines = self._once("lines", lambda: [r for r in loose if isinstance(_shape_at(bench, r), Line)])
        if lines:
            thickness = self._once("thickness", lambda: shared(_shape_at(bench, ref).thickness for ref in lines))
            if typed := fields.size("Thickness", thickness):
                commands.change("Resize", lambda t: replace(t, shape=replace(t.shape, thickness=typed)), lines)

        if not isinstance(shape, Circle) and (turn := fields.number("Turn by", None, -360, 360, "Clockwise.", "0°")):
            commands.turn(turn)

    def _draw_heights(self, fields: Fields) -> None:
        self._set(height=fields.size("Height", self._value("height"), hint="From its underside to its top."))
        lowest = self._once("lowest", lambda: min(piece.elevation for piece in self._all()))
        hint = "The height of its underside. Several pieces rise and fall together."
        if (to := fields.length("Elevation", lowest, 0, hint=hint)) is not None:
            self._change("elevation", lambda piece: replace(piece, elevation=round(piece.elevation - lowest + to, 12)))

    def _draw_rules(self, fields: Fields) -> None:
        fields.heading("In play")
        if material := fields.choice("Material", self._value("material"), titled(get_args(Material))):
            self._change("material", lambda piece: edits.with_material(piece, material))
        self._set(cover=fields.choice("Cover", self._value("cover"), titled(get_args(CoverClass)), few=True))
        movement = self._once("movement", lambda: shared(KINDS[piece.kind].movement for piece in self._all()))
        if movement in ("rough", "vault"):
            self._draw_cost(fields, movement == "rough")
        self._set(
            climbable=fields.switch("Climbable", bool(self._value("climbable")), "It is its own ladder all round.")
        )
        shown = self._once("tags", lambda: shared(piece.own_tags for piece in self._all()))
        if (tags := fields.words("Tags", shown, "Any words, with commas between.")) is not None:
            self._change("tags", lambda p: replace(p, tags=(*tags, *(t for t in p.tags if t.startswith(GROUP_TAG)))))
        if len(self._refs()) == 1:
            self._set(id=fields.text("Id", self._value("id"), "How encounters refer to it.") or None)

    def _draw_cost(self, fields: Fields, rough: bool) -> None:
        cost = self._value("cost")
        if rough:
            self._set(cost=fields.number("Cost", cost, 1, 100, "What each inch across it costs.", "Rules"))
        else:
            self._set(
                cost=fields.length("Cost", cost, 0, hint="The extra length that vaulting it costs.", blank="Rules")
            )
        if self._once("costed", lambda: any(piece.cost is not None for piece in self._all())):
            place = fields.half()
            if fields.ui.button(place, "Use the rules'", hint="Leave the cost to the ruleset."):
                self._change("cost", lambda piece: replace(piece, cost=None))
        self._set(exempt=fields.words("Exempt", self._value("exempt"), "Profiles that it doesn't slow, with commas."))

    def _draw_corners(self, fields: Fields, loose: Selection) -> None:
        shape = _shape_at(self.bench, loose[0]) if len(loose) == 1 else None
        if not isinstance(shape, Line | Polygon) or len(corners := list(corners_of(shape))) > MOST_CORNERS:
            return
        fields.heading("Corners")
        for place, (x, y) in enumerate(corners):
            new_x, new_y = fields.length(f"X {place + 1}", x), fields.length(f"Y {place + 1}", y)
            if new_x is not None or new_y is not None:
                corners[place] = (x if new_x is None else new_x, y if new_y is None else new_y)
                self._set(loose[0].shelf, shape=with_corners(shape, corners))

    # With nothing selected

    def _draw_list(self, ui: Ui, box: Box) -> None:
        board = self.bench.board
        ui.paragraph(box, "Select something on the board, or here, to see its sizes and properties.", 13, MUTED)
        self._search = ui.text_field(box.row(28), "Find", self._search, "Find by name, kind or tag")
        if self._listed[0] is not board or self._listed[1] != self._search:
            wanted = self._search.strip().casefold()
            refs = sorted(edits.everything(board))
            found = tuple(ref for ref in refs if wanted in _searched(edits.thing_at(board, ref)))
            self._listed = (board, self._search, found)
        found = self._listed[2]
        for index, row in ui.rows(box, "things", len(found), 26):
            self._draw_row(ui, row, found[index])

    def _draw_row(self, ui: Ui, row: Box, ref: Ref) -> None:
        bench = self.bench
        if not ui.shows(row):
            return
        thing = edits.thing_at(bench.board, ref)
        touch = ui.area(row, name_of(thing))
        ui.highlight(row, touch, False)
        row = row.inset(6, 0)
        if isinstance(thing, Piece):
            icon = (
                "lock" if thing.pinned else thing.kind if thing.kind in ("door", "window") else ICONS[type(thing.shape)]
            )
            ui.label(row.last(80), f"top {bench.length(thing.top)}", 12, MUTED, align="right")
        else:
            icon = ref.shelf[:-1]
        ui.icon(row.first(16, 8), icon, MUTED, 14)
        ui.label(row, name_of(thing), 13)
        if touch.hovered:
            bench.pointed = thing
        if touch.clicked:
            bench.use("Select")
            bench.draft.selection = (ref,)
            if not bench.view.camera.shows(middle := edits.middle_of([thing])):
                bench.view.camera.centre_on(middle)


def _shape_at(bench: Bench, ref: Ref) -> Any:
    return getattr(edits.thing_at(bench.board, ref), "shape", None)


def _searched(thing: Thing) -> str:
    more = (thing.kind, thing.id, *thing.own_tags) if isinstance(thing, Piece) else (type(thing).__name__,)
    return " ".join((name_of(thing), *more)).casefold()
