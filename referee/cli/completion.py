"""What can come next on a line, from the commands and the live game. The shell and bash, zsh and fish share it."""

import os
from collections.abc import Iterable, Sequence
from itertools import pairwise

import click
from click.shell_completion import CompletionItem, shell_complete

from referee.cards.library import SAMPLE, WILD
from referee.commands import registry
from referee.framework.declaration import Command, CommandGroup
from referee.framework.options import from_environment, take_options
from referee.framework.session import Session
from referee.games import kinds
from referee.journal.database import FAULTS
from rulesets.errors import RefereeError
from rulesets.words import fold

_GENERAL_OPTIONS = ("--file", "--table", "--json", "--lang", "--encoding", "--if-revision", "--help")
# The names of parameters that take these, in any command.
_PLAYERS = ("player", "players", "target", "youngest", "winner", "at", "scores")
_FILES = ("script", "file", "files", "path", "batch")


def command_in(session: Session, words: Sequence[str]) -> tuple[Command | CommandGroup | None, list[str]]:
    """The command that these words have named so far, and the words after it. `amend` and `help` name another."""
    session.line, rest = take_options(words)
    if not rest:
        return None, []
    command, rest = registry.resolve(session, rest)
    if command.name == "help":
        inner = rest
    elif command.name == "amend" and rest:
        inner = [word for word in rest[1:] if word not in ("--before", "--drop", "--keep")]
    else:
        return command, rest
    return registry.resolve(session, inner) if inner else (None, [])


def _parameter(command: Command, words: Sequence[str]) -> click.Parameter | None:
    """The one that the next word would go to."""
    with_value = {name: option for option in command.options if not option.is_flag for name in option.opts}
    if words and words[-1] in with_value:
        return with_value[words[-1]]
    given = sum(
        not (word.startswith("--") or word in with_value or before in with_value)
        for before, word in pairwise(["", *words])
    )
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    if given < len(arguments):
        return arguments[given]
    return arguments[-1] if arguments and arguments[-1].nargs < 0 else None


def _games(session: Session) -> list[str]:
    return [game.header.name for game in session.games.headers.listed(check_logs=False)]


def _switches(command: Command) -> Iterable[str]:
    for kind in [command.family] if command.family in kinds.KINDS else kinds.KINDS:
        for switch in kinds.ruleset(kind).SWITCHES:
            # A value in capitals stands for one to be typed.
            yield from (f"{switch.key}={value}" for value in switch.values if value == fold(value))


def _packs(session: Session) -> list[str]:
    stored = session.library.packs() if session.database.exists else []
    return [SAMPLE, WILD, *(pack for _kind, pack in stored if pack)]


def _bots(param: click.Parameter, partial: str) -> list[str]:
    """The kinds, after the = of `--bot Ann=` or the last comma of `--bots`."""
    from solvers.dealer import BOT_KINDS

    names_a_player = "--bot" in param.opts
    before, mark, _kind = partial.rpartition("=" if names_a_player else ",")
    if names_a_player and not mark:
        return []
    return [before + mark + kind for kind in BOT_KINDS]


def _values(session: Session, command: Command, param: click.Parameter, partial: str) -> Iterable[str]:
    name = str(param.name)
    if name in ("switches", "changed_switches"):
        return _switches(command)
    if name in ("game", "take", "keep"):
        return _games(session)
    if name in ("pack", "changed_pack"):
        return _packs(session)
    if name == "bots":
        return _bots(param, partial)
    if name == "subject":
        return kinds.KINDS
    if param.metavar and "|" in param.metavar and name not in _PLAYERS:
        return [word for word in param.metavar.split("|") if word.islower()]
    if command.role == "new":
        return ()
    if command.family == "tournament":
        from referee.tournament.store import store_of

        return store_of(session).load().names.values() if name in _PLAYERS else ()
    position = session.game().position
    state = position.state
    vocabulary = kinds.load(position.kind).sentences.vocabulary
    what, at, _whom = partial.partition("@")
    if at:
        return [f"{what}@{whom}" for whom in (*state.seats, *vocabulary(state, "whom", session.known))]
    seats = state.seats if name in _PLAYERS else ()
    return [*seats, *vocabulary(state, name, session.known)]


def _next_words(session: Session, words: Sequence[str], partial: str) -> Iterable[str]:
    last = words[-1] if words else None
    if last == "--lang":
        return ("en", "zh-TW")
    if last in ("-t", "--table"):
        return _games(session)
    command, rest = command_in(session, words)
    if partial.startswith("-"):
        own = command.options if isinstance(command, Command) else ()
        return [*(option.opts[0] for option in own), *_GENERAL_OPTIONS]
    if command is None and last == "help" and partial.isascii():
        return ["effects", *registry.first_words(registry.kind_in_use(session))]
    if command is None:
        return registry.first_words(registry.kind_in_use(session), in_chinese=not partial.isascii())
    if isinstance(command, CommandGroup):
        return command.commands if partial.isascii() else command.shorthands
    param = _parameter(command, rest)
    return _values(session, command, param, partial) if param else ()


def complete(session: Session, words: Sequence[str], partial: str) -> list[str]:
    """The words that the partial one could become. A line that makes no sense has none."""
    option, equals, value = partial.partition("=")
    if equals and option.startswith("--"):
        return [f"{option}={word}" for word in complete(session, [*words, option], value)]
    try:
        offered = dict.fromkeys(_next_words(session, words, partial))
        return [word for word in offered if fold(word).startswith(fold(partial))]
    except (RefereeError, *FAULTS):
        return []
    finally:
        session.database.rollback()


def next_parameter(session: Session, words: Sequence[str]) -> click.Parameter | None:
    try:
        command, rest = command_in(session, words)
    except (RefereeError, *FAULTS):
        return None
    return _parameter(command, rest) if isinstance(command, Command) else None


def takes_file(param: click.Parameter | None) -> bool:
    return bool(param and (param.name in _FILES or "FILE" in (param.metavar or "")))


def wants_file(session: Session, words: Sequence[str], partial: str) -> bool:
    """Whether the system's shell should complete the word, as the name of a file."""
    if partial.startswith("-"):
        option, equals, _value = partial.partition("=")
        return bool(equals) and wants_file(session, [*words, option], "")
    if words and words[-1] in ("-f", "--file"):
        return True
    param = next_parameter(session, words)
    if param and param.name == "pack":  # which takes a name too
        return not complete(session, words, partial)
    return takes_file(param)


def session_for(words: Sequence[str]) -> Session:
    """On the file that the line names."""
    usual = from_environment()
    file = usual.file
    for before, word in pairwise(["", *words]):
        if before in ("-f", "--file"):
            file = word
        elif word.startswith("--file="):
            file = word.removeprefix("--file=")
    return Session(usual._replace(file=os.path.expanduser(str(file))), kinds)


class _AnyLine(click.Command):
    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        session = session_for(ctx.args)
        if wants_file(session, ctx.args, incomplete):
            return [CompletionItem(incomplete, type="file")]
        return [CompletionItem(word) for word in complete(session, ctx.args, incomplete)]


def serve_system_shell(instruction: str) -> int:
    """Answer zsh or fish, in click's protocol."""
    settings = {"ignore_unknown_options": True, "allow_extra_args": True}
    command = _AnyLine("referee", settings, add_help_option=False)
    return shell_complete(command, {}, "referee", "_REFEREE_COMPLETE", instruction)
