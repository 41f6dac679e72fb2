"""A tabu search lowers the cost of a plan by exchanging two players of one round. Pinned players never move.

    home   [ a  m  m  m ]       Player a leaves the mates m and joins the hosts h, and b does the opposite.
             |                  Only those pairs change. The search keeps the price of each pair's next meeting
    away   [ b  h  h  h ]       and the cost of each seat up to date, so an exchange is priced with one new sum.

A player can also fill the empty seat of a small table, which makes their old table the small one.
"""

from collections.abc import Iterator
from itertools import compress
from random import Random
from typing import NamedTuple

from solvers.rng import one_of, shuffled
from solvers.seating.costs import CLASH, REPEAT, Constraints, Prices
from solvers.seating.tables import Past, Round, copied

_TABLES_TRIED = 12
_NEIGHBOURS = 2  # The tables this near are always tried.
_TABU = 7  # A player who has changed tables stays there for this many attempts.
_UPHILL = 0.05  # This is the probability of making an exchange that costs one repeat.


class Found(NamedTuple):
    cost: int
    plan: list[Round]


class _Seat(NamedTuple):
    round_number: int
    table_number: int
    player: int


class _Exchange(NamedTuple):
    change: int
    away: int  # This is the number of the partner's table.
    partner: int
    fills_seat: bool = False  # The partner takes an empty seat, and nobody goes the other way.


def _next_meeting_prices(past: Past, constraints: Constraints, prices: Prices) -> list[list[int]]:
    players = list(range(len(past.met)))
    rows = []
    for met, kept_from in zip(past.met, constraints.kept_from, strict=True):
        row = [0] * len(players)
        for other in kept_from:
            row[other] = CLASH
        for other in compress(players, met):
            row[other] += prices.meetings[met[other]]
        rows.append(row)
    return rows


