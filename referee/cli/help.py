"""Help, laid out here and not by click, so that all of it translates and Chinese wraps."""

from collections.abc import Iterable

from referee.cli import catalogue
from referee.command import options
from referee.command.answer import Answer
from referee.command.declaration import Command, Family
from referee.text.language import _
from referee.text.layout import pad, wrap

WIDTH = 79


def _listing(title: str, rows: Iterable[tuple[str, str]]) -> str:
    rows = list(rows)
    room = max(len(name) for name, _text in rows) + 2
    return "\n".join([title, *(wrap(text, WIDTH, "  " + pad(name, room)) for name, text in rows)])


def _summaries(family: str) -> list[tuple[str, str]]:
    return [
        (str(command.name), command.get_short_help_str())
        for command in catalogue.everything()
        if command.family == family and command.name not in catalogue.FOR_SCRIPTS
    ]


def overview() -> str:
    sections = [
        _("Usage: {usage}", usage="referee [-f FILE] [-t GAME] [--json] [--lang en|zh-TW] COMMAND ..."),
        wrap(
            _("Type what happens at the table. The referee records it, rules on it, and says why and what comes next."),
            WIDTH,
        ),
        _listing(_("Groups of commands:"), ((name, _(title)) for name, title in catalogue.family_titles().items())),
        _listing(_("Commands for any game:"), _summaries("")),
        _listing(
            _("Options, before or after the command:"), ((name, _(text)) for name, text in options.DESCRIPTIONS.items())
        ),
        wrap(_("Start with `referee election new Ann Bob Cy`, or try `referee escape solve PML/LCC/MLC`."), WIDTH),
    ]
    return "\n\n".join(sections)


def family_help(family: Family) -> str:
    name = family.name
    sections = [
        _("Usage: {usage}", usage=f"referee {name} COMMAND ..."),
        _listing(_(catalogue.family_titles()[name]), _summaries(name)),
        wrap(_("`referee {family} COMMAND --help` explains one, with examples.", family=name), WIDTH),
    ]
    return "\n\n".join(sections)


def command_help(command: Command) -> str:
    sections = [_("Usage: {usage}", usage=f"referee {command.usage()}")]
    sections += [wrap(paragraph, WIDTH) for paragraph in _(str(command.help)).split("\n")]
    if command.options:
        rows = [(f"{option.opts[0]} {option.metavar or ''}".strip(), _(str(option.help))) for option in command.options]
        sections.append(_listing(_("Options:"), rows))
    sections.append("\n".join([_("For example:"), *(f"  referee {example}" for example in command.examples)]))
    return "\n\n".join(sections)


def help_answer(subject: Command | Family | None) -> Answer:
    def text() -> str:
        if subject is None:
            return overview()
        return command_help(subject) if isinstance(subject, Command) else family_help(subject)

    return Answer(lambda: {"message": text()}, text)
