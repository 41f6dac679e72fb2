"""What a game's page says: the terminal's events, the right leader, and no secret."""

import re

import pytest

from referee.games.common.page import game_page, hand_page
from referee.games.escape import page as escape_page
from referee.games.escape import sentences
from referee.pages.frame import html
from rulesets.island import rules as island_rules
from solvers.escape.solver import Solver
from tests.referee.pages.reading import loaded, squeezed, text_of
from tests.table import CASES, running


def public(table):
    return text_of(game_page(loaded(table), is_live=True))


def private(table, player):
    return text_of(hand_page(loaded(table), player))


def in_english(words):
    return re.sub(r" [\u4e00-\u9fff]+", "", words)


def assert_tells(page, answer):
    """Headings and votes are drawn as a table, and notation is put in words. Every other line is there."""
    assert not re.search(r"`|--[a-z]|\w@\w|power[-+=]\d", page)
    for entry in answer.get("entries", [answer]):
        for event in entry["events"]:
            for line in event["message"].split("\n"):
                if event["event"] == "played":
                    assert f"{event['player']} plays {in_english(event['card'])}: " in page
                elif not re.match(r"District \d, |Votes: |.*`", line):
                    assert squeezed(line) in page or in_english(squeezed(line)) in page


@pytest.mark.parametrize("case", ["election-king", "island-three"])
def test_after_every_command_the_page_tells_what_the_terminal_did(table, case):
    lines = (CASES / f"{case}.ref").read_text("utf-8").splitlines()
    for command in (line for line in lines if line and not line.startswith("#")):
        answer = table(command)
        assert_tells(public(table), answer)
    assert answer["phase"] == "over"


def some_command(hand):
    player, task = hand["player"], hand["may"]["task"]
    if task == "place":
        return f"place {player} 6 5 4 3 2 1"
    if task == "role":
        return f"role {player} {hand['roles'][0]['number']}"
    return "clarify" if task == "clarify" else f"pass {player}"


def card_names(hand):
    return {card["name"] for pile in ("characters", "news", "roles", "events") for card in hand.get(pile, [])}


@pytest.mark.parametrize("kind", ["election", "island"])
def test_a_whole_dealt_game_tells_the_bots_turns_and_each_hand_to_its_owner_alone(table, kind):
    answer = table(f"{kind} new Ann Bob Cy --deal --seed 987654 --bot Cy")
    played_openly = ""
    while answer["phase"] != "over":
        played_openly += str(answer["entries"])
        hands = {player: table(f"hand {player}") for player in ("Ann", "Bob", "Cy")}
        page, anns = public(table), private(table, "Ann")
        assert_tells(page, answer)
        assert_tells(anns, answer)
        assert "987654" not in page + anns
        assert all(name in anns for name in card_names(hands["Ann"]))
        assert ("It is your turn." in anns) == bool(hands["Ann"]["may"]["task"])
        secrets = {name for hand in hands.values() for name in card_names(hand) if name not in played_openly}
        assert not [name for name in secrets if name in page]
        assert not [name for name in secrets - card_names(hands["Ann"]) if name in anns]

        hand = next(hand for hand in hands.values() if hand["may"]["task"])
        command = some_command(hand)
        if offer := re.search(r"role by its number: (\d+)", private(table, hand["player"])):
            command = f"hire {hand['player']} {offer[1]}"
        answer = table(command)
    assert_tells(public(table), answer)
    assert ("You win!" if "Ann" in answer["winners"] else "The game is over.") in private(table, "Ann")


def test_the_turns_that_a_command_ends_before_its_own_are_told_too(table):
    table("election new Ann Bob Cy --deal --seed 1 --bot Bob=random", "place Ann 1 2 3 4 5 6", "place Cy 1 2 3 4 5 6")
    answer = table("round 2")
    assert answer["entries"][0]["command"] == "pass Ann"
    assert_tells(public(table), answer)


@pytest.mark.parametrize("kind", ["election", "island"])
@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("abandon", "This game is abandoned."),
        ("leave Ann", "You have left this game."),
        ("report Ann=1 Bob=3 Cy=2", "The game is over."),
    ],
)
def test_a_hand_with_nothing_more_to_do_says_why(table, kind, command, call):
    table(f"{kind} new Ann Bob Cy --deal --seed 1")
    assert "tell the referee" in private(table, "Ann")
    table(command)
    assert call in private(table, "Ann")
    assert "tell the referee" not in private(table, "Ann")


