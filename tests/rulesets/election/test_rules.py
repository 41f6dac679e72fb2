"""A test for each rule of War of Election."""

import pytest

from rulesets.election import rules
from rulesets.election.actions import Count, Districts, New, Place, Round
from rulesets.election.notation.cards import parse_card, parse_council
from rulesets.election.switches import parse_switches
from rulesets.seats import Leave
from tests.table import DISTRICTS, LINES


def card(table, player, district=1):
    return next(c for c in table("status")["districts"][district - 1]["candidates"] if c["player"] == player)


def kinds(answer):
    return [event["event"] for event in answer["events"]]


@pytest.mark.parametrize(("n", "code"), [(1, 3), (2, 0), (15, 0), (16, 3)])
def test_two_to_fifteen_players(table, n, code):
    table.text(["election", "new", *(f"P{i}" for i in range(n))], code)


def test_e1_six_different_cities(table):
    table("election new Ann Bob")
    table.refuses("districts 臺北:5:4 台北:5:4 C:5:4 D:5:4 E:5:4 F:5:4", rule="E1")
    table.refuses("districts A:5:4", 2)
    table(DISTRICTS)
    assert [district["city"] for district in table("status")["districts"]] == list("ABCDEF")
    table.refuses(DISTRICTS, rule="E1")


@pytest.mark.parametrize("verb", ["deal", "place"])
def test_e2_one_red_two_blue_three_yellow(table, verb):
    table("election new Ann Bob")
    assert "2 red" in table.refuses(f"{verb} Ann r:9 r:8 b:5 y:3 y:3 y:2", rule="E2")["message"]
    table(f"{verb} Ann 紅:9 蓝:8 BLUE:5 ｙ：３ 黃:3 ye:2")


def test_e3_the_campaign_starts_once_all_is_in(table):
    assert table("election new Ann Bob", f"place Ann {LINES['Ann']}", DISTRICTS)["awaiting"] == "place"
    table.refuses("news Ann Ann 5", rule="E3")
    table.refuses(f"place Ann {LINES['Ann']}", rule="E3")
    answer = table(f"place Bob {LINES['Bob']}")
    assert (answer["phase"], answer["round"], answer["turn"]) == ("campaign", 1, "Ann")


def test_e3_a_line_matches_the_deal_and_learns_only_what_is_certain(table):
    table("election new Ann Bob", "deal Ann r:9:5:Sun b:6:2 b:5:1 y:3:1:Moon y:3:6:Moon y:2")
    table.refuses("place Ann r:8 b:6 b:5 y:3 y:3 y:2", rule="E3")
    table.refuses("place Ann r:9:4 b:6 b:5 y:3 y:3 y:2", rule="E3")
    table("place Ann y:3 r:9 b:5 b:6 y:2:4 y:3")
    assert [card(table, "Ann", n)["level"] for n in range(1, 7)] == [None, 5, 1, 2, 4, None]
    assert card(table, "Ann")["party"] == "Moon"


def test_e4_the_youngest_starts_every_round_and_play_goes_clockwise(table):
    assert table.election("--youngest Bob")("status")["turn"] == "Bob"
    assert table("news Ann Bob 1")["turn"] == "Ann"
    table.refuses("news Cy Bob 1", rule="E4")
    assert table("round")["turn"] == "Bob"
    table.refuses("round 2", rule="E4")
    table.refuses("count", rule="E10")
    assert table("round 6")["round"] == 6
    table.refuses("round", rule="E4")


def test_e4_the_seats_can_change_until_the_first_play(table):
    table.election().refuses("order Cy Ann", rule="E4")
    table.refuses("order Cy Ann ann", 2)
    assert table("order Cy Bob Ann")["turn"] == "Cy"
    table("news Bob Ann 1")
    table.refuses("order Ann Bob Cy", rule="E4")


def test_e5_playing_first_loses_the_draw(table):
    table.election()("draw Ann", "news Bob Ann 1")
    table.refuses("draw Bob", rule="E5")
    table("draw Cy")
    table.refuses("draw Cy", rule="E5")


def test_e5_six_plays_and_one_for_each_card_drawn(table):
    table.election()("news Ann Bob 6 draw+2", *["news Ann Bob 1"] * 6)
    assert table("news Ann Bob 1")["turn"] == "Bob"
    table.refuses("news Ann Bob 1", rule="E5")
    table(*["news Bob Ann 1"] * 6)
    table.refuses("news Bob Ann 1", rule="E5")
    table("news Bob Ann 1 --force 'a card says so'")
    assert table.log()[-1] == "news Bob Ann/1 1 --force 'a card says so'"


