"""What a command says. Rendering waits until the database is free again."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from referee.journal.database import Unusable
from referee.language import _, render
from rulesets.errors import Illegal, Problem
from solvers.budget import OutOfBudget

YES, NO, UNREADABLE, ILLEGAL, UNUSABLE, OUT_OF_BUDGET = range(6)


class Answer(NamedTuple):
    data: Callable[[], Mapping[str, Any]]
    text: Callable[[], str]
    code: int = YES
    verbatim: bool = False  # a script or a file, which is never wrapped to the terminal
    problem: Problem | None = None


def said(text: Callable[[], str], **data: Any) -> Answer:
    return Answer(lambda: data, text)


def _printable(text: str) -> str:
    """A message may quote anything that was typed."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in text)


def refusal(problem: Problem) -> Answer:
    def details() -> list[str]:
        return [_("Row {row}: {cause}", row=row, cause=cause) for row, cause in problem.details]

    def data() -> dict[str, Any]:
        error = {
            "code": problem.code,
            "message": " ".join([render(problem.text), *details()]),
            "rule": problem.rule,
            **problem.where,
        }
        faults = [{"row": row, "message": render(cause)} for row, cause in problem.details]
        return {"error": error | {"faults": faults} if faults else error}

    def text() -> str:
        message = "\n  ".join(map(_printable, [render(problem.text), *details()]))
        if problem.rule:
            return _("Refused ({rule}): {message}", rule=problem.rule, message=message)
        return (
            _("Refused: {message}", message=message)
            if isinstance(problem, Illegal)
            else _("Error: {message}", message=message)
        )

    codes = {Illegal: ILLEGAL, Unusable: UNUSABLE, OutOfBudget: OUT_OF_BUDGET}
    return Answer(
        data,
        text,
        next((code for kind, code in codes.items() if isinstance(problem, kind)), UNREADABLE),
        problem=problem,
    )
