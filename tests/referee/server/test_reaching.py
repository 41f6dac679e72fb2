"""How a phone reaches the server: the code that it scans, and the connection that it keeps."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import segno

from referee.server.terminal import qr_code
from tests.referee.server.test_serve import ESCAPE, serving


def drawn_code(monkeypatch, lines):
    """Return the longest address's modules, and its code's lines in a window of that height."""
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("LINES", str(lines))
    address = "http://192.168.100.100:65535/hand/99999/" + "x" * 32
    return [list(row) for row in segno.make_qr(address, error="L").matrix], qr_code(address).split("\n")


def test_a_code_in_a_tall_window_is_coloured_spaces(monkeypatch):
    modules, lines = drawn_code(monkeypatch, 50)
    assert set(ESCAPE.sub("", "".join(lines))) == {" "}
    rows = [[int(colour == "16") for colour in re.findall(r"48;5;(16|231)m  ", line)] for line in lines]
    assert [row[3:-3] for row in rows[3:-3]] == modules


def test_a_code_fits_a_small_window_and_mixes_no_widths(monkeypatch):
    modules, lines = drawn_code(monkeypatch, 24)
    assert len(lines) <= 22
    assert set(ESCAPE.sub("", "".join(lines))) == {"▀"}
    halves = [re.findall(f"{half};5;(16|231)", line) for line in lines for half in (38, 48)]
    assert [[int(colour == "16") for colour in row[3:-3]] for row in halves[3:-4]] == modules


def test_an_idle_phone_keeps_one_connection(table):
    table("election new Ann Bob")
    with serving(table, "--json") as process:
        port = urlsplit(json.loads(process.stdout.readline())["url"]).port
        with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as phone:
            phone.request("GET", "/")
            first = phone.getresponse()
            first.read()
            connection = phone.sock
            for wish in "keep-alive", "keep-alive", "close":
                assert phone.sock is connection
                phone.request("GET", "/", headers={"If-None-Match": first.headers["ETag"], "Connection": wish})
                answer = phone.getresponse()
                assert (answer.status, answer.read(), answer.will_close) == (304, b"", wish == "close")
