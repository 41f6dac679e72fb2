"""Help, laid out here and not by click, so that all of it translates and Chinese wraps."""

from collections.abc import Iterable

from referee.commands import registry
from referee.framework.answer import Answer
from referee.framework.declaration import Command, CommandGroup, Topic
from referee.framework.options import GLOBAL_OPTIONS
from referee.games import kinds
from referee.text.language import _, get_language
from referee.text.layout import pad, width, wrap
from rulesets.errors import N_

WIDTH = 79

_TOPICS: dict[Topic, str] = {
    "table": N_("To referee a game:"),
    "mending": N_("To mend a slip:"),
    "event": N_("To run an event:"),
    "dealt": N_("To play without cards:"),
    "design": N_("To design cards and rules:"),
    "files": N_("For scripts and files:"),
}


def _room_for(rows: Iterable[tuple[str, str]]) -> int:
    return max(width(name) for name, _text in rows) + 2


def _listing(title: str, rows: Iterable[tuple[str, str]], room: int = 0) -> str:
    rows = list(rows)
    room = room or _room_for(rows)
    return "\n".join([title, *(wrap(text, WIDTH, "  " + pad(name, room)) for name, text in rows)])


def _name(subject: Command | CommandGroup) -> str:
    """Return its name, followed by its Chinese name for a reader of Chinese."""
    chinese = registry.chinese_name(subject) if get_language() != "en" else None
    return f"{subject.name} {chinese}" if chinese else str(subject.name)


def _summary(subject: Command | CommandGroup) -> tuple[str, str]:
    if isinstance(subject, Command):
        return _name(subject), subject.get_short_help_str()
    return _name(subject) + " …", _(registry.group_titles()[subject.name])


def _by_topic() -> list[str]:
    subjects: list[Command | CommandGroup] = [registry.group(name) for name in registry.group_titles()]
    subjects += [command for command in registry.everything() if not command.group]
    room = _room_for(map(_summary, subjects))
    return [
        _listing(_(title), (_summary(subject) for subject in subjects if subject.topic == topic), room)
        for topic, title in _TOPICS.items()
    ]


def _global_options() -> list[tuple[str, str]]:
    return [(f"{', '.join(option.names)} {option.metavar}".strip(), _(option.help)) for option in GLOBAL_OPTIONS]


def overview() -> str:
    sections = [
        _("Usage: {usage}", usage="referee [-f FILE] [-t GAME] [--json] [--lang en|zh-TW] COMMAND ..."),
        wrap(
            _("Type what happens at the table. The referee records it, rules on it, and says why and what comes next."),
            WIDTH,
        ),
        *_by_topic(),
        _listing(_("Options, before or after the command:"), _global_options()),
        wrap(
            _(
                "A word with … lists its own commands. With cards on the table, start with `referee election new Ann "
                "Bob Cy`. If the games are new to you, `referee play` teaches them."
            ),
            WIDTH,
        ),
    ]
    return "\n\n".join(sections)


def group_help(group: CommandGroup) -> str:
    name = group.name
    sections = [
        _("Usage: {usage}", usage=f"referee {name} COMMAND ..."),
        _listing(_(registry.group_titles()[name]), map(_summary, group.commands.values())),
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
        return command_help(subject) if isinstance(subject, Command) else group_help(subject)

    return Answer(lambda: {"message": text()}, text)


def effects_answer(of_kinds: Iterable[str]) -> Answer:
    plain_words = [kinds.card_game(kind).plain() for kind in of_kinds]

    def text() -> str:
        return "\n\n".join(plain.effects_help() for plain in plain_words)

    return Answer(lambda: {"message": text()}, text, verbatim=True)
