"""Printed values as `fill` takes them."""

from collections.abc import Callable, Sequence

from rulesets.election.actions import Fill
from rulesets.election.cards import CardWord, Effect
from rulesets.election.notation.targets import parse_target
from rulesets.election.state import State
from rulesets.errors import InputError

ParseEffects = Callable[[Sequence[str]], tuple[CardWord, ...]]


def parse_fill(state: State, target: str, words: Sequence[str], parse: ParseEffects) -> Fill:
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
