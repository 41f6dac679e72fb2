"""Printing replies: JSON or text, always in UTF-8."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from referee.framework.answer import YES, Answer, Reply
from referee.text.language import in_language
from referee.text.layout import wrap


class OutputLost(OSError):
    """The answer has nowhere to go."""


def write(stream: TextIO, text: str = "", *, flush: bool = False) -> None:
    try:
        stream.write(text)
        if flush:
            stream.flush()
    except OSError as error:
        raise OutputLost(error.errno, error.strerror) from None


def fitted(text: str, descriptor: int = 1) -> str:
    """Wrap the text to the terminal."""
    try:
        columns = os.get_terminal_size(descriptor).columns or 80
    except OSError:  # Windows takes NUL for a terminal, but one without a size
        return text
    lines = []
    for line in text.split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        is_row = "  " in line.strip()  # of a table, which wrapping would only spoil
        lines.append(line if is_row else wrap(line.lstrip(), columns, indent, indent + "  "))
    return "\n".join(lines)


def _print(answer: Answer, as_json: bool) -> None:
    if as_json:
        write(sys.stdout, answer.as_json() + "\n")
        return
    stream = sys.stdout if answer.is_ok else sys.stderr
    text = answer.whole_text()
    if stream.isatty() and not answer.verbatim:
        text = fitted(text, stream.fileno())
    if not answer.is_ok:
        write(sys.stdout, flush=True)  # so that both keep their order in one pipe
    if text:  # A list with no lines must not give a script one empty line.
        write(stream, text + "\n")
    if answer.aside:
        write(sys.stdout, flush=True)
        write(sys.stderr, answer.aside() + "\n")


def show(replies: Iterable[Reply]) -> int:
    """Print the replies, and return the worst of their exit codes."""
    worst = YES
    for reply in replies:
        with in_language(reply.language):
            _print(reply.answer, reply.json)
        worst = max(worst, reply.answer.code)
    write(sys.stderr, flush=True)
    write(sys.stdout, flush=True)
    return worst
