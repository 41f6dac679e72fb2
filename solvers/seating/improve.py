"""Local search over all the rounds to come: exchange two players of one round, to repeat less and share small tables.

home   [ a  m  m  m ]       a leaves its mates m and joins the hosts h; b does the opposite.
         |                  Only those pairs change, so an exchange is priced
away   [ b  h  h  h ]       without counting the whole plan again.
"""

from itertools import combinations
from math import ceil, inf
from random import Random
from typing import NamedTuple

from solvers.rng import one_of, shuffled
from solvers.seating.tables import Past, Round, Table, copied

REPEAT = 20  # the cost of one repeat; a third meeting costs a little more than a second
_MEETING = [0, *range(REPEAT, REPEAT + 255)]  # the cost of one more, by how many there have been
_TABLES_TRIED = 12
_TABU = 7  # attempts for which a player who has changed tables stays put
_UPHILL = 0.12  # the chance of taking a best exchange that makes things worse by one repeat


class _Exchange(NamedTuple):
    change: int  # in the plan's cost
    away: Table
    partner: int


class _Search:
    """`past` counts the plan's rounds as if they had been played, and is kept in step with them."""

    def __init__(self, past: Past, plan: list[Round], unfair: int, chance: Random) -> None:
        self.past = past
        self.plan = plan
        self.unfair = unfair
        self.chance = chance
        self.largest = max(map(len, plan[0]))
        self.cost = 0  # compared with the plan at the start
        self.attempts = 0
        self.stays_until = [[0] * len(past.small) for _ in plan]  # by round and player: the attempt that frees them

    def troubled(self) -> list[tuple[int, int, int]]:
        """The round, table and player of each seat that has a repeat, or a small table too many."""
        met = self.past.met
        small = self.past.small
        too_many = min(small) + 2
        seats = []
        for round_number, tables in enumerate(self.plan):
            for table_number, table in enumerate(tables):
                players = {player for a, b in combinations(table, 2) if met[a][b] > 1 for player in (a, b)}
                if len(table) < self.largest:
                    players.update(player for player in table if small[player] >= too_many)
                seats += [(round_number, table_number, player) for player in sorted(players)]
        return seats

    def reseat(self, round_number: int, home: Table, player: int) -> int:
        """Make this player's best exchange, perhaps even a bad one. Returns the work done."""
        self.attempts += 1
        stays_until = self.stays_until[round_number]
        tried = self._tables_to_try(self.plan[round_number])
        exchange = self._best_exchange(player, home, tried, stays_until)
        if exchange and self._accepts(exchange.change):
            self._replace(home, player, exchange.partner)
            self._replace(exchange.away, exchange.partner, player)
            self.cost += exchange.change
            stays_until[player] = stays_until[exchange.partner] = self.attempts + _TABU
        return len(tried) * self.largest * (self.largest + 2)

    def _tables_to_try(self, tables: Round) -> list[Table]:
        if len(tables) <= _TABLES_TRIED:
            return tables
        return [one_of(self.chance, tables) for _ in range(_TABLES_TRIED)]

    def _best_exchange(self, a: int, home: Table, tried: list[Table], stays_until: list[int]) -> _Exchange | None:
        """The cheapest, with ties broken by chance. The search's time goes here, so the sums are plain loops."""
        met = self.past.met
        met_a = met[a]
        mates = [mate for mate in home if mate != a]
        a_leaves = sum([_MEETING[met_a[mate] - 1] for mate in mates])
        best = None
        lowest = inf
        for away in tried:
            if away is home:
                continue
            a_joins_all = sum([_MEETING[met_a[host]] for host in away])
            for b in away:
                if self.attempts < stays_until[b]:
                    continue
                met_b = met[b]
                change = a_joins_all - _MEETING[met_a[b]] - a_leaves  # b will have gone when a arrives
                for mate in mates:
                    change += _MEETING[met_b[mate]]
                for host in away:
                    if host != b:
                        change -= _MEETING[met_b[host] - 1]
                if len(home) < len(away):
                    change += self._unfairness(giver=a, taker=b)
                elif len(away) < len(home):
                    change += self._unfairness(giver=b, taker=a)
                if change <= lowest:
                    jittered = change - self.chance.random()
                    if jittered < lowest:
                        lowest = jittered
                        best = (change, away, b)
        return _Exchange(*best) if best else None

    def _unfairness(self, giver: int, taker: int) -> int:
        """The cost of handing a seat at a small table from one player to another."""
        small = self.past.small
        return self.unfair * (small[taker] - small[giver] + 1)

    def _accepts(self, change: int) -> bool:
        """A change for the worse must be lucky once for each repeat that it costs."""
        if change <= 0:
            return True
        repeats = ceil(change / REPEAT)
        return all(self.chance.random() < _UPHILL for _ in range(repeats))

    def _replace(self, table: Table, leaving: int, joining: int) -> None:
        is_small = len(table) < self.largest
        self.past.add(table, is_small, times=-1)
        table[table.index(leaving)] = joining
        self.past.add(table, is_small)


def improve(past: Past, start: list[Round], unfair: int, work: int, chance: Random) -> list[Round]:
    """The best plan found. `unfair` is the cost of a player having two more small tables than another."""
    plan = copied(start)
    for tables in plan:
        past.add_round(tables)
    search = _Search(past, plan, unfair, chance)
    scan_work = len(plan) * len(past.small) * search.largest // 4  # of finding the troubled seats
    best = start
    lowest = 0
    patience = work // 2  # work that may be spent with nothing to show; a better plan earns more
    while work > 0 and patience > 0:
        troubled = search.troubled()
        if not troubled:
            best = plan
            break
        spent = scan_work
        for round_number, table_number, player in shuffled(chance, troubled):
            table = plan[round_number][table_number]
            if player in table and spent < work:  # an earlier exchange may have taken the player away
                spent += search.reseat(round_number, table, player)
        work -= spent
        patience -= spent
        if search.cost < lowest:
            best = copied(plan)
            lowest = search.cost
            patience += 8 * spent
    for tables in plan:
        past.add_round(tables, times=-1)
    return best
