"""Grades, mirror images, and what a refusal suggests."""

import re
from fractions import Fraction
from functools import cache

import pytest

from rulesets.escape.board import captor, edges, is_legal, is_out, swap
from tests.solvers.escape.plain import DEFAULT, fewest
from tests.solvers.escape.test_constraints import every_deal, switches
from tests.solvers.escape.test_deals import mirror


def layouts(answer):
    return [deal["layout"] for deal in answer["deals"]]


@pytest.mark.parametrize(
    "rules", [DEFAULT | {"exit": "safe"}, DEFAULT | {"beside": "side", "caught": "always"}], ids=switches
)
def test_grades_are_quarters_of_all_the_deals_of_the_cards(table, rules):
    swaps = cache(lambda board: fewest(board, rules)[0])

    @cache
    def chance(board):
        if is_out(board):
            return Fraction(1)
        allowed = {move: swap(board, move) for move in edges(board) if is_legal(board, move)}
        safe = [after for move, after in allowed.items() if captor(after, move, rules) is None]
        return sum(chance(after) for after in safe if swaps(after) == swaps(board) - 1) / len(allowed)

    chances = {board: chance(board) for board in every_deal("P../...", "PMMLLX") if swaps(board)}
    quarters = {
        str(board): 4 * sum(other > own for other in chances.values()) // len(chances) for board, own in chances.items()
    }
    grades_met = 0
    for n, grade in enumerate(["easy", "MEDIUM", "困難", "expert"]):
        wanted = {layout for layout, quarter in quarters.items() if quarter == n and layout[6] != "M"}
        order = f"escape design --size 2x3 --cards PMMLLX --where c2=LX --grade {grade} {switches(rules)}"
        table(f"{order} --count {len(wanted) + 1}", code=1)
        if wanted:
            assert set(layouts(table(f"{order} --count {len(wanted)}"))) == wanted
            grades_met += 1
    assert grades_met >= 3


@pytest.mark.parametrize(
    ("options", "are_alike"),
    [
        ("--hard", True),
        ("--hard --rule caught=always --rule exit=safe", True),
        ("--rule beside=row", True),
        ("--hard --rule beside=side", False),
        ("--hard --rule beside=row", False),
    ],
)
def test_mirror_images_are_skipped_where_the_rules_make_them_alike(table, options, are_alike):
    designed = set(layouts(table(f"escape design {options} --count 200 --seed 1")))
    pairs = [layout for layout in designed if mirror(layout) != layout and mirror(layout) in designed]
    assert len(designed) == 200
    assert bool(pairs) != are_alike


@pytest.mark.parametrize("trials", [0, 40])
def test_larger_boards_skip_mirror_images_too(table, monkeypatch, trials):
    monkeypatch.setattr("solvers.escape.design.LARGEST_SURVEYED", 0)  # their searches, on a board that we know
    monkeypatch.setattr("solvers.escape.design._TRIALS", trials)
    order = "escape design --pattern P../.LC/.CL --seed 1"  # MM and LC on the four free squares: 12 deals, in 6 pairs
    designed = set(layouts(table(f"{order} --count 6")))
    assert len(designed | set(map(mirror, designed))) == 12
    assert "--count 6" in table.text(f"{order} --count 7", 1)


@pytest.mark.parametrize(
    "order", ["--swaps 18 --count 2", "--swaps 14 --count 150", "--hard --swaps 10 --count 4", "--swaps 17 --count 999"]
)
def test_whatever_a_refusal_suggests_works(table, order):
    refusal = " ".join(table.text(f"escape design {order}", 1).split())
    changes = [re.search(r"Try (--count \d+)", refusal)[1]]
    if spans := re.search(r"--swaps (?:can be )?([-0-9, ]+)(?:\.| does)", refusal):
        changes += [f"--swaps {span}" for span in spans[1].split(", ")]
    else:
        changes.append("--swaps 0-99 --count " + re.search(r"Without --swaps, --count can be up to (\d+)", refusal)[1])
    for change in changes:
        assert table(f"escape design {order} {change}")["deals"]


def test_a_refusal_leaves_out_what_it_refused(table):
    assert "--swaps can be 10-17." in table.text("escape design --swaps 18 --count 2", 1)
    assert "enough without --unique" in table.text("escape design --unique --count 200", 1)
