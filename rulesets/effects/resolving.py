"""Working out what a card comes to: its blanks are filled, its branches taken, and the rest is left waiting."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from rulesets.effects.structure import Control, Else, If, Unfilled, When
from rulesets.effects.values import PIPS, YES_OR_NO, BlankKind, Question, ask, read_amount, read_answer, read_die
from rulesets.errors import N_, Text

EffectT = TypeVar("EffectT")

_QUESTIONS = {
    "amount": N_("{card}: {effect}. What is X?"),
    "good": N_("{card}: {effect}. Which good?"),
    "party": N_("{card}: {effect}. Which party?"),
    "camp": N_("{card}: {effect}. Which camp?"),
    "target": N_("{card}: {effect}. Who?"),
}


class Choices(NamedTuple):
    """These are the values that a blank good, party, camp or target can take."""

    read: Callable[[str], str]
    answers: Sequence[str]


class Later(NamedTuple):
    """This is a `when` with the words that it leaves waiting."""

    when: When
    words: tuple[Any, ...]


class Reading(NamedTuple, Generic[EffectT]):
    """This is what a game supplies while one card is played. Its functions look at the table as it is when called."""

    card: object  # This is the card's name, or a Text, for the questions.
    parse_effect: Callable[[str], EffectT]
    holds: Callable[[Any], bool]
    choices: Callable[[BlankKind, Unfilled], Choices]
    describe: Callable[[EffectT | Unfilled], object] = str
    chooser: str | None = None
    ask: Callable[[Question], str] = ask
    amount_reader: Callable[[Unfilled], Callable[[str], str]] = lambda _word: read_amount


def resolve(card: Sequence[EffectT | Control], reading: Reading[EffectT]) -> Iterator[EffectT | Later]:
    """Yield what the card comes to. Apply each effect before taking the next, since a later test may depend on it."""
    pips: list[str] = []

    def die() -> str:
        if not pips:
            text = Text("{card}: what does the die show?", card=reading.card)
            pips.append(reading.ask(Question("die", text, read_die, PIPS)))
        return pips[0]

    is_taken = True
    for place, word in enumerate(card):
        if isinstance(word, When):
            yield from _laid(card[place:])
            return
        if isinstance(word, If):
            if word.die:
                is_taken = word.die.holds(int(die()))
            elif word.test is None:
                is_taken = reading.ask(_yes_or_no(card[place + 1 :], reading)) == "yes"
            else:
                is_taken = reading.holds(word.test)
        elif isinstance(word, Else):
            is_taken = not is_taken
        elif is_taken and isinstance(word, Unfilled):
            values = [die() if kind == "die" else reading.ask(_blank(kind, word, reading)) for kind, *_ in word.slots]
            yield reading.parse_effect(word.filled(values))
        elif is_taken and not isinstance(word, Unfilled):
            yield word


def _laid(words: Sequence[object]) -> Iterator[Later]:
    starts = [(place, word) for place, word in enumerate(words) if isinstance(word, When)]
    ends = [place for place, _when in starts[1:]] + [len(words)]
    for (start, when), end in zip(starts, ends, strict=True):
        yield Later(when, tuple(words[start + 1 : end]))


def _blank(kind: BlankKind, word: Unfilled, reading: Reading[EffectT]) -> Question:
    text = Text(_QUESTIONS[kind], card=reading.card, effect=reading.describe(word))
    read, answers = Choices(reading.amount_reader(word), ()) if kind == "amount" else reading.choices(kind, word)
    return Question(kind, text, read, answers, reading.chooser)


def _yes_or_no(following: Sequence[EffectT | Control], reading: Reading[EffectT]) -> Question:
    branch: list[object] = []
    for word in following:
        if isinstance(word, If | Else | When):
            break
        branch.append(reading.describe(word))
    text = Text("{card}: yes or no? With yes: {effects}.", card=reading.card, effects=branch)
    return Question("answer", text, read_answer, YES_OR_NO, reading.chooser)
