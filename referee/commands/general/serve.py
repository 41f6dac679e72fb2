"""The pages on every screen in the room."""

import click

from referee.framework.answer import Answer
from referee.framework.declaration import CommandGroup
from referee.framework.session import Session
from referee.framework.terminal import Offer
from referee.framework.types import Number
from rulesets.errors import N_, InputError
from rulesets.words import fold, parse_remark

commands = CommandGroup(topic="event")

_USUAL_PORT = 8765  # a fixed one, so that open pages find a server that was started again


@commands.answer(
    "serve",
    N_(
        "Serve live pages to a projector and to phones, until Ctrl-C.\nIt shows the tournament, or the game, or a "
        "list of games. It needs no internet, and only reads the file unless you add --desk, --slips or --play. "
        "Type the game's commands in another terminal."
    ),
    "serve",
    "serve --lan",
    "serve --lan --hands",
    "serve --lan --desk Amy --slips",
    "serve --lan --play",
    chinese="分享",
)
@click.option(
    "--port",
    metavar="N",
    type=Number(0, 65535),
    help=N_("The port to listen on (default 8765); 0 picks a free one."),
)
@click.option(
    "--lan", is_flag=True, help=N_("Let phones on this network connect. Anyone on it can then read the pages.")
)
@click.option(
    "--hands",
    is_flag=True,
    help=N_("Give each person in a dealt game a private address for their hand. Deleting FILE.key revokes them all."),
)
@click.option(
    "--desk",
    "desks",
    metavar="NAME",
    multiple=True,
    help=N_("Give a volunteer referee a private address, for entering plays and results. Repeat it for each."),
)
@click.option("--slips", is_flag=True, help=N_("Give each table a private address, at which it claims its result."))
@click.option("--play", is_flag=True, help=N_("As --hands, and players make their own decisions there."))
@click.option(
    "--revoke",
    "revoked",
    metavar="NAME",
    multiple=True,
    help=N_("End the address of this desk, table or player for good, and give out a new one."),
)
def serve(
    session: Session,
    port: int | None,
    lan: bool,
    hands: bool,
    desks: tuple[str, ...],
    slips: bool,
    play: bool,
    revoked: tuple[str, ...],
) -> list[Answer]:
    names = {fold(name): name for name in (parse_remark([desk]) for desk in desks)}
    if len(names) < len(desks):
        raise InputError("duplicate", "Two desks have the same name. The log tells them apart by their names.")
    terminal = session.own_terminal()
    if not terminal:
        raise InputError("usage", "`serve` runs until it is stopped, so it needs a terminal of its own.")
    offer = Offer(tuple(names.values()), slips, hands, play)
    terminal.serve(_USUAL_PORT if port is None else port, offer, revoked, lan=lan)
    return []  # it gave its answer when it started
