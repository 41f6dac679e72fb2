"""Any card at the table: trades, the order of play, the ledger, refusals and the wild pack."""

import tomllib
from typing import get_args

import pytest

from referee.games.island.describe import effects_help
from referee.text.language import set_language
from referee.text.layout import width
from rulesets.effects.structure import Unfilled, When, plain_effects
from rulesets.island.cards import CHOSEN, GROUPS, SORTS, GroupWord, What, spelled_out
from rulesets.island.notation.structure import MOMENTS, example_of, parse_card_effects
from tests.table import ROOT


def player(table, name):
    return next(each for each in table("status")["players"] if each["name"] == name)


def remarks(answer):
    return [remark["message"] for remark in answer.get("remarks", [])]


def test_a_discount_and_politics_reach_trades_votes_and_the_forecast(table):
    table.island()("skill Ann discount+18 politics+1")
    assert table("forecast")["votes_to_come"] == 3 + 1 + 3
    assert [event["price"] for event in table("buy Ann gold consumer")["events"]] == [1, 8]
    table("vote Ann blue 3")
    assert player(table, "Ann")["cash"] == 70 - 9 - 6


def test_management_reaches_the_forced_sale(table):
    table.island()("start Ann tech:3", "skill Ann management-4")  # leaves 10
    assert table("hire Ann 9:1:1:1:30 --sell tech")["events"][0]["amount"] == 20 + 1


def test_a_typed_price_stands_in_place_of_ours(table):
    table.island()("start Bob gold:2", "skill Ann discount+3", "buy Ann tech:2 --price 7", "vote Ann blue --price 0")
    table("hire Ann 9:1:1:1:0", "sell Bob gold:2 --price 30")
    assert [player(table, name)["cash"] for name in ("Ann", "Bob")] == [70 - 14, 70 - 34 + 60]
    assert table.copy_by_export().log() == table.log()


def test_the_prompt_offers_no_purchase_that_would_need_a_sale(table):
    prompt = table.island()("start Ann tech:3")["next"]["message"]  # leaves 10
    assert "`sell`" in prompt
    assert "`buy`" not in prompt


def test_an_order_moves_skips_and_repeats_turns(table):
    table.island()("buy Ann gold:3", "hire Ann 9:1:1:1:0")
    assert table.refuses("island order Cy Ann")["code"] == "out_of_turn"
    assert table("island order Cy Ann --force card")["turn"] == "Cy"
    table("hire Cy 10:1:1:1:0", "buy Ann gold")
    assert table("hire Ann 11:1:1:1:0")["awaiting"] == "settle"
    assert table("settle", "status")["order"] == ["Bob", "Cy", "Ann"]  # roles 2, 10 and 11
    assert table.copy_by_export().log() == table.log()


def test_both_ledgers_show_a_transfer_with_its_card(table):
    table.island()("start Bob gold", "event Ann take.cash=50%@chosen take.gold=2@chosen --at 2 --save Scam")
    taken = table("ledger Ann")["payments"][-2:]
    given = table("ledger Bob")["payments"][-2:]
    assert [(row["amount"], row["balance"]) for row in taken + given] == [(26, 96), (0, 96), (-26, 27), (0, 27)]
    assert [row["message"] for row in given] == ["to Ann: Scam, played by Ann", "1 gold to Ann: Scam, played by Ann"]


def test_only_a_play_that_is_not_plain_is_read_back(table):
    assert remarks(table.island()("event Ann gold+2 cash-1@Bob")) == []
    assert remarks(table("event Ann stocks-10% management-1@most=cash~2")) == [
        "In words: every stock falls 10%; whoever has the most cash has 1 less management, until the next round ends."
    ]


def test_a_group_of_nobody_is_no_error(table):
    assert [event["event"] for event in table.island()("event Ann cash-1@holds=oil")["events"]] == ["nobody"]


def test_a_mark_is_recalled_and_follows_a_rename(table):
    table.island()("event Ann 'mark=<no> votes@Bob'", "rename Bob Selfie", "skill Ann cash+1@:self")
    assert "Remember: Selfie is marked <no> votes." in remarks(table("event Ann cash-1@Selfie"))
    assert "Remember: Selfie is marked <no> votes." in remarks(table("ledger Selfie"))
    assert player(table.copy_by_export(), "Ann")["cash"] == 71


