"""Printing replies: JSON or text, always in UTF-8."""

import json
import os
import sys
from collections.abc import Iterable

from referee.command.answer import NO, YES, Answer, Reply
from referee.text.language import speak, spoken
from referee.text.layout import wrap


def fitted(text: str, descriptor: int = 1) -> str:
    """The text, wrapped to the terminal."""
    columns = os.get_terminal_size(descriptor).columns or 80
    lines = []
    for line in text.split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        is_row = "  " in line.strip()  # of a table, which wrapping would only spoil
        lines.append(line if is_row else wrap(line.lstrip(), columns, indent, indent + "  "))
    return "\n".join(lines)


def _print(answer: Answer, as_json: bool) -> None:
    is_ok = answer.code <= NO
    if as_json:
        sys.stdout.write(json.dumps({"ok": is_ok, **answer.data()}, ensure_ascii=False) + "\n")
        return
    stream = sys.stdout if is_ok else sys.stderr
    text = answer.text()
    if answer.closing:
        text += "\n" + answer.closing()
    if stream.isatty() and not answer.verbatim:
        text = fitted(text, stream.fileno())
    if not is_ok:
        sys.stdout.flush()  # so that both keep their order in one pipe
    stream.write(text + "\n")
    if answer.aside:
        sys.stdout.flush()
        sys.stderr.write(answer.aside() + "\n")


def show(replies: Iterable[Reply]) -> int:
    """Print the replies, and return the worst of their exit codes."""
    worst = YES
    usual_language = spoken()
    for reply in replies:
        speak(reply.language)
        _print(reply.answer, reply.json)
        speak(usual_language)
        worst = max(worst, reply.answer.code)
    sys.stderr.flush()
    sys.stdout.flush()
    return worst
