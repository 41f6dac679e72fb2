"""The work that was slowest in release 8dce12e, and how many times faster than that release it should be.

The inputs are drawn from a new seed in each run, so that no code is tuned to them. Times are processor seconds.
"""

import json
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from rulesets.escape.board import Board, card_set
from tools.bench.inputs import names, run_on, save, start_event, whole_games
from tools.bench.measure import Run, report
from tools.bench.revisions import Revision, quickest

_SAMPLING_SECONDS = 3
_BOARDS = 7
_BOARD_SECONDS = 12  # A search is stopped after this long.


def _report_pair(what: str, figures: Sequence[float], target: str, unit: str = "s") -> None:
    """Report this revision's figure, and how many times greater the other's is."""
    ours, *others = figures
    text = f"{ours:.2f} {unit}"
    for theirs in others:
        text += f" against {theirs:.2f}: {theirs / ours:.2f} times"
    report(what, text, target)


def _runs(work: Callable[[Revision], Run], revisions: Sequence[Revision]) -> list[Run]:
    return [run for run in quickest(work, revisions, _SAMPLING_SECONDS) if run]


def _compare(what: str, work: Callable[[Revision], Run], revisions: Sequence[Revision], target: str) -> list[Run]:
    runs = _runs(work, revisions)
    _report_pair(what, [run.processor_seconds for run in runs], target)
    return runs


def _script(lines: Sequence[str], revision: Revision) -> Run:
    revision.clear()
    return revision.run_script(lines)


def _scripts(revisions: Sequence[Revision], seed: int) -> None:
    games = whole_games(70, seed)
    _compare(f"a script of 70 whole games, {len(games):,} lines", partial(_script, games), revisions, "1.7 times")

    adding = ["tournament new --game election --rounds 3", *(f"tournament add {name}" for name in names(3000, seed))]
    long = _compare("a script of 3,000 `tournament add` lines", partial(_script, adding), revisions, "4 times")
    short = _runs(partial(_script, adding[:1001]), revisions)
    growth = [whole.processor_seconds / third.processor_seconds for whole, third in zip(long, short, strict=False)]
    report("  as a multiple of 1,000 such lines", " against ".join(f"{times:.1f}" for times in growth), "3 at most")


def _first_seat(revisions: Sequence[Revision], seed: int, rounds: int, target: str) -> list[Run]:
    players = Random(seed).randint(190, 210)
    for revision in revisions:
        start_event(revision, players, f"--table-size 15 --rounds {rounds}", seed)
        save(revision, "entered")
    seat = partial(run_on, "entered", "tournament seat --json")
    return _compare(f"first `seat`, {players} at tables of 15, {rounds} rounds", seat, revisions, target)


def _seating(revisions: Sequence[Revision], seed: int) -> None:
    for rounds in (5, 8):
        runs = _first_seat(revisions, seed, rounds, "2.5 times")
        repeats = [str(json.loads(run.output)["planned_repeats"]) for run in runs]
        report("  repeat meetings in its plan", " against ".join(repeats), "no more")
    _first_seat(revisions, seed, 100, "3 times")


def _simulations(revisions: Sequence[Revision], seed: int) -> None:
    for kind, bots, games, target in (
        ("island", "expert", 30, "2 times"),
        ("election", "expert", 30, "1.4 times"),
        ("island", "random", 1000, "1.1 times"),
        ("election", "random", 1000, "1.1 times"),
        ("island", "greedy", 500, "1.1 times"),
        ("election", "greedy", 500, "1.1 times"),
    ):
        line = f"simulate {kind} --players 4 --games {games} --bots {bots} --seed {seed} --jobs 1"
        _compare(f"{games:,} games of {kind} among `{bots}` bots", partial(run_on, "", line), revisions, target)


def _hard_layout(rng: Random) -> str:
    president, *others = list(card_set(25, True))
    rng.shuffle(others)
    return str(Board(president + "".join(others), 5))


def _boards(revisions: Sequence[Revision], seed: int) -> None:
    rng = Random(seed)
    solved: list[list[Run]] = [[] for _ in revisions]
    for _ in range(_BOARDS):
        line = f"escape solve {_hard_layout(rng)} --max-seconds {_BOARD_SECONDS} --json"
        for revision, runs in zip(revisions, solved, strict=True):
            runs.append(revision.run(line))
    medians = [statistics.median(run.processor_seconds for run in runs) for runs in solved]
    _report_pair(f"the median of {_BOARDS} hard 5×5 boards", medians, "2 times")
    peaks = [max(run.megabytes for run in runs) / 1024 for runs in solved]
    _report_pair("  the most memory", peaks, "2 times", unit="GB")
    stopped = [str(sum(run.code == 5 for run in runs)) for runs in solved]
    report(f"  searches stopped after {_BOARD_SECONDS} s", " against ".join(stopped))


def main(revisions: Sequence[Revision], seed: int) -> None:
    report("the seed of the inputs", str(seed))
    for measure in (_scripts, _seating, _simulations, _boards):
        measure(revisions, seed)
