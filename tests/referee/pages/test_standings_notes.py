"""What the wall and the printout say about a cut and a penalty."""

import pytest

EVENT = (
    "tournament new --game other --rounds 1 --rank score",
    "tournament add A B C D",
    "tournament seat",
    "tournament report r1t1 A=40 B=30 C=20 D=10",
    "tournament adjust D score-1 --why secret",
    "tournament cut 2",
    "tournament seat",
    "tournament report r2t1 A=1 B=2",
)


@pytest.mark.parametrize("command", ["page out.html", "tournament print out.html --what standings"])
def test_a_page_has_the_terminals_notes_and_labelled_columns(table, tmp_path, command):
    table(*EVENT, command)
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "Those who made a cut come first" in page
    assert "With penalties or bonuses: D" in page
    assert "Score since cut" in page
    assert "secret" not in page


def test_each_figure_since_the_cut_has_its_column(table):
    table(*EVENT)
    headings, _rule, first = table.text("tournament standings").splitlines()[1:4]
    assert headings.split() == ["Rank", "Player", "Played", "Score", "Cut", "Score", "since", "cut"]
    assert first.split() == ["1", "B", "2", "32", "top", "2", "2"]
