import re
from random import Random

import pytest

from rulesets.escape.board import judge
from rulesets.escape.notation import parse_layout, parse_moves
from solvers.escape.solver import Solver
from solvers.escape.stages import path_of, stages_of
from tests.solvers.escape.plain import DEFAULT, READINGS, deals, fewest

FOLLOWED = [
    ("PML/LCC/MLC", {}),
    ("PCM/CCL/MLL", {}),
    ("PCL/CLM/LMX", {}),
    ("PXL/LCC/MML", {"caught": "always"}),
    ("PLL/XCM/MCL", {"beside": "side"}),
]


@pytest.mark.parametrize("rules", READINGS, ids=lambda rules: "-".join(rules.values()))
def test_the_stages_are_a_legal_and_shortest_path_and_each_ends_on_its_square(rules, thorough):
    boards = deals("MMLLLCCX") + (deals("MMLLLCCC") if rules == DEFAULT else [])
    solver = Solver(rules, many=True)
    for n, deal in enumerate(boards if thorough else Random(1).sample(boards, 60)):
        moves = solver.solve(deal).moves
        if moves is None:
            continue
        stages = stages_of(deal, moves, rules)
        path = path_of(stages)
        verdict = judge(deal, path, rules)
        assert (verdict.outcome, verdict.at, sorted(path)) == ("escaped", len(moves), sorted(moves))
        if n % 100 == 0:  # The plain search is slow.
            assert len(path) == fewest(deal, rules)[0]
        made = 0
        for stage in stages:
            start = verdict.boards[made].president
            for task in stage.tasks:
                made += len(task.moves)
                assert verdict.boards[made].cards[task.square] == ("M" if "mayor" in task.aim else "X")
                assert verdict.boards[made].president == start
            made += 1
            assert verdict.boards[made].president == stage.square != start


def test_a_swap_waits_for_the_stage_that_needs_it():
    deal = parse_layout("CCM/PML")
    stages = stages_of(deal, parse_moves(deal, ("c1-c2 a2-b2 b2-c2",)), DEFAULT)
    assert [[deal.move_name(move) for move in stage.moves] for stage in stages] == [["a2-b2"], ["c1-c2", "b2-c2"]]


@pytest.mark.parametrize(("layout", "switches"), FOLLOWED)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_solution_can_be_followed_from_its_words_alone(table, layout, switches, language):
    options = " ".join(f"--rule {key}={value}" for key, value in switches.items())
    answer = table(f"escape solve {layout} {options} --lang {language}")
    president = "a1"
    path = []
    for stage in answer["stages"]:
        square = re.findall(r"[a-c]\d", stage["message"])[-1]
        path += [*re.findall(r"[a-c]\d-[a-c]\d", stage["message"]), f"{president}-{square}"]
        president = square
        assert stage["square"] == square
    deal = parse_layout(layout)
    verdict = judge(deal, parse_moves(deal, tuple(path)), DEFAULT | switches)
    assert (verdict.outcome, verdict.at) == ("escaped", fewest(deal, DEFAULT | switches)[0])
    assert [move for stage in answer["stages"] for move in stage["moves"]] == answer["moves"]


@pytest.mark.parametrize("command", ["hint", "escape hint"])
def test_a_hint_gives_its_purpose_and_a_nudge_nothing_else(table, command):
    purpose = "Bring a mayor to b2, so that the president can step there."
    hint = table(f"{command} CM/PL")
    assert (hint["move"], hint["swaps"], hint["message"]) == ("b1-b2", 2, purpose)
    assert table.text(f"{command} CM/PL --nudge").strip() == purpose
    assert table(f"{command} CM/PL --nudge")["move"] is None
