"""Standings, in exact arithmetic, from the results that finished games have stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from rulesets.game import Outcome

_POINT = 2 * lcm(*range(1, 15))  # in these units every table's points are whole numbers


class Standing(NamedTuple):
    rank: int
    player: str
    played: int
    wins: int
    points: Fraction
    opponents: Fraction  # the mean of their points a game, each counted once for every meeting


def standings(players: Iterable[str], results: Sequence[Outcome]) -> list[Standing]:
    """By wins, then points, then opponents. Those still level share a rank, in the order in which they were added."""
    played, wins, points, met, faced = (Counter[str]() for _ in range(5))
    for result in results:
        wins.update(result.winners)
        played.update(result.scores.keys())
        below = others = len(result.scores) - 1
        for tied in result.places:
            below -= len(tied) - 1
            for player in tied:
                points[player] += _POINT * (2 * below + len(tied) - 1) // (2 * others)
            below -= 1
    games = lcm(*set(played.values()))
    for result in results:
        means = {player: points[player] * games // played[player] for player in result.scores}
        total = sum(means.values())
        for player, mean in means.items():
            faced[player] += total - mean
            met[player] += len(means) - 1
    meetings = lcm(*set(met.values()))
    keys = {
        player: (wins[player], points[player], faced[player] * meetings // (met[player] or 1)) for player in players
    }
    rows: list[Standing] = []
    for n, player in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        rank = rows[-1].rank if rows and keys[rows[-1].player] == keys[player] else n
        opponents = Fraction(keys[player][2], _POINT * games * meetings)
        rows.append(Standing(rank, player, played[player], wins[player], Fraction(points[player], _POINT), opponents))
    return rows
