"""Backups, and the copy that is kept when a file's format changes."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.table import ROOT, Table
from tools.docs import environment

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
    assert (format_of(table.file), format_of(kept.file)) == (3, 1)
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


@pytest.mark.parametrize("command", ["backup new.db", "salvage new.db", "note hello -t election"])
def test_a_copy_that_is_killed_leaves_no_file_and_can_be_made_again(table, tmp_path, command):
    """It dies when the copy has been written, and is not yet known to be on the disk."""
    shutil.copy(OLD, table.file)
    dying = "import os, sys, referee.cli.main as main; os.fsync = lambda _: os._exit(9); main.run(sys.argv[1:])"
    assert subprocess.run([sys.executable, "-c", dying, *command.split()], env=environment()).returncode == 9
    copy = tmp_path / ("new.db" if "new.db" in command else "referee.db.format-1")
    assert not copy.exists()
    table(command, "verify")
    Table(copy)("verify")


@pytest.mark.parametrize("command", ["backup", "salvage"])
def test_a_full_disk_is_that_of_the_copy(event, tmp_path, command):
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")
    process = event.spawn(
        "--json", command, "new.db", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    )
    error = json.loads(process.communicate()[0])["error"]
    assert (process.returncode, error["code"]) == (4, "disk_full")
    assert "holds new.db" in error["message"]
    assert [path.name for path in tmp_path.iterdir()] == ["referee.db"]


@pytest.mark.parametrize("command", ["backup", "salvage"])
@pytest.mark.parametrize("is_still_open", [True, False])
def test_a_file_in_wal_mode_is_copied_whole(event, command, is_still_open):
    with closing(sqlite3.connect(event.file, isolation_level=None)) as tool:
        tool.executescript("PRAGMA journal_mode = WAL; SELECT * FROM games")
        event.spawn("note", "latest", "-t", "island").communicate()
        if not is_still_open:
            tool.close()
        answer = json.loads(event.spawn("--json", command, "new.db").communicate()[0])
    assert answer["ok"]
    assert not answer.get("lost")
    assert Table("new.db")("verify", "games") == event("games")
    assert Table("new.db").log("-t island")[-1] == "note latest"


def test_a_backup_cannot_take_the_name_of_the_journal(event):
    assert event.refuses("backup referee.db-journal", 2)["code"] == "bad_file"
