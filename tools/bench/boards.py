"""How many random hard boards are proved shortest in a minute, and how far `--quick` is from that."""

import json
import statistics
from random import Random

from rulesets.escape.board import Board, card_set
from solvers.rng import shuffled
from tools.bench.measure import referee, report

BOARDS = 10
TARGETS = {"5×5": "9 of 10; median 15 s, under 2 GB"}


def main() -> None:
    for rows, columns in ((4, 5), (5, 5), (6, 6)):
        chance, size = Random(0), f"{rows}×{columns}"
        layouts = [
            str(Board("P" + "".join(shuffled(chance, card_set(rows * columns, True)[1:])), columns))
            for _ in range(BOARDS)
        ]
        quick = [referee("escape", "solve", layout, "--json", "--quick") for layout in layouts]
        report(f"{size}, --quick", f"at most {max(run.seconds for run in quick):.1f} s", "seconds")
        if rows < 6:
            runs = [referee("escape", "solve", layout, "--json", codes=(0, 5)) for layout in layouts]
            swaps = [
                (json.loads(run.output).get("swaps"), json.loads(rough.output)["swaps"])
                for run, rough in zip(runs, quick, strict=True)
            ]
            excess = [rough / best - 1 for best, rough in swaps if best]
            median, peak = statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs)
            report(
                f"{size}, proved in 60 s",
                f"{len(excess)} of {BOARDS}; median {median:.1f} s, at most {peak:.0f} MB",
                TARGETS.get(size, ""),
            )
            report(f"{size}, --quick is longer by", f"{statistics.mean(excess):.0%} on average")
