"""Values as JSON: `{"is": "Round", "number": 2}`. Fields at their default are left out."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import attrs

_TAG = "is"


def fields(value: object) -> dict[str, object] | None:
    """The fields of an attrs value or a named tuple, with their defaults."""
    kind: Any = type(value)
    return _fields(kind)


@cache
def _fields(kind: Any) -> dict[str, object] | None:
    if attrs.has(kind):
        return {field.name: field.default for field in attrs.fields(kind)}
    if hasattr(kind, "_fields"):
        return {name: kind._field_defaults.get(name, attrs.NOTHING) for name in kind._fields}
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | dict):
        return value
    if (defaults := fields(value)) is not None:
        given = ((name, getattr(value, name), default) for name, default in defaults.items())
        return {
            _TAG: type(value).__name__,
            **{name: _plain(field) for name, field, default in given if field != default},
        }
    return None if value is None else [_plain(item) for item in value]


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def encode(value: object) -> str:
    return _ENCODER.encode(_plain(value))


def _tuples(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuples(item) if type(item) is list else item for item in items])


def decoder(classes: Iterable[type]) -> Callable[[str], Any]:
    by_name = {kind.__name__: kind for kind in classes}

    def build(data: dict[str, Any]) -> Any:
        if _TAG not in data:
            return data
        for name, value in data.items():
            if type(value) is list:
                data[name] = _tuples(value)
        return by_name[data.pop(_TAG)](**data)

    return json.JSONDecoder(object_hook=build).decode
