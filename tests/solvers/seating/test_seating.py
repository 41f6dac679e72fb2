from collections import Counter
from itertools import combinations
from random import Random

import pytest

from solvers.seating.costs import Constraints
from solvers.seating.finite_fields import construct
from solvers.seating.mix import Mixer
from solvers.seating.swiss import swiss_round
from solvers.seating.tables import Past, table_sizes


def repeats(rounds):
    meetings = Counter(frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2))
    return meetings.total() - len(meetings)


def planned(sizes, rounds):
    players = sum(sizes)
    return Mixer(Past(players), sizes, rounds, Constraints(players, {}, ()), Random(1)).plan([], rounds)


def by_rank(ranking, sizes, past):
    return swiss_round(ranking, sizes, past, Constraints(len(ranking), {}, ()), Random(1))


@pytest.mark.parametrize(("fewest", "most"), [(2, 15), (3, 7)])
def test_every_field_gets_legal_tables_at_every_size(fewest, most, thorough):
    for size in range(fewest, most + 1):
        for players in range(fewest, 201):
            sizes = table_sizes(players, size, fewest)
            assert fewest <= min(sizes) <= max(sizes) <= min(most, min(sizes) + 1)
            # No fewer tables would do; and if one is too large, a table more would be too small.
            assert (len(sizes) - 1) * size < players
            assert max(sizes) <= size or (len(sizes) + 1) * fewest > players
            if players > 50 and players % 25 and not thorough:
                continue
            mixed, swiss = (
                planned(sizes, 1)[0],
                by_rank(list(range(players)), sizes, Past(players)),
            )
            for tables in (mixed, swiss):
                assert sorted(map(len, tables)) == sorted(sizes)
                assert sorted(player for table in tables for player in table) == list(range(players))


def test_no_construction_repeats_a_pair():
    for tables in range(1, 28):
        for size in range(2, 8):
            rounds = construct(tables, size, 100)
            assert repeats(rounds) == 0
            assert all(sorted(sum(seats, [])) == list(range(tables * size)) for seats in rounds)  # noqa: RUF017
    assert [len(construct(*shape, 100)) for shape in ((16, 4), (7, 4), (9, 3), (5, 2))] == [21, 9, 13, 9]


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(12, 3, 4), (18, 3, 8), (21, 3, 10), (24, 4, 7), (28, 4, 9), (30, 5, 6)]
)
def test_the_best_known_schedules_are_reached(players, size, rounds):
    plan = planned(table_sizes(players, size, 2), rounds)
    assert (len(plan), repeats(plan)) == (rounds, 0)


def test_swiss_keeps_the_ranking_unless_a_near_swap_avoids_a_repeat():
    past = Past(40)
    assert by_rank(list(range(40)), [4] * 10, past) == [list(range(n, n + 4)) for n in range(0, 40, 4)]
    past.add([0, 3], False)
    assert [sorted(table) for table in by_rank(list(range(40)), [4] * 10, past)[:3]] == [
        [0, 1, 2, 4],
        [3, 5, 6, 7],
        [8, 9, 10, 11],
    ]
    past = Past(39)
    past.add([37, 38], True)
    assert len(by_rank(list(range(39)), [4] * 9 + [3], past)[8]) == 3
