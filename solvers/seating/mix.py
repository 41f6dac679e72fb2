"""`--seating mix` plans the rounds to come with as few repeat meetings as it can find."""

from itertools import islice
from math import ceil
from random import Random

from solvers.rng import shuffled
from solvers.seating.costs import CLASH, REPEAT, Constraints, Prices, evenest_turns, meeting_prices
from solvers.seating.draft import drafted
from solvers.seating.finite_fields import construct
from solvers.seating.local_search import Found, local_search
from solvers.seating.pins import with_pins
from solvers.seating.places import rotate_places, unevenly_placed
from solvers.seating.symmetric import symmetric
from solvers.seating.tables import Acquaintances, Past, Round, copied, small_seats

_STAGE_ROUNDS = 15  # A stage has at least this many rounds, and about this many seats or more.
_STAGE_SEATS = 1500
_MOST_SEATS = 40_000
_MOST_SYMMETRIC = 48  # With more players, the search for a symmetric schedule finds nothing in its time.
_WORK = 900_000
_LARGE_FIELD = 150  # A field this large is drafted. A smaller one is drawn by lot, since the search has time for it.
_ALWAYS_SMALL = 5 * REPEAT


def _with_players(schedule: list[Round], sizes: list[int], rng: Random) -> list[Round]:
    """Draw the players into the places of a schedule of full tables.

    A small table is a full one with an absent player, and a round is dropped if a table has two of those.
    """
    players = sum(sizes)
    absent = len(sizes) * sizes[0] - players
    drawn = shuffled(rng, range(players))
    rounds = []
    for full_tables in schedule:
        tables = [[drawn[place - absent] for place in table if place >= absent] for table in full_tables]
        if min(map(len, tables)) == sizes[-1]:
            rounds.append(tables)
    return rounds


def _refitted(old: Round, sizes: list[int], small: list[int], rng: Random) -> Round:
    """Make a round of these sizes that keeps as much of the old one as it can. Newcomers fill the gaps."""
    largest_first = sorted(old, key=len, reverse=True)
    tables = [table[:size] for table, size in zip(largest_first, sizes, strict=False)]
    tables += [[] for _ in range(len(sizes) - len(tables))]
    seated = {player for table in tables for player in table}
    unseated = shuffled(rng, (player for player in range(len(small)) if player not in seated))
    unseated.sort(key=lambda player: -small[player])  # The small tables are filled last.
    waiting = iter(unseated)
    for table, size in zip(tables, sizes, strict=True):
        table += islice(waiting, size - len(table))
    return tables


def _freshest(acquaintances: Acquaintances, rounds: list[Round]) -> Round:
    """Find the round with the fewest repeats. Most have none, so this stops at the first of those."""
    for tables in rounds:
        if not acquaintances.repeats(tables):
            return tables
    return min(rounds, key=acquaintances.repeats)


def _repeats_last(past: Past, plan: list[Round]) -> list[Round]:
    """Order the rounds so that their repeats come as late as they can."""
    acquaintances = past.acquaintances.copy()
    rest = plan.copy()
    ordered = []
    while rest:
        tables = _freshest(acquaintances, rest)
        rest.remove(tables)
        ordered.append(tables)
        acquaintances.add_round(tables)
    return ordered


