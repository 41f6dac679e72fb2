"""The expert of Ghost Island: never refused, blind to hidden cards, and right where the right move is plain."""

from random import Random

import pytest

from referee.cards.packs import built_in_pack
from referee.games import kinds
from rulesets.dealing import Pass
from rulesets.island import physical, setup
from rulesets.island.actions import Buy, FirstRole, Hire, New, PlayEvent, Sell, Vote
from rulesets.island.cards import Effect, EventCard, Role, RoleCard
from rulesets.island.dealt.observation import Observation
from rulesets.island.switches import parse_switches
from solvers.island.expert import expert, expert_bot
from solvers.rates import wilson
from tests.solvers.test_bots import check_cards, scrambled, simulation

WILD = built_in_pack(kinds.pack_format("island"), "wild").cards
TABLES = [
    (3, ["capital=500"]),
    (4, ["last-hire=on", "split-votes=off"]),
    (5, ["floor=0", "ceiling=12", "dividends=stocks"]),
    (6, ["green=none", "tie=gold+5"]),
    (7, ["capital=1"]),
]


@pytest.mark.parametrize(("players", "switches"), TABLES)
def test_it_is_never_refused_and_ends_every_turn(players, switches, thorough):
    bots = ["expert", *["expert" if thorough else "random"] * (players - 1)]
    table = simulation("island", bots, switches, WILD)
    for game in range(20 if thorough else 1):
        last = table.play(game)[-1].state  # a refusal would raise
        check_cards(last)
        assert last.over


def test_cards_that_it_cannot_see_change_neither_its_choice_nor_its_reason():
    table = simulation("island", ["random"] * 4, cards=WILD)
    dealer = table.playtest.dealer
    states = [move.state for move in table.play(0) if move.state.dealt.deal_out and not move.state.over]
    assert len(states) > 40
    for state in states[::6]:
        player = dealer.rules.waiting(state)[0]
        advice = dealer.advise(state, player)
        other = dealer.advise(scrambled(state, player, Random(1)), player)
        assert (advice.action, advice.reason.template) == (other.action, other.reason.template)


def test_it_wins_well_over_its_share_against_greedy_bots(thorough):
    if not thorough:
        pytest.skip("it takes a minute")
    wins = 0
    for seat in range(4):
        bots = ["expert" if n == seat else "greedy" for n in range(4)]
        wins += simulation("island", bots).count(range(50 * seat, 50 * seat + 50)).row_wins["expert"]
    assert wilson(wins, 200)[0] > 1.4 / 4


def last_to_play(round_=5, management=0, hand=(), market=(), **players):
    """Cy's sight, once Ann and Bob have played. Each player is given as their cash and their goods."""
    table, _events = setup.set_table(New(("Ann", "Bob", "Cy"), parse_switches([])), 1)
    for number, name in enumerate(table.seats, 1):
        table, _events = setup.keep_role(table, FirstRole(name, Role(number, 1, management, 3)), True)
    for name in table.seats:
        cash, goods = players.get(name, (10, {}))
        held = len(hand) if name == "Cy" else 0
        table = table.with_player(table.players[name]._replace(cash=cash, hand=held, done=name != "Cy"))
        for good, n in goods.items():
            table = table.with_goods(name, good, n)
    table = table._replace(round=round_, market=tuple(card.role for card in market))
    pack = (*hand, *market)
    places = tuple(range(len(pack)))
    return Observation("Cy", table, "turn", pack, (), own_events=places[: len(hand)], on_sale=places[len(hand) :])


def whole_turn(observation, bot=None):
    turn = []
    while True:
        action = bot(observation, Random(0)) if bot else expert(observation).action
        turn.append(action)
        if isinstance(action, Pass | Hire):
            return turn
        table, _events = physical.step(observation.state, action, True)
        played = action.name if isinstance(action, PlayEvent) else None
        kept = tuple(n for n in observation.own_events if observation.pack[n].name != played)
        observation = observation._replace(state=table, own_events=kept)


BOOM = EventCard("Boom", (Effect("price", 4, "finance"),))
SLUMP = EventCard("Slump", (Effect("price", -3, "finance"),))


@pytest.mark.parametrize("bot", [None, expert_bot()], ids=["advice", "bot"])
def test_it_lowers_a_price_then_buys_then_raises_it(bot):
    """66 buys three finance only at 22. They then gain 4 from the boom, and 3 from the settlement."""
    observation = last_to_play(hand=[BOOM, SLUMP], Cy=(66, {}), Ann=(85, {}))
    first, second, third, _end = whole_turn(observation, bot)
    assert (first.name, second, third.name) == ("Slump", Buy("Cy", (("finance", 3),)), "Boom")
    assert expert(observation).reason.template == "It makes {good} cheaper, for you to buy this turn."


def test_the_bot_plans_again_when_its_turn_does_not_go_as_foreseen():
    """It meant to buy three finance at 22, but finds itself with cash for only two."""
    bot = expert_bot()
    observation = last_to_play(hand=[BOOM, SLUMP], Cy=(66, {}), Ann=(50, {}))
    slump = bot(observation, Random(0))
    assert slump.name == "Slump"
    table, _events = physical.step(observation.state, slump, True)
    poorer = observation._replace(state=table.with_cash("Cy", -22), own_events=(0,))
    assert bot(poorer, Random(0)) == Buy("Cy", (("finance", 2),))


def test_it_buys_the_vote_that_decides_the_game():
    """A vote costs 4, and blue adds 3 to each of four cards: 4 × 31 = 124 beats 120, and 4 + 4 × 28 does not."""
    advice = expert(last_to_play(Cy=(4, {"finance": 4}), Ann=(120, {})))
    assert advice.action == Vote("Cy", "blue", 1)
    assert advice.reason.values["n"] == 4 * (3 + 3)


def test_it_sells_at_the_end_when_management_beats_the_settlement():
    advice = expert(last_to_play(management=5, Cy=(0, {"gold": 3}), Ann=(60, {})))
    assert advice.action == Sell("Cy", (("gold", 3),))
    assert advice.reason.values == {"n": 15}


def test_it_aims_at_the_rival_who_would_win():
    audit = EventCard("Audit", (Effect("cash", -6, player="?"),))
    observation = last_to_play(hand=[audit], Cy=(3, {"gold": 3}), Ann=(40, {}), Bob=(60, {}))
    assert expert(observation).action.effects[0].player == "Bob"


def test_it_keeps_a_card_that_would_help_only_a_rival():
    assert whole_turn(last_to_play(hand=[BOOM], Cy=(3, {"gold": 2}), Ann=(10, {"finance": 1}))) == [Pass("Cy")]


def test_it_pays_more_for_the_role_that_doubles_a_large_income():
    cheap = RoleCard(Role(20, 1, 1, 1, 5), (Effect("cash", 1),))
    doubling = RoleCard(Role(21, 1, 1, 1, 8), (Effect("dividends", 2),))
    observation = last_to_play(4, market=[cheap, doubling], Cy=(8, {"finance": 2, "consumer": 2}), Ann=(130, {}))
    assert whole_turn(observation) == [Hire("Cy", (doubling.role,))]
