"""A puzzle maker's own constraints, against plain enumeration."""

import re
from collections import Counter
from itertools import combinations, permutations
from random import Random
from statistics import median_low

import pytest

from rulesets.escape.board import Board, captor, edges, is_legal, swap
from rulesets.escape.constraints import parse_query
from rulesets.escape.notation import parse_pattern
from solvers.budget import unlimited
from solvers.escape import constraint_model
from tests.solvers.escape.plain import DEFAULT, READINGS, fewest

SETS = [("P../...", "PMLLCX"), ("P./../..", "PMLCXX"), ("..../.P..", "PMMLLCXX"), ("P../..M", "PMMLCX")]


def holds(constraint, board):
    option, value = constraint.split()
    if option == "--where":
        name, cards = value.split("=")
        return board.rows[int(name[1]) - 1]["abcdef".index(name[0])] in cards
    lines = [*board.rows, *map("".join, zip(*board.rows, strict=True))]
    pair = value.replace(",", "")
    touches = any(pair in line or pair[::-1] in line for line in lines)
    return touches == (option == "--beside")


def every_deal(pattern, cards):
    orders = sorted(set(map("".join, permutations(cards.replace("P", "")))))
    flat = pattern.replace("/", "")
    at = flat.index("P")
    layouts = [order[:at] + "P" + order[at:] for order in orders]
    return [Board(layout, pattern.index("/")) for layout in layouts if re.fullmatch(flat, layout)]


def meeting(constraints, boards):
    return [board for board in boards if all(holds(constraint, board) for constraint in constraints)]


def random_constraints(random, n):
    def constraint():
        option = random.choice(["--where", "--apart", "--beside"])
        if option == "--where":
            return f"--where {random.choice(['b1', 'a2', 'b2'])}={''.join(random.sample('PMLCX', 3))}"
        return f"{option} {','.join(random.choices('PMLCX', k=2))}"

    return [constraint() for _ in range(n)]


def switches(rules):
    return " ".join(f"--rule {key}={value}" for key, value in rules.items())


def reached(board, rules):
    seen = {board}
    waiting = [board]
    while waiting:
        here = waiting.pop()
        for move in edges(board):
            if is_legal(here, move) and (there := swap(here, move)) not in seen and captor(there, move, rules) is None:
                seen.add(there)
                waiting.append(there)
    return seen


@pytest.mark.parametrize("rules", READINGS, ids=switches)
def test_every_question_under_every_reading(table, rules):
    random = Random(switches(rules))
    for pattern, cards in [("P../...", "PMMLLX"), ("P./../..", "PMMMLX")]:
        boards = []
        while len(boards) < 6 or not any(fewest(board, rules)[0] for board in boards):
            constraints = random_constraints(random, 2)
            boards = meeting(constraints, every_deal(pattern, cards))
        solved = {str(board): fewest(board, rules) for board in boards}
        swaps = {layout: n for layout, (n, _paths) in solved.items()}
        solvable = {layout: n for layout, n in swaps.items() if n is not None}
        options = f"--cards {cards} {' '.join(constraints)} {switches(rules)}"
        size = f"--size {boards[0].height}x{boards[0].width}"

        counted = table(f"escape census {size} {options}")
        assert (counted["deals"], counted["histogram"]) == (len(boards), Counter(map(str, solvable.values())))

        within = median_low(solvable.values())
        won = {layout for layout, n in solvable.items() if n <= within}
        for word, wanted in (("won", won), ("lost", swaps.keys() - won)):
            answer = table(f"escape feasible {pattern} --within {within} --list {word} {options}")
            assert answer["layouts"] == [{"layout": layout, "swaps": swaps[layout]} for layout in sorted(wanted)]
            assert (answer["deals"], answer["feasible"], answer["conflict"]) == (len(boards), len(won), [])
        protesters = Counter(board.name(n) for board in boards for n, card in enumerate(board.cards) if card == "X")
        assert {name: effect["deals"] for name, effect in answer["protester"].items()} == protesters

        unique = {layout for layout in solvable if solved[layout][1] == 1}
        for flag, wanted in (("", set(solvable)), ("--unique", unique)):
            order = f"escape design {size} {options} {flag}"
            assert sum(table(f"{order} --count {len(wanted) + 1}", code=1)["available"].values()) == len(wanted)
            if wanted:
                assert {deal["layout"] for deal in table(f"{order} --count {len(wanted)}")["deals"]} == wanted


@pytest.mark.parametrize("rules", [DEFAULT, READINGS[-1]], ids=switches)
def test_several_protesters(table, rules):
    boards = meeting(["--apart X,X"], every_deal("PM./ML./LL.", "PMMLLLCXX"))
    swaps = [{"layout": str(board), "swaps": fewest(board, rules)[0]} for board in boards]
    answer = table(f"escape feasible PM./ML./LL. --cards PMMLLLCXX --apart X,X --list won {switches(rules)}")
    assert answer["layouts"] == swaps
    assert list(answer["protester"]) == ["c1", "c3"]


