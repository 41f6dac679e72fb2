"""One party under several names, and the target's party."""

import re
from itertools import cycle

import pytest

from tests.table import DISTRICTS


def line(party):
    return f"r:9:3:{party} b:6:3:Sun b:5 y:3 y:3 y:2"


def remarks(answer):
    return " ".join(remark["message"] for remark in answer.get("remarks", []))


def values(table, key):
    return [candidate[key] for candidate in table("candidates 1")["candidates"]]


def tally(one, other):
    return f'election tally "r:9::{one}:51" "r:9::{other}:48" b:6'


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("國民黨", "中國國民黨"),
        ("ｋｍｔ", "中国国民党"),
        ("民進黨", "D.P.P."),
        ("臺灣民眾黨", "Taiwan People's Party"),
        ("時力", "時代力量 (NPP)"),
        ("New  Sun", "new sun"),
    ],
)
def test_the_names_of_one_party_infight(table, one, other):
    assert table(tally(one, other))["winner"] == 3


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("無黨", "無黨"),
        ("无党派", "无党派"),
        ("Independent", "independent"),
        ("國民黨", "民國黨"),
        ("民進黨", "民眾黨"),
    ],
)
def test_independents_and_different_parties_do_not(table, one, other):
    answer = table(tally(one, other))
    assert (answer["winner"], remarks(answer)) == (1, "")


@pytest.mark.parametrize(("one", "other"), [("國民黨", "國明黨"), ("Sun", "Sunn"), ("Sun", "Sun Party")])
def test_a_party_that_is_nearly_another_gets_a_remark(table, one, other):
    answer = table(tally(one, other))
    assert answer["winner"] == 1
    assert f"{other} is a new party, apart from {one}" in remarks(answer)


def test_every_command_takes_the_spelling_that_the_game_has(table):
    table.election(Ann=line("國民黨"), Bob=line("中國國民黨"), Cy=line(""))("fill Cy party=KMT")
    assert values(table, "party") == ["國民黨"] * 3
    table("news Ann Bob 6 1 power-1@party=国民党 --save Leak", "adjust Cy party=無黨 --why left")
    table("news Ann Bob 6 1 --card Leak")
    assert values(table, "power") == [7, 7, 8]
    assert values(table, "party") == ["國民黨", "國民黨", "none"]


def test_an_amended_line_agrees_with_later_ones(table):
    table.election(Bob=line("國民黨"))(f"amend 3 place Ann {line('KMT')}")
    assert values(table, "party")[:2] == ["國民黨", "國民黨"]


@pytest.mark.parametrize(("one", "other"), [("國民黨", "中國國民黨"), ("無黨", "無黨")])
def test_a_script_keeps_its_spellings(table, one, other):
    table("election new Ann Bob", DISTRICTS, f"place Ann {line('Moon')}", "undo")
    answer = table(table.script(f"place Ann {line(one)}\nplace Bob {line(other)}"))
    assert "A script keeps its spellings" in remarks(answer)
    assert values(table, "party") == values(table.copy_by_export(), "party") == [one, other]


def test_party_target_is_the_targets_party(table):
    table.election(Ann=line("Sun"), Bob=line("Moon"), Cy=line("Moon"))
    table("news Ann Bob 6 1 power+1@party=target --save Wave", "news Ann Bob 6 1 party=target@self")
    table("news Ann Cy 6 1 --card Wave")
    for copy in (table, table.copy_by_export()):
        assert values(copy, "power") == [10, 11, 11]
        assert values(copy, "party") == ["Moon"] * 3


@pytest.mark.parametrize(("rule", "powers"), [("separate", [9, 10, 9]), ("party", [9, 10, 10])])
def test_an_independent_target_shares_no_party(table, rule, powers):
    table.election(f"--rule independents={rule}", Bob=line("-"), Cy=line("-"))("news Ann Bob 6 1 power+1@party=target")
    assert values(table, "power") == powers


@pytest.mark.parametrize("effect", ["party=chosen", "power+1@party=chosen", "party=self", "party=Sun~1"])
def test_notation_is_never_taken_for_a_new_party(table, effect):
    assert table.election().refuses(f"news Ann Bob 6 1 {effect}", 2)["code"] == "bad_effect"


def test_the_targets_party_is_asked_for(table):
    error = table.election(Bob=line("")).refuses("news Ann Bob 6 1 party=target@self")
    assert "fill Bob/1 party=NAME" in error["message"]


def test_a_script_keeps_a_party_named_target(table):
    table.election()
    assert "party=:target" in remarks(table(table.script("news Ann Bob/1 6 1 party=target")))
    assert values(table.copy_by_export(), "party") == ["Sun", "target", "Star"]


def test_a_dealt_pack_has_one_spelling_for_each_party(table, tmp_path):
    sample = table.text("cards export --game election --pack sample")
    names = cycle(["國民黨", "KMT", "中國國民黨", "無黨"])
    pack = tmp_path / "mixed.toml"
    pack.write_text(re.sub(r'party = "[^"]*"', lambda _: f'party = "{next(names)}"', sample), "utf-8")
    table(f"election new Ann Bob Cy --deal --bot all --seed 1 --pack {pack.as_posix()}")
    for copy in (table, table.copy_by_export()):
        districts = copy("status")["districts"]
        assert {card["party"] for district in districts for card in district["candidates"]} == {"國民黨", "none"}
