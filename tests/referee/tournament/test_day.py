"""Check-in, planned cuts, mixed games, the clock and the plain status."""

import shutil
import subprocess
import time
from datetime import datetime

import pytest

from tests.table import Table

NEW = "tournament new --game other --seed 1"
EIGHT = "tournament add A B C D E F G H"
SCORES = {"A": 80, "B": 70, "C": 60, "D": 50, "E": 40, "F": 30, "G": 20, "H": 10}


def seated(answer):
    return sorted(player for game in answer["tables"] for player in game["players"])


def report_all(table, scores=SCORES):
    for game in table("tournament status")["tables"]:
        table(f"tournament report {game['game']} " + " ".join(f"{name}={scores[name]}" for name in game["players"]))


@pytest.fixture
def set_time(monkeypatch):
    return lambda text: monkeypatch.setattr(time, "time", datetime.fromisoformat(text).timestamp)


def test_only_those_who_checked_in_or_were_added_since_are_seated(table):
    table(f"{NEW} --rounds 2", EIGHT, "tournament checkin A B C D", "tournament checkin D --off", "tournament add Zoe")
    answer = table("tournament seat")
    assert seated(answer) == ["A", "B", "C", "Zoe"]
    assert answer["absent"] == list("DEFGH")
    assert "tournament checkin D" in table.refuses("tournament move D r1t1")["message"]


def test_check_in_can_be_tried_undone_and_turned_off(table):
    table(f"{NEW} --rounds 2", EIGHT)
    assert table("tournament checkin A --dry-run")["checked_in"] == ["A"]
    assert not table("tournament checkin")["check_in"]
    assert table("tournament checkin A", "tournament undo", "tournament status")["absent"] == []
    assert table("tournament checkin A", "tournament checkin --off")["absent"] == []


def test_a_list_from_the_door_is_taken_whole_or_not_at_all(table, tmp_path):
    table(f"{NEW} --rounds 2", EIGHT)
    (tmp_path / "door.csv").write_text("Name\na\nNobody\nB\n", "utf-8")
    assert [fault["row"] for fault in table.refuses("tournament checkin --from door.csv", 2)["faults"]] == [3]
    (tmp_path / "door.csv").write_text("Name\na\nB\nB\n", "utf-8")
    assert table("tournament checkin --from door.csv")["checked_in"] == ["A", "B"]


def test_a_round_missed_by_not_checking_in_counts_as_its_lowest_score(table):
    table(f"{NEW} --rounds 2 --rank score", "tournament add A B C", "tournament checkin A B", "tournament seat")
    rows = table("tournament report r1t1 A=-1 B=-9", "tournament standings")["standings"]
    assert {row["player"]: row["score"] for row in rows} == {"A": -1, "B": -9, "C": -9}


def test_only_those_never_seated_are_removed(table):
    table(f"{NEW} --rounds 2", EIGHT, "tournament seat", "tournament add Zoe", "tournament pin Zoe 1")
    table.refuses("tournament remove Zoe A")
    table("tournament remove Zoe")
    assert len(table("tournament standings")["standings"]) == 8
    assert table("tournament undo", "tournament status")["pins"] == {"Zoe": 1}


def test_planned_cuts_are_made_when_due_and_name_no_champion_early(table):
    table(f"{NEW} --rounds 1 --cuts 4,2 --rank score", EIGHT, "tournament seat")
    for going_on in ("ABCD", "AB"):
        report_all(table)
        assert not table("tournament standings")["finished"]
        table.refuses("league referee.db")
        table("page wall.html")
        assert "The event is over" not in table.file.with_name("wall.html").read_text("utf-8")
        answer = table("tournament seat")
        assert (seated(answer), answer["rounds"]) == (list(going_on), 3)
    report_all(table)
    assert table("tournament standings")["finished"]
    table.refuses("tournament seat")


@pytest.mark.parametrize("back", ["undo", "unseat"])
def test_taking_back_the_round_takes_back_its_planned_cut(table, back):
    table(f"{NEW} --rounds 1 --cuts 4 --rank score", EIGHT, "tournament seat")
    report_all(table)
    answer = table("tournament seat", f"tournament {back}", "tournament set --rounds 2", "tournament seat")
    assert (seated(answer), answer["rounds"]) == (list("ABCDEFGH"), 3)


