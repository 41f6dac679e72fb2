"""The house rules `first`, `hand` and `capital`, by the rules' own arithmetic."""

import pytest

from tests.table import DISTRICTS, LINES

LABEL = "House rules, not the designers'"


def campaign(table, options):
    table(f"election new Ann Bob Cy {options}", DISTRICTS, *(f"place {name} {line}" for name, line in LINES.items()))


def test_each_round_starts_one_seat_on(table):
    campaign(table, "--youngest Bob --rule first=rotate")
    assert [table("round")["turn"] for _round in range(2, 5)] == ["Cy", "Ann", "Bob"]
    assert table("round 6", "status")["order"] == ["Ann", "Bob", "Cy"]
    assert table("round 2 --force slip", "status")["order"] == ["Cy", "Ann", "Bob"]
    table("news Ann Bob 1")
    assert table.refuses("news Cy Bob 1", rule="E4")["code"] == "out_of_turn"


def test_rotation_with_new_seats_and_a_player_who_left(table):
    campaign(table, "--rule first=rotate")
    table("news Ann Bob 1", "round")
    assert table("order Cy Bob Ann --force slip", "status")["order"] == ["Bob", "Ann", "Cy"]
    assert table("leave Ann", "round")["turn"] == "Cy"  # Ann's seat would have started
    assert table("round")["turn"] == "Cy"


def test_the_south_goes_by_the_first_round(table):
    campaign(table, "--rule first=rotate")
    assert table("round", "report Ann=4 Bob=4 Cy=1", "status")["titles"] == {"Ann": "south", "Bob": "north"}


def test_a_turn_has_as_many_plays_as_the_hand(table):
    campaign(table, "--rule hand=2")
    for player in "Ann", "Bob":
        assert "draws up to 2 cards (a house rule)" in table.text(f"draw {player}")
        table(*[f"news {player} Cy 1"] * 2)
        assert table.refuses(f"news {player} Cy 1", rule="E5")["code"] == "turn_limit"
    table("amend 1 election new Ann Bob Cy --rule hand=7", *["news Bob Cy 1"] * 5)
    table.refuses("news Bob Cy 1", rule="E5")


def test_a_dealt_game_follows_both_and_exports_them(table):
    table("election new Ann Bob --deal --seed 1 --rule hand=9 --rule first=rotate")
    table("place Ann 1 2 3 4 5 6", "place Bob 1 2 3 4 5 6")
    assert len(table("hand Ann")["news"]) == 9
    assert table("pass Ann", "pass Bob")["turn"] == "Bob"
    before = table("status")
    table(table.script(table("export")["script"].replace("--name g1", "--name copy")))
    after = table("status -t copy")
    assert (after["rules"], after["order"]) == (before["rules"], ["Bob", "Ann"])


def test_capital_is_labelled_wherever_it_shows(table, tmp_path):
    assert "Ann has a capital of 90 (a house rule)" in table.text("island new Ann Bob Cy --rule capital=90")
    assert [player["cash"] for player in table("status")["players"]] == [90] * 3
    assert f"{LABEL}: capital=90" in table.text("status")
    table("page out.html")
    assert "everyone starts with 90" in (tmp_path / "out.html").read_text("utf-8")
    assert "A house rule, not the designers'" in table.text("rules G2")


def test_a_tournaments_tables_have_them(table):
    table("tournament new --game island --rounds 1 --rule capital=20", "tournament add Ann Bob Cy", "tournament seat")
    assert [player["cash"] for player in table("status -t r1t1")["players"]] == [20] * 3


@pytest.mark.parametrize(
    ("kind", "rule"), [("election", "hand=06"), ("election", "first=youngest"), ("island", "capital=rulebook")]
)
def test_a_default_leaves_no_trace(table, kind, rule):
    key = rule.split("=")[0]
    assert f"{key}=" not in table(f"{kind} new Ann Bob Cy --rule {rule}")["command"]
    assert key not in table("status")["rules"]
    assert LABEL not in table.text("status")


@pytest.mark.parametrize(
    ("kind", "rule", "bounds"),
    [("election", "hand=0", "1 to 12"), ("election", "hand=13", "1 to 12"), ("island", "capital=-1", "0 to 1000")],
)
def test_bounds(table, kind, rule, bounds):
    assert bounds in table.refuses(f"{kind} new Ann Bob Cy --rule {rule}", code=2)["message"]
