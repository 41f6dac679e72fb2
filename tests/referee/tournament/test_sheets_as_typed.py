"""Titles, clubs and names of tables, as organisers type them."""

from pathlib import Path

import pytest

from tests.referee.files.test_encodings import remarks


@pytest.fixture
def read(table):
    table("tournament new --game other --rounds 2")

    def command(verb, text, options=""):
        Path("sheet.csv").write_text(text, encoding="utf-8")
        return f"tournament {verb} --from sheet.csv {options}"

    return command


@pytest.mark.parametrize(
    "title",
    ["Friday open\n\n", "Spring Cup 2026\n", "Who is coming:\n", "春季桌遊大賽\n\n", "Spring Cup\n2026-03-05\n\n"],
)
def test_a_title_above_a_plain_list_is_no_player(table, read, title):
    answer = table(read("add", title + "Ann Lee\nBob\n王小明\n"))
    assert answer["added"] == ["Ann Lee", "Bob", "王小明"]
    assert "a title" in remarks(answer)


@pytest.mark.parametrize("top", ["Jo Friday\n", "The Great Gathering\n\n"])
def test_a_row_that_may_be_a_title_or_a_player_is_refused(table, read, top):
    assert table.refuses(read("add", top + "Ann Lee\nBob\n"), 2)["code"] == "which_row"
    assert table(read("add", "Name\n" + top + "Ann Lee\nBob\n"))["added"] == [top.strip(), "Ann Lee", "Bob"]


@pytest.mark.parametrize("text", ["Ann\n\nBob\nCy\n", "Mary Ann Lee\nBob\nCy\n", "Cup A\nCup B\nCup C\n"])
def test_a_first_name_is_no_title(table, read, text):
    assert table(read("add", text))["added"] == [name for name in text.split("\n") if name]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Who\nAnn\nBob\nCy\n", ""),
        ("#,Who\n1,Ann\n2,Bob\n3,Cy\n", ""),
        ("Ann,\nBob,North\nCy,South\n", "--column 1"),
        ("Spring Cup,\nAnn,\nBob,North\nCy,South\n", "--column 1"),
    ],
)
def test_the_top_of_a_sheet_with_no_usual_heading(table, read, text, options):
    assert table(read("add", text, options))["added"] == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("none", ["none", "N/A", "無", "—", "(none)", "No club", "沒有"])
def test_words_for_no_club(table, read, none):
    assert "Kept apart" not in table.text(read("add", f"Name,Club\nAnn,{none}\nBob,{none}\n", "--apart Club"))


@pytest.mark.parametrize(
    ("other", "is_near"), [("North.", True), ("Nroth", True), ("Norths", True), ("South", False), ("North 2", False)]
)
def test_clubs_that_are_nearly_one(table, read, other, is_near):
    answer = table(read("add", f"Name,Club\nAnn,North\nBob,{other}\n", "--apart Club"))
    assert ("are taken as two clubs" in remarks(answer)) == is_near


@pytest.mark.parametrize(("club", "unmet"), [("South", ["Cy"]), ("", [])])
def test_an_update_moves_a_player_to_the_new_club(table, read, club, unmet):
    table(read("add", "Name,Club\nAnn,North\nBob,North\nCy,South\n", "--apart Club"))
    table(read("add", f"Name,Club\nAnn,{club}\n", "--apart Club --update"))
    warnings = " ".join(wish["message"] for wish in table(read("seat", "Ann,Bob,Cy\n"))["unmet"])
    assert [name for name in ("Bob", "Cy") if name in warnings] == unmet


@pytest.mark.parametrize(
    "text",
    [
        "Table,Name\nB,Ann\nA,Cy\nb,Bob\nTable A,Di\n",
        "Table,Player 1,Player 2\nB,Ann,Bob\nA,Cy,Di\n",
        "B,Ann,Bob\nA,Cy,Di\n",
        "Ann,B\nBob,B\nCy,A\nDi,A\n",
        "B: Ann, Bob\nA: Cy, Di\n",
    ],
)
def test_tables_with_letters_are_numbered_in_order(table, read, text):
    answer = table("tournament add Ann Bob Cy Di", read("seat", text))
    assert [seated["players"] for seated in answer["tables"]] == [["Ann", "Bob"], ["Cy", "Di"]]
    assert "'B' is r1t1, 'A' is r1t2" in remarks(answer)


def test_a_word_among_table_numbers_is_refused(table, read):
    table("tournament add Ann Bob Cy Di")
    assert "'bye'" in table.refuses(read("seat", "Table,Name\n1,Ann\n1,Bob\nbye,Cy\nbye,Di\n"), 2)["message"]
