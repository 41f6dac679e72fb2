"""Seeded properties of random cards that ask, check and wait, and of dealt games with the `wild` pack."""

from random import Random

import pytest

from rulesets.election.notation.effects import parse_card_effects
from rulesets.packs import join_effects

EFFECTS = (
    *("power-2", "power+die", "power+2:die@all", "power-_", "level+1~2", "share+1:party=Sun/all", "power+1@power=..5"),
    *("withdraw", "return", "party=_", "swap=_", "power-1@_", "silent", "votes-1", "draw-2@owner", "mark=x~1"),
)
TESTS = ("party=Moon", "die=4..6", "_", "level=3..", "most=power", "self")
MOMENTS = ("round", "round~3", "withdrawn", "withdrawn@all~2", "count", "elected")
VALUES = {"amount": "2", "die": "4", "party": "Star", "target": "Cy/5", "answer": "yes"}


def random_card(rng):
    def clause():
        words = [rng.choice(EFFECTS)] if rng.random() < 0.6 else []
        if not words or rng.random() < 0.4:
            words += ["if", rng.choice(TESTS), rng.choice(EFFECTS)]
            words += rng.choice([[], ["else", rng.choice(EFFECTS)]])
        return words

    words = clause()
    for _ in range(rng.randrange(3)):
        words += ["when", rng.choice(MOMENTS), *clause()]
    return " ".join(words)


def answering(table, command):
    """Run the command, giving each value that it asks for. Return whether the rules allowed it."""
    while True:
        code, _out, _err = table.raw(command)
        if not code:
            return True
        error = table.refuses(command)
        if error["code"] != "missing_value":
            assert error["code"] == "bad_target"
            return False
        command += f" --with {VALUES[error['blank']]}"


def test_a_card_prints_back_to_itself():
    rng = Random(1)
    for _ in range(300):
        text = random_card(rng)
        assert join_effects(parse_card_effects(text)) == text


@pytest.mark.parametrize("seed", range(5))
def test_a_round_effect_happens_exactly_when_it_should(table, seed):
    rng = Random(seed)
    laid = rng.randint(1, 4)
    lasts = rng.choice([None, 1, 2, 3, 6])
    table.election()
    if laid > 1:
        table(f"round {laid}")
    table(f"news Ann Cy 6 when round{f'~{lasts}' if lasts else ''} power+1")
    due = range(laid + 1, laid + (lasts or 2))
    for number in range(laid + 1, 7):
        kinds = [event["event"] for event in table("round")["events"]]
        assert kinds.count("changed") == (number in due)


@pytest.mark.parametrize("seed", range(6))
def test_undo_amend_and_export_give_the_same_game(table, seed):
    rng = Random(seed)
    table.election()
    for number in (2, 4, 6):
        for player in ("Ann", "Bob"):
            answering(table, f"news {player} {rng.choice(['Ann', 'Bob', 'Cy'])} 6 {random_card(rng)}")
        assert answering(table, f"round {number}")
    assert answering(table, "count")
    while (awaited := table("status")["awaiting"]) is not None:
        assert answering(table, "count 5" if awaited == "die" else "count")
    status = table.content("status")
    assert table.copy_by_export().content("status") == status
    assert table.content("undo", "undo", "redo", "redo", "status") == status
    assert (
        table.content("amend 2 districts A:5:4 B:5:4 C:5:4 D:5:4 E:5:4 Z:5:4", "status")["scores"] == status["scores"]
    )


@pytest.mark.parametrize("seed", range(3))
def test_no_bot_is_refused_with_the_wild_pack(table, seed):
    bots = "--bot Ann=random --bot Bob=greedy --bot Cy=expert --bot Di=random"
    table(f"election new Ann Bob Cy Di --deal --pack wild {bots} --seed {seed}")
    status = table.content("status")
    assert status["phase"] == "over"
    assert table.copy_by_export().content("status") == status
