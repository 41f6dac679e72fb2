"""Remembered cards, packs, and the samples."""

import tomllib
from collections import Counter

import pytest
from openpyxl import Workbook

from tests.table import DISTRICTS, LINES

REST = "b:6 b:5 y:3 y:3 y:2"
SHEET = [
    ["地區", "姓名", "號次", "推薦政黨", "得票率", "Color", "戰鬥力", "Level"],
    ["臺北市第01選區", "林大熊", 1, "太陽黨", "55.65%", "紅", 9, 5],
    ["臺北市第01選區", "陳小鹿", 2, "無黨籍及未經政黨推薦", "2.30%", "Yellow", 3, ""],
    ["", "霧港", "", "", "", "green", 6, 4],
]


def cards(table, options=""):
    return table(f"cards list {options}")["cards"]


def test_a_named_card_is_typed_once_and_stored_games_keep_their_copy(table):
    table("election new Ann Bob", DISTRICTS, f"place Ann red:9::Sun::Lin {REST}", "fill Ann/1 level=5", "abandon")
    table("election new Cy Di", "districts F E D C B A", f"place Cy li {REST}")
    assert table.log()[-1].startswith("place Cy red:9:5:Sun::Lin ")
    assert table("election tally Lin b:6 --council A")["council"] is True
    before = table("status")
    table("cards forget lin")
    assert "COLOUR:POWER" in table.refuses(f"place Di Lin {REST}", 2)["message"]
    assert table("status") == before == table.copy_by_export()("status")


def test_a_refused_command_remembers_nothing(table):
    table("election new Ann Bob")
    table.refuses("place Ann r:9::::Lin r:8 b:5 y:3 y:3 y:2")
    assert cards(table) == []


def test_a_known_news_cards_effect_follows_by_itself(table):
    table.election()(
        "news Ann Bob 6 1 p-2 l+1@council --card Scandal", "news Ann Bob 6", "effect power+1 boom --save Rally"
    )
    table("round", "news Ann Bob 6 1 --card sca")
    assert table("news Ann Cy 6 --card rally")["awaiting"] == "clarify"
    copy = table.copy_by_export()
    for game in (table, copy):
        assert game("clarify no")["turn"] == "Bob"
        district = game("status")["districts"][1]
        assert (district["level"], [card["power"] for card in district["candidates"]]) == (5, [6, 7, 6])
    assert "Scandal" in table.refuses("news Bob Ann 6 --card Scandle", 2)["message"]
    table.refuses("news Bob Ann 6 power-1@Cy --card Smear", 2)


def test_a_saved_event_knows_its_fee_by_conscience(table):
    table.island()("event Ann tech+2 cash-3@Bob --fee 10 --save Vouchers", "hire Ann 9:1:1:1:0")
    assert "--fee" in table.refuses("event Bob --card vou --at Cy", rule="G5")["message"]
    assert "--at" in table.refuses("event Bob --card vou --fee 5")["message"]
    table(
        "event Bob --card vou --fee 5 --at Cy",
        "event Bob --card vou --at Cy",
        "hire Bob 8:1:1:1:0",
        "event Cy --card vou --at Ann",
    )
    assert [player["cash"] for player in table("status")["players"]] == [57, 57, 64]
    assert table.copy_by_export()("status") == table("status")


def test_a_role_is_known_by_number_or_name_with_its_skill(table):
    table.island(roles=("1:2:5:2:7:Wang", "2:1:3:1", "3:3:0:3"))("skill Ann dividends=2 --save", "abandon")
    table("island new Di Eve Fay", "role Di 3", "role Eve wang", "role Fay 2", "skill Eve")
    assert table.log()[-3:] == ["role Eve 1:2:5:2:7:Wang", "role Fay 2:1:3:1", "skill Eve dividends=2"]
    table.refuses("hire Eve 30", 2)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_import_reads_either_language_and_ignores_other_columns(table, tmp_path, form):
    if form == "csv":
        (tmp_path / "cards.csv").write_bytes(
            "\r\n".join(["我的卡", *(";".join(map(str, row)) for row in SHEET)]).encode("cp950")
        )
    else:
        book = Workbook()
        for row in SHEET:
            book.active.append(row)
        book.active["E2"], book.active["E2"].number_format = 0.5565, "0.00%"
        book.save(tmp_path / "cards.xlsx")
    assert table(f"cards check cards.{form}")["cards"] == 3
    assert not table.file.exists()
    table(f"cards import cards.{form} --game election --pack Mine")
    assert [list(card.values())[2:] for card in cards(table, "--pack mine")] == [
        ["character", "林大熊", "red", 9, 5, "太陽黨", "55.65"],
        ["character", "陳小鹿", "yellow", 3, "none", "2.3"],
        ["council", "霧港", 6, 4],
    ]
    table("election new Ann Bob --pack mine", "cards forget mine", "place Ann 林 b:6 b:5 陳 y:3 y:2")
    table("election new Cy Di")
    table.refuses(f"place Cy 林 {REST} -t g2", 2)


