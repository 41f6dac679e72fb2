"""This search finds schedules with no repeat by looking only among symmetric ones.

Players stand in circles of equal length, with a few left over in the middle. Turning all the circles one place
turns a round into another round, so one base round gives as many as a circle is long. No pair meets twice if no two
pairs of the base rounds turn into each other. A round can also turn into itself, if each table crosses its circles.

    circle   0 1 2 3 4       The pair 0-6 turns into 1-7, 2-8, 3-9 and 4-5. Those five are an orbit,
    circle   5 6 7 8 9       and the base rounds may seat only one pair of each orbit.

Each orbit has a bit, so the orbits used so far are one number.
"""

from collections.abc import Iterator
from itertools import islice
from math import ceil, comb
from random import Random
from typing import NamedTuple

from solvers.rng import shuffled
from solvers.seating.tables import Round, Table

_WORK = 1_200_000  # This many candidates are looked at, over all shapes.
_RESTART = 15_000
_SHAPES_TRIED = 4
_BARRED = 1  # This is the bit of the pairs that must never meet, so it counts as used from the start.


class _Shape(NamedTuple):
    """A shape has circles of one length, `turning` base rounds, and `still` rounds that turn into themselves."""

    length: int
    circles: int
    turning: int
    still: int


class _OutOfWork(Exception):
    pass


def _could_work(shape: _Shape, players: int, size: int) -> bool:
    length, circles, turning, still = shape
    middle = players - circles * length
    if middle and (still or middle * size > players or turning * (size - 1) > circles):
        return False
    if still and (circles % size != 0 or still > length):
        return False
    orbits_within = circles * ((length - 1) // 2)
    orbits_between = comb(circles, 2) * length
    needed = (turning * (players - 2 * middle) + still * circles) * (size - 1) // 2
    return needed <= orbits_within + orbits_between


def _shapes(players: int, size: int, rounds: int) -> Iterator[_Shape]:
    """Yield the most symmetric shapes first, since they leave the least to search."""
    for length in range(players // 2, 2, -1):
        most_turning = min(2, ceil(rounds / length))
        for circles in range(players // length, 1, -1):
            for turning in range(most_turning, -1, -1):
                shape = _Shape(length, circles, turning, still=max(rounds - turning * length, 0))
                if _could_work(shape, players, size):
                    yield shape


class _Search:
    def __init__(self, players: int, size: int, shape: _Shape) -> None:
        self.players = players
        self.size = size
        self.shape = shape
        self.in_circles = shape.length * shape.circles  # Players from this number on are in the middle.
        self.work = 0
        self.orbit_bits = self._orbit_bits()

    def _orbit_bits(self) -> list[list[int]]:
        """Give each pair the bit of its orbit. A pair that comes back to itself before a whole turn is barred."""
        length = self.shape.length
        bits = [[_BARRED] * self.players for _ in range(self.players)]
        numbers: dict[tuple[int, int], int] = {}  # The orbits are numbered by their least pair.
        for a in range(self.players):
            for b in range(a):
                turned = [(self._turn(a, places), self._turn(b, places)) for places in range(length)]
                orbit = {(max(pair), min(pair)) for pair in turned}
                if len(orbit) == length:
                    number = numbers.setdefault(min(orbit), len(numbers) + 1)
                    bits[a][b] = bits[b][a] = 1 << number
        return bits

    def _turn(self, player: int, places: int) -> int:
        if player >= self.in_circles:
            return player
        length = self.shape.length
        first_of_circle = player - player % length
        return first_of_circle + (player + places) % length

    def _tables(self, table: Table, candidates: list[int], used: int, crossing: bool) -> Iterator[tuple[Table, int]]:
        """Yield each way to fill this table, with the orbits used. A crossing table has no two from one circle."""
        if len(table) == self.size:
            yield table, used
            return
        self.work -= len(candidates)
        if self.work < 0:
            raise _OutOfWork
        newest = table[-1]
        with_newest = self.orbit_bits[newest]
        candidates = [other for other in candidates if not with_newest[other] & used]
        if crossing:
            length = self.shape.length
            candidates = [other for other in candidates if other // length != newest // length]
        later_seats = self.size - len(table) - 1
        for index, candidate in enumerate(candidates[: len(candidates) - later_seats]):
            taken = used
            for player in table:
                bit = self.orbit_bits[candidate][player]
                if bit & taken:
                    break
                taken |= bit
            else:
                yield from self._tables([*table, candidate], candidates[index + 1 :], taken, crossing)

    def _fill(self, unseated: list[list[int]], used: int) -> list[Table] | None:
        """Find the tables of every round, given who is still to be seated in each. The still rounds come last."""
        if not unseated:
            return []
        length = self.shape.length
        first, *others = unseated[0]
        later_rounds = unseated[1:]
        crossing = len(unseated) <= self.shape.still
        for table, taken in self._tables([first], others, used, crossing):
            if crossing:  # The table's turns seat the rest of its circles.
                circles = {player // length for player in table}
                rest = [player for player in others if player // length not in circles]
            else:
                rest = [player for player in others if player not in table]
            tables = self._fill([rest, *later_rounds] if rest else later_rounds, taken)
            if tables is not None:
                return [table, *tables]
        return None

    def _schedule(self, base: list[Table]) -> list[Round]:
        """List all the rounds that these tables turn into."""
        length, circles, turning, still = self.shape
        tables = iter(base)
        schedule = []
        for _ in range(turning):
            base_round = list(islice(tables, self.players // self.size))
            schedule += [self._turned(base_round, places) for places in range(length)]
        for _ in range(still):
            crossing = list(islice(tables, circles // self.size))
            schedule.append([table for places in range(length) for table in self._turned(crossing, places)])
        return schedule

    def _turned(self, tables: list[Table], places: int) -> list[Table]:
        return [[self._turn(player, places) for player in table] for table in tables]

    def attempt(self, rng: Random) -> list[Round]:
        """Make one short search in a fresh order, and return no rounds if it fails."""
        self.work = _RESTART
        base_rounds = self.shape.turning + self.shape.still
        unseated = [shuffled(rng, range(self.players)) for _ in range(base_rounds)]
        # The players in the middle have the fewest choices, so they are seated first.
        for players in unseated:
            players.sort(key=lambda player: player < self.in_circles)
        try:
            base = self._fill(unseated, _BARRED)
        except _OutOfWork:
            return []
        return self._schedule(base) if base else []


def symmetric(players: int, size: int, rounds: int) -> list[Round]:
    """Return this many rounds with no repeat, or none if the search fails.

    The search has a seed of its own, so that what it can find does not depend on a tournament's luck.
    """
    shapes = islice(_shapes(players, size, rounds), _SHAPES_TRIED)
    searches = [_Search(players, size, shape) for shape in shapes]
    if not searches:
        return []
    rng = Random(0)
    for attempt in range(_WORK // _RESTART):
        search = searches[attempt % len(searches)]
        if schedule := search.attempt(rng):
            return schedule[:rounds]
    return []
