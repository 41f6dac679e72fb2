"""The server cannot change the file, and outlives whatever happens to it."""

import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from referee.journal import snapshot
from referee.server import following, site
from tests.table import ROOT, Table


def connected(table):
    return closing(sqlite3.connect(table.file, isolation_level=None, timeout=0))


def test_a_missing_file_is_waited_for_and_not_made(table, room, tmp_path):
    assert "missing" in room.trouble()
    assert list(tmp_path.iterdir()) == []
    table("election new Ann Bob")
    assert "replaced" not in room.text()
    assert len(room.told) == 2


def test_an_earlier_format_is_served_as_it_is(table, room, tmp_path):
    old = ROOT / "tests/fixtures/format-1.db"
    shutil.copy(old, table.file)
    for game in table("games")["games"]:
        assert room.title(f"/game/{game['game']}").startswith(game["game"])
    room.text()
    assert (list(tmp_path.iterdir()), table.file.read_bytes()) == ([table.file], old.read_bytes())


def test_a_files_name_is_not_read_as_an_address(tmp_path):
    odd = Table(tmp_path / "週五 #1 %41&.db")
    odd("election new Ann Bob")
    assert snapshot.take_snapshot(str(odd.file), 0).read("SELECT name FROM games") == [("g1",)]


def test_no_lock_is_held_while_a_page_is_made(table, room, monkeypatch):
    table("election new Ann Bob")
    make = site.game_page

    def make_beside_a_writer(game, is_live):
        with connected(table) as writer:
            writer.execute("BEGIN EXCLUSIVE")
        return make(game, is_live)

    monkeypatch.setattr(site, "game_page", make_beside_a_writer)
    assert "Ann" in room.text()


def test_a_busy_file_is_waited_for_only_once(table, room, monkeypatch):
    table("election new Ann Bob")
    waits = []
    monkeypatch.setattr(following, "PATIENCE", 0.01)
    monkeypatch.setattr(
        following, "take_snapshot", lambda *given: waits.append(given[1]) or snapshot.take_snapshot(*given)
    )
    with connected(table) as writer:
        writer.execute("BEGIN IMMEDIATE")  # as a long script does, which stops no reader
        room.text()
        writer.execute("COMMIT")
        writer.execute("BEGIN EXCLUSIVE")
        assert all("busy" in room.trouble() for _phone in range(3))
    room.text()
    room.text()
    assert waits == [0.01, 0.01, 0, 0, 0, 0.01]


@pytest.mark.parametrize("spoil", [lambda data: b"not a database" * 99, lambda data: data[:5000], lambda data: b""])
def test_a_spoiled_file_is_told_of_until_it_is_whole_again(table, room, spoil):
    table("election new Ann Bob")
    room.text()
    whole = table.file.read_bytes()
    table.file.write_bytes(spoil(whole))
    assert "damaged" in room.trouble() or "no game" in room.trouble()
    assert str(table.file) not in room.text(status=503)
    table.file.write_bytes(whole)
    assert "Ann" in room.text()


@pytest.mark.parametrize("is_seen_missing", [False, True])
def test_a_replaced_file_is_shown_and_said_to_be(table, room, tmp_path, monkeypatch, is_seen_missing):
    table("election new Ann Bob")
    room.text()
    Table(tmp_path / "other.db")("election new Cyril Dinah")
    if is_seen_missing:
        table.file.unlink()
        assert "missing" in room.trouble()
    os.replace(tmp_path / "other.db", table.file)
    assert "Cyril" in room.text()
    assert "was replaced" in room.text()
    assert "was replaced" in room.told[-1]
    later = time.monotonic() + 60
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert "was replaced" not in room.text()


def test_a_damaged_game_stops_no_other(table, room):
    table("election new Ann Bob --deal", "election new Cy Di --deal")
    room.text("/game/g1")
    with connected(table) as file:
        file.execute("UPDATE changes SET entries = replace(entries, 'Ann', 'Anm') WHERE game = 1")
    assert "damaged" in room.trouble("/game/g1")
    assert "damaged" in room.text()
    assert "Cy" in room.text("/game/g2")
    with room.site.contents() as contents:
        assert [seat.player for seat in contents.all_seats(only_unfinished=False)] == ["Cy", "Di"]


def test_an_unforeseen_failure_is_told_once_without_its_words(table, room, monkeypatch, caplog):
    table("election new Ann Bob --deal")
    address = room.hands()["Ann"]
    monkeypatch.setattr(site, "hand_page", lambda game, player: {}["a hidden card"])
    shown = room.text(address, 503) + room.text(address, 503) + "".join(room.told) + caplog.text
    assert "a hidden card" not in shown
    assert address not in shown
    assert ["KeyError" in news for news in room.told] == [True]
    room.text()
