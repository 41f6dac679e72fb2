"""Local search over all the rounds to come: swap two players of one round, to repeat less and share small tables."""

from itertools import combinations
from random import Random

from solvers.chance import shuffled
from solvers.seating.tables import Past, Round

REPEAT = 20  # the cost of one repeat; a third meeting costs a little more than a second
_MEETING = [0, *range(REPEAT, REPEAT + 255)]  # the cost of one more, by how many there have been
_TABLES_TRIED = 12
_TABU = 7  # moves for which a player stays put
_UPHILL = 0.12  # the chance of taking a best move that makes things worse by one repeat


class _Search:
    def __init__(self, past: Past, plan: list[Round], unfair: int, chance: Random) -> None:
        self.past, self.plan, self.unfair, self.chance = past, plan, unfair, chance
        self.largest = max(map(len, plan[0]))
        self.moved: dict[tuple[int, int], int] = {}
        self.moves = self.cost = 0

    def troubled(self) -> list[tuple[int, int, int]]:
        """The round, table and player of each seat that has a repeat, or a small table too many."""
        met, small = self.past.met, self.past.small
        too_many = min(small) + 2
        found = []
        for r, tables in enumerate(self.plan):
            for t, table in enumerate(tables):
                players = {player for a, b in combinations(table, 2) if met[a][b] > 1 for player in (a, b)}
                if len(table) < self.largest:
                    players.update(player for player in table if small[player] >= too_many)
                found += [(r, t, player) for player in sorted(players)]
        return found

    def move(self, r: int, t: int, a: int) -> int:
        """Make this player's best swap, perhaps even a bad one. Returns the work done."""
        met, small, tables, draw = self.past.met, self.past.small, self.plan[r], self.chance.random
        home, met_a = tables[t], met[a]
        mates = [x for x in home if x != a]
        leaving = sum([_MEETING[met_a[x] - 1] for x in mates])
        self.moves += 1
        best, choice = float("inf"), None
        nearby = (
            tables
            if len(tables) <= _TABLES_TRIED
            else [tables[int(draw() * len(tables))] for _ in range(_TABLES_TRIED)]
        )
        for table in nearby:
            if table is home:
                continue
            joining = sum([_MEETING[met_a[x]] for x in table]) - leaving
            for b in table:
                if self.moved.get((r, b), -_TABU) + _TABU > self.moves:
                    continue
                met_b = met[b]
                change = joining - _MEETING[met_a[b]]
                for x in mates:
                    change += _MEETING[met_b[x]]
                for x in table:
                    if x != b:
                        change -= _MEETING[met_b[x] - 1]
                if len(table) != len(home):
                    giver, taker = (a, b) if len(home) < len(table) else (b, a)
                    change += self.unfair * (small[taker] - small[giver] + 1)
                if change <= best and (noisy := change - draw()) < best:
                    best, choice = noisy, (change, table, b)
        if choice and (choice[0] <= 0 or all(draw() < _UPHILL for _ in range(-(-choice[0] // REPEAT)))):
            change, table, b = choice
            for seats, out, into in ((home, a, b), (table, b, a)):
                self.past.add(seats, len(seats) < self.largest, -1)
                seats[seats.index(out)] = into
                self.past.add(seats, len(seats) < self.largest)
            self.cost += change
            self.moved[r, a] = self.moved[r, b] = self.moves
        return len(nearby) * self.largest * (self.largest + 2)


def improve(past: Past, start: list[Round], unfair: int, work: int, chance: Random) -> list[Round]:
    """The best plan found. `unfair` is the cost of a player having two more small tables than another."""
    plan = [[table.copy() for table in tables] for tables in start]
    for tables in plan:
        past.add_round(tables)
    search, best, lowest, patience = _Search(past, plan, unfair, chance), start, 0, work // 2
    while work > 0 and patience > 0:
        troubled = search.troubled()
        spent = len(plan) * len(past.small) * search.largest // 4
        for r, t, player in shuffled(chance, troubled):
            if player in plan[r][t] and spent < work:
                spent += search.move(r, t, player)
        work, patience = work - spent, patience - spent
        if search.cost < lowest or not troubled:
            best, lowest, patience = (
                [[table.copy() for table in tables] for tables in plan],
                search.cost,
                patience + spent * 8,
            )
        if not troubled:
            break
    for tables in plan:
        past.add_round(tables, -1)
    return best
