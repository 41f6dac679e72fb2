"""The one request: its statuses, its id, its addresses, and the claims that it makes."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from referee.journal.replies import Replies
from referee.server import gate
from tests.table import ROOT, Table

OFFER = {"desks": ("Amy", "Ben"), "slips": True}


@pytest.fixture
def room(table, open_room):
    table.file.with_name("seats.csv").write_text("Table,Player\n1,Ann\n1,Bob\n2,Cy\n2,Di\n")
    table("tournament new --game other --rounds 2 --table-size 2", "tournament add Ann Bob Cy Di")
    table("tournament seat --from seats.csv")
    return open_room(**OFFER)


def claims(table):
    return {claim["game"]: claim["scores"] for claim in table("tournament status")["claims"]}


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff",
        b"[" * 50_000,
        b'{"line": "status"}',
        b'{"line": ["status"], "id": "1"}',
        b'{"line": " ", "id": "1"}',
        b'{"line": "note \\ud800", "id": "1"}',
        b'{"line": "status", "id": 1}',
        b'{"line": "status", "id": "1", "game": 1}',
        b'{"line": "status", "id": "1", "revision": true}',
        b'{"line": "status", "id": "1", "file": "other.db"}',
    ],
    ids=lambda body: ascii(body[:50]),
)
def test_anything_but_that_json_is_400(table, room, body):
    before = table.file.read_bytes()
    assert room.client.post(room.desk(), data=body).status_code == 400
    assert table.file.read_bytes() == before


def test_the_other_statuses_change_nothing(table, room):
    before = table.file.read_bytes()
    desk = room.desk()
    order = {"line": "tournament add Zoe", "id": "1"}
    room.post(desk, "note " + "x" * 65536, 413)
    for wrong in (desk[:-1], "/desk/", room.desk("Zed"), room.tables()["r1t1"].replace("/1/", "/2/"), "/table/x/y"):
        room.post(wrong, order["line"], 404)
    for headers in ({"Origin": "http://localhost:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        assert room.client.post(desk, json=order, headers=headers).status_code == 403
    assert table.file.read_bytes() == before
    own = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
    assert room.client.post(desk, json=order, headers=own).json["added"] == ["Zoe"]


def test_an_address_has_twenty_requests_a_second(room, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(gate, "time", clock)
    for _request in range(20):
        room.post(room.desk(), "help")
    room.post(room.desk(), "help", 429)
    room.post(room.desk("Ben"), "help")
    clock.monotonic = lambda: 1
    room.post(room.desk(), "help")


def test_a_missing_file_is_not_made_or_named(table, room):
    table.file.unlink()
    assert "referee.db" not in room.post(room.desk(), "tournament add Zoe", 503)["text"]
    assert not table.file.exists()


def test_the_same_id_gives_the_first_reply_after_a_restart_a_backup_and_a_salvage(table, room, open_room):
    first = room.post(room.desk(), "note tea", game="r1t1", id="1")
    refusal = room.post(room.desk(), "redo", game="r1t1", id="2")
    table("undo -t r1t1", "verify", "backup copy.db", "salvage saved.db")
    for name in ("copy.db", "saved.db"):
        shutil.copy(name, table.file)
        again = open_room(**OFFER)
        assert again.post(again.desk(), "note tea", game="r1t1", id="1") == first
        assert again.post(again.desk(), "redo", game="r1t1", id="2") == refusal
        assert table.file.read_bytes() == table.file.with_name(name).read_bytes()
    assert again.post(again.desk("Ben"), "note cake", game="r1t1", id="1")["by"] == "Ben"


def test_an_entry_is_not_stored_without_its_reply(table, room, monkeypatch):
    monkeypatch.setattr(Replies, "keep", lambda *arguments: 1 / 0)
    room.post(room.desk(), "note tea", 503, game="r1t1")
    assert len(table.log("-t r1t1")) == 1


def test_verify_finds_a_changed_reply(table, room):
    room.post(room.desk(), "help")
    with closing(sqlite3.connect(table.file)) as file, file:
        file.execute("UPDATE replies SET request = 'other'")
    assert "reply" in table.refuses("verify", 4)["message"]


def test_an_entry_on_an_old_view_is_stale_and_each_request_has_its_language(table, room):
    revision = room.post(room.desk(), "status", game="r1t1")["revision"]
    table("note tea -t r1t1")
    english = room.post(room.desk(), "note cake", game="r1t1", revision=revision)
    chinese = room.post(room.tables()["r1t1"] + "?lang=zh-TW", "report Ann=1 Bob=2", revision=revision)
    assert [(reply["error"]["code"], reply["exit_code"]) for reply in (english, chinese)] == [("stale", 3)] * 2
    assert (english["text"].isascii(), chinese["text"].isascii()) == (True, False)


def test_a_phone_migrates_an_older_file_and_only_the_organiser_hears(table, open_room):
    old = ROOT / "tests/fixtures/format-2.db"
    shutil.copy(old, table.file)
    game = table("games")["games"][0]["game"]
    room = open_room(**OFFER)
    room.post(room.desk(), "export", 403)
    assert table.file.read_bytes() == old.read_bytes()
    assert "format" not in room.post(room.desk(), "note tea", game=game)["text"]
    assert "referee.db.format-2" in room.told[-1]
    assert Table("referee.db.format-2")("verify") and table("verify")


def test_a_file_of_format_3_opens_whole(table):
    shutil.copy(ROOT / "tests/fixtures/format-3.db", table.file)
    table("verify")
    assert claims(table) == {"r1t2": {"Cy": 2, "Di": 2}}
    assert [entry["by"] for entry in table("log -t r1t1")["entries"]] == [None, "Amy"]
    assert [entry["by"] for entry in table("tournament log")["entries"]][3:] == ["r1t1", "r1t2", "Amy"]


def test_revoking_ends_one_address_for_good(room, open_room):
    amy, ben, tables = room.desk(), room.desk("Ben"), room.tables()
    room.key_file.revoke("amy")
    room.key_file.revoke("r1t1")
    again = open_room(**OFFER)
    again.post(amy, "help", 404)
    again.post(tables["r1t1"], "report Ann=1 Bob=2", 404)
    assert (again.desk("Ben"), again.tables()["r1t2"]) == (ben, tables["r1t2"])
    assert again.post(again.desk(), "help")["ok"]


def test_serve_lists_its_addresses_and_revokes_by_name(table, room):
    amy, tables = room.desk(), room.tables()
    with table.spawn("serve", "--json", "--port", "0", "--desk", "Amy", "--slips", "--revoke", "amy") as server:
        answer = json.loads(server.stdout.readline())
        server.kill()
    assert {game: urlsplit(url).path for game, url in answer["tables"].items()} == tables
    assert urlsplit(answer["desks"]["Amy"]).path == room.desk() != amy
    assert table.refuses("serve --port 0 --desk Amy --revoke Zed", 2)["code"] == "unknown_name"


def test_the_same_result_from_a_desk_and_a_laptop_is_no_conflict(table, room):
    other = Table(shutil.copy(table.file, "other.db"))
    other("tournament report r1t1 Ann=4 Bob=3")
    room.post(room.desk(), "tournament report r1t1 Ann=4 Bob=3")
    assert other("merge referee.db", "status -t r1t1")["winners"] == ["Ann"]


def test_an_address_and_a_claim_end_with_their_table(table, room):
    old = room.tables()["r1t1"]
    room.post(old, "report Ann=5 Bob=3")
    table("tournament swap Bob Cy")
    room.post(old, "report Ann=5 Cy=3", 404)
    assert claims(table) == {}


def test_a_claim_counts_only_once_it_is_confirmed(table, room):
    standings = table.content("tournament standings")
    for line in ("report Ann=5 Bob=3", "report Bob=4 Ann=1"):
        room.post(room.tables()["r1t1"], line)
    assert room.post(room.tables()["r1t1"], "report Ann=9")["exit_code"]
    assert claims(table) == {"r1t1": {"Ann": 1, "Bob": 4}}
    assert table.content("tournament standings") == standings
    assert table.refuses("tournament confirm r1t1 r1t2")["code"] == "no_claim"
    room.post(room.desk(), "confirm r1t1")
    assert (claims(table), table("status -t r1t1")["winners"]) == ({}, ["Bob"])
    assert table("log -t r1t1")["entries"][-1]["by"] == "Amy"
    table("undo -t r1t1")
    assert claims(table) == {"r1t1": {"Ann": 1, "Bob": 4}}
    table("tournament undo", "tournament rename Ann Anna")
    assert claims(table) == {"r1t1": {"Anna": 5, "Bob": 3}}
    table("tournament report r1t1 Anna=0 Bob=0")
    assert claims(table) == {}


def test_claims_and_their_authors_merge(table, room):
    other = Table(shutil.copy(table.file, "other.db"))
    other("tournament rename Ann Anna")
    room.post(room.tables()["r1t1"], "report Ann=4 Bob=3")
    room.post(room.desk(), "tournament adjust Cy points-1 --why late")
    other("merge referee.db")
    assert {entry["by"] for entry in other("tournament log")["entries"]} == {None, "r1t1", "Amy"}
    other("tournament confirm r1t1")
    assert other("status -t r1t1")["winners"] == ["Anna"]
