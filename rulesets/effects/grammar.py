"""What the effects of every game share. An effect is WHAT[@WHOM][~ROUNDS].

A new word never takes the place of a name: `@self` is still a player called Selfie, and `@:self` is always the group.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Generic, NamedTuple, TypedDict, TypeVar

from rulesets.errors import InputError, RuleError, Text
from rulesets.words import LARGEST_NUMBER, LONGEST_NAME, fold, has_control, parse_number, split

T = TypeVar("T")
Word_co = TypeVar("Word_co", bound=str, covariant=True)

_TILDES = "~～〜"


class Parts(NamedTuple):
    """An effect in its pieces, as they were typed."""

    what: str
    whom: str | None
    rounds: int | None


class Group(NamedTuple, Generic[Word_co]):
    """Whom an effect acts on, if not someone named: `all`, `party=Sun`, `most=cash`. Each game lists its words."""

    word: Word_co
    value: str | None = None
    colon: bool = False  # never stored: it is set as a command is printed, if a name would be in the way

    def __str__(self) -> str:
        text = self.word if self.value is None else f"{self.word}={self.value}"
        return f":{text}" if self.colon else text


def names_player(word: str, seats: Iterable[str]) -> bool:
    """Whether the word is a player's name, or the start of one."""
    key = fold(word)
    return bool(key) and any(fold(name).startswith(key) for name in seats)


def split_effect(word: str, seats: Sequence[str], *, may_keep_tilde: bool = False) -> Parts:
    """With `may_keep_tilde`, a WHAT with no @ keeps any ~ as its own, as the name of a party does."""
    what, *after_at = split(word, "@", 1)
    if not after_at:
        if may_keep_tilde:
            return Parts(what, None, None)
        what, rounds = _split_rounds(word, what)
        return Parts(what, None, rounds)
    if not what:
        raise InputError("bad_effect", "Attach '{word}' to its effect, with no space before the @.", word=word)
    (whom,) = after_at
    name, *district = split(whom, "/", 1)
    if names_player(name, seats) and not has_tilde("".join(district)):  # any ~ is in the name
        return Parts(what, whom, None)
    whom, rounds = _split_rounds(word, whom)
    return Parts(what, whom, rounds)


def has_tilde(text: str) -> bool:
    return any(tilde in text for tilde in _TILDES)


def _split_rounds(word: str, text: str) -> tuple[str, int | None]:
    if not has_tilde(text):
        return text, None
    place = max(text.rfind(tilde) for tilde in _TILDES)
    digits = fold(text[place + 1 :])
    if not (place and re.fullmatch(r"[0-9]{1,2}", digits) and int(digits)):
        raise InputError(
            "bad_effect",
            "'{word}' is not an effect. A ~ comes last, attached, with a number of rounds: ~1 is for this round.",
            word=word,
        )
    return text[:place].strip(), int(digits)


def join_effect(what: str, whom: object, rounds: int | None) -> str:
    """The word that `split_effect` takes apart."""
    word = f"{what}@{whom}" if whom else what
    return f"{word}~{rounds}" if rounds else word


def lasts_no_time(word: str, without: str) -> InputError:
    """For a ~ on an effect that cannot be taken back."""
    return InputError(
        "bad_effect",
        "'{word}' happens once, so it takes no ~. Type `{without:q}`, and a `mark` to remember anything more.",
        word=word,
        without=without,
    )


def group_words(whom: str, seats: Sequence[str]) -> tuple[str, str | None] | None:
    """A WHOM as a folded word and its value, to look up among the game's groups. None where a name is in the way."""
    before, *after_colon = split(whom, ":", 1)
    if after_colon and not before:
        (whom,) = after_colon
    elif names_player(whom, seats):
        return None
    word, *value = split(whom, "=", 1)
    return fold(word), value[0] if value else None


def is_surely_group(whom: str) -> bool:
    """No name has a colon or an equals sign."""
    return ":" in fold(whom) or "=" in fold(whom)


def nearest_form(word: str, forms: Iterable[str]) -> str:
    """Of some effects that work, the one most like what was typed."""
    return max(forms, key=lambda form: SequenceMatcher(None, fold(word), fold(form)).ratio())


def not_an_effect(word: str, forms: Iterable[str]) -> InputError:
    return InputError(
        "bad_effect",
        "'{word}' is not an effect. The nearest that works is `{near:q}`; `help effects` has them all.",
        word=word,
        near=nearest_form(word, forms),
    )


