"""Printing replies: JSON or text, always in UTF-8."""

import json
import os
import sys
from collections.abc import Iterable

from referee.answer import NO, YES
from referee.dispatch import Reply
from referee.language import speak, spoken
from referee.layout import wrap


def _fit(text: str, columns: int) -> str:
    lines = []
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
                text = _fit(text, os.get_terminal_size(stream.fileno()).columns or 80)
        stream.write(text + "\n")
        codes.append(answer.code)
        speak(language)
    sys.stdout.flush()
    return max(codes, default=YES)
