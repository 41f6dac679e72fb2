"""`why`, and `log` with a range or a subject."""

from random import Random

import pytest

import referee
from referee.cli.completion import complete
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from tests.table import DISTRICTS, LINES

SEATS = ("Ann", "Bob", "Cy")
NEWS = (
    *("power-3", "power+4", "power+3~1", "power-2@all", "withdraw", "return", "swap=self", "swap=Cy/5", "level+1~2"),
    *("when round~3 power+1", "when count power-4", "when elected votes+1", "copy", "cancel", "party=Sun", "votes-1"),
)
EVENTS = (
    *("gold+4", "oil-5 tech+3", "cash+9", "take.cash=7@others", "take.gold=1@others", "hold.oil+1", "copy", "cancel"),
    *("when settle~2 gold+2", "when end cash+6", "cash+30 when settle cash-35", "when turn@others~1 oil+1"),
)


def tries(file, line):
    """Run a command, and say whether the rules allowed it."""
    try:
        file.run(line)
    except referee.RefereeError as error:
        assert error.exit_code == 3, error
        return False
    return True


def random_election(file, rng):
    for line in ("election new Ann Bob Cy", DISTRICTS, *(f"place {player} {LINES[player]}" for player in SEATS)):
        file.run(line)
    for number in range(1, 7):
        if number > 1:
            file.run(f"round {number}")
        for player in [player for player in SEATS for _ in range(rng.randrange(3))]:
            news = f"news {player} {rng.choice(SEATS)} 6"
            if rng.random() < 0.7:
                tries(file, f"{news} 1 {rng.choice(NEWS)}")
            elif tries(file, news):
                tries(file, "clarify 1")
                assert tries(file, f"effect {rng.choice(NEWS)}") or tries(file, "effect none")
    file.run("count")
    while file.run("status")["awaiting"]:
        file.run(f"count {rng.randint(1, 6)}")


def random_island(file, rng):
    file.run("island new Ann Bob Cy")
    for n, player in enumerate(SEATS, 1):
        file.run(f"role {player} {n}:2:1:2")
    for number in range(1, 6):
        for n, player in enumerate(SEATS, 1):
            good = rng.choice(["gold", "oil", "tech"])
            lines = [f"event {player} {rng.choice(EVENTS)}", f"skill {player} {rng.choice(EVENTS)}"]
            lines += [
                f"buy {player} {good}",
                f"sell {player} {good}",
                f"vote {player} {rng.choice(['blue', 'green'])} 1",
            ]
            for line in sorted(rng.sample(lines, 3), key=lines.index):
                tries(file, line)
            if number < 5:
                file.run(f"hire {player} {3 * number + n}:2:1:2:0")
        file.run("settle")


def plays_in(entries):
    """Find each play's first and last entry from the log's commands alone."""
    spans = []
    for entry in entries:
        word = entry["command"].split()[0]
        if word in ("news", "event", "skill", "buy", "sell", "vote"):
            spans.append([entry["n"], entry["n"]])
        elif word in ("clarify", "effect"):
            spans[-1][1] = entry["n"]
    return spans


def compared_with_amend(play, seed):
    """Check one random game, and return how many of its plays were decisive, and how many undecided."""
    with referee.open() as file:
        play(file, Random(seed))
        answer = file.run("why")
        winners = file.run("status")["winners"]
        decisive, undecided = {}, []
        for first, last in plays_in(file.run("log")["entries"]):
            if not tries(file, f"amend {first}-{last} --delete"):
                undecided.append(first)
                continue
            status = file.run("status")
            file.run("undo")
            if status["phase"] != "over":
                undecided.append(first)
            elif status["winners"] != winners:
                decisive[first] = status["winners"]
    assert {one["n"]: list(one["winners"]) for one in answer["decisive"]} == decisive
    assert [one["n"] for one in answer["undecided"]] == undecided
    return len(decisive), len(undecided)


