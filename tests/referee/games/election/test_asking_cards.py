"""Cards that ask, check, wait or bend a rule. They are model-written from the rulebook, and are not published cards.

Each is saved once and then played by its name. Every expected value is worked out from the card's text.

    district   1  2  3  4  5  6   level  party      Every council has power 5 and level 4.
    Ann        9  6  6  5  5  4   3      Sun        With no cards played, Ann takes 2 + 0 + 0 + 2 + 2 votes
    Bob        6  9  5  3  3  3   4      Moon       and district 6, whose council needs a die.
    Cy         5  5  9  2  2  2   2      Star       Bob and Cy take 2 each.
"""

import shlex

import pytest

CARDS = {
    "帶槍投靠": ("party=_", "The target joins a party that you name."),
    "空降部隊": ("swap=_", "The target changes places with another candidate of the same player."),
    "網軍出征": ("power-die", "Turn up a die. The target loses that much power."),
    "母雞帶小雞": ("power+1@party=target/all", "Every candidate of the target's party gains 1."),
    "棄保效應": ("withdraw@least=power power+_", "The weakest here withdraws, and the target gains their power."),
    "政黨輪替": ("if party=Sun power-3 else power-1", "The target loses 3 if of the ruling party, and otherwise 1."),
    "查水表": ("draw-2@owner", "The target's player discards two news cards."),
    "內線消息": ("none", "Look at the top three news cards, and put them back in any order."),
    "抄襲政見": ("copy", "Repeat the effect of the last card that landed."),
    "悲情牌": ("when withdrawn return", "The next time that the target would withdraw, they stay."),
    "神隱": ("silent", "The target can hold no press conference this round."),
    "賄選起訴": ("when elected if die=1..3 votes-2", "If elected, turn up a die. On 1 to 3 they lose two votes."),
    "二選一": ("if _ power-2 else draw-6@owner", "The target's player chooses: lose 2 power, or discard the hand."),
    "同溫層": ("power+1:party=target/all", "The target gains 1 for each candidate of their party on the table."),
    "回力鏢": ("cancel copy", "Play when your candidate is hit. That card hits the attacker's candidate instead."),
}


@pytest.fixture
def game(table):
    return table.election()


def save(game, name):
    """The card is saved in a play whose judgment fails, so that it changes nothing."""
    effects, says = CARDS[name]
    game(f"news Ann Bob 1 {effects} --save {name} --says {shlex.quote(says)}")


def candidate(game, place):
    player, district = place.split("/")
    field = game("status")["districts"][int(district) - 1]["candidates"]
    return next(card for card in field if card["player"] == player)


def powers(game, player):
    return [candidate(game, f"{player}/{district}")["power"] for district in range(1, 7)]


def told(answer, kind):
    return [event for event in answer["events"] if event["event"] == kind]


def test_the_target_joins_a_party_that_is_named(game):
    save(game, "帶槍投靠")
    assert game.refuses("news Ann Bob 6 no --card 帶槍投靠")["code"] == "missing_value"
    game("news Ann Bob 6 no --card 帶槍投靠 --with Star")
    assert candidate(game, "Bob/1")["party"] == "Star"


def test_the_target_changes_places_with_one_that_is_named(game):
    save(game, "空降部隊")
    game("news Ann Bob 6 no 空降部隊 Bob/4")
    assert powers(game, "Bob") == [3, 9, 5, 6, 3, 3]


def test_the_target_loses_a_die(game):
    save(game, "網軍出征")
    game.refuses("news Ann Bob 6 1 網軍出征 7", 2)
    game.refuses("news Ann Bob 6 1 網軍出征 4 4")
    game("news Ann Bob 6 1 網軍出征 4")
    assert candidate(game, "Bob/1")["power"] == 2


def test_a_value_waits_for_the_press_conference(game):
    save(game, "網軍出征")
    game("news Ann Bob 6 --card 網軍出征")
    assert game.refuses("clarify 1")["code"] == "missing_value"
    game("clarify 1 --with 5", "news Ann Bob 6 --card 網軍出征 --with 2", "clarify no")
    assert candidate(game, "Bob/1")["power"] == -1


