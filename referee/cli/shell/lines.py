"""Commands one after another. Each line is a transaction of its own, so nothing is locked while the shell waits."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from referee.api import File
from referee.cli.guard import carry_out
from referee.cli.output import write
from referee.cli.shell.in_turn import run_in_turn
from referee.commands.paths import split_typed
from referee.framework.answer import Reply
from referee.framework.options import Options
from referee.text.language import render
from rulesets.effects.values import MissingValueError, Question
from rulesets.words import fold

LEAVING = ("exit", "quit")


Ask = Callable[[Question], str | None]  # It returns None if no answer is given.


def _replies(file: File, line: str | list[str], ask: Ask | None) -> Iterator[Reply]:
    """Run a line, and run it again with each value that it turns out to need."""
    while True:
        try:
            return file.replies_to(line, Options())
        except MissingValueError as missing:
            value = ask(missing.question) if ask else None
            if value is None:
                raise
        words = split_typed(file.session, line) if isinstance(line, str) else line
        end = words.index("--") if "--" in words else len(words)
        line = [*words[:end], "--with", value, *words[end:]]


def answer_line(file: File, text: str, ask: Ask | None = None, *, knows_turn: bool = True) -> None:
    """Run a line and show its answer. An error is shown too, and never ends the shell.

    The player in turn may be left out only by a referee who has seen whose turn it is.
    """
    session = file.session
    run = partial(_replies, file, ask=ask)
    carry_out(session, lambda: run_in_turn(session, text, run) if knows_turn else run(text))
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
