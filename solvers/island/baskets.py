"""The few purchases that the expert looks at closely, out of the two hundred or so that three cards allow."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from math import fsum

from rulesets.island.cards import Lots
from rulesets.island.choices import Most
from solvers.island.evaluator import INTEREST

Purchase = tuple[str, ...]  # A purchase names the good on each card.

_FAVOURITES = 3  # This many goods are considered for each guess at the gains.


def baskets(
    most: Most, prices: Mapping[str, int], cash: int, room: int, guesses: Sequence[Mapping[str, float]]
) -> list[Lots]:
    """For each guess at what the goods will gain, find the best purchase of one card, of two and of three."""

    def can_buy(cards: Purchase) -> bool:
        if sum(map(prices.__getitem__, cards)) > cash:
            return False
        return all(cards.count(good) <= most[good] for good in cards)

    if not most:
        return []
    cheapest = min(most, key=prices.__getitem__)
    if prices[cheapest]:
        room = min(room, cash // prices[cheapest])
    found: list[Purchase] = [(cheapest,)]
    possible: dict[tuple[str, ...], list[list[Purchase]]] = {}  # Some goods allow these purchases of each size.
    for gains in guesses:
        profits = {good: gains[good] - INTEREST * prices[good] for good in most}
        favourites = sorted(most, key=profits.__getitem__, reverse=True)[:_FAVOURITES]
        goods = tuple(good for good in most if good in favourites or good == cheapest)
        if goods not in possible:
            sizes = range(1, room + 1)
            possible[goods] = [list(filter(can_buy, combinations_with_replacement(goods, size))) for size in sizes]
        found += [_most_profitable(purchases, profits) for purchases in possible[goods] if purchases]
    return [tuple(Counter(cards).items()) for cards in dict.fromkeys(found)]


def _most_profitable(purchases: Sequence[Purchase], profits: Mapping[str, float]) -> Purchase:
    return max(purchases, key=lambda cards: fsum(map(profits.__getitem__, cards)))
