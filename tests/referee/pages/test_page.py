import os
import re
import signal
import time
from functools import partial

import pytest

from tests.table import CASES, DISTRICTS, LINES, running

NASTY = "<img src>&'"


def page(table, tmp_path, options=""):
    table(f"page out.html {options}")
    html = (tmp_path / "out.html").read_text("utf-8")
    assert not re.search(r"<img|<script|<link|https?:|url\(", html)
    return html


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize(("case", "expected"), [("election-king", "(E10)"), ("island-seven", "<polyline")])
def test_a_games_page_at_every_stage_escapes_every_name(table, tmp_path, case, expected, language):
    table(running(CASES / f"{case}.ref"))
    table.text(["rename", "Ann", NASTY])
    html = page(table, tmp_path, f"--lang {language}")
    assert "&lt;img src&gt;&amp;&#39;" in html
    assert expected.strip("()") in html
    assert f'lang="{language}"' in html
    for changes in (3, 20, len(table.log()) - 24, 1):
        assert "g1" in page(table, tmp_path, f"--lang {language}")
        table(f"undo {changes}")
    assert "g1" in page(table, tmp_path)


def test_cities_and_parties_are_escaped_too(table, tmp_path):
    table(
        "election new Ann Bob",
        DISTRICTS.replace("A:", "<img>:"),
        f"place Ann {LINES['Ann'].replace('Sun', '<script>')}",
    )
    assert "&lt;script&gt;" in page(table, tmp_path)


def test_an_escape_solution_is_a_board_for_each_swap(table, tmp_path):
    assert page(table, tmp_path, "--layout PCM/CCL/MLL").count("<figure>") == 19
    table("escape new PCM/CCL/MLL", "move c1-c2")
    assert page(table, tmp_path).count("<figure>") == 2 + 19


def test_a_tournaments_page_unless_a_game_is_named(table, tmp_path):
    table("tournament new --game island --rounds 2", f'tournament add Ann Bob "{NASTY}"', "tournament seat")
    table(f'tournament report r1t1 Ann=1 Bob=2 "{NASTY}=3"')
    table("page wall.html")
    wall = (tmp_path / "wall.html").read_text("utf-8")
    assert "Opponents" in wall
    assert wall.count("<script") == 1  # its own, for the search
    assert not re.search(r"<img|<link|https?:|url\(", wall)
    assert "Opponents" not in page(table, tmp_path, "-t r1t1")


@pytest.mark.parametrize("file", ["referee.db", "no/such.html"])
def test_a_page_that_must_not_or_cannot_be_written(table, file):
    table.election().refuses(f"page {file}", 2)


def test_watch_keeps_it_current(table, tmp_path):
    path = tmp_path / "live.html"
    is_posix = os.name == "posix"
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    watcher = table.election().spawn("page", str(path), "--watch", preexec_fn=heed_ctrl_c if is_posix else None)
    try:
        assert b"Ctrl-C" in watcher.stdout.readline()
        table("round 4")
        deadline = time.monotonic() + 30
        while "Round 4 of 6" not in path.read_text("utf-8"):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert 'http-equiv="refresh"' in path.read_text("utf-8")
        if is_posix:  # Windows sends Ctrl-C only to a whole console
            watcher.send_signal(signal.SIGINT)
            assert (watcher.communicate()[1], watcher.returncode) == (b"", 0)
            assert 'alert">This page is no longer kept current' in path.read_text("utf-8")
    finally:
        watcher.kill()
