"""Seeded properties of random cards that ask, check and wait."""

import shlex
from random import Random

import pytest

from referee.games.island.describe import in_words
from referee.text.language import render
from rulesets.effects.structure import card_words
from rulesets.effects.values import Values
from rulesets.island import actions, rules
from rulesets.island.cards import GOODS, Role, aimed
from rulesets.island.notation.structure import parse_card_effects, parse_effects
from rulesets.island.switches import parse_switches
from rulesets.packs import join_effects

SEATS = ("Ann", "Bob", "Cy")
WHOMS = ["others", "next", "backed", "cash=..69", "conscience=1..2", "holds=gold:1..", "most=politics", "chosen", "_"]
TRANSFERS = ["take.cash=die", "give.cash=3:die", "take.gold=1", "give._=1", "take.events=1", "take.cash=50%"]
PERSONAL = ["cash+die", "buys+1", "vote-price-50%", "trade=both", "discount+2:_", "dividends=0:stocks", "draw+1"]
BOARD = ["_+2", "cheapest+3", "dearest-die", "result=_", "result=reverse", "copy", "none"]
TESTS = ["_", "die=4..6", "oil=..17", "result=tie", "conscience=2..2", "cash=70..", "backed", "round=2.."]
MOMENTS = ["turn", "turn@chosen", "buy=gold@all~2", "sell", "vote=blue@others~1", "event@all~1", "settle~2", "end"]


def random_card(rng, whats=TRANSFERS + PERSONAL, board=BOARD):
    def effect():
        return rng.choice(board) if rng.random() < 0.3 else f"{rng.choice(whats)}@{rng.choice(WHOMS)}"

    words = [effect()]
    for _part in range(rng.randrange(3)):
        if rng.random() < 0.5:
            words += ["when", rng.choice(MOMENTS), effect()]
        else:
            words += ["if", rng.choice(TESTS), effect(), "else", effect()]
    return words


def played(state, action, rng):
    with Values(choose=lambda question: rng.choice(question.answers)):
        return rules.step(state, action, True)


def game(rng, card_for):
    """Yield each action of a whole game in which every turn plays a card, with its events and the state after it."""
    state, _events = rules.start(actions.New(SEATS, parse_switches([])), rules.VERSION)
    plan = [actions.FirstRole(name, Role(n, 2, 0, n)) for n, name in enumerate(SEATS, 1)]
    plan += [actions.Start(name, (("gold", 1),)) for name in SEATS]
    for round_ in range(1, 6):
        for n, name in enumerate(SEATS, 1):
            plan.append(actions.Skill(name, aimed(parse_effects(card_for(), SEATS), rng.choice(SEATS))))
            plan.append(actions.Vote(name, "blue", 2, price=0))
            plan += [actions.Hire(name, (Role(3 * round_ + n, 2, 0, n, 0),))] if round_ < 5 else []
        plan.append(actions.Settle())
    for action in plan:
        state, events = played(state, action, rng)
        yield action, events, state


def test_a_card_prints_back_to_words_that_parse_to_itself():
    rng = Random(1)
    for _card in range(400):
        card = parse_effects(random_card(rng), ())
        assert parse_card_effects(join_effects(card)) == card
        at_bob = aimed(card, "Bob")
        assert parse_effects(card_words(at_bob), SEATS) == at_bob
        assert "_" not in render(in_words(at_bob, "Ann"))


@pytest.mark.parametrize("seed", range(15))
def test_transfers_conserve_cash_and_goods(seed):
    rng = Random(seed)
    *_earlier, (_action, _events, state) = game(rng, lambda: random_card(rng, TRANSFERS, ["copy", "_+2"]))
    assert sum(map(state.cash, SEATS)) == 3 * (70 - 17)  # Gold pays no income, and votes and roles were free.
    assert sum(player.held("goods") for player in state.players.values()) == 3
    assert sum(player.hand for player in state.players.values()) == 3 * 5 * 2
    assert state.supply["gold"] == GOODS["gold"].supply - 3


@pytest.mark.parametrize("seed", range(30))
def test_a_waiting_effect_happens_exactly_when_it_should(seed):
    rng = Random(seed)
    laid_in = rng.randrange(15)
    rounds = rng.randrange(4)
    moment = rng.choice(["turn", "turn@others", "vote", "vote@all", "vote=green", "settle", "end"])
    card = ["when", f"{moment}~{rounds}" if rounds else moment, "cash+1"]
    cards = iter([card if turn == laid_in else ["none"] for turn in range(15)])
    events = [event for _action, caused, _state in game(rng, lambda: next(cards)) for event in caused]

    last_turn = min(3 * (laid_in // 3 + rounds), 15) if rounds else 15
    turns = range(laid_in, last_turn)
    own = [turn for turn in turns if turn % 3 == laid_in % 3]
    chances = {
        "turn": len(own) - 1,
        "turn@others": len(turns) - len(own),
        "vote": 2 * len(own),
        "vote@all": 2 * len(turns),
        "vote=green": 0,
        "settle": len(own),
        "end": int(last_turn == 15),
    }[moment]
    assert sum(event["kind"] == "set_off" for event in events) == (chances if rounds else min(chances, 1))


@pytest.mark.parametrize("seed", range(3))
def test_undo_amend_and_export_give_the_same_game(table, seed):
    rng = Random(seed)
    table.island()
    state, _events = rules.start(actions.New(SEATS, parse_switches([])), rules.VERSION)
    for n, (name, role) in enumerate(zip(SEATS, [(2, 5, 2), (1, 3, 1), (3, 0, 3)], strict=True), 1):
        state, _events = rules.step(state, actions.FirstRole(name, Role(n, *role)), True)
    for n, name in enumerate(SEATS, 4):
        card = aimed(parse_effects(random_card(rng), SEATS), "Bob")
        for action in (actions.PlayEvent(name, card), actions.Hire(name, (Role(n, 1, 1, 1, 0),))):
            with Values(choose=lambda question: rng.choice(question.answers)) as values:
                state, _events = rules.step(state, action, True)
            line = shlex.join([*action.words(), *(f"--with={value}" for value in values.used)])
            table(line, "undo", line)
    status = table.content("status")
    assert [player["cash"] for player in status["players"]] == list(map(state.cash, SEATS))
    assert table.copy_by_export().content("status") == status
    assert table.content("amend 2 role Ann 1:2:4:2", "amend 2 role Ann 1:2:5:2", "status") == status


@pytest.mark.parametrize("bot", ["random", "greedy", "expert"])
def test_bots_play_the_wild_pack_to_the_end(table, bot):
    bots = " ".join(f"--bot {name}={bot}" for name in SEATS)
    table(f"island new Ann Bob Cy --deal --pack wild --seed 7 {bots}")
    assert table("status")["phase"] == "over"
    assert table.copy_by_export().log() == table.log()
