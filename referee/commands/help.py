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


def _usage() -> str:
    return _("Usage: {usage}", usage="referee [-f FILE] [-t GAME] [--json] [--lang en|zh-TW] COMMAND ...")


def front_door() -> str:
    """Return what a referee, an organiser and a puzzler do first, on one small screen."""
    starts = {
        _("To referee a game:"): [
            ("election new Ann Bob Cy", _("Start War of Election. Answers say what comes next.")),
            ("island new Ann Bob Cy", _("Start Ghost Island.")),
            ("status, why, undo", _("Show the table, explain it, or take back a slip.")),
            ("shell", _("Type commands with fewer keys.")),
        ],
        _("To run an event:"): [
            ("tournament new", _("Then `add`, `seat`, `report` and `standings`.")),
            ("serve --lan", _("Show seats and standings on a wall and on phones.")),
        ],
        _("To solve a puzzle, or learn a game:"): [
            ("escape solve LAYOUT", _("Find the shortest way out. Try PML/LCC/MLC.")),
            ("play", _("Play any of the games against bots, with no cards.")),
        ],
    }
    room = _room_for(row for rows in starts.values() for row in rows)
    sections = [_listing(title, rows, room) for title, rows in starts.items()]
    more = _("`referee help all` lists every command and option. `referee help COMMAND` explains one.")
    return "\n\n".join([_usage(), *sections, wrap(more, WIDTH)])


def overview() -> str:
    """Return the list of every command and global option."""
    options = _listing(_("Options, before or after the command:"), _global_options())
    more = wrap(_("A word with … lists its own commands."), WIDTH)
    return "\n\n".join([_usage(), *_by_topic(), options, more])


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
            return front_door()
        return command_help(subject) if isinstance(subject, Command) else group_help(subject)

    return Answer(lambda: {"message": text()}, text)


def overview_answer() -> Answer:
    return Answer(lambda: {"message": overview()}, overview)


def effects_answer(of_kinds: Iterable[str]) -> Answer:
    plain_words = [kinds.card_game(kind).plain() for kind in of_kinds]

    def text() -> str:
        return "\n\n".join(plain.effects_help() for plain in plain_words)

    return Answer(lambda: {"message": text()}, text, verbatim=True)
