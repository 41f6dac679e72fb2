"""Values as JSON: `{"is": "Round", "number": 2}`. Fields at their default are left out."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType
from typing import Any, Generic, TypeVar, cast

import attrs

T = TypeVar("T")

REQUIRED = attrs.NOTHING  # This marks a field that has no default.
_TAG = "is"
_PLAIN = (str, int, float, dict, NoneType)  # JSON has these as they are.
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


@cache
def defaults_of(stored: type) -> Mapping[str, object] | None:
    """Return each field's default, or None if the class is neither an attrs class nor a named tuple."""
    if attrs.has(stored):
        return {field.name: field.default for field in attrs.fields(stored)}
    namespace = vars(stored)
    if "_fields" in namespace:
        return {name: namespace["_field_defaults"].get(name, REQUIRED) for name in namespace["_fields"]}
    return None


def fields_of(value: object) -> dict[str, object] | None:
    stored: type = type(value)
    names = defaults_of(stored)
    return None if names is None else {name: getattr(value, name) for name in names}


def map_fields(whole: T, edit: Callable[[object, str], object]) -> T:
    """Return a copy in which every nested value has been put through `edit` with the name of its field."""

    def walk(value: object, field: str) -> object:
        if isinstance(value, _PLAIN):
            return edit(value, field)
        if (fields := fields_of(value)) is not None:
            value = type(value)(**{name: walk(item, name) for name, item in fields.items()})
        elif isinstance(value, tuple):
            return tuple(walk(item, field) for item in value)
        return edit(value, field)

    return cast(T, walk(whole, ""))


def _tuples(items: list[object]) -> tuple[object, ...]:
    return tuple([_tuples(item) if type(item) is list else item for item in items])


class Codec(Generic[T]):
    """A codec writes and reads values of the stored classes, each of which has a tag."""

    def __init__(self, stored: Mapping[str, type]) -> None:
        self._classes = stored
        self._tags = {stored_class: tag for tag, stored_class in stored.items()}
        self._decoder = json.JSONDecoder(object_hook=self._build)

    def encode(self, value: T) -> str:
        return _ENCODER.encode(self._plain(value))

    def decode(self, text: str) -> T:
        """A tag or a field that is not known raises KeyError or TypeError."""
        value: T = self._decoder.decode(text)
        return value

    def _plain(self, value: object) -> object:
        if isinstance(value, _PLAIN):
            return value
        stored: type = type(value)
        defaults = defaults_of(stored)
        if defaults is None:
            assert isinstance(value, Iterable)
            return [self._plain(item) for item in value]
        plain: dict[str, object] = {_TAG: self._tags[stored]}
        for name, default in defaults.items():
            if (field := getattr(value, name)) != default:
                plain[name] = self._plain(field)
        return plain

    def _build(self, data: dict[str, Any]) -> object:
        if _TAG not in data:
            return data
        for name, value in data.items():
            if type(value) is list:
                data[name] = _tuples(value)
        return self._classes[data.pop(_TAG)](**data)
