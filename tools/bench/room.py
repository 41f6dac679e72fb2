"""Two hundred phones poll a 200-player event, as its page's script does, while results and entries come in."""

import json
import os
import signal
import statistics
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from tools.bench.measure import REFEREE, finished, referee, report, run_script

PHONES = PLAYERS = 200
PAUSE = 1.0  # seconds from an answer to the next request, as in live.js
WRITERS, WRITING_TIME = 20, 15  # Each makes an entry a second, for this many seconds.
STEADY, RUSH = 5, 1  # seconds between results: a round of 50 tables in about four minutes, and in under one


def _report(game: str, players: list[str]) -> list[str]:
    return ["tournament", "report", game, *(f"{player}={n * 7 % 5}" for n, player in enumerate(players))]


def _seat() -> list[list[str]]:
    """Seat a round, and give the commands that report it."""
    tables = json.loads(referee("tournament", "seat", "--json").output)["tables"]
    return [_report(table["game"], table["players"]) for table in tables]


def _event() -> list[list[str]]:
    """In its fourth round, with the reports that are still to come."""
    Path("roster.txt").write_text("\n".join(f"選手{n}" for n in range(PLAYERS)), "utf-8")
    new = "tournament new --game election --rounds 4 --table-size 4 --seed 1"
    run_script("referee.db", [new, "tournament add --from roster.txt"])
    for _round in range(3):
        run_script("referee.db", [" ".join(words) for words in _seat()])
    return _seat()


def _phone(port: int, n: int, waits: list[float], stop: threading.Event) -> None:
    """One in four follows a table, and the rest the tournament. One in three reads English."""
    path = f"/game/r4t{n // 4 + 1}" if n % 4 == 0 else "/"
    headers = {"Accept-Encoding": "gzip", "Accept-Language": "zh-TW" if n % 3 else "en"}
    stop.wait(PAUSE * n / PHONES * 5)  # all scan the code within five seconds
    with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        while not stop.is_set():
            start = time.perf_counter()
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            response.read()
            waits.append(time.perf_counter() - start)
            assert response.status in (200, 304), response.status
            headers["If-None-Match"] = response.headers["ETag"]
            stop.wait(PAUSE)


def _writer(url: str, game: str, lines: list[str], delay: float) -> list[float]:
    """Send each line a second after the last was answered, and return how long each took."""
    address = urlsplit(url)
    waits = []
    time.sleep(delay)
    with closing(HTTPConnection("127.0.0.1", address.port, timeout=10)) as connection:
        for n, line in enumerate(lines):
            start = time.perf_counter()
            connection.request("POST", address.path, json.dumps({"line": line, "id": str(n), "game": game}))
            reply = json.loads(connection.getresponse().read())
            waits.append(time.perf_counter() - start)
            assert reply["ok"], reply
            time.sleep(PAUSE)
    return waits


def _report_entries(desks: dict[str, str], tables: dict[str, str], reports: list[list[str]]) -> None:
    """Half of the writers are desks that report results, and half are tables that claim theirs."""
    desk_urls = list(desks.values())
    with ThreadPoolExecutor(WRITERS) as pool:
        writers = []
        for n, (_group, _command, game, *scores) in enumerate(reports):
            url = tables[game] if n % 2 else desk_urls[n // 2]
            line = " ".join(["report", *scores])
            writers.append(pool.submit(_writer, url, game, [line] * WRITING_TIME, PAUSE * n / WRITERS))
    waits = [wait for writer in writers for wait in writer.result()]
    report(f"{WRITERS} phones write: 95% of entries within", _spread(waits), "150 ms")


def _spread(waits: list[float]) -> str:
    slow = statistics.quantiles(waits, n=20)[-1]
    return f"{slow * 1000:.0f} ms; median {statistics.median(waits) * 1000:.0f} ms, of {len(waits)}"


def _median_seconds(commands: list[list[str]], gap: float) -> float:
    seconds = []
    for words in commands:
        seconds.append(referee(*words).seconds)
        time.sleep(max(0, gap - seconds[-1]))
    return statistics.median(seconds)


def _report_pace(gap: int, waits: list[float], loaded: float, usual: float) -> None:
    report(f"a result every {gap} s: 95% of answers within", _spread(waits), "200 ms")
    report("  and `tournament report` takes", f"{loaded / usual:.2f} times its usual {usual * 1000:.0f} ms", "2 times")


def main() -> None:
    reports = _event()
    usual = _median_seconds(reports[:10], RUSH)
    waits: list[float] = []
    stop = threading.Event()
    desks = [f"--desk=desk{n}" for n in range(WRITERS // 2)]
    serve = [REFEREE, "serve", "--port", "0", "--json", "--slips", *desks]
    start = time.perf_counter()
    with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            served = json.loads(server.stdout.readline())
            port = urlsplit(served["url"]).port
            with ThreadPoolExecutor(PHONES) as pool:
                phones = [pool.submit(_phone, port, n, waits, stop) for n in range(PHONES)]
                try:
                    time.sleep(5 * PAUSE)
                    _report_entries(served["desks"], served["tables"], reports[-WRITERS:])
                    waits.clear()
                    for gap, commands in ((STEADY, reports[10:17]), (RUSH, reports[17:32])):
                        loaded = _median_seconds(commands, gap)
                        _report_pace(gap, waits.copy(), loaded, usual)
                        waits.clear()
                finally:
                    stop.set()
            for phone in phones:
                phone.result()  # no phone may have failed
        finally:
            os.kill(server.pid, signal.SIGTERM)
            megabytes = finished(server, start).megabytes
    report(f"the server, with {PHONES} phones", f"{megabytes:.0f} MB", "150 MB")
