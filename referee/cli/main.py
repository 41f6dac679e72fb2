"""The `referee` program."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

import referee
from referee.cli import guard
from referee.cli.output import OutputLost, show
from referee.cli.terminal import ThisTerminal
from referee.files.reading import check_length
from referee.framework.answer import YES, Reply, refusal
from referee.framework.options import from_environment, take_options
from referee.framework.progress import showing_progress
from referee.journal.database import StorageError
from referee.text.language import get_language, locale_language, parse_language, set_language
from rulesets.errors import InputError, RefereeError
from rulesets.words import fold

# A shell's own codes for these signals. Click would exit 1, which here means "no".
INTERRUPTED, BROKEN_PIPE = 130, 141


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and return its exit code."""
    set_language(locale_language())
    try:
        line, words = take_options(arguments)
        usual = from_environment()
        options = line._replace(file=line.file or usual.file, game=line.game or usual.game)
        set_language(parse_language(line.language or usual.language or get_language()))
        check_length(len(" ".join(arguments)))
    except RefereeError as problem:
        return show([Reply(refusal(problem), "--json" in map(fold, arguments), get_language())])
    with referee.open(options.file, lang=get_language()) as file, showing_progress(sys.stderr.isatty()):
        session = file.session
        session.options = options
        session.using = options.game
        session.source = "arguments"
        session.terminal = ThisTerminal(file)
        return guard.carry_out(session, lambda: file.replies_to_parsed(line, words))


def _complete(instruction: str) -> int:
    from referee.cli import bash, completion

    if instruction == "bash_source":
        print(bash.SOURCE)
    elif instruction == "bash_line":
        sys.stdout.writelines(f"{reply}\n" for reply in bash.replies())
    elif completion.serve_system_shell(instruction):
        return InputError.exit_code
    return YES


def _silence(stream: TextIO) -> None:
    """Point a lost stream at nothing, or Python would flush it again on the way out, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _without_output(error: OSError) -> int:
    _silence(sys.stdout)
    if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for a closed pipe
        _silence(sys.stderr)
        return BROKEN_PIPE
    problem = StorageError(
        "disk_full", "The command was carried out, but its answer cannot be written: {cause}.", cause=error.strerror
    )
    try:
        show([Reply(refusal(problem), False, get_language())])
    except OutputLost:
        _silence(sys.stderr)
    return problem.exit_code


def program() -> int:
    """Carry out this process's own command line."""
    sys.stdout = sys.stdout or io.StringIO()  # either may be closed
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)
    if instruction := os.environ.get("_REFEREE_COMPLETE"):
        return _complete(instruction)
    guard.turn_on()
    try:
        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OutputLost, BrokenPipeError) as error:
        return _without_output(error)
