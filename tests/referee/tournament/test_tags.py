import csv
import io
import shutil

import pytest

from referee.journal.codec import Codec
from referee.tournament.model.changes import STORED, Add, New, Rename, Tag
from referee.tournament.model.tournament import Tournament


@pytest.fixture
def event(table, tmp_path):
    (tmp_path / "roster.csv").write_text("Name,Club,Age\nA,North,Junior\nB,north,\nC,South,Junior\nD,South,-\nE,,\n")
    table("tournament new --game other --rounds 1 --seed 1 --table-size 5 --rank score")
    table("tournament add --from roster.csv --apart Club --tag Age", "tournament seat")
    table("tournament report r1t1 A=1 B=9 C=6 D=5 E=7")
    return table


def tags(table):
    return {row["player"]: row["tags"] for row in table("tournament standings")["standings"]}


def test_a_roster_gives_tags_and_only_some_are_kept_apart(event):
    assert tags(event)["A"] == {"Club": "North", "Age": "Junior"}
    assert (tags(event)["B"], tags(event)["E"]) == ({"Club": "North"}, {})
    assert event("tournament status")["apart"] == [["A", "B"], ["C", "D"]]
    rows = list(csv.DictReader(io.StringIO(event.text("tournament standings --csv")[1:])))
    assert [row["Club"] for row in rows] == ["North", "", "South", "South", "North"]


def test_a_tag_is_replaced_taken_off_renamed_and_undone(event):
    event("tournament tag e ＣＬＵＢ＝south", "tournament tag A B club=", "tournament rename E Eve")
    assert event("tournament status")["apart"] == [["C", "D", "Eve"]]
    assert event("tournament log")["entries"][-2]["command"] == "tag A B Club="
    event("tournament undo", "tournament undo")
    assert (tags(event)["B"], tags(event)["E"]) == ({"Club": "North"}, {"Club": "South"})


def test_teams_and_categories(event):
    def groups(options):
        return [(row["rank"], row["value"], row["score"]) for row in event(f"tournament standings {options}")["groups"]]

    assert groups("--by club") == [(1, "South", 11), (2, "North", 10)]
    assert groups("--by club --best 1") == [(1, "North", 9), (2, "South", 6)]
    assert groups("--by club --only age=junior") == [(1, "South", 6), (2, "North", 1)]
    assert "With no Club: E" in event.text("tournament standings --by club")
    juniors = event("tournament standings --only age=junior")["standings"]
    assert [(row["rank"], row["player"]) for row in juniors] == [(1, "C"), (2, "A")]


@pytest.mark.parametrize(
    "words",
    [
        "standings --by Team",
        "standings --best 2",
        "standings --only Age",
        "standings --only Age=Senior",
        "tag A B",
        "tag A =x",
        "tag Team=x",
        "tag Zoe Team=x",
        "tag A Team=",
    ],
)
def test_what_cannot_be_read(event, words):
    event.refuses(f"tournament {words}", 2)


def test_the_clubs_of_an_older_file_are_tags():
    stored = (
        '[{"is":"Add","players":["A","B","C"],"clubs":[["A","Club=X"],["B","Club=x"],["C","Club=Y"]]},'
        '{"is":"Add","players":[],"clubs":[["C","club=X"]],"left":[["B","Club=X"],["C","Club=Y"]]}]'
    )
    tournament = Tournament(New("other", 1, 4, "mix", 1, {}), Codec(STORED).decode(stored))
    assert tournament.kept_apart == [("A", "C")]
    assert tournament.tags.of("C") == {"Club": "X"}


def test_a_player_in_two_clubs_of_an_older_file_is_kept_from_both():
    first = Add(("A", "B", "C"), (("A", "Club=X"), ("B", "Club=X"), ("C", "Club=Y")))
    tournament = Tournament(New("other", 1, 4, "mix", 1, {}), [first, Add((), (("A", "Club=Y"),)), Rename("A", "Al")])
    assert sorted(map(sorted, tournament.kept_apart)) == [["Al", "B"], ["Al", "C"]]
    tournament.apply(Tag(("Al",), "Club", "Y"))
    assert sorted(map(sorted, tournament.kept_apart)) == [["Al", "C"], ["B"]]


def test_tags_and_struck_penalties_merge(event, tmp_path):
    shutil.copy(event.file, tmp_path / "other.db")
    event("tournament tag A Team=Red", "tournament rename B Bob")
    for words in ("tag B team=red", "adjust C score-1 --why x", "adjust B score-2 --why y", "adjust --remove 6"):
        event(f"-f other.db tournament {words}")
    event("merge other.db")
    assert tags(event)["Bob"] == {"Club": "North", "Team": "Red"}
    assert [made["player"] for made in event("tournament results")["adjustments"]] == ["C"]
    log = {entry["command"]: entry["n"] for entry in event("tournament log")["entries"]}
    (number,) = [n for command, n in log.items() if "score-2" in command]
    assert f"adjust --remove {number}" in log
    event("tournament tag E Team=Red", "-f other.db tournament tag E Team=Blue")
    assert event.refuses("merge other.db")["code"] == "conflict"


def test_clubmates_are_parted_after_a_cut(event):
    event("tournament set --table-size 2", "tournament tag B D Club=East", "tournament cut 4")
    tables = [set(seated["players"]) for seated in event("tournament seat")["tables"]]
    assert tables == [{"B", "C"}, {"E", "D"}]  # The snake alone has B and D, who are first and fourth, together.


def test_teams_and_categories_are_printed(event, tmp_path):
    def printed(options):
        event(f"tournament print out.html --what standings {options}")
        return (tmp_path / "out.html").read_text("utf-8")

    event("tournament tag B Club=<b>", "tournament adjust B score-1 --why secret")
    teams = printed("--by Club")
    assert teams.index("South") < teams.index("&lt;b&gt;") < teams.index("North")
    assert "secret" not in teams
    juniors = printed("--only Age=Junior")
    assert "Age=Junior" in juniors
    assert "<td>C " in juniors
    assert "<td>B " not in juniors
    event("tournament hold standings")
    held = printed("--by Club")
    event("tournament report r1t1 A=90 B=9 C=6 D=5 E=7")
    assert printed("--by Club") == held


def test_the_winner_of_a_category_is_not_called_the_champion(event):
    assert event.text("tournament standings --only age=junior").strip().endswith("First in Age=Junior: C")
