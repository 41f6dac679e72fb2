"""The interval of a paired difference, against the textbook's formula and against known truths."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from solvers.pairs import Pair, difference
from solvers.rates import Count

WON, LOST = Count(1, 1), Count(0, 1)


@pytest.mark.parametrize(("both", "gained", "lost", "neither"), [(20, 25, 10, 45), (30, 0, 0, 70), (0, 1, 7, 12)])
def test_a_seat_gets_bonett_and_prices_interval(both, gained, lost, neither):
    games = both + gained + lost + neither
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    margin = 1.959964 * sqrt((up + down - (up - down) ** 2) / (games + 2))
    pairs = {Pair(WON, WON): both, Pair(LOST, WON): gained, Pair(WON, LOST): lost, Pair(LOST, LOST): neither}
    assert difference(pairs)[:3] == pytest.approx(((gained - lost) / games, up - down - margin, up - down + margin))


def test_it_covers_the_truth_where_the_sides_count_other_players(thorough):
    """Up to three players count. They win or lose together, 30% of the time and then 40%, on shared luck."""
    chance = Random(1)
    trials = 4000 if thorough else 300
    covered = 0
    for _trial in range(trials):
        pairs = Counter()
        for _game in range(60):
            luck, before, after = chance.random(), int(4 * chance.random()), int(4 * chance.random())
            pairs[Pair(Count(before * (luck < 0.3), before), Count(after * (luck < 0.4), after))] += 1
        found = difference(pairs)
        covered += found.low <= 0.1 <= found.high
    assert 0.92 <= covered / trials <= 0.98
