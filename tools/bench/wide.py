"""Every kind of command, through each way in, at a usual size and at ten times that, with the slowest first.

A figure is the least processor time of a few runs, in floors. Start-up is the time of a `note` in a new game.
"""

import json
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from tools.bench.inputs import names, restore, run_on, save, seat_round, start_event, whole_games
from tools.bench.measure import FLOOR, Run, case, finished, report, timed
from tools.bench.revisions import Revision, quickest

_SAMPLING_SECONDS = 0.3
_LEAST_BEYOND = 0.5  # With fewer floors than this beyond start-up, a ratio would be mostly noise.

_THROUGH_API = """
import sys, referee
script, *path = sys.argv[1:]
with referee.open(*path) as file, open(script, encoding="utf-8") as lines:
    for line in lines:
        file.run(line.strip())
"""


class _Size(NamedTuple):
    games: int
    simulated: int
    players: int
    cards: int
    requests: int


_USUAL = _Size(games=10, simulated=50, players=200, cards=100, requests=20)
_TENFOLD = _Size(*(10 * count for count in _USUAL))

# These are typed at the terminal. The key names the saved file that they start from.
_IN_A_FILE_OF_GAMES = {
    "election": (
        "election news Fay Jo 6 1 power-1",
        "status",
        "log",
        "why Fay",
        "undo",
        "amend 2 --before note late",
        "rename Fay Faye",
        "election odds",
        "export",
        "page out.html",
        "games",
        "verify",
        "backup out.db",
        "salvage out.db",
    ),
    "island": ("island settle", "island forecast", "island ledger Eve"),
}
_IN_AN_EVENT = {
    "entered": ("tournament seat", "tournament checkin --from roster.csv", "tournament add Latecomer"),
    "fifteens": ("tournament seat",),
    "swiss": ("tournament seat",),
    "seated": (
        "tournament status",
        "tournament print out.html --what slips",
        "tournament unseat",
        "page out.html",
        "merge played.db",
    ),
    "played": (
        "tournament seat",
        "tournament standings",
        "tournament results",
        "tournament log",
        "tournament cut 16 --lots",
        "verify",
    ),
    "": ("league finished.db",),
}
_OF_ONE_SIZE = (
    "help all",
    "rules election",
    "escape solve PCL/CLM/LMX",
    "escape solve PCML/CCLL/LMLC/MMXC",
    "escape rate PCC/LMX/XML",
    "escape census --hard",
    "escape design --grade expert --count 5 --seed 1",
    "cards print out.html --game election --pack sample",
)

_Work = Callable[[Revision], Run]


def _prepare_games(revision: Revision, size: _Size, seed: int) -> None:
    """Save two files of many games, each of which ends with the largest game of its kind, one entry from its end."""
    games = whole_games(size.games, seed)
    revision.write("games.ref", games)
    revision.clear()
    revision.run("run games.ref")
    save(revision, "games")
    for kind, largest in (("election", "election-fifteen"), ("island", "island-seven")):
        restore(revision, "games")
        revision.run_script(case(largest)[:-1])
        save(revision, kind)
    cards = [f"{name},blue,{3 + n % 5},{1 + n % 6},Sun,50" for n, name in enumerate(names(size.cards, seed))]
    revision.write("cards.csv", ["name,color,power,age,party,share", *cards])


def _prepare_events(revision: Revision, size: _Size, seed: int) -> None:
    start_event(revision, size.players, "--table-size 15 --rounds 8", seed)
    save(revision, "fifteens")
    start_event(revision, size.players, "--table-size 4 --rounds 5 --seating swiss", seed)
    revision.run_script(seat_round(revision))
    save(revision, "swiss")
    revision.run("tournament set --rounds 1")
    save(revision, "finished")
    start_event(revision, size.players, "--table-size 4 --rounds 5", seed)
    save(revision, "entered")
    revision.run_script(seat_round(revision))
    revision.write("reports.ref", seat_round(revision))
    save(revision, "seated")
    revision.run("run reports.ref")
    save(revision, "played")
    adding = [f"tournament add {name}" for name in names(size.players, seed)]
    revision.write("adding.ref", ["tournament new --game election --rounds 3", *adding])


def _through_api(saved: str, script: str, revision: Revision) -> Run:
    """Work on the saved file, with a commit for each line, or else in memory."""
    restore(revision, saved)
    path = ["referee.db"] if saved else []
    return revision.run_python("-c", _THROUGH_API, script, *path)


def _request(connection: HTTPConnection, path: str, body: str | None = None) -> bool:
    connection.request("POST" if body else "GET", path, body)
    response = connection.getresponse()
    response.read()
    return response.status == 200