@pytest.mark.parametrize("play", [random_election, random_island])
def test_decisive_and_undecided_are_what_deleting_each_play_gives(play):
    decisive, undecided = zip(*(compared_with_amend(play, seed) for seed in range(4)), strict=True)
    assert any(decisive)
    assert any(undecided)


def added_up(answer):
    figures = {}
    for step in answer["steps"]:
        assert step["message"]
        for change in step["changes"]:
            assert figures.get(change["figure"]) == change["old"]
            figures[change["figure"]] = change["new"]
    return {figure: value for figure, value in figures.items() if value is not None}


@pytest.mark.parametrize("seed", range(4))
def test_the_steps_of_an_election_add_up_to_the_board(seed):
    with referee.open() as file:
        random_election(file, Random(seed))
        status = file.run("status")
        for number, district in enumerate(status["districts"], 1):
            for card in district["candidates"]:
                place = f"{card['player']}/{number}"
                figures = added_up(file.run(f"why {place}"))
                assert figures["place"] == place
                assert [figures[key] for key in ("power", "level", "party")] == [
                    card[key] for key in ("power", "level", "party")
                ]
        assert {player: added_up(file.run(f"why {player}"))["votes"] for player in SEATS} == status["scores"]


@pytest.mark.parametrize("seed", range(4))
def test_the_steps_of_ghost_island_add_up_to_the_board(seed):
    with referee.open() as file:
        random_island(file, Random(seed))
        status = file.run("status")
        for player in status["players"]:
            held = {good: n for good, n in player["goods"].items() if n}
            assert added_up(file.run(f"why {player['name']}")) == {
                "cash": player["cash"],
                "worth": player["worth"],
                **held,
            }
        for good, price in status["prices"].items():
            assert added_up(file.run(f"why {good}")) == {"price": price}


def powers(answer):
    changes = [(step["n"], change) for step in answer["steps"] for change in step["changes"]]
    return [(n, change["new"]) for n, change in changes if change["figure"] == "power"]


def test_a_card_is_followed_through_a_swap_a_cancel_a_lapse_and_a_waiting_effect(table):
    table.election()
    table("news Ann Bob 6 1 power+3~1", "news Ann Bob 6 1 power-1", "news Ann Bob 6 1 cancel")  # These are 6 to 8.
    table("news Ann Bob 6 1 when round power+2 --card Rally", "news Ann Bob 6 1 swap=Cy/5", "news Ann Cy 1", "round")
    answer = table("why Cy/5")
    assert powers(answer) == [(4, 6), (6, 9), (7, 8), (8, 9), (12, 8)]
    assert [step["n"] for step in answer["steps"]] == [4, 6, 7, 8, 9, 10, 12]
    assert "cancelled" in answer["steps"][3]["message"]
    assert "Rally (#9)" in answer["steps"][-1]["message"]
    assert powers(table("why Bob/1")) == [(5, 2)]


def test_a_players_place_has_its_rule_and_margin(table):
    table.election()
    table("round 6", "count 1=1 2=1 3=1 4=1 5=1 6=1 --force test")  # Ann has 2 + 2 + 2 + 1 votes, and the others 2.
    placings = [table(f"why {player}")["placing"] for player in SEATS]
    assert [(one["place"], one["margin"], one["rule"]) for one in placings] == [
        (1, 5, "E12"),
        (2, -5, "E12"),
        (2, -5, "E12"),
    ]


def test_a_tie_in_worth_is_explained(table):
    table.island("", roles=("1:1:0:2", "2:1:0:1", "3:1:0:3"))
    table(*["settle --force test"] * 5)
    placing = table("why Ann")["placing"]
    assert (placing["place"], placing["margin"], placing["rule"]) == (2, 0, "G14")
    assert "lower conscience: Ann 2, Bob 1, Cy 3" in placing["message"]


