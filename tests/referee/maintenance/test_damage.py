"""Damage gives the same answers as before, or says so. `--thorough` makes the trials their full size."""

import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.table import Table

GAMES = ("dealt", "island", "puzzle", "r1t1", "r1t2")
QUESTIONS = [
    *(f"log -t {game}" for game in GAMES),
    "games",
    "hand Ann -t dealt",
    "export -t r1t2",
    "cards list",
    "tournament status",
    "tournament standings",
    "tournament log",
]


def ask(table, question):
    code, out, _err = table.raw(f"--json {question}")
    return code, json.loads(out)


def sql(table, statement):
    with closing(sqlite3.connect(table.file, isolation_level=None)) as file:
        return file.execute(statement).fetchall()


def scribble(table, game):
    sql(table, f"UPDATE changes SET start = 7 WHERE game = (SELECT id FROM games WHERE name = '{game}')")


def says_damaged(code, answer):
    listed = answer.get("games") or answer.get("tables") or []
    return code == 4 or (code == 0 and any(game["status"] == "damaged" for game in listed))


def test_one_changed_bit_changes_no_answer_in_silence(event, request):
    """Half are in any byte, and half in those that are in use."""
    whole, chance = event.file.read_bytes(), Random(1)
    before = [ask(event, question) for question in QUESTIONS]
    used = [offset for offset, byte in enumerate(whole) if byte]
    mattered = 0
    for trial in range(2000 if request.config.getoption("thorough") else 40):
        offset, bit = chance.choice(used if trial % 2 else range(len(whole))), chance.randrange(8)
        event.file.write_bytes(whole[:offset] + bytes([whole[offset] ^ 1 << bit]) + whole[offset + 1 :])
        after = [ask(event, question) for question in QUESTIONS]
        for question, old, new in zip(QUESTIONS, before, after, strict=True):
            assert new == old or says_damaged(*new), (offset, bit, question)
        if after != before:
            mattered += 1
            assert ask(event, "verify")[0] == 4, (offset, bit)
    print(f"{mattered} changes mattered")
    assert mattered


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE games SET result = replace(result, '90', '91') WHERE name = 'r1t1'",
        "UPDATE games SET status = 'abandoned' WHERE name = 'r1t1'",
        "UPDATE games SET round = 2 WHERE name = 'r1t1'",
        "UPDATE games SET key = 'r1t9' WHERE name = 'r1t1'",
    ],
)
def test_a_damaged_result_stops_the_standings_until_it_is_reported_again(event, statement):
    standings, players = event("tournament standings"), event("tournament status")["tables"][0]["players"]
    sql(event, statement)
    assert "tournament report r1t1" in event.refuses("tournament standings", 4)["message"]
    assert [table["status"] for table in event("tournament status")["tables"]] == ["damaged", "open"]
    assert [fault["game"] for fault in event.refuses("verify", 4)["faults"]] == ["r1t1"]
    event("tournament report r1t1 {}=90 {}=80 {}=70".format(*players), "verify")
    assert event("tournament standings") == standings


@pytest.mark.parametrize("command", ["abandon -t r1t2", "report 1=1 2=2 3=3 -t r1t2"])
def test_a_damaged_open_table_stops_nothing_else_and_can_be_ended(event, command):
    scribble(event, "r1t2")
    assert [game["status"] for game in event("games")["games"]] == ["open", "open", "open", "over", "damaged"]
    event("tournament standings", "note fine -t island", "tournament add Zoe")
    assert event.refuses("tournament seat", 4)["game"] == "r1t2"
    event(command, "verify")
    assert event("tournament seat")["round"] == 2
    assert sql(event, "SELECT count(*) FROM changes WHERE start = 7 AND entries LIKE '%FirstRole%'") == [(1,)]


def test_any_other_damaged_game_is_set_aside_and_comes_back_from_a_backup(event):
    log = event("backup safe.db", "log -t island")
    scribble(event, "island")
    assert "abandon -t island" in event.refuses("status -t island", 4)["message"]
    event.refuses("report 1=1 2=2 3=3 -t island", 4)
    event("abandon -t island", "verify", "merge safe.db")
    assert event("log -t island") == log


@pytest.mark.parametrize(
    ("statement", "question"),
    [
        ("UPDATE cards SET card = replace(card, 'Wang', 'Wong')", "cards list"),
        ("UPDATE cards SET pack = 'x' WHERE id = 1", "cards list"),
        ("UPDATE frozen SET cards = replace(cards, ':1,', ':2,')", "role 2 3 -t r1t2"),
    ],
)
def test_a_damaged_card_or_pack(event, statement, question):
    sql(event, statement)
    assert event.refuses(question, 4)["code"] == "damaged"
    assert event.refuses("verify", 4)["faults"]
    assert event("salvage saved.db")["lost"]


def test_salvage_saves_what_is_right_from_a_file_cut_at_any_page(event, tmp_path):
    whole = event.file.read_bytes()
    logs = {game: event(f"log -t {game}") for game in GAMES}
    cards, record = event("cards list")["cards"], event("tournament log")
    saved_most = 0
    for size in [*range(0, len(whole), 4096), 50, len(whole) - 100]:
        event.file.write_bytes(whole[:size])
        code, answer = ask(event, f"salvage {size}.db")
        assert (code, event.file.read_bytes()) == (0 if size >= 4096 else 4, whole[:size])
        if code:
            continue
        saved = Table(tmp_path / f"{size}.db")
        assert saved("verify")["games"] == len(answer["saved"])
        assert all(saved(f"log -t {game}") == logs[game] for game in answer["saved"])
        assert all(card in cards for card in saved("cards list")["cards"])
        assert not answer["tournament"] or saved("tournament log") == record
        assert answer["lost"] or len(answer["saved"]) == len(GAMES)
        saved_most = max(saved_most, len(answer["saved"]))
    assert saved_most >= 3


def test_an_event_goes_on_from_what_was_salvaged(event, tmp_path):
    scribble(event, "r1t2")
    answer = event("salvage saved.db")
    assert (answer["saved"], [lost["game"] for lost in answer["lost"]]) == (list(GAMES[:4]), ["r1t2"])
    event.refuses("salvage saved.db", 2)
    saved = Table(tmp_path / "saved.db")
    assert saved("abandon -t r1t2", "tournament seat")["round"] == 2