# Amounts


class Amount(NamedTuple):
    n: int
    is_percent: bool


def parse_amount(word: str, text: str) -> Amount:
    """`5` or `50%`, in the effect `word`."""
    digits = fold(text)
    if digits == "%":
        example = re.sub("[%％]", "50%", word, count=1)
        raise InputError("bad_effect", "A % needs its number, as in `{example:q}`.", example=example)
    return Amount(parse_number(digits.removesuffix("%"), Text("an amount")), digits.endswith("%"))


def percent_of(value: int, percent: int) -> int:
    """Rounded toward zero."""
    size = abs(value * percent) // 100
    return size if value * percent >= 0 else -size


def check_limit(value: int, effect: object) -> None:
    """For what an effect has made of a number."""
    if abs(value) > LARGEST_NUMBER:
        raise RuleError(
            "past_limit",
            None,
            "`{effect}` would take a number to {value:,}, past the limit of 1,000,000. Type a smaller amount.",
            effect=str(effect),
            value=value,
        )


def extremes(values: Mapping[T, int], *, is_most: bool) -> list[T]:
    """Those with the most, or the least. Ties all count."""
    if not values:
        return []
    extreme = max(values.values()) if is_most else min(values.values())
    return [key for key, value in values.items() if value == extreme]


# How long


def last_round(this_round: int, rounds: int) -> int:
    """`~1` ends with this round. Before the first, that is the first."""
    return max(this_round, 1) + rounds - 1


def lasting(change: Text, rounds: int | None) -> Text:
    """A change in plain words, with how long it lasts."""
    if not rounds:
        return change
    if rounds == 1:
        return Text("{change}, until this round ends", change=change)
    if rounds == 2:
        return Text("{change}, until the next round ends", change=change)
    return Text("{change}, for {n} rounds counting this one", change=change, n=rounds)


# Marks: reminders of what we cannot compute. The referee settles them by hand before the game is decided.


class Mark(NamedTuple):
    text: str
    until: int | None = None  # its last round


Marks = tuple[Mark, ...]


class StandingMark(TypedDict):
    """A mark with no last round, which may bear on who wins."""

    bearer: str
    mark: str


def standing(bearer: str, marks: Marks) -> list[StandingMark]:
    return [{"bearer": bearer, "mark": mark.text} for mark in marks if not mark.until]


def unsettled(marks: Sequence[StandingMark]) -> Text:
    """For the line beside a verdict."""
    listed = [Text("{mark} on {bearer}", **mark) for mark in marks]
    return Text("This result takes no account of the marks that still stand: {marks}.", marks=listed)


def parse_mark(word: str, typed: str) -> str:
    """The text of the effect `word`."""
    text = " ".join(typed.split())
    has_notation = any(sign in fold(text) for sign in "@,、") or has_tilde(text)
    if not text or has_notation or has_control(text) or len(text) > LONGEST_NAME:
        raise InputError(
            "bad_effect",
            "'{word}' is not a mark. Its text has 1 to 80 characters and no @, ~ or comma, as in `mark=immune`.",
            word=word,
        )
    return text


def without_mark(marks: Marks, text: str | None) -> Marks:
    """With no text, every mark goes."""
    return tuple(mark for mark in marks if text is not None and fold(mark.text) != fold(text))


def with_mark(marks: Marks, new: Mark) -> Marks:
    """The same mark again is still one mark, which lasts as long as either would."""
    for n, old in enumerate(marks):
        if fold(old.text) == fold(new.text):
            until = max(old.until, new.until) if old.until and new.until else None
            return (*marks[:n], Mark(old.text, until), *marks[n + 1 :])
    return (*marks, new)


def ending_marks(marks: Marks, ended_round: int) -> Marks:
    """Those that do not outlast this round."""
    return tuple(mark for mark in marks if mark.until and mark.until <= ended_round)


def mark_texts(marks: Marks) -> list[Text]:
    """As a reminder reads them."""
    return [
        Text("{mark} (to round {n})", mark=mark.text, n=mark.until) if mark.until else Text("{mark}", mark=mark.text)
        for mark in marks
    ]


def reminder(bearer: str, marks: Marks) -> Text:
    return Text("Remember: {bearer} is marked {marks}.", bearer=bearer, marks=mark_texts(marks))
