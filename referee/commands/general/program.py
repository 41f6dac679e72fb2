"""Commands about the program itself: scripts, the shell, rules and help."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from referee.commands import registry
from referee.commands.dispatch import execute_line
from referee.commands.help import effects_answer, help_answer, overview_answer
from referee.commands.paths import split_typed
from referee.commands.rulebooks import choose_rules, rules_answer
from referee.files.reading import read_lines
from referee.framework.answer import YES, Answer, Reply, said
from referee.framework.callers import DESK
from referee.framework.declaration import CommandGroup
from referee.framework.options import Options
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import GAME, PATH, Word
from referee.games import kinds
from referee.text.language import _
from rulesets.errors import N_, InputError, RefereeError, Text
from rulesets.words import fold, pick, spellings

commands = CommandGroup()


@contextmanager
def _in_script(session: Session) -> Iterator[None]:
    """The options given to `run` hold for its lines, and what its lines set ends with it."""
    source, line, options = session.source, session.line, session.options
    session.source = "script"
    session.using = line.game or session.using
    session.options = options._replace(json=options.json or line.json)
    try:
        yield
    finally:
        session.source, session.line, session.options = source, line, options
        session.autoplay = True
        session.next_pack = []


def _run_line(session: Session, text: str) -> Iterator[Reply]:
    words = split_typed(session, text)
    if not words:
        return
    for reply in execute_line(session, words, Options()):
        if reply.answer.problem:
            raise reply.answer.problem
        is_no = reply.answer.code != YES  # which is no failure in a script
        yield reply._replace(answer=reply.answer._replace(code=YES)) if is_no else reply


@commands.answer(
    "run",
    N_(
        "Run a file of commands, or - for standard input.\n"
        "It has one command a line, without the word referee, quoted as in a POSIX shell, with # for comments. "
        "If any line fails, nothing is stored."
    ),
    "run game.ref",
    chinese="執行 执行",
    topic="files",
)
@click.argument("script", type=PATH)
def run(session: Session, script: str) -> Answer | list[Reply]:
    if session.source == "script":
        raise InputError("usage", "A script cannot run another. Join the two files.")
    if session.source == "shell" and script == "-":
        raise InputError("usage", "In the shell, give `run` the name of a file.")
    if session.line.if_revision is not None:
        session.game(write=True)  # for the check, before any line
    session.inputs.append(script)
    replies: list[Reply] = []
    with _in_script(session):
        for n, text in enumerate(read_lines(script, session), 1):
            try:
                replies += _run_line(session, text)
            except RefereeError as problem:
                problem.lines += session.remarks  # how the script was read may be the cause
                raise problem.inside(N_("Line {line}: {cause} Nothing was stored."), line=n) from None
    return replies or said(lambda: _("{path} has no commands, so nothing was done.", path=script), commands=0)


@commands.answer(
    "shell",
    N_(
        "Type commands one after another, with completion.\nAny unique prefix names a command, so `n a b 5` is a whole "
        "play. Each line is stored at once. On a pipe it reads lines."
    ),
    "shell",
    chinese="互動 互动",
)
def shell(session: Session) -> list[Answer]:
    terminal = session.own_terminal()
    if not terminal:
        raise InputError("usage", "The shell is started from the command line.")
    session.source = "shell"
    terminal.shell()
    return []


@commands.answer(
    "use",
    N_("In a script or the shell, pick the game for the lines that follow."),
    "use g2",
    chinese="使用",
    topic="files",
)
@click.argument("game", type=GAME)
def use(session: Session, game: str) -> Answer:
    name = session.games.find(game).name
    if session.source == "arguments":
        raise InputError(
            "usage", "`use` is for scripts and the shell. Here, add `-t {game:q}` or set REFEREE_GAME.", game=name
        )
    session.using = name
    return said(lambda: _("Now using {game}.", game=name), game=name)


@commands.answer(
    "pack",
    N_("Give the script's next `new` the cards of its pack (written by `export`)."),
    """pack '{"type":"council","city":"Reef","power":7,"level":3}'""",
    topic="scripts",
)
@many("records", "JSON")
def pack(session: Session, records: tuple[str, ...]) -> Answer:
    if session.source != "script":
        raise InputError("usage", "`pack` is for scripts. To start a game with a pack, give `new` the option --pack.")
    session.next_pack += records
    cards = len(session.next_pack)
    return said(lambda: _("The next game's pack has {n:card|cards}.", n=cards), cards=cards)


@commands.answer(
    "rules",
    N_("Show the rules, our rulings and their switches.\nWith -t, it also shows how that game has set them."),
    "rules election",
    "rules E10",
    chinese="規則 规则",
)
@click.argument("subject", type=Word(lambda typing: kinds.names()), metavar="GAME_KIND|ID", required=False)
def rules(session: Session, subject: str | None) -> Answer:
    chosen = choose_rules(subject)
    in_force = session.game().position.state.rules if session.line.game else {}
    return rules_answer(chosen, in_force)


def _kinds_asked(session: Session, words: list[str]) -> list[str]:
    """Return the games whose effects to explain: the one named, or else the one in use, or else all."""
    with_cards = kinds.with_cards()
    if words:
        subject, _rest = registry.resolve(session, words)
        return [pick(str(subject.name), Text("game with cards"), spellings(tuple(with_cards)))]
    kind = registry.kind_in_use(session)
    return [kind] if kind in with_cards else with_cards


@commands.answer(
    "help",
    N_("Explain a command or the effects of cards, or list `all`."),
    "help all",
    "help election news",
    "help effects",
    "help island effects",
    chinese="說明 说明",
    at=DESK,
)
@many("words", "COMMAND", required=False)
def explain(session: Session, words: tuple[str, ...]) -> Answer:
    if not words:
        return help_answer(None)
    if [fold(word) for word in words] in (["all"], ["全部"]):
        return overview_answer()
    session.line = session.line._replace(help=True)
    others = [word for word in words if fold(word) not in ("effects", "效果")]
    if len(others) < len(words):
        return effects_answer(_kinds_asked(session, others))
    subject, _rest = registry.resolve(session, list(words))
    return help_answer(subject)
