import csv
import io

import pytest


def play(table, **scores):
    """Seat a round, and report these scores at whichever tables the players have."""
    for seated in table("tournament seat")["tables"]:
        table(f"tournament report {seated['game']} " + " ".join(f"{p}={scores[p]}" for p in seated["players"]))


def start(table, options="", rounds=1):
    table(f"tournament new --game other --seed 1 --rounds {rounds} --table-size 5 {options}")
    table("tournament add Ann Bob Cy Di Eve")
    play(table, Ann=10, Bob=6, Cy=6, Di=0.5, Eve=-2.5)


def column(table, key, options=""):
    return {row["player"]: row[key] for row in table(f"tournament standings {options}")["standings"]}


def test_the_keys_of_one_table(table):
    start(table, "--rank ＳＣＯＲＥ＋名次分，share --place-points 5,3,2,-1")
    assert column(table, "place_points") == {"Ann": 5, "Bob": 2.5, "Cy": 2.5, "Di": -1, "Eve": 0}
    assert column(table, "share") == {"Ann": 0.5, "Bob": 0.3, "Cy": 0.3, "Di": 0.025, "Eve": -0.125}
    assert column(table, "rank") == {"Ann": 1, "Bob": 2, "Cy": 2, "Di": 4, "Eve": 5}
    assert "2 Bob 1 6.0 2.5 8.5 0.3000" in " ".join(table.text("tournament standings").split())
    last = list(csv.DictReader(io.StringIO(table.text("tournament standings --csv")[1:])))[-1]
    assert (last["score"], last["score+place_points"]) == ("-2.5", "-2.5")


def test_a_plain_event_has_the_seven_columns_of_csv(table):
    table("tournament new --game election --rounds 1 --seed 1", "tournament add Ann Bob")
    play(table, Ann=3, Bob=1)
    assert table.text("tournament standings --csv") == (
        "\ufeffrank,player,played,wins,points,opponents,dropped\n1,Ann,1,1,1.0,0.0,0\n2,Bob,1,0,0.0,1.0,0\n"
    )


def test_tenths_add_up_exactly_and_a_shared_first_place_is_pointed_out(table):
    table("tournament new --game other --rounds 2 --rank score", "tournament add Ann Bob")
    play(table, Ann=0.1, Bob=0.3)
    assert not table("tournament standings")["finished"]
    play(table, Ann=0.2, Bob=0)
    assert "first place is shared: Ann, Bob" in table.text("tournament standings")
    assert column(table, "rank", "--round 1") == {"Bob": 1, "Ann": 2}
    table.refuses("tournament standings --round 3")
    table("tournament set --rank score,lot")
    assert sorted(column(table, "rank").values()) == [1, 2]


def test_a_player_s_sums_add_up_to_their_row(table):
    start(table, "--place-points 5,3,2,1", rounds=2)
    play(table, Ann=1, Bob=7, Cy=2, Di=3, Eve=4)
    table("tournament adjust bob place-points-1.5 --why late", "tournament adjust Bob points+1 --why kind")
    bob = table("tournament player Bob")
    assert (bob["wins"], bob["points"], bob["score"], bob["place_points"]) == (1, 2.625, 13, 6)
    for key in ("wins", "points", "score", "share", "place-points"):
        field = key.replace("-", "_")
        adjusted = sum(made["amount"] for made in bob["adjustments"] if made["key"] == key)
        assert sum(game[field] for game in bob["tables"]) + adjusted == pytest.approx(bob[field])
        assert column(table, field)["Bob"] == bob[field]
    met = [other["points_a_game"] for game in bob["tables"] for other in game["opponents"]]
    assert sum(met) / 8 == pytest.approx(bob["opponents"])
    assert "Place points -1.5: late" in table.text("tournament player Bob")


def test_a_guest_has_no_rank_until_it_is_taken_back(table):
    start(table)
    table("tournament guest Ann")
    assert column(table, "rank") == {"Ann": None, "Bob": 1, "Cy": 1, "Di": 3, "Eve": 4}
    table.refuses("tournament guest Ann")
    table("tournament guest Ann --off")
    assert column(table, "rank")["Ann"] == 1


def test_a_final_ranks_above_the_rest_and_a_tie_in_it_goes_by_the_cut(table):
    start(table)
    table("tournament guest Bob", "tournament drop Cy")
    made = table("tournament cut 3")
    assert (made["players"], made["passed_over"], made["rounds"]) == (["Ann", "Di", "Eve"], ["Bob", "Cy"], 2)
    play(table, Ann=1, Di=1, Eve=2)
    assert column(table, "rank") == {"Eve": 1, "Ann": 2, "Di": 3, "Bob": None, "Cy": 4}
    assert "The event is over. Eve is first." in table.text("tournament standings")


def test_what_a_cut_refuses(table):
    start(table, rounds=2)
    assert table.refuses("tournament cut 1")["code"] == "player_count"
    assert table.refuses("tournament cut 6")["code"] == "player_count"
    tie = table.refuses("tournament cut 2")
    assert (tie["code"], tie["players"]) == ("tied", ["Bob", "Cy"])
    made = table("tournament cut 2 --lots")
    assert made["players"] == ["Ann", made["drawn"][0]]
    assert table("tournament undo", "tournament cut 2 --lots") == made | {"revision": 6}
    table("tournament seat")
    assert table.refuses("tournament cut 2")["code"] == "tables_open"
    assert table.refuses("tournament set --rounds 1")["code"] == "wrong_phase"


@pytest.mark.parametrize(
    "words",
    [
        "set",
        "set --rank ''",
        "set --rank wins,wins",
        "set --rank score+lot",
        "set --place-points 5,,1",
        "set --place-points 1.2345",
        "set --place-points 1e3",
        "set --table-size 0",
        "set --table-size 16",
        "set --title ''",
        "adjust Ann score --why x",
        "adjust Ann score-0 --why x",
        "adjust Ann share+1 --why x",
        "adjust Ann score-1",
        "player Nobody",
    ],
)
def test_what_cannot_be_read(table, words):
    start(table)
    table.refuses(f"tournament {words}", 2)
