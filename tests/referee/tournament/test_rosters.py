import pytest
from openpyxl import Workbook

NAMES = ["陳小美", "林志豪", "王大明", "Ann Lee", "007", "張怡君"]
TEXTS = {
    "list": "\n".join(NAMES),
    "list with gaps": "\n\n" + " \n\n".join(NAMES) + "\n\n",
    "list under a title": "Friday open\n\nNAME\n" + "\n".join(NAMES),
    "numbered": "".join(f"{n},{name}\n" for n, name in enumerate(NAMES)),
    "numbered under a title": "Friday open\n" + "".join(f"{n}\t{name}\n" for n, name in enumerate(NAMES)),
    "commas": "Team name,Player Name\n" + "".join(f'"North, East",{name}\n' for name in NAMES),
    "semicolons": "sep=;\n報名表;;\n;;\n編號;姓 名;電話\n" + "".join(f"1,5;{name};0912\n" for name in NAMES) + ";;\n",
    "tabs": "選手名單\n姓名（必填）\t暱稱\n" + "".join(f"{name}\t阿{n}\n" for n, name in enumerate(NAMES)),
}


@pytest.fixture
def add(table, tmp_path):
    table("tournament new --game election --rounds 1")

    def command(data, options=""):
        (tmp_path / "roster").write_bytes(data if isinstance(data, bytes) else data.encode())
        return f"tournament add --from roster {options}"

    return command


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950", "gb18030"])
@pytest.mark.parametrize("form", TEXTS)
def test_a_roster_reads_the_same_however_it_is_saved(table, add, form, encoding):
    assert table(add(TEXTS[form].replace("\n", "\r\n").encode(encoding)))["added"] == NAMES


def test_a_workbook(table, add, tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (
        ["Friday open"],
        [],
        [None, "No", "姓名"],
        *([None, 1, 7 if name == "007" else name] for name in NAMES),
        [None, 9],
    ):
        sheet.append(row)
    sheet["C8"].number_format = "000"
    book.save(tmp_path / "book.xlsx")
    answer = table("tournament add --from book.xlsx")
    assert (answer["added"], answer["skipped"]) == (NAMES, [10])


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Ann,North\nBob,South\n", "1"),
        ("first name,last name\nAnn,Lee\nBob,Wu\n", "'First Name'"),
        ("name,player\nx,Ann\ny,Bob\n", "2"),
        ("team,alias\nNorth,Ann\nSouth,Bob\n", "alias"),
    ],
)
def test_a_column_in_doubt_is_asked_for(table, add, text, column):
    assert "--column" in table.refuses(add(text), 2)["message"]
    table.refuses(add(text, "--column nothing"), 2)
    assert table(add(text, f"--column {column}"))["added"] == ["Ann", "Bob"]


def test_a_comma_in_a_plain_list_is_part_of_the_name(table, add):
    assert table(add("Ann\nLee, Bob\nCy\n"))["added"] == ["Ann", "Lee, Bob", "Cy"]


def test_duplicates_are_refused_with_their_rows(table, add):
    assert "Ann (rows 2, 5)" in table.refuses(add("name\nAnn\nBob\n\nＡＮＮ\n"), 2)["message"]
    table("tournament add Bob")
    assert "Bob (row 2)" in table.refuses(add("Ann\nbob\n"), 2)["message"]


@pytest.mark.parametrize(
    "data",
    [
        "",
        "name\n",
        "Ann\n=SUM(A1)\n",
        b"PK\x03\x04 cut",
        b"\xd0\xcf\x11\xe0 old",
        bytes(range(256)),
        '"' + "x" * 200_000,
        "\n".join(f"P{n}" for n in range(10_001)),
    ],
    ids=range(8),
)
def test_rosters_that_cannot_be_read(table, add, data):
    table.refuses(add(data), 2)


@pytest.mark.parametrize(
    ("text", "options", "names"),
    [
        ("Ann\nBob\nNick\nCy\n", "", "Ann|Bob|Nick|Cy"),
        (",Name,Type\n1,Ann,Player\n2,Bob,Guest\n", "", "Ann|Bob"),
        (",姓名,身分\n1,小美,選手\n2,阿明,選手\n", "", "小美|阿明"),
        ("Ann,player\nBob,player\n", "--column 1", "Ann|Bob"),
        ("參賽者名單\n姓名\n小美\n阿明\n", "", "小美|阿明"),
        ("Players\n1,Ann\n2,Bob\n", "", "Ann|Bob"),
        ("Date,Friday\nName,Team\nAnn,North\n", "", "Ann"),
        ("Name\nLee, Ann\nWu, Bob\n", "", "Lee, Ann|Wu, Bob"),
    ],
)
def test_only_the_header_is_taken_for_the_header(table, add, text, options, names):
    assert table(add(text, options))["added"] == names.split("|")


@pytest.mark.parametrize("text", ['Name,Team\n"Ann,Red\nBob,Blue\n', 'Di\n"Ann\nBob\n'])
def test_an_open_quotation_mark_is_refused_with_its_row(table, add, text):
    assert "Row 2" in table.refuses(add(text), 2)["message"]
