"""A league's table, in exact arithmetic, from the final ranks of its events."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from rulesets.words import fold

Ranks = Mapping[str, int]  # These are the ranks of one event's players.

FOR_FIRST = 1000


class LeagueStanding(NamedTuple):
    rank: int
    player: str  # The name is spelt as in the player's first event.
    points: Fraction
    earned: Mapping[int, Fraction]  # The keys are the indexes of the player's events.


def event_points(rank: int, ranked: int) -> Fraction:
    if ranked == 1:
        return Fraction(FOR_FIRST)
    return Fraction(FOR_FIRST * (ranked - rank), ranked - 1)


def league_standings(events: Sequence[Ranks], best: int | None) -> list[LeagueStanding]:
    """Rank the players by their `best` events. Those who are level share a rank, in the order of their names."""
    spelt: dict[str, str] = {}
    earned: dict[str, dict[int, Fraction]] = defaultdict(dict)
    for n, ranks in enumerate(events):
        for name, rank in ranks.items():
            player = spelt.setdefault(fold(name), name)
            earned[player][n] = event_points(rank, len(ranks))
    totals = {player: sum(sorted(each.values(), reverse=True)[:best], Fraction()) for player, each in earned.items()}

    ranks_by_total: dict[Fraction, int] = {}
    table = []
    for n, player in enumerate(sorted(totals, key=lambda player: (-totals[player], fold(player))), 1):
        rank = ranks_by_total.setdefault(totals[player], n)
        table.append(LeagueStanding(rank, player, totals[player], earned[player]))
    return table


def _likenesses(name: str) -> set[tuple[str, str]]:
    """Return forms of a name that another shares if it differs by accents, spacing, order or one letter."""
    bare = unicodedata.normalize("NFKD", fold(name))
    letters = "".join(filter(str.isalpha, bare))
    digits = "".join(filter(str.isdigit, bare))
    forms = {letters, "".join(sorted(letters))}
    shortest = 4 if letters.isascii() else 3  # In a shorter name, one letter makes another name.
    if len(letters) >= shortest:
        forms |= {letters[:n] + letters[n + 1 :] for n in range(len(letters))}
    return {(form, digits) for form in forms if form or digits}


def near_matches(table: Sequence[LeagueStanding]) -> list[tuple[str, str]]:
    """Return the pairs of names that may be one player's. Two names in the same event are two players."""
    alike = defaultdict(list)
    for n, standing in enumerate(table):
        for likeness in _likenesses(standing.player):
            alike[likeness].append(n)
    pairs = {pair for indexes in alike.values() for pair in combinations(indexes, 2)}
    return [
        (table[one].player, table[other].player)
        for one, other in sorted(pairs)
        if table[one].earned.keys().isdisjoint(table[other].earned)
    ]
