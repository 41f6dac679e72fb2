import json
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb, log2

import pytest

from rulesets.escape.board import Board, captor, edges, is_legal, is_out, swap
from solvers.budget import BudgetError, unlimited
from solvers.escape import survey as surveying
from solvers.escape.breadth_first import DistanceTable
from solvers.escape.distance_arrays import DistanceArrays
from solvers.escape.survey import GRADES, Survey, survey
from tests.solvers.escape.plain import DEFAULT, READINGS, deals


@pytest.fixture(params=["plain", "numpy"])
def either_way(request, monkeypatch):
    if request.param == "numpy":
        monkeypatch.setattr(surveying, "_LARGEST_WITHOUT_NUMPY", 0)


def chances_of_shortest_paths(board, rules):
    """The fewest swaps, and the exact chance of each path that takes no more. Every path is followed by itself."""
    walks, seen, swaps = [(board, Fraction(1))], {board}, 0
    while walks:
        if chances := [chance for here, chance in walks if is_out(here)]:
            return swaps, chances
        longer = []
        for here, chance in walks:
            allowed = [move for move in edges(here) if is_legal(here, move)]
            for move in allowed:
                there = swap(here, move)
                if there not in seen and captor(there, move, rules) is None:
                    longer.append((there, chance / len(allowed)))
        seen |= {here for here, _chance in longer}
        walks, swaps = longer, swaps + 1
    return None, []


@pytest.mark.parametrize("rules", READINGS, ids=lambda rules: "-".join(rules.values()))
def test_swaps_paths_and_bits_equal_a_plain_sum_over_paths(rules, thorough):
    chance = random.Random(str(rules))
    sets = [("PMLC", 2), ("PMMLCX", 3), ("PMMMCX", 2), ("PMMCXX", 3), ("PMMLX", 5), ("PMMMMMMX", 4)]
    for cards, width in sets + [("PMMMMLCX", 4)] * thorough:
        surveys = [
            Survey(distances(Board(cards, width), rules, unlimited)) for distances in (DistanceTable, DistanceArrays)
        ]
        for _ in range(40 if thorough else 12):
            board = Board("".join(chance.sample(cards, len(cards))), width)
            swaps, chances = chances_of_shortest_paths(board, rules)
            bits = pytest.approx(-log2(sum(chances)), abs=1e-11) if chances else None
            for found in surveys:
                assert (found.swaps(board), found.paths(board), found.bits(board)) == (swaps, len(chances), bits)


@pytest.mark.parametrize(("cards", "width"), [("MMLLC", 3), ("MMMLC", 2), ("MMMML", 3), ("MMM", 2)])
def test_grades_are_the_quarters_by_exact_chances_and_a_tie_takes_the_easier(cards, width, either_way):
    boards = [Board("P" + "".join(order), width) for order in set(permutations(cards))]
    chances = {board: sum(chances_of_shortest_paths(board, DEFAULT)[1]) for board in boards}
    won = sorted(filter(chances.get, boards), key=chances.get, reverse=True)
    by_chance = {0: None}
    for place, board in enumerate(won):
        by_chance.setdefault(chances[board], GRADES[4 * place // len(won)])
    surveyed = survey("P" + cards, width, DEFAULT)
    assert won
    assert [surveyed.grade(board) for board in boards] == [by_chance[chances[board]] for board in boards]


def test_mirror_images_share_a_grade_and_each_grade_has_a_quarter(either_way):
    surveyed = survey("PMMLLLCCX", 3, DEFAULT)
    grades = {board.cards: surveyed.grade(board) for board in deals("MMLLLCCX")}
    assert all(grade == grades[cards[0::3] + cards[1::3] + cards[2::3]] for cards, grade in grades.items())
    assert dict(Counter(grades.values())) == pytest.approx(dict.fromkeys(GRADES, 1680 / 4), abs=4)


def test_a_survey_obeys_its_budget_also_in_what_it_works_out_later(either_way):
    answers = [True]
    surveyed = survey("PMMLLLCCC", 3, DEFAULT, lambda bound, layouts: answers[-1])
    answers.append(False)
    with pytest.raises(BudgetError):
        surveyed.grade(Board("PMMLLLCCC", 3))
    with pytest.raises(BudgetError):
        survey("PMMLLLCCC", 3, DEFAULT, lambda bound, layouts: False)


def test_a_batch_obeys_the_clock_and_claims_no_bound_that_it_has_not_proved(table, tmp_path):
    (tmp_path / "deals").write_text("PCM/CCL/MLL\n")
    error = json.loads(table.raw("escape solve --batch deals --max-seconds 0 --json")[1])["error"]
    assert (error["code"], error["at_least"]) == ("out_of_time", 0)


def test_rate(table):
    # Two swaps are allowed at a1 and two after either, and one of those gets out: 2 paths, each with chance 1/4.
    rated = table("escape rate PM/MM")
    assert [rated[key] for key in ("swaps", "paths", "bits", "grade")] == [2, 2, 1, "easy"]
    assert table("escape rate PCM/CCL/MLL")["grade"] == "expert"
    assert "unchecked against people" in " ".join(table.text("escape rate PM/MM").split())
    lost = table("escape rate PC/CC", code=1)
    assert [lost[key] for key in ("swaps", "paths", "bits", "grade")] == [None, 0, None, None]
    large = table("escape rate PMMM/MMMM/MMMM/MMMM")
    assert [large[key] for key in ("swaps", "paths", "bits", "grade")] == [6, comb(6, 3), None, None]


def test_a_president_elsewhere_is_graded_against_the_deals(table):
    assert table("escape rate CCC/LLL/MPM")["grade"] == "easy"
    assert table("escape rate CCC/LLL/MMP")["bits"] == 0
    alone = table("escape rate CC/PM")  # no president on a1 gets past the councillors
    assert (alone["swaps"], alone["grade"]) == (1, None)
