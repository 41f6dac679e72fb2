"""Forty model-written cards, made from the rulebooks with no sight of the notation. They are not published cards.

Each is saved once and then played by its name, and each result is worked out from the card's text. docs/cards.md
names those that the notation cannot take.

War of Election: every council has power 5 and level 4. With no cards played, Bob and Cy take 2 votes each.

    district   1  2  3  4  5  6   level  party
    Ann        9  6  6  5  5  4   3      Sun
    Bob        6  9  5  3  3  3   4      Moon
    Cy         5  5  9  2  2  2   2      Star

Ghost Island: Ann, Bob and Cy play in that order with 70 each, management 5, 3 and 0, and conscience 2, 1 and 3.
"""

import shlex

import pytest

NEWS = {
    "論文抄襲": ("withdraw if _ draw-2@owner", "Withdraw. With a higher degree, their owner also discards 2 cards."),
    "深夜摩鐵": ("if _ power-4 else power-2", "The target loses 2 power, or 4 if a man aged 50 or over."),
    "賄選起訴": ("withdraw power-1@party=target boom", "Withdraw. Others of that party in this district lose 1."),
    "空降參選": ("swap=_", "Swap the target with their owner's candidate in a lower district."),
    "開除黨籍": ("party=none", "The target is an independent, and is safe from party infighting."),
    "棄保效應": ("withdraw@_ power+_@_", "The weaker of two of a party withdraws, and gives the other half its power."),
    "下跪催票": ("if least=power power+3 else power-1", "Gain 3 if the weakest in this district; otherwise lose 1."),
    "民調灌水": ("none", "Look at the top 5 news cards and put them back in any order."),
    "黑金帳冊": ("none", "The target's owner shows their hand to everyone. Take 2 cards from it."),
    "帶槍投靠": ("boom if _ swap=self", "Exchange the target with your own, if their levels differ by at most 1."),
    "議長跑票": ("when elected if _ votes-1 votes+1@_", "If elected, the councillor card goes to the runner-up."),
    "電視辯論": ("if _ power-1 power-1@self else power-3@_", "The loser of a debate loses 3; on a tie, both lose 1."),
    "選前槍響": ("tiebreak immune@all~6 boom", "No more news in this district, and the target wins any tie in it."),
    "代夫出征": (
        "colour=yellow power=_ level=_ party=_ share=_ if _ power+2",
        "A yellow card stands in; a woman gains 2.",
    ),
    "颱風攪局": ("popular", "Everyone passes 3 cards to the left. This district is counted by vote share."),
    "版主水桶": ("silent@owner/all", "The owner holds no press conference this round, and refills to only 3 cards."),
}
STOCKS = ("construction", "finance", "tech", "consumer", "traditional")
GOODS = (*STOCKS, "gold", "oil", "usd", "rmb")


@pytest.fixture
def game(table):
    return table.election()


def play(game, name, values="", target="Bob"):
    """The card is saved in a play whose judgment fails, and then played by its name."""
    effects, says = NEWS[name]
    game(f"news Ann Bob 1 {effects} --save {name} --says {shlex.quote(says)}")
    return game(f"news Ann {target} 6 no {name} {values}")


def field(game, key="power", district=1):
    cards = {card["player"]: card for card in game("status")["districts"][district - 1]["candidates"]}
    return [cards[player][key] for player in ("Ann", "Bob", "Cy")]


@pytest.mark.parametrize(
    ("name", "values", "target", "powers"),
    [
        ("深夜摩鐵", "yes", "Bob", [9, 2, 5]),
        ("深夜摩鐵", "no", "Bob", [9, 4, 5]),
        ("空降參選", "Bob/4", "Bob", [9, 3, 5]),
        ("下跪催票", "", "Bob", [9, 5, 5]),
        ("下跪催票", "", "Cy", [9, 6, 8]),
        ("帶槍投靠", "yes", "Bob", [6, 9, 5]),
        ("電視辯論", "yes", "Bob", [8, 5, 5]),
        ("電視辯論", "no Ann", "Bob", [6, 6, 5]),
    ],
)
def test_news_that_changes_power(game, name, values, target, powers):
    play(game, name, values, target)
    assert field(game) == powers


