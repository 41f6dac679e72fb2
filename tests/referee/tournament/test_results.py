"""The game `other`, corrected and doubtful reports, `tournament results`, paper and `league`."""

import csv
import io
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from referee.tournament.scoring.league import league_standings, near_matches
from tests.table import Table


def seated(table, players="Ann Bob Cy Di", options="--game other --rounds 1 --table-size 15"):
    table(f"tournament new {options} --seed 1", f"tournament add {players}", "tournament seat")
    return table


def remarks(answer):
    return [remark["message"] for remark in answer.get("remarks", [])]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_any_other_game_takes_negative_and_decimal_scores_and_shares_a_win(table):
    answer = table("other new Ann Bob Cy", "report Ann=－1.5 Bob=2.250 Cy=2.25")
    assert answer["winners"] == ["Bob", "Cy"]
    table("report Ann=-0.0 Bob=.001 Cy=999999.999", "rename Cy Di")
    expected = ["other new Ann Bob Di", "report Ann=-1.5 Bob=2.25 Di=2.25", "report Ann=0 Bob=0.001 Di=999999.999"]
    assert table.copy_by_export().log() == expected


@pytest.mark.parametrize("score", ["1.2345", "nan", "1e3", "", ".", "1,5", "-1000001"])
def test_a_score_that_is_not_exact_is_refused(table, score):
    table("other new Ann Bob")
    assert table.refuses(f"report Ann={score} Bob=1", 2)["code"] == "bad_number"


def test_what_any_other_game_refuses(table):
    assert table.refuses("other new Ann")["code"] == "player_count"
    assert table.refuses("other new " + " ".join("abcdefghijklmnop"))["code"] == "player_count"
    table("other new Ann Bob")
    assert table.refuses("report Ann=1 Bob=1 --winner Ann")["code"] == "wrong_winner"
    assert table.refuses("leave Ann")["code"] == "wrong_phase"


@pytest.mark.parametrize("score", ["-1", "1.5"])
def test_our_games_take_only_whole_scores(table, score):
    table("election new Ann Bob")
    assert table.refuses(f"report Ann={score} Bob=1", 2)["code"] == "bad_number"


@pytest.mark.parametrize("command", ["tournament report r1t1", "report -t r1t1"])
@pytest.mark.parametrize(("votes", "warns"), [(55, True), (10, True), (9, False)])
def test_more_votes_than_cards_stand_with_a_warning(table, command, votes, warns):
    seated(table, "Ann Bob", "--game election --rounds 1 --table-size 2")
    answer = table(f"{command} Ann={votes} Bob=3")
    assert answer["winners"] == ["Ann"]
    assert any("12 cards" in remark for remark in remarks(answer)) == warns


@pytest.mark.parametrize("command", ["tournament report r1t1", "report -t r1t1"])
def test_a_correction_tells_the_old_result_and_the_ranks_that_moved(table, command):
    seated(table)
    assert remarks(table(f"{command} Ann=4 Bob=3 Cy=2 Di=1")) == []
    assert remarks(table(f"{command} Ann=4 Bob=3 Cy=2 Di=1")) == []
    assert remarks(table(f"{command} Ann=4 Bob=5 Cy=2 Di=1")) == [
        "It replaces this result: Ann 4, Bob 3, Cy 2, Di 1. Won by Ann.",
        "Ranks that moved: Bob 2 → 1, Ann 1 → 2",
    ]
    assert remarks(table(f"{command} Ann=4 Bob=6 Cy=2 Di=1"))[1] == "No rank has moved."
    assert remarks(table("amend -t r1t1 2 report Ann=1 Bob=2 Cy=3 Di=4")) == []


def test_results_list_every_table(table):
    seated(table, "Ann Bob Cy +Di", "--game other --rounds 2 --table-size 4")
    table("tournament report r1t1 Ann=2 Bob=2 Cy=-0.5 +Di=1", "tournament seat")
    over, still_open = table("tournament results")["tables"]
    seats = {seat["player"]: (seat["score"], seat["place"], seat["won"]) for seat in over["players"]}
    assert seats == {"Ann": (2, 1, True), "Bob": (2, 1, True), "+Di": (1, 3, False), "Cy": (-0.5, 4, False)}
    assert (still_open["game"], still_open["status"]) == ("r2t1", "open")
    cells = {(row["game"], row["player"], row["score"]) for row in rows_of(table.text("tournament results --csv"))}
    assert len(cells) == 8
    assert {("r1t1", "Cy", "-0.5"), ("r1t1", "'+Di", "1"), ("r2t1", "Ann", "")} < cells


