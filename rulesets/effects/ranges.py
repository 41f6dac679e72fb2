"""Ranges of a figure, as in `power=..3`, `cash=50..` and `die=4..6`."""

from typing import NamedTuple

from rulesets.errors import InputError, Text
from rulesets.words import LARGEST_NUMBER, fold, parse_number


class Range(NamedTuple):
    """Both ends count, and None leaves an end open."""

    low: int | None = None
    high: int | None = None

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return "..".join("" if end is None else str(end) for end in self)

    def holds(self, value: float) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    def describe(self) -> Text:
        if self.low is None:
            return Text("{n} or less", n=self.high)
        if self.high is None:
            return Text("{n} or more", n=self.low)
        if self.low == self.high:
            return Text("{n}", n=self.low)
        return Text("from {low} to {high}", low=self.low, high=self.high)


def is_range(text: str) -> bool:
    return ".." in fold(text)


def parse_range(word: str, text: str, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> Range:
    """Parse `3`, `..3`, `3..` or `1..3`. An error quotes the whole word, of which `text` is a part."""
    what = Text("a range")
    first, dots, last = fold(text).partition("..")
    if not dots or not (first or last):
        only = parse_number(text, what, least, most)
        return Range(only, only)
    low = parse_number(first, what, least, most) if first else None
    high = parse_number(last, what, least, most) if last else None
    if low is not None and high is not None and low > high:
        near = fold(word).replace(fold(text), str(Range(high, low)))
        raise InputError("bad_effect", "'{word}' has its range backwards. Type `{near:q}`.", word=word, near=near)
    return Range(low, high)
