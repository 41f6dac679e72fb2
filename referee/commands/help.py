"""Help, laid out here and not by click, so that all of it translates and Chinese wraps."""

from collections.abc import Iterable

from referee.commands import registry
from referee.framework import options
from referee.framework.answer import Answer
from referee.framework.declaration import Command, CommandGroup
from referee.games import kinds
from referee.text.language import _, get_language
from referee.text.layout import pad, width, wrap
from rulesets.errors import N_

WIDTH = 79

_AT_THE_TABLE = N_("To referee a game:")  # which also gets whatever is not named below, such as a new kind of game
_AUDIENCES = {
    _AT_THE_TABLE: ("status", "log", "note", "leave", "report", "abandon", "rules", "shell", "help"),
    N_("To mend a slip:"): ("undo", "redo", "amend", "rename"),
    N_("To run an event:"): ("tournament", "other", "serve", "page", "merge", "league"),
    N_("To play without cards:"): ("play", "hand", "hint", "pass", "autoplay"),
    N_("To design cards and rules:"): ("cards", "simulate"),
    N_("For scripts and files:"): ("games", "run", "use", "export", "backup", "restore", "verify", "salvage"),
}


def _room_for(rows: Iterable[tuple[str, str]]) -> int:
    return max(width(name) for name, _text in rows) + 2


def _listing(title: str, rows: Iterable[tuple[str, str]], room: int = 0) -> str:
    rows = list(rows)
    room = room or _room_for(rows)
    return "\n".join([title, *(wrap(text, WIDTH, "  " + pad(name, room)) for name, text in rows)])


def _name(subject: Command | CommandGroup) -> str:
    """In Chinese, with its Chinese name."""
    chinese = registry.chinese_name(subject) if get_language() != "en" else None
    return f"{subject.name} {chinese}" if chinese else str(subject.name)


def _summaries(family: str) -> dict[str, tuple[str, str]]:
    return {
        str(command.name): (_name(command), command.get_short_help_str())
        for command in registry.everything()
        if command.family == family and command.name not in registry.FOR_SCRIPTS
    }


def _by_audience() -> list[str]:
    titles = registry.family_titles()
    families = {name: (_name(registry.family(name)) + " …", _(title)) for name, title in titles.items()}
    rows = families | _summaries("")
    named = {name for names in _AUDIENCES.values() for name in names}
    unnamed = [name for name in rows if name not in named]
    audiences = _AUDIENCES | {_AT_THE_TABLE: (*unnamed, *_AUDIENCES[_AT_THE_TABLE])}
    room = _room_for(rows.values())
    return [
        _listing(_(title), (rows[name] for name in names if name in rows), room) for title, names in audiences.items()
    ]


def overview() -> str:
    sections = [
        _("Usage: {usage}", usage="referee [-f FILE] [-t GAME] [--json] [--lang en|zh-TW] COMMAND ..."),
        wrap(
            _("Type what happens at the table. The referee records it, rules on it, and says why and what comes next."),
            WIDTH,
        ),
        *_by_audience(),
        _listing(
            _("Options, before or after the command:"), ((name, _(text)) for name, text in options.DESCRIPTIONS.items())
        ),
        wrap(
            _(
                "A word with … lists its own commands. With cards on the table, start with `referee election new Ann "
                "Bob Cy`. If the games are new to you, `referee play` teaches them."
            ),
            WIDTH,
        ),
    ]
    return "\n\n".join(sections)


def family_help(family: CommandGroup) -> str:
    name = family.name
    sections = [
        _("Usage: {usage}", usage=f"referee {name} COMMAND ..."),
        _listing(_(registry.family_titles()[name]), _summaries(name).values()),
        wrap(_("`referee {family} COMMAND --help` explains one, with examples.", family=name), WIDTH),
    ]
    return "\n\n".join(sections)


def command_help(command: Command) -> str:
    sections = [_("Usage: {usage}", usage=f"referee {command.usage()}")]
    sections += [wrap(paragraph, WIDTH) for paragraph in _(str(command.help)).split("\n")]
    if get_language() != "en" and (chinese := registry.chinese_name(command)):
        sections.append(_("Its Chinese name is `{name}`.", name=chinese))
    if command.options:
        rows = [(f"{option.opts[0]} {option.metavar or ''}".strip(), _(str(option.help))) for option in command.options]
        sections.append(_listing(_("Options:"), rows))
    sections.append("\n".join([_("For example:"), *(f"  referee {example}" for example in command.examples)]))
    return "\n\n".join(sections)


def help_answer(subject: Command | CommandGroup | None) -> Answer:
    def text() -> str:
        if subject is None:
            return overview()
        return command_help(subject) if isinstance(subject, Command) else family_help(subject)

    return Answer(lambda: {"message": text()}, text)


def effects_answer(of_kinds: Iterable[str]) -> Answer:
    plain_words = [kinds.card_game(kind).plain() for kind in of_kinds]

    def text() -> str:
        return "\n\n".join(plain.effects_help() for plain in plain_words)

    return Answer(lambda: {"message": text()}, text, verbatim=True)
