"""`--seating mix`: as few repeat meetings as can be found, over all the rounds to come."""

from itertools import islice
from random import Random
from typing import NamedTuple

from solvers.rng import shuffled
from solvers.seating.fields import construct
from solvers.seating.improve import REPEAT, improve
from solvers.seating.orbits import symmetric
from solvers.seating.tables import Past, Round

_HORIZON = 40_000  # seats planned ahead; only very large tournaments reach it, and they have room to spare
_WORK = 2_000_000  # about half a second
_SYMMETRIC = 48  # players, beyond which that search finds nothing in its time


class _Plan(NamedTuple):
    rounds: list[Round]
    repeats: int


def _peopled(schedule: list[Round], sizes: list[int], chance: Random) -> list[Round]:
    """A schedule of full tables, with the players drawn into its places.

    A small table is a full one with an absent player, and a round is dropped if a table has two of those.
    """
    players = sum(sizes)
    absent = len(sizes) * sizes[0] - players
    drawn = shuffled(chance, range(players))
    rounds = []
    for full_tables in schedule:
        tables = [[drawn[place - absent] for place in table if place >= absent] for table in full_tables]
        if min(map(len, tables)) == sizes[-1]:
            rounds.append(tables)
    return rounds


def _refitted(old: Round, sizes: list[int], small: list[int], chance: Random) -> Round:
    """A round of these sizes that keeps as much of the old one as it can. Newcomers fill the gaps.

    Its small tables are added to `small`.
    """
    largest_first = sorted(old, key=len, reverse=True)
    tables = [table[:size] for table, size in zip(largest_first, sizes, strict=False)]
    tables += [[] for _ in range(len(sizes) - len(tables))]
    seated = {player for table in tables for player in table}
    unseated = shuffled(chance, (player for player in range(len(small)) if player not in seated))
    unseated.sort(key=lambda player: -small[player])  # the small tables are filled last
    waiting = iter(unseated)
    for table, size in zip(tables, sizes, strict=True):
        table += islice(waiting, size - len(table))
        if size < sizes[0]:
            for player in table:
                small[player] += 1
    return tables


def _freshest(past: Past, rounds: list[Round]) -> Round:
    """The round with the fewest repeats. Most have none, so this stops at the first of those."""
    for tables in rounds:
        if not past.repeats(tables):
            return tables
    return min(rounds, key=past.repeats)


def in_order(past: Past, rounds: list[Round]) -> _Plan:
    """These rounds, with the repeats as late as they can be."""
    rest = rounds.copy()
    ordered = []
    repeats = 0
    while rest:
        tables = _freshest(past, rest)
        rest.remove(tables)
        ordered.append(tables)
        repeats += past.repeats(tables)
        past.add_round(tables)
    for tables in ordered:
        past.add_round(tables, times=-1)
    return _Plan(ordered, repeats)


def _polished(past: Past, sizes: list[int], rounds: int, start: list[Round], unfair: int, chance: Random) -> _Plan:
    """The best plan that local search finds from this start, which may be short of rounds or of players."""
    small = past.small.copy()
    fitted = []
    for number in range(rounds):
        old = start[number] if number < len(start) else []
        fitted.append(_refitted(old, sizes, small, chance))
    players = sum(sizes)
    seats = players * rounds
    work = min(_WORK, 500 * players * seats) + 60 * sizes[0] * seats
    return in_order(past, improve(past, fitted, unfair, work, chance))


def plan_rounds(past: Past, sizes: list[int], rounds: int, old: list[Round], chance: Random) -> list[Round]:
    """The rounds to come. `old` is the plan so far, without the players who have gone."""
    players = sum(sizes)
    size = sizes[0]
    rounds = min(rounds, max(_HORIZON // players, 1))
    if len(sizes) == 1:
        return [[shuffled(chance, range(players))] for _ in range(rounds)]

    start = old
    if past.is_blank:
        old = _peopled(construct(len(sizes), size, rounds), sizes, chance)
        start = old if len(old) > 1 else []  # any one round has no repeat, so it is no head start
    fair = _polished(past, sizes, rounds, start, unfair=3 * REPEAT, chance=chance)
    could_have_no_repeat = size <= len(sizes) and rounds * (sizes[-1] - 1) < players
    if not fair.repeats or not could_have_no_repeat:
        return fair.rounds

    if past.is_blank and len(old) < rounds and players <= _SYMMETRIC:
        searched = _peopled(symmetric(len(sizes) * size, size, rounds), sizes, chance)
        old = max(searched, old, key=len)
    has_small_tables = sizes[-1] < size
    if len(old) < rounds and not has_small_tables:
        return fair.rounds  # a second search would have nothing new to try

    # Small tables go round evenly, unless giving that up does away with every repeat.
    other = _polished(past, sizes, rounds, old, unfair=1, chance=chance)
    is_better = other.repeats == 0 if has_small_tables else other.repeats < fair.repeats
    return other.rounds if is_better else fair.rounds
