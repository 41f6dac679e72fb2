"""A card's conditions, moments and blanks in plain words, so that a referee can check them against the card."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from rulesets.effects.structure import Control, Else, If, Slot, Unfilled, When
from rulesets.errors import Text

EffectT = TypeVar("EffectT")

_STAND_IN = 97  # This takes the place of a blank amount while its effect is parsed, and is then shown as X.
_SHOWN = {str(_STAND_IN): "X", f"{_STAND_IN}%": "X%"}


def with_stand_in(effect: Unfilled) -> Unfilled:
    """Return the effect with a number in place of its blank amount or die, for `with_x` to take out again."""
    for place, slot in enumerate(effect.slots):
        if slot.kind in ("amount", "die"):
            word = f"{effect.word[: slot.start]}{_STAND_IN}{effect.word[slot.end :]}"
            shift = len(word) - len(effect.word)
            later = [Slot(kind, start + shift, end + shift) for kind, start, end in effect.slots[place + 1 :]]
            return Unfilled(word, (*effect.slots[:place], *later))
    return effect


def with_x(change: Text, effect: Unfilled) -> Text:
    """Show the stand-in as X in an effect's description, and say where X comes from."""
    for slot in effect.slots:
        each, colon, _die = effect.word[slot.start : slot.end].partition(":")
        if slot.kind == "amount":
            source = Text("a number that is given")
        elif slot.kind == "die":
            source = Text("{n} times the die", n=each) if colon else Text("the die")
        else:
            continue
        return Text("{change} (X is {source})", change=_showing_x(change), source=source)
    return change


def _showing_x(text: Text) -> Text:
    values = {
        key: _showing_x(value) if isinstance(value, Text) else _SHOWN.get(str(value), value)
        for key, value in text.values.items()
    }
    return Text(text.template, **values)


class Wording(NamedTuple, Generic[EffectT]):
    """These are a game's plain words, each a clause with no full stop."""

    effect: Callable[[EffectT], Text]
    test: Callable[[Any], Text]  # An example is "the target is of Sun".
    moment: Callable[[When], Text]  # An example is "another player buys a stock in this round".
    unfilled: Callable[[Unfilled], Text]


def describe_card(card: Sequence[EffectT | Control], wording: Wording[EffectT]) -> list[Text]:
    """Return a clause for each effect that always happens, for each `if` and `else`, and for each `when`."""
    starts = [place for place, word in enumerate(card) if isinstance(word, When)]
    ends = [*starts, len(card)]
    clauses = _branches(card[: ends[0]], wording)
    for start, end in zip(starts, ends[1:], strict=True):
        when = card[start]
        assert isinstance(when, When)
        clauses.append(describe_when(when, card[start + 1 : end], wording))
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
