from pathlib import Path

import pytest

from referee.files.reading import decode
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from tools import encodings


def remarks(answer):
    return " ".join(remark["message"] for remark in answer.get("remarks", []))


def test_few_short_files_are_misread_or_refused():
    tallies = encodings.trials(500)
    assert encodings.holds(tallies), tallies


def test_accents_in_utf_8(table):
    Path("names").write_bytes("Núñez\nHélène\nZoë\n".encode())
    answer = table("tournament new --game election --rounds 1", "tournament add --from names")
    assert (answer["added"], remarks(answer)) == (["Núñez", "Hélène", "Zoë"], "")


def test_a_short_script_in_gb_18030(table):
    Path("game.ref").write_bytes("election new 孙伟洋 朱霞".encode("gb18030"))
    assert remarks(table("run game.ref")) == "game.ref was read as GB 18030."
    assert table("status")["seats"] == ["孙伟洋", "朱霞"]
    assert remarks(table("run game.ref --encoding gb18030")) == ""
    assert "not standard UTF-8" in table.refuses("run game.ref --encoding utf-8", 2)["message"]


def test_a_few_names_in_a_long_script(table):
    Path("game.ref").write_bytes(("# election new A B\n" * 3000 + "election new 王小明 陳怡君").encode("cp950"))
    assert table("run game.ref", "status")["seats"] == ["王小明", "陳怡君"]


@pytest.mark.parametrize(
    "text", ["Ann\x0c\nBob", "GIF89a\nBob", "# coding: latin-1\nZoë", "Ann\n" * 60_000 + "王"], ids=range(4)
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_that_looks_like_something_else(text, encoding):
    assert decode(text.encode(encoding), "file", Session(Options(), kinds), is_notation=True) == text


def test_a_file_with_two_readings_is_refused_with_both(table):
    data = "蔡雅承\n鍾欣傑\n".encode("cp950")
    Path("names").write_bytes(data)
    table("tournament new --game election --rounds 1")
    refusal = table.refuses("tournament add --from names", 2)
    assert refusal["code"] == "which_encoding"
    for codec, word in (("cp950", "big5"), ("gb18030", "gb18030")):
        sample = " ".join(data.decode(codec).split())
        assert f"'{sample}'. If that is right, add --encoding {word}" in refusal["message"]
    assert table("tournament add --from names --encoding big5")["added"] == data.decode("cp950").split()


@pytest.mark.parametrize("option", ["", "--encoding big5"])
@pytest.mark.parametrize("character", [b"\xfa\x41", b"\x8e\x41"])
def test_a_user_defined_character_is_refused_with_its_row(table, option, character):
    Path("names").write_bytes("姓名\r\n王小明\r\n林".encode("cp950") + character + "\r\n陳怡君".encode("cp950"))
    table("tournament new --game election --rounds 1")
    assert table.refuses(f"tournament add --from names {option}", 2)["row"] == 3


def test_big5_with_a_character_that_only_gb_18030_has_is_not_garbled(table):
    Path("names").write_bytes("姓名\n王小明\n陳怡君\n林".encode("cp950") + b"\x81\x41")
    table("tournament new --game election --rounds 1")
    assert "--encoding" in table.refuses("tournament add --from names", 2)["message"]
    assert table.refuses("tournament add --from names --encoding big5", 2)["row"] == 4


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("escape solve --batch", "# 第一題\nPML/LCC/MLC"),
        ("tournament add --from", "姓名\n王大明\n張怡君"),
        ("tournament seat --from", "桌次,姓名\n1,陳小美\n1,林志豪"),
        ("cards check", "姓名,顏色,戰鬥力\n林大熊,紅,9"),
        ("cards check", 'format = 1\ngame = "election"\n[[council]]\ncity = "台北市"\npower = 6'),
    ],
    ids=["batch", "roster", "seating", "sheet", "pack"],
)
@pytest.mark.parametrize("option", ["", "--encoding big5"])
def test_every_kind_of_file_says_how_it_was_read_unless_told(table, command, text, option):
    table("tournament new --game election --rounds 1", "tournament add 陳小美 林志豪")
    Path("file").write_bytes(text.encode("cp950"))
    assert ("read as Big5" in table.text(f"{command} file {option}")) == (not option)


def test_a_refusal_says_how_the_file_was_read(table):
    Path("cards.csv").write_bytes("姓名,顏色,戰鬥力\n林大熊,紫,9".encode("cp950"))
    assert "read as Big5" in table.refuses("cards check cards.csv", 2)["message"]


@pytest.mark.parametrize(("saved", "told"), [("utf-8-sig", "utf-8"), ("utf-16-le", "utf-16-le"), ("cp950", "big5")])
def test_an_encoding_by_its_usual_name(table, saved, told):
    Path("game.ref").write_bytes("election new 恒碁 Bob".encode(saved))
    assert table(f"run game.ref --encoding {told}", "status")["seats"] == ["恒碁", "Bob"]
