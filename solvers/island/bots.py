"""Bots for Ghost Island."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from rulesets.dealing import Pass
from rulesets.game import Action
from rulesets.island import actions, choices
from rulesets.island.cards import GOODS, Effect, RoleCard, aimed
from rulesets.island.dealt import Sight
from rulesets.island.effects import apply_effects
from rulesets.island.hiring import price_of
from rulesets.island.settlement import election_table
from rulesets.island.state import ROUNDS, State
from solvers.chance import one_of

_SWING = 0.15  # how much one vote moves the chance of a result


def at_random(sight: Sight, chance: Random) -> Action:
    """Picks a kind of action, then its details. A kind that is not open ends the turn."""
    me = sight.player
    if sight.task == "role":
        return actions.FirstRole(me, one_of(chance, sight.roles).role)

    def some(most: dict[str, int]) -> tuple[str, int]:
        name = one_of(chance, list(most))
        return name, 1 + int(chance.random() * most[name])

    if sight.task == "start":
        return (
            actions.Start(me, (some(most),)) if (most := choices.buyable(sight)) and chance.random() < 0.8 else Pass(me)
        )
    kind = int(chance.random() * 6)
    if kind == 0 and (most := choices.buyable(sight)):
        return actions.Buy(me, (some(most),))
    if kind == 1 and (most := choices.sellable(sight)):
        return actions.Sell(me, (some(most),))
    if kind == 2 and (most := choices.votable(sight)):
        return actions.Vote(me, *some(most))
    if kind == 3 and (plays := choices.event_plays(sight)):
        return one_of(chance, plays)
    if kind == 4 and (uses := choices.skill_uses(sight)):
        return one_of(chance, uses)
    pair = sight.table.market[:2]
    if (
        kind == 5
        and chance.random() < 0.2
        and sight.table.must_hire
        and pair
        and sum(map(price_of, pair)) <= sight.table.players[me].cash
    ):
        return actions.Hire(me, pair)
    return one_of(chance, choices.endings(sight))


@lru_cache(maxsize=1024)
def _to_come(round_: int, margin: int, green: str) -> dict[str, float]:
    """What a card gains if it is kept to the end, with this election as the votes lean and later ones evening out."""
    gains: dict[str, float] = {
        name: (ROUNDS - max(round_, 1) + 1) * (good.income + good.drift) for name, good in GOODS.items()
    }
    for good, spaces in election_table("blue" if margin > 0 else "green", {"green": green})[0]:
        gains[good] += min(2 * _SWING * abs(margin), 1) * spaces
    return gains


def _gains(table: State) -> dict[str, float]:
    return _to_come(table.round, table.votes["blue"] - table.votes["green"], table.rules["green"])


def _outlook(table: State) -> dict[str, float]:
    return {good: table.prices[good] + gain for good, gain in _gains(table).items()}


def _lead(table: State, me: str) -> float:
    """My worth at the end, less the mean of the others'."""
    prices, gains, names = table.prices, _gains(table), table.order or table.seats
    lead, weight = 0.0, -1 / max(len(names) - 1, 1)
    for name in names:
        player = table.players[name]
        worth: float = player.cash + (table.round < ROUNDS) * player.hand - player.banned
        for good, n in player.goods.items():
            worth += n * (prices[good] + gains[good] + GOODS[good].income * (player.dividends - 1))
        lead += worth if name == me else worth * weight
    return lead


def _gain(table: State, me: str, effects: Sequence[Effect], lead: float) -> float:
    return _lead(apply_effects(table, me, effects, None)[0], me) - lead


def _role_value(table: State, me: str, card: RoleCard, lead: float) -> float:
    rival = next((name for name in table.present if name != me), me)
    return (
        max(_gain(table, me, aimed(card.skill, rival), lead), 0)
        + 0.3 * card.role.management
        + 0.3 * card.role.politics
        + 0.3 * card.role.conscience
    )


def _purchase(sight: Sight, chance: Random, reserve: int) -> tuple[tuple[str, int], ...]:
    """The good that returns most on its price, leaving enough for the next role."""
    table, values = sight.table, _outlook(sight.table)
    cash = table.players[sight.player].cash - reserve
    prices = {good: max(GOODS[good].start if sight.task == "start" else table.prices[good], 1) for good in GOODS}
    most = {
        good: min(n, cash // prices[good])
        for good, n in choices.buyable(sight).items()
        if prices[good] <= cash and values[good] > prices[good]
    }
    if not most:
        return ()
    good = max(most, key=lambda good: most[good] * (values[good] - prices[good]) * (1 + 0.1 * chance.random()))
    return ((good, most[good]),)


def greedy(sight: Sight, chance: Random) -> Action:
    """Buys for income, then plays whatever adds most to its lead over the others, for as long as something does."""
    table, me = sight.table, sight.player
    player = table.players[me]
    if sight.task == "role":
        return actions.FirstRole(
            me,
            max(
                sight.roles, key=lambda card: _role_value(table, me, card, _lead(table, me)) + 2 * chance.random()
            ).role,
        )
    if sight.task == "start":
        return actions.Start(me, lots) if (lots := _purchase(sight, chance, 4)) else Pass(me)
    reserve = min(map(price_of, table.market), default=0) if table.must_hire and not player.spares else 0
    values = _outlook(table)
    for good, n in choices.sellable(sight).items():
        if table.prices[good] + player.acting.management > values[good]:
            return actions.Sell(me, ((good, n),))
    if lots := _purchase(sight, chance, reserve):
        return actions.Buy(me, lots)

    lead, spare = _lead(table, me), max(player.cash - reserve, 0)
    options: list[tuple[float, Action]] = [
        (_gain(table, me, use.effects, lead), use) for use in choices.skill_uses(sight)
    ]
    options += [
        (_gain(table, me, play.effects, lead) - play.fee, play)
        for play in choices.event_plays(sight)
        if play.fee <= spare
    ]
    if table.vote_price <= spare:
        options += [
            (_gain(table, me, [Effect(camp, 1)], lead) - table.vote_price, actions.Vote(me, camp, 1))
            for camp in choices.votable(sight)
        ]
    gain, best = max(options, key=lambda option: option[0], default=(0, Pass(me)))
    if gain > 1e-9:  # not by rounding alone
        return best

    cards = {card.role.number: card for card in (*sight.market, *sight.roles)}

    def worth(way: Action) -> float:
        if not isinstance(way, actions.Hire):
            return 0
        return _role_value(table, me, cards[way.use or way.roles[0].number], lead) - sum(map(price_of, way.roles))

    return max(choices.endings(sight), key=worth)


BOTS = {"greedy": greedy, "random": at_random}
