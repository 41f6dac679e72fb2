"""Who wins when players stay away, and when the standings change after a cut."""

import re

import pytest

from tests.table import ROOT, Table


def start(table, players="A B C D", options="--rounds 1"):
    table(f"tournament new --game other --rank score --seed 1 {options}", f"tournament add {players}")
    return table


def report(table, **scores):
    """Each open table's result, from its players' scores."""
    for seated in table("tournament status")["tables"]:
        table(f"tournament report {seated['game']} " + " ".join(f"{name}={scores[name]}" for name in seated["players"]))


def standing(table, key="rank"):
    return {row["player"]: row[key] for row in table("tournament standings")["standings"]}


def seated(table, options=""):
    return {name for game in table(f"tournament seat {options}")["tables"] for name in game["players"]}


@pytest.fixture
def cut(table):
    start(table)("tournament seat", "tournament report r1t1 A=4 B=3 C=2 D=1", "tournament cut 2")
    return table


def test_whoever_played_no_table_has_no_rank_and_is_not_in_a_league(table):
    start(table, "Zed Ann Bob")("tournament drop Zed", "tournament adjust Zed score+99 --why gift", "tournament seat")
    report(table, Ann=-12, Bob=-15)
    assert list(standing(table).items()) == [("Ann", 1), ("Bob", 2), ("Zed", None)]
    league = table("league referee.db")["standings"]
    assert [(row["player"], row["points"]) for row in league] == [("Ann", 1000), ("Bob", 0)]
    table("tournament add Zed")
    assert table.refuses("tournament cut 3")["code"] == "player_count"


@pytest.mark.parametrize("way", [["drop C", "seat"], ["seat", "move C none"], ["seat", "drop C", "move C none"]])
def test_a_missed_round_counts_as_its_lowest_result(table, way):
    start(table, "A B C", "--rounds 2")("tournament seat", "tournament report r1t1 A=-10 B=-11 C=-12")
    table(*(f"tournament {step}" for step in way))
    report(table, A=-10, B=-14)
    assert standing(table, "score") == {"A": -20, "B": -25, "C": -26}
    assert ["Missed", "round", "2", "-14"] in map(str.split, table.text("tournament player C").splitlines())


def test_being_left_out_of_a_given_round_costs_nothing_but_a_late_entry_does(table):
    table.file.with_name("round.csv").write_text("A,B\n")
    start(table, "A B C", "--rounds 2")("tournament seat --from round.csv", "tournament report r1t1 A=-1 B=-5")
    table("tournament add D", "tournament rename C Cy", "tournament seat")
    report(table, A=-1, B=-1, Cy=-1, D=-1)
    assert standing(table, "score") == {"Cy": -1, "A": -2, "B": -6, "D": -6}


@pytest.mark.parametrize(
    "change",
    [
        "tournament report r1t1 A=4 B=2 C=3 D=1",
        "report -t r1t1 A=4 B=2 C=3 D=1",
        "amend -t r1t1 2 report A=4 B=2 C=3 D=1",
        "tournament adjust B score-2.5 --why late",
        "tournament drop B",
        "tournament guest B",
    ],
)
def test_a_cut_follows_the_standings_until_it_is_seated(cut, change):
    assert "C replaces B in the top 2." in cut.text(change)
    assert standing(cut, "cut") == {"A": 1, "C": 1, "B": 0, "D": 0}
    assert seated(cut) == {"A", "C"}


def test_a_cut_follows_an_undo_and_new_keys(cut):
    cut("tournament report r1t1 A=4 B=2 C=3 D=1")
    assert "B replaces C" in cut.text("undo -t r1t1")
    cut("tournament drop A")
    assert "A replaces C" in cut.text("tournament undo")
    cut("tournament set --rank place-points --place-points 1,2,3,4")
    assert seated(cut) == {"C", "D"}


def test_a_new_tie_across_the_line_stops_the_seating(cut):
    assert "level across the line of the top 2: B, C" in cut.text("tournament report r1t1 A=4 B=3 C=3 D=1")
    assert standing(cut) == {"A": 1, "B": 2, "C": 2, "D": 4}
    error = cut.refuses("tournament seat")
    assert (error["code"], error["players"]) == ("tied", ["B", "C"])
    lots = standing(cut, "lot")
    assert seated(cut, "--lots") == {"A", max("BC", key=lots.get)}


def test_a_seated_cut_stays_and_a_correction_says_who_would_have_qualified(cut):
    cut("tournament seat")
    assert "would have qualified: A, C" in cut.text("tournament report r1t1 A=4 B=2 C=3 D=1")
    assert standing(cut) == {"A": 1, "B": 2, "C": 3, "D": 4}
    assert "C replaces B" in cut.text("tournament unseat")
    assert seated(cut) == {"A", "C"}


