import csv
import io
import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from referee.journal.headers import TableResult
from referee.tournament.model.changes import Add, New, Seat
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring.standings import standings
from rulesets.game import Outcome, places
from tests.solvers.seating.test_seating import repeats
from tests.table import DISTRICTS, LINES, Table


def start(table, players, options="--rounds 3", kind="election"):
    names = players if isinstance(players, str) else " ".join(f"P{n}" for n in range(players))
    table(f"tournament new --game {kind} --seed 1 {options}", f"tournament add {names}")
    return table


def seats(answer):
    return [seated["players"] for seated in answer["tables"]]


def play_round(table):
    """Each player scores their own number, so that the standings are known."""
    answer = table("tournament seat")
    lines = (
        f"tournament report {t['game']} " + " ".join(f"{p}={p[1:]}" for p in t["players"]) for t in answer["tables"]
    )
    table(table.script("\n".join(lines)))
    return answer


def rows(table, *keys):
    return [tuple(row[key] for key in keys) for row in table("tournament standings")["standings"]]


def spread(names, players):
    counts = Counter(names)
    return max(counts.values(), default=0) - min(counts[f"P{n}"] for n in range(players))


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(15, 3, 7), (16, 4, 5), (20, 4, 5), (25, 5, 6), (32, 4, 8), (49, 7, 8), (23, 4, 4), (37, 5, 4)],
)
def test_no_pair_meets_twice_and_small_tables_and_first_seats_go_round(table, players, size, rounds):
    start(table, players, f"--rounds {rounds} --table-size {size}")
    played = [seats(play_round(table)) for _ in range(rounds)]
    assert repeats(played) == 0
    assert spread((name for tables in played for names in tables if len(names) < size for name in names), players) <= 1
    assert spread((names[0] for tables in played for names in tables), players) <= 1
    assert table.refuses("tournament seat")["code"] == "game_over"


@pytest.mark.parametrize("players", [5, 7, 10, 13])
def test_small_tables_go_round_where_repeats_cannot_be_avoided(table, players):
    start(table, players, "--rounds 5")
    answers = [play_round(table) for _ in range(5)]
    played = [*map(seats, answers)]
    assert (
        spread(
            (name for tables in played for names in tables if len(names) < len(tables[0]) for name in names), players
        )
        <= 1
    )
    assert sum(answer["repeats"] for answer in answers) == repeats(played)


def test_the_seed_alone_decides_the_seating(table, tmp_path):
    """These seats must be the same on every machine and Python."""
    assert seats(start(table, 6, "--rounds 2 --table-size 3")("tournament seat")) == [
        ["P0", "P2", "P3"],
        ["P5", "P4", "P1"],
    ]
    other = Table(tmp_path / "other.db")
    other("tournament new --game election --rounds 2 --table-size 3 --seed 2", "tournament add P0 P1 P2 P3 P4 P5")
    assert seats(other("tournament seat")) != seats(table("tournament status"))


def test_a_drop_and_a_late_entry_change_no_earlier_round_and_the_plan_adapts(table):
    played = [seats(play_round(start(table, 24, "--rounds 4")))]
    before = rows(table, "rank", "player", "wins", "points")
    table("tournament drop P23 P5", "tournament add P30")
    assert [row for row in rows(table, "rank", "player", "wins", "points") if row[1] != "P30"] == before
    assert seats(table("tournament status")) == played[0]
    played += [seats(play_round(table)) for _ in range(3)]
    assert repeats(played) == 0
    assert {name for names in played[-1] for name in names} & {"P23", "P5", "P30"} == {"P30"}


def test_swiss_seats_the_winners_together(table):
    first = seats(play_round(start(table, 16, "--rounds 2 --seating swiss")))
    assert set(seats(table("tournament seat"))[0]) == {max(names, key=lambda name: int(name[1:])) for names in first}


