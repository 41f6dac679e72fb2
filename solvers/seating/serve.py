"""From the plan of `mix` or `swiss` to one that serves the wishes and has no fault.

A seed must go on giving the same seating, so a plan with no fault and no wishes to serve is left exactly as it is.
"""

from random import Random
from typing import NamedTuple

from solvers.seating.aims import Aims, Constraints, Shortfall
from solvers.seating.mend import Mended, judged, mend
from solvers.seating.mix import in_order
from solvers.seating.pins import dealt_down, with_pins
from solvers.seating.places import rotate_places, unevenly_placed
from solvers.seating.swiss import swiss_round
from solvers.seating.tables import Past, Round

_SWISS_SPREAD = 2  # by which turns at small tables may differ
_BEFORE_REPEATS = Shortfall._fields.index("repeats")


class Plan(NamedTuple):
    rounds: list[Round]  # this one, and those that the next seating starts from
    expected: list[Round]  # this one, and those that are likely to be played


def _small_seats(tables: Round) -> list[int]:
    largest = max(map(len, tables))
    return [player for table in tables if len(table) < largest for player in table]


def _turns_after(past: Past, plan: list[Round]) -> list[int]:
    """Each player's, at small tables."""
    turns = past.small.copy()
    for tables in plan:
        for player in _small_seats(tables):
            turns[player] += 1
    return turns


def _swiss_turns(past: Past, tables: Round) -> range:
    """The range that can be kept to, and that is nearest to this round. After a late entry it may be wider."""
    small_seats = _small_seats(tables)
    evenest = [turns + (n < len(small_seats)) for n, turns in enumerate(sorted(past.small))]
    spread = max(max(evenest) - min(evenest), _SWISS_SPREAD)
    after = _turns_after(past, [tables])
    ranges = [range(low, low + spread + 1) for low in range(max(evenest) - spread, min(evenest) + 1)]
    return max(ranges, key=lambda allowed: sum(turns in allowed for turns in after))


def served_swiss(ranking: list[int], sizes: list[int], past: Past, wishes: Constraints, chance: Random) -> Round:
    tables = swiss_round(ranking, sizes, past)
    turns = _swiss_turns(past, tables)
    after = _turns_after(past, [tables])
    if not wishes and max(after) - min(after) < len(turns):
        return tables
    by_rank = dealt_down(ranking, [len(table) for table in tables], wishes.pins)
    earned = {player: number for number, table in enumerate(by_rank) for player in table}
    aims = Aims(wishes, turns, [earned[player] for player in range(len(ranking))])
    start = by_rank if wishes.pins else tables
    (mended,) = mend(past, [start], aims, chance).plan
    place = {player: place for place, player in enumerate(ranking)}
    return [sorted(table, key=place.__getitem__) for table in mended]


def _mix_turns(past: Past, plan: list[Round], rounds: int) -> range:
    """Fewer than all of the event's rounds, if there are enough players to take the small tables so."""
    room = sum(min(rounds - 1 - turns, len(plan)) for turns in past.small)
    needed = len(_small_seats(plan[0])) * len(plan)
    return range(rounds) if needed <= room else range(rounds + 1)


def _tidied(past: Past, plan: list[Round], wishes: Constraints) -> list[Round]:
    """With the repeats late, and the large tables first unless pins give the numbers."""
    ordered = in_order(past, plan).rounds
    if wishes.pins:
        return ordered
    return [sorted(tables, key=len, reverse=True) for tables in ordered]


def without_faults(past: Past, plan: list[Round], rounds: int, chance: Random) -> Plan:
    """No pair meets in all the event's `rounds`, and nobody always has a small table, if that can be helped."""
    wishes = Constraints(len(past.small), {}, ())
    aims = Aims(wishes, _mix_turns(past, plan, rounds))
    can_part_all = len(plan[0]) ** rounds >= len(past.small)

    def faults(rounds_to_come: list[Round]) -> tuple[bool, bool]:
        shortfall = judged(past, rounds_to_come, aims).shortfall
        always_together = can_part_all and shortfall.most_meetings >= rounds > 1
        return always_together, shortfall.mix_turns > 0

    found = faults(plan)
    if not any(found):
        return Plan(plan, plan)
    # The next seating would even out the small tables, at the price of a third meeting. In three rounds that is a
    # fault, and is mended again. In more it would pass, so there they are kept even, at the price of some repeats.
    turns = _turns_after(past, plan)
    is_even = max(turns) - min(turns) <= 1 and max(turns) < rounds
    mending = Aims(wishes, range(min(turns), max(turns) + 1)) if is_even and rounds > 3 else aims
    later = mend(past, plan, mending, chance, fixed=1)
    whole = mend(past, later.plan, mending, chance)
    # While the later rounds can make up for it as well, nothing changes: the next seating may have no fault.
    can_wait = later.shortfall[:_BEFORE_REPEATS] == whole.shortfall[:_BEFORE_REPEATS]
    if can_wait and not any(faults(later.plan)):
        return Plan(plan, [plan[0], *in_order(past, later.plan[1:]).rounds])
    if faults(whole.plan) < found:
        plan = _tidied(past, whole.plan, wishes)
    return Plan(plan, plan)


def _fits(old: list[Round], plan: list[Round], wishes: Constraints) -> bool:
    sizes = sorted(map(len, plan[0]))
    if len(old) != len(plan) or any(sorted(map(len, tables)) != sizes for tables in old):
        return False
    return all(player in tables[number] for tables in old for player, number in wishes.pins.items())


def served_mix(
    past: Past, plan: list[Round], old: list[Round], rounds: int, wishes: Constraints, rotates: bool, chance: Random
) -> list[Round]:
    """The better of this plan, once it serves the wishes, and the `old` one if that still fits."""
    aims = Aims(wishes, _mix_turns(past, plan, rounds))
    mended = mend(past, [with_pins(tables, wishes.pins) for tables in plan], aims, chance)
    choices = [Mended(mended.shortfall, _tidied(past, mended.plan, wishes))]
    if _fits(old, plan, wishes):
        choices.insert(0, judged(past, old, aims))
    if not rotates:
        return min(choices, key=lambda choice: choice.shortfall).plan
    for choice in choices:
        rotate_places(choice.plan, past.places, chance)

    def merit(choice: Mended) -> tuple[int, int, Shortfall]:
        """The places so far were chosen for the old plan, and another may not be able to even them out."""
        uneven = unevenly_placed(choice.plan, past.places)
        return choice.shortfall.clashes, len(uneven), choice.shortfall

    return min(choices, key=merit).plan
