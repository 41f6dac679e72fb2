"""`finish` ends a card game early (E14, G16).

War of Election: every council has power 5 and level 4. Ann's 5 wins districts 4 and 5 with their councils, and her 4
wins district 6, whose council needs a die. Each of the first three districts gives its 9 two votes.

Ghost Island: Ann, Bob and Cy start with 70 each, and have conscience 2, 1 and 3.
"""

import pytest

from tests.table import DISTRICTS


def worths(table):
    return {row["name"]: row["worth"] for row in table("status")["players"]}


def test_an_election_is_counted_from_any_round(table):
    said = table.election().text("finish")
    assert "ended in round 1" in said
    assert "our ruling" in said
    assert "`count`" in table.refuses("finish")["message"]
    assert table("count 6")["winners"] == ["Ann"]
    assert table("status")["scores"] == {"Ann": 8, "Bob": 2, "Cy": 2}
    assert table.copy_by_export().content("status") == table.content("status")
    table.refuses("finish")


def test_a_passing_change_ends_and_skipped_rounds_set_off_nothing(table):
    table.election()("adjust Cy/4 power+9~2 --why test", "adjust Cy/5 when round power+9 --why test")
    table("finish", "count 1")
    assert table("status")["scores"] == {"Ann": 7, "Bob": 2, "Cy": 2}


def test_effects_that_wait_for_the_count_happen_with_their_values(table):
    table.election()("adjust Cy/6 when count power+_ --why test")
    table.refuses("finish")
    table("finish --with 4")
    assert table("status")["scores"] == {"Ann": 6, "Bob": 2, "Cy": 4}


def test_a_finished_count_asks_for_what_was_left_out(table):
    table.election(Bob="r:9 b:6 b:5 y:3 y:3 y:3")("finish")
    assert table("status")["phase"] == "count"
    table("fill Bob/1 party=Moon share=60")
    assert table("status")["scores"] == {"Ann": 0, "Bob": 2, "Cy": 0}  # District 2 now awaits a value.


def test_a_half_done_play_comes_first(table):
    table.election()("news Ann Bob 6")
    assert table.refuses("finish")["code"] == "play_pending"


def test_an_island_is_valued_at_todays_prices_with_no_settlement(table):
    table.island()("start Ann gold usd", "start Cy tech", "adjust gold+4 tech+3 --why test", "vote Ann blue 1")
    vote = table("status")["vote_price"]
    assert "our ruling" in table.text("finish")
    status = table("status")
    assert worths(table) == {"Ann": 70 + 4 - vote, "Bob": 70, "Cy": 73}
    assert (status["phase"], status["turn"]) == ("over", None)
    assert table.copy_by_export().content("status") == table.content("status")
    table.refuses("buy Bob gold")


def test_an_island_tie_goes_to_the_lower_conscience_of_this_rounds_role(table):
    assert table.island()("hire Ann 9:1:1:1:0", "finish")["winners"] == ["Bob"]


def test_only_the_effects_that_wait_for_the_end_happen(table):
    table.island()("event Ann when settle cash+50", "event Ann when end cash+_")
    table("finish --with 7")
    assert worths(table) == {"Ann": 77, "Bob": 70, "Cy": 70}


@pytest.mark.parametrize(("kind", "mark"), [("election", "Bob/1 mark=jailed"), ("island", "mark=jailed@Bob")])
def test_a_standing_mark_stops_it(table, kind, mark):
    getattr(table, kind)()(f"adjust {mark} --why test")
    assert table.refuses("finish")["code"] == "marks_stand"
    table("finish --force 'time is up'")


@pytest.mark.parametrize("kind", ["election", "island"])
def test_it_is_tried_and_undone_like_any_entry(table, kind):
    before = getattr(table, kind)().content("status")
    table("finish --dry-run")
    assert table.content("status") == before
    table("提前結束")
    assert table.log()[-1] == "finish"
    table("undo")
    assert table.content("status") == before


def test_an_amend_before_it_changes_the_winner(table):
    table.island()("adjust cash+5@Cy --why test")
    entry = len(table.log())
    assert table("finish")["winners"] == ["Cy"]
    table(f"amend {entry} adjust cash+5@Ann --why test")
    assert table("status")["winners"] == ["Ann"]
    assert "G14" in table.text("why Ann")


@pytest.mark.parametrize("kind", ["election", "island"])
@pytest.mark.parametrize("seed", range(4))
def test_a_dealt_game_ends_at_once_and_no_bot_plays_on(table, kind, seed):
    table(f"{kind} new Ann Bob Cy --deal --seed {seed} --bot Bob --bot Cy")
    while table("status")["phase"] == "setup":
        table(table("hint")["command"])
    table("finish")
    assert table.log()[-1] == "finish"
    status = table("status")
    assert (status["phase"], status["round"]) == ("over", 1)
    assert table.copy_by_export().content("status") == table.content("status")


@pytest.mark.parametrize(
    ("commands", "code", "cause"),
    [
        (["election new Ann Bob", DISTRICTS], "wrong_phase", "`place` is awaited"),
        (["election new Ann Bob --deal"], "wrong_phase", "`place` is awaited"),
        (["island new Ann Bob Cy"], "wrong_phase", "`role` is awaited"),
        (["island new Ann Bob Cy --deal"], "wrong_phase", "`role` is awaited"),
        (["escape new --seed 1"], "wrong_kind", "no score until it ends"),
        (["other new Ann Bob"], "wrong_kind", "`report`"),
    ],
)
def test_it_is_refused_with_the_cause(table, commands, code, cause):
    table(*commands)
    error = table.refuses("finish")
    assert error["code"] == code
    assert cause in error["message"]
