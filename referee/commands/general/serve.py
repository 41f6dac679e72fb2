"""The pages on every screen in the room."""

import click

from referee.framework.answer import Answer
from referee.framework.declaration import CommandGroup
from referee.framework.session import Session
from referee.framework.types import Number
from rulesets.errors import N_, InputError

commands = CommandGroup(topic="event")

_USUAL_PORT = 8765  # a fixed one, so that open pages find a server that was started again


@commands.answer(
    "serve",
    N_(
        "Serve live pages to a projector and to phones, until Ctrl-C.\nIt shows the tournament, or the game, or a "
        "list of games. It only reads the file, and needs no internet. Type the game's commands in another terminal."
    ),
    "serve",
    "serve --lan",
    "serve --lan --hands",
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
def serve(session: Session, port: int | None, lan: bool, hands: bool) -> list[Answer]:
    terminal = session.own_terminal()
    if not terminal:
        raise InputError("usage", "`serve` runs until it is stopped, so it needs a terminal of its own.")
    terminal.serve(_USUAL_PORT if port is None else port, lan=lan, hands=hands)
    return []  # it gave its answer when it started
