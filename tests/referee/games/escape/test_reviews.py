"""The review of a path, in `check` and at the end of a refereed game."""

# The president is two swaps from the exit along the bottom row, and the top row has nothing to do with it.
NEAR = "LLL/CCC/PMM"
DETOUR = [{"at": 1, "move": "a1-a2", "cost": 1, "better": "a3-b3"}]


def review(answer):
    return answer["fewest"], answer["left"], answer["wasted"]


def test_check_names_a_wasted_swap_and_a_better_one(table):
    assert review(table(f"escape check {NEAR} a3-b3 b3-c3")) == (2, 0, [])
    assert review(table(f"escape check {NEAR} a1-a2 a3-b3 b3-c3")) == (2, 0, DETOUR)
    assert "Move 1, a1-a2, cost 1 swap. a3-b3 was better." in table.text(f"escape check {NEAR} a1-a2 a3-b3 b3-c3")


def test_the_swaps_before_an_illegal_one_are_reviewed(table):
    answer = table(f"escape check {NEAR} a1-a2 a3-b3 b1-c1 b3-c3", code=1)
    assert (answer["outcome"], answer["at"]) == ("illegal", 3)
    assert review(answer) == (2, 1, DETOUR)


def test_a_capture_is_the_swap_that_lost_the_game(table):
    answer = table("escape check XLL/MCC/PMM a2-a3", code=1)
    assert review(answer) == (2, None, [{"at": 1, "move": "a2-a3", "cost": None, "better": "a3-b3"}])


def test_a_board_too_large_to_review_still_gets_its_ruling(table):
    line = "escape check LLLLL/LLLLL/LLLLL/LLLPM d4-e4"
    answer = table(line)
    assert (answer["outcome"], answer["reviewed"], answer["wasted"]) == ("escaped", False, None)
    assert "up to 16 squares" in table.text(line)


def test_a_refereed_game_is_reviewed_at_its_end_and_not_before(table):
    assert review(table(f"escape new {NEAR}", "move a1-a2 a3-b3")) == (None, None, None)
    assert "Move 1, a1-a2, cost 1 swap." in table.text("move b3-c3")
    assert review(table("status")) == (2, 0, DETOUR)
    assert "Move 1, a1-a2, cost 1 swap." in table.text("status")


def test_a_review_that_runs_out_of_time_leaves_the_ruling(table):
    answer = table("escape check PCML/CCLL/LMLC/MMXC a1-b1 --max-seconds 0.001", code=1)
    assert (answer["outcome"], answer["reviewed"], answer["wasted"]) == ("illegal", False, None)
