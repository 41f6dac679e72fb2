"""The last guard: a failure that nothing foresaw is still an answer, and never the exit code of "no"."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

from referee.cli.output import OutputLost, show
from referee.framework.answer import Answer, Reply, refusal
from referee.framework.session import Session
from referee.text.language import get_language
from rulesets.errors import RefereeError, Text
from solvers.budget import BudgetError

UNFORESEEN = 6  # the exit code

_is_on = False


def turn_on() -> None:
    """Turn the guard on. Only the program does, so that tests and the fuzzer see a failure itself."""
    global _is_on
    _is_on = True


def dispensable() -> suppress:
    """Ignore a failure in what the shell can do without, such as its prompt. The next command reports it."""
    ignored = [Exception] if _is_on else []
    return suppress(*ignored)


def _failure(error: Exception, outcome: Text) -> Answer:
    if isinstance(error, MemoryError):
        error.__traceback__ = error.__context__ = None  # they hold whatever filled the memory
        return refusal(BudgetError("out_of_memory", "The computer ran out of memory. {outcome}", outcome=outcome))
    raised_at = error.__traceback__
    assert raised_at
    while raised_at.tb_next:
        raised_at = raised_at.tb_next
    problem = RefereeError(
        "unforeseen",
        "Something unforeseen went wrong: {error}, at {place}. {outcome} Please report it, with what you typed.",
        error=f"{type(error).__name__}: {error}"[:200],
        place=f"{os.path.basename(raised_at.tb_frame.f_code.co_filename)}:{raised_at.tb_lineno}",
        outcome=outcome,
    )
    return refusal(problem)._replace(code=UNFORESEEN)


def carry_out(session: Session, run: Callable[[], Iterator[Reply]]) -> int:
    """Run a command, show its replies or its refusal, and return the exit code."""
    outcome = Text("Nothing was stored.")
    try:
        replies = run()
        outcome = Text("Any change was stored, but the answer cannot be shown; `log` shows what was entered.")
        return show(replies)
    except RefereeError as problem:
        answer = refusal(problem)
    except (OutputLost, BrokenPipeError):
        raise
    except Exception as error:
        if not _is_on:
            raise
        answer = _failure(error, outcome)
    return show([Reply(answer, session.options.json or session.line.json, get_language())])