def test_a_reported_game_was_decided_by_its_report(table):
    table("other new Ann Bob Cy", "report Ann=5 Bob=3.5 Cy=1", "note done")
    assert "#2 report" in table.text("why")
    assert table("why")["decisive"] == []
    answer = table("why Bob")
    assert ([step["n"] for step in answer["steps"]], answer["placing"]["margin"]) == ([2], -1.5)


def test_the_log_takes_a_range_and_a_subject(table):
    table.election()
    table("news Ann Bob 1", "news Ann Cy 6 1 power-1", "news Bob Ann 6 1 power-1@Cy")

    def numbers(options):
        return [entry["n"] for entry in table(f"log {options}")["entries"]]

    assert numbers("2..4") == numbers("2-4") == numbers("２．．４") == [2, 3, 4]
    assert (numbers("7.."), numbers("..2"), numbers("3")) == ([7, 8], [1, 2], [3])
    assert numbers("--about Cy/1") == [5, 7, 8]
    assert numbers("--about Bob/1") == [4, 6]
    assert numbers("1..7 --about Cy/1 --last 1") == [7]
    assert "No such entry" in table.text("log 1..2 --about Cy/1")
    for outside in ("0..3", "5..9", "9.."):
        assert "has 8 entries" in table.refuses(f"log {outside}", 2)["message"]
    assert "2..4" in table.refuses("log 4..2", 2)["message"]
    assert "--about" in table.refuses("log Bob", 2)["message"]


def test_an_unknown_subject_gets_the_nearest_names(table):
    table.island()
    assert "Nearest: gold" in table.refuses("why gild", 2)["message"]
    assert "Nearest: Bob" in table.refuses("log --about Bib", 2)["message"]
    assert table("why 黃金")["subject"] == "gold"
    assert table.refuses("why")["code"] == "wrong_phase"


@pytest.mark.parametrize("kind", ["election", "island"])
def test_a_dealt_game_tells_nothing_of_the_hands(kind):
    def told(seed):
        with referee.open() as file:
            file.run(f"{kind} new Ann Bob Cy --deal --seed {seed}")
            if kind == "election":
                file.run("place Ann 1 2 3 4 5 6")
                assert not tries(file, "why Ann/1")
            return [file.run(f"{command} {player}").text for command in ("why", "log --about") for player in SEATS]

    assert told(1) == told(2)


def test_a_finished_dealt_game_has_steps_but_no_decisive_plays(table):
    table("island new Ann Bob Cy --deal --seed 1 --bot Ann=random --bot Bob=random --bot Cy=random")
    assert table.refuses("why")["code"] == "dealt_game"
    assert added_up(table("why Ann"))["worth"] == table("status")["players"][0]["worth"]


def test_a_note_inside_a_play_does_not_split_it(table):
    table.election()
    table("news Ann Bob 6", "note 'which card?'", "clarify 1", "effect votes+9", "round 6")
    table("count 1=1 2=1 3=1 4=1 5=1 6=1 --force test")
    assert [(one["entries"], one["winners"]) for one in table("why")["decisive"]] == [([6, 8, 9], ["Ann"])]


def test_escape_was_decided_by_its_last_move(table):
    table("escape new PML/LCC/MLC")
    moves = table("escape solve PML/LCC/MLC")["moves"]
    table(*(f"move {move}" for move in moves))
    assert f"#{len(moves) + 1} move" in table.text("why")
    assert table("why player")["steps"][-1]["n"] == len(moves) + 1


def test_completion_offers_the_subjects_of_the_game_in_use(table):
    def offered(words, partial):
        session = Session(Options(str(table.file)), kinds)
        try:
            return complete(session, words, partial)
        finally:
            session.database.close()

    table.election(Bob="b:6:4:Moon:40:Lin r:9:4 b:5:4 y:3:4 y:3:4 y:3:4")
    assert offered(["why"], "L") == ["Lin"]
    assert offered(["why"], "Cy/") == [f"Cy/{district}" for district in range(1, 7)]
    table("abandon", "island new Ann Bob Cy")
    assert offered(["log", "--about"], "go") == ["gold"]
