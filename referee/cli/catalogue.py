"""Which command some words name. A module of commands is imported only when one of them is used."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from referee.command.declaration import Command, Family
from referee.games.kinds import KINDS
from referee.command.session import Session
from rulesets.errors import N_, Problem, Text, Unreadable
from rulesets.words import fold, pick, spellings, unknown

FAMILIES = {**KINDS, "tournament": N_("Tournaments"), "cards": N_("Known cards and packs")}
_MODULES = {
    "record": ("status", "games", "log", "export", "note", "leave", "abandon", "report"),
    "mend": ("undo", "redo", "amend", "rename"),
    "program": ("run", "shell", "use", "rules", "help"),
    "dealt": ("hand", "pass", "autoplay", "stock", "shuffle", "dealer"),
    "simulate": ("simulate",),
    "page": ("page",),
}
FOR_SCRIPTS = ("stock", "shuffle", "dealer")  # nobody types these, so no list offers them
GENERAL = {name: module for module, names in _MODULES.items() for name in names}


@cache
def family(module: str) -> Family:
    commands: Family = import_module(f"referee.commands.{module}").commands
    return commands


def everything() -> Iterator[Command]:
    for module in (*_MODULES, *FAMILIES):
        yield from (command for command in family(module).commands.values() if isinstance(command, Command))


def kind_in_use(session: Session) -> str | None:
    try:
        return session.row().kind
    except Problem:
        return None


def resolve(session: Session, words: list[str]) -> tuple[Command | Family, list[str]]:
    """The command, and the words after it. A family's name alone gives the family."""
    word, rest = fold(words[0]), words[1:]
    if word in GENERAL:
        return _member(session, family(GENERAL[word]), word), rest
    if word in FAMILIES:
        return (_member(session, family(word), rest[0]), rest[1:]) if rest else (family(word), [])

    kind = kind_in_use(session)
    if kind and (command := family(kind).find(word)):
        return command, rest
    found = [command for other in KINDS if (command := family(other).find(word))]
    if len(found) > 1:
        if word != "new" and not session.line.help:
            session.row()  # say first why no game is in use
        raise Unreadable(
            "ambiguous", "'{word}' could be any of: {found}. Type more of it.", word=word, found=[c.path for c in found]
        )
    if session.source == "shell":
        names = (
            *(name for name in GENERAL if name not in FOR_SCRIPTS),
            *FAMILIES,
            *(family(kind).commands if kind else ()),
        )
        if word and any(name.startswith(word) for name in names):
            return resolve(session, [pick(word, Text("command"), spellings(names)), *rest])
    if not found:
        if other := next((command for name in FAMILIES if (command := family(name).find(word))), None):
            return other, rest
        raise unknown(
            words[0],
            Text("command"),
            [*GENERAL, *FAMILIES, *(name for kind in KINDS for name in family(kind).commands)],
        )
    return found[0], rest


def _member(session: Session, commands: Family, word: str) -> Command:
    command = commands.find(fold(word))
    if not command:
        name = pick(word, Text("command"), spellings(tuple(commands.commands)), prefix=session.source == "shell")
        command = commands.find(name)
    assert command
    return command