@pytest.mark.parametrize(("targets", "second", "elsewhere"), [("district", 0, 3), ("one", 3, 3), ("any", 0, 0)])
def test_e6_targets(table, targets, second, elsewhere):
    table.election(f"--rule targets={targets}")("news Ann Ann 1")
    table.text("news Ann Bob 1", second)
    table.text("news Bob Cy/4 1", elsewhere)
    table.refuses("news Cy council 6", rule="E6")
    table("news Cy Ann 6 withdraw power-1@council")
    table.refuses("news Cy Ann 6", rule="E6")
    assert table("status")["districts"][0]["power"] == 4


def test_e7_the_die_must_reach_the_current_level(table):
    assert table.election()("news Ann Bob 3")["awaiting"] == "news"
    assert table("news Ann Bob 4")["awaiting"] == "clarify"
    assert table("effect level+1", "news Ann Bob 4")["awaiting"] == "news"
    table.refuses("news Ann Bob 7", 2)
    table.refuses("news Ann Bob 0", 2)


@pytest.mark.parametrize(("level", "faces"), [(-1, 6), (1, 6), (4, 3), (6, 1), (7, 0)])
def test_e7_odds(table, level, faces):
    assert table(f"election wind {level}")["faces"] == faces
    assert table(f"election wind {level} 4")["success"] == (level <= 4)
    assert not table.file.exists()


def test_e8_a_press_conference_cancels_the_card(table):
    table.election().refuses("clarify 3", rule="E8")
    table("news Ann Bob 4")
    for other in ("news Ann Cy 1", "round", "draw Bob"):
        table.refuses(other, rule="E8")
    assert table("clarify 4")["awaiting"] == "news"
    table.refuses("effect power-1", rule="E9")
    assert table("news Ann Bob 4", "c 3")["awaiting"] == "effect"
    table.refuses("clarify 5", rule="E8")


@pytest.mark.parametrize(
    ("play", "events", "power"),
    [
        ("3 2 power-2", ["wind", "ignored"], 6),
        ("4 4 power-2", ["wind", "conference", "ignored"], 6),
        ("4 3 power-2", ["wind", "conference", "changed"], 4),
        ("4 power-2", ["wind", "no_conference", "changed"], 4),
        ("4 no 戰鬥力－２", ["wind", "no_conference", "changed"], 4),
    ],
)
def test_e8_a_play_on_one_line(table, play, events, power):
    assert kinds(table.election()(f"n a b {play}")) == events
    assert card(table, "Bob")["power"] == power


def test_e9_a_boom_ends_the_plays_only_if_it_lands(table):
    table.election()("news Ann Bob 6 6 boom", "news Ann Bob 6 1 boom")
    table.refuses("news Ann Bob 6", rule="E9")
    assert table("news Cy Bob 6 boom")["awaiting"] == "round"


def test_e9_effects(table):
    table.election()("news Ann Bob 6 power-9 level=9 party=無黨籍 share=12.50% withdraw@Cy power+1@Cy/4")
    bob = card(table, "Bob")
    assert (bob["power"], bob["level"], bob["party"], bob["share"]) == (-3, 9, "none", "12.5")
    assert (card(table, "Cy")["withdrawn"], card(table, "Cy", 4)["power"]) == (True, 3)
    table("news Ann Ann 6 return@Cy swap=Cy/2 power+1")
    assert not card(table, "Cy")["withdrawn"]
    assert (card(table, "Ann")["party"], card(table, "Cy", 2)["power"]) == ("Star", 10)


@pytest.mark.parametrize(
    "effect", ["power", "power+x", "boom=1", "draw=1", "boom@Bob", "fly", "party=", "share=101", "swap=Zed", "@Bob"]
)
def test_e9_malformed_effects(table, effect):
    table.election().refuses(f"news Ann Bob 6 {effect}", 2)


@pytest.mark.parametrize(
    ("cards", "winner"),
    [
        ("r:9 b:6", 1),
        ("r:9::Sun:10 r:9::Moon:20 b:6::Star:90", 2),
        ("r:9::Sun:90 r:9::SUN:80 r:9::Moon:1", 3),  # infighting comes before shares
        ("r:9::Sun r:9::Sun b:6", 3),
        ("r:9::Sun:41.2 r:9::Moon:41.20% r:9::Star:3 y:1", 4),  # a tie takes the whole power out
        ("r:9::Sun:50 r:9::Moon:50.000000000000000001", 2),
        ("r:9::Sun:9.5 r:9::Moon:10", 2),
        ("r:9::Sun:50.1 r:9::Moon:50.09", 1),
        ("r:9::Sun r:9::Sun", None),
        ("r:9::-:20 r:9::無:10 y:1", 1),
        ("r:9::-:20 r:9::none:10 y:1 --rule independents=party", 3),
        ("r:9::-:20 r:9:::30", 2),  # no party could make these two infight
    ],
)
def test_e10_the_count(table, cards, winner):
    answer = table(f"election tally {cards}")
    assert (answer["winner"], answer["council"]) == (winner, None)