@pytest.mark.parametrize(
    ("command", "code", "advice"),
    [
        ("event Ann cash-5@most=money", 2, "cash-5@most="),
        ("event Ann cash-5@richest", 2, "cash-5@most=worth"),
        ("event Ann cash-%", 2, "cash-50%"),
        ("event Ann gold+2~1", 2, "`gold+2`"),
        ("event Ann stoks-3", 2, "`stocks-3`"),
        ("event Ann take.cash+5@Bob", 2, "take.cash=5@Bob"),
        ("event Ann take.cash=5", 2, "take.cash=5@chosen"),
        ("event Ann mark=a,b", 2, "mark=immune"),
        ("event Ann cash-5@chosen", 3, "--at"),
        ("event Ann cash+1000000% cash+1000%", 3, "limit"),
        ("adjust take.cash=5@Bob --why slip", 2, "cash-5@Ann cash+5@Bob"),
        ("adjust politics+1@self --why slip", 2, "politics+1@Ann"),
    ],
)
def test_a_refused_effect_shows_what_would_work(table, command, code, advice):
    assert advice in table.island().refuses(command, code)["message"]


def dealt(table):
    table("island new Ann Bob Cy --deal --pack wild --seed 1")
    for name in ("Ann", "Bob", "Cy"):
        table(f"role {name} {table(f'hand {name}')['roles'][0]['number']}")
    return table("pass", "pass", "pass", "status")["order"]


def test_the_cards_held_longest_go_and_none_that_are_yet_to_be_drawn(table):
    first, second, _third = dealt(table)
    _oldest, newest = table(f"hand {first}")["events"]
    answer = table(f"adjust draw-1@{first} draw-1@{second} --why test")
    assert [event["n"] for event in answer["events"]] == [1, 0]
    assert table(f"hand {first}")["events"] == [newest]


def test_a_dealt_turn_that_is_put_off_draws_once(table):
    first, second, _third = dealt(table)
    table(f"island order {second} {first} --force card", f"island order {first} --force card")
    assert [len(table(f"hand {name}")["events"]) for name in (first, second)] == [2, 2]


def test_the_wild_pack_uses_every_form():
    pack = tomllib.loads((ROOT / "rulesets/island/wild.toml").read_text("utf-8"))
    lines = [card["skill"] for card in pack["role"]] + [card["effects"] for card in pack["event"]]
    words = [word for line in lines for word in spelled_out(parse_card_effects(line))]
    effects = plain_effects(example_of(word, ()) if isinstance(word, Unfilled) else word for word in words)
    assert {word.moment for word in words if isinstance(word, When)} == set(MOMENTS)
    blanks = {slot.kind for word in words if isinstance(word, Unfilled) for slot in word.slots}
    assert blanks == {"die", "good", "camp", "target"}
    assert {effect.what for effect in effects} == set(get_args(What)) - {"cancel"}
    assert {effect.group.word for effect in effects if effect.group} == set(get_args(GroupWord))
    assert {effect.player for effect in effects} == {None, CHOSEN, *GROUPS}
    assert {effect.good for effect in effects if effect.what == "price"} >= set(SORTS)
    assert {effect.what for effect in effects if effect.is_percent} == {"price", "cash", "take", "give", "vote-price"}
    assert {effect.what for effect in effects if effect.rounds} == {"politics", "management", "discount", "mark"}


@pytest.mark.parametrize("size", range(3, 8))
def test_bots_play_the_wild_pack_to_the_end(table, size):
    names = "ABCDEFG"[:size]
    bots = " ".join(f"--bot {name}={('greedy', 'random')[n % 2]}" for n, name in enumerate(names))
    table(f"island new {' '.join(names)} --deal --pack wild --seed {size} {bots}")
    status = table("status")
    assert status["phase"] == "over"
    assert table.copy_by_export()("status")["players"] == status["players"]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_the_help_on_effects_is_two_screens(language):
    set_language(language)
    screens = [screen.split("\n") for screen in effects_help().split("\n\n")]
    set_language("en")
    assert len(screens) == 2
    for lines in screens:
        assert len(lines) <= 23
        assert max(map(width, lines)) <= 79