@pytest.mark.parametrize("name", ["民調灌水", "黑金帳冊"])
def test_news_that_only_moves_cards_is_read_back(game, name):
    play(game, name)
    assert NEWS[name][1] in " ".join(game.text(f"news Ann Cy 6 no {name}").split())


def test_a_graduate_withdraws_and_discards(game):
    answer = play(game, "論文抄襲", "yes")
    assert field(game, "withdrawn") == [False, True, False]
    assert any("discards 2" in event["message"] for event in answer["events"])


def test_the_rest_of_a_withdrawn_targets_party_loses_1(game):
    game("adjust Cy/1 party=Moon --why setup")
    play(game, "賄選起訴")
    assert (field(game, "withdrawn"), field(game)) == ([False, True, False], [9, 6, 4])


def test_the_target_is_expelled_from_the_party(game):
    play(game, "開除黨籍")
    assert field(game, "party") == ["Sun", "none", "Star"]


def test_the_weaker_gives_half_its_power(game):
    game("adjust Cy/1 party=Moon --why setup")
    play(game, "棄保效應", "Cy 3 Bob")
    assert (field(game, "withdrawn"), field(game)) == ([False, False, True], [9, 9, 5])


def test_the_councillor_card_goes_to_the_runner_up(game):
    game("round")
    play(game, "議長跑票")
    game("round 6")
    assert game.refuses("count 6")["code"] == "missing_value"
    result = game("count 6 --with yes --with Ann")["events"][-1]
    assert result["scores"] == {"Ann": 2 + 2 + 2 + 2 + 1, "Bob": 2 - 1, "Cy": 2}


def test_the_owner_holds_no_press_conference(game):
    play(game, "版主水桶")
    game("news Ann Bob 6 --card Smear power-2")
    assert field(game) == [9, 4, 5]


def first_seat(game):
    events = game("round 6", "count 6")["events"]
    return next(event["player"] for event in events if event["event"] == "elected")


def test_the_target_wins_a_tie_and_the_district_is_closed(game):
    game("adjust Ann/1 power=6 party=Moon --why setup")
    play(game, "選前槍響")
    assert game.refuses("news Bob Cy 6 no power-1")["code"] == "bad_target"
    assert first_seat(game) == "Bob"


def test_a_yellow_woman_stands_in(game):
    play(game, "代夫出征", "3 2 Star 41.5 yes")
    assert [field(game, key)[1] for key in ("colour", "power", "level", "party")] == ["yellow", 5, 2, "Star"]


def test_the_district_is_counted_by_vote_share(game):
    game(*(f"adjust {card} --why setup" for card in ("Ann/1 share=9.5", "Bob/1 share=40", "Cy/1 share=50.1")))
    play(game, "颱風攪局")
    assert first_seat(game) == "Cy"


def test_an_elected_effect_is_told_under_its_district(game):
    game("news Ann Ann 6 no when elected votes+1", "round 6")
    assert "\n    Ann gains 1 vote" in game.text("count 6")


def test_a_negative_amount_after_a_cards_name_turns_the_sign(game):
    game("news Ann Bob 1 power-_ --save Trolls", "news Ann Bob 6 no Trolls -2")
    assert field(game) == [9, 8, 5]


def test_amend_takes_another_value(game):
    played = game("news Ann Bob 1 power-_ --save Trolls", "news Ann Bob 6 no Trolls 4")["revision"]
    n = game("log")["entries"][-1]["n"]
    assert game(f"amend {n} news Ann Bob 6 no Trolls 1")["revision"] > played
    assert field(game) == [9, 5, 5]


def cash(table):
    return [player["cash"] for player in table("status")["players"]]


def event(table, words, saving=""):
    """Start a game that knows the event by the name Card."""
    table.island()(f"event Ann {words} --save Card {saving}", "abandon")
    return table.island()


def skill(table, words, saving=""):
    """Start a game that knows the skill of Ann's role."""
    table.island()(f"skill Ann {words} --save {saving}", "abandon")
    return table.island()


def moves(table, *lines):
    """Run the lines, and return how far each price moved."""
    before = table("status")["prices"]
    after = table(*lines, "status")["prices"]
    return {good: after[good] - before[good] for good in GOODS if after[good] != before[good]}


def given(*values):
    return " ".join(f"--with={value}" for value in values)


