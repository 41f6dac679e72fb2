"""-o, and the pages that are written in the same way."""

import os
import shutil
from pathlib import Path

import pytest

from tests.table import Table

posix = pytest.mark.skipif(os.name == "nt", reason="Windows lacks these links, modes and devices")
SIMULATE = "simulate election --players 3 --games 2 --seed 1"


@pytest.fixture
def event(table):
    table("tournament new --game other --rounds 1", "tournament add 王小明 Bob", "tournament seat")
    table("tournament report r1t1 王小明=2 Bob=1")
    return table


@pytest.mark.parametrize(
    "command",
    [
        "export -t r1t1",
        "tournament standings --csv",
        "tournament results --csv",
        "league referee.db --csv",
        "cards export --game island --pack sample",
        f"{SIMULATE} --csv",
        f"{SIMULATE} --export 1",
    ],
)
def test_the_file_has_what_would_have_been_printed(event, command):
    _code, printed, _warnings = event.raw(command)
    assert event.text(f"{command} -o out").startswith("Wrote out.")
    assert Path("out").read_bytes() == printed.encode()
    assert event(f"{command.removesuffix(' --csv')} -o again")["file"] == "again"
    assert Path("again").read_bytes() == printed.encode()


@pytest.mark.parametrize(
    "path", ["referee.db", "./referee.db", "referee.db-journal", "other.db", ".", "no/x", "x/", ""]
)
def test_games_and_folders_are_not_written_over(event, path):
    shutil.copy("referee.db", "other.db")
    assert event.refuses(f"export -t r1t1 -o '{path}'", 2)["code"] == "bad_file"
    assert sorted(os.listdir()) == ["other.db", "referee.db"]


def test_an_input_is_not_written_over(table):
    table("cards export --game election --pack sample -o mine.toml")
    table.refuses("cards export --pack mine.toml --game election -o ./mine.toml", 2)
    table.refuses(f"{SIMULATE} --pack mine.toml -o mine.toml", 2)
    assert "reads" in table.refuses(table.script("election new A B\nexport -o referee.ref"), 2)["message"]


def test_a_page_is_not_written_over_the_database(table):
    table = Table("d.html").election()
    table.refuses("page d.html", 2)


@posix
def test_links_are_written_through_but_not_to_the_database(table):
    table.election()
    Path("real.html").touch(0o600)
    os.symlink("real.html", "link.html")
    table("page link.html")
    assert Path("link.html").is_symlink()
    assert "Ann" in Path("real.html").read_text("utf-8")
    assert os.stat("real.html").st_mode & 0o777 == 0o600
    os.symlink("referee.db", "soft.html")
    os.link("referee.db", "hard.html")
    os.mkfifo("pipe.html")
    for name in ("soft.html", "hard.html", "pipe.html"):
        table.refuses(f"page {name}", 2)


def test_a_write_that_fails_leaves_the_old_file(table, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    table.election()
    Path("out").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in table.refuses("export -o out", 2)["message"]
    assert Path("out").read_text() == "old"
    assert sorted(os.listdir()) == ["out", "referee.db"]


def test_a_simulation_is_refused_before_it_is_played(table, monkeypatch):
    monkeypatch.delattr("referee.simulation.workers.simulate")
    for options in ("--page no/x.html", "-o no/x.csv", "--page x.html -o x.html"):
        table.refuses(f"{SIMULATE} {options}", 2)


def test_warnings_are_shown_and_not_written(table):
    card = '{ name = "候選人在記者會上說錯話，支持度下滑", die = 3, effects = "戰鬥力-2" }'
    Path("big5.toml").write_bytes(f'format = 1\ngame = "election"\nnews = [{card}]'.encode("cp950"))
    assert "Big5" in table.raw("cards export --game election --pack big5.toml -o out")[1]
    assert "Big5" not in Path("out").read_text("utf-8")


def test_a_note_may_still_say_it(table):
    table.election()("note -o x")
    assert table.log()[-1] == "note -- '-o x'"
