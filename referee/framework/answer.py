"""What a command says. Rendering waits until the database is free again."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from referee.journal.database import StorageError
from referee.text.language import _, render
from rulesets.errors import RefereeError, RuleError
from solvers.budget import BudgetError

YES, NO, UNREADABLE, ILLEGAL, UNUSABLE, OUT_OF_BUDGET = range(6)

Data = Mapping[str, object]  # a JSON object


class Answer(NamedTuple):
    data: Callable[[], Data]
    text: Callable[[], str]
    code: int = YES
    verbatim: bool = False  # a script or a file, which is never wrapped to the terminal
    problem: RefereeError | None = None
    closing: Callable[[], str] | None = None  # what comes next, which stays below any warning or reminder
    aside: Callable[[], str] | None = None  # for standard error, beside a text that is verbatim


class Reply(NamedTuple):
    """An answer, and how its line asked for it."""

    answer: Answer
    json: bool
    language: str


def said(text: Callable[[], str], **data: object) -> Answer:
    return Answer(lambda: data, text)


def _printable(text: str) -> str:
    """A message may quote anything that was typed."""
    return "".join(letter if letter.isprintable() or letter == "\u3000" else ascii(letter)[1:-1] for letter in text)


def _exit_code(problem: RefereeError) -> int:
    match problem:
        case RuleError():
            return ILLEGAL
        case StorageError():
            return UNUSABLE
        case BudgetError():
            return OUT_OF_BUDGET
    return UNREADABLE


def refusal(problem: RefereeError) -> Answer:
    def lines() -> list[str]:
        details = [_("Row {row}: {cause}", row=row, cause=cause) for row, cause in problem.details]
        return [
            render(problem.text),
            *details,
            *(render(cause) for _game, cause in problem.faults),
            *map(render, problem.lines),
        ]

    def data() -> Data:
        error: dict[str, object] = {"code": problem.code, "message": " ".join(lines()), "rule": problem.rule}
        error |= problem.where
        if problem.details:
            error["faults"] = [{"row": row, "message": render(cause)} for row, cause in problem.details]
        if problem.faults:
            error["faults"] = [{"game": game, "message": render(cause)} for game, cause in problem.faults]
        return {"error": error}

    def text() -> str:
        message = "\n  ".join(map(_printable, lines()))
        if problem.rule:
            return _("Refused ({rule}): {message}", rule=problem.rule, message=message)
        if isinstance(problem, RuleError):
            return _("Refused: {message}", message=message)
        return _("Error: {message}", message=message)

    return Answer(data, text, _exit_code(problem), problem=problem)
