"""Going back to a backup, and programs that are open while the file is replaced."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

import referee
from referee.journal import database
from referee.play.record import Record
from tests.referee.maintenance.test_damage import scribble
from tests.table import ROOT, Table


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def leave_a_journal(table):
    """The file and its journal as they are when a writer is killed half way."""
    journal = table.file.with_name("referee.db-journal")
    with closing(sqlite3.connect(table.file, isolation_level=None)) as writer:
        writer.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE changes SET entries = zeroblob(90000)")
        left = {path: path.read_bytes() for path in (table.file, journal)}
    for path, data in left.items():
        path.write_bytes(data)


def test_it_keeps_each_file_that_it_replaces(event):
    log = event("backup safe.db", "log -t island")
    for kept in ("referee.db.replaced", "referee.db.replaced-2"):
        event(f"note {kept} -t island")
        answer = event("還原 safe.db")
        assert (os.path.basename(answer["kept"]), answer["backup"], answer["games"]) == (kept, "safe.db", 5)
        assert event("verify", "log -t island") == log
        assert Table(kept).log("-t island")[-1] == f"note {kept}"


@pytest.mark.parametrize("mishap", ["none", "deleted", "emptied", "garbled"])
def test_an_old_journal_does_not_reach_the_restored_file(event, tmp_path, mishap):
    log = event("backup safe.db", "log -t island")
    event("note later -t island")
    leave_a_journal(event)
    if mishap == "deleted":
        event.file.unlink()
    elif mishap != "none":
        event.file.write_bytes(b"" if mishap == "emptied" else b"x" * 9000)
    kept = event("restore safe.db")["kept"]
    assert not (tmp_path / "referee.db-journal").exists()
    assert event("verify", "log -t island") == log
    if mishap == "none":
        assert Table(kept).log("-t island")[-1] == "note later"


def test_a_file_that_sqlite_cannot_open_is_kept_as_it_is(event, tmp_path):
    event("backup safe.db")
    event.file.write_bytes(b"x" * 9000)
    event("restore safe.db", "verify")
    assert (tmp_path / "referee.db.replaced").read_bytes() == b"x" * 9000


@pytest.mark.parametrize("fault", ["absent", "empty", "text", "cut", "scribbled", "folder"])
def test_what_is_not_a_whole_backup_changes_nothing(event, tmp_path, fault):
    bad = Table(tmp_path / "bad.db")
    whole = event.file.read_bytes()
    contents = {"empty": b"", "text": b"my list\n" * 99, "cut": whole[:-4096], "scribbled": whole}
    if fault in contents:
        bad.file.write_bytes(contents[fault])
    if fault == "scribbled":
        scribble(bad, "island")
    before = files_in(tmp_path)
    event.refuses("restore ." if fault == "folder" else "restore bad.db", 4)
    assert files_in(tmp_path) == before


def test_it_is_refused_in_a_script_and_of_the_file_itself(event):
    event("backup safe.db")
    event.refuses(event.script("restore safe.db"), 2)
    event.refuses("restore ./referee.db", 2)


def test_it_waits_for_a_writer(event, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.05)
    event("backup safe.db")
    with closing(sqlite3.connect(event.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert json.loads(event.text("--json restore safe.db", 4))["error"]["code"] == "busy"
    assert sorted(files_in(tmp_path)) == ["referee.db", "safe.db"]


def test_a_backup_of_an_earlier_format_on_a_disk_without_links(event, monkeypatch):
    def no_links(*_paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", no_links)
    shutil.copy(ROOT / "tests/fixtures/format-1.db", "old.db")
    games = event("games")
    kept = event("restore old.db")["kept"]
    assert event("backup new.db", "games") == Table("old.db")("games") == Table("new.db")("games")
    assert Table(kept)("games") == games


@pytest.mark.parametrize("way", ["restore", "move", "copy"])
@pytest.mark.parametrize("line", ["note after", "status -t nothing"])
def test_an_open_shell_follows_the_new_file_and_says_so(table, way, line):
    table("election new Ann Bob", "backup safe.db")
    with table.spawn("--json", "shell", stdin=subprocess.PIPE) as shell:
        shell.stdin.write(b"note before\n")
        shell.stdin.flush()
        assert json.loads(shell.stdout.readline())["ok"]
        if way == "restore":
            table("restore safe.db")
        else:
            (os.replace if way == "move" else shutil.copyfile)("safe.db", table.file)
        out, err = shell.communicate(f"{line}\nnote last\n".encode())
    assert (out + err).count(b"was replaced") == 1
    assert table.log()[1:] == [note for note in (line, "note last") if note.startswith("note")]


def test_play_enters_no_choice_in_a_game_that_it_has_not_shown(table):
    table("election new Ann Bob", "backup other.db", "note ours")
    Table("other.db")("note theirs")
    record = Record(referee.open(table.file), "g1")
    table("restore other.db")
    assert not record.enter("note", "late")
    assert "was replaced" in record.notice
    assert record.played[-1].entry.command() == table.log()[-1] == "note theirs"
