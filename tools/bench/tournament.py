"""Seating and standings as the field grows, and our schedules beside the best known."""

import json
import shutil
from pathlib import Path

from tools.bench.measure import Run, floors, referee, report, run_script

# The most rounds known with no repeat, for players and table size (OEIS A107431).
BEST_KNOWN = {
    (12, 3): 4,
    (15, 3): 7,
    (16, 4): 5,
    (18, 3): 8,
    (20, 4): 5,
    (21, 3): 10,
    (24, 4): 7,
    (25, 5): 6,
    (28, 4): 9,
    (30, 5): 6,
    (32, 4): 10,
}


def _start(players: int, size: int, rounds: int, seating: str = "mix") -> None:
    Path("referee.db").unlink(missing_ok=True)
    Path("roster.txt").write_text("\n".join(f"選手{n}" for n in range(players)), "utf-8")
    new = f"tournament new --game election --rounds {rounds} --table-size {size} --seating {seating} --seed 1"
    run_script("referee.db", [new, "tournament add --from roster.txt"])


def _report(game: str, players: list[str]) -> str:
    return f"tournament report {game} " + " ".join(f"{player}={n * 7 % 5}" for n, player in enumerate(players))


def _play(rounds: int) -> list[Run]:
    seatings = []
    for n in range(rounds):
        seatings.append(referee("tournament", "seat", "--json"))
        tables = json.loads(seatings[-1].output)["tables"]
        reports = [_report(table["game"], table["players"]) for table in tables]
        run_script("referee.db", [*reports, f"tournament drop 選手{n}", f"tournament add late{n}"])
    return seatings


def _merge_ten_laptops() -> Run:
    """Each has reported a tenth of the last round of the event in the file."""
    run_script("referee.db", ["tournament set --rounds 9", "tournament seat"])
    tables = json.loads(referee("tournament", "status", "--json").output)["tables"]
    laptops = [shutil.copy("referee.db", f"laptop{n}.db") for n in range(10)]
    for n, laptop in enumerate(laptops):
        run_script(laptop, [_report(table["game"], table["players"]) for table in tables[n::10]])
    return referee("merge", *laptops)


def _report_floors(what: str, *words: str) -> None:
    """Time a command on the file as it is now, and put the file back after each run."""
    shutil.copy("referee.db", "before.db")
    ratio, floor, _megabytes = floors(
        lambda: referee("tournament", *words), lambda: shutil.copy("before.db", "referee.db"), times=3
    )
    report(what, f"{ratio:.1f} floors of {floor * 1000:.0f} ms", "10 floors")


def the_day(players: int = 2000) -> None:
    """Time what an organiser types while people wait: at the door, during the first round, and after it."""
    Path("referee.db").unlink(missing_ok=True)
    rows = [f"選手{n},club{n % 100}" for n in range(players)]
    Path("roster.csv").write_text("\n".join(["name,club", *rows]), "utf-8")
    new = "tournament new --game election --rounds 3 --minutes 50 --seed 1"
    run_script("referee.db", [new, "tournament add --from roster.csv --tag club"])
    _report_floors(f"checkin one of {players}", "checkin", "選手7")
    _report_floors(f"checkin --from, all {players}", "checkin", "--from", "roster.csv")

    tables = json.loads(referee("tournament", "seat", "--json").output)["tables"]
    _report_floors(f"clock start, with {players}", "clock", "start")

    rows = [f"{table['game']},{player},{n * 7 % 5}" for table in tables for n, player in enumerate(table["players"])]
    Path("results.csv").write_text("\n".join(["table,player,score", *rows]), "utf-8")
    _report_floors(f"report --from, a round of {players}", "report", "--from", "results.csv")

    referee("tournament", "report", "--from", "results.csv")
    _report_floors(f"standings --by, of {players}", "standings", "--by", "club")


def main() -> None:
    the_day()
    for players, size, seating in (
        (64, 4, "mix"),
        (64, 7, "mix"),
        (200, 4, "mix"),
        (2000, 4, "mix"),
        (2000, 15, "mix"),
        (200, 4, "swiss"),
        (2000, 4, "swiss"),
    ):
        _start(players, size, 8, seating)
        slowest = max(run.seconds for run in _play(8))
        report(
            f"seat {players} at tables of {size}, {seating}",
            f"{slowest:.2f} s, the slowest of 8 rounds",
            "2 s" if players == 64 else "10 s",
        )
        if seating == "swiss":
            run = referee("tournament", "standings")
            report(
                f"standings of {players} after 8 rounds", f"{run.seconds:.2f} s, {run.megabytes:.0f} MB", "1 s, 200 MB"
            )
            report(f"merge ten laptops of {players}", f"{_merge_ten_laptops().seconds:.2f} s", "5 s")
    for (players, size), best in BEST_KNOWN.items():
        for rounds in range(best, 0, -1):
            _start(players, size, rounds)
            answer = json.loads(referee("tournament", "seat", "--json").output)
            if not answer["repeats"] + answer["planned_repeats"]:
                break
        report(f"{players} at tables of {size}", f"{rounds} rounds with no repeat", f"{best}, the best known")
