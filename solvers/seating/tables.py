"""Table sizes, and what past rounds mean for the next."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import ceil

Table = list[int]
Round = list[Table]


def table_sizes(players: int, most: int, fewest: int) -> list[int]:
    """The fewest tables of at most `most`, as even as can be; fewer still if one would be under `fewest`."""
    tables = min(ceil(players / most), players // fewest)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def copied(plan: list[Round]) -> list[Round]:
    return [[table.copy() for table in tables] for tables in plan]


class Past:
    """How often each two players have met, and how often each has had a small table and each place at a table."""

    def __init__(self, players: int) -> None:
        self.met = [bytearray(players) for _ in range(players)]
        self.small = [0] * players
        self.places = [Counter[int]() for _ in range(players)]
        self.is_blank = True

    def add(self, table: Sequence[int], is_small: bool, times: int = 1) -> None:
        for a, b in combinations(table, 2):
            self.met[a][b] = self.met[b][a] = self.met[a][b] + times
        if is_small:
            for player in table:
                self.small[player] += times

    def add_round(self, tables: Round, times: int = 1) -> None:
        """With `times` -1, this takes the round away again."""
        largest = max(map(len, tables))
        for table in tables:
            self.add(table, len(table) < largest, times)

    def repeats(self, tables: Round) -> int:
        """How many pairs at these tables have met before."""
        return sum(self.met[a][b] > 0 for table in tables for a, b in combinations(table, 2))
