"""Printing replies: JSON or text, always in UTF-8."""

import json
import os
import sys
from collections.abc import Iterable

from referee.command.answer import NO, YES
from referee.cli.dispatch import Reply
from referee.text.language import speak, spoken
from referee.text.layout import wrap


def fitted(text: str, descriptor: int = 1) -> str:
    """The text, wrapped to the terminal."""
    columns, lines = os.get_terminal_size(descriptor).columns or 80, []
    for line in text.split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        is_row = "  " in line.strip()  # of a table, which wrapping would only spoil
        lines.append(line if is_row else wrap(line.lstrip(), columns, indent, indent + "  "))
    return "\n".join(lines)


def show(replies: Iterable[Reply]) -> int:
    """Print the replies, and return the worst of their exit codes."""
    codes, language = [], spoken()
    for answer, as_json, asked in replies:
        speak(asked)
        stream = sys.stdout if as_json or answer.code <= NO else sys.stderr
        if as_json:
            text = json.dumps({"ok": answer.code <= NO, **answer.data()}, ensure_ascii=False)
        else:
            text = answer.text()
            if stream.isatty() and not answer.verbatim:
                text = fitted(text, stream.fileno())
        if stream is sys.stderr:
            sys.stdout.flush()  # so that both keep their order in one pipe
        stream.write(text + "\n")
        codes.append(answer.code)
        speak(language)
    sys.stderr.flush()
    sys.stdout.flush()
    return max(codes, default=YES)
