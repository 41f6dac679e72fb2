from collections import Counter
from itertools import combinations
from random import Random

import pytest

from solvers.seating.costs import Constraints
from solvers.seating.draft import drafted
from solvers.seating.mix import Mixer
from solvers.seating.tables import Past, small_seats, table_sizes
from tests.solvers.seating.test_constraints import add_round


def meetings_of(plan):
    return Counter(pair for tables in plan for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize(("players", "size"), [(5, 3), (12, 4), (23, 5), (61, 7), (203, 15)])
def test_drafts_seat_everyone_share_the_small_tables_and_have_their_repeats_counted(players, size):
    sizes = table_sizes(players, size, 2)
    past = Past(players)
    rng = Random(players)
    plan = []
    for _ in range(6):
        tables = drafted(sizes, past.small, past.acquaintances, rng)
        assert [len(table) for table in tables] == sizes
        assert sorted(player for table in tables for player in table) == list(range(players))
        add_round(past, tables)
        assert max(past.small) - min(past.small) <= 1
        plan.append(tables)
    meetings = meetings_of(plan)
    assert sum(Past(players).repeats_by_round(plan)) == meetings.total() - len(meetings)


def test_a_large_field_at_large_tables_is_mixed_fairly():
    plan = Mixer(Past(200), table_sizes(200, 15, 2), 5, Constraints(200, {}, ()), Random(1)).plan([], 5)
    meetings = meetings_of(plan)
    turns = Counter(player for tables in plan for player in small_seats(tables))
    assert max(meetings.values()) == 2
    assert meetings.total() - len(meetings) < 330  # Five rounds drawn by lot would have about 800.
    assert max(turns.values()) - min(turns[player] for player in range(200)) <= 2
