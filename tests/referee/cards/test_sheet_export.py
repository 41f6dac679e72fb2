"""`cards export --csv`, read back."""

import csv
import io
import json
import re
import tomllib

import pytest
from openpyxl import Workbook

PACKS = [(kind, name) for kind in ("election", "island") for name in ("sample", "wild")]
NOT_TEXT = [
    "=1+1",
    "+886",
    "@home",
    "＝A1",
    "007",
    "1e5",
    "3/4",
    "Mar-3",
    "3月5日",
    "50%",
    "TRUE",
    "#N/A",
]
AWKWARD = [
    "Lee, Ann",
    '"Ace" Chen',
    "'Tis",
    "'=x",
    "'007",
    "a;=b",
    "# one",
    "two  spaces",
    "Total",
    "林，大熊",
    "name",
]
NAMES = NOT_TEXT + AWKWARD


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_in(file):
    return list(csv.reader(io.StringIO(file.read_text("utf-8-sig"))))


def pack_in(table, file):
    return tomllib.loads(table(f"cards export --pack {file}")["toml"])


@pytest.mark.parametrize(("kind", "name"), PACKS)
def test_a_built_in_pack_comes_back_whole_and_deals_the_same_game(table, tmp_path, kind, name):
    toml = table(f"cards export --game {kind} --pack {name} -o pack.CSV")["toml"]
    assert (tmp_path / "pack.CSV").read_bytes().startswith(b"\xef\xbb\xbfcard type,")
    assert table("cards export --pack pack.CSV")["toml"] == toml
    assert "Passed over" not in table.text("cards check pack.CSV")
    hands = []
    for pack in (name, "pack.CSV"):
        table(f"{kind} new Ann Bob Cy --deal --seed 5 --pack {pack}")
        hands.append(table.text("hand Bob"))
        table("abandon")
    assert hands[0] == hands[1]


def test_an_imported_sample_still_says_that_it_is_ours(table):
    table("cards export --game island --pack sample -o pack.csv", "cards import pack.csv --pack mine")
    assert "not the published cards" in table("cards export --pack mine --csv")["csv"]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "utf-8"), ("\t", "utf-16")])
def test_awkward_text_survives_being_saved_again(table, tmp_path, separator, encoding):
    lines = ['format = 1\ngame = "election"\nname = "007"\nabout = "- one,\\n\\"two\\""']
    for name in map(json.dumps, NAMES):
        lines.append(f'[[character]]\nname = {name}\ncolour = "red"\npower = 0\nparty = {name}\nshare = "40.5"')
        lines.append(f"[[council]]\ncity = {name}\npower = 1")
        lines.append(f"[[news]]\nname = {name}\neffects = \"mark='no votes'@others~1 boom\"\ncopies = 2")
    (tmp_path / "pack.toml").write_text("\n".join(lines), "utf-8")
    table("cards export --pack pack.toml -o pack.csv")
    rows = rows_in(tmp_path / "pack.csv")
    cells = {cell for row in rows for cell in row}
    assert {f"'{name}" for name in NOT_TEXT} | {"Lee, Ann", "40.5"} <= cells
    assert not any(re.match("[-=+@]", cell) for cell in cells)
    with open(tmp_path / "saved.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    read = pack_in(table, "saved.csv")
    assert [card["name"] for card in read["character"]] == NAMES
    assert read["about"] == '- one,\n"two"'
    assert read == pack_in(table, "pack.toml") == pack_in(table, "pack.csv")


def test_guarded_text_survives_being_saved_as_a_workbook(table, tmp_path):
    book = Workbook()
    book.active.append(["card type", "name", "effects", "fee1"])
    book.active.append(["event", "'007", "''mark=no votes'"])
    book.save(tmp_path / "saved.xlsx")
    assert pack_in(table, "saved.xlsx")["event"] == [{"name": "007", "effects": "'mark=no votes'"}]


@pytest.mark.parametrize(
    "typed",
    [
        ["election new Ann Bob", "districts A:6 B:6:4 C:1 D:1 E:1 F:1", "place Ann r:9::::2.0 b:6 b:5 y:3 y:3 y:2"],
        ["island new Ann Bob Cy", "role Ann 1:2:0:2", "role Bob 2:1:3:1:0:Wang"],
    ],
)
def test_remembered_cards_keep_their_gaps(table, typed):
    known = table(*typed, "cards list")["cards"]
    assert len(known) > 1
    table("cards export --csv -o known.txt", "cards import known.txt --pack again")
    assert table("cards list --pack again")["cards"] == [card | {"pack": "again"} for card in known]


def test_an_apostrophe_in_somebody_elses_sheet_is_part_of_the_name(table, tmp_path):
    (tmp_path / "own.csv").write_text("name,colour,power\n'007,red,1\n", "utf-8")
    assert pack_in(table, "own.csv")["character"][0]["name"] == "'007"


def test_a_type_that_the_row_belies_is_listed(table, tmp_path):
    (tmp_path / "own.csv").write_text("card type,name,colour,power\nnews,Lin,red,1\n", "utf-8")
    assert "row 2 column 1" in " ".join(table.text("cards check own.csv").split())


def test_csv_is_not_written_under_the_name_of_toml(table):
    assert table.refuses("cards export --game island --pack wild --csv -o pack.toml", 2)["code"] == "usage"
