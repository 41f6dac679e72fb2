"""A row, column or sheet is read as a person sees it, or listed as passed over."""

import tomllib
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.referee.files.test_encodings import remarks

HEAD = 'format = 1\ngame = "election"\n'
COUNCIL = 'council = [{ city = "Reef", power = 6 }]\n'


def saved(text, name="sheet.csv"):
    Path(name).write_text(text, "utf-8")
    return name


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def event(table):
    table("tournament new --game election --rounds 2")
    return table


@pytest.mark.parametrize(
    ("text", "options", "names", "told"),
    [
        ("Timestamp,Your full name\nnoon,Ann\nlater,Bob\n", "--column 2", "Ann|Bob", "column 1 'Timestamp'"),
        ("When,What name do you go by?\nnoon,Ann\nlater,Bob\n", "--column 2", "Ann|Bob", "column 1 'When'"),
        ("Contact,Who\na@b.tw,Ann\nb@b.tw,Bob\n", "--column 2", "Ann|Bob", "column 1 'Contact'"),
        ("North,Ann\nSouth,Bob\n", "--column 2", "Ann|Bob", "'Ann' is a player"),
        ("First Name,Last Name\nAnn,Lee\nBob,Wu\n", "--column 1 --column 2", "Ann Lee|Bob Wu", ""),
        ('"Ace" Chen\n"Bob"\nCy "C" Wu\n', "", '"Ace" Chen|Bob|Cy "C" Wu', ""),
        ('Name,Club\n"Ace" Chen,N\n"Lee, Jo" ,S\n', "", '"Ace" Chen|Lee, Jo', "column 2 'Club'"),
        ("Ann\n# 1 Fan\nBob\n", "", "Ann|Bob", "row 2"),
        ("```csv\nName\nAnn\n```\n", "", "Ann", "rows 1, 4"),
        ("sep=^\nName^No\nLee, Ann^1\nWu, Bob^2\n", "", "Lee, Ann|Wu, Bob", "column 2 'No'"),
        ("Friday\nName,No\nAnn,1\n", "", "Ann", "(above the headings): row 1"),
        ("Name,No\nAnn,1\nName,No\nBob,2\n", "", "Ann|Bob", "(the headings again): row 3"),
        ("Ann\n#REF!\nBob\n", "", "Ann|Bob", "row 2 column 1"),
    ],
)
def test_a_roster_in_text(event, text, options, names, told):
    answer = event(f"tournament add --from {saved(text)} {options}")
    assert answer["added"] == names.split("|")
    assert told in remarks(answer)


def test_what_a_workbook_does_not_show_is_listed(event):
    rows = [["Name", "Old name"], ["Ann", "x"], ["=A2&1"], ["#REF!"], ["Gone"], ["Bob"]]
    book = workbook(Main=rows, Waiting=[["Name"], ["Cy"]], Old=[["Name"], ["Di"]], Empty=[])
    book["Main"].row_dimensions[5].hidden = True
    book["Main"].column_dimensions["B"].hidden = True
    book["Old"].sheet_state = "hidden"
    book["Main"].cell(6, 201, "far")
    book.save("book.xlsx")
    answer = event("tournament add --from book.xlsx")
    assert (answer["added"], answer["skipped"]) == (["Ann", "Bob"], [3, 4, 5])
    told = [
        "(hidden): row 5",
        "(hidden): column 2",
        "row 3 column 1, row 4 column 1",
        "'Waiting'",
        "'Old'",
        "column 200",
    ]
    assert [words for words in told if words not in remarks(answer)] == []
    assert "Empty" not in remarks(answer)


def test_a_merged_cell_holds_for_each_of_its_rows(event):
    book = workbook(Seats=[["Table", "Name"], [1, "Ann"], [None, "Bob"], [2, "Cy"], [None, "Di"]])
    book["Seats"].merge_cells("A2:A3")
    book["Seats"].merge_cells("A4:A5")
    book.save("book.xlsx")
    answer = event("tournament add Ann Bob Cy Di", "tournament seat --from book.xlsx")
    assert [seated["players"] for seated in answer["tables"]] == [["Ann", "Bob"], ["Cy", "Di"]]


