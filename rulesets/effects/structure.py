"""A card is a flat list of words: a game's own effects, and the words here, which ask, check and wait.

An `if` runs to the next `if` or `when`, and a `when` to the next `when`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from rulesets.effects.grammar import join_effect, nearest_form, split_effect
from rulesets.effects.ranges import Range, parse_range
from rulesets.effects.values import BlankKind
from rulesets.errors import InputError
from rulesets.words import fold, split

EffectT = TypeVar("EffectT")

MOST_WORDS = 40
_KEYWORDS = ("if", "else", "when")
_SLOT = re.compile(r"(?<![^-+=:@./])(?:_|(?:[0-9]+:)?die)(?![^-+=:@~%/])", re.IGNORECASE)
_EXAMPLES = {"amount": "1", "die": "1", "good": "gold", "party": "Sun", "camp": "blue"}


class If(NamedTuple):
    test: Any = None  # This is the game's own test. With neither it nor `die`, the answer is `yes` or `no`.
    die: Range | None = None

    def __str__(self) -> str:
        if self.die:
            return f"if die={self.die}"
        return "if _" if self.test is None else f"if {self.test}"


class Else(NamedTuple):
    def __str__(self) -> str:
        return "else"


class When(NamedTuple):
    moment: str
    only: str | None = None  # This narrows the moment, as `stocks` does in `buy=stocks`.
    whom: Any = None  # This is the game's own group of those who do it, if not the bearer.
    rounds: int | None = None

    def __str__(self) -> str:
        moment = f"{self.moment}={self.only}" if self.only else self.moment
        return f"when {join_effect(moment, self.whom, self.rounds)}"


class Slot(NamedTuple):
    """A slot is the place of one blank or die in a word."""

    kind: BlankKind
    start: int
    end: int


class Unfilled(NamedTuple):
    """This is an effect with blanks, which is kept as text until they are filled."""

    word: str
    slots: tuple[Slot, ...]

    def __str__(self) -> str:
        return self.word

    def renamed(self, names: Mapping[str, str]) -> "Unfilled":
        """Return the word with new names for the players in it."""
        word = self.word
        slots = self.slots
        for found in reversed(list(re.finditer(r"(?:(?<=@)|(?<=^swap=))[^@/~]+", word))):
            name = names.get(found[0], found[0])
            word = word[: found.start()] + name + word[found.end() :]
            shift = len(name) - len(found[0])
            slots = tuple(
                Slot(slot.kind, slot.start + shift, slot.end + shift) if slot.start >= found.end() else slot
                for slot in slots
            )
        return Unfilled(word, slots)

    def filled(self, values: Sequence[str]) -> str:
        """Return the word with a value in each slot. A negative amount turns the sign before it."""
        word = self.word
        for slot, value in reversed(list(zip(self.slots, values, strict=True))):
            before = word[: slot.start]
            each, colon, _die = word[slot.start : slot.end].partition(":")
            text = str(int(each) * int(value)) if colon else value
            if slot.kind == "amount" and text.startswith("-") and before.endswith(("+", "-")):
                before = before[:-1] + ("-" if before.endswith("+") else "+")
                text = text[1:]
            word = before + text + word[slot.end :]
        return word


Control = If | Else | When | Unfilled
STORED: dict[str, type] = {"If": If, "Else": Else, "When": When, "Unfilled": Unfilled, "Slot": Slot, "Range": Range}


class Notation(NamedTuple, Generic[EffectT]):
    """This is what a game supplies so that its cards can be read. Its parsers raise InputError."""

    parse_effect: Callable[[str], EffectT]
    parse_test: Callable[[str], object]
    moments: Mapping[str, str]  # Each has its plain words, marked with N_, which may have blanks for `who` and `only`.
    blank_kind: Callable[[str, str], BlankKind | None]  # This is given the folded text before and after a `_`.
    example_target: str  # This stands in for a blank target while the rest of its word is checked.
    check_moment: Callable[[When], When] = lambda when: when  # This parses `only` and `whom`, which come as text.


def parse_card(words: Sequence[str], notation: Notation[EffectT]) -> tuple[EffectT | Control, ...]:
    if len(words) > MOST_WORDS:
        raise InputError(
            "too_large", "A card has at most {most} words; this one has {n}.", most=MOST_WORDS, n=len(words)
        )
    card: list[EffectT | Control] = []
    rest = iter(words)
    for word in rest:
        key = fold(word)
        if key == "if":
            card.append(_parse_if(next(rest, ""), notation))
        elif key == "when":
            card.append(_parse_when(next(rest, ""), notation))
        elif key == "else":
            card.append(Else())
        else:
            card.append(_parse_effect(word, notation))
    _check_structure(card)
    return tuple(card)


def _parse_if(word: str, notation: Notation[EffectT]) -> If:
    if not word or fold(word) in _KEYWORDS:
        raise InputError("bad_effect", "An `if` needs a test and an effect, as in `if die=4..6 EFFECT`.")
    if fold(word) == "_":
        return If()
    figure, *pips = split(word, "=", 1)
    if fold(figure) == "die":
        return If(die=parse_range(word, "".join(pips), 1, 6))
    return If(notation.parse_test(word))


def _parse_when(word: str, notation: Notation[EffectT]) -> When:
    what, whom, rounds = split_effect(word, ())
    moment, *only = split(fold(what), "=", 1)
    if moment not in notation.moments:
        raise InputError(
            "bad_effect",
            "'{word}' is not a moment. The nearest that works is `when {near}`. The moments are: {moments}.",
            word=word,
            near=nearest_form(moment, notation.moments),
            moments=list(notation.moments),
        )
    return notation.check_moment(When(moment, only[0] if only else None, whom, rounds))


def _parse_effect(word: str, notation: Notation[EffectT]) -> EffectT | Unfilled:
    key = fold(word)
    if key.startswith(("mark=", "unmark=")):
        return notation.parse_effect(word)
    if re.search(r"[-+]\?", key):
        near = re.sub(r"(?<=[-+])\?", "_", key)
        raise InputError("bad_effect", "'{word}' is not an effect. A blank is `_`: `{near:q}`.", word=word, near=near)
    if "_" not in key and "die" not in key:
        return notation.parse_effect(word)
    text = unicodedata.normalize("NFKC", word).strip()
    slots = tuple(_slots(text, notation))
    if not slots:
        return notation.parse_effect(word)
    unfilled = Unfilled(text, slots)
    example = unfilled.filled([_EXAMPLES.get(slot.kind, notation.example_target) for slot in slots])
    try:
        notation.parse_effect(example)
    except InputError as error:
        if error.text.values.get("word") == example:
            error.text.values["word"] = word
        raise
    return unfilled


def _slots(text: str, notation: Notation[EffectT]) -> Iterable[Slot]:
    for found in _SLOT.finditer(text):
        kind = notation.blank_kind(fold(text[: found.start()]), fold(text[found.end() :]))
        if found[0] == "_" and kind:
            yield Slot(kind, *found.span())
        elif kind == "amount":
            yield Slot("die", *found.span())


def _check_structure(card: Sequence[object]) -> None:
    is_in_if = False
    for word, following in zip(card, [*card[1:], None], strict=False):
        if not isinstance(word, If | Else | When):
            continue
        if isinstance(word, Else) and not is_in_if:
            raise InputError("bad_effect", "This `else` has no `if`. The form is `if TEST EFFECT else EFFECT`.")
        is_in_if = isinstance(word, If)
        is_if_in_when = isinstance(word, When) and isinstance(following, If)
        if (following is None or isinstance(following, If | Else | When)) and not is_if_in_when:
            raise InputError(
                "bad_effect", "`{word}` needs an effect after it. For no effect, type `{word} none`.", word=str(word)
            )


def card_words(card: Iterable[object]) -> list[str]:
    """Return the words that `parse_card` reads back as this card."""
    words: list[str] = []
    for word in card:
        words += str(word).split(" ", 1) if isinstance(word, If | When) else [str(word)]
    return words


def plain_effects(card: Iterable[EffectT | Control]) -> list[EffectT]:
    """Return the card's effects that have no blank, from every branch and moment."""
    return [word for word in card if not isinstance(word, Control)]


def is_plain(card: Iterable[object]) -> bool:
    return not any(isinstance(word, Control) for word in card)


def has_blank_amount(card: Iterable[object]) -> bool:
    return any(slot.kind == "amount" for word in card if isinstance(word, Unfilled) for slot in word.slots)
