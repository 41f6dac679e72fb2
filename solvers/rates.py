"""Confidence intervals for win rates, and tests of which rates chance does not explain."""

from collections.abc import Mapping
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

Z = 1.959964  # This many standard errors give a 95% interval.
FALSE_ALARMS = 0.05  # At most this share of the tables whose rows are even have a row that stands out.
_NEGLIGIBLE = 1e-12


class Interval(NamedTuple):
    low: float
    high: float


class Count(NamedTuple):
    wins: int
    games: int


def wilson(wins: int, games: int) -> Interval:
    """Return Wilson's 95% interval for a rate, which stays sound near 0 and 1."""
    scale = games + Z**2
    middle = wins + Z**2 / 2
    spread = Z * sqrt(wins * (games - wins) / games + Z**2 / 4)
    # Rounding must not leave an end a hair short of 0 or 1.
    low = (middle - spread) / scale if wins else 0.0
    high = (middle + spread) / scale if wins < games else 1.0
    return Interval(low, high)


def _at_least(wins: int, games: int, rate: float) -> float:
    """Return the binomial chance of so many wins or more. The wins must be above what the rate expects."""
    if rate <= 0:
        return 0.0
    ways = lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1)
    term = exp(ways + wins * log(rate) + (games - wins) * log(1 - rate))
    total = 0.0
    while term > total * _NEGLIGIBLE:
        total += term
        term *= (games - wins) / (wins + 1) * rate / (1 - rate)
        wins += 1
    return total


def p_value(count: Count, even: Interval) -> float:
    """Return the two-sided chance of a count so far outside the even rates. It is exact, even for a few games."""
    rate = count.wins / count.games
    if rate > even.high:
        tail = _at_least(count.wins, count.games, even.high)
    elif rate < even.low:
        tail = _at_least(count.games - count.wins, count.games, 1 - even.low)
    else:
        return 1.0
    return min(2 * tail, 1.0)


def mean_rate(rows: Mapping[str, Count]) -> float:
    """Return the win rate of all the rows together."""
    games = sum(row.games for row in rows.values())
    return sum(row.wins for row in rows.values()) / games if games else 0.0


def even_rates(rows: Mapping[str, Count], share: float) -> Interval:
    """Return the range of rates at which a row would win if it made no difference.

    Where each player counts in one row, that is their share of the wins. But whoever is ahead buys more kinds of
    goods, say, and so counts in more rows, which lifts every row alike. So any rate from the share to the rows' mean
    is even:

        low  |  share ...... mean  |  high
    """
    if len(rows) < 2:  # A lone row is its own mean.
        return Interval(share, share)
    return Interval(*sorted([share, mean_rate(rows)]))


def standing_out(rows: Mapping[str, Count], share: float) -> set[str]:
    even = even_rates(rows, share)
    return beyond_chance({key: p_value(count, even) for key, count in rows.items()})


def beyond_chance(chances: Mapping[str, float]) -> set[str]:
    """Return the rows that are significant by Holm's method, which holds though they share players and games."""
    found: set[str] = set()
    for key in sorted(chances, key=lambda key: chances[key]):
        rows_left = len(chances) - len(found)
        if chances[key] > FALSE_ALARMS / rows_left:
            break
        found.add(key)
    return found
