"""Which command some words name.

A command is declared only above its function. Modules are imported as a search reaches them, so that a play does not
pay for the tournament, the simulator or another game.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import NamedTuple

import click

from referee.framework.declaration import Command, CommandGroup
from referee.framework.options import take_options
from referee.framework.session import Session
from referee.games import kinds
from referee.journal.database import FAULTS
from rulesets.errors import N_, InputError, RefereeError, Text
from rulesets.packs import hinted
from rulesets.words import fold, pick, spellings, unknown

# The modules of `referee.commands.general` whose commands need no word before them. The most used come first.
_GENERAL = (
    *("record", "program", "corrections", "dealt", "page"),
    *("serve", "play", "simulate"),
    "hint",  # This imports Escape, so only the rare commands come after it.
    *("maintenance", "merge", "league"),
)


class _Listing(NamedTuple):
    title: str
    module: str
    chinese: str


# The groups of commands that are not games.
_OTHER_GROUPS = {
    "tournament": _Listing(N_("Tournaments"), "referee.tournament.commands", chinese="比賽 賽事 赛事 比赛"),
    "cards": _Listing(N_("Known cards and packs"), "referee.commands.general.cards", chinese="卡片 卡牌"),
}

Resolved = tuple[Command | CommandGroup, list[str]]  # what some words name, and the words after it


def _listings() -> dict[str, kinds.Listing | _Listing]:
    return {**kinds.KINDS, **_OTHER_GROUPS}


def group_titles() -> dict[str, str]:
    return {name: listing.title for name, listing in _listings().items()}


@cache
def _commands_in(module: str) -> CommandGroup:
    commands: CommandGroup = import_module(module).commands
    return commands


def group(name: str) -> CommandGroup:
    return _commands_in(_OTHER_GROUPS[name].module) if name in _OTHER_GROUPS else kinds.load(name).commands


def _general_groups() -> Iterator[CommandGroup]:
    return (_commands_in(f"referee.commands.general.{module}") for module in _GENERAL)


def _commands_of(groups: Iterable[CommandGroup]) -> Iterator[Command]:
    return (command for commands in groups for command in commands.commands.values())


def everything() -> Iterator[Command]:
    yield from _commands_of(_general_groups())
    yield from _commands_of(map(group, _listings()))


def kind_in_use(session: Session) -> str | None:
    try:
        return session.header().kind
    except (RefereeError, *FAULTS):
        session.database.stop_reading()  # A command that needs the file then meets the fault for itself.
        return None


def chinese_name(subject: Command | CommandGroup) -> str | None:
    names = subject.chinese if isinstance(subject, Command) else _listings()[subject.name].chinese.split()
    return names[0] if names else None


def first_words(kind: str | None, *, in_chinese: bool = False) -> list[str]:
    """Return what a line may start with while a game of this kind is in use."""
    groups = [group(kind), *_general_groups()] if kind else _general_groups()
    names = _names(_commands_of(groups), in_chinese)
    if in_chinese:
        return names + [listing.chinese.split()[0] for listing in _listings().values() if listing.chinese]
    return [*names, *_listings()]


def _names(commands: Iterable[Command], in_chinese: bool) -> list[str]:
    offered = [command for command in commands if command.topic != "scripts"]
    if in_chinese:
        return [command.chinese[0] for command in offered if command.chinese]
    return [str(command.name) for command in offered]


def resolve(session: Session, words: list[str]) -> Resolved:
    """Find the command that the words start with. A group's name alone gives the group."""
    word = fold(words[0])
    rest = words[1:]
    for name, listing in _listings().items():
        if word == name or (not word.isascii() and word in listing.chinese.split()):
            return _in_group(session, group(name), rest)

    kind = kind_in_use(session)
    if kind and (command := group(kind).find(word)):
        return command, rest
    session.database.stop_reading()  # A command such as `serve` must not keep writers waiting.
    for commands in _general_groups():
        if command := commands.find(word):
            return command, rest

    of_other_games = [command for other in kinds.KINDS if (command := group(other).find(word))]
    if len(of_other_games) > 1:
        raise _ambiguous(session, word, of_other_games)
    if session.source == "shell" and (whole_name := _by_prefix(word, kind)):
        return resolve(session, [whole_name, *rest])
    if of_other_games:
        return of_other_games[0], rest

    for other in _OTHER_GROUPS:
        if command := group(other).find(word):
            return command, rest
    raise _no_such_command(words[0])


def _no_such_command(word: str) -> InputError:
    names = [name for kind in kinds.KINDS for name in first_words(kind, in_chinese=not word.isascii())]
    return hinted(unknown(word, Text("command"), names), Text("`help` lists the commands."))


def _in_group(session: Session, commands: CommandGroup, words: list[str]) -> Resolved:
    if not words:
        return commands, []
    if command := commands.find(fold(words[0])):
        return command, words[1:]
    name = pick(words[0], Text("command"), spellings(tuple(commands.commands)), prefix=session.source == "shell")
    return commands.commands[name], words[1:]


def _by_prefix(word: str, kind: str | None) -> str | None:
    """Return the command that starts with the word. Those of the game in use come before any other."""
    in_chinese = not word.isascii()
    of_game = _names(_commands_of([group(kind)]), in_chinese) if kind else []
    for offered in (of_game, first_words(kind, in_chinese=in_chinese)):
        names = tuple(name for name in offered if name != "play")  # The shell cannot run it.
        if word and any(name.startswith(word) for name in names):
            return pick(word, Text("command"), spellings(names))
    return None


def _ambiguous(session: Session, word: str, commands: list[Command]) -> InputError:
    if word != "new" and not session.line.help:
        session.header()  # This raises, and says why no game is in use.
    paths = [command.path for command in commands]
    return InputError("ambiguous", "'{word}' could be any of: {found}. Type more of it.", word=word, found=paths)


def command_so_far(session: Session, words: list[str]) -> tuple[Command | CommandGroup | None, list[str]]:
    """Return the command of an unfinished line, and the words after it. `amend` and `help` name another command."""
    _options, rest = take_options(words)
    if not rest:
        return None, []
    command, rest = resolve(session, rest)
    if command.name == "help":
        inner = rest
    elif isinstance(command, Command) and command.name == "amend" and rest:
        own_options = {name for option in command.options for name in option.opts}
        inner = [word for word in rest[1:] if word not in own_options]
    else:
        return command, rest
    return resolve(session, inner) if inner else (None, [])


def next_parameter(command: Command, words: list[str]) -> click.Parameter | None:
    """Return the parameter that the word after these would go to."""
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
