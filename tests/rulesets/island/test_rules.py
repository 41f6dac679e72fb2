"""A test for each rule of Ghost Island, and the rulebook's worked examples."""

import pytest

FOUR = ("1:2:5:2", "2:1:3:1", "3:3:0:3", "4:1:1:1")


def player(table, name):
    return next(p for p in table("status")["players"] if p["name"] == name)


def prices(table):
    return list(table("status")["prices"].values())


def finish_round(table, settle="settle", conscience=None):
    """Everyone still to play hires a free role, whose number keeps the seats in order."""
    status = table("status")
    while (name := status["turn"]) and status["round"] < 5:
        seat = [p["name"] for p in table("status")["players"]].index(name)
        number = status["round"] * 7 + seat + 1
        status = table(f"hire {name} {number}:1:0:{conscience[seat] if conscience else 2}:0")
    return table(settle)


@pytest.mark.parametrize(
    ("n", "capital", "votes"),
    [(3, 70, "22334"), (4, 65, "12334"), (5, 55, "12346"), (6, 51, "12357"), (7, 50, "12357")],
)
def test_g2_g8_capital_and_the_price_of_a_vote(table, n, capital, votes):
    table.island(roles=[f"{number}:1:0:1" for number in range(1, n + 1)])
    for price in votes:
        table("vote Ann blue")
        capital -= int(price)
        assert player(table, "Ann")["cash"] == capital
        finish_round(table)


@pytest.mark.parametrize("players", ["A B", "A B C D E F G H"])
def test_three_to_seven_players(table, players):
    table.refuses(f"island new {players}")


def test_g1_the_first_role_is_free_and_one_of_a_kind(table):
    table("island new Ann Bob Cy", "role Ann 7:1:1:1:9")
    table.refuses("role Bob 7:1:1:1", rule="G1")
    table.refuses("role Ann 8:1:1:1", rule="G1")
    table.refuses("buy Ann gold", rule="G1")
    assert player(table, "Ann")["cash"] == 70


@pytest.mark.parametrize("role", ["7", "0:1:1:1", "41:1:1:1", "7:4:1:1", "7:1:-1:1", "7:1:1:0", "7:1:1:1:x", "7:1:1"])
def test_a_malformed_role(table, role):
    table("island new Ann Bob Cy")
    table.refuses(f"role Ann {role}", 2)


def test_g2_the_rulebooks_starting_goods(table):
    table.island(roles=FOUR)("start Bob tech:2", "start Ann 黄金 消費股", "start Bob 傳產")
    assert (player(table, "Ann")["cash"], player(table, "Bob")["cash"]) == (22, 2)
    table.refuses("start Cy gold:2 oil:2", rule="G2")
    table.refuses("start Cy consumer:3", rule="G2")
    table("adjust cash+50@Ann --why test", "buy Ann oil:3")
    table.refuses("start Cy gold", rule="G2")


def test_g2_starting_goods_cost_their_start_price_whatever_the_board_says(table):
    table.island()("adjust gold+5 --why test", "start Ann gold")
    assert player(table, "Ann")["cash"] == 70 - 17


def test_g3_each_round_measures_changes_from_its_own_opening(table):
    finish_round(table.island())  # every stock drifts
    changes = table("event Ann gold+2", "status")["changes"]
    assert {good: spaces for good, spaces in changes.items() if spaces} == {"gold": 2}


def test_g3_five_rounds_by_role_number(table):
    assert table.island(roles=("30:1:1:1", "40:1:1:1", "2:1:1:1"))("status")["order"] == ["Cy", "Ann", "Bob"]
    table.refuses("buy Ann gold", rule="G9")
    table.refuses("settle", rule="G9")
    table("hire Cy 39:1:1:1:0")
    table.refuses("buy Cy gold", rule="G3")
    assert finish_round(table)["turn"] == "Ann"
    assert [finish_round(table)["phase"] for _ in range(4)] == ["turns", "turns", "turns", "over"]
    assert table.refuses("settle")["code"] == "game_over"


def test_g4_two_cards_a_turn_which_may_be_kept(table):
    table.island()("event Ann none", "event Ann none")
    assert table.refuses("event Ann none", rule="G5")["code"] == "no_card"
    finish_round(table)
    table("hire Ann 30:1:1:1:0", *["event Bob none"] * 3)
    assert table.refuses("event Bob none", rule="G5")["code"] == "turn_limit"
    assert player(table, "Bob")["events"] == 1


