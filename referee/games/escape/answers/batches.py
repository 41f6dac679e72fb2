"""Read a file of layouts or paths, and answer each line apart from the others."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from referee.files.reading import check_length, collecting_remarks, read_lines
from referee.framework.answer import Answer, Data, refusal
from referee.framework.callers import ForbiddenError
from referee.framework.session import Session
from rulesets.errors import N_, InputError, RefereeError
from rulesets.words import parse_label

_NAMED = re.compile(r"([^:：]*)[:：](.*)")


class Line(NamedTuple):
    number: int
    typed: str

    def _parts(self) -> tuple[str, str]:
        text = self.typed.partition("#")[0].strip()
        named = _NAMED.fullmatch(text)
        return (named[1].strip('" \t\u3000'), named[2].strip()) if named else ("", text)

    @property
    def is_blank(self) -> bool:
        return self._parts() == ("", "")

    def name(self) -> str | None:
        check_length(len(self.typed))
        name = self._parts()[0]
        return parse_label(name) if name else None

    @property
    def text(self) -> str:
        """This is the line without its name and its comment."""
        return self._parts()[1]


def read_batch(path: str, session: Session) -> list[Line]:
    """Return the lines that are not blank or a comment."""
    if session.caller:
        raise ForbiddenError(N_("No file can be read or written from this address."))
    session.inputs.append(path)
    with collecting_remarks(session) as noting:
        lines = [Line(number, typed) for number, typed in enumerate(read_lines(path, noting), 1)]
    lines = [line for line in lines if not line.is_blank]
    if not lines and path == "-":
        raise InputError("empty_input", "Standard input has no layouts. Give one to a line, as in PML/LCC/MLC.")
    return lines


def _labelled(answer: Answer, number: int, name: str | None) -> Answer:
    def data() -> Data:
        return {**answer.data(), "line": number, "name": name}

    def text() -> str:
        return f"{name}: {answer.text()}" if name else answer.text()

    return answer._replace(data=data, text=text)


def answer_each(lines: Iterable[Line], answer_to: Callable[[Line], Answer | None]) -> Iterator[Answer]:
    """Answer the lines in turn. One that is refused gets its own error, and does not stop the rest."""
    for line in lines:
        name = None
        try:
            name = line.name()
            answer = answer_to(line)
        except RefereeError as problem:
            answer = refusal(problem.inside(N_("Line {line}: {cause}"), line=line.number))
        if answer:
            yield _labelled(answer, line.number, name)