def test_the_targets_whole_party_gains(game):
    save(game, "母雞帶小雞")
    game("news Ann Bob 6 no 母雞帶小雞")
    assert powers(game, "Bob") == [7, 10, 6, 4, 4, 4]
    assert powers(game, "Ann") == [9, 6, 6, 5, 5, 4]


def test_the_weakest_withdraws_and_the_target_gains_their_power(game):
    save(game, "棄保效應")
    game("news Ann Bob 6 no 棄保效應 5")
    assert candidate(game, "Cy/1")["withdrawn"]
    assert candidate(game, "Bob/1")["power"] == 11


def test_the_ruling_party_loses_more(game):
    save(game, "政黨輪替")
    game("news Ann Ann 6 no 政黨輪替", "news Ann Bob 6 no 政黨輪替")
    assert [candidate(game, place)["power"] for place in ("Ann/1", "Bob/1")] == [6, 5]


def test_the_targets_player_discards(game):
    save(game, "查水表")
    (event,) = told(game("news Ann Bob 6 no 查水表"), "hand_changed")
    assert (event["player"], event["cards"]) == ("Bob", -2)


def test_a_card_that_only_moves_cards_is_read_back(game):
    save(game, "內線消息")
    assert CARDS["內線消息"][1] in " ".join(game.text("news Ann Ann 6 no 內線消息").split())


def test_a_copy_repeats_what_the_last_card_came_to(game):
    save(game, "抄襲政見")
    game("news Ann Bob 6 if party=Moon power-die else power+1 --with 3", "news Bob Ann 6 no 抄襲政見")
    assert [candidate(game, place)["power"] for place in ("Ann/1", "Bob/1")] == [6, 3]


def test_the_target_stays_only_the_next_time(game):
    save(game, "悲情牌")
    game("news Ann Bob 6 no 悲情牌")
    (waiting,) = game("status")["waiting"]
    assert (waiting["bearer"], waiting["moment"], waiting["card"]) == ("Bob/1", "withdrawn", "悲情牌")
    game("news Ann Bob 6 withdraw")
    assert not candidate(game, "Bob/1")["withdrawn"]
    assert game("status")["waiting"] == []
    game("news Ann Bob 6 withdraw")
    assert candidate(game, "Bob/1")["withdrawn"]


def test_the_target_holds_no_press_conference_this_round(table):
    game = table.election("--rule targets=any")
    save(game, "神隱")
    game("news Ann Bob 6 no 神隱")
    game.refuses("news Ann Bob 6 6 power-1", rule="E8")
    assert game("news Ann Bob 6")["awaiting"] == "effect"
    game("effect power-1", "round", "news Ann Bob/1 6 6 power-1")
    assert candidate(game, "Bob/1")["power"] == 5


@pytest.mark.parametrize(("die", "votes"), [(3, 6), (4, 8)])
def test_an_elected_target_may_lose_two_votes(game, die, votes):
    save(game, "賄選起訴")
    game("news Ann Ann 6 no 賄選起訴", "news Ann Bob 6 no 賄選起訴", "round 6")
    assert game.refuses("count 6")["code"] == "missing_value"
    game(f"count 6 --with {die}")
    assert game("status")["scores"] == {"Ann": votes, "Bob": 2, "Cy": 2}


def test_the_targets_player_chooses(game):
    save(game, "二選一")
    assert told(game("news Ann Bob 6 no 二選一 no"), "hand_changed")
    assert candidate(game, "Bob/1")["power"] == 6
    assert not told(game("news Ann Bob 6 no 二選一 yes"), "hand_changed")
    assert candidate(game, "Bob/1")["power"] == 4


def test_the_target_gains_for_each_of_their_party(game):
    save(game, "同溫層")
    game("news Ann Bob 6 no 同溫層")
    assert candidate(game, "Bob/1")["power"] == 12


