"""A page for the room."""

import click

from referee.framework.answer import Answer, said
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import rule_option
from referee.framework.saving import check_page, write_page
from referee.framework.session import Session
from referee.framework.types import PATH
from referee.text.language import _
from rulesets.errors import N_, InputError

commands = CommandGroup(topic="event")


def _solution_html(layout: str, switches: tuple[str, ...]) -> str:
    from referee.games.escape.page import solution_page
    from referee.pages.frame import html
    from rulesets.escape.notation import parse_layout
    from rulesets.escape.switches import SWITCHES
    from rulesets.switches import parse_rules

    return html(solution_page(parse_layout(layout), parse_rules(switches, SWITCHES)))


@commands.answer(
    "page",
    N_(
        "Write one HTML file for a projector or a phone.\nIt shows the game, or without -t the tournament if there is "
        "one. It needs no network."
    ),
    "page table.html --watch",
    "page way-out.html --layout PML/LCC/MLC",
    chinese="網頁 网页",
)
@click.argument("file", type=PATH, metavar="FILE.html")
@click.option("--watch", is_flag=True, help=N_("Keep it current until Ctrl-C. An open page updates itself."))
@click.option("--layout", metavar="LAYOUT", help=N_("Show the shortest way out of this Escape layout instead."))
@rule_option
def page(session: Session, file: str, watch: bool, layout: str | None, switches: tuple[str, ...]) -> Answer:
    from referee.commands.pages import game_meant, page_of
    from referee.pages.frame import html

    terminal = session.own_terminal()
    if watch and (layout or not terminal):
        raise InputError("usage", "--watch runs until it is stopped, so it needs a game and a terminal of its own.")
    check_page(session, file)
    if watch and terminal:
        terminal.watch(game_meant(session), file)
    elif layout is None:
        write_page(session, file, html(page_of(session, game_meant(session), is_live=False)))
    else:
        write_page(session, file, _solution_html(layout, switches))
    return said(lambda: _("Wrote {file}.", file=file), file=file)
