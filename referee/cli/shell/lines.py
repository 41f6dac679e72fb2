"""Commands one after another. Each line is a transaction of its own, so nothing is locked while the shell waits."""

import sys

from referee.api import File
from referee.cli.guard import carry_out
from referee.cli.output import write
from referee.framework.options import Options
from referee.text.language import render
from rulesets.words import fold

LEAVING = ("exit", "quit")


def answer_line(file: File, text: str) -> None:
    """Run a line and show its answer. An error is shown too, and never ends the shell."""
    session = file.session
    carry_out(session, lambda: file.replies_to(text, Options()))
    if replacement := session.database.take_replacement():  # which a refusal does not tell
        write(sys.stderr, render(replacement) + "\n", flush=True)


def read_pipe(file: File) -> None:
    if not sys.stdin:
        return
    for data in sys.stdin.buffer:
        text = data.decode("utf-8", "surrogateescape")
        if fold(text) in LEAVING:
            break
        answer_line(file, text)
