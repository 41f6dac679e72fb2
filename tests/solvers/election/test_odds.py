"""Odds against plain enumeration."""

import json
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from solvers.election.odds import judgments


@pytest.mark.parametrize("switch", ["council", "winner"])
def test_titles_are_those_of_every_roll_played_out(table, switch):
    table.election(f"--rule council-check={switch}")
    table(
        *(
            f"adjust {change} --why test"
            for change in ("Bob/4 power=6", "council/4 power=9 level=5", "Cy/5 power=6", "council/5 power=9 level=2")
        )
    )
    odds, titles, councils = table("odds"), Counter(), Counter()
    rolls = "".join(f"count {a} {b} {c}\nstatus\nundo\n" for a, b, c in product(range(1, 7), repeat=3))
    for line in table.text(table.script("round 6\n" + rolls) + " --json").splitlines()[2::3]:
        status = json.loads(line)
        titles.update(status["titles"].items() or [None])
        councils.update(n for n, district in enumerate(status["districts"]) if district["council"])
    assert odds["dice"] == "fair"
    assert [Fraction(district["council"]["exact"]) for district in odds["districts"]] == [
        Fraction(councils[n], 216) for n in range(6)
    ]
    assert Fraction(odds["nobody"]["exact"]) == Fraction(titles[None], 216) > 0
    for player, chances in odds["titles"].items():
        assert {title: Fraction(chance["exact"]) for title, chance in chances.items()} == {
            title: Fraction(titles[player, title], 216) for title in ("king", "south", "north")
        }


def test_a_play_lands_if_its_judgment_succeeds_and_the_press_conference_fails(table):
    (target,) = table.election()("odds Cy")["targets"]
    assert (target["unopposed"]["exact"], target["opposed"]["exact"]) == ("5/6", "5/36")


def test_a_value_not_typed_leaves_its_odds_open(table):
    odds = table.election(Bob="r:9 b:6 b:5 y:3 y:3 y:3")("odds")
    assert (odds["titles"], odds["districts"][0]["council"], odds["targets"][1]["opposed"]) == (None, None, None)
    assert "`fill Bob/all party=NAME,NAME,,,,`" in table.text("odds")


def test_cards_that_are_turned_up_do_not_come_again():
    dice, levels = [1, 1, 2, 4, 5, 6, 6], [2, 6, 4]
    runs = Counter(
        tuple(die >= level for die, level in zip(draw, levels, strict=True)) for draw in permutations(dice, 3)
    )
    assert judgments(levels, Counter(dice)) == {run: Fraction(n, 7 * 6 * 5) for run, n in runs.items()}
