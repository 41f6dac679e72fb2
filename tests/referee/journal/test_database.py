"""Files that cannot be used, and writers that meet or die."""

import json
import random
import shlex
import sqlite3
import time
from contextlib import closing

import pytest

from referee.journal import database, format
from tests.table import CASES, Table


def sql(table, statement):
    with closing(sqlite3.connect(table.file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def overwrite(table, offset, data):
    with table.file.open("r+b") as file:
        file.seek(offset)
        file.write(data)


@pytest.mark.parametrize(
    "command", ["status", "games", "undo", "note x", "election news Ann Bob 5", "adjust Ann/1 none --why x"]
)
def test_a_missing_file_is_not_created(table, command):
    assert table.refuses(command, 4)["code"] == "missing"


def test_a_refused_first_command_leaves_no_file(table):
    table.refuses("election new Ann")
    table.refuses(table.script("election new Ann Bob\nround\n"))
    table(table.script("escape solve PML/LCC/MLC\n"))
    assert not table.file.exists()


def test_an_empty_file_is_a_missing_one(table):
    table.file.touch()
    assert table.refuses("status", 4)["code"] == "missing"
    assert table("election new Ann Bob")["game"] == "g1"


@pytest.mark.parametrize("content", [b"x", b"my shopping list\n" * 99, None])
def test_a_foreign_file(table, content):
    table.file.write_bytes(content) if content else sql(table, "CREATE TABLE games (x)")
    assert table.refuses("election new Ann Bob", 4)["code"] == "foreign"


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("PRAGMA user_version = 99", "newer"),
        ("UPDATE games SET version = 99", "newer"),
        ("UPDATE games SET kind = 'chess'", "newer"),
        ("DROP TABLE changes", "damaged"),
        ("DELETE FROM changes WHERE id = 5", "damaged"),
        ("UPDATE changes SET entries = '[{' WHERE id = 2", "damaged"),
        ("UPDATE changes SET entries = '[3]' WHERE id = 2", "damaged"),
        ("UPDATE changes SET entries = replace(entries, '9', '\"9\"') WHERE id = 3", "damaged"),
        ("DELETE FROM changes WHERE id = 2", "damaged"),
    ],
)
def test_a_newer_or_damaged_file(table, statement, code):
    sql(table.election(), statement)
    with closing(database.connect(str(table.file))) as newer_referee:
        newer_referee.execute(f"UPDATE games SET seal = {format.row_checksum('games')}")
    assert table.refuses("note x", 4)["code"] == code


def test_a_cut_file(table):
    table.file.write_bytes(table.election().file.read_bytes()[:9000])
    assert table.refuses("status", 4)["code"] == "damaged"


def test_scribbles_anywhere_never_crash(table):
    whole, chance = table.election().file.read_bytes(), random.Random(1)
    used = [offset for offset, byte in enumerate(whole) if byte]
    for _ in range(150):
        table.file.write_bytes(whole)
        overwrite(table, chance.choice(used), chance.randbytes(1))
        assert {table.raw(command)[0] for command in ("status", "games", "note x")} <= {0, 2, 4}


@pytest.mark.parametrize("by_mode", [True, False])
def test_a_read_only_file_can_still_be_read(table, by_mode):
    table.election().file.chmod(0o444) if by_mode else overwrite(table.election(), 18, b"\x03")  # SQLite's own mark
    assert table.refuses("note x", 4)["code"] == "read_only"
    assert table("status")["round"] == 1


def test_a_folder_or_a_missing_folder(tmp_path):
    for path in (tmp_path, tmp_path / "no/such.db"):
        assert Table(path).refuses("election new Ann Bob", 4)["code"] == "cannot_open"


@pytest.mark.parametrize("exists", [True, False])
def test_a_full_disk(table, exists):
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")
    before = table.election().file.read_bytes() if exists else None
    room = len(before) if exists else 1000
    script = (CASES / "election-fifteen.ref").read_text("utf-8")
    lines = shlex.split(table.script(script.replace("--name g1", "")))
    process = table.spawn("--json", *lines, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (json.loads(process.communicate()[0])["error"]["code"], process.returncode) == ("disk_full", 4)
    assert (table.file.read_bytes() if table.file.exists() else None) == before


def test_a_writer_waits_and_then_says_busy_while_readers_go_on(table, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.05)
    with closing(sqlite3.connect(table.election().file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert json.loads(table.text("note x --json", 4))["error"]["code"] == "busy"
        assert table("status")["round"] == 1


def test_twenty_four_writers_all_land_even_in_a_new_file(table):
    for words in (lambda n: ["election", "new", "Ann", f"P{n}"], lambda n: ["note", str(n), "-t", "g1"]):
        writers = [table.spawn(*words(n)) for n in range(24)]
        assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [(b"", 0)] * 24
    assert sorted(game["players"][1] for game in table("games")["games"]) == sorted(f"P{n}" for n in range(24))
    assert sorted(table.log("-t g1")[1:]) == sorted(f"note {n}" for n in range(24))


def test_a_killed_writer_leaves_all_or_nothing(table):
    words = shlex.split(table.election().script(f"note {'x' * 2000}\n" * 500))
    journal = table.file.with_name("referee.db-journal")
    for delay in (0, 0.002, 0.01, 0.03, 0.06, 0.12):
        journal.unlink(missing_ok=True)  # a journal that outlives a read is a cold one
        writer = table.spawn(*words)
        while not journal.exists() and writer.poll() is None:
            time.sleep(0.0005)
        time.sleep(delay)
        writer.kill()
        writer.communicate()
        assert len(table.log()) % 500 == 5
    assert sql(table, "PRAGMA integrity_check") == [("ok",)]
