"""Workbooks as other programs than openpyxl write them."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook


def save(rows, replacements=(), style="General"):
    """Write book.xlsx, with these replacements in its XML, and this number format in cell A2."""
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.active["A2"].number_format = style
    saved = io.BytesIO()
    book.save(saved)
    with ZipFile(saved) as source, ZipFile("book.xlsx", "w") as target:
        for name in source.namelist():
            part = source.read(name).decode()
            for old, new in replacements:
                part = part.replace(old, new)
            target.writestr(name, part)


def added(table):
    return table("tournament new --game other --rounds 1", "tournament add --from book.xlsx")["added"]


def test_escapes_in_names_and_headings(table):
    save([["Full_x000D_\nname", "Club"], ["Ann_x000D_\nLee", "North"], ["Bob_xD83D__xDE00_", "South"]])
    assert added(table) == ["Ann Lee", "Bob😀"]


def test_text_that_looks_like_an_escape_stays_text(table):
    save([["Name"], ["Ann_x005F_x0041_"], ["Bob"]])
    assert added(table) == ["Ann_x0041_", "Bob"]


def test_a_share_with_an_exponent(table):
    Path("cards.csv").write_text("name,colour,power,share\nAnn,red,9,4.12E+01\n")
    table("cards import cards.csv")
    assert 'share = "41.2"' in table.text("cards export")


def test_escapes_in_cards(table):
    save([["name", "colour_x000D_\n", "power"], ["Ann_x000D_\nLee", "red", 9]])
    table("cards import book.xlsx")
    assert "Ann Lee" in table.text("cards list")


@pytest.mark.parametrize("stored", ["7", "7.0", "7E0"])
@pytest.mark.parametrize("style", ["000", "000;@", "#000", "000_ "])
def test_a_whole_number_keeps_its_leading_zeros(table, stored, style):
    save([["Name"], [7], ["Bob"]], [("<v>7</v>", f"<v>{stored}</v>")], style)
    assert added(table) == ["007", "Bob"]


def test_strict_open_xml(table):
    strict = [
        ("http://schemas.openxmlformats.org/spreadsheetml/2006/", "http://purl.oclc.org/ooxml/spreadsheetml/"),
        ("http://schemas.openxmlformats.org/officeDocument/2006/", "http://purl.oclc.org/ooxml/officeDocument/"),
        ("http://schemas.openxmlformats.org/drawingml/2006/", "http://purl.oclc.org/ooxml/drawingml/"),
        ("<workbook ", '<workbook conformance="strict" '),
    ]
    save([["Name"], [7], ["王小明"]], strict, "000")
    assert added(table) == ["007", "王小明"]


@pytest.mark.parametrize("mark", ["-", "—", "–", "－", "--", "N/A"])
def test_a_dash_in_a_sheet_of_cards_is_no_value(table, mark):
    Path("dashes.csv").write_text(
        "name,colour,power,level,share,die,effects\nAnn,red,9,_,_,_,_\nRally,_,_,_,_,_,power+1\n_,_,_,_,_,_,_\n".replace(
            "_", mark
        ),
        encoding="utf-8",
    )
    Path("blanks.csv").write_text("name,colour,power,effects\nAnn,red,9,\nRally,,,power+1\n")
    table("cards import dashes.csv", "-f blanks.db cards import blanks.csv")
    assert table.text("cards export") == table.text("-f blanks.db cards export")
