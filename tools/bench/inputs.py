"""These are the rosters, scripts and files that the parts `wide` and `targets` work on."""

import json
import shutil
from random import Random

from tools.bench.measure import ROOT, Run, case
from tools.bench.revisions import Revision

_SURNAMES = "陳林黃張李王吳劉蔡楊許鄭謝洪郭邱曾廖賴徐"
_GIVEN = "家志俊建怡雅淑美宗冠佳欣文明宏婷惠君豪偉芬玲翰宇安"


def names(count: int, seed: int) -> list[str]:
    everyone = [surname + first + second for surname in _SURNAMES for first in _GIVEN for second in _GIVEN]
    return Random(seed).sample(everyone, count)


def whole_games(count: int, seed: int) -> list[str]:
    """List the lines of this many of the tests' games. Each comes up about equally often."""
    games = [case(path.stem) for path in sorted((ROOT / "tests/cases").glob("*.ref"))]
    Random(seed).shuffle(games)
    return [line for n in range(count) for line in games[n % len(games)]]


def start_event(revision: Revision, players: int, options: str, seed: int) -> None:
    revision.clear()
    rows = [f"{name},club{n % 20}" for n, name in enumerate(names(players, seed))]
    revision.write("roster.csv", ["name,club", *rows])
    new = f"tournament new --game election --seed {seed} {options}"
    revision.run_script([new, "tournament add --from roster.csv"])


def seat_round(revision: Revision) -> list[str]:
    """Seat a round, and return the commands that report it."""
    reports = []
    for table in json.loads(revision.run("tournament seat --json").output)["tables"]:
        scores = [f"{player}={n * 7 % 5}" for n, player in enumerate(table["players"])]
        reports.append(" ".join(["tournament report", table["game"], *scores]))
    return reports


def save(revision: Revision, name: str) -> None:
    shutil.copy(revision.folder / "referee.db", revision.folder / f"{name}.db")


def restore(revision: Revision, name: str) -> None:
    """Start from a saved file, or from none if the name is empty."""
    revision.clear()
    if name:
        shutil.copy(revision.folder / f"{name}.db", revision.folder / "referee.db")


def run_on(saved: str, line: str, revision: Revision) -> Run:
    restore(revision, saved)
    return revision.run(line)