def test_two_seat_commands_at_once_make_one_round(table):
    start(table, 8)
    organisers = [table.spawn("tournament", "seat") for _ in range(4)]
    for organiser in organisers:
        organiser.communicate()
    assert sorted(organiser.returncode for organiser in organisers) == [0, 3, 3, 3]
    assert table("tournament status")["round"] == 1


def test_too_few_players_is_a_clear_refusal(table):
    start(table, "Ann Bob Cy", kind="island")("tournament drop Ann Bob Cy")
    assert table.refuses("tournament seat")["code"] == "player_count"
    assert table("tournament add ann bob", "tournament undo", "tournament undo", "tournament seat")["round"] == 1
    assert [entry["command"] for entry in table("tournament log")["entries"]][1:] == ["add Ann Bob Cy", "seat"]


def test_dropping_a_seated_player_says_what_to_do(table):
    start(table, "Ann Bob Cy Di")("tournament seat")
    assert "`tournament move Ann none`" in table.text("tournament drop Ann")
    table(f"{DISTRICTS} -t r1t1")
    assert "`leave Bob -t r1t1`" in table.text("tournament drop Bob")
    for command in ("tournament move Bob none", "tournament unseat"):
        assert table.refuses(command)["code"] == "table_started"


def test_no_shows_and_latecomers(table):
    (a, b), (c, d) = seats(start(table, 4, "--rounds 2 --table-size 2")("tournament seat"))
    table.refuses(f"tournament move {a} none")
    table("tournament add Zoe", "tournament move zoe R1T1", f"tournament move {a} r1t2")
    assert [table(f"status -t {game}")["seats"] for game in ("r1t1", "r1t2")] == [[b, "Zoe"], [c, d, a]]
    assert table("tournament move Zoe none --dissolve")["unseated"] == [b, "Zoe"]
    assert [game["game"] for game in table("games")["games"]] == ["r1t2"]
    table("tournament undo", "tournament unseat")
    assert table("games")["games"] == []
    assert table("tournament seat")["round"] == 1


def test_a_table_is_an_ordinary_game_whose_result_follows_its_log(table):
    start(table, "Ann Bob Cy", "--rounds 2 --rule targets=any")("tournament seat")
    assert table.refuses("status", 2)["code"] == "which_game"
    places_ = [f"place {player} {line}" for player, line in LINES.items()]
    table(table.script("\n".join(["use r1t1", DISTRICTS, *places_, "round 6", "count 6"])))
    assert table("status -t r1t1")["rules"]["targets"] == "any"
    assert rows(table, "rank", "player", "wins", "points") == [
        (1, "Ann", 1, 1),
        (2, "Bob", 0, 0.25),
        (2, "Cy", 0, 0.25),
    ]
    for command in ("rename Ann Amy", "amend 1 election new Ann Bob Cy"):
        assert table.refuses(f"{command} -t r1t1")["code"] == "tournament_table"
    table("undo -t r1t1")
    assert rows(table, "played") == [(0,)] * 3
    assert table.refuses("tournament seat")["code"] == "tables_open"

    later = table("redo -t r1t1", "tournament seat")["tables"]
    table("tournament report r1t1 Ann=1 Bob=5 Cy=5")
    assert rows(table, "player", "wins", "points") == [("Bob", 1, 0.75), ("Cy", 1, 0.75), ("Ann", 0, 0)]
    status = table("status -t r1t1")
    assert (status["scores"]["Bob"], sorted(status["titles"].values())) == (5, ["north", "south"])
    assert table.copy_by_export("-t r1t1").content("status") == table.content("status -t r1t1")
    assert table("tournament status")["tables"] == later
    table("tournament rename Ann Amy", "undo -t r1t1", "abandon -t r2t1")
    assert rows(table, "player", "played", "wins")[0] == ("Amy", 1, 1)


