"""Bots play thousands of games through the same rules as people."""

from random import Random

import pytest
from attrs import evolve

from referee.cards.packs import sample_pack
from referee.games import kinds
from rulesets.election.cards import NewsCard
from solvers.rates import wilson
from solvers.simulation import Simulation, SimulationSpec, Totals

SIZES = [("election", n) for n in range(2, 16)] + [("island", n) for n in range(3, 8)]
SWITCHES = {
    "election": [[], ["targets=any", "council-check=winner"], ["targets=one", "independents=party"]],
    "island": [[], ["last-hire=on", "split-votes=off"], ["floor=0", "ceiling=30", "dividends=stocks"]],
}


def simulation(kind, bots, switches=(), cards=None, by="bot"):
    spec = SimulationSpec(
        kind, cards or sample_cards(kind), kinds.table_rules(kind).parse_switches(switches), tuple(bots), by, 1
    )
    return Simulation(kinds.card_game(kind).playtest(), spec)


def sample_cards(kind):
    return sample_pack(kinds.pack_format(kind)).cards


def check_cards(state):
    dealt = state.dealt
    assert sorted(n for pile in dealt.piles.values() for n in pile) == list(range(len(dealt.cards)))
    for name, player in getattr(state, "players", {}).items() if state.round else ():
        held = [role.number for role in (player.role, player.hired, *player.spares) if role]
        assert sorted(card.role.number for card in dealt.held(f"{name}/roles")) == sorted(held)
        assert player.cash >= 0


@pytest.mark.parametrize(("kind", "players"), SIZES)
def test_every_card_is_in_one_place_and_no_bot_is_refused(kind, players, thorough):
    """Hundreds of games of each kind in all; `--thorough` makes that a thousand at each size."""
    games = 1000 if thorough else {"election": 9, "island": 30}[kind]
    for n, switches in enumerate(SWITCHES[kind]):
        bots = ["greedy" if seat == n else "random" for seat in range(players)]
        table = simulation(kind, bots, switches)
        for game in range(n, games, 3):
            moves = table.play(game)  # a refusal would raise
            for move in moves:
                if move.state.dealt.deal_out:
                    check_cards(move.state)
            assert moves[-1].state.phase == "over"


def test_games_go_on_when_the_cards_run_out():
    cards = sample_cards("election")
    few = [*(card for card in cards if not isinstance(card, NewsCard)), cards[-1]._replace(copies=3)]
    games = [simulation("election", ["random"] * 4, cards=few).play(n) for n in range(20)]
    assert {getattr(move.action, "die", 0) for moves in games for move in moves} >= set(
        range(1, 7)
    )  # the fair die of E5
    roles = sample_cards("island")[:9]
    games += [simulation("island", ["random"] * 3, cards=roles).play(n) for n in range(40)]
    for moves in games:
        check_cards(moves[-1].state)
        assert moves[-1].state.phase == "over"


def scrambled(state, player, rng):
    """The same table, with other cards wherever this player cannot see."""
    dealt = state.dealt
    seen = (
        "/discards",
        "/play",
        "/market",
        "/councils",
        "/used events",
        player,
        f"{player}/characters",
        f"{player}/line",
        f"{player}/roles",
    )
    hidden = [n for pile, held in dealt.piles.items() if pile not in seen for n in held]
    in_place_of = {}
    for kind in dict.fromkeys(type(card) for card in dealt.cards):
        places = [n for n in hidden if type(dealt.cards[n]) is kind]
        in_place_of |= zip(places, rng.sample(places, len(places)), strict=True)
    piles = {pile: tuple(in_place_of.get(n, n) for n in held) for pile, held in dealt.piles.items()}
    state = state._replace(dealt=dealt._replace(piles=piles, deal_out=dealt.deal_out._replace(seed="other")))
    for name, other in getattr(state, "players", {}).items():
        if name != player and other.spares:
            spares = tuple(evolve(role, politics=1, price=99) for role in other.spares)
            state = state._replace(players={**state.players, name: other._replace(spares=spares)})
    return state


@pytest.mark.parametrize("kind", SWITCHES)
def test_cards_that_a_bot_cannot_see_never_change_its_choice(kind):
    table, rng = simulation(kind, ["greedy", "random"] * 2), Random(1)
    dealer, compared = table.playtest.dealer, 0
    for state in (move.state for game in range(4) for move in table.play(game) if move.state.dealt.deal_out):
        for player in dealer.rules.waiting(state):
            other = scrambled(state, player, rng)
            assert dealer.observe(state, player) == dealer.observe(other, player)
            for bot in ("greedy", "random"):  # the experts are slower, and have tests of their own
                assert dealer.decide(bot, state, player, Random(2)) == dealer.decide(bot, other, player, Random(2))
            compared += 1
    assert compared > 200


@pytest.mark.parametrize("kind", SWITCHES)
def test_greedy_wins_at_least_twice_its_share_from_any_seat(kind):
    totals = Totals()
    for seat in range(4):
        totals.add(simulation(kind, ["greedy" if n == seat else "random" for n in range(4)]).count(range(25)))
    assert wilson(totals.row_wins["greedy"], 100)[0] > 2 * totals.winners / 400


def test_the_interval_matches_the_textbook():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
