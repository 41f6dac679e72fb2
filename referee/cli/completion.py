"""What can come next on a line, from the commands and the live game. The shell and bash, zsh and fish share it."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from referee.games import kinds
from referee.cli import catalogue
from referee.command.declaration import Command, Family
from referee.journal.database import FAULTS
from referee.command.options import from_environment, take_options
from referee.command.session import Session
from rulesets.errors import Problem
from rulesets.words import fold

_GENERAL = ("--file", "--table", "--json", "--lang", "--help")
_PLAYERS = ("player", "players", "target", "youngest", "winner", "at", "scores")
_FILES = ("script", "file", "path", "batch")


def command_in(session: Session, words: Sequence[str]) -> tuple[Command | Family | None, list[str]]:
    """The command that these words have named so far, and the words after it."""
    session.line, rest = take_options(words)
    command, rest = catalogue.resolve(session, rest) if rest else (None, [])
    if (
        isinstance(command, Command)
        and command.name in ("amend", "help")
        and len(rest) >= (skip := command.name == "amend")
    ):
        inner = [word for word in rest[skip:] if word != "--before"]
        return catalogue.resolve(session, inner) if inner else (None, [])
    return command, rest


def _parameter(command: Command, words: Sequence[str]) -> click.Parameter | None:
    """The one that the next word would go to."""
    valued = {param.opts[0]: param for param in command.params if isinstance(param, click.Option) and not param.is_flag}
    if words and words[-1] in valued:
        return valued[words[-1]]
    given = sum(
        not word.startswith("--") and before not in valued for before, word in zip(["", *words], words, strict=False)
    )
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    return (
        arguments[min(given, len(arguments) - 1)]
        if arguments and (given < len(arguments) or arguments[-1].nargs < 0)
        else None
    )


def _games(session: Session) -> list[str]:
    return [game["game"] for game in session.games.summaries()]


def _values(session: Session, command: Command, param: click.Parameter) -> Iterable[str]:
    name, metavar = str(param.name), param.metavar or ""
    if name == "switches":
        books = (
            kinds.rulebook(kind) for kind in kinds.KINDS if command.family == kind or command.family not in kinds.KINDS
        )
        return (
            f"{switch.key}={value}"
            for book in books
            for switch in book.SWITCHES
            for value in switch.values
            if value == fold(value)
        )
    if name == "game":
        return _games(session)
    if name == "pack":
        return [
            "sample",
            *(pack for _kind, pack in (session.library.packs() if session.database.exists else ()) if pack),
        ]
    if "|" in metavar:
        return [word for word in metavar.split("|") if word.islower()] + [*kinds.KINDS] * (name == "subject")
    if command.role == "new":
        return ()
    if command.family == "tournament":
        return session.tournament.load().names.values() if name in _PLAYERS else ()
    game = session.game()
    if name in _PLAYERS:
        seats: Sequence[str] = game.position.state.seats
        return seats
    return kinds.view(game.row.kind).vocabulary(game.position.state, name, session.known)


def _options(session: Session, words: Sequence[str], partial: str) -> Iterable[str]:
    if words and words[-1] in ("-t", "--table", "--lang"):
        return ("en", "zh-TW") if words[-1] == "--lang" else _games(session)
    command, rest = command_in(session, words)
    if partial.startswith("-"):
        own = command.params if isinstance(command, Command) else ()
        return [*(param.opts[0] for param in own if isinstance(param, click.Option)), *_GENERAL]
    if command is None:
        kind = catalogue.kind_in_use(session)
        return [
            *(catalogue.family(kind).commands if kind else ()),
            *(name for name in catalogue.GENERAL if name not in catalogue.FOR_SCRIPTS),
            *catalogue.FAMILIES,
        ]
    if isinstance(command, Family):
        return command.commands
    param = _parameter(command, rest)
    return _values(session, command, param) if param else ()


def complete(session: Session, words: Sequence[str], partial: str) -> list[str]:
    """The words that the partial one could become. A line that makes no sense has none."""
    try:
        return [
            word for word in dict.fromkeys(_options(session, words, partial)) if fold(word).startswith(fold(partial))
        ]
    except (Problem, *FAULTS):
        return []
    finally:
        session.database.rollback()


def _wants_file(session: Session, words: Sequence[str]) -> bool:
    try:
        command, rest = command_in(session, words)
    except (Problem, *FAULTS):
        return bool(words) and words[-1] in ("-f", "--file")
    param = _parameter(command, rest) if isinstance(command, Command) else None
    return bool(param and param.name in _FILES)


def serve_system_shell(instruction: str) -> int:
    """Answer bash, zsh or fish, in click's protocol."""
    from click.shell_completion import CompletionItem, shell_complete

    class Line(click.Command):
        def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
            usual = from_environment()
            file = next(
                (path for option, path in zip(ctx.args, ctx.args[1:], strict=False) if option in ("-f", "--file")),
                usual.file,
            )
            session = Session(usual._replace(file=file))
            if _wants_file(session, ctx.args):
                return [CompletionItem(incomplete, type="file")]
            return [CompletionItem(word) for word in complete(session, ctx.args, incomplete)]

    settings = {"ignore_unknown_options": True, "allow_extra_args": True}
    return shell_complete(
        Line("referee", settings, add_help_option=False), {}, "referee", "_REFEREE_COMPLETE", instruction
    )
