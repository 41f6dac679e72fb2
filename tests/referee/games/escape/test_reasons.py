"""The words of the reason for a "no"."""

import pytest


@pytest.mark.parametrize(
    ("words", "reach", "saying"),
    [
        ("PXM/LMC/LLC --rule caught=always", "a1", "No swap is safe. Caught after: a2-b2, b2-b3, b3-c3."),
        ("PMM/XLC/LLC --rule caught=always --rule beside=row", "a1 b1 c1 a2 b2 c2", "enter the other's row"),
        ("PMM/LLL/MXL", "a1 b1 c1 a2 c2", "he must step to b2, a3 or c3"),
        ("PMC/CCC/LCC", "a1 b1 a2", "no mayor can be brought to c1 while he is on b1"),
        ("PLC/CLL", "a1", "only with a mayor, and there is none"),
    ],
)
@pytest.mark.parametrize("command", ["solve", "hint", "rate"])
def test_a_no_says_why(table, command, words, reach, saying):
    assert table(f"escape {command} {words}", code=1)["reach"] == reach.split()
    assert saying in " ".join(table.text(f"escape {command} {words}", code=1).split())


def test_a_board_too_large_for_a_reason_still_gets_its_no(table):
    line = "escape solve PLLL/LLLL/LLLL/LLLL"
    answer = table(line, code=1)
    assert (answer["solvable"], answer["reach"]) == (False, None)
    assert "up to 12 squares" in table.text(line, code=1)
