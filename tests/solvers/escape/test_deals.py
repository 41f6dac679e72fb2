"""Feasibility, design and the census, against plain enumeration."""

import re
from collections import Counter
from functools import cache

import pytest

from rulesets.escape.notation import parse_layout
from solvers.escape.breadth_first import DistanceTable
from tests.solvers.escape.plain import DEFAULT, deals, fewest

MODES = {
    "": ("MMLLLCCC", DEFAULT),
    "--hard": ("MMLLLCCX", DEFAULT),
    "--hard --rule caught=always": ("MMLLLCCX", DEFAULT | {"caught": "always"}),
}


def mirror(layout):
    return "/".join(map("".join, zip(*layout.split("/"), strict=True)))


@cache
def every_deal(mode):
    cards, rules = MODES[mode]
    boards = deals(cards)
    distance_table = DistanceTable(boards[0], rules)
    return {str(board): distance_table.swaps(board) for board in boards}


@pytest.mark.parametrize("mode", MODES)
def test_census(table, mode):
    swaps = [n for n in every_deal(mode).values() if n is not None]
    answer = table(f"escape census {mode}")
    assert (answer["deals"], answer["solvable"]) == (len(every_deal(mode)), len(swaps))
    assert answer["histogram"] == Counter(map(str, swaps))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("pattern", "within"), [(".../.../...", 99), ("PL./L../...", 17), ("P../.M./..C", 13), ("PCC/.../...", 9)]
)
def test_feasible(table, mode, pattern, within):
    fits = {layout: n for layout, n in every_deal(mode).items() if re.fullmatch(pattern, layout)}
    won = {layout: n for layout, n in fits.items() if n is not None and n <= within}
    answer = table(f"escape feasible {pattern} --within {within} {mode}", code=0 if won else 1)
    assert (answer["deals"], answer["feasible"]) == (len(fits), len(won))
    if won:
        for end, pick in (("best", min), ("worst", max)):
            assert won[answer[end]["layout"]] == answer[end]["swaps"] == pick(won.values())
    else:
        assert (answer["best"], answer["needed"]["swaps"]) == (None, min(filter(None, fits.values())))
    if mode:
        assert answer["protester"]["c2"]["feasible"] == sum(layout[6] == "X" for layout in won)


def test_a_hopeless_pattern_says_how_far_the_president_gets(table):
    answer = table("escape feasible PXL/LLC/CMM --rule caught=always", code=1)
    assert answer["stuck"] == {"layout": "PXL/LLC/CMM", "positions": 1, "square": "a1"}


@pytest.mark.parametrize(
    "words",
    [
        "feasible PMM/M../...",
        "feasible M../.../...",
        "feasible P.../..../..../....",
        "feasible PCC/C../... --hard",
        "design --size 7x7",
        "design --size 4x4 --unique",
        "design --swaps many",
        "design --size 4x4 --pattern P../.../...",
    ],
)
def test_orders_that_make_no_sense(table, words):
    table.refuses(f"escape {words}", 2)


@pytest.mark.parametrize("mode", MODES)
def test_design_finds_exactly_the_deals_that_exist(table, mode):
    fits = {layout for layout, n in every_deal(mode).items() if n in (14, 15) and re.fullmatch("P../.L./...", layout)}
    order = f"escape design {mode} --swaps 14-15 --pattern P../.L./..."
    puzzles = {frozenset([layout, mirror(layout)]) for layout in fits}
    designed = {deal["layout"] for deal in table(f"{order} --count {len(puzzles)}")["deals"]}
    assert designed | set(map(mirror, designed)) == fits
    assert table(f"{order} --count {len(puzzles) + 1}", code=1)["layout"] is None
    assert table(f"{order} --seed 4") == table(f"{order} --seed 4") != table(f"{order} --seed 5")


def test_design_gives_the_range_that_exists(table):
    assert "10-18" in table.text("escape design --swaps 19", 1)
    assert table("escape design --swaps 18")["layout"] == "PCM/CCL/MLL"


def test_a_unique_design_has_one_shortest_path(table):
    answer = table("escape design --hard --unique --seed 1")
    assert fewest(parse_layout(answer["layout"]), DEFAULT) == (answer["swaps"], 1)


def test_design_on_larger_boards(table, monkeypatch):
    answer = table("escape design --size 4x4 --swaps 20-22 --seed 1")
    assert table(f"escape solve {answer['layout']}")["swaps"] == answer["swaps"] in (20, 21, 22)
    monkeypatch.setattr("solvers.escape.design.LARGEST_SURVEYED", 0)  # the full pass, on a board that we know
    monkeypatch.setattr("solvers.escape.design._TRIALS", 0)
    assert table("escape design --swaps 18")["layout"] == "PCM/CCL/MLL"
    assert table("escape design --swaps 9", code=1)["available"] == Counter(map(str, every_deal("").values()))
