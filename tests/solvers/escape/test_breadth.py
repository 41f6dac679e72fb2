import json
import random

import pytest

from rulesets.escape.board import judge
from solvers import budget
from solvers.escape.breadth_first import DistanceTable, solve
from tests.solvers.escape.plain import DEFAULT, READINGS, deals, fewest, random_board


@pytest.mark.parametrize(
    ("cards", "rules", "figures"),
    [
        ("MMLLLCCC", DEFAULT, (560, 560, 10, 18)),
        ("MMLLLCCX", DEFAULT, (1680, 1680, 10, 23)),
        ("MMLLLCCX", DEFAULT | {"caught": "always"}, (1680, 1528, 10, 26)),
    ],
)
def test_the_figures_of_every_deal_with_each_path_replayed(cards, rules, figures):
    boards = deals(cards)
    distance_table = DistanceTable(boards[0], rules)
    paths = {board: moves for board in boards if (moves := distance_table.solve(board).moves)}
    assert (len(boards), len(paths), min(map(len, paths.values())), max(map(len, paths.values()))) == figures
    assert all(judge(board, moves, rules)[:2] == ("escaped", len(moves)) for board, moves in paths.items())
    if "X" not in cards:
        assert [str(board) for board, moves in paths.items() if len(moves) == 18] == ["PCM/CCL/MLL"]


@pytest.mark.parametrize("rules", READINGS, ids=lambda rules: "-".join(rules.values()))
def test_both_searches_agree_with_a_plain_one(rules):
    rng = random.Random(str(rules))
    for _ in range(25):
        board = random_board(rng, [(1, 4), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)])
        solution = solve(board, rules)
        assert solution == DistanceTable(board, rules).solve(board)
        assert (None if solution.moves is None else len(solution.moves), solution.paths) == fewest(board, rules)


def test_a_batch_answers_each_line(table, tmp_path):
    (tmp_path / "deals").write_text("# tonight\nPCM/CCL/MLL\n\npc/cc\nPCL CLM LMX  # the worst\nPMMM/MMMM/MMMM\n")
    answers = [json.loads(line) for line in table.text("escape solve --batch deals --json").splitlines()]
    assert [answer["swaps"] for answer in answers] == [18, None, 23, 5]
    assert answers[2] == {**table("escape solve PCL/CLM/LMX"), "line": 5, "name": None}


def test_no_escape_and_no_answer_are_different(table, monkeypatch):
    assert table("escape solve PC/CC", code=1)["solvable"] is False
    assert table.refuses("escape solve PCLM/CCCC/LCLM/CLML --max-seconds 0", 5)["code"] == "out_of_time"
    monkeypatch.setattr(budget, "MEMORY", 1000)
    assert table.refuses("escape solve PCLM/CCCC/LCLM/CLML", 5)["code"] == "out_of_memory"
