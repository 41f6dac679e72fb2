"""The cost of a seating is a whole number: the sum of the prices of its meetings, small tables and seats."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, comb
from typing import NamedTuple

from solvers.seating.pins import Pins
from solvers.seating.tables import Past

REPEAT = 1000  # This is the price of a pair's second meeting, and the unit of the other prices.
CLASH = 10**12  # Seating a pair who are kept apart costs more than everything else together.
_FURTHER_MEETING = REPEAT // 20  # Each meeting of a pair costs this much more than their last.
_MEETING_TOO_MANY = 4 * REPEAT
_ALWAYS_TOGETHER = 8 * REPEAT
_MOST_MEETINGS = 255  # `Past` counts a pair's meetings in one byte.


class Constraints:
    """These are the pins and keep-apart groups. The caller has checked that the pins fit."""

    def __init__(self, players: int, pins: Pins, kept_apart: Iterable[Sequence[int]]) -> None:
        self.pins = pins
        self.kept_from: list[set[int]] = [set() for _ in range(players)]
        for group in kept_apart:
            for player in group:
                self.kept_from[player].update(group)
                self.kept_from[player].remove(player)

    def clashing(self, table: Sequence[int]) -> list[int]:
        """List the players who sit with someone that they are kept apart from."""
        return [player for player in table if self.kept_from[player].intersection(table)]


class Prices(NamedTuple):
    """A turn is a round at a small table. Meetings and turns are priced by how many have gone before."""

    meetings: Sequence[int]
    turns: Sequence[int]
    fair_turns: range  # The search tries to move a player whose count of turns is outside this range.
    seat: Callable[[int, int], int] | None = None  # This prices a player at the table of a given number.


def meeting_prices(past: Past, sizes: Sequence[int], rounds: int, event_rounds: int | None = None) -> list[int]:
    """Price a pair's next meeting, for a plan of `rounds` rounds. Their first is free.

    A meeting is dear if it puts the pair far above the average, or together in every round of the event.
    """
    players = sum(sizes)
    meetings = past.meetings + rounds * sum(comb(size, 2) for size in sizes)
    fair_meetings = ceil(meetings / comb(players, 2)) + 1
    prices = [0]
    for before in range(1, _MOST_MEETINGS + 1):
        too_many = max(before + 1 - fair_meetings, 0)
        always = _ALWAYS_TOGETHER if before > 1 and before + 1 == event_rounds else 0
        prices.append(REPEAT + (before - 1) * _FURTHER_MEETING + too_many * _MEETING_TOO_MANY + always)
    return prices


def evenest_turns(turns: Sequence[int], small_seats: int, rounds: int) -> list[int]:
    """Count everyone's turns, in rising order, if each round gives its small seats to those who have had fewest."""
    evenest = sorted(turns)
    for _ in range(rounds):
        evenest = sorted(had + (place < small_seats) for place, had in enumerate(evenest))
    return evenest
