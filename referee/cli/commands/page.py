"""A page for the room."""

import sys
import time
from contextlib import suppress

import click

from referee.cli.output import write
from referee.command.answer import Answer, said
from referee.command.declaration import Family
from referee.command.parameters import rule_option
from referee.command.saving import check_page, write_page
from referee.command.session import Session
from referee.journal.database import FAULTS
from referee.text.language import _
from rulesets.errors import N_, Problem, Unreadable

commands = Family()

_POLL = 0.5  # seconds


def _html(session: Session, refresh: bool) -> str:
    from referee.games.page import game_page
    from referee.pages.frame import Live, html
    from referee.tournament.page import tournament_page
    from referee.tournament.store import store_of

    live = Live(is_served=False) if refresh else None
    is_game_named = session.line.game or session.using
    if not is_game_named and store_of(session).find():
        return html(tournament_page(store_of(session)), live)
    game = session.game()
    session.database.release()
    return html(game_page(game, refresh), live)


def _solution_html(layout: str, switches: tuple[str, ...]) -> str:
    from referee.games.escape.page import solution_page
    from referee.pages.frame import html
    from rulesets.escape.notation import parse_layout
    from rulesets.escape.switches import SWITCHES
    from rulesets.switches import parse_rules

    return html(solution_page(parse_layout(layout), parse_rules(switches, SWITCHES)))


def _version(session: Session) -> object:
    version = session.database.read("SELECT (SELECT max(id) FROM changes), (SELECT max(id) FROM tournament)")
    session.database.release()
    return version


def _keep_current(session: Session, file: str) -> None:
    shown = None
    while True:
        with suppress(Problem, *FAULTS):  # busy, or no one game just now: the last page stays up
            if (version := _version(session)) != shown:
                write_page(session, file, _html(session, refresh=True))
                shown = version
        session.database.rollback()
        time.sleep(_POLL)


@commands.answer(
    "page",
    N_(
        "Write one HTML file for a projector or a phone.\nIt shows the game, or without -t the tournament if there is "
        "one. It needs no network."
    ),
    "page table.html --watch",
    "page way-out.html --layout PML/LCC/MLC",
)
@click.argument("file", metavar="FILE.html")
@click.option("--watch", is_flag=True, help=N_("Keep it current until Ctrl-C. An open page reloads itself."))
@click.option("--layout", metavar="LAYOUT", help=N_("Show the shortest way out of this Escape layout instead."))
@rule_option
def page(session: Session, file: str, watch: bool, layout: str | None, switches: tuple[str, ...]) -> Answer:
    if watch and (layout or session.source != "arguments"):
        raise Unreadable("usage", "--watch runs until it is stopped, so it needs a game and a terminal of its own.")
    check_page(session, file)
    write_page(session, file, _html(session, refresh=watch) if layout is None else _solution_html(layout, switches))
    if watch:
        session.database.release()
        if not session.options.json:
            notice = _("Keeping {file} current. Open it in a browser; Ctrl-C stops.", file=file)
            write(sys.stdout, notice + "\n", flush=True)
        with suppress(KeyboardInterrupt):
            _keep_current(session, file)
    return said(lambda: _("Wrote {file}.", file=file), file=file)