def test_check_lists_every_fault_with_its_row(table, tmp_path):
    (tmp_path / "bad.csv").write_text("name,colour,power,level\nA,red,9,1\nB,pink,x,1\n\n,red,3,1\na,blue,2,1\n")
    for command in ("check bad.csv", "import bad.csv --game election"):
        assert [fault["row"] for fault in table.refuses(f"cards {command}", 2)["faults"]] == [3, 3, 5, 6]
    (tmp_path / "bad.toml").write_text(
        'format = 1\ngame = "island"\n\n[[role]]\nnumber = 41\npolitics = 1\nmanagment = 2\nconscience = 1\n'
        '\n[[event]]\nname = "A"\neffects = ["gold+1", "fly"]\n'
    )
    assert [fault["row"] for fault in table.refuses("cards check bad.toml", 2)["faults"]] == [4, 4, 4, 10]


@pytest.mark.parametrize(
    "text",
    ["", "format = 2", 'format = 1\ngame = "island"\nevent = 3', 'format = 1\ngame = "election"', "format = = 1"],
)
def test_a_pack_that_cannot_be_used(table, tmp_path, text):
    (tmp_path / "pack.toml").write_text(text, "utf-8")
    table.refuses("island new A B C --pack pack.toml", 2)


def test_a_pack_of_format_1_reads(table, tmp_path):
    """This is the format as it was released. It must stay readable."""
    text = 'format = 1\ngame = "election"\n[[character]]\nname = "Lin"\ncolour = "red"\npower = 9\nshare = 51.60\n'
    (tmp_path / "old.toml").write_text(
        text + '[[news]]\nname = "Defects"\ndie = 4\neffects = ["party=New Sun", "boom"]\ncopies = 2\n'
    )
    table("cards import old.toml")
    (tmp_path / "again.toml").write_text(table.text("cards export"), "utf-8")
    table("cards import again.toml --pack again")
    assert [(card.get("share"), card.get("effects")) for card in cards(table)] == [
        ("51.6", None),
        (None, "party=New Sun, boom,"),
    ] * 2


@pytest.mark.parametrize("kind", ["election", "island"])
def test_a_sample_is_labelled_and_survives_export(table, tmp_path, kind):
    text = table.text(f"cards export --pack sample --game {kind}")
    assert "not the published" in tomllib.loads(text)["about"]
    assert "not the published" in table.text(f"cards list --pack sample --game {kind}")
    (tmp_path / "pack.toml").write_text(text, "utf-8")
    table("cards import pack.toml --pack copy")
    assert [card | {"pack": "sample"} for card in cards(table)] == cards(table, f"--pack sample --game {kind}")


def test_the_election_sample_is_enough_for_fifteen(table):
    sample = cards(table, "--pack sample --game election")
    assert Counter(card["colour"] for card in sample if "colour" in card) == {"red": 15, "blue": 30, "yellow": 45}
    assert sum(card["copies"] for card in sample if card["type"] == "news") > 15 * 6
    table(
        "election new Ann Bob --pack sample",
        DISTRICTS,
        f"place Bob {LINES['Bob']}",
        f"place Ann 大熊 {REST}",
        "news Ann Bob 6 1 --card gaffe",
    )
    assert table("status")["districts"][0]["candidates"][1]["power"] == 5


def test_the_island_sample_fits_the_rulebook(table):
    sample = cards(table, "--pack sample --game island")
    roles, events = ([card for card in sample if card["type"] == kind] for kind in ("role", "event"))
    assert [role["number"] for role in roles] == list(range(1, 41))
    assert len({role["skill"] for role in roles}) == 40
    prices = [[role["price"] for role in roles if role["conscience"] == n] for n in (1, 2, 3)]
    assert max(prices[0]) <= min(prices[1]) <= max(prices[1]) <= min(prices[2])
    assert [event["copies"] for event in events] == [2] * 30
    assert {event["fee2"] for event in events} <= {0, *range(5, 16)}
    assert sum(event["fee1"] > 0 for event in events) > sum(event["fee2"] > 0 for event in events) > 0
    assert (1, 3, 1, "dividends=2") in [(r["politics"], r["management"], r["conscience"], r["skill"]) for r in roles]
    table.island("--pack sample")("event Ann --card 政府發放消費券")
    assert table.log()[-1].startswith("event Ann tech+2 consumer+3 traditional+2 finance+1 oil+1 --fee 10 ")
