"""What a change does to a win rate, from games that were each played twice from one seed.

The unit is the pair of games, not the player. So a row need not count the same players on both sides, as a card's
does not, and players who share a game are never taken for independent. Each pair pulls the difference by

    (its wins - those that the rate expects of its players) / all the row's players

with the change, less the same without it. Luck that both games share cancels, and the squares of what is left add up
to the variance (the delta method). For a seat, this is Bonett and Price's interval for paired proportions.
"""

from collections import Counter
from collections.abc import Mapping
from math import erfc, fsum, sqrt
from typing import NamedTuple

from solvers.rates import Count, Z


class Pair(NamedTuple):
    """One row's players and winners in one game, as given and with the change."""

    given: Count
    changed: Count


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    p_value: float


NO_DIFFERENCE = Difference(0.0, 0.0, 0.0, 1.0)

# One upset each way is added, so that a few games which happen to agree do not claim certainty.
_UPSETS = (Pair(Count(1, 1), Count(0, 1)), Pair(Count(0, 1), Count(1, 1)))


def _total(pairs: Mapping[Pair, int]) -> Pair:
    def side(counts: list[tuple[Count, int]]) -> Count:
        return Count(sum(count.wins * n for count, n in counts), sum(count.games * n for count, n in counts))

    given = side([(pair.given, n) for pair, n in pairs.items()])
    changed = side([(pair.changed, n) for pair, n in pairs.items()])
    return Pair(given, changed)


def _gain(total: Pair) -> float:
    return total.changed.wins / total.changed.games - total.given.wins / total.given.games


def _pull(count: Count, total: Count) -> float:
    expected = count.games * total.wins / total.games
    return (count.wins - expected) / total.games


def difference(pairs: Mapping[Pair, int]) -> Difference:
    """Return the changed rate less the given one, with a 95% interval. Each side must have a player."""
    value = _gain(_total(pairs))
    padded = Counter(pairs) + Counter(_UPSETS)
    total = _total(padded)
    middle = _gain(total)
    pulls = {pair: _pull(pair.changed, total.changed) - _pull(pair.given, total.given) for pair in padded}
    error = sqrt(fsum(n * pulls[pair] ** 2 for pair, n in padded.items()))  # `fsum` is the same in any order.
    low = max(middle - Z * error, -1.0)
    high = min(middle + Z * error, 1.0)
    return Difference(value, low, high, p_value=erfc(abs(middle) / error / sqrt(2)))