def test_a_seating_lists_what_it_passes_over(event):
    text = "Round,Table,Player 2,Player 1,Note\n1,1,Bob,Ann,window\n1,2,-,-,\n2,1,Ann,Bob,\n"
    answer = event("tournament add Ann Bob", f"tournament seat --from {saved(text)}")
    assert [seated["players"] for seated in answer["tables"]] == [["Ann", "Bob"]]
    assert all(words in remarks(answer) for words in ("round 1): row 4", "names): row 3", "column 5 'Note'"))


@pytest.mark.parametrize("twin", ["Li  Na", "Li\u200b Na", "Li Na\ufe0f", "L\xadi Na"], ids=ascii)
def test_names_that_look_alike(event, twin):
    assert event.refuses(f"tournament add 'Li Na' '{twin}'", 2)["code"] == "duplicate"
    event("tournament add 'Li Na' Bob")
    event.refuses(f"tournament add '{twin}'", 2)
    event.refuses(f"tournament rename Bob '{twin}'", 2)
    assert event(f"tournament add '{twin}' --update")["already_in"] == ["Li Na"]
    assert "Players 1 and 2" in remarks(event(f"election new 'Li Na' '{twin}' --name side"))
    assert event("status -t side")["seats"] == ["Li Na", twin]


def test_copies_and_a_decimal_comma(table):
    text = "name;colour;power;share;effects;Qty\nLin;red;9;40,1;;2\nStorm;;;;power+1;3\n"
    assert "row 2 column 6" in remarks(table(f"cards import {saved(text)} --game election"))
    lin, storm = table("cards list")["cards"]
    assert (lin["share"], storm["copies"]) == ("40.1", 3)


@pytest.mark.parametrize("colour", ["gold", "grey"])
def test_only_green_is_a_council_card(table, colour):
    saved(f"name,colour,power\nReef,Green,6\nLin,{colour},9\n")
    (fault,) = table.refuses("cards check sheet.csv", 2)["faults"]
    assert (fault["row"], f"no colour '{colour}'" in fault["message"]) == (3, True)


def test_a_sheet_for_each_type_of_card(table):
    book = workbook(
        People=[["name", "colour", "power", "share"], ["Lin", "red", 9, 40.1], ["Wu", "blue", 6, 0.25]],
        Cities=[["city", "power"], ["Reef", 6]],
        Notes=[["Print on Friday"]],
    )
    book["People"]["D2"].number_format = '0.0"%"'
    book["People"]["D3"].number_format = "0%"
    book.save("book.xlsx")
    told = remarks(table("cards import book.xlsx"))
    assert all(
        words in told for words in ("2 cards from the sheet 'People'", "1 card from the sheet 'Cities'", "'Notes'")
    )
    assert [card.get("share") for card in table("cards list")["cards"]] == ["40.1", "25", None]
    book["Cities"]["B2"] = "six"
    book.save("book.xlsx")
    (fault,) = table.refuses("cards check book.xlsx", 2)["faults"]
    assert "'Cities'" in fault["message"]


def test_any_text_in_a_pack_survives_export(table):
    saved(HEAD + 'about = "a\\u007fb\\u0000\\r"\n' + COUNCIL, "pack.toml")
    exported = table("cards export --game election --pack pack.toml")["toml"]
    assert tomllib.loads(exported)["about"] == "a\x7fb\0\r"
    assert table(f"cards check {saved(exported, 'again.toml')}")["cards"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "about" + ".a" * 3000 + " = 1",
        "[about" + ".a" * 100_000 + "]",
        "about = { a" + ".a" * 3000 + " = 1 }",
        "about = " + "[" * 3000 + "]" * 3000,
        "about = 0x" + "f" * 5000,
        COUNCIL.replace("council", "Council").replace("Reef", "Cape"),
        'news = [{ name = "A", Name = "B", effects = "power+1" }]',
    ],
    ids=["key", "table", "inline", "list", "number", "two sections", "two fields"],
)
def test_packs_that_cannot_be_read(table, text):
    table.refuses(f"cards check {saved(HEAD + COUNCIL + text, 'pack.toml')}", 2)


def test_each_of_many_unknown_keys_has_its_row(table):
    saved(HEAD + "".join(f"k{n} = 1\n" for n in range(3000)), "pack.toml")
    assert [fault["row"] for fault in table.refuses("cards check pack.toml", 2)["faults"]] == list(range(3, 3003))
