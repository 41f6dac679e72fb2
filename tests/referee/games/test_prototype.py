"""`cards print`."""

import re
import tomllib
from html import unescape

import pytest

from tests.referee.pages.reading import squeezed


@pytest.fixture
def printed(table, tmp_path, monkeypatch):
    """The sheets of a pack, given as options or as the text of a CSV file."""
    monkeypatch.chdir(tmp_path)

    def sheets(options="--pack own.csv", csv=""):
        (tmp_path / "own.csv").write_text(csv, "utf-8")
        table(f"cards print cards.html {options}")
        return (tmp_path / "cards.html").read_text("utf-8").split('<section class="sheet">')[1:]

    return sheets


def cards_on(sheet):
    cards = re.findall("<article.*?</article>", sheet, re.DOTALL)
    return [squeezed(unescape(re.sub("<[^>]*>", " ", card))) for card in cards]


@pytest.mark.parametrize("kind", ["election", "island"])
def test_every_copy_is_printed_nine_to_a_sheet_and_labelled_as_ours(table, printed, kind):
    pack = tomllib.loads(table(f"cards export --game {kind} --pack wild")["toml"])
    copies = sum(card.get("copies", 1) for cards in pack.values() if isinstance(cards, list) for card in cards)
    sheets = printed(f"--game {kind} --pack wild")
    cards = [card for sheet in sheets for card in cards_on(sheet)]
    assert len(cards) == copies
    assert {len(cards_on(sheet)) for sheet in sheets[:-1]} == {9}
    assert all("our own invention" in sheet for sheet in sheets)
    assert all(card.endswith("not a published card") for card in cards)


def test_an_election_card_says_everything_in_words(printed):
    csv = "name,colour,power,level,party,die,effects\n<b>Lin,red,9,,none\nFog,green,6,4\nLeak,,,,,3,power-2\n"
    (sheet,) = printed(csv=csv)
    assert cards_on(sheet) == [
        "Character card red <b>Lin Power 9 Level ? Party no party Share ?",
        "Council card green Fog Power 6 Level 4",
        "News card Leak Die 3 the target loses 2 power",
    ]
    assert "invention" not in sheet
    assert "紅" in cards_on(printed("--pack own.csv --lang zh-TW", csv)[0])[0]


def test_an_island_card_has_each_fee(printed):
    csv = "number,name,politics,management,conscience,skill,effects,fee1\n7,Wang,1,0,2,cash+2\n,Rush,,,,,gold+1,5\n"
    assert cards_on(printed(csv=csv)[0]) == [
        "Role card No. 7 Wang Politics 1 Management 0 Conscience 2 Price ? Skill: the player gets 2 in cash",
        "Event card Rush Fee at conscience 1 5 Fee at conscience 2 ? Fee at conscience 3 0 gold rises 1",
    ]


def test_a_crowded_card_gets_smaller_type_and_a_remark(table, printed):
    effects = " ".join(["power-1@most=power/all~2"] * 12)
    (sheet,) = printed(csv=f"name,die,effects\nShort,1,boom\n{'長' * 80},1,{effects}\n")
    short, crowded = map(float, re.findall(r"font-size: ([\d.]+)pt", sheet))
    assert crowded < 6 < short
    assert "very small" in " ".join(table.text("cards print cards.html --pack own.csv").split())


def test_what_cannot_be_printed_is_refused(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"Card {n},1,boom,100\n" for n in range(21))
    (tmp_path / "many.csv").write_text(f"name,die,effects,copies\n{rows}", "utf-8")
    assert table.refuses("cards print cards.html --pack many.csv", 2)["code"] == "too_large"
    assert table.refuses("cards print cards.html --pack sample", 2)["code"] == "ambiguous"
    assert table.refuses("cards print cards.pdf --game island --pack sample", 2)["code"] == "usage"
    assert not list(tmp_path.glob("cards.*"))
