"""A transaction keeps its lock, whatever else this process does with the file meanwhile."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from referee.journal.database import Database
from referee.journal.snapshot import take_snapshot
from tests.table import Table

TRY_TO_WRITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"


def is_locked(path):
    """Ask another process, since SQLite keeps its own account of the locks within one."""
    tried = subprocess.run([sys.executable, "-c", TRY_TO_WRITE, path], capture_output=True, text=True, check=False)
    return "database is locked" in tried.stderr


@pytest.fixture
def writer(table):
    with closing(Database(str(table.election().file))) as database:
        database.begin(write=True)
        yield database


@pytest.mark.parametrize(
    ("command", "status"), [("status", 0), ("backup copy.db", 0), ("salvage new.db", 0), ("run referee.db", 2)]
)
def test_a_command_on_the_same_file_leaves_the_lock(table, writer, command, status):
    assert table.raw(command)[0] == status
    assert is_locked(writer.path)
    writer.close()
    assert not is_locked(writer.path)


def test_a_refusal_to_write_over_the_file_leaves_the_lock(writer):
    assert Table("other.db").election().refuses("export -o referee.db", 2)["code"] == "bad_file"
    assert is_locked(writer.path)


def test_a_snapshot_leaves_the_lock(writer):
    take_snapshot(writer.path, patience=0).close()
    assert is_locked(writer.path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not list a process's descriptors")
def test_descriptors_do_not_pile_up_and_none_outlives_the_transaction(table):
    path = str(table.election().file)
    at_first = len(os.listdir("/dev/fd"))
    with closing(Database(path)) as database:
        database.begin(write=True)
        for _ in range(50):
            take_snapshot(path, patience=0).close()
        assert len(os.listdir("/dev/fd")) < at_first + 5
    assert len(os.listdir("/dev/fd")) <= at_first
