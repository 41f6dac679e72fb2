"""This module works out table sizes, and counts what past rounds mean for the next."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import ceil, comb

Table = list[int]
Round = list[Table]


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


class Past:
    """This counts each pair's meetings, and each player's turns at a small table and in each place at a table."""

    def __init__(self, players: int) -> None:
        self.met = [bytearray(players) for _ in range(players)]
        self.small = [0] * players
        self.places = [Counter[int]() for _ in range(players)]
        self.meetings = 0
        self.is_blank = True

    def add(self, table: Sequence[int], is_small: bool, times: int = 1) -> None:
        for a, b in combinations(table, 2):
            self.met[a][b] = self.met[b][a] = self.met[a][b] + times
        self.meetings += times * comb(len(table), 2)
        if is_small:
            for player in table:
                self.small[player] += times

    def add_round(self, tables: Round, times: int = 1) -> None:
        """Count a round, or take it away again if `times` is -1."""
        largest = max(map(len, tables))
        for table in tables:
            self.add(table, len(table) < largest, times)

    def repeats(self, tables: Round) -> int:
        """Count the pairs at these tables who have met before."""
        return sum(self.met[a][b] > 0 for table in tables for a, b in combinations(table, 2))

    def repeats_by_round(self, plan: list[Round]) -> list[int]:
        """Count the repeats that each round would have, if the plan were played in its order."""
        repeats = []
        for tables in plan:
            repeats.append(self.repeats(tables))
            self.add_round(tables)
        for tables in plan:
            self.add_round(tables, times=-1)
        return repeats
