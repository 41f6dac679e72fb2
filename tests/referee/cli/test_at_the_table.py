"""Fewer keys in the shell, and refusals that say exactly what to type."""

import json
import re
import subprocess

import pytest

from referee.cli import bash
from referee.cli.completion import complete
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from tests.table import CASES, DISTRICTS, ROOT, Table


def in_shell(table, *lines):
    shell = table.spawn("--json", "shell", stdin=subprocess.PIPE)
    out, _err = shell.communicate("\n".join(lines).encode())
    return [json.loads(line) for line in out.splitlines()]


def suggested(error):
    return re.findall("`(amend .*?)`", error["message"])


def test_the_player_in_turn_may_be_left_out(table):
    table("island new Ann Bob Cy")
    lines = ["r 1:252", "r 2:131:8:Lin", "r 3:303", "buy oil", "v b 2", "-t g1 e go+1 -p5", "sk ca-1@o", "h 7:121:4"]
    assert [answer["command"] for answer in in_shell(table, *lines)] == [
        "role Ann 1:2:5:2",
        "role Bob 2:1:3:1:8:Lin",
        "role Cy 3:3:0:3",
        "buy Ann oil",
        "vote Ann blue 2",
        "event Ann gold+1 --fee 5",
        "skill Ann cash-1@others",
        "hire Ann 7:1:2:1:4",
    ]
    assert table.refuses("buy oil", 2)["code"] == "usage"


def test_a_play_that_names_its_player_is_not_given_to_another(table):
    table("island new Ann Gus Cy", "role Ann 1:2:5:2", "role Gus 2:1:3:1", "role Cy 3:3:0:3")
    table("event Ann gold+1 --save Annual")
    answers = in_shell(table, "buy g o", "event Ann", "event --react gold+1", "buy oil:4", "buy oli", "buy Anm oil")
    assert [answer["ok"] for answer in answers] == [False] * 6
    out_of_turn, _bare, _reaction, too_many, good, player = (answer["error"] for answer in answers)
    assert (out_of_turn["code"], too_many["code"]) == ("out_of_turn", "turn_limit")
    assert "Nearest: oil" in good["message"]
    assert "Nearest: Ann" in player["message"]


def test_goods_complete_where_the_player_may_be_left_out(table):
    session = Session(Options(str(table.island().file)), kinds)
    assert complete(session, ["buy"], "o") == []
    session.source = "shell"
    assert complete(session, ["buy"], "o") == ["oil"]


def test_a_prefix_means_a_command_of_the_game_first(table):
    table.election()
    next_round, undone = in_shell(table, "r", "un")
    assert (next_round["command"], undone["removed"][0]["command"]) == ("round 2", "round 2")


def test_a_whole_ghost_island_takes_a_quarter_fewer_keys_than_in_the_first_release(table):
    table(f"run {(CASES / 'island-three.ref').as_posix()}")
    keys = []
    for path in (ROOT / "tests/fixtures/shortest-island-1.txt", ROOT / "examples/shortest-island.txt"):
        lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
        keys.append(sum(len(line) + 1 for line in lines))
    other = Table(table.file.with_name("short.db"))
    in_shell(other, *lines)
    assert other.log() == table.log()
    assert keys[1] <= 0.75 * keys[0]


@pytest.mark.parametrize("lines", [["news Ann Bob 5 1 Thesis"], ["news Ann Bob 5 1", "effect Thesis"]])
def test_a_known_card_is_played_by_its_name(table, lines):
    table.election()("news Ann Bob 5 1 power-2 --card Thesis", *lines)
    assert "power 4 → 2" in table.text("log --last 1")


@pytest.mark.parametrize("card", ["--card Rally", "Rally"])
def test_a_known_card_on_ones_own_candidate_awaits_no_press_conference(table, card):
    table.election()("news Ann Ann 5 power+2 --card Rally")
    assert "power 11 → 13" in table.text(f"news Ann Ann 5 {card}")
    assert table("news Ann Bob 5 --card Rally")["awaiting"] == "clarify"


def test_an_older_export_keeps_its_press_conference_against_ones_own_card(table):
    table.election()(table.script("news Ann Ann/1 5 --card Rally::power+2\nclarify 6"))
    assert table.log()[-1] == "clarify 6"


