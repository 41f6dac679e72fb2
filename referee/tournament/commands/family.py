"""What the commands of a tournament share."""

from referee.command.declaration import Family
from referee.tournament.tournament import Tournament
from rulesets.errors import Text
from rulesets.words import pick

commands = Family("tournament")


def entrant(tournament: Tournament, word: str) -> str:
    return pick(word, Text("player"), tournament.names, prefix=False)
