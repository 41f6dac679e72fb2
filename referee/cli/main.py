"""The `referee` program."""

import io
import os
import sys
from collections.abc import Sequence

from referee.cli.dispatch import execute, transact
from referee.cli.output import show
from referee.command.answer import Reply, refusal
from referee.command.options import from_environment, take_options
from referee.command.session import Session
from referee.files.reading import check_length
from referee.games import kinds
from referee.journal.database import Unusable
from referee.text.language import locale_language, parse_language, speak, spoken
from rulesets.errors import Problem
from rulesets.words import fold

# A shell's own codes for these signals. Click would exit 1, which here means "no".
INTERRUPTED, BROKEN_PIPE = 130, 141


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and return its exit code."""
    speak(locale_language())
    try:
        line, words = take_options(arguments)
        usual = from_environment()
        options = line._replace(file=line.file or usual.file, game=line.game or usual.game)
        speak(parse_language(line.language or usual.language or spoken()))
        check_length(len(" ".join(arguments)))
    except Problem as problem:
        return show([Reply(refusal(problem), "--json" in map(fold, arguments), spoken())])
    session = Session(options, kinds)
    try:
        return show(transact(session, lambda: execute(session, line, words)))
    finally:
        session.database.close()


def program() -> int:
    """`run` on this process's arguments and streams."""
    sys.stdout = sys.stdout or io.StringIO()  # either may be closed
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)
    if instruction := os.environ.get("_REFEREE_COMPLETE"):
        from referee.cli.completion import serve_system_shell

        return serve_system_shell(instruction)
    try:
        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # files that we open answer for themselves, so this is standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        problem = Unusable(
            "disk_full", "The command was carried out, but its answer cannot be written: {cause}.", cause=error.strerror
        )
        return show([Reply(refusal(problem), False, spoken())])