@pytest.mark.parametrize(
    ("options", "council"),
    [
        ("--council A:6:6", True),
        ("--council A:7:4", None),
        ("--council A:7:4 --die 4", True),
        ("--council A:7:4 --die 3", False),
        ("--council A:7:4 --die 3 --rule council-check=winner", True),
    ],
)
def test_e11_the_council(table, options, council):
    assert table(f"election tally b:6:2 {options}")["council"] is council


def test_e11_only_needed_dice_are_taken_and_each_keeps_its_district(table):
    answer = table.election()("round 6", "count")
    assert (answer["phase"], answer["awaiting"]) == ("count", "die")
    assert [d["council"] for d in table("status")["districts"]] == [True] * 5 + [None]
    table.refuses("count 1=4", rule="E11")
    table.refuses("count 4 4", rule="E11")
    table.refuses("news Ann Bob 1", rule="E10")
    assert table("count 3")["phase"] == "over"
    assert table.log()[-1] == "count 6=3"
    assert table("status")["scores"] == {"Ann": 7, "Bob": 2, "Cy": 2}


@pytest.mark.parametrize(
    ("boosts", "titles"),
    [
        ([], {"Ann": "king"}),
        (["Cy/2", "Cy/4"], {"Cy": "south", "Ann": "north"}),
        (["Bob/4", "Cy/5"], {}),
    ],
)
def test_e12_titles(table, boosts, titles):
    table.election("--youngest Bob")(
        *(f"adjust {target} power=20 --why test" for target in boosts), "round 6", "count 6"
    )
    status = table("status")
    assert (status["titles"], status["winners"]) == (titles, sorted(titles))


def test_e13_leaving(table):
    assert table.election()("news Ann Bob 6", "leave Ann")["turn"] == "Bob"
    table.refuses("news Ann Bob 6", rule="E13")
    table.refuses("news Bob Cy 6 return@Ann", rule="E13")
    assert all(card(table, "Ann", n)["withdrawn"] for n in range(1, 7))
    assert table("round 6", "count 1 1 1")["winners"] == ["Bob"]
    assert table("status")["scores"] == {"Ann": 0, "Bob": 7, "Cy": 2}


def test_e13_leaving_before_the_campaign(table):
    table("election new Ann Bob", DISTRICTS, f"place Ann {LINES['Ann']}")
    assert table("leave Bob")["phase"] == "campaign"
    table.refuses("leave Ann", rule="E13")


def test_a_missing_level_is_asked_for_and_keeps_earlier_effects(table):
    table.election(Bob="b:6 r:9 b:5 y:3 y:3 y:3")("news Ann Cy 6 level+2@Bob")
    assert "`fill Bob/1 level=N`" in table.refuses("news Ann Bob 5", rule="E7")["message"]
    table("fill Bob level=4")
    assert card(table, "Bob")["level"] == 6
    table.refuses("fill Bob level=5")


def test_the_count_stops_for_a_missing_value(table):
    table.election(Bob="r:9 b:6 b:5 y:3 y:3 y:3")("round 6")
    assert "`fill Bob/1 party=NAME`" in table.text("count")
    assert table.refuses("count 5")["code"] == "missing_value"
    assert "`fill Bob/1 share=N`" in table.text("fill Bob/1 party=Moon")
    table("fill Bob/1 share=51", "count")
    assert table("status")["districts"][0]["winner"] == "Bob"
    assert table.refuses("election tally r:9 r:9")["code"] == "missing_value"


def test_a_correction_counts_again_and_may_reopen_the_game(table):
    table.election()("round 6", "count 6")
    assert "Ann had 2 votes" in table.text("adjust Bob/1 power=10 --why misread")
    assert table("status")["scores"] == {"Ann": 6, "Bob": 4, "Cy": 2}
    assert table("adjust council/2 power=10 --why misread")["awaiting"] == "die"
    assert table("count 1")["phase"] == "over"
    assert table("status")["scores"] == {"Ann": 6, "Bob": 3, "Cy": 2}


# The 2014 mayoral races, from Taiwan's Central Election Commission: each candidate's party and share.
KMT, DPP, NONE = "中國國民黨", "民主進步黨", "無黨籍及未經政黨推薦"
RACES = {
    "柯文哲": f"三等國民公義人權自救黨:0.10%:陳汝斌 {NONE}:1.06%:趙衍慶 {NONE}:0.17%:李宏信 {NONE}:0.12%:陳永昌 "
    f"{NONE}:0.54%:馮光遠 {KMT}:40.82%:連勝文 {NONE}:57.15%:柯文哲",
    "陳菊": f"{NONE}:1.02%:周可盛 {DPP}:68.08%:陳菊 {KMT}:30.89%:楊秋興",
    "朱立倫": f"{DPP}:48.78%:游錫堃 {NONE}:1.15%:李進順 {KMT}:50.06%:朱立倫",
    "林佳龍": f"{KMT}:42.93%:胡志強 {DPP}:57.06%:林佳龍",
    "賴清德": f"{DPP}:72.89%:賴清德 {KMT}:27.10%:黃秀霜",
    "鄭文燦": f"{DPP}:51.00%:鄭文燦 {KMT}:47.96%:吳志揚 {NONE}:1.02%:許睿智",
}


