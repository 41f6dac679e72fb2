"""`--seating swiss` seats players of similar standing together, and avoids repeats by exchanges with near tables."""

from itertools import accumulate
from random import Random
from typing import NamedTuple

from solvers.seating.costs import REPEAT, Constraints, Prices, evenest_turns, meeting_prices
from solvers.seating.local_search import local_search
from solvers.seating.pins import dealt_down
from solvers.seating.tables import Past, Round, small_seats

_NEAR = 2  # A player may sit this many tables from the one that their rank gives.
_TURN_SPREAD = 2  # Players' turns at small tables may differ by this many.
_TOO_FAR = 100 * REPEAT
_UNFAIR_TURN = 10 * _TOO_FAR


class _Choice(NamedTuple):
    turns_had: int
    numbers: tuple[int, ...]


def _small_tables(ranking: list[int], sizes: list[int], past: Past) -> tuple[int, ...]:
    """Choose the small tables where players have had the fewest turns at one, and otherwise low in the ranking."""
    size = sizes[0]
    wanted = sizes.count(size - 1)
    had_above = [0, *accumulate(past.small[player] for player in ranking)]
    best = {0: _Choice(0, ())}  # The key is the number of small tables so far.
    for number in range(len(sizes)):
        for used, choice in sorted(best.items(), reverse=True):
            start = number * size - used
            end = start + size - 1
            if used < wanted and end <= len(ranking):
                cost = choice.turns_had + had_above[end] - had_above[start]
                if used + 1 not in best or cost <= best[used + 1].turns_had:
                    best[used + 1] = _Choice(cost, (*choice.numbers, number))
    return best[wanted].numbers


def _fair_turns(past: Past, tables: Round) -> range:
    """Find the range of turns that can be kept to and that suits this round best. A late entry may widen it."""
    seated_small = set(small_seats(tables))
    evenest = evenest_turns(past.small, len(seated_small), rounds=1)
    spread = max(evenest[-1] - evenest[0], _TURN_SPREAD)
    after = [turns + (player in seated_small) for player, turns in enumerate(past.small)]
    ranges = [range(low, low + spread + 1) for low in range(evenest[-1] - spread, evenest[0] + 1)]
    return max(ranges, key=lambda fair: sum(turns in fair for turns in after))


def _prices(past: Past, by_rank: Round) -> Prices:
    earned = {player: (number, place) for number, table in enumerate(by_rank) for place, player in enumerate(table)}

    def seat_price(player: int, number: int) -> int:
        """Price the distance from the earned table. It is cheapest to move its best player up or its worst down."""
        earned_number, place = earned[player]
        distance = abs(number - earned_number)
        if not distance:
            return 0
        passed_over = place if number < earned_number else len(by_rank[earned_number]) - 1 - place
        return 10 * distance * distance + passed_over + (_TOO_FAR if distance > _NEAR else 0)

    fair = _fair_turns(past, by_rank)
    turns = [_UNFAIR_TURN * ((had >= fair[-1]) - (had < fair[0])) for had in range(max(past.small) + 2)]
    meetings = meeting_prices(past, [len(table) for table in by_rank], rounds=1)
    return Prices(meetings=meetings, turns=turns, fair_turns=fair, seat=seat_price)


def swiss_round(ranking: list[int], sizes: list[int], past: Past, constraints: Constraints, rng: Random) -> Round:
    """Cut the ranking into tables from the top down, and improve them. Each table lists its best player first."""
    small = _small_tables(ranking, sizes, past)
    cut_sizes = [sizes[0] - (number in small) for number in range(len(sizes))]
    by_rank = dealt_down(ranking, cut_sizes, constraints.pins)
    players = len(ranking)
    work = min(100_000, 200 * players * players) + 60 * sizes[0] * players
    (tables,) = local_search(past, [by_rank], constraints, _prices(past, by_rank), work, rng).plan
    rank = {player: place for place, player in enumerate(ranking)}
    return [sorted(table, key=rank.__getitem__) for table in tables]
