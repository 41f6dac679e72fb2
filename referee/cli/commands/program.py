"""Commands about the program itself: scripts, rules and help."""

import sys

import click

from referee.games import kinds
from referee.command.answer import YES, Answer, said
from referee.cli import catalogue
from referee.command.declaration import Family, many
from referee.cli.dispatch import Reply, execute_line
from referee.files.reading import read_lines
from referee.text.language import _
from referee.cli.script import split_line
from referee.command.session import Session
from rulesets.errors import N_, Problem, Text, Unreadable
from rulesets.words import pick, spellings

commands = Family()


@commands.answer(
    "run",
    N_(
        "Run a file of commands, or - for standard input.\n"
        "It has one command a line, without the word referee, quoted as in a POSIX shell, with # for comments. "
        "If any line fails, nothing is stored."
    ),
    "run game.ref",
)
@click.argument("script")
def run(session: Session, script: str) -> Answer | list[Reply]:
    if session.source == "script":
        raise Unreadable("usage", "A script cannot run another. Join the two files.")
    if session.source == "shell" and script == "-":
        raise Unreadable("usage", "In the shell, give `run` the name of a file.")
    source, line, options = session.source, session.line, session.options
    session.source, session.using = "script", line.game or session.using
    session.options = options._replace(json=options.json or line.json)
    replies = []
    try:
        for n, text in enumerate(read_lines(script), 1):
            try:
                words = split_line(text)
                for reply in execute_line(session, words) if words else ():
                    if reply.answer.problem:
                        raise reply.answer.problem
                    replies.append(reply._replace(answer=reply.answer._replace(code=YES)))  # "no" is no failure
            except Problem as problem:
                raise problem.inside(N_("Line {line}: {cause} Nothing was stored."), line=n) from None
    finally:
        session.source, session.line, session.options, session.autoplay = source, line, options, True
    return replies or said(lambda: _("{path} has no commands, so nothing was done.", path=script), commands=0)


@commands.answer(
    "shell",
    N_(
        "Type commands one after another, with completion.\nAny unique prefix names a command, so `n a b 5` is a whole "
        "play. Each line is stored at once. On a pipe it reads lines."
    ),
    "shell",
)
def shell(session: Session) -> list[Answer]:
    if session.source != "arguments":
        raise Unreadable("usage", "The shell is started from the command line.")
    session.source = "shell"
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from referee.cli.shell.prompt import Terminal

        Terminal(session).run()
    else:
        from referee.cli.shell.lines import read_pipe

        read_pipe(session)
    return []


@commands.answer("use", N_("In a script or the shell, pick the game for the lines that follow."), "use g2")
@click.argument("game")
def use(session: Session, game: str) -> Answer:
    name = session.games.find(game).name
    if session.source == "arguments":
        raise Unreadable(
            "usage", "`use` is for scripts and the shell. Here, add `-t {game:q}` or set REFEREE_GAME.", game=name
        )
    session.using = name
    return said(lambda: _("Now using {game}.", game=name), game=name)


@commands.answer(
    "rules",
    N_("Show the rules, our rulings and their switches.\nWith -t, it also shows how that game has set them."),
    "rules election",
    "rules E10",
)
@click.argument("subject", metavar="GAME_KIND|ID", required=False)
def rules(session: Session, subject: str | None) -> Answer:
    from referee.cli.rulebooks import rules_answer

    chosen = [(kind, kinds.rulebook(kind).RULES) for kind in kinds.KINDS]
    if subject is not None:
        names = (*kinds.KINDS, *(rule.id for _kind, told in chosen for rule in told))
        name = pick(subject, Text("game or rule"), spellings(names), prefix=False)
        chosen = [(kind, [rule for rule in told if name in (kind, rule.id)]) for kind, told in chosen]
    in_force = session.game().position.state.rules if session.line.game else {}
    return rules_answer(chosen, in_force)


@commands.answer("help", N_("Explain a command."), "help election news")
@many("words", "COMMAND", required=False)
def explain(session: Session, words: tuple[str, ...]) -> Answer:
    from referee.cli.help import help_answer

    session.line = session.line._replace(help=True)
    return help_answer(catalogue.resolve(session, list(words))[0] if words else None)
