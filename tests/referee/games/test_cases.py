"""Whole games: the cases, the examples, and the files that releases have written."""

import shutil

import pytest

from tests.table import CASES, ROOT, running, stated_results

GAMES = [*sorted(CASES.glob("*.ref")), *sorted((ROOT / "examples").glob("*.ref"))]


def results(status):
    districts, players = status.get("districts", ()), status.get("players", ())
    return status | {
        "seats": [district["winner"] for district in districts],
        "councils": [district["council"] for district in districts],
        "cash": {player["name"]: player["cash"] for player in players},
        "worth": {player["name"]: player["worth"] for player in players},
    }


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_game_ends_as_its_last_lines_say_and_survives_export_and_deep_undo(table, path):
    table(running(path))
    status, stated, log = table.content("status"), stated_results(path), table.content("log")
    assert status["phase"] == "over"
    assert stated
    assert {key: results(status)[key] for key in stated} == stated

    copy = table.copy_by_export()
    assert (copy.content("status"), copy.content("log")) == (status, log)

    changes = len(log["entries"]) - 1
    table(f"undo {changes}")
    assert len(table.log()) == 1
    table.refuses("undo")
    table(f"redo {changes}")
    assert (table.content("status"), table.content("log")) == (status, log)


def test_a_file_of_format_1_opens_whole_and_plays_on(table):
    """Never write this fixture again: a later format gets a file and a test of its own."""
    shutil.copy(ROOT / "tests/fixtures/format-1.db", table.file)
    assert table("status -t finished")["scores"] == {"Ann": 4, "Bob": 2, "Cy": 2, "Di": 2}
    assert table("status -t dropped")["phase"] == "abandoned"
    assert table("status -t election")["awaiting"] == "effect"
    table("redo -t election", "round 6 -t election")
    assert table("count 6 6 -t election")["winners"] == ["Ann"]
    assert [player["cash"] for player in table("hire Ann -t island", "status -t island")["players"]] == [56, 15, 64, 65]
    assert {"Lin", "Brawl", "Wang", "Windfall"} < {card.get("name") for card in table("cards list")["cards"]}
    assert table("event Bob --card typhoon -t island")["command"].startswith("event Bob construction+2")
    assert len(table("hand Ann -t dealt-election")["news"]) == 6
    assert table("status -t dealt-island")["phase"] == "over"
    assert table("move b3-c3 -t escape")["winners"] == ["Ann"]
    assert table("status -t reported")["winners"] == ["Bob"]
    assert table("tournament status")["open"] == ["r1t2"]
    seated = table("abandon -t r1t2", "tournament seat")["tables"]
    assert sorted(name for seats in seated for name in seats["players"]) == ["Ann", "Bob", "Di", "Eve", "Fay", "Gus"]
    for game in table("games")["games"]:
        assert table.copy_by_export(f"-t {game['game']}").content("status") == table.content(
            f"status -t {game['game']}"
        )


def test_the_script_that_wrote_format_1_still_runs(table):
    table(running(ROOT / "tests/fixtures/format-1.ref"))
    fresh = {game["game"]: table.content(f"status -t {game['game']}") for game in table("games")["games"]}
    shutil.copy(ROOT / "tests/fixtures/format-1.db", table.file)
    # Bots may come to play better, and seats to be shared out otherwise.
    typed = [game for game in fresh if not game.startswith(("dealt", "r1"))]
    assert [table.content(f"status -t {game}") for game in typed] == [fresh[game] for game in typed]
