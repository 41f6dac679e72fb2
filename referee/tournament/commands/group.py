"""What the commands of a tournament share."""

import click

from referee.framework.declaration import CommandGroup
from referee.framework.types import Word
from referee.tournament.model.tournament import Tournament
from referee.tournament.store import store_of
from rulesets.errors import N_, Text
from rulesets.words import pick

commands = CommandGroup("tournament", topic="event")

ENTRANT = Word(lambda typing: store_of(typing.session).load().names.values())

column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="NAME",
    help=N_("The heading or number of the column of names. Give two to join them."),
)


def find_player(tournament: Tournament, word: str) -> str:
    return pick(word, Text("player"), tournament.names, prefix=False)
