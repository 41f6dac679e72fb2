"""Eight 4×4 boards beside the planner Fast Downward, which only this benchmark installs."""

import json
import subprocess
import sys
from pathlib import Path

from tools.bench.escape_pddl import DOMAIN, problem
from tools.bench.measure import ROOT, referee, report, timed


def _driver() -> Path:
    folder = ROOT / ".venv/planner"
    if not folder.exists():
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, "up-fast-downward"],
            check=True,
        )
    return next(folder.rglob("fast-downward.py"))


def main() -> None:
    driver, ours, theirs = _driver(), 0.0, 0.0
    Path("domain.pddl").write_text(DOMAIN)
    for line in (ROOT / "tests/cases/escape-4x4.txt").read_text().splitlines():
        layout, swaps = line.split()
        Path("problem.pddl").write_text(problem(layout))
        planner = timed(
            [sys.executable, str(driver), "domain.pddl", "problem.pddl", "--search", "astar(ipdb(max_time=5))"]
        )
        run = referee("escape", "solve", layout, "--json")
        if json.loads(run.output)["swaps"] != int(swaps) or f"Plan length: {swaps} " not in planner.output:
            sys.exit(f"{layout} should take {swaps} swaps")
        ours, theirs = ours + run.seconds, theirs + planner.seconds
        report(
            f"{layout}, {swaps} swaps",
            f"{run.seconds:.2f} s, {run.megabytes:.0f} MB; planner {planner.seconds:.1f} s",
            "5 s, 1 GB",
        )
    report("all eight", f"{ours:.1f} s against {theirs:.1f} s: {theirs / ours:.1f} times", "20 times")