def test_reports_that_are_refused(table):
    start(table, "Ann Anna Bob")("tournament seat")
    assert "Ann" in table.refuses("tournament report r1t1 Ann=1 ann=2 Bob=3", 2)["message"]
    for scores in ("Ann=1 Anna=2 B=3", "Ann=1 Anna=2 Bob", "Ann=1 Anna=2 Bob=x"):
        table.refuses(f"tournament report r1t1 {scores}", 2)
    table.refuses("tournament report r1t1 Ann=1 Anna=2")
    assert table("tournament report r1t1 Ann=4 Anna=4 Bob=4")["winners"] == []
    table.refuses(f"{DISTRICTS} -t r1t1")


def test_a_tie_for_first_in_ghost_island_needs_its_winner(table):
    start(table, "Ann Bob Cy Di", kind="island")("tournament seat")
    report = "tournament report r1t1 Ann=90 Bob=90 Cy=90 Di=3"
    table.refuses(report, rule="G14")
    table.refuses(f"{report} --winner Di", rule="G14")
    table(f"{report} --winner Bob")
    assert rows(table, "player", "wins", "points") == [("Bob", 1, 1), ("Ann", 0, 0.5), ("Cy", 0, 0.5), ("Di", 0, 0)]


@pytest.mark.parametrize(
    "options",
    [
        "--game escape --rounds 1",
        "--game island --rounds 101",
        "--game island --rounds 1 --table-size 8",
        "--rounds 1",
        "--game island --rounds 1 --rule targets=any",
    ],
)
def test_a_tournament_that_cannot_be(table, options):
    table.refuses(f"tournament new {options}", 2)


def test_standings_agree_with_plain_fractions():
    chance, players = Random(3), [f"P{n}" for n in range(14)]
    tables = [
        {name: chance.randint(0, 2) for name in chance.sample(players[1:], chance.randint(2, 7))} for _ in range(12)
    ]
    results = [Outcome(places(scores)[0][:1], scores, places(scores)) for scores in tables]

    def points(name):
        return [
            Fraction(sum(2 * (n < t[name]) + (n == t[name]) for other, n in t.items() if other != name), 2 * len(t) - 2)
            for t in tables
            if name in t
        ]

    def key(name):
        met = [sum(points(other)) / len(points(other)) for t in tables if name in t for other in t if other != name]
        return sum(name in result.winners for result in results), sum(points(name)), sum(met) / len(met) if met else 0

    seatings = [Seat((tuple(scores),)) for scores in tables]
    tournament = Tournament(New("election", 12, 7, "mix", 1, {}), [Add(tuple(players)), *seatings])
    for row in standings(tournament, [TableResult(f"r{n}t1", n, result) for n, result in enumerate(results, 1)]):
        assert tuple(row.tally.numbers[name] for name in ("wins", "points", "opponents")) == key(row.player)
        ahead = sum(key(other) > key(row.player) for other in players)
        assert row.rank == (1 + ahead if points(row.player) else None)


def test_screen_json_and_csv_rank_alike_and_no_name_is_a_formula(table):
    names = seats(start(table, "小美 +SUM 007 'a,\"b'")("tournament seat"))[0]
    table.text(["tournament", "report", "r1t1", *(f"{name}={n // 2}" for n, name in enumerate(names))])
    ranked = [row["player"] for row in json.loads(table.text("tournament standings --json"))["standings"]]
    text = table.text("tournament standings --csv")
    assert text[0] == "\ufeff"
    assert [row["player"] for row in csv.DictReader(io.StringIO(text[1:]))] == [
        name.replace("+", "'+") for name in ranked
    ]
    assert [line.split()[1] for line in table.text("tournament standings").splitlines()[3:7]] == ranked


def test_no_other_game_takes_the_name_of_a_table(table, tmp_path):
    start(table, 4).refuses("election new A B --name R2T1", 2)
    other = Table(tmp_path / "other.db")
    other("election new A B --name r1t1")
    other.refuses("tournament new --game island --rounds 1", 2)
