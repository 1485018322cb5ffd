"""Forms made from a model's own fields, so that settings and profiles need no second description."""

from collections.abc import Mapping
from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from tabletop.rules.core.fields import Field, Flag, Item, Number, Pick, Picks, Text, Value
from tabletop.rules.core.profiles import Named


def form_of(record: BaseModel, armoury: Mapping[str, Any], prefix: str = "") -> tuple[Field, ...]:
    """A field for each plain value, starting at what the record holds. Nested keys are joined with dots."""
    fields: list[Field] = []
    for key, info in type(record).model_fields.items():
        value, id = getattr(record, key), prefix + (info.alias or key)
        if isinstance(value, BaseModel):
            fields += form_of(value, armoury, f"{id}.")
        elif field := _field(id, info, value, armoury):
            fields.append(field)
    return tuple(fields)


def hints_of(model: type[BaseModel]) -> dict[str, str]:
    """What each of its form's fields is for, by id."""
    return {info.alias or key: info.description or "" for key, info in model.model_fields.items()}


def table_of(model: type[BaseModel], values: Mapping[str, Value]) -> dict[str, Any]:
    """A form's values as the table that a file would hold."""
    table: dict[str, Any] = {}
    infos = {info.alias or key: info for key, info in model.model_fields.items()}
    for id, value in values.items():
        key, _, inner = id.partition(".")
        kind = infos[key].annotation
        if inner:
            assert isinstance(kind, type) and issubclass(kind, BaseModel)
            table.setdefault(key, {}).update(table_of(kind, {inner: value}))
        else:
            # A Pick holds text, where the model may want the number that it stands for.
            picked = (grade for grade in _grades(kind) if str(grade) == value)
            table[key] = next(picked, list(value) if isinstance(value, tuple) else value)
    return table


def _grades(kind: Any) -> tuple[Any, ...]:
    if get_origin(kind) is Literal:
        return get_args(kind)
    return tuple(member.value for member in kind) if isinstance(kind, type) and issubclass(kind, Enum) else ()


def _items(marks: Any, armoury: Mapping[str, Any]) -> tuple[Item, ...]:
    names = (*mark.names(armoury) for mark in marks if isinstance(mark, Named))
    return tuple(Item(name, name) for name in names)


def _field(id: str, info: FieldInfo, value: Any, armoury: Mapping[str, Any]) -> Field | None:
    label, kind = info.title or id.replace("_", " ").replace(".", ": ").capitalize(), info.annotation
    if grades := _grades(kind):
        items = tuple(Item(str(g), str(g).replace("-", " ").capitalize(), info.description or "") for g in grades)
        return Pick(id, label, items, str(value))
    if isinstance(value, bool):
        return Flag(id, label, value)
    if isinstance(value, int | float):
        bounds = {name: getattr(m, name) for m in info.metadata for name in ("ge", "gt", "le") if hasattr(m, name)}
        least = bounds.get("ge", bounds["gt"] + 0.01 if "gt" in bounds else -9999)
        return Number(id, label, least, bounds.get("le", 9999), value, whole=kind is int)
    if isinstance(value, str):
        items = _items(info.metadata, armoury)
        return Pick(id, label, (Item("", "None"), *items), value) if items else Text(id, label, value)
    inner = next(iter(get_args(kind)), None)
    if isinstance(value, tuple | list) and get_origin(inner) is Annotated:
        items = _items(get_args(inner), armoury)
        return Picks(id, label, items, tuple(value), repeats=True) if items else None
    return None
