"""Commands one after another. Each line is a transaction of its own, so nothing is locked while the shell waits."""

import sys
from collections.abc import Iterator

from referee.cli.guard import carry_out
from referee.cli.output import write
from referee.commands.dispatch import execute_line
from referee.commands.paths import split_typed
from referee.framework.answer import Reply
from referee.framework.options import Options
from referee.framework.session import Session
from referee.text.language import render
from rulesets.words import fold

LEAVING = ("exit", "quit")


def answer_line(session: Session, text: str) -> None:
    """An error is shown, and never ends the shell."""

    def work() -> Iterator[Reply]:
        session.line = Options()
        session.inputs.clear()
        words = split_typed(session, text)
        return execute_line(session, words) if words else iter(())

    carry_out(session, work)
    if replacement := session.database.take_replacement():  # which a refusal does not tell
        write(sys.stderr, render(replacement) + "\n", flush=True)


def read_pipe(session: Session) -> None:
    if not sys.stdin:
        return
    for data in sys.stdin.buffer:
        text = data.decode("utf-8", "surrogateescape")
        if fold(text) in LEAVING:
            break
        answer_line(session, text)
