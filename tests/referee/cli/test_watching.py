import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.cli import watching
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from tests.table import Table


class Watched:
    def __init__(self, table, game):
        self.path = table.file.with_name("live.html")
        self.watcher = watching.Watcher(Session(Options(file=str(table.file)), kinds), game, str(self.path))

    def look(self):
        """The banner and the whole page, after the watcher's next step."""
        self.watcher.step()
        html = self.path.read_text("utf-8")
        return html.partition('role="alert">')[2].partition("<")[0], html


@pytest.mark.parametrize("other", ["island new Di Eve Fay", "tournament new --game island --rounds 2"])
def test_it_stays_with_its_game(table, other):
    watched = Watched(table.election(), "g1")
    table(other, "-t g1 round 4")
    banner, html = watched.look()
    assert not banner
    assert "Round 4 of 6" in html


def test_a_renamed_player_does_not_make_it_another_game(table):
    watched = Watched(table.election(), "g1")
    table("rename Ann Anita")
    banner, html = watched.look()
    assert not banner
    assert "Anita" in html


def another_file(table):
    Table("other.db")("election new Xia Yun")
    shutil.copyfile("other.db", table.file)


def damage(table):
    with closing(sqlite3.connect(table.file)) as file, file:
        file.execute("UPDATE changes SET entries = entries || ' ' WHERE id = 2")


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (another_file, "was replaced by a file without this game"),
        (damage, "The record of g1 is damaged"),
        (lambda table: table.file.unlink(), "is missing"),
        (lambda table: table.file.write_text("a shopping list " * 20), "is not a referee file"),
    ],
)
def test_it_says_once_why_it_cannot_follow_and_goes_on_from_a_backup(table, capsys, mishap, cause):
    table.election()("round 2")
    shutil.copyfile(table.file, "backup.db")
    table("round 4")
    watched = Watched(table, "g1")
    mishap(table)
    watched.look()
    banner, html = watched.look()
    assert cause in banner
    assert "Round 4 of 6" in html
    assert capsys.readouterr().err.count(cause) == 1

    shutil.move("backup.db", table.file)
    banner, html = watched.look()
    assert not banner
    assert "Round 2 of 6" in html
    assert "is current again" in capsys.readouterr().err


def test_a_busy_file(table, monkeypatch):
    monkeypatch.setattr(watching, "_PATIENCE", 0.01)
    watched = Watched(table.election(), "g1")
    with closing(sqlite3.connect(table.file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "Another program is holding" in watched.look()[0]
    assert not watched.look()[0]


def test_a_tournament_is_followed_until_the_file_is_another(table):
    table("tournament new --game island --rounds 2")
    watched = Watched(table, None)
    table("tournament add Ann Bob Cyrus", "tournament seat")
    assert "Cyrus" in watched.look()[1]
    another_file(table)
    assert "without this tournament" in watched.look()[0]


def test_a_page_that_cannot_be_written_for_a_while(table, capsys):
    watched = Watched(table.election(), "g1")
    watched.path.unlink()
    watched.path.mkdir()
    table("round 4")
    watched.watcher.step()
    assert "is a folder" in capsys.readouterr().err
    watched.path.rmdir()
    assert "Round 4 of 6" in watched.look()[1]


def test_it_follows_a_restored_file_and_says_so(table, capsys):
    table.election()("round 2", "backup safe.db", "round 4")
    watched = Watched(table, "g1")
    watched.look()
    table("restore safe.db")
    banner, html = watched.look()
    assert not banner
    assert "Round 2 of 6" in html
    assert capsys.readouterr().err.count("was replaced") == 1
