import json

import pytest

# P and M change places, and P is then on the exit.
OUT = "LL/PM"


@pytest.mark.parametrize("move", ["a2 b2", "a2 - b2", "A2,B2", "a2→b2", "ａ２ ｂ２", "b2 a2"])
def test_a_move_may_be_two_words(table, move):
    assert table(f"escape check {OUT} {move}")["outcome"] == "escaped"
    assert table(f"escape new {OUT}", f"move {move}")["command"] == "move a2-b2"


@pytest.mark.parametrize("moves", ["a1", "a1 b1 a2", "a1 a2-b2", "a2-b22"])
def test_half_a_move_is_refused(table, moves):
    assert table.refuses(f"escape check {OUT} {moves}", 2)["code"] == "bad_move"


@pytest.mark.parametrize(
    "layout",
    [
        "總統 市長 立委 立委 議員 議員 市長 立委 鄉民",
        "总统市长立委/立委议员议员/市长立委乡民",
        "總統、縣市長、立法委員 / 立 議 議 / M L X",
        "President Mayor Legislator Legislator Councillor Councilor Mayor Legislator Protester",
    ],
)
def test_cards_go_by_their_whole_names(table, layout):
    assert table(f"escape solve {layout}")["layout"] == "PML/LCC/MLX"


def test_a_pile_of_answers_is_marked_line_by_line(table, tmp_path):
    lines = [
        "# round 1",
        f"{OUT} a2-b2  # Ann",
        "",
        'PML/LXC/MLC,"a1-b1, b1-c1"',
        "PML/LCC/MLC\ta1 b1\ta1 c3",
        "P M L L C C M L C;a1-b1",
    ]
    (tmp_path / "answers").write_text("\n".join(lines), "utf-8")
    answers = map(json.loads, table.text("escape check --batch answers --json").splitlines())
    assert [(answer["line"], answer["outcome"], answer["at"]) for answer in answers] == [
        (2, "escaped", 1),
        (4, "caught", 1),
        (5, "illegal", 2),
        (6, "unfinished", None),
    ]
    assert table.text("escape check --batch answers").startswith("2  LL/PM  Escaped in 1 swap (S3).  The fewest")
    assert '"unfinished"' in table.text("escape check --batch answers --rule beside=side --json").splitlines()[3]


def test_a_pile_with_an_unreadable_line_names_it(table, tmp_path):
    (tmp_path / "answers").write_text(f"{OUT} a2-b2\n{OUT} a2-f6\n", "utf-8")
    good, bad = map(json.loads, table.text("escape check --batch answers --json", 2).splitlines())
    assert (good["outcome"], bad["error"]["line"]) == ("escaped", 2)
    assert table.refuses(f"escape check {OUT} --batch answers", 2)["code"] == "usage"
    assert table.refuses("escape check", 2)["code"] == "usage"
