from collections import Counter
from itertools import combinations
from random import Random

import pytest

from solvers.seating.costs import CLASH, Constraints, Prices
from solvers.seating.local_search import local_search
from solvers.seating.mix import Mixer
from solvers.seating.pins import with_pins
from solvers.seating.tables import Past, table_sizes
from tests.solvers.seating.test_constraints import add_round, drawn

PRICES = Prices(
    meetings=[700 * before * before for before in range(10)],
    turns=[300 * before for before in range(10)],
    fair_turns=range(1, 3),
    seat=lambda player, number: (player + number) % 3,
)


def cost_from_scratch(played, plan, club):
    meetings = Counter()
    turns = Counter()
    cost = 0
    for tables in (played, *plan):
        for number, table in enumerate(tables):
            pairs = list(combinations(sorted(table), 2))
            small = table if len(table) < max(map(len, tables)) else []
            if tables is not played:
                cost += sum(PRICES.meetings[meetings[pair]] + CLASH * (set(pair) <= club) for pair in pairs)
                cost += sum(PRICES.turns[turns[player]] for player in small)
                cost += sum(PRICES.seat(player, number) for player in table)
            meetings.update(pairs)
            turns.update(small)
    return cost


@pytest.mark.parametrize("players", [7, 12, 18, 61])
def test_the_running_cost_is_the_cost_worked_out_from_scratch(players):
    rng = Random(players)
    sizes = table_sizes(players, 4, 2)
    pins = {0: 1}
    club = {0, 1, 2}
    played = drawn(rng, sizes)
    past = Past(players)
    add_round(past, played)
    start = [with_pins(drawn(rng, sizes), pins) for _ in range(4)]
    found = local_search(past, start, Constraints(players, pins, [sorted(club)]), PRICES, 50_000, rng)
    assert found.cost == cost_from_scratch(played, found.plan, club) < cost_from_scratch(played, start, club)
    for tables in found.plan:
        assert 0 in tables[1]
        assert sorted(map(len, tables)) == sorted(sizes)
        assert sorted(player for table in tables for player in table) == list(range(players))


def test_a_long_event_is_planned_only_in_part_unless_a_construction_covers_it():
    def rounds_planned(players, size, rounds):
        mixer = Mixer(Past(players), table_sizes(players, size, 2), rounds, Constraints(players, {}, ()), Random(1))
        return len(mixer.plan([], rounds))

    assert rounds_planned(200, 2, 100) == 100
    assert rounds_planned(200, 15, 100) == 15
