"""The few purchases that the expert looks at closely, out of the two hundred or so that three cards allow."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

from rulesets.island.cards import Lots
from rulesets.island.choices import Most
from solvers.island.outlook import INTEREST

_FAVOURITES = 3  # This many goods are considered for each guess at the gains.


def baskets(
    most: Most, prices: Mapping[str, int], cash: int, room: int, guesses: Sequence[Mapping[str, float]]
) -> list[Lots]:
    """For each guess at what the goods will gain, find the best purchase of one card, of two and of three."""
    if not most:
        return []
    cheapest = min(most, key=prices.__getitem__)
    if prices[cheapest]:
        room = min(room, cash // prices[cheapest])
    found: list[tuple[str, ...]] = [(cheapest,)]
    for gains in guesses:
        profits = {good: gains[good] - INTEREST * prices[good] for good in most}
        favourites = sorted(most, key=profits.__getitem__, reverse=True)[:_FAVOURITES]
        goods = [good for good in most if good in favourites or good == cheapest]
        for size in range(1, room + 1):
            found += _best(goods, size, most, prices, cash, profits)
    return [tuple(Counter(cards).items()) for cards in dict.fromkeys(found)]


def _best(
    goods: Sequence[str], size: int, most: Most, prices: Mapping[str, int], cash: int, profits: Mapping[str, float]
) -> list[tuple[str, ...]]:
    """One purchase, or none if none can be made."""
    best: list[tuple[str, ...]] = []
    best_profit = 0.0
    for cards in combinations_with_replacement(goods, size):
        cost = 0
        profit = 0.0
        for good in cards:
            cost += prices[good]
            profit += profits[good]
        is_better = not best or profit > best_profit
        if is_better and cost <= cash and all(cards.count(good) <= most[good] for good in cards):
            best = [cards]
            best_profit = profit
    return best
