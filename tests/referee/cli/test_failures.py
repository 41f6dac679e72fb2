"""Failures that are nobody's mistake, and limits of time and memory."""

import io
import json
import multiprocessing
import sys
import tracemalloc

import pytest

from referee.cli import guard
from referee.games.common import playing
from referee.simulation import workers
from rulesets.escape.board import Board
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from solvers.budget import BudgetError
from solvers.escape import design

SIMULATE = "simulate election --players 3 --games 2000 --jobs 2"


def failing(error):
    def fail(*arguments):
        raise error

    return fail


@pytest.fixture
def guarded(table, monkeypatch):
    monkeypatch.setattr(guard, "_is_on", True)
    return table.election()


def test_the_tests_see_a_failure_itself(table, monkeypatch):
    table.election()
    monkeypatch.setattr(playing, "played_answer", failing(KeyError("x")))
    with pytest.raises(KeyError):
        table("note tea")


@pytest.mark.parametrize(
    ("error", "exit_code", "code"),
    [(KeyError("x"), 6, "unforeseen"), (OSError(24, "x"), 6, "unforeseen"), (MemoryError(), 5, "out_of_memory")],
)
def test_a_failure_is_an_answer_and_stores_nothing(guarded, monkeypatch, error, exit_code, code):
    monkeypatch.setattr(playing, "played_answer", failing(error))
    assert guarded.refuses("note tea", exit_code)["code"] == code


def test_a_failure_in_the_telling_does_not_claim_that_nothing_was_stored(guarded, monkeypatch):
    monkeypatch.setattr("referee.commands.general.record.entry_text", failing(KeyError("x")))
    assert "Any change was stored" in guarded.text("log", 6)


def test_a_failure_does_not_end_the_shell(guarded, monkeypatch):
    monkeypatch.setattr(playing, "played_answer", failing(KeyError("x")))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"note tea\nexport -o a\0b\nstatus\n")))
    first, second, third = map(json.loads, guarded.text("--json shell").splitlines())
    assert (first["error"]["code"], second["error"]["code"], third["ok"]) == ("unforeseen", "bad_text", True)


def test_a_worker_that_is_killed_ends_the_simulation(table, monkeypatch):
    start = workers._start_worker

    def start_and_kill(*arguments):
        earlier = set(multiprocessing.active_children())
        pipe = start(*arguments)
        if earlier:
            (worker,) = set(multiprocessing.active_children()) - earlier
            worker.kill()
        return pipe

    monkeypatch.setattr(workers, "_start_worker", start_and_kill)
    assert table.refuses(SIMULATE, 5)["code"] == "worker_lost"
    assert not multiprocessing.active_children()


def test_workers_that_cannot_start_are_an_error(table, monkeypatch):
    monkeypatch.setattr(multiprocessing.Process, "start", failing(OSError(24, "Too many open files")))
    assert "--jobs" in table.refuses(SIMULATE, 5)["message"]


def test_a_search_without_memory_gives_no_answer(table, monkeypatch):
    monkeypatch.setattr("solvers.escape.large.astar.heappush", failing(MemoryError()))
    error = table.refuses("escape solve PMMMMM/MMMMMM/LLLLLL/LLLLLL/CCCCCC/CCCCCC", 5)
    assert error["code"] == "out_of_memory"
    assert error["at_least"] >= 10  # five steps across and five down


@pytest.mark.parametrize(("pattern", "cards"), [("P" + "." * 11, "PMMLLLLCCCCX"), ("P" + "." * 35, "P" + "C" * 35)])
def test_a_design_stops_when_told(pattern, cards):
    order = design.DesignRequest(Board(pattern, len(pattern) // 6), cards, range(100), False, 1)
    with pytest.raises(BudgetError):
        design.design(order, parse_rules((), SWITCHES), 1, lambda bound, layouts: False)


def test_memory_grows_in_step_with_the_moves(table):
    def peak(lines):
        table(table.script(f"escape new PML/LCC/MLC --name m{lines}\n" + f"move {'a1-b1 ' * 20}\n" * lines))
        tracemalloc.start()
        table(f"log --last 1 -t m{lines}")
        _now, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(200) < 5 * peak(50)


def test_a_card_placed_twice_by_its_number_stays_secret(table):
    table("election new Ann Bob --deal --seed 1")
    error = table.refuses("place Bob 1 2 3 4 5 5", 3, "E3")
    assert error["message"] == "Bob does not hold #5 × 2. `hand Bob` shows their cards."
