"""Seats that are given by hand are checked against the pins and the keep-apart groups."""

from collections.abc import Iterable

from referee.text.lists import quoted_names
from referee.tournament.model.changes import Tables
from referee.tournament.model.tournament import Tournament, table_number
from rulesets.errors import Text


def breaches(tournament: Tournament, tables: Tables, players: Iterable[str]) -> list[Text]:
    """Describe each broken pin or keep-apart group that involves one of these players."""
    concerned = set(players)
    groups = [set(group) for group in tournament.kept_apart]
    found = []
    for game, seated in tables.items():
        for player in seated:
            pin = tournament.pins.get(player)
            if pin and pin != table_number(game) and player in concerned:
                found.append(
                    Text("{player} is pinned to table {n}, but is at {game}.", player=player, n=pin, game=game)
                )
        meetings = dict.fromkeys(tuple(player for player in seated if player in group) for group in groups)
        for together in meetings:
            if len(together) > 1 and concerned.intersection(together):
                found.append(
                    Text("{names} are to be kept apart, but share {game}.", names=quoted_names(together), game=game)
                )
    return found
