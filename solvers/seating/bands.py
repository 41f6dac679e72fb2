"""Parting those who are kept apart after a cut, by exchanges within the bands of the snake.

A band is as many neighbours in the ranking as there are tables, so an exchange leaves the tables about as strong.
"""

from collections import Counter

from solvers.seating.costs import Constraints
from solvers.seating.tables import Round

_MOST_TRIALS = 400_000  # The exact search stops after pricing this many seats, and keeps the best that it has found.
_MOST_SEARCHED = 256  # With more players to part than this, only single exchanges are tried.


class _Bands:
    def __init__(self, tables: Round, ranking: list[int], constraints: Constraints) -> None:
        self.kept_from = constraints.kept_from
        self.seats = {player: number for number, table in enumerate(tables) for player in table}
        self.tables = [set(table) for table in tables]
        bands = (ranking[start : start + len(tables)] for start in range(0, len(ranking), len(tables)))
        self.bands = [[player for player in band if player not in constraints.pins] for band in bands]

    def clashes(self, player: int, number: int) -> int:
        return len(self.kept_from[player] & self.tables[number])

    def all_clashes(self) -> int:
        return sum(self.clashes(player, number) for player, number in self.seats.items()) // 2

    def exchange(self, one: int, other: int) -> None:
        for player in (one, other):
            self.tables[self.seats[player]] ^= {one, other}
        self.seats[one], self.seats[other] = self.seats[other], self.seats[one]

    def _gain(self, one: int, other: int) -> int:
        here, there = self.seats[one], self.seats[other]
        if here == there:
            return 0
        before = self.clashes(one, here) + self.clashes(other, there)
        after = self.clashes(one, there) + self.clashes(other, here) - 2 * (other in self.kept_from[one])
        return before - after

    def improve(self) -> bool:
        """Exchange each player who clashes with the nearest in rank who helps. The lowest ranks move first."""
        has_improved = False
        for band in reversed(self.bands):
            for place, player in reversed(list(enumerate(band))):
                if not self.clashes(player, self.seats[player]):
                    continue
                nearest = sorted((abs(n - place), other) for n, other in enumerate(band))
                partner = next((other for _distance, other in nearest if self._gain(player, other) > 0), None)
                if partner is not None:
                    self.exchange(player, partner)
                    has_improved = True
        return has_improved

    def move_to(self, wanted: dict[int, int]) -> None:
        """Bring these players to these tables, by exchanges with others of their bands."""
        for band in self.bands:
            for player in band:
                if player in wanted and self.seats[player] != wanted[player]:
                    there = (other for other in band if self.seats[other] == wanted[player])
                    self.exchange(player, next(other for other in there if wanted.get(other) != wanted[player]))


class _Search:
    """This is a branch and bound over the tables of those who are kept from someone."""

    def __init__(self, start: _Bands) -> None:
        self.start = start
        self.band_of = {player: n for n, band in enumerate(start.bands) for player in band if start.kept_from[player]}
        self.free = [Counter(start.seats[player] for player in band) for band in start.bands]
        movable = {player for band in start.bands for player in band}
        self.tables = [table - movable for table in start.tables]
        among_pinned = sum(len(start.kept_from[player] & table) for table in self.tables for player in table) // 2
        self.fewest = start.all_clashes() - among_pinned
        self.best: dict[int, int] = {}
        self.trials = 0

    def _prices(self, player: int) -> dict[int, int]:
        free = self.free[self.band_of[player]]
        self.trials += len(free)
        return {n: len(self.start.kept_from[player] & self.tables[n]) for n, seats in free.items() if seats}

    def extend(self, placed: dict[int, int], clashes: int) -> None:
        prices = {player: self._prices(player) for player in self.band_of if player not in placed}
        bound = clashes + sum(min(own.values()) for own in prices.values())
        if bound >= self.fewest:
            return
        if not prices:
            self.best = placed
            self.fewest = clashes
            return
        player = min(prices, key=lambda waiting: list(prices[waiting].values()).count(0))
        own = prices[player]
        free = self.free[self.band_of[player]]
        for number in sorted(own, key=lambda n: (own[n], n != self.start.seats[player])):
            if bound >= self.fewest or self.trials > _MOST_TRIALS:
                return
            free[number] -= 1
            self.tables[number].add(player)
            self.extend({**placed, player: number}, clashes + own[number])
            self.tables[number].remove(player)
            free[number] += 1


def parted(tables: Round, ranking: list[int], constraints: Constraints) -> Round:
    """Return the tables with as few pairs together as can be found, of those kept apart. No pinned player moves."""
    bands = _Bands(tables, ranking, constraints)
    while bands.improve():
        pass
    search = _Search(bands)
    if search.fewest and len(search.band_of) <= _MOST_SEARCHED:
        search.extend({}, 0)
        bands.move_to(search.best)
    ranks = {player: rank for rank, player in enumerate(ranking)}
    return [sorted(table, key=ranks.__getitem__) for table in bands.tables]