@pytest.mark.parametrize(("conscience", "fee", "cash"), [(1, "", 70), (2, "--fee 10", 60), (3, "--fee 10", 70)])
def test_g5_the_rulebooks_consumer_vouchers(table, conscience, fee, cash):
    table.island(roles=(f"1:1:1:{conscience}", *FOUR[1:3]))
    table(f"event Ann tech+2 consumer+3 traditional+2 finance+1 oil+1 {fee}")
    assert (prices(table), player(table, "Ann")["cash"]) == ([21, 21, 17, 18, 24, 29, 22, 26, 25], cash)


def test_g5_effects_take_and_give_no_more_than_there_is(table):
    table.island().refuses("event Ann cash+99 --fee 71", rule="G5")
    table("event Ann cash-99@Bob 现金+2@others cash+1@all hold.usd+9 持有.美元-2 hold.oil-1@Cy 綠+2 draw+1")
    status = table("status")
    assert [p["cash"] for p in status["players"]] == [71, 3, 73]
    assert (status["supply"]["usd"], status["supply"]["oil"], status["votes"]) == (2, 8, {"blue": 0, "green": 2})
    assert table("event Ann none", "event Ann none")["ok"]


@pytest.mark.parametrize(
    "effect", ["gold", "cash=x", "con+1", "gold+1@Bob", "discount-1", "hold+1", "cash+1@Zed", "fly", "''"]
)
def test_g5_malformed_effects(table, effect):
    table.island().refuses(f"event Ann {effect}", 2)


def test_g5_a_fee_may_take_the_last_coin(table):
    table.island()("event Ann none --fee 70")
    assert player(table, "Ann")["cash"] == 0


def test_g5_an_effect_takes_no_more_votes_than_there_are(table):
    assert table.island()("event Ann blue+1 blue-3", "status")["votes"] == {"blue": 0, "green": 0}


def test_g5_a_dealt_card_charges_its_printed_fee(table, tmp_path):
    roles = [f"{{number={n}, politics=1, management=0, conscience=2, price=1}}" for n in range(1, 21)]
    toll = '{name="Toll", effects="none", fee2=10, copies=6}'
    (tmp_path / "toll.toml").write_text(
        f'format=1\ngame="island"\nname="toll"\nrole=[{",".join(roles)}]\nevent=[{toll}]'
    )
    table("island new Ann Bob Cy --deal --pack toll.toml --seed 1")
    for name in ("Ann", "Bob", "Cy"):
        table(f"role {name} {table(f'hand {name}')['roles'][0]['number']}")
    first = table("pass", "pass", "pass")["turn"]
    assert table.refuses(f"event {first} --card Toll --fee 0")["code"] == "dealt_game"
    table(f"event {first} --card Toll")
    assert player(table, first)["cash"] == 60


def test_g5_conscience_1_means_the_other_players_who_have_it(table):
    table.island(roles=("1:1:1:1", "2:1:1:1", "3:1:1:2", "4:1:1:1"))("event Ann cash-5@conscience=1")
    assert [p["cash"] for p in table("status")["players"]] == [65, 60, 65, 60]


def test_g6_one_skill_a_turn(table):
    table.island().refuses("skill Ann", rule="G6")
    table("skill Ann cash+1")
    table.refuses("skill Ann cash+1", rule="G6")


def test_g7_the_rulebooks_sale(table):
    table.island()("start Ann construction:2")
    assert "2 × (24 + 5) = 58" in table.text("sell Ann construction:all")
    assert (table("status")["supply"]["construction"], prices(table)[4]) == (10, 24)
    table.refuses("sell Ann construction:all", rule="G7")
    table.refuses("buy Ann gold", rule="G7")


def test_g7_three_purchases_over_the_whole_turn(table):
    table.island()("buy Ann gold:2", "buy Ann oil")
    table.refuses("buy Ann gold", rule="G7")
    table.refuses("sell Ann gold", rule="G7")
    table("buy Ann gold --force card")
    assert table.refuses("buy Ann gold --force card")["code"] == "no_cash"
    table("adjust cash+500@Ann --why test")
    assert table.refuses("buy Ann gold:6 --force card")["code"] == "no_supply"


def test_g7_a_ban_lasts_until_the_banned_turn_next_ends(table):
    table.island()("start Cy tech", "hire Ann 30:1:1:1:0", "event Bob ban-stocks@others", "hire Bob 31:1:1:1:0")
    table.refuses("buy Cy finance", rule="G7")
    table.refuses("sell Cy tech", rule="G7")
    table("buy Cy gold")
    finish_round(table)
    assert [player(table, name)["banned"] for name in ("Ann", "Cy")] == [True, False]


@pytest.mark.parametrize(("split", "code"), [("on", 0), ("off", 3)])
def test_g8_votes(table, split, code):
    table.island(f"--rule split-votes={split}").refuses("vote Ann blue 3", rule="G8")
    table("vote Ann 藍")
    table.text("vote Ann green", code)
    finish_round(table)
    assert table("status")["votes"] == {"blue": 0, "green": 0}


