"""A test for each rule of Escape, and its notation."""

import pytest

from rulesets.escape.notation import parse_layout


def check(table, words):
    code, _out, _err = table.raw(f"escape check {words}")
    answer = table(f"escape check {words}", code=code)
    assert code == (answer["outcome"] != "escaped")
    return answer["outcome"], answer["at"]


@pytest.mark.parametrize(
    ("layout", "standard"), [("PML/LCC/MLC", True), ("PML/LCX/MLC", True), ("PMM/MMM/MMM", False), ("PM", False)]
)
def test_s1_another_set_of_cards_gets_a_note(table, layout, standard):
    assert ("not the rulebook's" not in table.text(f"escape solve {layout}")) == standard


@pytest.mark.parametrize(
    ("move", "legal"),
    [
        ("a1-b1", True),
        ("b1-a1", True),
        ("b1-c1", True),
        ("c1-c2", True),
        ("a1-a2", False),
        ("b1-b2", False),
        ("b2-c2", False),
        ("b1-a2", False),
        ("c1-a2", False),
        ("a1-a1", False),
    ],
)
def test_s2_swaps(table, move, legal):
    assert check(table, f"PML/LCC/MLC {move}") == (("unfinished", None) if legal else ("illegal", 1))


def test_s3_the_exit(table):
    assert check(table, "LLL/CCC/PMM a3-b3 b3-c3") == ("escaped", 2)
    assert check(table, "LLL/CCC/PMM a3-b3") == ("unfinished", None)
    assert table("escape solve LLL/CCC/MMP")["swaps"] == 0


@pytest.mark.parametrize(("move", "outcome"), [("b2-c2", "unfinished"), ("b2-b1", "illegal"), ("b2-a2", "illegal")])
def test_s4_the_protester_swaps_only_with_councillors(table, move, outcome):
    assert check(table, f"PML/LXC/MLC {move}")[0] == outcome


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("PML/LXC/MLC a1-b1", "caught"),
        ("PML/LXC/MLC a1-b1 --rule beside=side", "unfinished"),
        ("PMX/LLC/MLC a1-b1 --rule beside=side", "caught"),
        ("PLL/MCX/MLC a1-a2", "unfinished"),
        ("PLL/MCX/MLC a1-a2 --rule beside=row", "caught"),
        ("PCX/MLL/MLC b1-c1", "unfinished"),
        ("PCX/MLL/MLC b1-c1 --rule caught=always", "caught"),
        ("PXC/MLL/MLC a1-a2 --rule caught=always", "unfinished"),  # the deal itself never catches
        ("LLL/CCX/MPM b3-c3", "caught"),
        ("LLL/CCX/MPM b3-c3 --rule exit=safe", "escaped"),
    ],
)
def test_s5_capture(table, words, outcome):
    assert check(table, words)[0] == outcome


@pytest.mark.parametrize(
    "text",
    [
        "pml/lcc/mlc",
        "PML LCC MLC",
        "PML, LCC, MLC",
        "PMLLCCMLC",
        "總市立/立議議/市立議",
        "总市立，立议议，市立议",
        "ＰＭＬ／ＬＣＣ　ＭＬＣ",
        "P M L / L C C / M L C",
    ],
)
def test_spellings_of_one_layout(text):
    assert str(parse_layout(text)) == "PML/LCC/MLC"


@pytest.mark.parametrize(
    "text",
    ["''", "PML/LC/MLC", "MML/LCC/MLC", "PPL/LCC/MLC", "PML/LQC/MLC", "PMMMMMM", "P/M/M/M/M/M/M/M/M", "PM./LCC/MLC"],
)
def test_malformed_layouts(table, text):
    table.refuses(f"escape solve {text}", 2)


@pytest.mark.parametrize("move", ["a1", "a1-d1", "a0-a1", "11-12"])
def test_malformed_moves(table, move):
    table.refuses(f"escape check PML/LCC/MLC {move}", 2)
