"""What each kind of address may do, and the ways round it."""

import itertools
import json
import os
from random import Random
from types import SimpleNamespace

import pytest

from referee.commands import registry
from referee.framework.options import GLOBAL_OPTIONS
from referee.games import kinds
from referee.journal.entries import Entry
from referee.server import gate

SEED = "918273"
ELECTION = "deal place draw news clarify discard"
ISLAND = "role start buy sell vote event skill hire"


def _in(group, names):
    return {f"{group} {name}" for name in names.split()}


DECISIONS = {"status", "log", "pass"} | _in("election", ELECTION) | _in("island", ISLAND)
ALLOWED = {
    "table": {"report", "tournament report"},
    "hand": DECISIONS | {"hand"},
    "desk": DECISIONS
    | {"note", "leave", "finish", "abandon", "report", "undo", "redo", "amend", "rename", "autoplay", "help"}
    | _in("election", "order districts effect round count fill adjust")
    | _in("island", "market order settle adjust")
    | _in("escape", "move")
    | _in("tournament", "report confirm checkin add drop move swap table adjust clock status"),
}


@pytest.fixture(autouse=True)
def _slow_phones(monkeypatch):
    monkeypatch.setattr(gate, "time", SimpleNamespace(monotonic=itertools.count().__next__))


@pytest.fixture
def room(table, open_room):
    table(f"tournament new --game election --rounds 2 --table-size 3 --seed {SEED}", "tournament add A B C D E F")
    table("tournament seat", f"election new Ann Bob Cy --deal --seed {SEED} --name dealt", "election new Di Ed")
    return open_room(desks=("Amy",), slips=True, play=True)


def address_of(room, kind):
    return {"desk": room.desk(), "table": room.tables()["r1t1"], "hand": room.hands("dealt")["Ann"]}[kind]


def forbids(table, room, path, line, **fields):
    before = table.file.read_bytes(), sorted(os.listdir())
    reply = room.post(path, line, 403, **fields)
    assert (reply["ok"], reply["error"]["code"]) == (False, "forbidden")
    assert (table.file.read_bytes(), sorted(os.listdir())) == before
    return reply["text"]


def report_for(table, game, scores=(5, 3, 1)):
    players = next(seated["players"] for seated in table("tournament status")["tables"] if seated["game"] == game)
    return "report " + " ".join(f"{player}={score}" for player, score in zip(players, scores, strict=True))


@pytest.mark.parametrize("kind", ALLOWED)
def test_every_command_is_refused_unless_it_is_listed_here(table, room, kind):
    path = address_of(room, kind)
    commands = list(registry.everything())
    assert {command.path for command in commands if kind in command.at} == ALLOWED[kind]
    for command in commands:
        if command.path not in ALLOWED[kind]:
            for line in (command.path, *(f"{command.group} {name}" for name in command.chinese[:1])):
                assert "cannot be given at this address" in forbids(table, room, path, line)


@pytest.mark.parametrize("kind", ALLOWED)
def test_no_global_option_is_taken(table, room, kind):
    values = {"--lang": "en", "--encoding": "big5"}
    line = report_for(table, "r1t1") if kind == "table" else "status"
    for option in GLOBAL_OPTIONS:
        for name in option.names:
            typed = f"{name} {values.get(name, 1)}" if option.metavar else name
            for whole in (f"{typed} {line}", f"{line} {typed}", f"referee {line} {typed.replace(' ', '=')}"):
                assert "cannot be typed" in forbids(table, room, address_of(room, kind), whole)


def test_no_option_takes_a_path(table, room):
    tried = 0
    for command in registry.everything():
        for param in command.params:
            if command.at and getattr(param.type, "is_path", False):
                for kind in command.at:
                    line = f"{command.path} {param.opts[0]} referee.db.key"
                    assert "No file" in forbids(table, room, address_of(room, kind), line)
                    tried += 1
    assert tried >= 3


@pytest.mark.parametrize(
    "line",
    [
        "amend 2 export -o out.ref",
        "amend 2 'run referee.db.key'",
        "amend 2 'note x --json'",
        "amend 2 --before shuffle 1 0",
        "amend 1 election new Di Ed --pack referee.db.key",
        "amend 1 --pack referee.db.key",
    ],
)
def test_an_amend_carries_no_forbidden_command(table, room, line):
    room.post(room.desk(), "note tea", game="g1")
    forbids(table, room, room.desk(), line, game="g1")
    assert room.post(room.desk(), "amend 2 note coffee", game="g1")["ok"]
    assert [entry["by"] for entry in table("log -t g1")["entries"]] == [None, "Amy"]