def test_a_finalist_who_leaves_after_the_seating_is_last_of_the_cut(table):
    start(table, "A B C D E", "--rounds 1 --table-size 5")("tournament seat")
    report(table, A=-1, B=-2, C=-3, D=-4, E=-5)
    table("tournament cut 3", "tournament seat", "tournament drop A", "tournament move A none")
    report(table, B=-9, C=-8)
    table("tournament drop C")
    assert standing(table) == {"C": 1, "B": 2, "A": 3, "D": 4, "E": 5}


def test_a_finalist_who_leaves_the_table_unfinished_is_last_whatever_is_reported(cut):
    cut("tournament seat")
    assert "ranks last of those who made the cut" in cut.text("tournament drop A")
    report(cut, A=0, B=-7)
    assert standing(cut) == {"B": 1, "A": 2, "C": 3, "D": 4}
    cut("tournament add A")
    assert standing(cut) == {"A": 1, "B": 2, "C": 3, "D": 4}


def test_a_cut_follows_a_merged_correction(cut):
    cut("backup laptop.db")
    Table("laptop.db")("tournament report r1t1 A=4 B=2 C=3 D=1")
    assert "C replaces B" in cut.text("merge laptop.db")
    assert seated(cut) == {"A", "C"}


def test_if_revision_guards_the_tournament(table):
    start(table)("tournament seat")
    for command in ("status", "standings", "results", "log", "player A"):
        assert table(f"tournament {command}")["revision"] == 3
    for command in ("drop B", "undo", "add E", "set --rounds 3", "unseat", "adjust A score-1 --why late"):
        error = table.refuses(f"tournament {command} --if-revision 2")
        assert (error["code"], error["revision"]) == ("stale", 3)
        assert "Entered: #3 seat" in error["message"]
    assert table("tournament drop B --if-revision 3")["revision"] == 4
    assert table("tournament undo --if-revision 4")["revision"] == 5
    assert table("tournament report r1t1 A=4 B=3 C=2 D=1 --if-revision 1")["revision"] == 2


def test_the_seeds_of_two_tables_have_nothing_in_common(table):
    table("tournament new --game island --rounds 1 --table-size 3 --deal", "tournament add A B C D E F")
    table("tournament seat")
    report(table, A=1, B=2, C=3, D=4, E=5, F=6)
    logs = [table.log(f"-t {game}") for game in ("r1t1", "r1t2")]
    one, other = [line.split()[2] for log in logs for line in log if line.startswith("dealer --seed")]
    assert not any(one[n : n + 8] in other for n in range(len(one) - 7))


@pytest.mark.parametrize("command", ["page out.html", "tournament print out.html --what standings"])
def test_the_public_see_no_reason_for_a_penalty(cut, command):
    cut("tournament adjust B score-0.5 --why 'suspected cheating'", command)
    shown = cut.file.with_name("out.html").read_text("utf-8")
    assert "2.5" in shown
    assert "cheating" not in shown
    assert "cheating" in cut.text("tournament player B")


def start_final(table, rank):
    table(f"tournament new --game election --rounds 1 --seed 1 --rank {rank} --place-points 1,2,3,4")
    table("tournament add A B C D", "tournament seat")
    report(table, A=40, B=30, C=20, D=10)
    table("tournament set --rank score", "tournament cut 3", "tournament seat", f"tournament set --rank {rank}")


@pytest.mark.parametrize("rank", ["wins", "points", "opponents", "score", "share", "place-points", "places", "lot"])
@pytest.mark.parametrize(
    "ending", ["report A=90 B=20 C=10 -t r2t1", "report A=90 B=20 C=10 --left-last -t r2t1", "abandon -t r2t1"]
)
def test_a_finalist_who_leaves_the_game_is_last_of_the_cut(table, rank, ending):
    start_final(table, rank)
    table("leave A -t r2t1", ending)
    ranks = standing(table)
    assert (ranks["A"], ranks["D"]) == (3, 4)


def test_taking_back_a_finalists_leave_gives_their_rank_back(table):
    start_final(table, "score")
    table("leave A -t r2t1", "report A=90 B=20 C=10 -t r2t1", "undo 2 -t r2t1", "report A=90 B=20 C=10 -t r2t1")
    assert standing(table) == {"A": 1, "B": 2, "C": 3, "D": 4}


def test_leaving_a_game_before_the_cut_is_no_forfeit(table):
    table("tournament new --game election --rounds 1 --rank score", "tournament add A B C", "tournament seat")
    table("leave A -t r1t1", "report A=90 B=20 C=10 -t r1t1")
    assert standing(table) == {"A": 1, "B": 2, "C": 3}


def test_a_table_that_an_earlier_release_seated_keeps_the_events_secret(table):
    table.file.write_bytes((ROOT / "tests/fixtures/every-field-1.db").read_bytes())
    (secret,) = re.findall(r"dealer --seed (\S+)-r1t4", table.text("export -t r1t4"))
    table("tournament report r1t4 Kai=4 Ned=3 Di=2 Ann=1")
    assert "dealer --seed '…'" in table.log("-t r1t4")
    assert f"{secret}-r1t4" not in table.text("log -t r1t4")
