"""The tournament's record is checked when it is read, and a new name reaches all of it."""

import sqlite3
from contextlib import closing

import pytest

TIE = "Ann=90 Bob=90 Cy=3 --winner Bob"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tournament SET changes = replace(changes, 'Bob', 'Rob')",
        """UPDATE tournament SET changes = replace(changes, '"rounds":3', '"rounds":8')""",
        "DELETE FROM tournament WHERE changes LIKE '%Drop%'",
    ],
    ids=["a letter", "a digit", "a row"],
)
def test_a_damaged_record_is_never_believed(table, damage):
    table("tournament new --game election --rounds 3", "tournament add Ann Bob", "tournament drop Ann")
    table("tournament add Cy")
    with closing(sqlite3.connect(table.file)) as file, file:
        assert file.execute(damage).rowcount
    for command in ("status", "standings", "seat", "undo"):
        assert table.refuses(f"tournament {command}", 4)["code"] == "damaged"


def test_rename_reaches_a_reported_winner(table):
    table("island new Ann Bob Cy", f"report {TIE}", "rename Bob Rob")
    assert table("status")["winners"] == ["Rob"]
    assert table.log()[-1] == "report Ann=90 Rob=90 Cy=3 --winner Rob"


def test_tournament_rename_reaches_a_reported_winner_and_undo_brings_the_name_back(table):
    def leader():
        first = table("tournament standings")["standings"][0]
        return first["player"], first["wins"]

    table("tournament new --game island --rounds 1", "tournament add Ann Bob Cy", "tournament seat")
    table(f"tournament report r1t1 {TIE}", "tournament rename Bob Rob")
    assert table("status -t r1t1")["winners"] == ["Rob"]
    assert table.log("-t r1t1")[-1] == "report Ann=90 Rob=90 Cy=3 --winner Rob"
    assert leader() == ("Rob", 1)
    table("tournament undo")
    assert leader() == ("Bob", 1)


def test_tournament_rename_reaches_a_drop_and_refuses_a_namesake(table):
    table("tournament new --game election --rounds 1", "tournament add Ann Bob Cy", "tournament drop Bob")
    assert table("tournament rename Bob Rob", "tournament status")["dropped"] == ["Rob"]
    assert table.refuses("tournament rename Ann rob", 2)["code"] == "duplicate"
    assert table("tournament rename Ann ANN")["new"] == "ANN"


def test_a_move_keeps_the_table_that_it_leaves_unless_asked(table):
    table("tournament new --game election --rounds 1", "tournament add Ann Bob Cy", "tournament seat")
    table("tournament move Cy none")
    (seated,) = table("tournament status")["tables"]
    assert sorted(seated["players"]) == ["Ann", "Bob"]
