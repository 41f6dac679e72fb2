"""What a command says. Rendering waits until the database is free again."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from referee.text.language import _, render
from rulesets.effects.values import MissingValueError
from rulesets.errors import RefereeError, RuleError

YES, NO = 0, 1  # These are the exit codes of answers. Each error has its own.

Data = Mapping[str, object]  # a JSON object


class Answer(NamedTuple):
    data: Callable[[], Data]
    text: Callable[[], str]
    code: int = YES
    verbatim: bool = False  # a script or a file, which is never wrapped to the terminal
    problem: RefereeError | None = None
    closing: Callable[[], str] | None = None  # what comes next, which stays below any warning or reminder
    aside: Callable[[], str] | None = None  # for standard error, beside a text that is verbatim

    @property
    def is_ok(self) -> bool:
        return self.code <= NO

    def as_json(self) -> str:
        return json.dumps({"ok": self.is_ok, **self.data()}, ensure_ascii=False)

    def whole_text(self) -> str:
        return self.text() + "\n" + self.closing() if self.closing else self.text()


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


def _lines(problem: RefereeError) -> list[str]:
    details = [_("Row {row}: {cause}", row=row, cause=cause) for row, cause in problem.details]
    faults = [render(cause) for _game, cause in problem.faults]
    return [render(problem.text), *details, *faults, *map(render, problem.lines)]


def message_of(problem: RefereeError) -> str:
    return " ".join(_lines(problem))


def refusal(problem: RefereeError) -> Answer:
    def data() -> Data:
        error: dict[str, object] = {"code": problem.code, "message": message_of(problem), "rule": problem.rule}
        error |= problem.where
        if isinstance(problem, MissingValueError):
            error["question"] = render(problem.question.prompt)
            error["labels"] = [render(label) for label in problem.question.labels]
        if problem.details:
            error["faults"] = [{"row": row, "message": render(cause)} for row, cause in problem.details]
        if problem.faults:
            error["faults"] = [{"game": game, "message": render(cause)} for game, cause in problem.faults]
        return {"error": error}

    def text() -> str:
        message = "\n  ".join(map(_printable, _lines(problem)))
        if problem.rule:
            return _("Refused ({rule}): {message}", rule=problem.rule, message=message)
        if isinstance(problem, RuleError):
            return _("Refused: {message}", message=message)
        return _("Error: {message}", message=message)

    return Answer(data, text, problem.exit_code, problem=problem)
