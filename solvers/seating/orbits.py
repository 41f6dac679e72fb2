"""Schedules with no repeat, found by searching only among symmetric ones.

Players stand in circles of equal length, with a few left over in the middle. Turning all the circles one place
turns a round into another round, so one base round gives as many as a circle is long. No pair meets twice if no two
pairs of the base rounds turn into each other. A round can also turn into itself, if each table crosses its circles.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from solvers.chance import shuffled
from solvers.seating.tables import Round, Table

_WORK = 1_200_000  # candidates looked at, over all shapes
_RESTART = 15_000


class _Shape(NamedTuple):
    length: int  # of a circle
    circles: int
    turning: int  # base rounds
    still: int  # rounds that turn into themselves


class _Spent(Exception):
    pass


def _shapes(players: int, size: int, rounds: int) -> Iterator[_Shape]:
    """The most symmetric first, since they leave the least to search."""
    for length in range(players // 2, 2, -1):
        for circles in range(players // length, 1, -1):
            middle = players - circles * length
            pairs = circles * ((length - 1) // 2) + circles * (circles - 1) // 2 * length  # that differ
            for turning in range(min(2, -(-rounds // length)), -1, -1):
                still = max(rounds - turning * length, 0)
                needed = (turning * (players - 2 * middle) + still * circles) * (size - 1) // 2
                fits_middle = not middle or (not still and middle * size <= players and turning * (size - 1) <= circles)
                if needed <= pairs and fits_middle and (not still or (circles % size == 0 and still <= length)):
                    yield _Shape(length, circles, turning, still)


class _Search:
    def __init__(self, players: int, size: int, shape: _Shape) -> None:
        self.players, self.size, self.shape = players, size, shape
        self.work = 0
        kinds: dict[tuple[int, int], int] = {}
        self.bits = [[1] * players for _ in range(players)]  # the lowest bit is for pairs that must never meet
        for a in range(players):
            for b in range(a):
                turns = {
                    (max(pair), min(pair)) for n in range(shape.length) for pair in [(self.turn(a, n), self.turn(b, n))]
                }
                if len(turns) == shape.length:
                    self.bits[a][b] = self.bits[b][a] = 2 << kinds.setdefault(min(turns), len(kinds))

    def turn(self, player: int, places: int) -> int:
        length = self.shape.length
        return (
            player if player >= length * self.shape.circles else player - player % length + (player + places) % length
        )

    def _tables(self, table: Table, candidates: list[int], used: int, crossing: bool) -> Iterator[tuple[Table, int]]:
        if len(table) == self.size:
            yield table, used
            return
        self.work -= len(candidates)
        if self.work < 0:
            raise _Spent
        newest, length = self.bits[table[-1]], self.shape.length
        candidates = [
            c for c in candidates if not newest[c] & used and not (crossing and c // length == table[-1] // length)
        ]
        for n, candidate in enumerate(candidates[: len(candidates) + len(table) + 1 - self.size]):
            taken = used
            for player in table:
                if (bit := self.bits[candidate][player]) & taken:
                    break
                taken |= bit
            else:
                yield from self._tables([*table, candidate], candidates[n + 1 :], taken, crossing)

    def _fill(self, orders: list[list[int]], used: int) -> list[Table] | None:
        """The tables of every round, given who is still to be seated in each."""
        if not orders:
            return []
        (first, *others), length = orders[0], self.shape.length
        crossing = len(orders) <= self.shape.still
        for table, taken in self._tables([first], others, used, crossing):
            circles = {player // length for player in table} if crossing else ()
            rest = [player for player in others if player not in table and player // length not in circles]
            if (tables := self._fill([rest, *orders[1:]] if rest else orders[1:], taken)) is not None:
                return [table, *tables]
        return None

    def attempt(self, chance: Random) -> list[Round] | None:
        length, circles, turning, still = self.shape
        self.work, tables = _RESTART, None
        # Those in the middle have the fewest choices, so they go first.
        orders = [
            sorted(shuffled(chance, range(self.players)), key=lambda p: p < length * circles)
            for _ in range(turning + still)
        ]
        with suppress(_Spent):
            tables = self._fill(orders, 1)
        if tables is None:
            return None
        turned = [[[self.turn(player, n) for player in table] for table in tables] for n in range(length)]
        wide, narrow = self.players // self.size, circles // self.size
        schedule = [turn[r * wide : (r + 1) * wide] for r in range(turning) for turn in turned]
        starts = (turning * wide + r * narrow for r in range(still))
        return schedule + [[table for turn in turned for table in turn[start : start + narrow]] for start in starts]


def symmetric(players: int, size: int, rounds: int) -> list[Round] | None:
    """The search has a seed of its own, so that what it can find does not depend on a tournament's luck."""
    shapes = list(_shapes(players, size, rounds))[:4]
    searches, chance = [_Search(players, size, shape) for shape in shapes], Random(0)
    for n in range(_WORK // _RESTART if searches else 0):
        if schedule := searches[n % len(searches)].attempt(chance):
            return schedule[:rounds]
    return None
