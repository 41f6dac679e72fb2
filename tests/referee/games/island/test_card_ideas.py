"""Cards that ask, check, wait or bend a rule, each saved once and then played by its name.

The cards are model-written, from the rulebook alone, and each result is worked out from the card's text. Ann, Bob and
Cy play in that order with 70 each. Their management is 5, 3 and 0, and a vote costs 2 in round 1.
"""

import pytest

PLAYERS = ("Ann", "Bob", "Cy")


def cash(table):
    return [player["cash"] for player in table("status")["players"]]


def prices(table, *goods):
    return [table("status")["prices"][good] for good in goods]


def with_event(table, words, values=""):
    """Start a game that knows the card by the name Card."""
    table.island()(f"event Ann {words} --save Card {values}", "abandon")
    return table.island()


def with_skill(table, words, options=""):
    """Start a game that knows the skill of Ann's role."""
    table.island()(f"skill Ann {words} --save {options}", "abandon")
    return table.island()


def hire(table, *names):
    """End turns with free roles that keep the order of play."""
    played = table("status")["round"]
    for name in names:
        table(f"hire {name} {3 * played + PLAYERS.index(name) + 1}:2:0:2:0")


def to_round_5(table):
    while table("status")["round"] < 5:
        hire(table, *PLAYERS)
        table("settle")


def test_votes_cost_half_this_round(table):
    with_skill(table, "vote-price-50%")("skill Ann", "vote Ann blue 2")
    hire(table, *PLAYERS)
    table("settle", "vote Ann blue")
    assert cash(table)[0] == 70 - 2 * 1 - 2


def test_construction_costs_3_less(table):
    with_skill(table, "discount+3:construction")("skill Ann", "buy Ann construction tech")
    assert cash(table)[0] == 70 - 21 - 20


def test_both_buy_and_sell(table):
    with_skill(table, "trade=both")("skill Ann", "buy Ann gold", "sell Ann gold", "buy Ann oil")
    assert cash(table)[0] == 70 - 17 + 22 - 17


@pytest.mark.parametrize(("die", "left"), [(3, 60), (4, 90)])
def test_a_die_gains_20_or_loses_10(table, die, left):
    with_skill(table, "if die=4..6 cash+20 else cash-10", "--with 1")
    assert table.refuses("skill Ann")["code"] == "missing_value"
    table(f"skill Ann {die}")
    assert cash(table)[0] == left


@pytest.mark.parametrize(("values", "price"), [("yes oil", 19), ("no 原油", 15)])
def test_one_good_goes_up_2_or_down_2(table, values, price):
    with_skill(table, "if _ _+2 else _-2", "--with yes --with gold")(f"skill Ann {values}")
    assert prices(table, "gold", "oil") == [17, price]


def test_an_event_is_cancelled_out_of_turn(table):
    table.island()("event Ann none", "skill Bob cancel --save --react", "abandon")
    table.island()("event Ann gold+5 take.cash=9@Cy hold.oil+1 trade=none@Bob when settle cash+9 --fee 5")
    assert table("skill Bob --react")["turn"] == "Ann"
    status = table("status")
    assert (cash(table), status["prices"]["gold"], status["supply"]["oil"]) == ([65, 70, 70], 17, 8)
    assert status["waiting"] == status["bent_rules"] == []
    table("event Ann gold+1", "buy Ann oil")
    assert table.refuses("skill Cy cancel --react")["code"] == "wrong_phase"


def test_an_event_card_is_taken_from_a_hand(table):
    table.island()("skill Ann take.events=1@chosen --at Bob --save", "abandon")
    hire(table.island(), "Ann")
    table("skill Ann --at Bob --react")
    assert [player["events"] for player in table("status")["players"]] == [3, 1, 2]


def test_gain_2_whenever_another_buys_a_stock(table):
    with_skill(table, "when buy=stocks@others~1 cash+2")("skill Ann", "buy Ann tech")
    hire(table, "Ann")
    table("buy Bob tech:2 gold")
    assert cash(table)[0] == 70 - 20 + 2 * 2
    assert table("ledger Ann")["payments"][-1]["by"] == "Ann"


@pytest.mark.parametrize(("green", "left"), [(1, 70 - 4 + 15), (3, 70 - 4)])
def test_gain_15_if_your_camp_wins(table, green, left):
    with_skill(table, "when settle if backed cash+15")("skill Ann", "vote Ann blue 2")
    assert table("forecast")["outcomes"]["blue"]["worth"]["Ann"] == 81
    hire(table, "Ann", "Bob")
    table(f"vote Cy green {green}")
    hire(table, "Cy")
    table("settle")
    assert cash(table)[0] == left


