"""Seeded choices that are the same on every machine: of `random`, only `random()` promises that."""

from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import TypeVar

T = TypeVar("T")


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _item: rng.random())


def one_of(rng: Random, items: Sequence[T]) -> T:
    return items[floor(rng.random() * len(items))]
