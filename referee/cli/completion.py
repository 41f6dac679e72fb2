"""What can come next on a line, from the commands and the live game. The shell and bash, zsh and fish share it."""

import os
from collections.abc import Sequence
from itertools import pairwise

import click
from click.shell_completion import CompletionItem, shell_complete

from referee.commands import registry
from referee.framework.declaration import Command, CommandGroup
from referee.framework.options import GLOBAL_OPTIONS, from_environment, option_awaiting_value, take_options
from referee.framework.session import Session
from referee.framework.types import GAME, PATH, PlayerInTurn, Typing, Word, offering
from referee.games import kinds
from referee.journal.database import FAULTS
from rulesets.errors import RefereeError
from rulesets.words import fold

_GLOBAL_TYPES = {"file": PATH, "game": GAME, "language": offering("en", "zh-TW")}  # by their fields in `Options`


def command_in(session: Session, words: Sequence[str]) -> tuple[Command | CommandGroup | None, list[str]]:
    """Return the command that these words have named so far, in the game that their -t names."""
    session.line, _rest = take_options(words)
    return registry.command_so_far(session, list(words))


def _next_type(session: Session, words: Sequence[str], partial: str) -> tuple[Word, str]:
    """Return the type of the word that comes after these, and the group of its command."""
    last = words[-1] if words else ""
    if global_option := option_awaiting_value(last):
        return _GLOBAL_TYPES.get(global_option.field, Word()), ""
    command, rest = command_in(session, words)
    if partial.startswith("-"):
        own = [option.opts[0] for option in command.options] if isinstance(command, Command) else []
        return offering(*own, *(option.names[-1] for option in GLOBAL_OPTIONS)), ""
    if command is None:
        topics = ["all", "effects"] if last == "help" else []
        kind = registry.kind_in_use(session)
        return offering(*topics, *registry.first_words(kind, in_chinese=not partial.isascii())), ""
    if isinstance(command, CommandGroup):
        return offering(*(command.commands if partial.isascii() else command.aliases)), ""
    param = registry.next_parameter(command, rest)
    return param.type if param and isinstance(param.type, Word) else Word(), command.group


def complete(session: Session, words: Sequence[str], partial: str) -> list[str]:
    """Return the words that the partial one could become. A line that makes no sense has none."""
    option, equals, value = partial.partition("=")
    if equals and option.startswith("--"):
        return [f"{option}={word}" for word in complete(session, [*words, option], value)]
    try:
        word_type, group = _next_type(session, words, partial)
        offered = dict.fromkeys(word_type.suggest(Typing(session, group, partial)))
        found = [word for word in offered if fold(word).startswith(fold(partial))]
        if not found and isinstance(word_type, PlayerInTurn) and session.source == "shell":
            return complete(session, [*words, "PLAYER"], partial)
        return found
    except (RefereeError, *FAULTS):
        return []
    finally:
        session.database.rollback()


def wants_file(session: Session, words: Sequence[str], partial: str) -> bool:
    """Tell whether the system's shell should complete the word, as the name of a file."""
    if partial.startswith("-"):
        option, equals, _value = partial.partition("=")
        return bool(equals) and wants_file(session, [*words, option], "")
    try:
        word_type, _group = _next_type(session, words, partial)
    except (RefereeError, *FAULTS):
        return False
    return word_type.is_path and not complete(session, words, partial)


def session_for(words: Sequence[str]) -> Session:
    """Return a session on the file that the line names."""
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
