"""The form for a choice's fields. Those that are picked on the board are left to the board."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from tabletop.client.sheet import draw_diagram
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.render.colours import MUTED, WARNING
from tabletop.rules.core.fields import Field, Flag, Number, Pick, Picks, Text, Value

SHORT_LIST = 8  # rows of items that are all shown, each with a switch
COLUMN = 230  # the least width of a column of switches
LONG_TEXT = 400  # characters, past which a text has several lines


class Form:
    def __init__(self, fields: Iterable[Field], values: Mapping[str, Value] | None = None) -> None:
        self.fields: tuple[Field, ...] = ()
        self.values: dict[str, Value] = dict(values or {})
        self.hints: Mapping[str, str] = {}  # tooltips, by field
        self._added: dict[str, str] = {}  # picked from a menu since the last frame
        self.refit(fields)

    def refit(self, fields: Iterable[Field]) -> None:
        """Take new fields, keeping what the user has set where it is still allowed."""
        defaults = {field.id: field.default for field in self.fields}
        kept = {id: value for id, value in self.values.items() if id not in defaults or value != defaults[id]}
        self.fields, self.values = tuple(fields), {}
        for field in self.fields:
            value = kept.get(field.id, field.default)
            if isinstance(field, Pick | Picks) and field.id in kept:
                allowed = {item.id for item in field.items if not item.refusal}
                if isinstance(value, tuple):
                    value = tuple(str(one) for one in value if one in allowed)
                elif value not in allowed:
                    value = field.default
            if value is not None:
                self.values[field.id] = value

    def draw(self, ui: Ui, box: Box) -> bool:
        """Cuts its rows from the box. Says whether a value changed."""
        before = dict(self.values)
        for field in self.fields:
            top = box.y
            with ui.scope(field.id):
                value = self._field(ui, box, field, self.values.get(field.id))
            ui.tip((box.x, top, box.w, box.y - top), self.hints.get(field.id, ""))
            if value is not None:
                self.values[field.id] = value
        return self.values != before

    def _field(self, ui: Ui, box: Box, field: Field, value: Value | None) -> Value | None:
        match field:
            case Flag():
                return ui.toggle(box.row(28), field.label, bool(value))
            case Number():
                number = value if isinstance(value, int | float) else field.least
                place = _place(ui, box, field.label, 110)
                place = place.first(min(place.room[0], 150))
                return ui.number(place, field.label, number, field.least, field.most, whole=field.whole, live=True)
            case Text():
                lines = field.longest > LONG_TEXT
                place = _place(ui, box, field.label, 10_000, 84) if lines else _place(ui, box, field.label, 150)
                return ui.text_field(place, field.label, str(value or ""), lines=lines, longest=field.longest)
            case Pick():
                return _pick(ui, box, field, value if isinstance(value, str) else None)
            case Picks():
                return self._picks(ui, box, field, tuple(map(str, value)) if isinstance(value, tuple) else ())
        return value

    def _picks(self, ui: Ui, box: Box, field: Picks, picked: tuple[str, ...]) -> tuple[str, ...]:
        if field.id in self._added:
            picked += (self._added.pop(field.id),)
        head = box.row(20, 2)
        if count := _wanted(field, len(picked)):
            colour = MUTED if field.least <= len(picked) <= field.most else WARNING
            ui.label(head.last(ui.measure(count, 12)), count, 12, colour)
        ui.label(head, field.label, 13, MUTED)
        full = f"At most {field.most}." if len(picked) >= field.most else ""
        across = max(1, int(box.room[0] // COLUMN)) if len(field.items) > SHORT_LIST else 1
        if len(field.items) <= SHORT_LIST * across and not field.repeats:
            cells = (*box.row(26, 2).split(across) for _ in field.items[::across])
            for item, cell in zip(field.items, cells, strict=False):
                on = item.id in picked
                refusal = "" if on else item.refusal or full * (field.most != 1)
                if ui.toggle(cell, item.label, on, item.hint, refusal) != on:
                    picked = _without(picked, item.id) if on else (*picked, item.id)[-field.most :]
            box.row(0)
            return picked
        items = {item.id: item for item in field.items}
        for id, times in Counter(picked).items():
            row, known = box.row(26, 2), items.get(id)
            name = known.label if known else id
            if ui.tool(row, f"Remove {name}", "minus", right=True, icon_only=True):
                picked = _without(picked, id)
            if field.repeats and ui.tool(row, f"Another {name}", "plus", True, icon_only=True, refusal=full):
                picked += (id,)
            ui.label(row.inset(4, 0), f"{times} × {name}" if times > 1 else name, hint=known.hint if known else "")
        row = box.row(28)
        if ui.button(row, f"Add to {field.label.lower()}", "plus", refusal=full):
            left = (item for item in field.items if field.repeats or item.id not in picked)
            add = partial(self._added.__setitem__, field.id)
            ui.menu((Entry(i.label, partial(add, i.id), refusal=i.refusal, hint=i.hint) for i in left), row)
        return picked


def _without(picked: tuple[str, ...], id: str) -> tuple[str, ...]:
    last = len(picked) - 1 - picked[::-1].index(id)
    return picked[:last] + picked[last + 1 :]


def _wanted(field: Picks, count: int) -> str:
    if count < field.least < field.most:
        return f"{count} of at least {field.least}"
    return f"{count} of {field.most}" if field.most < 100 else ""


def _place(ui: Ui, box: Box, label: str, needs: float, height: float = 30) -> Box:
    """Beside its caption where there is room for both, and otherwise under it."""
    width = box.room[0]
    if ui.measure(label, 13) <= width * 0.42 - 6 and needs <= width * 0.58:
        return ui.labelled(box, label, height=height)
    ui.paragraph(box, label, 13, MUTED, gap=2)
    return box.row(height)


def _pick(ui: Ui, box: Box, field: Pick, value: str | None) -> str | None:
    if field.diagram:
        value = draw_diagram(ui, box, field.diagram, value or "", field.items) or value
    across = sum(ui.measure(item.label) + 18 for item in field.items[:6])
    if 1 < len(field.items) <= 5 and across <= box.room[0] and not field.diagram:
        return ui.segmented(_place(ui, box, field.label, across), field.label, value, field.items)
    widest = max((ui.measure(item.label) for item in field.items if item.id == value), default=0)
    hint = next((item.hint for item in field.items if item.id == value), "")
    place = _place(ui, box, field.label, min(max(widest + 44, 130), 200))
    return ui.dropdown(place, field.label, value, field.items, hint=hint)
