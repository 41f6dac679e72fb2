"""Seeded choices that are the same on every machine: of `random`, only `random()` promises that."""

from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import TypeVar

T = TypeVar("T")


def shuffled(chance: Random, items: Iterable[T]) -> list[T]:
    draw = chance.random
    return sorted(items, key=lambda _item: draw())


def one_of(chance: Random, items: Sequence[T]) -> T:
    return items[floor(chance.random() * len(items))]
