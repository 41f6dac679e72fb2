"""What stands out, on counts whose true rates are known."""

from fractions import Fraction
from math import comb
from random import Random

import pytest

from solvers.rates import Count, Interval, p_value, standing_out

QUARTER = Interval(0.25, 0.25)


def counted(seed, games, rows, winner_rows, loser_rows):
    """Games of four with one winner. Each player counts in rows picked by lot, so no row is better than another."""
    chance = Random(seed)
    wins, played = [0] * rows, [0] * rows
    for _game in range(games):
        for seat, size in enumerate([winner_rows, loser_rows, loser_rows, loser_rows]):
            for row in chance.sample(range(rows), size):
                played[row] += 1
                wins[row] += seat == 0
    return {str(row): Count(wins[row], played[row]) for row in range(rows) if played[row]}


@pytest.mark.parametrize("games", [1, 2, 7, 40])
def test_the_chance_is_twice_the_binomial_tail(games):
    chances = [comb(games, n) * Fraction(1, 4) ** n * Fraction(3, 4) ** (games - n) for n in range(games + 1)]
    for wins in range(games + 1):
        tail = min(sum(chances[wins:]), sum(chances[: wins + 1]))
        assert p_value(Count(wins, games), QUARTER) == pytest.approx(min(float(2 * tail), 1))


def test_a_million_games_agree_with_the_normal_curve():
    two_and_a_half_deviations = Count(501_250, 1_000_000)
    assert p_value(two_and_a_half_deviations, Interval(0.5, 0.5)) == pytest.approx(0.01242, rel=0.01)


@pytest.mark.parametrize(
    ("games", "rows", "winner_rows", "loser_rows"), [(5, 40, 1, 1), (50, 4, 1, 1), (60, 40, 5, 5), (100, 9, 4, 2)]
)
def test_even_rows_seldom_stand_out(games, rows, winner_rows, loser_rows):
    """In the last, winners count in twice as many rows, so every row wins about 40%."""
    alarms = [seed for seed in range(100) if standing_out(counted(seed, games, rows, winner_rows, loser_rows), 0.25)]
    assert len(alarms) <= 5


def test_planted_rows_are_found_among_forty():
    rows = {str(n): Count(25, 100) for n in range(38)} | {"strong": Count(45, 100), "weak": Count(8, 100)}
    assert standing_out(rows, 0.25) == {"strong", "weak"}


def test_what_stands_out_alone_does_not_among_forty():
    lucky = {"lucky": Count(36, 100)}  # a chance of 0.019
    assert standing_out(lucky, 0.25) == {"lucky"}
    assert not standing_out(lucky | {str(n): Count(25, 100) for n in range(39)}, 0.25)


@pytest.mark.parametrize(("rows", "share"), [({}, 0.25), ({"1": Count(0, 9)}, 0.0), ({"1": Count(9, 9)}, 1.0)])
def test_no_rows_no_winners_or_no_losers(rows, share):
    assert not standing_out(rows, share)
