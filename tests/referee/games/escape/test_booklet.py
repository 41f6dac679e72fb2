import re

import pytest

from rulesets.escape.notation import parse_layout
from tests.solvers.escape.plain import DEFAULT, fewest


def printed(table, tmp_path, options=""):
    """The deals, and the page's rules, puzzles and answers."""
    deals = table(f"escape print book.html --seed 1 {options}")["deals"]
    body = (tmp_path / "book.html").read_text("utf-8").partition("<body>")[2]
    rules, _, rest = body.partition("</section>")
    puzzles, _, answers = rest.partition('<section class="answers">')
    return deals, rules, puzzles, answers


def test_the_puzzles_spread_from_easy_to_hard(table, tmp_path):
    deals, *_ = printed(table, tmp_path)
    ratings = [table(f"escape rate {deal['layout']}") for deal in deals]
    grades = [rating["grade"] for rating in ratings]
    assert [deal["grade"] for deal in deals] == grades
    assert [rating["bits"] for rating in ratings] == sorted(rating["bits"] for rating in ratings)
    assert (len(deals), grades[1::3]) == (12, ["easy", "medium", "hard", "expert"])


@pytest.mark.parametrize(
    "options", ["--size 2x3 --cards PMMLLC", "--size 6x6 --count 2", "--hard --count 2 --swaps 10"]
)
def test_each_printed_answer_solves_the_printed_board(table, tmp_path, options):
    deals, _rules, puzzles, answers = printed(table, tmp_path, options)
    drawn = ["".join(re.findall(r'class="card (.)"', part)) for part in puzzles.split('class="puzzle"')[1:]]
    paths = [re.findall(r"[a-f]\d-[a-f]\d", part) for part in answers.split('class="answer"')[1:]]
    assert drawn == [deal["layout"].replace("/", "") for deal in deals]
    assert not re.search(r"[a-f]\d-[a-f]\d", puzzles)
    for deal, path in zip(deals, paths, strict=True):
        assert table(f"escape check {deal['layout']} {' '.join(path)}")["outcome"] == "escaped"
        assert deal["optimal"] == ("6x6" not in options) == ("at most" not in puzzles)
        if deal["optimal"]:
            assert len(path) == fewest(parse_layout(deal["layout"]), DEFAULT)[0]


def test_the_rules_are_those_in_force(table, tmp_path):
    assert "protester" not in printed(table, tmp_path, "--count 1")[1]
    usual = printed(table, tmp_path, "--count 1 --hard")[1]
    other = printed(table, tmp_path, "--count 1 --hard --rule beside=side --rule caught=always --rule exit=safe")[1]
    for words in ("left or right", "after any swap", "president is safe"):
        assert words in other
        assert words not in usual


def test_its_seed_is_named_and_gives_the_same_booklet(table, tmp_path):
    seed = table("escape print one.html --count 2 --lang zh")["seed"]
    table(f"escape print two.html --count 2 --lang zh --seed {seed}")
    page = (tmp_path / "one.html").read_text("utf-8")
    assert page == (tmp_path / "two.html").read_text("utf-8")
    assert f"種子 {seed}" in page


def test_without_a_count_it_prints_as_many_as_there_are(table, tmp_path):
    deals, *_ = printed(table, tmp_path, "--swaps 18")
    assert [deal["layout"] for deal in deals] == ["PCM/CCL/MLL"]


def test_nothing_is_written_when_it_fails_and_the_path_is_checked_before_the_search(table, tmp_path):
    assert table("escape print book.html --swaps 18 --count 2", code=1)["deals"] == []
    assert table.refuses("escape print book.html --max-seconds 0", 5)["code"] == "out_of_time"
    assert table.refuses("escape print book.html --pattern ../.P", 2)["code"] == "bad_layout"
    table.refuses("escape print book.txt --max-seconds 0", 2)
    assert table.raw("escape print nowhere/book.html --max-seconds 0")[0] not in (0, 5)
    assert not list(tmp_path.glob("book*"))
