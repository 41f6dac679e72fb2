"""Dealt games from the command line, and `simulate`."""

import json

import pytest

from tests.table import Table


def laid(table, options="--seed 1"):
    table(f"election new Ann Bob Cy --deal {options}")
    while (status := table("status"))["phase"] == "setup":
        table(f"place {status['next']['message'].split()[2].strip('`,')} 6 5 4 3 2 1")
    return table


def play_first(table, player, target):
    return table(f"news {player} {target} '{table(f'hand {player}')['news'][0]['name']}'")


def everything_shown(table, tmp_path):
    table("page seen.html")
    views = [table.text(f"{view} {form}") for view in ("status", "log", "games") for form in ("", "--json")]
    return "".join(views) + (tmp_path / "seen.html").read_text("utf-8")


def test_nothing_but_hand_and_export_shows_an_elections_secrets(table, tmp_path):
    table("election new Ann Bob --deal --seed 987654")
    characters = [card["name"] for card in table("hand Ann")["characters"]]
    shown = (
        table.text("place Ann 1 2 3 4 5 6")
        + table.text("undo")
        + table.text("redo")
        + everything_shown(table, tmp_path)
    )
    assert not [name for name in characters if name in shown]
    assert table("status")["districts"][0]["candidates"] == []
    table("place Bob 1 2 3 4 5 6")
    assert table("status")["districts"][0]["candidates"][0]["name"] == characters[0]
    news, shown = [card["name"] for card in table("hand Ann")["news"]], everything_shown(table, tmp_path)
    assert (len(news), [name for name in news if name in shown]) == (6, [])
    assert "987654" not in shown
    assert {line for line in table.log() if line.startswith("shuffle")} == {"shuffle '…'"}
    assert "987654" in table.text("export")
    assert "secret" in table.text("export --help")
    table("round 6", "count")
    assert "987654" in table.text("log")


def test_nothing_but_hand_shows_an_islands_cards_or_spares(table, tmp_path):
    table("island new Ann Bob Cy --deal --seed 1")
    offered = {name: table(f"hand {name}")["roles"] for name in ("Ann", "Bob", "Cy")}
    table.refuses(f"role Ann {offered['Bob'][0]['number']}", rule="G1")
    status = table(*(f"role {name} {roles[0]['number']}" for name, roles in offered.items()))
    player = status["turn"]
    assert status["awaiting"] == "start"
    table(f"vote {player} blue")  # which passes for everyone's starting goods
    used, spare = table("status")["market"][:2]
    events = [card["name"] for card in table(f"hand {player}")["events"]]
    table.refuses(f"event {player} cash+50 --card '{events[0]}'")
    shown = (
        table.text(f"hire {player} {used['number']} {spare['number']}")
        + table.text(f"ledger {player}")
        + everything_shown(table, tmp_path)
    )
    assert (len(events), [name for name in (*events, spare["name"]) if name in shown]) == (2, [])
    assert spare["name"] in table.text(f"hand {player}")
    assert len(table("status")["market"]) == 5
    assert table.copy_by_export().content(f"hand {player}") == table.content(f"hand {player}")


def test_undo_cannot_roll_a_die_again(table):
    laid(table, "--bot Bob=random --bot Cy")
    first = play_first(table, "Ann", "Bob")
    table("undo")
    again = play_first(table, "Ann", "Cy")
    assert first["events"][1]["die"] == again["events"][1]["die"]
    before = table.content("pass")
    assert table.content("undo", "pass") == before


def test_a_dealt_game_takes_no_dice_or_cards_from_the_referee(table):
    laid(table)
    held = {card["name"] for card in table("hand Ann")["news"]}
    other = next(
        card["name"]
        for card in table("cards list --pack sample --game election")["cards"]
        if "die" in card and card["name"] not in held
    )
    assert not [name for name in held if name in table.refuses(f"news Ann Bob '{other}'", rule="E5")["message"]]
    table.refuses("news Ann Bob 6", 2)
    for command in ("effect power+9", "shuffle 1 2", "amend 2 --delete", "count", "districts a:1 b:1 c:1 d:1 e:1 f:1"):
        table.refuses(command)


def test_discarding_ends_the_turn_and_the_hand_is_refilled(table):
    names = [card["name"] for card in laid(table)("hand Ann")["news"]]
    assert table(f"discard Ann '{names[0]}' '{names[1]}'")["turn"] == "Bob"
    assert len(table("hand Ann")["news"]) == 4
    assert table("odds")["dice"] == "unseen"
    assert "106 news cards" in table.text("odds")
    assert table("leave Bob", "round")["turn"] == "Ann"
    assert len(table("hand Ann")["news"]) == 6


@pytest.mark.parametrize("seed", range(2))
def test_a_person_plays_an_election_against_bots(table, seed):
    status = laid(table, f"--seed {seed} --bot Bob --bot Cy=random")("status")
    table.refuses("pass Bob")
    while status["phase"] != "over":
        may = table("hand Ann")["may"]
        status = (
            table("clarify")
            if may["task"] == "clarify"
            else play_first(table, "Ann", may["targets"][0])
            if may["targets"]
            else table("pass")
        )
    copy = table.copy_by_export()
    assert (copy.content("status"), copy.content("log")) == (table.content("status"), table.content("log"))
    while "autoplay" not in copy("undo")["next"]["message"]:
        pass
    assert copy("autoplay")["entries"]