def end_turns(table, *names):
    played = table("status")["round"]
    for name in names:
        table(f"hire {name} {3 * played + ('Ann', 'Bob', 'Cy').index(name) + 1}:2:0:2:0")


def test_圈地大亨_four_construction_shares_at_5_less(table):
    skill(table, "discount+5:construction when buy=construction buys+1")("skill Ann", "adjust cash+10@Ann --why setup")
    table("buy Ann construction", "buy Ann construction construction construction")
    assert cash(table)[0] == 80 - 4 * (24 - 5)


def test_內線消息_one_of_four_event_cards_is_kept(table):
    skill(table, "draw+1", "--says 'Look at 4 and keep 1.'")
    assert "Look at 4 and keep 1." in table.text("skill Ann")


def test_惡意併購_a_stock_is_sold_at_3_over_the_board(table):
    skill(table, "take._=1@chosen give.cash=_@chosen", f"--at Bob {given('tech', 23)}")(
        "adjust hold.tech+1@Bob --why setup"
    )
    table("skill Ann tech 23 --at Bob", "sell Ann tech")
    assert cash(table) == [70 - 23 + 20 + 5, 93, 70]


def test_當沖之王_only_two_sales_have_the_bonus(table):
    skill(table, "trade=both when sell~1 if _ cash-_")("skill Ann", "buy Ann gold gold gold")
    table(f"sell Ann gold gold gold {given('no', 'no', 'yes', 5)}")
    assert cash(table)[0] == 70 + 2 * 5


@pytest.mark.parametrize(("repays", "change"), [("yes", -50), ("no", 0)])
def test_掏空出境_no_dividends_until_50_is_repaid(table, repays, change):
    skill(table, "cash+40 dividends=0~5 when turn~5 if _ cash-50 dividends=1~5 unmark=turn")
    table("adjust hold.tech+1@Ann --why setup", "adjust hold.tech+1@Bob --why setup", "skill Ann")
    end_turns(table, "Ann", "Bob", "Cy")
    table(f"settle --with {repays}")
    ann, bob, _cy = cash(table)
    assert (ann, bob > 70) == (110 + change, True)
    end_turns(table, "Ann", "Bob", "Cy")
    table("settle" if repays == "yes" else "settle --with no")
    assert cash(table)[0] - ann == (cash(table)[1] - bob if repays == "yes" else 0)


def test_媒體巨獸_pays_8_to_reverse_an_event(table):
    table.island()(f"skill Bob cash-8 {' '.join(f'{good}+_' for good in GOODS)} --save --react {given(*[0] * 9)}")
    table("abandon")
    table.island()
    assert moves(table, "event Ann gold+2 tech-1", "skill Bob 0 0 2 0 0 -4 0 0 0 --react") == {"tech": 1, "gold": -2}
    assert cash(table)[1] == 62


def test_禿鷹放空_is_paid_at_the_end_of_the_round(table):
    skill(table, "when settle cash+_")("skill Ann")
    end_turns(table, "Ann", "Bob", "Cy")
    assert table.refuses("settle")["code"] == "missing_value"
    table("settle --with -4")
    assert cash(table)[0] == 66


def test_黑心油風暴_fines_everyone_of_conscience_1(table):
    event(table, "consumer-4 traditional-1 cash-10@conscience=..1")
    assert moves(table, "event Ann Card") == {"consumer": -4, "traditional": -1}
    assert cash(table) == [70, 60, 70]


def test_央行打房_taxes_shares_beyond_the_second(table):
    big = "holds=construction:3.."
    event(table, f"construction-3 finance-1 cash+6@{big} cash-3:construction@{big}")
    table("adjust hold.construction+4@Bob --why setup", "adjust hold.construction+2@Cy --why setup")
    assert moves(table, "hire Ann 4:2:0:2:0", "event Bob Card --fee 10") == {"construction": -3, "finance": -1}
    assert cash(table) == [70, 70 - 10 - 2 * 3, 70]


def test_中東開戰_moves_eight_prices(table):
    event(table, "oil+5 gold+3 usd+1 stocks-1")
    assert moves(table, "event Ann Card") == {"oil": 5, "gold": 3, "usd": 1, **dict.fromkeys(STOCKS, -1)}