@pytest.mark.parametrize("rules", READINGS, ids=switches)
def test_the_deal_that_comes_nearest(table, rules):
    hopeless = 0
    for pattern, cards in [("P./../..", "PMLCXX"), ("P../..X", "PMMLLX"), ("PC../C...", "PMLCCXXX")]:
        attempts = {}
        for board in every_deal(pattern, cards):
            layouts = reached(board, rules)
            steps = max(sum(divmod(layout.president, board.width)) for layout in layouts)
            attempts[str(board)] = steps, len(layouts)
        nearest = max(attempts, key=attempts.get)
        is_won = attempts[nearest][0] == board.height + board.width - 2
        stuck = table(f"escape feasible {pattern} --cards {cards} {switches(rules)}", code=0 if is_won else 1)["stuck"]
        if not is_won:
            assert (stuck["layout"], stuck["positions"]) == (nearest, attempts[nearest][1])
            hopeless += 1
    assert hopeless


@pytest.mark.parametrize("small_sets", [0, 300])
@pytest.mark.parametrize(("pattern", "cards"), SETS)
def test_the_deals_that_fit_or_else_a_minimal_conflict(monkeypatch, pattern, cards, small_sets):
    monkeypatch.setattr(constraint_model, "_SMALL_SETS", small_sets)
    random = Random(pattern)
    boards = every_deal(pattern, cards)
    for _ in range(20):
        constraints = random_constraints(random, random.randint(1, 6))
        values = [
            [constraint.split()[1] for constraint in constraints if option in constraint]
            for option in ("where", "apart", "beside")
        ]
        query = parse_query(parse_pattern(pattern), False, cards, *values)
        fits = meeting(constraints, boards)
        assert constraint_model.fitting(query, unlimited) == fits
        if not fits:
            conflict = [constraint.typed for constraint in constraint_model.conflict(query, unlimited)]
            assert set(conflict) <= set(constraints)
            assert not meeting(conflict, boards)
            among = constraints if small_sets else conflict
            assert all(meeting(fewer, boards) for fewer in combinations(among, len(conflict) - 1))


def test_constraints_prune_partly_laid_deals(monkeypatch):
    """Of 92,400 deals, none has every M clear of everything else."""
    monkeypatch.setattr(constraint_model, "_CLOCK_INTERVAL", 1)
    laid = []
    query = parse_query(parse_pattern("..../..../...."), False, "PMMMLLLCCCXX", [], ["ML", "MC", "MX"], [])
    assert constraint_model.fitting(query, lambda bound, cards: not laid.append(cards)) == []
    assert len(laid) < 10_000


@pytest.mark.parametrize("command", ["feasible .../.../...", "design", "census"])
def test_a_conflict_is_given_as_typed(table, command):
    words = f"escape {command} --cards 總統市市立立立議ｘx --where A2=l --apart ｍ，鄉民 --beside X,M"
    assert table(words, code=1)["conflict"] == ["--apart ｍ，鄉民", "--beside X,M"]
    assert "--beside X,M" in table.text(words, 1)
    assert table(f"escape {command} --where b2=M")["conflict"] == []


def test_a_list_can_be_solved_as_a_batch(table, tmp_path):
    _code, listed, _aside = table.raw("escape feasible P../... --cards PMMLLX --list 贏")
    (tmp_path / "list").write_text(listed, "utf-8")
    _code, solved, _err = table.raw(["escape", "solve", "--batch", str(tmp_path / "list")])
    swaps = {str(board): fewest(board, DEFAULT)[0] for board in every_deal("P../...", "PMMLLX")}
    assert [line.split()[:2] for line in solved.splitlines()] == [[key, str(n)] for key, n in swaps.items() if n]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("census --cards PMMLLLCX", "bad_layout"),
        ("census --cards MMMLLLCCX", "bad_layout"),
        ("census --cards PPMLLLCCX", "bad_layout"),
        ("census --cards PMMLLLCCZ", "bad_layout"),
        ("census --cards ''", "bad_layout"),
        ("census --where d1=M", "bad_layout"),
        ("census --where b2", "bad_layout"),
        ("census --where =M", "bad_layout"),
        ("census --apart M", "bad_layout"),
        ("census --beside M,L,X", "bad_layout"),
        ("feasible PX./.../... --cards PMMLLLCCC", "bad_layout"),
        ("feasible .", "bad_layout"),
        ("feasible .../... --list all", "unknown_name"),
        ("design --grade tricky", "unknown_name"),
        ("census --size 3x5", "too_large"),
        ("design --size 4x4 --apart M,X", "too_large"),
        ("design --size 4x4 --grade easy", "too_large"),
    ],
)
def test_bad_input(table, words, code):
    assert table.refuses(f"escape {words}", 2)["code"] == code


@pytest.mark.parametrize("command", ["feasible ..../..../....", "census --size 3x4"])
def test_a_count_stops_when_told(table, command):
    assert table.refuses(f"escape {command} --max-seconds 0", 5)["code"] == "out_of_time"