def test_a_card_is_turned_on_its_player(game):
    save(game, "回力鏢")
    game.refuses("news Bob Ann 6 no 回力鏢 --react", rule="E9")
    game("news Ann Bob 6 power-4")
    assert game("news Bob Ann 6 no 回力鏢 --react")["turn"] == "Ann"
    assert [candidate(game, place)["power"] for place in ("Ann/1", "Bob/1")] == [5, 6]


def test_cancel_keeps_a_value_that_was_filled_in_since(table):
    game = table.election(Cy="b:5 b:5 r:9 y:2 y:2 y:2")
    game("news Ann Bob 6 swap=Cy boom", "fill Bob level=2", "news Bob Bob 6 cancel --react")
    assert (candidate(game, "Cy/1")["power"], candidate(game, "Cy/1")["level"]) == (5, 2)
    assert game("status")["turn"] == "Ann"


def test_an_immune_candidate_is_no_target_but_a_group_reaches_them(game):
    game("news Ann Bob 6 immune")
    assert game.refuses("news Ann Bob 6 power-1")["code"] == "bad_target"
    game("news Ann Cy 6 power-1@all")
    assert candidate(game, "Bob/1")["power"] == 5


def test_votes_go_no_lower_than_nothing(game):
    game("news Ann Bob 6 votes-5 votes+1@Cy", "round 6", "count 6")
    assert game("status")["scores"] == {"Ann": 8, "Bob": 0, "Cy": 3}


def test_a_range_is_a_group(game):
    game("news Ann Bob 6 power+2@power=..6 level-1@level=3..4 power+1@share=50..")
    assert [candidate(game, f"{player}/1")["power"] for player in ("Ann", "Bob", "Cy")] == [10, 8, 7]
    assert [candidate(game, f"{player}/1")["level"] for player in ("Ann", "Bob", "Cy")] == [2, 3, 2]


def test_a_round_moment_happens_each_time_until_its_rounds_are_over(game):
    game("news Ann Bob 6 when round~3 power+1", "round 6")
    assert candidate(game, "Bob/1")["power"] == 8  # Rounds 2 and 3 have started, though they were skipped.


def test_a_count_made_again_starts_from_before_its_effects(game):
    game("news Ann Bob 6 when count power+die", "round 6", "count 6 --with 4")
    assert game("status")["scores"] == {"Ann": 6, "Bob": 4, "Cy": 2}
    game("adjust Ann/1 power+2 --why misread")
    assert candidate(game, "Bob/1")["power"] == 10
    assert game("status")["scores"] == {"Ann": 8, "Bob": 2, "Cy": 2}


def test_a_count_made_again_reopens_for_another_value(game):
    game("news Ann Bob 6 when elected votes+die", "round 6", "count 6")
    assert game("adjust Bob/1 power+4 --why misread")["phase"] == "count"
    game("count --with 5")
    assert game("status")["scores"] == {"Ann": 6, "Bob": 9, "Cy": 2}


def test_an_elected_effect_cannot_change_who_won_the_seat(game):
    game("news Ann Ann 6 when elected power-9 withdraw", "round 6", "count 6")
    assert game("status")["districts"][0]["winner"] == "Ann"


def test_waiting_effects_set_off_no_others(game):
    game("news Ann Bob 6 when withdrawn~6 return when round withdraw", "round")
    assert candidate(game, "Bob/1")["withdrawn"]


def test_unmark_takes_a_waiting_effect_off(game):
    game("adjust Bob/1 when round power-5 --why card", "adjust Bob/1 unmark --why slip", "round")
    assert candidate(game, "Bob/1")["power"] == 6


@pytest.mark.parametrize(
    "words", ["else power-1", "when dusk power-1", "power-1@power=5..3", "if party=Sun", "power-?", "none " * 41]
)
def test_a_card_that_makes_no_sense_changes_nothing(game, words):
    game.refuses(f"news Ann Bob 6 {words}", 2)
