"""Dice as they are typed: for a play, a press conference and the count."""

from collections.abc import Sequence

from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Count
from rulesets.errors import Text
from rulesets.words import fold, parse_number, split

_YES = ("yes", "y", "是", "要")
_NO = ("no", "n", "不", "否")


def parse_die(word: str) -> int:
    return parse_number(word, Text("a die"), 1, 6)


def parse_district(word: str) -> int:
    return parse_number(word, Text("a district"), 1, 6)


def parse_conference(word: str, *, is_dealt: bool = False) -> int:
    if is_dealt and fold(word) in _YES:
        return TURN_UP
    if fold(word) in _NO:
        return NO_CONFERENCE
    return parse_die(word)


def split_play(words: Sequence[str]) -> tuple[int | None, Sequence[str]]:
    """Split what follows a play's first die into the press conference, if it is given, and the effects."""
    if not words:
        return None, words
    first = fold(words[0])
    if first in _NO or first[:1].isdigit():
        return parse_conference(words[0]), words[1:]
    return NO_CONFERENCE, words  # Effects with no second die mean that none was held.


def parse_count(words: Sequence[str]) -> Count:
    """Each word is `DISTRICT=DIE`, or a bare die."""
    parts = [split(word, "=", 1) for word in words]
    dice = [(parse_district(part[0]), parse_die(part[1])) for part in parts if len(part) == 2]
    bare = [parse_die(part[0]) for part in parts if len(part) == 1]
    return Count(tuple(sorted(dice)), tuple(bare))