def test_g9_spares_and_the_market(table):
    table.island().refuses("hire Ann", rule="G9")
    table.refuses("hire Ann 9:1:1:1", rule="G9")
    table.refuses("hire Ann 2:1:1:1:5", rule="G9")
    table("market 30:1:1:1:4:Wang 31:3:1:1:6 32:1:1:1:8")
    table.refuses("hire Ann 33:1:1:1:5", rule="G9")
    table("hire Ann wa 31 --use 31")
    ann = player(table, "Ann")
    assert (ann["cash"], ann["role"]["number"], ann["next_role"]["number"], ann["spares"]) == (60, 1, 31, 1)
    finish_round(table)
    table("hire Bob 1:1:1:1:0", "hire Cy 2:1:1:1:0", "hire Ann")
    assert table.log()[-1] == "hire Ann --use 30"


def test_g9_the_market_shows_five_roles(table):
    roles = [f"{number}:1:1:1:5" for number in range(30, 36)]
    table.island().refuses(f"market {' '.join(roles)}", rule="G9")
    assert len(table(f"market {' '.join(roles[:5])}", "status")["market"]) == 5


@pytest.mark.parametrize("last_hire", ["off", "on"])
def test_g9_round_five(table, last_hire):
    table.island(f"--rule last-hire={last_hire}")
    for _ in range(4):
        finish_round(table)
    if last_hire == "on":
        table.refuses("buy Bob gold", rule="G9")
        table("hire Ann 3:1:1:1:0", "hire Bob 2:1:1:1:0", "hire Cy 1:1:1:1:0")
    else:
        table.refuses("hire Ann 3:1:1:1:0", rule="G9")
        table("vote Bob blue", "adjust cash+4@Bob --why test")
        table.refuses("buy Ann gold", rule="G3")
    assert table("settle")["winners"] == ["Ann"]  # by the lowest number in round 5


def test_g10_a_forced_sale_is_just_enough(table):
    table.island(roles=("1:1:2:1", *FOUR[1:3]))("buy Ann tech traditional finance", "event Ann ban-stocks")
    message = table.refuses("hire Ann 9:1:1:1:5", rule="G10")["message"]
    assert message == "Ann has 2 and needs 5; selling 1 tech raises 22: add `--sell tech`."
    for wrong in (
        "9:1:1:1:5 --sell tech,finance",
        "9:1:1:1:2 --sell tech",
        "9:1:1:1:30 --sell finance",
        "9:1:1:1:5 10:1:1:1:5 --sell tech",
        "9:1:1:1:5 --sell gold",
    ):
        table.refuses(f"hire Ann {wrong}", rule="G10")
    table("market 9:1:1:1:5 10:1:1:1:6")
    table.refuses("hire Ann 10 --sell tech", rule="G10")
    table("hire Ann 9 --sell finance")
    assert player(table, "Ann")["cash"] == 2 + 27 - 5


def test_g10_a_card_is_one_too_many_if_the_rest_raise_exactly_the_price(table):
    table.island(roles=("1:1:2:1", *FOUR[1:3]))("buy Ann tech traditional finance")  # leaves 2
    error = table.refuses("hire Ann 9:1:1:1:29 --sell tech,finance", rule="G10")  # finance alone raises 27
    assert error["code"] == "sale_not_needed"
    assert error["message"].endswith("selling 1 finance raises 27: add `--sell finance`.")
    table("hire Ann 9:1:1:1:30 --sell tech,finance")
    assert player(table, "Ann")["cash"] == 2 + 22 + 27 - 30


def test_g10_exactly_the_price_is_enough(table):
    table.island(roles=("1:1:2:1", *FOUR[1:3]))("buy Ann tech traditional finance")
    assert table.refuses("hire Ann 9:1:1:1:24", rule="G10")["message"].endswith("add `--sell tech`.")
    assert "Warning" not in table.text("hire Ann 9:1:1:1:24 --sell tech")
    assert player(table, "Ann")["cash"] == 0
    table("start Bob gold --force late")
    assert table.refuses("hire Bob 10:1:1:1:53 --sell gold", rule="G10")["message"].endswith("leave out --sell.")


def test_g10_short_after_everything_and_no_sale_with_a_spare(table):
    table.island()("start Ann gold", "start Bob gold")
    assert "Warning" in table.text("hire Ann 8:1:1:1:500 --sell gold")
    assert player(table, "Ann")["cash"] == 0
    table("hire Bob 4:1:1:1:50 5:1:1:1:3")
    finish_round(table)
    assert "--use 5" in table.refuses("hire Bob 6:1:1:1:3 --sell gold", rule="G10")["message"]


