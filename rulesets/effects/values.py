"""The values that fill a card's blanks. An entry stores them, and the rules take them in order with `ask`.

Whoever calls `step` supplies them: `with Values(typed, entry): step(...)`. A blank may be reached at any depth of the
rules, so the supply is a context, as `decimal`'s is. With no supply, every question is a `MissingValueError`.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Literal, NamedTuple, Self

from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.words import LARGEST_NUMBER, aliases, parse_number, pick

BlankKind = Literal["amount", "die", "good", "party", "camp", "target", "answer"]

PIPS = ("1", "2", "3", "4", "5", "6")
YES_OR_NO = (N_("yes"), N_("no"))
_ANSWERS = aliases({"yes": "是 要 好 對", "no": "否 不 不是 不要"})


class Question(NamedTuple):
    kind: BlankKind
    text: Text
    read: Callable[[str], str]  # This checks a typed value, and returns it as it is stored.
    answers: Sequence[str] = ()  # A bot chooses among these, so the rules must accept every one.
    chooser: str | None = None  # In a dealt game, this player answers.

    @property
    def prompt(self) -> Text:
        """Return the question as a menu asks it."""
        if self.chooser:
            return Text("{player} chooses. {question}", player=self.chooser, question=self.text)
        return self.text

    @property
    def labels(self) -> list[Text]:
        """Return the answers as a menu shows them. A name is never translated."""
        is_translated = self.kind in ("answer", "good", "camp")
        return [Text(answer) if is_translated else Text("{names}", names=answer) for answer in self.answers]


class MissingValueError(RuleError):
    def __init__(self, question: Question) -> None:
        super().__init__("missing_value", None, "{question} Add `--with VALUE`.", question=question.text)
        self.question = question
        self.where["blank"] = question.kind
        self.where["answers"] = list(question.answers)


class Values:
    """A supply of values for one entry. `choose` may answer a question in place of the next typed value."""

    def __init__(
        self,
        typed: Sequence[str] = (),
        entry: int | None = None,
        choose: Callable[[Question], str | None] | None = None,
    ) -> None:
        self.left = list(typed)
        self.used: list[str] = []
        self.entry = entry
        self.may_be_kept = True  # This is unset while a bot plays, since the typed values are not for its card.
        self._choose = choose

    def __enter__(self) -> Self:
        self._token = _supply.set(self)
        return self

    def __exit__(self, *_error: object) -> None:
        _supply.reset(self._token)

    def take(self, question: Question) -> str:
        value = self._choose(question) if self._choose else None
        if value is None:
            value = self._next_typed(question)
        self.used.append(value)
        return value

    def _next_typed(self, question: Question) -> str:
        if not self.left:
            raise MissingValueError(question)
        try:
            return question.read(self.left.pop(0))
        except InputError as error:
            error.text = Text("{question} {cause}", question=question.text, cause=error.text)
            raise

    def check_all_used(self) -> None:
        if self.left:
            raise RuleError(
                "value_not_needed", None, "No blank is left for {values}. Type it again without.", values=self.left
            )


_supply: ContextVar[Values | None] = ContextVar("values", default=None)


def ask(question: Question) -> str:
    supply = _supply.get()
    if supply is None:
        raise MissingValueError(question)
    return supply.take(question)


def take_the_rest() -> tuple[str, ...]:
    """Take the values that are left, for a card whose blanks a later entry will reach."""
    supply = _supply.get()
    if supply is None or not supply.may_be_kept:
        return ()
    rest = tuple(supply.left)
    supply.used += rest
    supply.left.clear()
    return rest


def ask_after(kept: list[str], question: Question, *, is_dealt: bool = False) -> str:
    """Answer from values that an earlier entry gave, removing the one that is used, or else `ask`."""
    if not kept or (is_dealt and question.kind == "die"):
        return ask(question)
    return question.read(kept.pop(0))


def entry_number() -> int | None:
    """Return the number of the entry that is being played, or None in a simulation."""
    supply = _supply.get()
    return supply.entry if supply else None


def read_amount(word: str) -> str:
    return str(parse_number(word, Text("an amount"), -LARGEST_NUMBER))


def read_die(word: str) -> str:
    return str(parse_number(word, Text("a die"), 1, 6))


def read_answer(word: str) -> str:
    return pick(word, Text("answer"), _ANSWERS)
