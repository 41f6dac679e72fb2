"""This module works out table sizes, and counts what past rounds mean for the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import ceil, comb

Table = list[int]
Round = list[Table]
Bitset = int  # This is a set of players, in which bit n stands for player n.


def table_sizes(players: int, most: int, fewest: int) -> list[int]:
    """Use the fewest tables of at most `most` players, evenly filled, or fewer if one would be under `fewest`."""
    tables = min(ceil(players / most), players // fewest)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def copied(plan: list[Round]) -> list[Round]:
    return [[table.copy() for table in tables] for tables in plan]


def small_seats(tables: Round) -> list[int]:
    """List the players whose table is smaller than the largest."""
    largest = max(map(len, tables))
    return [player for table in tables if len(table) < largest for player in table]


def bitset(players: Iterable[int]) -> Bitset:
    return sum([1 << player for player in players])


class Acquaintances:
    """This holds the sets of others whom each player has met at least once, and at least twice."""

    def __init__(self, once: list[Bitset], twice: list[Bitset]) -> None:
        self.once = once
        self.twice = twice

    def copy(self) -> "Acquaintances":
        return Acquaintances(self.once.copy(), self.twice.copy())

    def add(self, table: Sequence[int]) -> None:
        seated = bitset(table)
        for player in table:
            mates = seated ^ (1 << player)
            self.twice[player] |= self.once[player] & mates
            self.once[player] |= mates

    def add_round(self, tables: Round) -> None:
        for table in tables:
            self.add(table)

    def repeats(self, tables: Round) -> int:
        """Count the pairs at these tables who have met before."""
        from_both_sides = 0
        for table in tables:
            seated = bitset(table)
            from_both_sides += sum([(self.once[player] & seated).bit_count() for player in table])
        return from_both_sides // 2


class Past:
    """This counts each pair's meetings, and each player's turns at a small table and in each place at a table."""

    def __init__(self, players: int) -> None:
        self.met = [bytearray(players) for _ in range(players)]
        self.acquaintances = Acquaintances([0] * players, [0] * players)
        self.small = [0] * players
        self.places = [Counter[int]() for _ in range(players)]
        self.meetings = 0
        self.is_blank = True

    def add(self, table: Sequence[int], is_small: bool) -> None:
        for a, b in combinations(table, 2):
            self.met[a][b] = self.met[b][a] = self.met[a][b] + 1
        self.acquaintances.add(table)
        self.meetings += comb(len(table), 2)
        if is_small:
            for player in table:
                self.small[player] += 1

    def repeats_by_round(self, plan: list[Round]) -> list[int]:
        """Count the repeats that each round would have, if the plan were played in its order."""
        acquaintances = self.acquaintances.copy()
        repeats = []
        for tables in plan:
            repeats.append(acquaintances.repeats(tables))
            acquaintances.add_round(tables)
        return repeats