@pytest.mark.parametrize("mayor", RACES)
def test_the_real_mayors_of_2014_are_elected(table, mayor):
    cards = [f"red:5:3:{candidate}" for candidate in RACES[mayor].split()]
    assert cards[table(f"election tally {' '.join(cards)}")["winner"] - 1].endswith(mayor)


@pytest.mark.parametrize("effect", ["swap=Ann/2@Bob/1", "swap=Bob/1", "power+1@Bob/1", "level+1@council/1"])
def test_no_effect_reaches_a_card_that_is_not_laid(table, effect):
    table("election new Ann Bob", f"place Ann {LINES['Ann']}")
    assert table.refuses(f"adjust Ann/1 {effect} --why test")["code"] == "not_placed"


def test_force_does_not_roll_a_die_again(table):
    table.election()("round 6", "count 6")
    assert table.refuses("count 6=1 --force test")["code"] == "already_entered"


def test_e10_a_tie_for_the_highest_share_withdraws_everyone_of_that_power(table):
    table.election(Bob="r:9:4:Moon:50 b:6 b:5 y:3 y:3 y:3", Cy="r:9:2:Star:30 b:5 b:5 y:2 y:2 y:2")
    (tie,) = (event for event in table("round 6", "count")["events"] if event["event"] == "share_tied")
    assert (tie["tied"], tie["players"]) == (["Ann", "Bob"], ["Ann", "Bob", "Cy"])
    district = table("status")["districts"][0]
    assert district["winner"] is None
    assert [candidate["withdrawn"] for candidate in district["candidates"]] == [True, True, True]


def test_e10_the_outvoted_withdraw_and_the_weaker_do_not(table):
    table.election(Bob="r:9:4:Moon:40 b:6 b:5 y:3 y:3 y:3")("round 6", "count")
    assert [card(table, player)["withdrawn"] for player in LINES] == [False, True, False]


def test_e9_a_boom_forced_out_of_turn_does_not_stop_the_player_in_turn(table):
    table.election()("news Bob Cy 1", "news Ann Cy 6 boom --force 'a card says so'")
    assert table("news Bob Cy 1")["turn"] == "Bob"


def test_filling_in_a_printed_value_does_not_undo_an_effect(table):
    table.election(Bob="b:6 r:9 b:5 y:3 y:3 y:3")("news Ann Cy 6 level=1@Bob party=Sun@Bob share=9@Bob")
    table("fill Bob level=4 party=Moon share=40")
    bob = card(table, "Bob")
    assert (bob["level"], bob["party"], bob["share"]) == (1, "Sun", "9")


def test_e13_a_play_is_dropped_when_its_targets_owner_leaves(table):
    answer = table.election()("news Ann Bob 6", "leave Bob")
    assert (kinds(answer), answer["awaiting"], answer["turn"]) == (["left", "play_dropped"], "news", "Ann")


def test_e13_whoever_left_ranks_last_even_when_nobody_has_a_vote():
    # Ann's and Bob's candidates infight in every district.
    line = tuple(parse_card(f"{colour}:5:3:Sun:50") for colour in "rbbyyy")
    councils = tuple(parse_council(f"{city}:5:4") for city in "ABCDEF")
    state, _events = rules.start(New(("Ann", "Bob", "Cy"), "Ann", parse_switches([])), rules.VERSION)
    for action in (Leave("Cy"), Districts(councils), Place("Ann", line), Place("Bob", line), Round(6), Count()):
        state, _events = rules.step(state, action, strict=True)
    outcome = rules.outcome(state)
    assert outcome.scores == {"Ann": 0, "Bob": 0, "Cy": 0}
    assert outcome.winners == ("Ann", "Bob")
    assert outcome.places == (("Ann", "Bob"), ("Cy",))


def test_e5_a_dealt_hand_is_refilled_to_six(table):
    table("election new Ann Bob --deal --seed 1", "place Ann 1 2 3 4 5 6", "place Bob 1 2 3 4 5 6")
    first, *kept = table("hand Ann")["news"]
    table(f"discard Ann '{first['name']}'", "pass Bob")
    refilled = table("hand Ann")["news"]
    assert (len(refilled), refilled[:5]) == (6, kept)
