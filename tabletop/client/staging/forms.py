"""Pieces that the staging panels share."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from tabletop.client.form import Form
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import BAD
from tabletop.rules.core.forms import form_of, hints_of, table_of


class RecordForm:
    """A form for a record, such as a profile, which says only what the user has just changed."""

    def __init__(self) -> None:
        self.made_for: Hashable = None
        self._form = Form(())
        self._model: type[BaseModel] = BaseModel

    def load(self, key: Any, record: Callable[[], BaseModel], armoury: Mapping[str, Any], skip: str = "") -> None:
        """Starts afresh, unless it was made for this `key`."""
        if key != self.made_for:
            self.made_for, self._model = key, type(made := record())
            self._form = Form(field for field in form_of(made, armoury) if field.id != skip)
            self._form.hints = hints_of(self._model)

    def put_last(self, ids: Iterable[str]) -> None:
        last = set(ids)
        self._form.fields = tuple(sorted(self._form.fields, key=lambda field: field.id in last))

    def draw(self, ui: Ui, box: Box) -> dict[str, Any]:
        before = dict(self._form.values)
        self._form.draw(ui, box)
        return table_of(self._model, {id: value for id, value in self._form.values.items() if before.get(id) != value})


def draw_problems(ui: Ui, box: Box, problems: Iterable[str]) -> None:
    for text in problems:
        ui.paragraph(box, text, 13, BAD, most=6)