@pytest.mark.parametrize(("blue_won", "rise"), [("yes", 4), ("no", 2)])
def test_陸客來台_follows_the_last_election(table, blue_won, rise):
    event(table, "if _ consumer+4 rmb+4 else consumer+2 rmb+2", "--with no")
    assert moves(table, f"event Ann Card {blue_won}") == {"consumer": rise, "rmb": rise}


def test_科技廠無薪假_stops_a_dividend_and_lowers_management(table):
    event(table, "tech-2 dividends=0:tech@all management-2@all")("adjust hold.tech+1@Bob hold.gold+1@Bob --why setup")
    assert moves(table, "adjust hold.gold+1@Cy --why setup", "event Ann Card") == {"tech": -2}
    table("hire Ann 4:2:0:2:0", "sell Bob gold", "hire Bob 5:2:0:2:0", "sell Cy gold", "hire Cy 6:2:0:2:0", "settle")
    assert cash(table)[1:] == [70 + 17 + 1, 70 + 17]


def test_國安基金護盤_undoes_the_falls_of_stocks(table):
    event(table, f"{' '.join(f'{stock}+_' for stock in STOCKS)} _+2", given(0, 0, 0, 0, 0, "tech"))
    lines = (
        "event Ann tech-3 gold+1",
        "adjust draw+1@Bob --why setup",
        "event Bob Card 0 0 3 0 0 consumer --react --fee 0",
    )
    assert moves(table, *lines) == {"gold": 1, "consumer": 2}


def test_國產標售_splits_the_winning_bid(table):
    event(table, "hold.construction+2@chosen take.cash=_@chosen cash-_@chosen", f"--at Bob {given(10, 10)}")
    status = table("event Ann Card 15 15 --at Cy", "status")
    assert (cash(table), status["players"][2]["goods"]["construction"]) == ([85, 70, 40], 2)


def test_藍綠通吃_moves_a_vote_when_everyone_has_voted(table):
    skill(table, "when count if _ blue-1 green+1 else green-1 blue+1 if _ cash+10")("skill Ann")
    table("hire Ann 4:2:0:2:0", "vote Bob blue")
    end_turns(table, "Bob", "Cy")
    assert table.refuses("settle")["code"] == "missing_value"
    events = table(f"settle {given('yes', 'yes')}")["events"]
    assert [event["result"] for event in events if event["event"] == "election"] == ["green"]
    assert cash(table)[0] == 80


def test_高調行善_pays_no_fee_this_round(table):
    skill(table, "give.cash=5@least=cash conscience+2 draw+2")("adjust cash-10@Cy --why setup", "skill Ann")
    table("event Ann none --fee 10")
    assert cash(table) == [65, 70, 65]
    end_turns(table, "Ann", "Bob", "Cy")
    table("settle", "event Ann none --fee 10")
    assert cash(table)[0] == 55


def test_學運佔領立院_closes_the_renminbi(table):
    event(table, "green+2 blue-1 trade=none:rmb@all")("vote Ann blue 2", "event Ann Card")
    assert table("status")["votes"] == {"blue": 1, "green": 2}
    assert table.refuses("buy Ann rmb")["code"] == "banned"
    table("buy Ann usd")
    end_turns(table, "Ann", "Bob", "Cy")
    assert table("settle", "buy Ann rmb", "status")["players"][0]["goods"]["rmb"] == 1


def test_金管會搜索_asks_for_bail_once_on_the_next_turn(table):
    event(table, "when next-turn@conscience=..1 if _ cash-15@them else ban-stocks@them")("event Ann Card")
    assert table.refuses("hire Ann 4:2:0:2:0")["code"] == "missing_value"
    table("hire Ann 4:2:0:2:0 --with no")
    assert table.refuses("buy Bob tech")["code"] == "banned"
    status = table("undo", "hire Ann 4:2:0:2:0 --with yes", "buy Bob tech", "status")
    assert (cash(table), status["waiting"]) == ([70, 70 - 15 - 20, 70], [])


def test_a_question_is_asked_in_plain_words(table):
    event(table, "_+2 cash+_", given("oil", 1))
    assert "Card: a chosen good rises 2. Which good?" in table.refuses("event Ann Card")["message"]
    assert "Card: Ann gets X in cash" in table.refuses("event Ann Card oil")["message"]
