"""A refereed game of Escape."""


def test_a_solo_game_rules_on_each_swap_and_compares_with_the_fewest(table):
    table("escape new LLL/CCC/PMM --player Ann")
    table.refuses("move a3-b3 a1-b1", rule="S2")
    table.refuses("leave Ann")
    hint = table("hint")
    assert (hint["move"], hint["swaps"]) == ("a3-b3", 2)
    assert table("move a1-a2")["fewest"] is None
    answer = table("move a3-b3 b3-c3")
    assert (answer["phase"], answer["winners"], answer["swaps"], answer["fewest"]) == ("over", ["Ann"], 3, 2)
    assert table.refuses("move a1-a2")["code"] == "game_over"
    assert table.copy_by_export()("status") == table("status")
    assert table.refuses("amend 1 escape new PM/ML")["entry"] == 3


def test_capture_ends_a_solo_game_until_it_is_undone(table):
    answer = table("escape new PML/LXC/MLC", "move a1-b1")
    assert (answer["phase"], answer["outcome"], answer["winners"]) == ("over", "caught", [])
    assert table("hint", code=1)["move"] is None
    assert table("undo")["awaiting"] == "move"
    table.refuses("move b1-b2", rule="S4")


def test_a_random_deal_follows_its_seed_and_following_hints_wins(table):
    first, second = (table(f"escape new --hard --seed 5 --rule caught=always --name {name}")["layout"] for name in "ab")
    assert first == second
    assert sorted(first) == sorted("PMM/LLL/CCX")
    while move := table("hint -t a")["move"]:
        answer = table(f"move {move} -t a")
    assert (answer["outcome"], answer["swaps"]) == ("escaped", answer["fewest"])


def test_moves_after_the_end_are_ignored_and_each_event_has_its_facts(table):
    table("escape new PCL/MLX/MLC", "move b1-c1")
    events = table("move a1-a2 b1-c1")["events"]
    assert [(event["event"], event["first"]) for event in events] == [("swapped", 2)]

    table("abandon", "escape new PML/LXC/MLC")
    swapped, caught, ignored, result = table("move a1-b1 c1-c2 a1-c3")["events"]
    assert (swapped["moves"], swapped["layouts"]) == (["a1-b1"], ["PML/LXC/MLC", "MPL/LXC/MLC"])
    assert (caught["rule"], caught["square"], caught["protester"]) == ("S5", "b1", "b2")
    assert ignored["words"] == "c1-c2 a1-c3"
    assert (result["outcome"], result["swaps"], result["deal"]) == ("caught", 1, "PML/LXC/MLC")
    assert table("status")["moves"] == ["a1-b1"]