@pytest.mark.parametrize("seed", range(3))
def test_a_person_plays_an_island_against_bots(table, seed):
    table(f"island new Ann Bob Cy --deal --seed {seed} --bot Bob --bot Cy=random")
    status = table(f"role Ann {table('hand Ann')['roles'][0]['number']}", "start Ann gold")
    while status["phase"] != "over":
        may = table("hand Ann")["may"]
        if may["skill"] or may["events"]:
            status = table("skill Ann --at Bob" if may["skill"] else f"event Ann '{may['events'][0]}' --at Bob")
        else:
            cheapest = (
                min(table("status")["market"], key=lambda role: role["price"])["number"]
                if status["round"] < 5
                else None
            )
            status = table(f"hire Ann {cheapest}" if cheapest else "settle")
    copy = table.copy_by_export()
    assert (copy.content("status"), copy.content("log")) == (table.content("status"), table.content("log"))


def test_games_are_dealt_differently_unless_they_share_a_seed(table):
    hands = [
        table(f"election new Ann Bob --deal {seed} --name d{n}", f"hand Ann -t d{n}")["characters"]
        for n, seed in enumerate(["", "", "--seed 1", "--seed 1"])
    ]
    assert hands[0] != hands[1] != hands[2] == hands[3]


def test_two_tables_of_a_tournament_are_dealt_differently(table):
    table("tournament new --game election --rounds 1 --table-size 2 --deal --seed 1", "tournament add A B C D")
    tables = table("tournament seat", "tournament unseat", "tournament seat")["tables"]
    first, second = (table(f"hand {seats['players'][0]} -t {seats['game']}")["characters"] for seats in tables)
    assert first != second
    table(
        *(f"place {player} 1 2 3 4 5 6 -t r1t1" for player in tables[0]["players"]), "round 6 -t r1t1", "count -t r1t1"
    )
    assert sum(row["played"] for row in table("tournament standings")["standings"]) == 2


def test_what_cannot_be_dealt(table, tmp_path):
    (tmp_path / "few.csv").write_text("name,colour,power\nLin,red,9\n")
    for command in (
        "election new A B --deal",
        "simulate election --players 2 --games 99",
        "tournament new --game election --rounds 1 --deal",
    ):
        assert table.refuses(f"{command} --pack few.csv")["code"] == "pack_too_small"
    for options in ("--bot A", "--deal --bot Zed", "--deal --bot A=clever"):
        table.refuses(f"election new A B {options}", 2)
    for command in ("hand Ann", "pass", "discard Ann x"):
        assert (table.election() if command == "hand Ann" else table).refuses(command)["code"] == "dealt_game"


@pytest.mark.parametrize("kind", ["election", "island"])
def test_a_simulated_game_exported_and_run_ends_the_same(table, tmp_path, kind):
    command = f"simulate {kind} --players 4 --games 1 --seed 7 --bots greedy,random"
    result = table(command)
    assert not table.file.exists()
    status = table(table.script(table.text(f"{command} --export 1")), "status")
    scores = status.get("scores") or {player["name"]: player["worth"] for player in status["players"]}
    assert (status["phase"], sum(scores.values()) / 4, max(scores.values())) == (
        "over",
        result["mean_score"],
        result["mean_best"],
    )
    assert len(status["winners"]) == sum(row["wins"] for row in result["rows"])
    assert Table(tmp_path / "bots.db")(f"{kind} new A B C --deal --bot all")["phase"] == "over"


@pytest.mark.parametrize(
    ("kind", "by"), [("election", "card"), ("island", "role"), ("island", "good"), ("island", "card")]
)
def test_the_same_figures_for_any_jobs_and_in_any_form(table, tmp_path, kind, by):
    command = f"simulate {kind} --players 3 --games 60 --seed 1 --bots random --by {by}"
    result = table(f"{command} --jobs 1 --page out.html")
    assert json.loads(table.spawn(*command.split(), "--jobs", "2", "--json").communicate()[0]) == result
    assert all(
        0 <= row["low"] <= row["wins"] / row["games"] == row["rate"] <= row["high"] <= 1 for row in result["rows"]
    )
    assert len(table.text(f"{command} --jobs 1 --csv").splitlines()) == len(result["rows"]) + 1
    assert "these bots" in (tmp_path / "out.html").read_text("utf-8")


@pytest.mark.parametrize(
    "options",
    ["--players 1", "--players 3 --by good", "--players 2 --bots random,random,random", "--players 3 --page out.db"],
)
def test_a_simulation_that_cannot_be(table, options):
    table.refuses(f"simulate election --games 5 {options}", 2)


def chosen(table, options=""):
    status = table(f"island new Ann Bob Cy --deal --seed 1 {options}")
    for name in ("Ann", "Bob", "Cy")[: 1 if options else 3]:
        status = table(f"role {name} {table(f'hand {name}')['roles'][0]['number']}")
    return status


def test_an_amend_may_not_move_cards(table):
    player = chosen(table)["turn"]
    offered = table("log")["entries"]
    table("pass", "pass", "pass", f"buy {player} gold")
    n = len(table.log())
    for command in (
        f"amend {n - 1} --delete",
        f"amend {len(offered)} --delete",
        f"amend {n} --before adjust draw+1@all --why x",
        "amend 1 island new A B C",
    ):
        assert table.refuses(command)["code"] == "dealt_game"
    assert table(f"amend {n} buy {player} oil")["added"][0]["command"] == f"buy {player} oil"


def test_a_slip_does_not_pass_for_everyones_starting_goods(table):
    player = chosen(table)["turn"]
    table.refuses(f"buy {next(name for name in ('Ann', 'Bob') if name != player)} gold", rule="G2")
    table("abandon")
    chosen(table, "--bot Bob --bot Cy")
    table.refuses("buy Ann gold", rule="G2")


def test_a_command_stopped_by_a_press_conference_says_so(table):
    answer = laid(table, "--seed 1 --bot Bob --bot Cy")("round 6")
    assert (answer["completed"], answer["awaiting"]) == (False, "clarify")
