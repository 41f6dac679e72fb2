"""Backups, and the copy that is kept when a file's format changes."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.table import ROOT, Table

OLD = ROOT / "tests/fixtures/format-1.db"


def format_of(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0]


def test_a_backup_writes_over_nothing(event, tmp_path):
    event("backup safe.db")
    assert Table(tmp_path / "safe.db")("games") == event("games")
    for path in ("safe.db", "referee.db", "no/such.db"):
        assert event.refuses(f"backup {path}", 2)["code"] == "bad_file"
    event.refuses(event.script("note x -t island\nbackup late.db"), 2)
    assert not (tmp_path / "late.db").exists()


def test_a_backup_among_24_writers_is_whole(event, tmp_path):
    writers = [event.spawn("note", str(n), "-t", "island") for n in range(24)]
    backups = 0
    while backups < 3 or (backups < 30 and any(writer.poll() is None for writer in writers)):
        event(f"backup {backups}.db")
        assert Table(tmp_path / f"{backups}.db")("verify")["games"] == 5
        backups += 1
        writers[backups % 24].wait()
    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [(b"", 0)] * 24


def test_only_a_write_migrates_a_file_after_keeping_a_copy(table, tmp_path):
    shutil.copy(OLD, table.file)
    games = table("verify", "salvage saved.db", "backup safe.db", "games")
    assert Table(tmp_path / "saved.db")("games") == games
    table.refuses("news Nobody Ann 1 -t election", 2)
    assert table.file.read_bytes() == OLD.read_bytes()
    assert not list(tmp_path.glob("*.format-1"))

    assert "referee.db.format-1" in table.text("note hello -t election")
    kept = Table(tmp_path / "referee.db.format-1")
    assert (format_of(table.file), format_of(kept.file)) == (2, 1)
    assert kept.log("-t election") == table.log("-t election")[:-1]
    assert table("verify", "games") == games
    assert "remarks" not in table("note again -t election")


def test_an_earlier_copy_is_not_written_over(table, tmp_path):
    shutil.copy(OLD, table.file)
    (tmp_path / "referee.db.format-1").write_text("mine")
    table("note hello -t election")
    assert (tmp_path / "referee.db.format-1").read_text() == "mine"
    assert format_of(tmp_path / "referee.db.format-1-2") == 1


def test_a_file_of_format_2_opens_whole_and_plays_on(event):
    assert event("verify")["games"] == 5
    # Bob and Cy each hand Ann a tenth of their 70.
    assert [(p["cash"], p["marks"]) for p in event("status -t island")["players"]] == [
        (84, []),
        (63, ["watched"]),
        (63, ["watched"]),
    ]
    assert [row["score"] for row in event("tournament standings")["standings"]] == [90, 80, 70, 0, 0, -1]
    event("undo -t puzzle", "pass -t dealt", "role 2 3 -t r1t2")


def test_a_path_through_a_link_is_one_file(tmp_path):
    (tmp_path / "deep/folder").mkdir(parents=True)
    try:
        (tmp_path / "link").symlink_to(tmp_path / "deep/folder")
    except OSError:
        pytest.skip("this account may not make symbolic links")
    table = Table(tmp_path / "link/../s.db")
    assert table("election new Ann Bob", "status")["game"] == "g1"
