"""The values that fill a card's blanks, as they are asked for and refused at the command line."""

import os
import re

import pytest

from referee.cli.completion import complete
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from referee.play.lines import ENTER
from tests.keyboard import Keyboard
from tests.referee.cli.test_shell import Screen


def write_pack(table, path, effects):
    """Write the sample pack with these effects on every news card."""
    table(f"cards export --game election --pack sample -o {path.name}")
    text = path.read_text("utf-8").replace("format = 1", "format = 2")
    path.write_text(re.sub(r'effects = "[^"]*"', f'effects = "{effects}"', text), "utf-8")


def test_the_shell_asks_for_a_missing_value_until_one_will_do(table, tmp_path):
    table.election()("news Ann Bob 1 power-_ --save Trolls")
    screen = Screen(table, tmp_path)
    try:
        screen.type("", "[news]>")
        screen.type("news Ann Bob 6 no Trolls\r", "Trolls: the target loses X power")
        screen.type("", ">")
        screen.type("many\r", "will not do")
        screen.type("", ">")
        screen.type("4\r", "6 → 2")
    finally:
        screen.process.kill()
        screen.process.wait()
        os.close(screen.master)


def test_a_pack_with_a_blank_amount_is_not_dealt(table, tmp_path):
    write_pack(table, tmp_path / "mine.toml", "power-_")
    assert "cannot be dealt" in " ".join(table.text("cards check mine.toml").split())
    assert "dealt" in table.refuses("election new Ann Bob --deal --pack mine.toml")["message"]


def test_force_does_not_store_a_value_too_many(table):
    assert table.island().refuses("event Bob cash+_ --with 1 --with 2 --force why")["code"] == "value_not_needed"


def test_play_offers_a_menu_for_a_blank(table, tmp_path):
    write_pack(table, tmp_path / "mine.toml", "party=_")
    keyboard = Keyboard(table)

    def keys():
        for _key in range(300):
            if "Which party?" in " ".join(keyboard.text.split()):
                break
            yield from ("1", ENTER)
        assert "Ann chooses." in keyboard.text
        yield from ("1", ENTER)

    keyboard.play("play election Ann Bob --pack mine.toml --seed 1", keys())
    assert any("--with" in line for line in table.log())


@pytest.mark.parametrize(
    ("kind", "line", "word"),
    [
        ("island", "event Ann when next", "next-turn"),
        ("island", "event Ann if res", "result=blue"),
        ("island", "event Ann cash+1@bac", "cash+1@backed"),
        ("election", "news Ann Bob 5 when ele", "elected"),
        ("election", "news Ann Bob 5 tie", "tiebreak"),
    ],
)
def test_completion_offers_the_words_of_moments_and_bent_rules(table, kind, line, word):
    getattr(table, kind)()
    *words, partial = line.split(" ")
    assert word in complete(Session(Options(str(table.file)), kinds), words, partial)
