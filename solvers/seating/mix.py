"""`--seating mix`: as few repeat meetings as can be found, over all the rounds to come."""

from itertools import islice
from random import Random

from solvers.chance import shuffled
from solvers.seating.fields import construct
from solvers.seating.improve import REPEAT, improve
from solvers.seating.orbits import symmetric
from solvers.seating.tables import Past, Round

_HORIZON = 40_000  # seats planned ahead; only very large fields reach it, and they have room to spare
_WORK = 2_000_000  # about half a second
_SYMMETRIC = 48  # players, beyond which that search finds nothing in its time


def _designed(sizes: list[int], rounds: int, chance: Random, *, search: bool) -> list[Round]:
    """Rounds with no repeat. A small table is a full one with an absent player, and no table may have two of those."""
    tables, size, players = len(sizes), sizes[0], sum(sizes)
    schedule = (symmetric(tables * size, size, rounds) or []) if search else construct(tables, size, rounds)
    absent = tables * size - players
    names = shuffled(chance, range(players))
    seated = [[[names[p - absent] for p in table if p >= absent] for table in tables] for tables in schedule]
    return [tables for tables in seated if min(map(len, tables)) == sizes[-1]]


def _refitted(old: Round, sizes: list[int], small: list[int], chance: Random) -> Round:
    """A round of these sizes that keeps as much of the old one as it can. Newcomers fill the gaps."""
    kept = [*sorted(old, key=len, reverse=True), *[[]] * len(sizes)]
    tables = [table[:size] for table, size in zip(kept, sizes, strict=False)]
    seated = {player for table in tables for player in table}
    waiting = iter(sorted(shuffled(chance, (p for p in range(len(small)) if p not in seated)), key=lambda p: -small[p]))
    for table, size in zip(tables, sizes, strict=True):
        table += islice(waiting, size - len(table))
        for player in table:
            small[player] += size < sizes[0]
    return tables


def _in_order(past: Past, plan: list[Round]) -> tuple[int, list[Round]]:
    """The plan's repeats, and its rounds with the repeats as late as they can be."""
    rest, ordered, repeats = plan.copy(), [], 0
    while rest:
        tables = next((tables for tables in rest if not past.repeats(tables)), None) or min(rest, key=past.repeats)
        rest.remove(tables)
        repeats += past.repeats(tables)
        past.add_round(tables)
        ordered.append(tables)
    for tables in ordered:
        past.add_round(tables, -1)
    return repeats, ordered


def plan_rounds(past: Past, sizes: list[int], rounds: int, old: list[Round], chance: Random) -> list[Round]:
    """The rounds to come. `old` is the plan so far, without the players who have gone."""
    players, size = sum(sizes), sizes[0]
    rounds = min(rounds, max(_HORIZON // players, 1))
    if len(sizes) == 1:
        return [[shuffled(chance, range(players))] for _ in range(rounds)]
    work = min(_WORK, 500 * players * players * rounds) + 60 * players * size * rounds

    def polish(start: list[Round], unfair: int) -> tuple[int, list[Round]]:
        small = past.small.copy()
        fitted = [_refitted(start[r] if r < len(start) else [], sizes, small, chance) for r in range(rounds)]
        return _in_order(past, improve(past, fitted, unfair, work, chance))

    if past.is_blank:
        old = _designed(sizes, rounds, chance, search=False)
    repeats, plan = polish(old if len(old) > 1 or not past.is_blank else [], 3 * REPEAT)
    could_be_none = size <= len(sizes) and rounds * (sizes[-1] - 1) < players
    if repeats and could_be_none:
        if past.is_blank and len(old) < rounds and players <= _SYMMETRIC:
            old = max(_designed(sizes, rounds, chance, search=True), old, key=len)
        # Small tables go round evenly, unless giving that up does away with every repeat.
        if len(old) >= rounds or size > sizes[-1]:
            again, other = polish(old, 1)
            if not again or (again < repeats and size == sizes[-1]):
                return other
    return plan