class _Search:
    def __init__(self, past: Past, start: list[Round], constraints: Constraints, prices: Prices, rng: Random) -> None:
        players = len(past.small)
        self.constraints = constraints
        self.prices = prices
        self.rng = rng
        self.full_size = max(map(len, start[0]))
        self.met = [row.copy() for row in past.met]
        self.turns = past.small.copy()
        self.next_meeting = _next_meeting_prices(past, constraints, prices)
        # A seat's cost is what would be saved if its player stood up, apart from turns at small tables.
        self.seat_costs = [[0] * players for _ in start]
        self.rounds_together: dict[tuple[int, int], list[int]] = {}
        self.stays_until = [[0] * players for _ in start]
        self.attempts = 0
        self.work = 0
        self.cost = 0
        self.plan: list[Round] = [[[] for _ in tables] for tables in start]
        for round_number, tables in enumerate(start):
            for number, table in enumerate(tables):
                for player in table:
                    self._sit(round_number, number, player)
                self._count_turns(round_number, number, 1)

    def _seat_price(self, player: int, number: int) -> int:
        return self.prices.seat(player, number) if self.prices.seat else 0

    def _count_meeting(self, round_number: int, a: int, b: int, step: int) -> None:
        """Add a meeting if `step` is 1, or take it away if it is -1, and update every sum that it is part of."""
        prices = self.prices.meetings
        before = self.met[a][b]
        after = before + step
        self.met[a][b] = self.met[b][a] = after
        old_next = self.next_meeting[a][b]
        new_next = old_next + prices[after] - prices[before]
        self.next_meeting[a][b] = self.next_meeting[b][a] = new_next
        change = old_next if step > 0 else -new_next
        self.cost += change
        self.seat_costs[round_number][a] += change
        self.seat_costs[round_number][b] += change
        rounds = self.rounds_together.setdefault((a, b) if a < b else (b, a), [])
        if step < 0:
            rounds.remove(round_number)
        for other_round in rounds:
            repriced = prices[after - 1] - prices[before - 1]
            self.seat_costs[other_round][a] += repriced
            self.seat_costs[other_round][b] += repriced
        if step > 0:
            rounds.append(round_number)

    def _count_seat(self, round_number: int, number: int, player: int, step: int) -> None:
        for mate in self.plan[round_number][number]:
            self._count_meeting(round_number, player, mate, step)
        change = step * self._seat_price(player, number)
        self.seat_costs[round_number][player] += change
        self.cost += change

    def _sit(self, round_number: int, number: int, player: int) -> None:
        self._count_seat(round_number, number, player, 1)
        self.plan[round_number][number].append(player)

    def _move(self, round_number: int, player: int, source: int, target: int) -> None:
        self.plan[round_number][source].remove(player)
        self._count_seat(round_number, source, player, -1)
        self._sit(round_number, target, player)
        self.stays_until[round_number][player] = self.attempts + _TABU
        self.work += 12 * self.full_size

    def _turn_change(self, player: int, step: int) -> int:
        """Price one more turn at a small table if `step` is 1, or one fewer if it is -1."""
        turns = self.turns[player]
        return step * self.prices.turns[turns if step > 0 else turns - 1]

    def _count_turns(self, round_number: int, number: int, step: int) -> None:
        table = self.plan[round_number][number]
        if len(table) < self.full_size:
            for player in table:
                self.cost += self._turn_change(player, step)
                self.turns[player] += step

    def troubled_seats(self) -> list[_Seat]:
        """List the seats that cost something, or that give a player too many or too few turns at small tables."""
        fair = self.prices.fair_turns
        too_many = {player for player, turns in enumerate(self.turns) if turns > fair[-1]}
        too_few = {player for player, turns in enumerate(self.turns) if turns < fair[0]}
        seats = []
        for round_number, tables in enumerate(self.plan):
            costs = self.seat_costs[round_number]
            for number, table in enumerate(tables):
                unfair = too_many if len(table) < self.full_size else too_few
                seats += [_Seat(round_number, number, player) for player in table if costs[player] or player in unfair]
            self.work += len(costs) // 3
        return seats

    def _tables_to_try(self, home: int, count: int) -> list[int]:
        if count <= _TABLES_TRIED:
            return [number for number in range(count) if number != home]
        near = range(max(home - _NEIGHBOURS, 0), min(home + _NEIGHBOURS + 1, count))
        drawn = [one_of(self.rng, range(count)) for _ in range(_TABLES_TRIED - len(near))]
        return [number for number in (*near, *drawn) if number != home]

    def _cheapest_exchanges(self, seat: _Seat, tried: list[int]) -> list[_Exchange]:
        """List the exchanges of this player that tie for cheapest. Most of the search's time is spent here."""
        round_number, home_number, a = seat
        tables = self.plan[round_number]
        mates = [mate for mate in tables[home_number] if mate != a]
        costs = self.seat_costs[round_number]
        stays_until = self.stays_until[round_number]
        a_meets = self.next_meeting[a]
        cheapest: list[_Exchange] = []
        lowest = CLASH * self.full_size
        for number in tried:
            away = tables[number]
            larger_by = len(away) - len(tables[home_number])
            a_moves = sum([a_meets[host] for host in away]) - costs[a]
            a_moves += self._seat_price(a, number) + self._turn_change(a, -larger_by)
            for b in away:
                change = a_moves - a_meets[b] - costs[b]  # Player b has gone when a arrives.
                if larger_by:
                    change += self._turn_change(b, larger_by)
                # What is still to be added is never negative.
                if change > lowest or self.attempts < stays_until[b] or b in self.constraints.pins:
                    continue
                b_meets = self.next_meeting[b]
                change += sum([b_meets[mate] for mate in mates]) + self._seat_price(b, home_number)
                if change < lowest:
                    lowest = change
                    cheapest.clear()
                if change == lowest:
                    cheapest.append(_Exchange(change, number, b))
        return cheapest

    def _fillings(self, seat: _Seat, tried: list[int]) -> Iterator[_Exchange]:
        """Yield each way to fill an empty seat at this player's table."""
        round_number, home_number, _player = seat
        tables = self.plan[round_number]
        home = tables[home_number]
        home_grows = sum(self._turn_change(mate, -1) for mate in home)
        for number in tried:
            away = tables[number]
            if len(away) <= len(home):
                continue
            sizes_change = home_grows + sum(self._turn_change(host, 1) for host in away)
            for b in away:
                if b not in self.constraints.pins:
                    change = sizes_change - self._turn_change(b, 1) - self.seat_costs[round_number][b]
                    change += sum([self.next_meeting[b][mate] for mate in home]) + self._seat_price(b, home_number)
                    yield _Exchange(change, number, b, fills_seat=True)

    def _options(self, seat: _Seat) -> list[_Exchange]:
        tables = self.plan[seat.round_number]
        home = tables[seat.table_number]
        pins = self.constraints.pins
        tried = self._tables_to_try(seat.table_number, len(tables))
        work = (len(tried) + 1) * (4 + self.full_size * (self.full_size + 12) // 8)
        self.work += work
        options = [] if seat.player in pins else self._cheapest_exchanges(seat, tried)
        # Filling the table is a way out of a small one for a player who is tied to it by a pin or a rank.
        is_overdue = self.prices.seat and self.turns[seat.player] > self.prices.fair_turns[-1]
        if len(home) < self.full_size and (is_overdue or any(player in pins for player in home)):
            self.work += 2 * work
            options += self._fillings(seat, tried)
        return options

    def _is_lucky(self, change: int) -> bool:
        """An exchange that raises the cost must be lucky once for each repeat that it costs, to the nearest one."""
        return all(self.rng.random() < _UPHILL for _ in range(REPEAT // 2, change, REPEAT))

    def reseat(self, seat: _Seat, may_worsen: bool) -> None:
        """Make this player's cheapest exchange, unless it raises the cost and is unlucky or not allowed to."""
        round_number, home, player = seat
        if player not in self.plan[round_number][home]:
            return
        self.attempts += 1
        exchanges = self._options(seat)
        if not exchanges:
            return
        change = min(exchanges).change
        if change > 0 and not (may_worsen and self._is_lucky(change)):
            return
        exchange = one_of(self.rng, [exchange for exchange in exchanges if exchange.change == change])
        for number in (home, exchange.away):
            self._count_turns(round_number, number, -1)
        self._move(round_number, exchange.partner, exchange.away, home)
        if not exchange.fills_seat:
            self._move(round_number, player, home, exchange.away)
        for number in (home, exchange.away):
            self._count_turns(round_number, number, 1)


def local_search(
    past: Past, start: list[Round], constraints: Constraints, prices: Prices, work: int, rng: Random
) -> Found:
    """Return the cheapest plan that is found, or the start if none is cheaper.

    The search gives up early if half of the work brings no gain. With no work, it only prices the start.
    """
    search = _Search(past, start, constraints, prices, rng)
    best = Found(search.cost, start)
    gives_up_at = work // 2 if len(start[0]) > 1 else 0
    may_worsen = False
    while search.work < min(work, gives_up_at) and (troubled := search.troubled_seats()):
        work_before = search.work
        cost_before = search.cost
        for seat in shuffled(rng, troubled):
            if search.work < work or search.seat_costs[seat.round_number][seat.player] >= CLASH:
                search.reseat(seat, may_worsen)
        # Where seats have prices, a worse exchange is a last resort, because it displaces players for nothing.
        may_worsen = search.cost >= cost_before or not prices.seat
        if search.cost < best.cost:
            best = Found(search.cost, copied(search.plan))
            gives_up_at += 8 * (search.work - work_before)
    return best
