"""No game is decided by accident while a mark with no ~ stands."""

import pytest


@pytest.fixture
def election(table):
    table.election()("news Bob Ann 5 1 mark=void-if-elected", "round 6")
    return table


@pytest.fixture
def island(table):
    table.island()("event Bob mark=plus20-at-end --force early", *["settle --force early"] * 4)
    return table


@pytest.mark.parametrize("command", ["count", "開票", "count 6=3"])
def test_the_first_count_is_refused(election, command):
    error = election.refuses(command)
    assert (error["code"], error["marks"]) == ("marks_stand", [{"bearer": "Ann/1", "mark": "void-if-elected"}])
    assert "`adjust Ann/1 unmark=void-if-elected --why settled`" in error["message"]
    assert "--force" in error["message"]


def test_the_count_goes_on_once_the_card_is_settled(election):
    election("adjust Ann/1 withdraw unmark=void-if-elected --why settled", "count")
    assert election("candidates 1")["winner"] == "Bob"


def test_a_count_that_a_script_began_goes_on_and_lists_the_marks(election):
    election(election.script("count"))
    assert election("count 3")["events"][-1]["marks"] == [{"bearer": "Ann/1", "mark": "void-if-elected"}]
    assert "void-if-elected on Ann/1" in election.text("log")
    assert election("amend 6 news Bob Ann 6 1 mark=void")["winners"] == ["Ann"]
    assert election.copy_by_export()("status")["winners"] == ["Ann"]


def test_amend_is_no_way_round(election):
    n = election("note soon")["n"]
    assert election.refuses(f"amend {n} count")["code"] == "marks_stand"


def test_marks_that_end_or_whose_player_has_left_stop_nothing(table):
    table.election()("news Ann Bob 5 1 mark=immune~9 mark=void@Cy", "leave Cy", "round 6")
    assert table("count")["phase"] == "count"


@pytest.mark.parametrize("command", ["settle", "settle gold+1"])
def test_the_last_settlement_is_refused(island, command):
    error = island.refuses(command)
    assert (error["code"], error["marks"]) == ("marks_stand", [{"bearer": "Bob", "mark": "plus20-at-end"}])
    assert "`adjust unmark=plus20-at-end@Bob --why settled`" in error["message"]
    assert island("adjust cash+20@Bob unmark=plus20-at-end@Bob --why settled", command)["winners"] == ["Bob"]


def test_a_forced_or_scripted_settlement_lists_the_marks(island):
    assert "plus20-at-end on Bob" in island.text("settle --force agreed")
    island("undo")
    assert "plus20-at-end on Bob" in island.text(island.script("settle"))
    assert "plus20-at-end on Bob" in island.text("status")


def test_cash_can_be_set(table):
    table.island()("adjust cash=30@Ann 現金=95@Bob --why coins")
    for copy in (table, table.copy_by_export()):
        assert {each["name"]: each["cash"] for each in copy("status")["players"]} == {"Ann": 30, "Bob": 95, "Cy": 70}
    assert table("ledger Ann")["payments"][-1]["amount"] == -40
