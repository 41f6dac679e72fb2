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
    """The pieces of an effect, as they were typed."""

    what: str
    whom: str | None
    rounds: int | None


class Group(NamedTuple, Generic[Word_co]):
    """The group on which an effect acts, such as `all`, `party=Sun` or `most=cash`. Each game lists its words."""

    word: Word_co
    value: str | None = None
    colon: bool = False  # This is never stored. It is set for printing, if the word could be read as a player's name.

    def __str__(self) -> str:
        text = self.word if self.value is None else f"{self.word}={self.value}"
        return f":{text}" if self.colon else text


def names_player(word: str, seats: Iterable[str]) -> bool:
    """Whether the word is a player's name, or the start of one."""
    key = fold(word)
    return bool(key) and any(fold(name).startswith(key) for name in seats)


def split_effect(word: str, seats: Sequence[str], *, may_keep_tilde: bool = False) -> Parts:
    """Split an effect into its parts. With `may_keep_tilde`, a WHAT with no @ keeps its ~, as a party's name may."""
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
    if names_player(name, seats) and not has_tilde("".join(district)):  # Any ~ is in the name.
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
    """Build the word that `split_effect` takes apart."""
    word = f"{what}@{whom}" if whom else what
    return f"{word}~{rounds}" if rounds else word


def lasts_no_time(word: str, without: str) -> InputError:
    """Refuse a ~ on an effect that cannot be taken back."""
    return InputError(
        "bad_effect",
        "'{word}' happens once, so it takes no ~. Type `{without:q}`, and a `mark` to remember anything more.",
        word=word,
        without=without,
    )


def group_words(whom: str, seats: Sequence[str]) -> tuple[str, str | None] | None:
    """Split a WHOM into a folded group word and its value. Return None if it names a player."""
    before, *after_colon = split(whom, ":", 1)
    if after_colon and not before:
        (whom,) = after_colon
    elif names_player(whom, seats):
        return None
    word, *value = split(whom, "=", 1)
    return fold(word), value[0] if value else None


def is_surely_group(whom: str) -> bool:
    """Whether the text has a colon or an equals sign, which no name may have."""
    return ":" in fold(whom) or "=" in fold(whom)


def nearest_form(word: str, forms: Iterable[str]) -> str:
    """Return the valid form that is most like the typed word."""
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
    """Parse an amount such as `5` or `50%`. An error quotes the whole effect, `word`."""
    digits = fold(text)
    if digits == "%":
        example = re.sub("[%％]", "50%", word, count=1)
        raise InputError("bad_effect", "A % needs its number, as in `{example:q}`.", example=example)
    return Amount(parse_number(digits.removesuffix("%"), Text("an amount")), digits.endswith("%"))


def percent_of(value: int, percent: int) -> int:
    """Return a percentage of the value, rounded toward zero."""
    size = abs(value * percent) // 100
    return size if value * percent >= 0 else -size


def check_limit(value: int, effect: object) -> None:
    """Refuse an effect that takes a number past the limit."""
    if abs(value) > LARGEST_NUMBER:
        raise RuleError(
            "past_limit",
            None,
            "`{effect}` would take a number to {value:,}, past the limit of 1,000,000. Type a smaller amount.",
            effect=str(effect),
            value=value,
        )


def extremes(values: Mapping[T, int], *, is_most: bool) -> list[T]:
    """Return every key that has the greatest value, or the least."""
    if not values:
        return []
    extreme = max(values.values()) if is_most else min(values.values())
    return [key for key, value in values.items() if value == extreme]


# How long


def last_round(this_round: int, rounds: int) -> int:
    """Return the last round of an effect. `~1` ends with this round, or with round 1 if play has not begun."""
    return max(this_round, 1) + rounds - 1


def lasting(change: Text, rounds: int | None) -> Text:
    """Add how long a change lasts to its description."""
    if not rounds:
        return change
    if rounds == 1:
        return Text("{change}, until this round ends", change=change)
    if rounds == 2:
        return Text("{change}, until the next round ends", change=change)
    return Text("{change}, for {n} rounds counting this one", change=change, n=rounds)


# Marks are reminders of what we cannot compute. The referee settles them by hand before the game is decided.


class Mark(NamedTuple):
    text: str
    until: int | None = None  # This is its last round.


Marks = tuple[Mark, ...]


class StandingMark(TypedDict):
    """A mark with no last round, which may bear on who wins."""

    bearer: str
    mark: str


def standing(bearer: str, marks: Marks) -> list[StandingMark]:
    return [{"bearer": bearer, "mark": mark.text} for mark in marks if not mark.until]


def unsettled(marks: Sequence[StandingMark]) -> Text:
    """Warn, beside a verdict, that it takes no account of these marks."""
    listed = [Text("{mark} on {bearer}", **mark) for mark in marks]
    return Text("This result takes no account of the marks that still stand: {marks}.", marks=listed)


def parse_mark(word: str, typed: str) -> str:
    """Check and tidy a mark's text. An error quotes the whole effect, `word`."""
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
    """Remove the mark with this text, or every mark if the text is None."""
    return tuple(mark for mark in marks if text is not None and fold(mark.text) != fold(text))


def with_mark(marks: Marks, new: Mark) -> Marks:
    """The same mark again is still one mark, which lasts as long as either would."""
    for n, old in enumerate(marks):
        if fold(old.text) == fold(new.text):
            until = max(old.until, new.until) if old.until and new.until else None
            return (*marks[:n], Mark(old.text, until), *marks[n + 1 :])
    return (*marks, new)


def ending_marks(marks: Marks, ended_round: int) -> Marks:
    """Return the marks that do not outlast this round."""
    return tuple(mark for mark in marks if mark.until and mark.until <= ended_round)


def mark_texts(marks: Marks) -> list[Text]:
    """Describe each mark, with its last round if it has one."""
    return [
        Text("{mark} (to round {n})", mark=mark.text, n=mark.until) if mark.until else Text("{mark}", mark=mark.text)
        for mark in marks
    ]


def reminder(bearer: str, marks: Marks) -> Text:
    return Text("Remember: {bearer} is marked {marks}.", bearer=bearer, marks=mark_texts(marks))
