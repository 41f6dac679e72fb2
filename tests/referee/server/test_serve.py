"""The command: its start, its terminal and its end."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from referee.cli.serving import Serving
from referee.server import network
from referee.server.hands import Seat
from referee.server.terminal import AddressPicker
from tools.docs import environment

needs_posix = pytest.mark.skipif(os.name == "nt", reason="needs a pty and signals")
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


@contextmanager
def serving(table, *options, **settings):
    with table.spawn("serve", "--port", "0", *options, **settings) as process:
        try:
            yield process
        finally:
            process.kill()


def test_it_answers_in_one_line_and_serves_more_than_a_hundred_phones(table):
    table("election new Ann Bob --deal --bot Bob")
    with serving(table, "--json", "--hands") as process, ExitStack() as phones:
        answer = json.loads(process.stdout.readline())
        url, hand = urlsplit(answer["url"]), urlsplit(answer["hands"]["g1"].pop("Ann"))
        assert (url.hostname, answer["hands"]) == ("127.0.0.1", {"g1": {}})
        for path in [hand.path, *["/"] * 120]:
            phone = phones.enter_context(closing(HTTPConnection("127.0.0.1", url.port, timeout=10)))
            phone.request("GET", path)
            assert b"Ann" in phone.getresponse().read()
        assert "in use" in table.refuses(f"serve --port {url.port}", 2)["message"]
        if os.name != "nt":
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=10), process.returncode) == ((b"", b""), 0)


def test_what_waiting_will_not_mend_is_refused_at_the_start(table, tmp_path):
    table.file.write_text("not a database" * 99)
    assert table.refuses("serve --port 0 --hands", 4)["code"] == "foreign"
    table.file.unlink()
    assert table.refuses("serve --port 0 -f nowhere/x.db", 4)["code"] == "cannot_open"
    table("election new Ann Bob")
    for options in ("--port 65536", "--port http", "--port 0 -t g2"):
        table.refuses(f"serve {options}", 2)
    assert "terminal of its own" in table.refuses(table.script("serve --port 0"), 2)["message"]
    assert not (tmp_path / "referee.db.key").exists()
    (tmp_path / "referee.db.key").write_text("")
    assert table.refuses("serve --port 0 --hands", 4)["code"] == "bad_key"


@pytest.mark.parametrize(
    ("options", "routed", "interfaces", "expected"),
    [
        ("", [], [], ["http://127.0.0.1:", "--lan"]),
        ("--lan", ["10.0.0.5"], ["172.17.0.1"], ["Serving at http://10.0.0.5:", "also at http://172.17.0.1:"]),
        ("--lan", [], ["127.0.0.1", "10.0.0.5"], ["Serving at http://10.0.0.5:", "Anyone", "firewall", "hotspots"]),
        ("--lan", [], ["127.0.0.1"], ["no network"]),
    ],
)
def test_it_says_how_phones_connect(table, monkeypatch, tmp_path, options, routed, interfaces, expected):
    monkeypatch.setattr(network, "_EVERY_NETWORK", "127.0.0.1")
    monkeypatch.setattr(network, "_routed_address", lambda: routed)
    monkeypatch.setattr(network, "_interface_addresses", lambda: interfaces)
    monkeypatch.setattr(network, "start", lambda app, listener: listener.close())
    monkeypatch.setattr(Serving, "_keep_watch", lambda self: None)
    text = table.text(f"serve --port 0 {options}")
    assert [words for words in [*expected, "no game"] if words not in text] == []
    assert list(tmp_path.iterdir()) == []


def test_the_picker_never_guesses(monkeypatch, capsys):
    sitting = [("g1", "Ann"), ("g1", "Bob"), ("g2", "Ann"), ("g2", "Cy")]
    seats = [Seat(1, game, "", "", 1, player) for game, player in sitting]
    shown, said = [], []

    def typing():
        yield from ["ann", "ann/g2", "", "b", "", "9", ""]
        del seats[0]  # the list has been shown, so 2 is still Bob
        yield from ["1", "2", ""]
        raise EOFError

    lines = typing()
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    AddressPicker(
        lambda: seats, lambda seat: shown.append((seat.game, seat.player)) or "address", None, said.append
    ).run()
    assert shown == [("g2", "Ann"), ("g1", "Bob"), ("g1", "Bob")]
    assert "Ann/g1, Ann/g2" in said[0]
    assert "has changed" in said[-1]


@needs_posix
def test_a_terminal_shows_one_code_at_a_time_and_keeps_none(table):
    table("election new Ann Bob --deal")
    screen, terminal = os.openpty()
    seen = bytearray()

    def wait_for(words):
        while words not in seen:
            assert select.select([screen], [], [], 20)[0], seen.decode()
            seen.extend(os.read(screen, 65536))

    with serving(table, "--hands", stdin=terminal, stdout=terminal, stderr=terminal) as process:
        wait_for(b"Whose code?")
        assert b"48;5;16m" in seen
        assert seen.count(b"\n") < 24
        os.write(screen, b"bob\n")
        wait_for(b"For Bob alone")
        time.sleep(0.3)  # `input` misses a signal between its prompt and its read
        process.send_signal(signal.SIGINT)
        wait_for(b"\x1b[?1049l")
        assert process.wait(10) == 0
    os.close(screen)
    os.close(terminal)
    before, private, after = re.split(rb"\x1b\[\?1049[hl]", bytes(seen))
    assert (private.count(b"/hand/"), b"/hand/" in before + after) == (1, False)
    assert private.endswith(b"\x1b[2J\x1b[H")


def test_no_other_command_loads_the_servers_libraries(table):
    table("election new Ann Bob --deal")
    program = (
        "import sys; from referee.cli.main import run\n"
        "for line in ('status', 'help', 'help serve', 'page x.html', 'hand Ann'): assert run(line.split()) == 0\n"
        "assert not {'flask', 'werkzeug', 'waitress', 'segno', 'referee.room'} & set(sys.modules)"
    )
    result = subprocess.run([sys.executable, "-Xutf8", "-c", program], env=environment(), capture_output=True)
    assert result.returncode == 0, result.stderr
