import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.table import ROOT, Table


def copy_of(table, name):
    return Table(shutil.copy(table.file, table.file.with_name(name)))


@pytest.fixture
def main(table):
    """Ann and Bob are at r1t1, and Cy and Di at r1t2."""
    table.file.with_name("seats.csv").write_text("Ann,Bob\nCy,Di\n", "utf-8")
    table("tournament new --game election --rounds 2 --table-size 2 --seed 1 --pack sample")
    table("tournament add Ann Bob Cy Di", "tournament seat --from seats.csv")
    return table


@pytest.fixture
def laptop(main):
    return copy_of(main, "laptop.db")


def scores(table, game):
    return table(f"status -t {game}")["scores"]


def test_results_come_in_from_either_side_and_once_only(main, laptop):
    main("tournament report r1t1 Ann=5 Bob=3")
    laptop("tournament report r1t2 Cy=1 Di=6")
    untouched = laptop.file.read_bytes()
    assert main("merge laptop.db")["merged"] == ["r1t2"]
    assert laptop.file.read_bytes() == untouched
    merged = main.file.read_bytes()
    assert main("merge laptop.db")["merged"] == []
    assert main.file.read_bytes() == merged
    assert laptop("merge referee.db")["merged"] == ["r1t1"]
    assert laptop("tournament standings") == main("tournament standings")


def test_the_next_round_reaches_a_laptop_with_its_pack(main, laptop):
    main("tournament report r1t1 Ann=5 Bob=3", "tournament report r1t2 Cy=1 Di=6", "tournament seat")
    assert laptop("merge referee.db")["merged"] == ["tournament", "r1t1", "r1t2", "r2t1", "r2t2"]
    assert laptop("tournament status") == main("tournament status")
    laptop("districts Fog Mango Tea Windy Salt Reef -t r2t1")


def test_an_old_result_does_not_overwrite_its_correction(main, laptop):
    laptop("tournament report r1t1 Ann=5 Bob=3")
    main("merge laptop.db", "tournament report r1t1 Ann=3 Bob=5", "merge laptop.db")
    assert scores(main, "r1t1") == {"Ann": 3, "Bob": 5}


@pytest.mark.parametrize(("option", "winner", "loser"), [("--keep", 5, 4), ("--take", 4, 5)])
def test_a_conflict_is_refused_whole_and_settled_for_good(main, laptop, option, winner, loser):
    main("tournament report r1t1 Ann=5 Bob=3")
    laptop("tournament report r1t1 Ann=4 Bob=3", "tournament report r1t2 Cy=1 Di=6")
    error = main.refuses("merge laptop.db")
    assert (error["code"], error["games"]) == ("conflict", ["r1t1"])
    assert "report Ann=5 Bob=3" in error["message"]
    assert "report Ann=4 Bob=3" in error["message"]

    revision = main("status -t r1t1")["revision"]
    kept_as = main.text(f"merge laptop.db {option} r1t1").split("log -t ")[1].split("`")[0]
    assert main("status -t r1t1")["revision"] > revision
    assert main.log(f"-t {kept_as}")[-1] == f"report Ann={loser} Bob=3"
    main.refuses(f"undo -t {kept_as}")
    assert main("merge laptop.db")["merged"] == []
    laptop("merge referee.db")
    assert scores(main, "r1t1")["Ann"] == scores(laptop, "r1t1")["Ann"] == winner


def test_two_opposite_settlements_are_a_new_conflict_and_two_alike_are_none(main, laptop):
    main("tournament report r1t1 Ann=5 Bob=3")
    laptop("tournament report r1t1 Ann=4 Bob=3")
    old_main, agreeing = copy_of(main, "old.db"), copy_of(laptop, "agreeing.db")
    main("merge laptop.db --keep r1t1")
    agreeing(f"merge {old_main.file.name} --take r1t1")
    assert main("merge agreeing.db")["merged"] == []
    laptop("merge old.db --keep r1t1")
    assert main.refuses("merge laptop.db")["games"] == ["r1t1"]


def test_one_take_does_not_choose_between_two_other_files(main, laptop):
    third = copy_of(main, "third.db")
    for n, table in enumerate((main, laptop, third)):
        table(f"tournament report r1t1 Ann={n} Bob=3")
    assert "one at a time" in main.refuses("merge laptop.db third.db --take r1t1")["message"]


def test_the_same_result_in_another_order_is_nothing_to_settle(main, laptop):
    main("tournament report r1t1 Ann=5 Bob=3")
    laptop("tournament report r1t1 Bob=3 Ann=5")
    assert main("merge laptop.db")["merged"] == []
    laptop("tournament report r1t1 Bob=4 Ann=5")
    assert main("merge laptop.db")["let_go"] == []
    assert scores(main, "r1t1") == {"Ann": 5, "Bob": 4}


def test_the_same_result_after_a_correction_is_nothing_to_settle(main, laptop):
    main("tournament report r1t1 Ann=50 Bob=3", "tournament report r1t1 Ann=5 Bob=3")
    laptop("tournament report r1t1 Bob=3 Ann=5")
    assert main("merge laptop.db")["let_go"] == laptop("merge referee.db")["let_go"] == []
    assert scores(main, "r1t1") == {"Ann": 5, "Bob": 3}


def test_a_settlement_lists_the_entries_that_it_lets_go_on_each_laptop(main, laptop):
    main("tournament report r1t1 Ann=5 Bob=3")
    laptop("note late -t r1t1", "tournament report r1t1 Ann=4 Bob=3")
    for answer in (main("merge laptop.db --keep r1t1"), laptop("merge referee.db")):
        assert [loss["commands"] for loss in answer["let_go"]] == [["#2 note late", "#3 report Ann=4 Bob=3"]]


