from pathlib import Path

import pytest

from tools import encodings


def remarks(answer):
    return " ".join(remark["message"] for remark in answer.get("remarks", []))


@pytest.mark.parametrize("form", encodings.FORMS)
@pytest.mark.parametrize("encoding", encodings.WRITTEN_IN)
def test_short_files_are_read_right_or_say_how_they_were_read(form, encoding):
    tally = encodings.trial(form, encoding, 100)
    assert encodings.holds(form, encoding, tally), tally


def test_accents_in_utf_8(table):
    Path("names").write_bytes("Núñez\nHélène\nZoë\n".encode())
    answer = table("tournament new --game election --rounds 1", "tournament add --from names")
    assert (answer["added"], remarks(answer)) == (["Núñez", "Hélène", "Zoë"], "")


def test_a_script_that_could_be_big5_says_so_and_can_be_overruled(table):
    Path("game.ref").write_bytes("election new 孙伟洋 朱霞".encode("gb18030"))
    assert "read as Big5" in remarks(table("run game.ref"))
    assert remarks(table("run game.ref --encoding gb18030")) == ""
    assert table("status -t g2")["seats"] == ["孙伟洋", "朱霞"]
    assert "not utf-8" in table.refuses("run game.ref --encoding utf-8", 2)["message"]


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("escape solve --batch", "# 第一題\nPML/LCC/MLC"),
        ("tournament add --from", "姓名\n王大明\n張怡君"),
        ("tournament seat --from", "桌次,姓名\n1,陳小美\n1,林志豪"),
        ("cards check", "姓名,顏色,戰鬥力\n林大熊,紅,9"),
        ("cards check", 'format = 1\ngame = "election"\ncouncil = [{ city = "霧港", power = 6 }]'),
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