def _served(requests: int, writes: bool, revision: Revision) -> Run:
    """Time a server's whole life, in which a phone reads tables' pages and the front page, or a desk reports them."""
    restore(revision, "seated")
    reports = (revision.folder / "reports.ref").read_text("utf-8").splitlines()[:requests]
    desk = ["--desk", "desk"] if writes else []
    start = time.perf_counter()
    with revision.start("-m", "referee", "serve", "--port", "0", "--json", *desk) as server:
        try:
            assert server.stdout
            served = json.loads(server.stdout.readline() or "{}")
            if "url" not in served:
                raise revision.failure("serve")
            address = urlsplit(served["desks"]["desk"] if writes else served["url"])
            with closing(HTTPConnection("127.0.0.1", address.port, timeout=30)) as connection:
                for line in reports:
                    _group, command, game, *scores = line.split()
                    if writes:
                        entry = {"line": " ".join([command, *scores]), "id": game, "game": game}
                        is_answered = _request(connection, address.path, json.dumps(entry))
                    else:
                        is_answered = _request(connection, f"/game/{game}") and _request(connection, "/")
                    if not is_answered:
                        raise revision.failure(f"a request about {game}")
        finally:
            os.kill(server.pid, signal.SIGTERM)
        return finished(server, start)


def _works(size: _Size) -> Iterator[tuple[str, _Work]]:
    for saved, lines in _IN_A_FILE_OF_GAMES.items():
        for line in lines:
            yield f"{line} ({size.games} games)", partial(run_on, saved, line)
    for saved, lines in _IN_AN_EVENT.items():
        for line in lines:
            yield f"{line} ({size.players} {saved or 'players'})", partial(run_on, saved, line)
    for saved, script, what in (
        ("", "games.ref", f"{size.games} whole games"),
        ("", "adding.ref", f"{size.players} times `tournament add`"),
        ("seated", "reports.ref", f"the reports of {size.players} players"),
    ):
        yield f"script: {what}", partial(run_on, saved, f"run {script}")
        yield f"API: {what}", partial(_through_api, saved, script)
    for writes, what in ((False, "pairs of pages"), (True, "reports")):
        yield f"server: {size.requests} {what} ({size.players} seated)", partial(_served, size.requests, writes)
    importing = "cards import cards.csv --game election"
    yield f"cards import ({size.cards} cards)", partial(run_on, "", importing)
    for kind in ("election", "island"):
        line = f"simulate {kind} --players 4 --games {size.simulated} --seed 1 --jobs 1"
        yield f"simulate {kind} ({size.simulated} games)", partial(run_on, "", line)
    if size is _USUAL:
        for line in _OF_ONE_SIZE:
            yield line, partial(run_on, "", line)


def _start_up(revision: Revision) -> float:
    revision.clear()
    revision.run("election new Ann Bob Cy")
    return min(revision.run("note ready").processor_seconds for _ in range(7))


def _comparison(ours: float, theirs: float | None, start_ups: Sequence[float]) -> str:
    """Give the other revision's floors, and this one's time as a multiple of it: in all, and beyond start-up."""
    if theirs is None:
        return f"{'-':>8}"
    columns = f"{theirs:8.1f}{ours / theirs:8.2f}"
    ours_beyond = ours - start_ups[0]
    theirs_beyond = theirs - start_ups[1]
    if min(ours_beyond, theirs_beyond) < _LEAST_BEYOND:
        return columns
    return f"{columns}{ours_beyond / theirs_beyond:8.2f}"


def main(revisions: Sequence[Revision], seed: int) -> None:
    floor = min(timed(FLOOR).processor_seconds for _ in range(7))
    start_ups = [_start_up(revision) / floor for revision in revisions]
    report("the seed of the inputs", str(seed))
    report("a floor", f"{floor * 1000:.0f} ms of processor time")
    report("start-up, in floors", " against ".join(f"{floors:.2f}" for floors in start_ups))
    rows = []
    for size in (_USUAL, _TENFOLD):
        for revision in revisions:
            _prepare_games(revision, size, seed)
            _prepare_events(revision, size, seed)
        for what, work in _works(size):
            ours, *others = quickest(work, revisions, _SAMPLING_SECONDS)
            assert ours
            floors = ours.processor_seconds / floor
            row = f"  {what:<58}{ours.megabytes:6.0f}{floors:8.1f}"
            for other in others:
                row += _comparison(floors, other.processor_seconds / floor if other else None, start_ups)
            rows.append((floors, row))
    headings = ["floors", "other", "ratio", "beyond"] if len(revisions) > 1 else ["floors"]
    print(f"  {'':<58}{'MB':>6}" + "".join(f"{heading:>8}" for heading in headings))
    for _floors, row in sorted(rows, reverse=True):
        print(row)
