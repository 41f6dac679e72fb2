"""Help, laid out here and not by click, so that all of it translates and Chinese wraps."""

from collections.abc import Iterable

from referee.cli import catalogue
from referee.command import options
from referee.command.answer import Answer
from referee.command.declaration import Command, Family
from referee.games import kinds
from referee.text.language import _, spoken
from referee.text.layout import pad, wrap

WIDTH = 79


def _listing(title: str, rows: Iterable[tuple[str, str]]) -> str:
    rows = list(rows)
    room = max(len(name) for name, _text in rows) + 2
    return "\n".join([title, *(wrap(text, WIDTH, "  " + pad(name, room)) for name, text in rows)])


def _name(subject: Command | Family) -> str:
    """In Chinese, with its Chinese name."""
    chinese = catalogue.chinese_name(subject) if spoken() != "en" else None
    return f"{subject.name} {chinese}" if chinese else str(subject.name)


def _summaries(family: str) -> list[tuple[str, str]]:
    return [
        (_name(command), command.get_short_help_str())
        for command in catalogue.everything()
        if command.family == family and command.name not in catalogue.FOR_SCRIPTS
    ]


def overview() -> str:
    families = [(_name(catalogue.family(name)), _(title)) for name, title in catalogue.family_titles().items()]
    sections = [
        _("Usage: {usage}", usage="referee [-f FILE] [-t GAME] [--json] [--lang en|zh-TW] COMMAND ..."),
        wrap(
            _("Type what happens at the table. The referee records it, rules on it, and says why and what comes next."),
            WIDTH,
        ),
        _listing(_("Groups of commands:"), families),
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
    if spoken() != "en" and (chinese := catalogue.chinese_name(command)):
        sections.append(_("Its Chinese name is `{name}`.", name=chinese))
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


def effects_answer(of_kinds: Iterable[str]) -> Answer:
    plain_words = [kinds.card_game(kind).plain() for kind in of_kinds]

    def text() -> str:
        return "\n\n".join(plain.effects_help() for plain in plain_words)

    return Answer(lambda: {"message": text()}, text, verbatim=True)