@pytest.mark.parametrize(
    "command", ["page p.html", *(f"tournament print p.html --what {what}" for what in ("seats", "計分單", "standings"))]
)
def test_pages_have_the_title_and_keep_names_as_text(table, command):
    seated(table, "'<b>Ann' 小美", "--game other --rounds 1 --table-size 2 --title '<i>Cup'")
    table(command)
    html = Path("p.html").read_text("utf-8")
    assert all(text in html.partition("<body>")[2] for text in ("&lt;i&gt;Cup", "&lt;b&gt;Ann", "小美"))
    assert "<b>Ann" not in html
    assert "<i>Cup" not in html


def test_printed_seats_go_by_name(table):
    table("tournament new --game other --rounds 1 --table-size 2", "tournament add di Cy bob Ann")
    assert table.refuses("tournament print p.html")["code"] == "wrong_phase"
    table("tournament seat", "tournament print p.html")
    printed = re.findall(r'strong">(\d)<td class="n">(\d)<td>(\w+)', Path("p.html").read_text("utf-8"))
    assert [name for _table, _seat, name in printed] == ["Ann", "bob", "Cy", "di"]
    tables = table("tournament results")["tables"]
    assert all(tables[int(n) - 1]["players"][int(seat) - 1]["player"] == name for n, seat, name in printed)


def event(file, **scores):
    table = seated(Table(file), " ".join(scores))
    table("tournament report r1t1 " + " ".join(f"{player}={score}" for player, score in scores.items()))
    return table


def test_a_league_sums_each_players_best_events(table):
    event("a.db", Ann=3, Bob=2, Cy=1)
    event("b.db", BOB=9, Ann=5, Cy=5, Di=1, Eve=0)
    event("c.db", Gus=9, Cy=2, Anne=1)("tournament guest Gus")
    before = Path("a.db").read_bytes()
    answer = table("league a.db b.db c.db")
    assert [(row["rank"], row["player"], row["points"], row["events"]) for row in answer["standings"]] == [
        (1, "Ann", 1750, 2),
        (1, "Cy", 1750, 3),
        (3, "Bob", 1500, 2),
        (4, "Di", 250, 1),
        (5, "Anne", 0, 1),
        (5, "Eve", 0, 1),
    ]
    assert "Ann / Anne" in remarks(answer)[0]
    best = rows_of(table.text("league a.db b.db c.db --best 1 --csv"))
    assert [(row["rank"], float(row["points"])) for row in best[:4]] == [("1", 1000)] * 3 + [("4", 250)]
    assert Path("a.db").read_bytes() == before
    assert not table.file.exists()


def test_a_league_names_the_file_at_fault(table):
    event("a.db", Ann=3, Bob=2)
    seated(Table("open.db"))
    Table("game.db")("other new Ann Bob")
    Path("text.db").write_text("not a database, but long enough to be looked at")
    for file, code in {"open.db": 3, "game.db": 2, "text.db": 4, "none.db": 4, "./a.db": 2}.items():
        assert file in table.refuses(f"league a.db {file}", code)["message"]
    shutil.copy("a.db", "copy.db")
    assert "copies" in remarks(table("league a.db copy.db"))[0]


def test_league_points_are_exact_and_a_lone_player_is_first():
    table = league_standings([{"A": 1, "B": 2, "C": 3, "D": 4}, {"E": 1}], None)
    assert [row.points for row in table] == [1000, 1000, Fraction(2000, 3), Fraction(1000, 3), 0]


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        ("Jo Lee", "Lee, Jo", True),
        ("José", "Jose", True),
        ("王小明", "王曉明", True),
        ("Jon", "John", True),
        ("小美", "小明", False),
        ("Player 1", "Player 2", False),
        ("Ann", "Bob", False),
    ],
)
def test_names_that_nearly_match(one, other, is_near):
    assert bool(near_matches(league_standings([{one: 1}, {other: 1}], None))) == is_near
    assert not near_matches(league_standings([{one: 1, other: 2}], None))
