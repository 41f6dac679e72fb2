"""Results from a sheet, the checks on scores, and penalties that are struck out."""

import pytest

SHEET = "Table,Player,Score\n1,A,5\n1,B,3\n1,C,2\n2,D,1\n2,E,9\n2,F,0\n"


@pytest.fixture
def event(table, tmp_path):
    (tmp_path / "seats.txt").write_text("A,B,C\nD,E,F\n")
    table("tournament new --game island --rounds 2 --seed 1 --scores 0..9 --table-total 10 --rank score")
    table("tournament add A B C D E F", "tournament seat --from seats.txt")
    return table


def write(event, text):
    (event.file.parent / "sheet.csv").write_text(text, encoding="utf-8")
    return "tournament report --from sheet.csv"


def scores(event, options=""):
    return {row["player"]: row["score"] for row in event(f"tournament standings {options}")["standings"]}


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.partition("\n")[2],
        "Friday\n\n分數;姓名;桌次\n５;a;第一桌\n1;D;r1t2\n3.0;B;1\n2;C;1\n9;E;2\n0;F;2\n",
    ],
)
def test_a_sheet_is_read_however_it_is_laid_out(event, text):
    assert event(write(event, text))["reported"] == ["r1t1", "r1t2"]
    assert scores(event) == {"A": 5, "B": 3, "C": 2, "D": 1, "E": 9, "F": 0}


def test_the_csv_of_results_is_filled_in_and_read_again(event):
    event("tournament report r1t2 D=5 E=5 F=0 --winner E")
    text = event.text("tournament results --csv")
    assert event(write(event, text))["blank"] == ["r1t1"]
    answer = event(write(event, text.replace("A,,,", "A,4,,").replace("B,,,", "B,4,,1").replace("C,,,", "C,2,,")))
    assert (answer["reported"], answer["unchanged"], answer["open"]) == (["r1t1"], ["r1t2"], [])
    assert {row["player"] for row in event("tournament standings")["standings"] if row["wins"]} == {"B", "E"}


def test_a_refusal_names_every_bad_row_and_enters_nothing(event):
    error = event.refuses(write(event, SHEET.replace("B,3", "Zoe,3").replace("C,2", "C,x") + "7,A,1\n,A,1\n"), 2)
    assert [fault["row"] for fault in error["faults"]] == [3, 4, 8, 9]
    assert event("tournament standings")["open"] == ["r1t1", "r1t2"]


def test_a_dry_run_of_a_sheet_enters_nothing(event):
    assert event(write(event, SHEET) + " --dry-run")["open"] == []
    assert event("tournament standings")["open"] == ["r1t1", "r1t2"]


@pytest.mark.parametrize(("first", "second"), [(10, 0), (4, 5)])
@pytest.mark.parametrize("way", ["tournament report r1t2 {}", "report {} -t r1t2", "amend 2 report {} -t r1t2", None])
def test_every_way_of_reporting_is_checked(event, way, first, second):
    event("tournament report r1t2 D=1 E=9 F=0")
    line = way.format(f"D={first} E={second} F=0") if way else write(event, f"2,D,{first}\n2,E,{second}\n2,F,0\n")
    assert event.refuses(line)["code"] == "bad_score"
    event(f"{line} --force checked")
    assert scores(event)["D"] == first


def test_a_check_can_be_ended(event):
    event("tournament set --scores none --table-total none", "tournament report r1t2 D=200 E=1 F=0")
    assert scores(event)["D"] == 200


def test_a_penalty_is_dated_listed_and_struck_out(event):
    event(write(event, SHEET), "tournament seat")
    late = event("tournament adjust A score-2 --why late --round 1")["n"]
    event("tournament adjust A score-1 --why phone")
    assert (scores(event, "--round 1")["A"], scores(event)["A"]) == (3, 2)
    event(f"tournament adjust --remove {late}")
    listed = event("tournament results")["adjustments"]
    assert listed == [{"n": late + 1, "round": 2, "player": "A", "key": "score", "amount": -1, "why": "phone"}]
    assert "phone" in event.text("tournament results")
    event.refuses(f"tournament adjust --remove {late}")
    event("tournament undo")
    assert scores(event)["A"] == 2
    event.refuses("tournament adjust A score-1 --why early --round 3")


@pytest.mark.parametrize(
    "words",
    [
        "adjust --remove 2",
        "adjust A score-1 --why x --remove 2",
        "set --scores 5..1",
        "set --scores 5",
        "set --table-total x",
        "set --place-points 3,1 --place-points 2,1",
        "report",
        "report r1t1",
        "report --from seats.txt",
    ],
)
def test_what_cannot_be_read(event, words):
    event.refuses(f"tournament {words}", 2)