class Mixer:
    """A mixer plans rounds with tables of these sizes, in an event of `event_rounds` rounds in all."""

    def __init__(self, past: Past, sizes: list[int], event_rounds: int, constraints: Constraints, rng: Random) -> None:
        self.past = past
        self.sizes = sizes
        self.players = sum(sizes)
        self.event_rounds = event_rounds
        self.constraints = constraints
        self.rng = rng
        # Pins and groups leave fewer ways to avoid a repeat, so with them an uneven turn counts for less.
        self.is_constrained = bool(constraints.pins) or any(constraints.kept_from)
        self.uneven_turn = REPEAT // 2 if self.is_constrained else 2 * REPEAT

    def _prices(self, rounds: int, uneven_turn: int) -> Prices:
        seats = sum(size for size in self.sizes if size < self.sizes[0])
        evenest = evenest_turns(self.past.small, seats, rounds)
        counts = range(max(self.past.small) + rounds + 1)
        turns = [uneven_turn * had + _ALWAYS_SMALL * (had + 1 >= self.event_rounds) for had in counts]
        fair_turns = range(evenest[0], evenest[-1] + 1)
        meetings = meeting_prices(self.past, self.sizes, rounds, self.event_rounds)
        return Prices(meetings=meetings, turns=turns, fair_turns=fair_turns)

    def _work(self, rounds: int) -> int:
        """A large field at few tables has many repeats in any plan, so mending the draft's worst seats is enough."""
        size = self.sizes[0]
        seats = self.players * rounds
        if size >= len(self.sizes) and self.players >= _LARGE_FIELD and not self.is_constrained:
            return 12 * size * seats
        return min(_WORK, 300 * self.players * seats) + 20 * size * seats

    def _searched(self, start: list[Round], rounds: int, uneven_turn: int) -> Found:
        """Search from this start, which may be short of rounds or of players."""
        small = self.past.small.copy()
        acquaintances = self.past.acquaintances.copy()
        fitted = []
        for number in range(rounds):
            old = start[number] if number < len(start) else []
            if old or self.players < _LARGE_FIELD:
                tables = _refitted(old, self.sizes, small, self.rng)
            else:
                tables = drafted(self.sizes, small, acquaintances, self.rng)
            acquaintances.add_round(tables)
            for player in small_seats(tables):
                small[player] += 1
            fitted.append(with_pins(tables, self.constraints.pins))
        prices = self._prices(rounds, uneven_turn)
        return local_search(self.past, fitted, self.constraints, prices, self._work(rounds), self.rng)

    def _rounds_ahead(self, played: int, planned: int) -> int:
        """A long event is planned in stages, each of which is a whole number of laps of the places at a table.

        Count the rounds to the end of the stage that the rounds already planned reach into.
        """
        lap = self.sizes[0]
        stage = lap * ceil(max(_STAGE_ROUNDS, _STAGE_SEATS // self.players) / lap)
        stages = ceil((played + max(planned, 1)) / stage)
        return stages * stage - played

    def _best(self, old: list[Round], rounds_left: int) -> Found:
        tables = len(self.sizes)
        size = self.sizes[0]
        played = self.event_rounds - rounds_left
        rounds_left = min(rounds_left, max(_MOST_SEATS // self.players, 1))
        if self.past.is_blank:
            old = _with_players(construct(tables, size, rounds_left), self.sizes, self.rng)
        rounds = min(rounds_left, self._rounds_ahead(played, len(old)))
        is_head_start = len(old) > 1 or not self.past.is_blank  # Any first round has no repeat.
        fair = self._searched(old if is_head_start else [], rounds, self.uneven_turn)
        could_have_no_repeat = size <= tables and rounds * (self.sizes[-1] - 1) < self.players
        if not could_have_no_repeat or not any(self.past.repeats_by_round(fair.plan)):
            return fair

        if self.past.is_blank and len(old) < rounds and self.players <= _MOST_SYMMETRIC:
            schedule = _with_players(symmetric(tables * size, size, rounds), self.sizes, self.rng)
            old = max(schedule, old, key=len)
        has_small_tables = self.sizes[-1] < size
        if len(old) < rounds and not has_small_tables:
            return fair  # A second search would have nothing new to try.

        other = self._searched(old, rounds, uneven_turn=REPEAT // 20)
        if not has_small_tables:
            return min(fair, other, key=lambda found: found.cost)
        # Small tables go round evenly, unless giving that up does away with every repeat.
        has_repeats = any(self.past.repeats_by_round(other.plan))
        return fair if has_repeats or other.cost // CLASH > fair.cost // CLASH else other

    def _still_fits(self, old: list[Round], rounds: int) -> bool:
        if len(old) != rounds or any(sorted(map(len, tables)) != sorted(self.sizes) for tables in old):
            return False
        return all(player in tables[number] for tables in old for player, number in self.constraints.pins.items())

    def _rotated(self, old: list[Round], new: Found) -> list[Round]:
        """Share out the places. The old plan may win, because the places so far were chosen to suit it."""
        choices = [new]
        if self._still_fits(old, len(new.plan)):
            prices = self._prices(len(old), self.uneven_turn)
            plans = (copied(old), new.plan)
            choices = [local_search(self.past, plan, self.constraints, prices, work=0, rng=self.rng) for plan in plans]
        for choice in choices:
            rotate_places(choice.plan, self.past.places, self.rng)

        def demerit(choice: Found) -> tuple[int, int, int]:
            clashes = choice.cost // CLASH
            return clashes, len(unevenly_placed(choice.plan, self.past.places)), choice.cost

        return min(choices, key=demerit).plan

    def plan(self, old: list[Round], rounds_left: int, rotates: bool = False) -> list[Round]:
        """Plan this round and some or all of the later ones. `old` is the last plan, less those who have gone."""
        best = self._best(old, rounds_left)
        plan = _repeats_last(self.past, best.plan)
        plan[0] = [shuffled(self.rng, table) for table in plan[0]]
        if not self.constraints.pins:
            plan = [sorted(tables, key=len, reverse=True) for tables in plan]
        return self._rotated(old, Found(best.cost, plan)) if rotates else plan
