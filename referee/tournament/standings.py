"""Standings, in exact arithmetic, from the results that finished games have stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from rulesets.game import Outcome


class Standing(NamedTuple):
    rank: int
    player: str
    played: int
    wins: int
    points: Fraction
    opponents: Fraction  # the mean of their points a game, each counted once for every meeting


class Shares(NamedTuple):
    """A fraction for each player, all over one denominator: whole numbers add and sort far faster than `Fraction`s."""

    numerators: Counter[str]
    denominator: int

    def of(self, player: str) -> Fraction:
        return Fraction(self.numerators[player], self.denominator)

    def divided_by(self, counts: Counter[str]) -> "Shares":
        scale = lcm(*set(counts.values()))
        numerators = Counter({player: self.numerators[player] * scale // count for player, count in counts.items()})
        return Shares(numerators, self.denominator * scale)


def _points(results: Sequence[Outcome]) -> Shares:
    """A table gives each player (players beaten + half of those tied) ÷ other players."""
    denominator = 2 * lcm(*{len(result.scores) - 1 for result in results})
    points = Counter[str]()
    for result in results:
        others = len(result.scores) - 1
        half = denominator // (2 * others)
        beaten = len(result.scores)
        for place in result.places:
            beaten -= len(place)
            tied = len(place) - 1
            for player in place:
                points[player] += (2 * beaten + tied) * half
    return Shares(points, denominator)


def _opponents(results: Sequence[Outcome], points_a_game: Shares) -> Shares:
    """The mean points a game of the opponents that each player has met."""
    strength = points_a_game.numerators
    faced = Counter[str]()
    meetings = Counter[str]()
    for result in results:
        whole_table = sum(strength[player] for player in result.scores)
        for player in result.scores:
            faced[player] += whole_table - strength[player]
            meetings[player] += len(result.scores) - 1
    return Shares(faced, points_a_game.denominator).divided_by(meetings)


def standings(players: Iterable[str], results: Sequence[Outcome]) -> list[Standing]:
    """By wins, then points, then opponents. Those still level share a rank, in the order in which they were added."""
    played = Counter(player for result in results for player in result.scores)
    wins = Counter(player for result in results for player in result.winners)
    points = _points(results)
    opponents = _opponents(results, points.divided_by(played))

    def merit(player: str) -> tuple[int, int, int]:
        return wins[player], points.numerators[player], opponents.numerators[player]

    ranks: dict[tuple[int, int, int], int] = {}
    ranked = []
    for n, player in enumerate(sorted(players, key=merit, reverse=True), 1):
        rank = ranks.setdefault(merit(player), n)
        ranked.append(Standing(rank, player, played[player], wins[player], points.of(player), opponents.of(player)))
    return ranked