@pytest.mark.parametrize(("dividends", "income"), [("all", 16), ("stocks", 14)])
def test_g11_income_with_the_rulebooks_doubling_role_then_drift(table, dividends, income):
    table.island(f"--rule dividends={dividends}", ("1:1:3:1", *FOUR[1:3]))
    table("start Ann usd tech finance", "skill Ann dividends=2")
    finish_round(table)
    assert player(table, "Ann")["cash"] == 4 + income
    assert prices(table) == [21, 21, 18, 18, 23, 25, 19, 24, 22]
    finish_round(table)
    assert player(table, "Ann")["cash"] == 4 + income + 8


@pytest.mark.parametrize(
    ("options", "effect", "settle", "after", "house"),
    [
        ("", "blue+1", "", [19, 24, 17, 21, 26, 23, 20, 27, 20], False),
        ("", "green+1", "", [23, 18, 19, 15, 20, 27, 18, 21, 24], True),
        ("", "none", "", [21, 21, 18, 18, 23, 25, 19, 24, 22], True),
        ("--rule green=美元+3,gold-1", "green+1", "", [24, 21, 17, 18, 23, 25, 19, 24, 22], False),
        ("--rule tie=oil+5", "blue+1 green+1", "", [21, 21, 18, 23, 23, 25, 19, 24, 22], False),
        ("", "green+1", "rmb-1", [21, 20, 18, 18, 23, 25, 19, 24, 22], False),
    ],
)
def test_g12_the_election(table, options, effect, settle, after, house):
    table.island(options)(f"event Ann {effect}")
    answer = finish_round(table, f"settle {settle}")
    assert prices(table) == after
    assert any("house table" in event["message"] for event in answer["events"]) == house


def test_g13_each_move_is_bounded_on_its_own(table):
    table.island("--rule ceiling=30")("event Ann tech-99 finance-99 finance+2 usd+99 blue+1")
    finish_round(table)
    assert [prices(table)[n] for n in (0, 6, 7)] == [28, 2, 5]
    table.refuses("island new A B C --rule floor=5 --rule ceiling=4", 2)


def test_g13_a_price_that_does_not_move_is_not_bounded(table):
    finish_round(table.island("--rule ceiling=20"))
    assert prices(table) == [21, 21, 18, 18, 20, 20, 19, 20, 20]  # the currencies have no drift


@pytest.mark.parametrize(
    ("gift", "conscience", "winner", "tie_break"),
    [
        ("hold.gold+1@Cy", (1, 1, 3), "Cy", None),
        ("none", (2, 1, 3), "Bob", "conscience"),
        ("none", (3, 2, 2), "Bob", "number"),
    ],
)
def test_g14_worth_and_each_tie_break(table, gift, conscience, winner, tie_break):
    table.island()(f"adjust {gift} --why test")
    for _ in range(5):
        answer = finish_round(table, conscience=conscience)
    assert (answer["winners"], answer["events"][-1]["tie_break"]) == ([winner], tie_break)
    assert player(table, winner)["worth"] == (70 if tie_break else 92)
    assert table("adjust cash+99@Ann --why late")["winners"] == ["Ann"]


def test_g15_leaving(table):
    table.island(roles=FOUR)("start Ann gold", "adjust cash+99@Ann --why test")
    assert table("leave Ann")["turn"] == "Bob"
    table.refuses("buy Ann gold", rule="G15")
    assert (table("status")["supply"]["gold"], table("status")["vote_price"]) == (8, 1)
    assert [finish_round(table) for _ in range(5)][-1]["winners"] == ["Bob"]


def test_the_ledger_and_the_forecast(table):
    table.island()("start Ann finance", "vote Ann green 2")
    assert [(p["amount"], p["balance"]) for p in table("ledger Ann")["payments"]] == [(70, 70), (-25, 45), (-4, 41)]
    before = table.file.read_bytes()
    outcomes = table("island forecast")["outcomes"]
    assert {result: (o["worth"]["Ann"], o["votes_needed"]) for result, o in outcomes.items()} == {
        "blue": (45 + 27, 3),
        "green": (45 + 21, 0),
        "tie": (45 + 24, 2),
    }
    assert table.file.read_bytes() == before


def test_a_command_goes_to_the_kind_of_game_in_use(table):
    table.island().refuses("adjust cash+1 --why nobody", 2)
    assert table.refuses("news Ann Bob 5", 2)["code"] == "wrong_kind"
    table("rename Bob Bo", "amend 2 role Ann 9:1:1:1")
    assert table("status")["order"] == ["Bo", "Cy", "Ann"]