def test_a_tie_across_a_planned_cut_needs_lots(table):
    table(f"{NEW} --rounds 1 --cuts 4 --rank score", EIGHT, "tournament seat")
    report_all(table, SCORES | {"E": 50})
    assert table.refuses("tournament seat")["code"] == "tied"
    assert seated(table("tournament seat --lots")) in (list("ABCD"), list("ABCE"))


@pytest.mark.parametrize(("cuts", "code"), [("4,8", 2), ("4,4", 2), ("x", 2), ("", 2), ("4,1", 3)])
def test_bad_cuts_are_refused(table, cuts, code):
    table.refuses(f"{NEW} --rounds 1 --cuts '{cuts}'", code)


def test_a_round_may_be_of_another_game_that_fits_the_tables(table):
    table(f"{NEW} --rounds 2 --table-size 8", EIGHT)
    assert table.refuses("tournament seat --game island")["code"] == "player_count"
    assert table("tournament set --table-size 4", "tournament seat --game island")["round_kind"] == "island"
    assert "Ghost Island" in table.text("tournament status")
    assert table.log("-t r1t1")[0].startswith("island new")
    report_all(table)
    assert table("tournament seat")["round_kind"] == "other"
    table("verify")


def test_the_clock_runs_across_midnight_with_a_pause_and_extra_time(table, set_time):
    table(f"{NEW} --rounds 2 --minutes 50", EIGHT, "tournament seat")
    set_time("2026-03-01 23:40")
    table("tournament clock start", "tournament clock +5 -t r1t2")
    set_time("2026-03-02 00:10")
    assert table("tournament clock pause")["clock"]["seconds_left"] == 20 * 60
    set_time("2026-03-02 00:25")
    table("tournament clock start", "tournament clock +1")
    set_time("2026-03-02 00:45")
    clock = table("tournament status")["clock"]
    assert clock == {"seconds_left": 60, "running": True, "started": True, "extra": {"r1t2": 300}}
    set_time("2026-03-02 00:48")
    assert "r1t2 has 5 minutes extra: 3:00 left." in table.text("tournament clock")
    assert table("tournament status")["open"] == ["r1t1", "r1t2"]
    report_all(table)
    assert not table("tournament seat", "tournament clock")["clock"]["started"]


def test_the_clock_refuses_what_it_cannot_do(table):
    table(f"{NEW} --rounds 2", EIGHT, "tournament seat")
    assert "--minutes" in table.refuses("tournament clock start")["message"]
    table("tournament set --minutes 5")
    table.refuses("tournament clock pause")
    table("tournament clock 開始")
    table.refuses("tournament clock start")
    for words in ("+0", "5", "+5 -t r9t9", "pause -t r1t1"):
        table.refuses(f"tournament clock {words}", 2)


def test_the_days_steps_merge_between_laptops(table):
    table(f"{NEW} --rounds 2 --minutes 50", EIGHT, "tournament add Yan Zoe")
    door = Table(shutil.copy(table.file, "door.db"))
    table("tournament checkin A B C D")
    door("tournament checkin D E F G H", "tournament remove Zoe")
    assert table("merge door.db", "tournament seat --hold")["absent"] == ["Yan"]
    table("tournament clock start")
    shutil.copy(table.file, "door.db")
    table("tournament clock +2 -t r1t1", "tournament publish")
    door("tournament clock +3 -t r1t2")
    status = table("merge door.db", "tournament status")
    assert status["clock"]["extra"] == {"r1t1": 120, "r1t2": 180}
    assert status["held"] == {"rounds": [], "standings": False}


def test_a_player_seated_on_one_laptop_and_removed_on_another_is_a_conflict(table):
    table(f"{NEW} --rounds 2", EIGHT)
    Table(shutil.copy(table.file, "door.db"))("tournament remove A")
    table("tournament seat")
    assert table.refuses("merge door.db")["code"] == "conflict"


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_a_shell_reads_the_plain_status_whatever_the_names(table):
    names = ["Mary Ann", 'O\'Neil, "Jo"', "王　小明", "a\\b $x *"]
    table(f"{NEW} --rounds 1")
    assert table.text("tournament status --plain") == ""
    table.text(["tournament", "add", *names])
    (game,) = table("tournament seat")["tables"]
    loop = r"""while IFS=$'\t' read -r -a fields; do printf '%s\n' "${fields[@]}"; done"""
    plain = table.text("tournament status --plain").encode()
    read = subprocess.run([shutil.which("bash"), "-c", loop], input=plain, capture_output=True, check=True)
    assert read.stdout.decode().splitlines() == ["r1t1", "open", *game["players"]]
