"""Twenty phones and the command line write while the server is killed again and again."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from random import Random
from urllib.parse import urlsplit

DESKS = [f"desk{n}" for n in range(20)]
GAMES = ["g1", "g2", "g3", "g4"]
PATIENCE = 60  # A phone gives up on an entry after this many seconds.


class Hall:
    def __init__(self, table):
        self.table = table
        self.stop = threading.Event()
        self.port = 0
        self.paths = {}

    @contextmanager
    def serving(self):
        options = [word for desk in DESKS for word in ("--desk", desk)]
        with self.table.spawn("serve", "--json", "--port", str(self.port), *options) as server:
            try:
                urls = {desk: urlsplit(url) for desk, url in json.loads(server.stdout.readline())["desks"].items()}
                paths = {desk: url.path for desk, url in urls.items()}
                assert self.paths in ({}, paths)
                self.paths, self.port = paths, urls[DESKS[0]].port
                yield
            finally:
                server.kill()

    def _send(self, desk, order):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", self.port, 20)) as connection:
                connection.request("POST", self.paths[desk], json.dumps(order))
                response = connection.getresponse()
                if response.status == 200:
                    return json.loads(response.read())
                assert response.status in (429, 503)
            time.sleep(0.1)
        raise TimeoutError(order)

    def phone(self, desk):
        notes = []
        while not self.stop.wait(0.05):
            note = f"note {desk}-{len(notes)}"
            assert self._send(desk, {"line": note, "id": note, "game": GAMES[len(notes) % len(GAMES)]})["ok"]
            notes.append(note)
        return notes

    def keyboard(self):
        notes = []
        while not self.stop.is_set():
            note = f"note organiser-{len(notes)}"
            with self.table.spawn("-t", "g1", *note.split()) as command:
                _output, errors = command.communicate(timeout=PATIENCE)
            assert command.returncode == 0, errors
            notes.append(note)
        return notes


def test_every_answered_entry_is_there_once(table, thorough):
    table(*["election new Ann Bob"] * len(GAMES))
    hall = Hall(table)
    rng = Random(1)
    with ThreadPoolExecutor(len(DESKS) + 1) as pool:
        try:
            with hall.serving():
                writers = [pool.submit(hall.keyboard), *(pool.submit(hall.phone, desk) for desk in DESKS)]
                time.sleep(0.3)
            for _kill in range(99 if thorough else 2):
                with hall.serving():
                    time.sleep(rng.uniform(0.05, 0.3))
        finally:
            hall.stop.set()
        with hall.serving():
            answered = [note for writer in writers for note in writer.result()]
    stored = [note for game in GAMES for note in table.log(f"-t {game}")[1:]]
    assert sorted(stored) == sorted(answered)
    assert len(answered) > len(DESKS)
    table("verify")
