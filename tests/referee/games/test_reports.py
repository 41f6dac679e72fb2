"""E13 and G15 hold for a reported result too: whoever left ranks last."""

import pytest


@pytest.mark.parametrize("game", ["election", "island"])
def test_whoever_left_cannot_win_a_reported_game(table, game):
    getattr(table, game)()("leave Ann")
    assert table.refuses("report Ann=6 Bob=3 Cy=2 --winner Ann")["code"] == "has_left"
    (event,) = table("report Ann=6 Bob=3 Cy=2")["events"]
    assert (event["winners"], event["places"]) == (["Bob"], [["Bob"], ["Cy"], ["Ann"]])
    assert table.copy_by_export()("status")["winners"] == ["Bob"]


def test_an_exported_report_keeps_its_winner(table):
    table.election()
    answer = table(table.script("leave Ann\nreport Ann=6 Bob=3 Cy=2"))
    assert answer["winners"] == table.copy_by_export()("status")["winners"] == ["Ann"]
    assert "--left-last" in answer["remarks"][0]["message"]
