from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from solvers.seating.costs import Constraints
from solvers.seating.pins import dealt_down, possible_pins, snake, with_pins
from solvers.seating.places import rotate_places, unevenly_placed
from solvers.seating.swiss import swiss_round
from solvers.seating.tables import Past, table_sizes


def add_round(past, tables):
    for table in tables:
        past.add(table, is_small=len(table) < max(map(len, tables)))


def drawn(rng, sizes):
    players = rng.sample(range(sum(sizes)), sum(sizes))
    return [[players.pop() for _ in range(size)] for size in sizes]


def test_the_earlier_pin_has_the_seat_and_any_table_may_be_the_large_one():
    pins = {0: 2, 1: 2, 2: 2, 3: 2, 4: 0, 5: 0, 6: 0, 7: 3}
    assert list(possible_pins(pins, [3, 2, 2])) == [0, 1, 2, 4, 5]


def test_every_way_of_dealing_keeps_the_pins_the_sizes_and_the_players():
    rng = Random(1)
    for _ in range(300):
        players = rng.randint(4, 20)
        sizes = table_sizes(players, rng.randint(2, 5), 2)
        ranking = rng.sample(range(players), players)
        pinned = rng.sample(ranking, rng.randint(0, players))
        pins = possible_pins({player: rng.randint(0, len(sizes)) for player in pinned}, sizes)
        for tables in (
            snake(ranking, len(sizes), pins),
            dealt_down(ranking, sizes, pins),
            with_pins(drawn(rng, sizes), pins),
        ):
            assert sorted(map(len, tables)) == sorted(sizes)
            assert sorted(player for table in tables for player in table) == list(range(players))
            assert all(player in tables[number] for player, number in pins.items())


def test_a_snake_goes_there_and_back():
    assert snake(list(range(8)), 3, {}) == [[0, 5, 6], [1, 4, 7], [2, 3]]
    assert snake(list(range(8)), 2, {0: 1}) == [[1, 3, 4, 7], [0, 2, 5, 6]]


@pytest.mark.parametrize(("players", "size"), [(13, 4), (22, 4), (7, 4), (23, 5), (61, 4)])
def test_swiss_keeps_small_tables_within_two(players, size):
    rng = Random(players)
    past = Past(players)
    sizes = table_sizes(players, size, 2)
    for _ in range(8):
        ranking = sorted(range(players), key=lambda player: player + 4 * rng.random())
        tables = swiss_round(ranking, sizes, past, Constraints(players, {}, ()), rng)
        add_round(past, tables)
        assert max(past.small) - min(past.small) <= 2


def test_swiss_parts_a_club_that_leads_the_standings():
    wishes = Constraints(40, {39: 0}, [range(10)])
    tables = swiss_round(list(range(40)), [4] * 10, Past(40), wishes, Random(1))
    assert [sum(player < 10 for player in table) for table in tables] == [1] * 10
    assert 39 in tables[0]


@pytest.mark.parametrize(("tables", "size", "rounds"), [(1, 4, 9), (4, 4, 4), (5, 3, 7), (9, 2, 5), (30, 7, 7)])
def test_equal_tables_have_even_places_after_every_round(tables, size, rounds):
    rng = Random(1)
    plan = [drawn(rng, [size] * tables) for _ in range(rounds)]
    rotate_places(plan, Past(tables * size).places, rng)
    turns = Counter()
    for seated in plan:
        turns.update(seat for table in seated for seat in enumerate(table))
        for player in range(tables * size):
            assert all(abs(turns[a, player] - turns[b, player]) <= 1 for a, b in combinations(range(size), 2))


def test_one_table_gets_an_even_order_whenever_it_has_one():
    rng = Random(1)
    for _ in range(25):
        had = [Counter(rng.sample(range(5), 3)) for _ in range(5)]
        can_be = any(not any(had[p][place] for place, p in enumerate(order)) for order in permutations(range(5)))
        plan = [[list(range(5))]]
        rotate_places(plan, had, rng)
        assert (not unevenly_placed(plan, had)) == can_be
