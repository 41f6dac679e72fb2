"""Why input was not accepted. Sentences stay templates here; the program translates them."""

from typing import Protocol, Self


def N_(template: str) -> str:
    """Mark a sentence for the translation catalogue, without translating it yet."""
    return template


class Text:
    """A sentence with its blanks, to be put into the reader's language later."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values


class RefereeError(Exception):
    """Anything that a user is told instead of an answer."""

    exit_code = 2
    rule: str | None = None

    def __init__(self, code: str, template: str, /, **values: object) -> None:
        super().__init__(code, template, values)
        self.code = code
        self.text = Text(template, **values)
        self.where: dict[str, object] = {}  # These are its fields in JSON.
        # Each fault in a file of games has its game, if any, and its cause.
        self.faults: list[tuple[str | None, Text]] = []
        self.lines: list[Text] = []  # These lines are shown below the message.
        self.details: list[tuple[int, Text]] = []  # Each fault in a file with several has its row and its cause.

    def inside(self, template: str, /, **where: int) -> Self:
        """Say in which line, row or entry it happened. The template has a blank for `cause`."""
        self.text = Text(template, cause=self.text, **where)
        self.where |= where
        return self


class InputError(RefereeError):
    """The input cannot be understood."""


class Remedy(Protocol):
    """A correction that the referee could enter."""

    def words(self) -> list[str]: ...


class RuleError(RefereeError):
    """The rules refuse it, or need a value that has not been entered."""

    exit_code = 3
    remedy: Remedy | None = None  # This is a correction after which it would be allowed, for `amend --keep`.

    def __init__(self, code: str, rule: str | None, template: str, /, **values: object) -> None:
        super().__init__(code, template, **values)
        self.rule = rule


class LateError(RuleError):
    """The moment for this entry has passed. It might hold at an earlier point in the record."""
