"""What `hand` says that a player may do."""


def test_only_the_player_who_is_awaited_has_a_task(table):
    table("election new Ann Bob --deal --seed 1", "place Bob 1 2 3 4 5 6")
    assert table("hand Ann")["may"] == {"task": "place", "targets": []}
    assert table("hand Bob")["may"] == {"task": None, "targets": []}
    table("place Ann 1 2 3 4 5 6")
    assert table("hand Ann")["may"] == {"task": "news", "targets": ["Ann/1", "Bob/1"]}
    assert table("hand Bob")["may"] == {"task": None, "targets": []}


def test_no_target_is_offered_that_has_withdrawn_or_after_a_boom(table):
    table("election new Ann Bob --deal --seed 1", "place Ann 1 2 3 4 5 6", "place Bob 1 2 3 4 5 6")
    table("adjust Bob withdraw --why test")
    assert table("hand Ann")["may"]["targets"] == ["Ann/1"]
    table("adjust Ann boom --why test")
    assert table("hand Ann")["may"] == {"task": "news", "targets": []}