def test_gold_is_worth_5_more_at_the_end(table):
    with_skill(table, "when end cash+5:gold")("skill Ann", "buy Ann gold:2")
    to_round_5(table)
    assert table("settle")["events"][-1]["players"][0]["worth"] == 70 - 34 + 2 * (17 + 5) + 2 * 5


def test_borrow_30_and_repay_35(table):
    with_skill(table, "cash+30 when settle cash-35")("skill Ann")
    assert cash(table)[0] == 100
    assert [(one["bearer"], one["moment"]) for one in table("status")["waiting"]] == [("Ann", "settle")]
    to_round_5(table)
    assert cash(table)[0] == 65


def test_everyone_pays_2_for_each_stock_sold(table):
    with_event(table, "when sell=stocks@all~1 cash-2@them")("start Bob tech:2 gold", "event Ann Card")
    hire(table, "Ann")
    table("sell Bob tech:2 gold")
    assert cash(table) == [70, 70 - 57 + 2 * 23 + 20 - 4, 70]


def test_the_election_goes_to_the_camp_with_fewer_votes(table):
    with_event(table, "result=reverse")("event Ann Card", "vote Ann green")
    hire(table, *PLAYERS)
    table("settle")
    assert prices(table, "rmb") == [21 + 3]


def test_the_next_player_may_not_trade(table):
    with_event(table, "trade=none@next")("event Ann Card")
    hire(table, "Ann")
    assert table.refuses("buy Bob gold")["code"] == "banned"
    hire(table, "Bob")
    table("buy Cy gold")


def test_the_cheapest_good_rises_3(table):
    with_event(table, "cheapest+3")("event Ann Card")
    assert prices(table, "gold", "oil", "tech") == [20, 20, 20]


@pytest.mark.parametrize(("oil", "traditional"), [(19, 24), (20, 21)])
def test_traditional_follows_oil(table, oil, traditional):
    with_event(table, "if oil=20.. traditional-2 else traditional+1")(f"event Ann oil={oil}", "event Ann Card")
    assert prices(table, "traditional") == [traditional]


def test_the_lottery_pays_five_times_a_die(table):
    with_event(table, "cash+5:die --says 'Roll a die'", "--with 1")
    assert "Roll a die" in table.text("event Ann Card 4")
    assert table.refuses("event Ann Card 4 5")["code"] == "value_not_needed"
    assert cash(table)[0] == 90


def test_stocks_pay_no_dividends(table):
    with_event(table, "dividends=0:stocks@all")("start Bob finance usd", "event Ann Card")
    hire(table, *PLAYERS)
    table("settle")
    assert cash(table)[1] == 70 - 25 - 21 + 2


@pytest.mark.parametrize(("bobs", "bonus"), [("gold", 20), ("usd:2", 0)])
def test_gain_20_at_the_end_with_the_most_dollars(table, bobs, bonus):
    with_event(table, "when end if most=usd cash+20")("start Ann usd", f"start Bob {bobs}", "event Ann Card")
    to_round_5(table)
    table("settle")
    assert cash(table)[0] == 70 - 21 + 5 * 2 + bonus


def test_a_turn_of_round_5_has_its_moment_even_if_nothing_is_typed_in_it(table):
    to_round_5(table.island())
    table("event Ann when turn@all~1 cash+3@them", "buy Cy gold --price 73")
    assert cash(table) == [70, 73, 0]


def test_a_waiting_die_is_asked_for_at_its_moment(table):
    table.island()("event Ann when settle cash-die@Bob")
    assert len(table("forecast")["left_out"]) == 1
    hire(table, *PLAYERS)
    assert table.refuses("settle")["code"] == "missing_value"
    table("settle --with 5", "amend 1 island new Ann Bob Cy")
    assert cash(table) == cash(table.copy_by_export()) == [70, 65, 70]


def test_a_copy_repeats_a_cancelled_card_for_its_own_player(table):
    table.island()("event Ann cash+die --with 4", "skill Bob cancel --react", "undo", "skill Cy copy --react")
    assert cash(table) == [74, 70, 74]


def test_the_referee_lays_a_waiting_effect_and_takes_it_off(table):
    table.island()("adjust when end cash+9@Bob --why card", "adjust when turn@Bob cash+1@them --why card")
    table("adjust unmark=end@Bob --why card")
    hire(table, "Ann")
    assert (cash(table), table("status")["waiting"]) == ([70, 71, 70], [])


@pytest.mark.parametrize(
    "words", ["else cash+1", "when dusk cash+1", "cash+1@cash=9..3", "cash+1@them", "when end@all cash+1", "trade=some"]
)
def test_a_card_that_makes_no_sense_is_refused(table, words):
    assert table.island().refuses(f"event Ann {words}", 2)["code"] == "bad_effect"