def test_a_whole_line_is_filled_at_once(table):
    table("election new A B", DISTRICTS, "place A r:9:3 b:6 b:5 y:3 y:5 y:2", "place B b:6:3:Sun b:5 y:3 r:8 y:4 y:3")
    play = "news A B 5 1 power+1@party=Sun/all"
    assert re.findall("`(.*?)`", table.refuses(play)["message"]) == [
        "fill A/all party=NAME,NAME,NAME,NAME,NAME,NAME",
        "fill B/all party=,NAME,NAME,NAME,NAME,NAME",
    ]
    table.refuses("fill A/all party=Sun,Sun,Moon", 2)
    table.refuses("fill B/all party=Moon,a,b,c,d,e")
    table("fill A/all party=Sun,Sun,Moon,none,Sun,Star level=,1,,,,2", "fill B/all party=,-,-,-,-,Sun")
    assert re.findall(r"(\w/\d): power", table.text(play)) == ["A/1", "B/1", "A/2", "A/5", "B/6"]
    table("rename A Ann")
    assert "fill Ann/all party=Sun,Sun,Moon,none,Sun,Star level=,1,,,,2" in table.log()
    assert table.copy_by_export().log() == table.log()


def test_a_card_saved_without_a_fee_is_free_at_another_conscience(table):
    table.island()("event Ann oil+1 --save Free", "event Ann oil+1 --save Dear --fee 5", "hire Ann 7:1:2:1:4")
    assert "Free is taken as free" in table.text("event Bob Free")
    assert table("status")["players"][1]["cash"] == 70
    assert table.refuses("event Bob Dear")["code"] == "missing_value"


@pytest.mark.parametrize(("fee", "is_odd"), [(0, False), (4, True), (5, False), (15, False), (40, True)])
def test_a_fee_outside_the_rulebooks_gets_a_remark(table, fee, is_odd):
    assert ("fees are 5 to 15" in table.island().text(f"event Ann gold+1 --fee {fee}")) == is_odd


def test_options_alone_amend_those_options(table):
    table.election("--youngest Bob --rule independents=party")("amend 1 --rule targets=any")
    assert "--youngest Bob --rule targets=any --rule independents=party" in table.log()[0]
    table("abandon")
    table.island()("event Ann cash+1:die --with 2 --fee 5", "amend 5 --fee 10", "amend 5 --with 6")
    assert table.log()[-1] == "event Ann cash+1:die --fee 10 --with 6"
    table.refuses("amend 4-5 --fee 10", 2)


def test_a_late_news_card_gets_the_line_that_puts_it_in(table):
    table.election()("news Ann Bob 1", "news Bob Cy 5", "clarify 1", "effect power-1", "news Cy Ann 1")
    (line,) = suggested(table.refuses("news Ann Bob 5 1 power-2"))
    assert line == "amend 7 --before news Ann Bob/1 5 1 power-2"
    table(line)


@pytest.mark.parametrize(("late", "n"), [("buy Ann oil", 6), ("start Bob gold", 5)])
def test_a_late_island_play_gets_the_line_that_puts_it_in(table, late, n):
    table.island()("buy Ann gold", "hire Ann 7:1:2:1:4", "buy Bob oil")
    assert suggested(table.refuses(late)) == [f"amend {n} --before {late}"]
    table(f"amend {n} --before {late}")


def test_a_late_play_that_would_not_hold_in_its_place_says_why(table):
    table.island()("buy Ann gold", "hire Ann 7:1:2:1:4")
    error = table.refuses("buy Ann oil:3")
    assert not suggested(error)
    assert "before #6" in error["message"]


def test_a_hint_for_a_player_needs_a_game(table):
    assert table.refuses("hint Ann", 4)["code"] == "missing"


@pytest.mark.parametrize(
    ("typed", "reply"), [('"Yo', 'Yo"\\!"Ann'), ('"Hi', 'Hi"\\!""'), ("'Yo", "Yo!Ann"), ("Yo", "Yo\\!Ann")]
)
def test_bash_is_never_given_a_mark_that_recalls_history(table, monkeypatch, typed, reply):
    table("island new Yo!Ann Hi! Cy")
    monkeypatch.setenv("_REFEREE_LINE", f"referee buy {typed}")
    monkeypatch.setenv("_REFEREE_END", typed.lstrip("'\""))
    assert bash.replies() == [reply]
