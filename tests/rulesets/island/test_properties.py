"""Random play, legal or not, forced or not."""

import copy
import random
from collections import Counter

import pytest

from rulesets.errors import Illegal
from rulesets.game import Leave
from rulesets.island import actions, notation, rules
from rulesets.island.cards import Role
from rulesets.island.hiring import to_raise
from solvers.island.forecast import forecast

SUPPLY = {"usd": 7, "rmb": 7, "gold": 8, "oil": 8} | dict.fromkeys(
    ["construction", "consumer", "tech", "finance", "traditional"], 10
)
EFFECTS = (
    "gold+3 tech-30 cash-20@others cash+15@all hold.usd+5 hold.tech-2@all green+1 dividends=2 ban-stocks@all draw+1"
)


def random_action(chance, state):
    name = state.in_turn if state.in_turn and chance.random() < 0.9 else chance.choice(state.seats)
    lots = ((chance.choice(list(SUPPLY)), chance.randint(1, 3)),)
    effects = notation.parse_effects(chance.sample(EFFECTS.split(), 2), state.seats)
    role = Role(
        chance.randint(1, 40), chance.randint(1, 3), chance.randint(0, 5), chance.randint(1, 3), chance.randint(0, 40)
    )
    player = state.players[name]
    weighted = {
        actions.FirstRole(name, role): 2,
        actions.Start(name, lots): 1,
        actions.Buy(name, lots): 3,
        actions.Sell(name, lots): 3,
        actions.Vote(name, chance.choice(["blue", "green"]), chance.randint(1, 2)): 2,
        actions.PlayEvent(name, effects, chance.choice([0, 15])): 2,
        actions.Skill(name, effects): 1,
        actions.Hire(name, (role,), None, to_raise(state, player, role.price) if player.role else ()): 2,
        actions.Settle(): 0.5,
        Leave(name): 0.02,
    }
    return chance.choices(list(weighted), list(weighted.values()))[0]


@pytest.mark.parametrize("seed", range(15))
def test_cards_and_coins_are_conserved_and_forecasts_come_true(seed):
    chance = random.Random(seed)
    switches = chance.sample(["last-hire=on", "dividends=stocks", "ceiling=28", "green=usd+3", "split-votes=off"], 2)
    state, events = rules.start(actions.New(tuple("ABCDEFG"[: 3 + seed % 5]), rules.parse_switches(switches)))
    ledgers = Counter()
    while not state.over:
        action, before = random_action(chance, state), copy.deepcopy(state)
        try:
            after, caused = rules.step(state, action, chance.random() < 0.95)
        except Illegal:
            assert state == before
            continue
        assert state == before
        assert rules.step(state, action, False) == (after, caused)  # loading gives what was ruled
        if isinstance(action, actions.Settle):
            (result,) = (event.facts["result"] for event in caused if event.kind == "election")
            assert forecast(state)[result].worth == {name: after.worth(name) for name in state.seats}
        for event in events + caused:
            if "balance" in event.facts:
                ledgers[event.facts["player"]] += event.facts["amount"]
                assert ledgers[event.facts["player"]] == event.facts["balance"] >= 0
        state, events = after, []
        assert all(player.cash == ledgers[name] for name, player in state.players.items())
        for good, cards in SUPPLY.items():
            places = [state.supply[good], *(player.goods.get(good, 0) for player in state.players.values())]
            assert (sum(places), min(places) >= 0) == (cards, True)
