"""A tabu search lowers the cost of a plan by exchanging two players of one round. Pinned players never move.

    home   [ a  m  m  m ]       Player a leaves the mates m and joins the hosts h, and b does the opposite.
             |                  Only those pairs change. The search keeps the cost of each seat up to date, and
    away   [ b  h  h  h ]       rules most exchanges out just by counting the mates whom b has met.

A player can also fill the empty seat of a small table, which makes their old table the small one.
"""

from collections.abc import Iterator
from math import ceil
from operator import itemgetter
from random import Random
from typing import NamedTuple

from solvers.rng import one_of, shuffled
from solvers.seating.costs import CLASH, REPEAT, Constraints, Prices
from solvers.seating.tables import Past, Round, Table, bitset, copied

_TABLES_TRIED = 12
_PARTNERS_TRIED = 60  # Of large tables, only the most promising are tried, with about this many players in all.
_NEIGHBOURS = 2  # The tables this near are always tried.
_MANY_SEATS = 200  # With more troubled seats than this the work may run out, so the dearest go first.
_TABU = 7  # A player who has changed tables stays there for this many attempts.
_STANDING = -1  # This is the table number of a player who has no seat at the moment.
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


class _Search:
    def __init__(self, past: Past, start: list[Round], constraints: Constraints, prices: Prices, rng: Random) -> None:
        players = len(past.small)
        self.constraints = constraints
        self.prices = prices
        self.rng = rng
        self.full_size = max(map(len, start[0]))
        self.met = [row.copy() for row in past.met]
        self.turns = past.small.copy()
        self.acquaintances = past.acquaintances.once.copy()
        self.cheapest_repeat = min(prices.meetings[1:])
        # A seat's cost is what would be saved if its player stood up, apart from turns at small tables.
        self.seat_costs = [[0] * players for _ in start]
        self.table_of = [[_STANDING] * players for _ in start]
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

    def _price(self, player: int, number: int, mates: Table) -> int:
        """Price a new seat with these mates, at the table of this number, apart from turns at small tables."""
        met = self.met[player]
        prices = self.prices.meetings
        price = sum([prices[met[mate]] for mate in mates]) + self._seat_price(player, number)
        if kept_from := self.constraints.kept_from[player]:
            price += CLASH * len(kept_from.intersection(mates))
        return price

    def _charge_pair(self, round_number: int, a: int, b: int, change: int) -> None:
        self.cost += change
        self.seat_costs[round_number][a] += change
        self.seat_costs[round_number][b] += change

    def _count_repeat(self, round_number: int, a: int, b: int, others: int, step: int) -> None:
        """Price one meeting of a pair who have this many others, and reprice the seats of those others."""
        prices = self.prices.meetings
        self._charge_pair(round_number, a, b, step * prices[others])
        repriced = step * (prices[others] - prices[others - 1])
        for table_of, costs in zip(self.table_of, self.seat_costs, strict=True):
            if table_of[a] == table_of[b] != _STANDING:
                costs[a] += repriced
                costs[b] += repriced

    def _count_seat(self, round_number: int, number: int, player: int, step: int) -> None:
        """Count the meetings of a standing player with a table if `step` is 1, or take them away if it is -1."""
        mates = self.plan[round_number][number]
        met = self.met[player]
        bit = 1 << player
        for mate in mates:
            others = met[mate] if step > 0 else met[mate] - 1
            met[mate] = self.met[mate][player] = met[mate] + step
            if others:
                self._count_repeat(round_number, player, mate, others, step)
            else:
                self.acquaintances[mate] ^= bit
                self.acquaintances[player] ^= 1 << mate
        for mate in self.constraints.kept_from[player].intersection(mates):
            self._charge_pair(round_number, player, mate, step * CLASH)
        change = step * self._seat_price(player, number)
        self.seat_costs[round_number][player] += change
        self.cost += change

    def _sit(self, round_number: int, number: int, player: int) -> None:
        self._count_seat(round_number, number, player, 1)
        self.plan[round_number][number].append(player)
        self.table_of[round_number][player] = number

    def _move(self, round_number: int, player: int, source: int, target: int) -> None:
        self.plan[round_number][source].remove(player)
        self.table_of[round_number][player] = _STANDING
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

    def cost_of(self, seat: _Seat) -> int:
        return self.seat_costs[seat.round_number][seat.player]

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

    def _promising(self, seat: _Seat, tried: list[int]) -> list[tuple[int, int]]:
        """Price this player at each of these tables, and list the cheapest prices with their tables' numbers."""
        round_number, home_number, player = seat
        tables = self.plan[round_number]
        priced = []
        for number in tried:
            turn = self._turn_change(player, len(tables[home_number]) - len(tables[number]))
            priced.append((self._price(player, number, tables[number]) + turn, number))
        most = ceil(_PARTNERS_TRIED / self.full_size)
        return priced if len(priced) <= most else sorted(priced, key=itemgetter(0))[:most]

    def _cheapest_exchanges(self, seat: _Seat, tried: list[int]) -> list[_Exchange]:
        """List the exchanges of this player that tie for cheapest. Most of the search's time is spent here."""
        round_number, home_number, a = seat
        tables = self.plan[round_number]
        mates = [mate for mate in tables[home_number] if mate != a]
        costs = self.seat_costs[round_number]
        stays_until = self.stays_until[round_number]
        prices = self.prices.meetings
        a_met = self.met[a]
        kept_from_a = self.constraints.kept_from[a]
        acquaintances = self.acquaintances
        cheapest_repeat = self.cheapest_repeat
        mates_bitset = bitset(mates)
        cheapest: list[_Exchange] = []
        lowest = CLASH * self.full_size
        for arrival, number in self._promising(seat, tried):
            away = tables[number]
            larger_by = len(away) - len(tables[home_number])
            a_moves = arrival - costs[a]
            for b in away:
                change = a_moves - costs[b] - prices[a_met[b]]  # Player b has gone when a arrives.
                if b in kept_from_a:
                    change -= CLASH
                if larger_by:
                    change += self._turn_change(b, larger_by)
                at_least = change + cheapest_repeat * (acquaintances[b] & mates_bitset).bit_count()
                if at_least > lowest or self.attempts < stays_until[b] or b in self.constraints.pins:
                    continue
                change += self._price(b, home_number, mates)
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
                    change += self._price(b, home_number, home)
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
        seats = shuffled(rng, troubled)
        if len(seats) > _MANY_SEATS:
            seats.sort(key=search.cost_of, reverse=True)
        for seat in seats:
            if search.work < work or search.cost_of(seat) >= CLASH:
                search.reseat(seat, may_worsen)
        # Where seats have prices, a worse exchange is a last resort, because it displaces players for nothing.
        may_worsen = search.cost >= cost_before or not prices.seat
        if search.cost < best.cost:
            best = Found(search.cost, copied(search.plan))
            gives_up_at += 8 * (search.work - work_before)
    return best
