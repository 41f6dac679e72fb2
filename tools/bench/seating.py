"""This benchmark compares seatings with krcg's, which it installs, and seats large fields with pins and clubs.

Times are CPU seconds.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from tools.bench.measure import ROOT, referee, report, run_script, timed

Rounds = list[list[list[str]]]

# Only the search is timed, where our own figure has three start-ups in it. The first round is as good as any.
_PEER = """
import json, sys, time
sys.path.insert(0, sys.argv[1])
from krcg import seating
start = time.process_time()
rounds = seating.get_rounds([f"P{n}" for n in range(int(sys.argv[2]))], 3)
rounds, _score = seating.optimise(rounds, iterations=20_000, fixed=1)
print(json.dumps([time.process_time() - start, rounds]))
"""


class Fairness(NamedTuple):
    repeats: int
    always_together: int  # This counts the pairs who share a table in every round.
    same_place: int  # This counts the times that someone has a place again.

    def __str__(self) -> str:
        return f"{self.repeats} repeats, {self.always_together} pairs always, {self.same_place} places again"


def _fairness(rounds: Rounds) -> Fairness:
    tables = [table for seated in rounds for table in seated]
    meetings = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    places = Counter(seat for table in tables for seat in enumerate(table))
    always_together = sum(times == len(rounds) for times in meetings.values())
    return Fairness(meetings.total() - len(meetings), always_together, places.total() - len(places))


def _theirs(players: int) -> tuple[float, Rounds]:
    folder = ROOT / ".venv/krcg"
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", folder, "krcg"], check=True)
    seconds, rounds = json.loads(timed([sys.executable, "-c", _PEER, str(folder), str(players)]).output)
    return seconds, rounds


def _start(players: int, options: str, *lines: str) -> None:
    Path("referee.db").unlink(missing_ok=True)
    Path("roster.csv").write_text("\n".join(["name,club", *(f"P{n},C{n % 20}" for n in range(players))]), "utf-8")
    run_script("referee.db", [f"tournament new --game election --seed 1 {options}", *lines])


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _play(count: int) -> tuple[list[float], Rounds]:
    """Play this many rounds, and return the time and the tables of each `seat`."""
    seconds = []
    rounds = []
    for _ in range(count):
        before = _children_seconds()
        tables = json.loads(referee("tournament", "seat", "--json").output)["tables"]
        seconds.append(_children_seconds() - before)
        rounds.append([table["players"] for table in tables])
        reports = []
        for table in tables:
            scores = [f"{player}={place}" for place, player in enumerate(table["players"])]
            reports.append(" ".join(["tournament report", table["game"], *scores]))
        run_script("referee.db", reports)
    return seconds, rounds


def _beside_peer(players: int) -> None:
    _start(players, "--rounds 3 --table-size 5 --rotate-seats", "tournament add --from roster.csv")
    seconds, rounds = _play(3)
    peer_seconds, peer_rounds = _theirs(players)
    ours = _fairness(rounds)
    theirs = _fairness(peer_rounds)
    report(f"{players} players, 3 rounds", str(ours), "no more repeats, and 0 and 0")
    report("  krcg", str(theirs))
    speed = f"{sum(seconds):.2f} s against {peer_seconds:.2f} s: {peer_seconds / sum(seconds):.1f} times"
    report("  time", speed, "faster")
    if ours.repeats > theirs.repeats or ours.always_together or ours.same_place:
        sys.exit(f"the seating of {players} is not fair enough")


def _with_constraints(players: int, seating: str, target: str) -> None:
    pins = {f"P{n}": 1 + 7 * n for n in range(5)}
    pinning = [f"tournament pin {player} {table}" for player, table in pins.items()]
    options = f"--rounds 5 --table-size 4 --seating {seating}"
    _start(players, options, "tournament add --from roster.csv --apart club", *pinning)
    seconds, rounds = _play(5)
    for tables in rounds:
        keeps_pins = all(player in tables[table - 1] for player, table in pins.items())
        keeps_apart = all(len({int(player[1:]) % 20 for player in table}) == len(table) for table in tables)
        if not keeps_pins or not keeps_apart:
            sys.exit(f"a pin or a club of {players} players was not kept")
    figure = f"{max(seconds):.2f} s, the slowest of 5 rounds; {_fairness(rounds).repeats} repeats"
    report(f"{players} in 20 clubs with 5 pins, {seating}", figure, target)


def main() -> None:
    for players in (12, 23, 60):
        _beside_peer(players)
    for seating in ("mix", "swiss"):
        _with_constraints(200, seating, "2 s")
        _with_constraints(2000, seating, "10 s")