def test_a_table_and_a_hand_reach_only_their_own_game(table, room):
    own = room.tables()["r1t1"]
    other = report_for(table, "r1t2")
    forbids(table, room, own, other, game="r1t2")
    forbids(table, room, own, other.replace("report", "tournament report r1t2"))
    forbids(table, room, own, report_for(table, "r1t1") + " --force why")
    forbids(table, room, room.hands("dealt")["Ann"], "status", game="g1")
    assert room.post(own, report_for(table, "r1t1").replace("report", "tournament report r1t1"))["ok"]
    assert [claim["game"] for claim in table("tournament status")["claims"]] == ["r1t1"]
    assert table("status -t r1t1")["phase"] != "over"


def test_hands_only_read_without_play(table, room, open_room):
    forbids(table, open_room(), room.hands("dealt")["Ann"], "hand")


@pytest.mark.parametrize("kind", ["election", "island"])
def test_three_hands_play_a_whole_game_and_none_plays_for_another(table, open_room, kind):
    table(f"{kind} new Ann Bob Cy --deal --seed {SEED}")
    room = open_room(play=True, desks=("Amy",))
    hands = room.hands()
    dealer = kinds.dealer(kind)
    made = []
    while True:
        with room.site.contents() as contents:
            state = contents.session.game().position.state
        if not (waiting := dealer.rules.waiting(state)):
            break
        player = waiting[0]
        line = Entry(dealer.decide("greedy", state, player, Random(len(made)))).command()
        if len(made) < 15:
            for other in hands.keys() - {player}:
                forbids(table, room, hands[other], line)
                forbids(table, room, hands[other], f"hand {player}")
                forbids(table, room, hands[player], f"pass {other}")
            for other in hands.keys() - set(waiting):
                forbids(table, room, hands[other], "pass")
            forbids(table, room, hands[player], f"{line} --force why")
        reply = room.post(hands[player], line)
        assert reply["ok"], reply
        made.append(player)
    assert [entry["by"] for entry in table("log")["entries"] if entry["by"]] == made
    forbids(table, room, room.desk(), "undo")
    assert SEED in table.text("log")
    for line in ("log", "status", "hand"):
        assert SEED not in json.dumps(room.post(hands["Ann"], line))


def test_a_hand_cannot_name_its_own_price(table, room):
    table("island new Ann Bob Cy --deal --name isle")
    for line in ("buy Ann oil --price 0", "sell Ann oil --price 99", "vote Ann blue 1 --price 0", "skill Ann --save"):
        assert "Only a referee" in forbids(table, room, room.hands("isle")["Ann"], line)


def test_a_desk_learns_no_secret_of_a_dealt_game_even_by_ending_it(table, room):
    desk = room.desk()
    forbids(table, room, desk, "place Ann 1 2 3 4 5 6", game="dealt")
    forbids(table, room, desk, "amend 3 --delete", game="dealt")
    replies = [room.post(desk, line, game="dealt") for line in ("log", "report Ann=1 Bob=2 Cy=3", "log", "status")]
    replies += [room.post(desk, "note x", game="dealt", revision=0), room.post(desk, "tournament status")]
    assert [reply["exit_code"] for reply in replies] == [0, 0, 0, 0, 3, 0]
    assert SEED not in json.dumps(replies)


def test_what_is_held_stays_held(table, room):
    desk = room.desk()
    table("tournament hold standings")
    for game in ("r1t1", "r1t2"):
        room.post(desk, report_for(table, game), game=game)
    corrected = room.post(desk, report_for(table, "r1t1", (1, 3, 5)), game="r1t1")
    penalty = room.post(desk, "tournament adjust A wins+3 --why bye")
    assert penalty["rank"] is None
    assert "rank" not in (corrected["text"] + penalty["text"]).lower()
    table("tournament cut 3")
    for line in ("tournament status", "tournament checkin A", "tournament drop A"):
        forbids(table, room, desk, line)
    table("tournament seat --hold")
    assert list(room.tables()) == ["r1t1", "r1t2"]
    forbids(table, room, desk, "status", game="r2t1")
    forbids(table, room, desk, "tournament report r2t1 A=1")
    table("tournament publish")
    assert room.post(desk, "status", game="r2t1")["ok"]
