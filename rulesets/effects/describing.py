"""A card's conditions, moments and blanks in plain words, so that a referee can check them against the card."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from rulesets.effects.grammar import lasting
from rulesets.effects.structure import Control, Else, If, Unfilled, When
from rulesets.errors import N_, Text

EffectT = TypeVar("EffectT")

_BLANKS = {
    "amount": N_("an amount that is given"),
    "die": N_("a die"),
    "good": N_("a good that is chosen"),
    "party": N_("a party that is chosen"),
    "camp": N_("a camp that is chosen"),
    "target": N_("a target that is chosen"),
}


def describe_unfilled(effect: Unfilled) -> Text:
    blanks = [Text(_BLANKS[slot.kind]) for slot in effect.slots]
    return Text("`{word}`, with {blanks}", word=effect.word, blanks=blanks)


class Wording(NamedTuple, Generic[EffectT]):
    """These are a game's plain words, each a clause with no full stop."""

    effect: Callable[[EffectT], Text]
    test: Callable[[Any], Text]  # An example is "the target is of Sun".
    moment: Callable[[When], Text]  # An example is "another player buys a stock".
    unfilled: Callable[[Unfilled], Text] = describe_unfilled


def describe_card(card: Sequence[EffectT | Control], wording: Wording[EffectT]) -> list[Text]:
    """Return a clause for each effect that always happens, for each `if` and `else`, and for each `when`."""
    starts = [place for place, word in enumerate(card) if isinstance(word, When)]
    ends = [*starts, len(card)]
    clauses = _branches(card[: ends[0]], wording)
    for start, end in zip(starts, ends[1:], strict=True):
        when = card[start]
        assert isinstance(when, When)
        clauses.append(lasting(describe_when(when, card[start + 1 : end], wording), when.rounds))
    return clauses


def describe_when(when: When, words: Sequence[EffectT | Control], wording: Wording[EffectT]) -> Text:
    moment = wording.moment(when)
    effects = _branches(words, wording)
    if when.rounds:
        return Text("whenever {moment}: {effects}", moment=moment, effects=effects)
    return Text("when {moment}: {effects}", moment=moment, effects=effects)


def _branches(words: Sequence[EffectT | Control], wording: Wording[EffectT]) -> list[Text]:
    clauses: list[Text] = []
    opening: object = None
    for is_opening, run in groupby(words, lambda word: isinstance(word, If | Else)):
        if is_opening:
            *_, opening = run
            continue
        effects = [_effect(word, wording) for word in run]
        if isinstance(opening, If):
            clauses.append(Text("if {test}, {effects}", test=_test(opening, wording), effects=effects))
        elif isinstance(opening, Else):
            clauses.append(Text("otherwise {effects}", effects=effects))
        else:
            clauses += effects
    return clauses


def _effect(word: EffectT | Control, wording: Wording[EffectT]) -> Text:
    assert not isinstance(word, If | Else | When)
    return wording.unfilled(word) if isinstance(word, Unfilled) else wording.effect(word)


def _test(condition: If, wording: Wording[EffectT]) -> Text:
    if condition.die:
        return Text("the die is {pips}", pips=condition.die.describe())
    return Text("the answer is yes") if condition.test is None else wording.test(condition.test)