def test_a_stuck_game_has_a_page_and_hands(table, monkeypatch):
    table("island new Ann Bob Cy --deal --seed 1")
    command = some_command(table("hand Ann"))
    table(command)
    step = island_rules.step
    monkeypatch.setattr(
        island_rules,
        "step",
        lambda state, action, strict: step(state, None if "role" in action.words() else action, strict),
    )
    assert "The game has stopped" in public(table)
    assert "The game has stopped" in private(table, "Bob")
    assert "tell the referee" not in private(table, "Bob")


def test_why_nobody_won_outlasts_a_note(table):
    table(running(CASES / "election-fifteen.ref"), "note tea")
    assert "Jo, Di, Eve, Fay tie for the most, so everybody loses." in public(table)


def test_a_swap_and_who_played_it_and_a_count_that_awaits_a_die(table):
    table.election()("news Ann Bob 6 swap=self")
    assert "Ann plays a news card." in public(table)
    assert "change places" in public(table)
    table("adjust council/1 power+9 --why test", "round 6", "count")
    assert "The count waits for a die, for the council of district 1." in public(table)


def worth_chart(table):
    """Its labels, from the top down."""
    curves = game_page(loaded(table), is_live=True).values["worth"].lines
    return [curve.label for curve in sorted(curves, key=lambda curve: curve.y)]


def test_the_chart_has_the_leader_of_status_after_leave_and_report(table):
    table.island()("event Ann cash+30")
    assert "Ann plays an event card." in public(table)
    assert worth_chart(table)[0].endswith("Ann")
    status = table("leave Ann", "status")
    worths = {f"{player['worth']} {player['name']}" for player in status["players"] if player["name"] != "Ann"}
    assert set(worth_chart(table)) == worths
    table("report Ann=1 Bob=20 Cy=300")
    assert worth_chart(table) == ["300 Cy", "20 Bob", "1 Ann"]


def test_a_game_with_no_view_of_its_own_has_a_general_page(pebbles):
    answer = pebbles("pebbles new Ann Bob", "take Ann 3")
    assert "Bob to play" in public(pebbles)
    assert_tells(public(pebbles), answer)


def test_a_game_of_another_kind_has_its_players_and_its_result(table):
    table("other new Ann Bob")
    assert "In play Player Ann Bob" in public(table)
    table("report Ann=1.5 Bob=7")
    assert "Won by Bob. Player Score Bob 7 Ann 1.5" in public(table)


def test_a_live_way_out_starts_from_here_and_names_the_squares(table):
    move = table("escape new PCM/CCL/MLL", "hint")["move"]
    layout = table(f"move {move}")["layout"]
    assert f"{layout}: the shortest escape takes 17 swaps." in public(table)
    assert re.search(r"now a b c 1 \w \w \w 2 \w \w \w 3 ", public(table))
    assert '<details id="way-out"' in html(game_page(loaded(table), is_live=True))


@pytest.mark.parametrize("moves", [[], ["move a1-b1"]], ids=["in play", "caught"])
def test_a_live_page_of_a_large_board_starts_no_search(table, monkeypatch, moves):
    table("escape new PMXCL/CLCLM/CLMCL", *moves)
    sentences._search.cache_clear()
    escape_page._solve.cache_clear()
    monkeypatch.delattr(Solver, "solve")
    assert "too large to solve" in public(table)
    assert ("The game is lost." in public(table)) == bool(moves)


def test_ghost_island_is_numbered_by_rank_and_its_leader_is_marked(table):
    table("island new A B C D", *(f"role {player} {n}:1:3:1" for n, player in enumerate("ABCD", 1)))
    assert "in the lead" not in public(table)
    table("adjust cash+9@D cash+4@B cash+4@C --why coins")
    assert re.search(r"1 D in the lead \d+ \d+ 2 B \d+ \d+ 2 C \d+ \d+ 4 A ", public(table))


def test_house_rules_and_copied_effects_are_in_plain_words(table):
    table("election new A B --rule first=rotate --rule hand=3")
    assert "each round starts one seat on, a player draws up to 3 news cards" in public(table)
    table("abandon")
    table.election()("news Ann Bob 6 power-1@party=Nobody --card Storm", "news Ann Bob 6 copy")
    assert "The last card is copied" in public(table)
    assert "@" not in public(table)