def test_two_games_that_start_with_the_same_line_are_two_games(main, laptop):
    main("election new Ann Bob")
    laptop("election new Ann Bob", "note theirs -t g1")
    assert main("merge laptop.db")["renamed"] == {"g1-2": "g1"}
    assert (len(main.log("-t g1")), len(main.log("-t g1-2"))) == (1, 2)
    assert main("merge laptop.db")["merged"] == []


def test_no_bit_of_a_page_header_leaves_anything_out_in_silence(main, laptop, thorough):
    laptop("tournament report r1t1 Ann=5 Bob=3", "tournament report r1t2 Cy=1 Di=6", "tournament drop Di")
    laptop("island new Ann Bob Cy --name side", "role Ann 1:1:1:1 -t side")
    whole = laptop.file.read_bytes()
    page = int.from_bytes(whole[16:18])
    starts = [100, *range(page, len(whole), page)]
    bits = [(start + byte, 1 << bit) for start in starts for byte in range(12) for bit in range(8)]

    def outcome():
        here = copy_of(main, "here.db")
        code, _out, _err = here.raw("merge laptop.db")
        return code or [here(question) for question in ("games", "tournament standings", "cards list")]

    right = outcome()
    for place, bit in bits if thorough else random.Random(1).sample(bits, 60):
        laptop.file.write_bytes(whole[:place] + bytes([whole[place] ^ bit]) + whole[place + 1 :])
        assert outcome() in (right, 4), (place, bit)


def test_a_rename_on_one_side_is_no_conflict(main, laptop):
    main("tournament rename Bob Rob")
    laptop("tournament report r1t1 Ann=5 Bob=3")
    main("merge laptop.db")
    laptop("merge referee.db")
    assert scores(main, "r1t1") == scores(laptop, "r1t1") == {"Ann": 5, "Rob": 3}
    assert (main("merge laptop.db")["merged"], laptop("merge referee.db")["merged"]) == ([], [])


def test_a_table_that_was_played_with_other_players_is_not_lost_in_silence(main, laptop):
    main("tournament swap Bob Cy")
    laptop("tournament report r1t1 Ann=5 Bob=3")
    assert main.refuses("merge laptop.db")["games"] == ["r1t1"]
    assert "--keep r1t1" in main.refuses("merge laptop.db --take r1t1")["message"]
    assert laptop.refuses("merge referee.db")["games"] == ["r1t1"]
    main("merge laptop.db --keep r1t1", "merge laptop.db")
    laptop("merge referee.db")
    assert laptop("tournament status") == main("tournament status")
    assert laptop("status -t r1t1")["seats"] == ["Ann", "Cy"]


def test_another_game_of_the_same_name_is_copied_once_and_followed(table):
    table("escape new PML/LCC/MLC --name first")
    laptop = copy_of(table, "laptop.db")
    table("election new Ann Bob --name final")
    laptop("island new Ann Bob Cy --name final --pack sample")
    assert table("merge laptop.db")["renamed"] == {"final-2": "final"}
    laptop("role Ann 2 -t final")
    assert table("merge laptop.db")["merged"] == ["final-2"]
    table("role Bob 3 -t final-2")
    assert laptop("merge referee.db")["merged"] == ["final-2", "final"]
    assert laptop.log("-t final") == table.log("-t final-2")


def test_remembered_cards_are_added_and_ours_stay(table):
    table("island new Ann Bob Cy --name here")
    laptop = copy_of(table, "laptop.db")
    table("role Ann 1:1:1:1")
    laptop("island new Di Eve Fay --name there", "role Di 1:3:3:3 -t there", "role Eve 2:2:2:2 -t there")
    answer = table("merge laptop.db")
    assert (answer["cards"], answer["cards_kept"]) == (1, ["role 1"])
    assert [card["politics"] for card in table("cards list")["cards"]] == [1, 2]


def test_an_exported_table_comes_back_by_merge(main):
    script = main.script(main.text("export -t r1t1"))
    assert "merge" in main.refuses(script, 2)["message"]
    elsewhere = Table(main.file.with_name("elsewhere.db"))
    elsewhere(script, "report Ann=5 Bob=3")
    main("merge elsewhere.db")
    assert main("tournament standings")["standings"][0]["player"] == "Ann"


def test_files_of_the_first_release_merge(table):
    shutil.copy(ROOT / "tests/fixtures/format-1.db", table.file)
    laptop = copy_of(table, "laptop.db")
    laptop("note hello -t election", "abandon -t r1t2")
    assert sorted(table("merge laptop.db")["merged"]) == ["election", "r1t2"]


@pytest.mark.parametrize(
    ("sql", "code"),
    [
        ("UPDATE changes SET entries = replace(entries, 'Ann', 'Anm')", "damaged"),
        ("UPDATE tournament SET changes = replace(changes, 'Ann', 'Anm')", "damaged"),
        ("DROP TABLE cards", "damaged"),
        ("PRAGMA user_version = 99", "newer"),
        ("PRAGMA application_id = 1", "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(main, laptop, sql, code):
    good = copy_of(main, "good.db")
    good("tournament report r1t1 Ann=5 Bob=3")
    with closing(sqlite3.connect(laptop.file, isolation_level=None)) as file:
        file.execute(sql)
    error = main.refuses("merge good.db laptop.db", 4)
    assert error["code"] == code
    assert "laptop.db" in error["message"]


def test_another_event_or_no_file_is_refused(main):
    other = Table(main.file.with_name("other.db"))
    other("tournament new --game election --rounds 2 --table-size 2 --seed 2")
    assert main.refuses("merge other.db", 2)["code"] == "other_event"
    assert main.refuses("merge nowhere.db", 4)["code"] == "missing"
    assert main("merge referee.db")["merged"] == []
