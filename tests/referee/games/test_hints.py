"""`hint` in a dealt game, and `hand` with no name."""

import pytest

ALONE = "new Ann Bob Cy --deal --seed 3 --bot Bob=random --bot Cy=random"
SHARED = "election new Ann Bob --deal --seed 3"


@pytest.mark.parametrize("kind", ["election", "island"])
@pytest.mark.parametrize("pack", ["sample", "wild"])
def test_every_hint_is_accepted_as_it_stands(table, kind, pack, thorough):
    answer = table(f"{kind} {ALONE} --pack {pack}")
    for _hint in range(1000 if thorough else 5):
        hint = table("hint")
        assert hint["player"] == "Ann"
        assert hint["message"]
        assert hint["revision"] == answer["revision"]
        answer = table(hint["command"])
        if answer["phase"] == "over":
            assert table.refuses("hint")["code"] == "game_over"
            break


def test_a_line_is_hinted_by_the_numbers_of_the_hand_and_nothing_changes(table):
    table(f"election {ALONE}")
    before = table.file.read_bytes()
    command, player, *numbers = table("提示")["command"].split()
    assert (command, player, sorted(numbers)) == ("place", "Ann", list("123456"))
    assert table("hand") == table("hand Ann")
    assert table.file.read_bytes() == before


def test_nobody_sees_another_persons_cards_without_asking(table):
    table(SHARED, "place Ann 1 2 3 4 5 6")
    assert "`hint Bob`" in table.refuses("hint", code=2)["message"]
    assert "`hand Bob`" in table.refuses("hand", code=2)["message"]
    assert "Ann has nothing to decide" in table.refuses("hint Ann")["message"]
    answer = table("place Bob 1 2 3 4 5 6")
    while answer["awaiting"] != "clarify":
        answer = table(table(f"hint {answer['turn']}")["command"])
    assert table("hint")["command"] in ("clarify yes", "clarify no")


def test_there_is_no_hint_for_a_bot_a_game_that_has_ended_or_physical_cards(table):
    table(f"election {ALONE}")
    assert "Bob is a bot" in table.refuses("hint Bob")["message"]
    table("report Ann=5 Bob=4 Cy=3")
    assert table.refuses("hint")["code"] == "game_over"
    table("undo", "abandon")
    assert "abandoned" in table.refuses("hint")["message"]
    table("election new Ann Bob")
    assert "`new --deal`" in table.refuses("hint")["message"]


def test_a_layout_is_still_for_escape(table):
    table(SHARED)
    assert table("hint PML LCC MLC --max-seconds 9") == table("escape hint PML/LCC/MLC")
    assert table.refuses("hint PML/LCC/MLZ", code=2)["code"] == "bad_layout"
