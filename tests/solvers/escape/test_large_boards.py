import json
import random

import pytest

from rulesets.escape.board import Board, card_set, is_out, judge
from solvers.budget import unlimited
from solvers.escape import breadth_first
from solvers.escape.large import astar, greedy
from solvers.escape.large.layered_astar import LayeredAStar
from solvers.escape.large.sweep import Sweep
from tests.solvers.escape.plain import DEFAULT, READINGS, random_board
from tests.table import CASES


@pytest.mark.parametrize("rules", READINGS, ids=lambda rules: "-".join(rules.values()))
def test_every_search_agrees_with_breadth_first(rules, monkeypatch, thorough):
    monkeypatch.setattr("solvers.escape.large.layered_astar._NARROWEST_BEAM", 3)  # so that beams miss shortest paths
    monkeypatch.setattr("solvers.escape.large.estimates._CHEAP_MASKS", 0)  # and the databases come one by one
    monkeypatch.setattr("solvers.escape.large.estimates._LAYOUTS_PER_MASK", 2)
    monkeypatch.setattr("solvers.escape.large.keys._MANY", 4)
    rng = random.Random(str(rules))
    sizes = [[(1, 5)], [(2, 3)], [(2, 4)], [(4, 2)], [(3, 3)]]
    ten_cards = [(2, 5), (5, 2)]  # which take most of the time
    for shapes in [*sizes, ten_cards] * 10 if thorough else sizes:
        board = random_board(rng, shapes)
        best = breadth_first.solve(board, rules).moves
        for moves in (LayeredAStar(board, rules).solve(board, unlimited), astar.shortest(board, rules, unlimited)):
            assert (moves is None) == (best is None), board
            if best:
                assert judge(board, moves, rules)[:2] == ("escaped", len(best)) == ("escaped", len(moves)), board
        if best and (rough := greedy.find_path(board, rules, unlimited)):
            assert judge(board, rough, rules)[:2] == ("escaped", len(rough))


@pytest.mark.parametrize("rules", READINGS, ids=lambda rules: "-".join(rules.values()))
def test_putting_off_swaps_of_l_and_c_loses_no_shortest_path(rules, monkeypatch, thorough):
    """The census is breadth-first, by single swaps. Half the searches start with no database for ring 2."""
    rng = random.Random(str(rules))
    larger = [
        (card_set(12, True), 4, 10),
        ("PMMLLLCCCCXX", 3, 4),
        ("PMLLLLLLLLLLCCCX", 4, 2),
        ("PMMMMMMMMMMLLCCX", 4, 4),
    ]
    for cards, width, deals in [(card_set(9, True), 3, 25), *larger] if thorough else [(card_set(9, True), 3, 4)]:
        census = LayeredAStar(Board(cards, width), rules)
        layers = list(census.census(unlimited))
        for n in range(deals):
            board = Board("P" + "".join(rng.sample(cards[1:], len(cards) - 1)), width)
            key = census.codec.key(board)
            fewest = next((swaps for swaps, layer in enumerate(layers) if key in layer), None)
            monkeypatch.setattr("solvers.escape.large.estimates._CHEAP_MASKS", n % 2 * 10**6)
            search = LayeredAStar(board, rules)
            moves = search.solve(board, unlimited)
            assert (moves and len(moves)) == fewest, board
            assert not moves or judge(board, moves, rules)[:2] == ("escaped", fewest), board
            if fewest:
                sweep = Sweep(search.codec, search.estimator, fewest, None)
                sweep.run(key, lambda *counts: None)
                assert judge(board, sweep.path, rules)[:2] == ("escaped", fewest), board


@pytest.mark.parametrize("rules", [DEFAULT, READINGS[-1], DEFAULT | {"caught": "always"}])
def test_the_census_in_numpy_is_the_distance_table(rules):
    board = Board(card_set(9, True), 3)
    search, distance_table = LayeredAStar(board, rules), breadth_first.DistanceTable(board, rules)
    layers = list(search.census(unlimited))
    assert {
        breadth_first.pack(search.codec.board(key).cards): n for n, layer in enumerate(layers) for key in layer.tolist()
    } == distance_table.left
    assert [
        str(search.codec.board(key)) for layer in layers for key in search.codec.matching(layer, "PMLCXCML.").tolist()
    ] == ["PML/CXC/MLL"]


@pytest.mark.parametrize("line", (CASES / "escape-4x4.txt").read_text("utf-8").splitlines())
def test_the_eight_boards(table, line):
    layout, swaps = line.split()
    answer = table(f"escape solve {layout}")
    assert (answer["swaps"], answer["optimal"]) == (int(swaps), True)
    assert table(f"escape check {layout} {' '.join(answer['moves'])}")["at"] == int(swaps)


@pytest.mark.parametrize("rules", READINGS[::5], ids=lambda rules: "-".join(rules.values()))
def test_the_bound_with_the_protester_is_stronger_and_never_too_high(rules, monkeypatch):
    monkeypatch.setattr("solvers.escape.large.protester_database._ROWS", 8)  # so that both cores work
    board = Board(card_set(9, True), 3)
    apart, together = LayeredAStar(board, rules), LayeredAStar(board, rules)
    apart.estimator.prepare(board, 0, lambda: None)
    together.estimator.prepare(board, 0, lambda: None)
    together.estimator.track_protester(board, lambda: None)
    gained = 0
    for swaps, layer in enumerate(apart.census(unlimited)):
        layouts = apart.codec.unpack(layer)
        assert together.estimator.total(*layouts).max() <= swaps
        gained += (together.estimator.total(*layouts) - apart.estimator.total(*layouts)).sum()
    assert gained > 0


def test_a_long_way_out_is_not_taken_for_none():
    board = Board("P" + "C" * 21 + "LLM", 5)
    best = breadth_first.solve(board, DEFAULT).moves
    assert len(LayeredAStar(board, DEFAULT).solve(board, unlimited)) == len(best) > 80


@pytest.mark.parametrize("rules", READINGS[::3], ids=lambda rules: "-".join(rules.values()))
def test_quick_gets_out_of_a_six_by_six(table, rules):
    cards = card_set(36, True)[1:]
    board = Board("P" + "".join(random.Random(1).sample(cards, 35)), 6)
    switches = " ".join(f"--rule {key}={value}" for key, value in rules.items())
    answer = table(f"escape solve {board} --quick {switches}")
    assert not is_out(board)
    assert answer["optimal"] is False
    assert table(f"escape check {board} {' '.join(answer['moves'])} {switches}")["at"] == answer["swaps"]


def test_an_easy_six_by_six_is_proved_and_a_hard_one_gives_its_bound(table, tmp_path):
    assert table("escape solve PMMMMM/CCLLCM/CCLLML/CCXCCM/CCLLCM/CCLLCM")["swaps"] == 11
    assert table("escape solve PMMCCC/CCXXCC/MMMCCC/CCCCCC/CCCCXC/CCCCCM", code=1)["solvable"] is False
    hard = "PCCCCC/CCLLCC/CLMMLC/CLMMLC/CCLLCC/CCCCCX"
    assert table.refuses(f"escape solve {hard} --max-seconds 0.05", 5)["at_least"] >= 10
    (tmp_path / "deals").write_text(f"{hard}\nPM\n")
    lines = table.text("escape solve --batch deals --max-seconds 0.05 --json", 5).splitlines()
    assert [json.loads(line)["ok"] for line in lines] == [False, True]
