"""`--seating swiss`: tables of similar standing, with repeats avoided where a near exchange allows."""

from itertools import accumulate, islice, product
from typing import NamedTuple

from solvers.seating.tables import Past, Round

NEAR = 2  # tables that a player may be from their place in the ranking
_REPEAT = 100  # the cost of one, where a player who is n tables from their place costs n × n
_TOO_FAR = 10**6
_PASSES = 8


class _Choice(NamedTuple):
    cost: int  # the small tables that their players have had already
    numbers: tuple[int, ...]  # of the tables that are small


class _Exchange(NamedTuple):
    """The least is the best: the cheapest, and then the one between the closest in the ranking."""

    change: int
    places_apart: int
    player: int
    partner: int
    away: int  # the number of the partner's table


def _small_tables(ranking: list[int], sizes: list[int], past: Past) -> tuple[int, ...]:
    """Which tables to make small: where players have had fewest, and otherwise low down."""
    size = sizes[0]
    wanted = sizes.count(size - 1)
    had_above = [0, *accumulate(past.small[player] for player in ranking)]
    best = {0: _Choice(0, ())}  # by how many small tables there are so far
    for number in range(len(sizes)):
        for used, choice in sorted(best.items(), reverse=True):
            start = number * size - used
            end = start + size - 1
            if used < wanted and end <= len(ranking):
                cost = choice.cost + had_above[end] - had_above[start]
                if used + 1 not in best or cost <= best[used + 1].cost:
                    best[used + 1] = _Choice(cost, (*choice.numbers, number))
    return best[wanted].numbers


def _cut(ranking: list[int], sizes: list[int], past: Past) -> Round:
    """Cut the ranking into tables, from the top down."""
    small = _small_tables(ranking, sizes, past)
    waiting = iter(ranking)
    tables = []
    for number in range(len(sizes)):
        size = sizes[0] - 1 if number in small else sizes[0]
        tables.append(list(islice(waiting, size)))
    return tables


class _Seating:
    def __init__(self, ranking: list[int], tables: Round, past: Past) -> None:
        self.tables = tables
        self.met = past.met
        self.place = {player: place for place, player in enumerate(ranking)}
        self.earned = {player: number for number, table in enumerate(tables) for player in table}

    def near(self, one: int, other: int) -> range:
        """The numbers of these two tables, and of those between and near them."""
        first = max(min(one, other) - NEAR, 0)
        last = min(max(one, other) + NEAR, len(self.tables) - 1)
        return range(first, last + 1)

    def cost(self, player: int, number: int, instead_of: int) -> int:
        """Of the player sitting at this table, in someone's seat."""
        distance = abs(self.earned[player] - number)
        if distance > NEAR:
            return _TOO_FAR
        met = self.met[player]
        repeats = sum([met[other] for other in self.tables[number] if other != instead_of])
        return _REPEAT * repeats + distance * distance

    def best_exchange(self, home: int) -> _Exchange | None:
        """For a player with a repeat at this table, if any makes things better."""
        table = self.tables[home]
        troubled = [player for player in table if any(self.met[player][other] for other in table)]
        nearby = [away for away in self.near(home, home) if away != home]
        gains = []
        for player, away in product(troubled, nearby):
            for partner in self.tables[away]:
                before = self.cost(player, home, player) + self.cost(partner, away, partner)
                after = self.cost(player, away, partner) + self.cost(partner, home, player)
                if after < before:
                    places_apart = abs(self.place[player] - self.place[partner])
                    gains.append(_Exchange(after - before, places_apart, player, partner, away))
        return min(gains, default=None)

    def replace(self, number: int, leaving: int, joining: int) -> None:
        table = self.tables[number]
        table[table.index(leaving)] = joining


def swiss_round(ranking: list[int], sizes: list[int], past: Past) -> Round:
    seating = _Seating(ranking, _cut(ranking, sizes, past), past)
    unsettled = set(range(len(sizes)))
    for _ in range(_PASSES):
        visiting = sorted(unsettled)
        unsettled.clear()
        for home in visiting:
            while exchange := seating.best_exchange(home):
                seating.replace(home, exchange.player, exchange.partner)
                seating.replace(exchange.away, exchange.partner, exchange.player)
                unsettled.update(seating.near(home, exchange.away))
    return seating.tables
