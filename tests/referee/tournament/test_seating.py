from collections import Counter
from itertools import combinations

import pytest

from tests.referee.tournament.test_tournament import play_round, seats, start


def played(table, rounds):
    return [seats(play_round(table)) for _ in range(rounds)]


def meetings(rounds):
    return Counter(frozenset(pair) for tables in rounds for names in tables for pair in combinations(names, 2))


def small_turns(rounds):
    return Counter(
        name for tables in rounds for names in tables if len(names) < max(map(len, tables)) for name in names
    )


@pytest.mark.parametrize(("players", "size"), [(7, 4), (8, 4), (11, 4), (12, 4), (20, 5), (22, 5)])
def test_no_pair_is_always_together_and_nobody_always_at_a_small_table(table, players, size):
    rounds = played(start(table, players, f"--rounds 3 --table-size {size}"), 3)
    assert max(meetings(rounds).values()) <= 2
    assert max(small_turns(rounds).values(), default=0) <= 2


@pytest.mark.parametrize("seating", ["mix", "swiss"])
def test_pins_and_clubs_are_served_in_every_round(table, seating):
    start(table, 15, f"--rounds 3 --table-size 4 --seating {seating}")
    table("tournament pin P14 4", "tournament pin P0 1", "tournament apart P11 P12 P13 P14")
    rounds = played(table, 3)
    for tables in rounds:
        assert "P14" in tables[3]
        assert "P0" in tables[0]
        assert all(len({"P11", "P12", "P13", "P14"} & set(names)) == 1 for names in tables)
    assert small_turns(rounds)["P14"] < 3


def test_what_cannot_be_met_is_said(table):
    start(table, 6, "--rounds 1 --table-size 3")
    table("tournament apart P0 P1 P2", "tournament pin P5 3")
    pin, apart = (wish["message"] for wish in table("tournament seat")["unmet"])
    assert pin == "P5 is pinned to table 3, but the last table is 2."
    assert "are to be kept apart, but share r1t" in apart


@pytest.mark.parametrize(("players", "size", "count"), [(12, 4, 4), (23, 5, 3), (4, 4, 4)])
def test_nobody_has_a_place_twice(table, players, size, count):
    rounds = played(start(table, players, f"--rounds {count} --table-size {size} --rotate-seats"), count)
    places = Counter(seat for tables in rounds for names in tables for seat in enumerate(names))
    assert set(places.values()) == {1}


def test_a_plan_that_does_not_fit_is_made_again(table):
    play_round(start(table, 12, "--rounds 3 --table-size 4 --rotate-seats"))
    for change, sizes in (
        ("--table-size 3 --rounds 5", [3] * 4),
        ("--seating swiss --table-size 6", [6] * 2),
        ("--seating mix --table-size 2", [2] * 6),
    ):
        table(f"tournament set {change}")
        assert [len(names) for names in seats(play_round(table))] == sizes


def test_those_who_make_a_cut_are_dealt_in_a_snake(table):
    play_round(start(table, 10, "--rounds 1 --table-size 10"))
    table("tournament set --table-size 4", "tournament cut 8")
    tables = seats(table("tournament seat"))
    assert [set(names) for names in tables] == [{"P9", "P6", "P5", "P2"}, {"P8", "P7", "P4", "P3"}]
