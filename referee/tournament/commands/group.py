"""What the commands of a tournament share."""

from referee.framework.declaration import CommandGroup
from referee.tournament.model.tournament import Tournament
from rulesets.errors import Text
from rulesets.words import pick

commands = CommandGroup("tournament")


def entrant(tournament: Tournament, word: str) -> str:
    return pick(word, Text("player"), tournament.names, prefix=False)
