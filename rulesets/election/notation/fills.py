"""Printed values as `fill` takes them: for one card, or for a whole line, as in `Ann/all level=3,4,,,5,2`."""

import re
from collections.abc import Callable, Iterator, Sequence

from rulesets.election.actions import Fill
from rulesets.election.cards import DISTRICTS, EVERY_DISTRICT, CardWord, Effect, Target
from rulesets.election.notation.targets import parse_line, parse_target
from rulesets.election.state import State
from rulesets.errors import InputError
from rulesets.words import split

ParseEffects = Callable[[Sequence[str]], tuple[CardWord, ...]]


def parse_fill(state: State, target: str, words: Sequence[str], parse: ParseEffects) -> Fill:
    if owner := parse_line(state, target):
        values = [value for word in words for value in _along_line(owner, word, parse)]
        return Fill(Target(owner, EVERY_DISTRICT), tuple(values))
    values = [_printed_value(word, parse) for word in words]
    district_awaited = len(state.races) if state.phase == "count" else 0
    return Fill(parse_target(state, target, district_awaited), tuple(values))


def _printed_value(word: str, parse: ParseEffects) -> Effect:
    value, *others = parse([word])
    if (
        others
        or not isinstance(value, Effect)
        or value.what not in ("level", "party", "share")
        or value.to is None
        or value.at
    ):
        raise InputError("usage", "'{word}' cannot be filled in. Type level=N, party=NAME or share=N.", word=word)
    return value


def _along_line(owner: str, word: str, parse: ParseEffects) -> Iterator[Effect]:
    key, *rest = split(word, "=", 1)
    cells = [cell.strip() for cell in re.split("[,，、]", rest[0])] if rest else []
    if len(cells) != len(DISTRICTS) or not any(cells):
        raise InputError(
            "usage",
            "'{word}' needs six values, for districts 1 to 6. Leave empty any to skip, as in `level=3,4,,,5,2`.",
            word=word,
        )
    for district, cell in zip(DISTRICTS, cells, strict=True):
        if cell:
            yield _printed_value(f"{key}={cell}", parse)._replace(at=Target(owner, district))
