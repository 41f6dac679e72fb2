"""Random play, legal or not, forced or not."""

import copy
import random
from collections import Counter

import pytest

from rulesets.errors import RuleError
from rulesets.island import actions, rules
from rulesets.island.cards import Effect, Role
from rulesets.island.choices import legal_actions
from rulesets.island.effects.apply import apply_effects
from rulesets.island.hiring import to_raise
from rulesets.island.notation.structure import parse_effects
from rulesets.island.switches import parse_switches
from rulesets.seats import Leave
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
    effects = parse_effects(chance.sample(EFFECTS.split(), 2), state.seats)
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


def new_game(chance, players):
    switches = chance.sample(["last-hire=on", "dividends=stocks", "ceiling=28", "green=usd+3", "split-votes=off"], 2)
    return rules.start(actions.New(tuple("ABCDEFG"[:players]), parse_switches(switches)), rules.VERSION)


def is_allowed(state, action):
    try:
        rules.step(state, action, True)
    except RuleError:
        return False
    return True


def most_allowed(state, names, action_for):
    """By asking the rules about every number."""
    most = {name: sum(is_allowed(state, action_for(name, n)) for n in range(1, 11)) for name in names}
    return {name: n for name, n in most.items() if n}


def check_choices(state, name):
    choices = legal_actions(state, name)
    assert choices.purchases() == most_allowed(state, SUPPLY, lambda good, n: actions.Buy(name, ((good, n),)))
    assert choices.sales() == most_allowed(state, SUPPLY, lambda good, n: actions.Sell(name, ((good, n),)))
    assert choices.votes() == most_allowed(state, ["blue", "green"], lambda camp, n: actions.Vote(name, camp, n))
    assert bool(choices.events_left) == is_allowed(state, actions.PlayEvent(name, ()))
    assert choices.has_skill_left == is_allowed(state, actions.Skill(name, ()))
    if not state.begun:
        assert choices.starting_goods() == most_allowed(
            state, SUPPLY, lambda good, n: actions.Start(name, ((good, n),))
        )


@pytest.mark.parametrize("seed", range(4))
def test_the_legal_actions_are_exactly_those_that_the_rules_allow(seed):
    chance = random.Random(seed)
    state, _events = new_game(chance, 3 + seed)
    while not state.over:
        action = random_action(chance, state)
        if is_allowed(state, action):
            state, _events = rules.step(state, action, True)
            if state.in_turn:
                check_choices(state, state.in_turn)


@pytest.mark.parametrize("whom", [None, "B"])
def test_an_unknown_effect_is_never_taken_for_another(whom):
    state, _events = new_game(random.Random(0), 3)
    with pytest.raises(AssertionError, match="audit"):
        apply_effects(state, "A", [Effect("audit", player=whom)], "G5")


@pytest.mark.parametrize("seed", range(10))
def test_cards_and_coins_are_conserved_and_forecasts_come_true(seed):
    chance = random.Random(seed)
    state, events = new_game(chance, 3 + seed % 5)
    ledgers = Counter()
    while not state.over:
        action, before = random_action(chance, state), copy.deepcopy(state)
        try:
            after, caused = rules.step(state, action, chance.random() < 0.95)
        except RuleError:
            assert state == before
            continue
        assert state == before
        assert rules.step(state, action, False) == (after, caused)  # loading gives what was ruled
        if isinstance(action, actions.Settle):
            (result,) = (event["result"] for event in caused if event["kind"] == "election")
            assert forecast(state)[result].worth == {name: after.worth(name) for name in state.seats}
        for event in events + caused:
            if "balance" in event:
                ledgers[event["player"]] += event["amount"]
                assert ledgers[event["player"]] == event["balance"] >= 0
        state, events = after, []
        assert all(player.cash == ledgers[name] for name, player in state.players.items())
        for good, cards in SUPPLY.items():
            places = [state.supply[good], *(player.goods.get(good, 0) for player in state.players.values())]
            assert (sum(places), min(places) >= 0) == (cards, True)
