from referee.play.lines import RIGHT
from tests.keyboard import Keyboard


def test_a_nudge_gives_the_purpose_and_not_the_swap(table):
    keyboard = Keyboard(table)

    def player():
        yield "n"
        assert "Bring a mayor to b2, so that the president can step there." in keyboard.text
        assert "Hint: press" not in keyboard.text
        yield "h"
        assert "Hint: press ↓. Bring a mayor to b2" in keyboard.text

    table("escape new CM/PL")
    keyboard.play("play", player())


def test_the_end_of_a_game_names_the_wasted_swaps(table):
    keyboard = Keyboard(table)

    def player():
        yield from ("h", RIGHT)
        assert "Move 1" not in keyboard.text
        yield "w"
        assert "Move 1, a1-a2, cost 1 swap. b3-c3 was better." in keyboard.text
        assert "Move 3, c1-c2, cost 1 swap." in keyboard.text

    table("escape new LLL/CCC/MPM", "move a1-a2 b1-b2 c1-c2")
    keyboard.play("play", player())
