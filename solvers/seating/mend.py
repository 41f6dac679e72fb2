"""Local search that goes on from a plan, to serve the aims in their order. Pinned players never move.

Prices only steer it: the plan that is kept is the one with the least `Shortfall`.
"""

from math import inf
from random import Random
from typing import NamedTuple

from solvers.rng import one_of, shuffled
from solvers.seating.aims import Aims, Seat, Shortfall, survey
from solvers.seating.swiss import NEAR
from solvers.seating.tables import Past, Round, Table, copied

_REPEAT = 40
_MEETING_TOO_MANY = 4 * _REPEAT
_MIX_TURN = 3 * _REPEAT
_TOO_FAR = 50 * _REPEAT
_SWISS_TURN = 10 * _TOO_FAR
_CLASH = 100 * _SWISS_TURN

_TABLES_TRIED = 12
_TABU = 4  # attempts for which a player who has changed tables stays put
_UPHILL = 0.12  # the chance of taking a best exchange that makes things worse by one repeat
_LEAP = 0.15  # and of taking one however bad, for an urgent seat in a bold search
_DETOURS = 4
_WORK = 400_000  # for one search of a small field: about a tenth of a second
_MOST_POLISH = 2_000_000  # for a search that is not bold, however large the field


class Mended(NamedTuple):
    shortfall: Shortfall
    plan: list[Round]


class _Exchange(NamedTuple):
    change: int
    away: int  # the number of the partner's table
    partner: int
    is_one_way: bool  # the partner comes and nobody goes, so the two tables exchange their sizes


class _Search:
    def __init__(self, past: Past, start: list[Round], aims: Aims, allowed_meetings: int, chance: Random) -> None:
        self.past = past
        self.plan = copied(start)
        self.aims = aims
        self.allowed_meetings = allowed_meetings
        self.chance = chance
        self.largest = max(map(len, start[0]))
        self.attempts = 0
        self.stays_until = [[0] * len(past.small) for _ in start]
        self.meeting_prices = [self._meeting_price(before) for before in range(256)]
        self.turn_prices = [self._turn_price(turns) for turns in range(max(past.small) + len(start) + 2)]

    def _meeting_price(self, before: int) -> int:
        if not before:
            return 0
        too_many = max(before + 1 - self.allowed_meetings, 0)
        return _REPEAT + before + too_many * _MEETING_TOO_MANY

    def _turn_price(self, turns: int) -> int:
        outside = self.aims.turns_outside(turns)
        if self.aims.earned:
            return outside * _SWISS_TURN
        return outside * _MIX_TURN + turns * turns

    def _turn_change(self, player: int, more: int) -> int:
        turns = self.past.small[player]
        return self.turn_prices[turns + more] - self.turn_prices[turns]

    def _seat_price(self, player: int, number: int, mates: Table, have_met: int) -> int:
        """`have_met` is 1 if the player sits there already, so that this meeting has been counted."""
        met = self.past.met[player]
        groups = self.aims.wishes.groups
        own_groups = groups[player]
        prices = self.meeting_prices
        price = 0
        for mate in mates:
            if mate != player:
                price += _CLASH if own_groups & groups[mate] else prices[met[mate] - have_met]
        if self.aims.earned:
            distance = abs(self.aims.earned[player] - number)
            price += distance * distance + (_TOO_FAR if distance > NEAR else 0)
        return price

    def _tables_to_try(self, home: int, count: int) -> list[int]:
        if count <= _TABLES_TRIED:
            return [number for number in shuffled(self.chance, range(count)) if number != home]
        near = range(max(home - NEAR, 0), min(home + NEAR + 1, count))
        drawn = [one_of(self.chance, range(count)) for _ in range(_TABLES_TRIED - len(near))]
        return [number for number in (*near, *drawn) if number != home]

    def _exchanges(self, seat: Seat, away_number: int) -> list[_Exchange]:
        """Player a is at home, and each b is away."""
        round_number, home_number, a = seat
        home = self.plan[round_number][home_number]
        away = self.plan[round_number][away_number]
        pins = self.aims.wishes.pins
        mates = [mate for mate in home if mate != a]
        a_leaves = self._seat_price(a, home_number, mates, 1)
        larger_by = len(away) - len(home)
        exchanges = []
        for b in away:
            if b in pins or self.attempts < self.stays_until[round_number][b]:
                continue
            hosts = [host for host in away if host != b]
            b_leaves = self._seat_price(b, away_number, hosts, 1)
            if a not in pins:
                change = self._seat_price(a, away_number, hosts, 0) - a_leaves
                change += self._seat_price(b, home_number, mates, 0) - b_leaves
                if larger_by:
                    change += self._turn_change(a, -larger_by) + self._turn_change(b, larger_by)
                exchanges.append(_Exchange(change, away_number, b, is_one_way=False))
            if larger_by > 0:
                change = self._seat_price(b, home_number, home, 0) - b_leaves
                change += sum([self._turn_change(player, -1) for player in home])
                change += sum([self._turn_change(host, 1) for host in hosts])
                exchanges.append(_Exchange(change, away_number, b, is_one_way=True))
        return exchanges

    def _accepts(self, change: int, is_bold: bool) -> bool:
        if change <= 0 or (is_bold and self.chance.random() < _LEAP):
            return True
        return all(self.chance.random() < _UPHILL for _ in range(0, change, _REPEAT + self.allowed_meetings))

    def _make(self, seat: Seat, exchange: _Exchange) -> None:
        round_number, home_number, player = seat
        home = self.plan[round_number][home_number]
        away = self.plan[round_number][exchange.away]
        for table in (home, away):
            self.past.add(table, len(table) < self.largest, times=-1)
        away.remove(exchange.partner)
        home.append(exchange.partner)
        if not exchange.is_one_way:
            home.remove(player)
            away.append(player)
        for table in (home, away):
            self.past.add(table, len(table) < self.largest)
        for moved in (player, exchange.partner):
            self.stays_until[round_number][moved] = self.attempts + _TABU

    def _reseat(self, seat: Seat, is_bold: bool) -> int:
        """Make this player's best exchange, perhaps even a bad one. Returns the work done."""
        round_number, home_number, player = seat
        tables = self.plan[round_number]
        if player not in tables[home_number]:  # an earlier exchange took the player away
            return 0
        self.attempts += 1
        best = None
        lowest = inf
        work = 0
        for away_number in self._tables_to_try(home_number, len(tables)):
            work += self.largest * (self.largest + 8)
            for exchange in self._exchanges(seat, away_number):
                jittered = exchange.change - self.chance.random()
                if jittered < lowest:
                    lowest = jittered
                    best = exchange
            if lowest < -_CLASH / 2 and len(tables) > _TABLES_TRIED:
                break  # a large field has many clashes to end, and time for the repeats afterwards
        if best and self._accepts(best.change, is_bold):
            self._make(seat, best)
        return work

    def run(self, fixed: int, is_bold: bool) -> Mended:
        """A bold search moves only the urgent seats, and ends when there are none."""
        players = len(self.past.small)
        seats = players * len(self.plan)
        work = min(_WORK, 250 * players * seats) + 80 * self.largest * seats
        if not is_bold:
            work = min(work, _MOST_POLISH)
        patience = work // 2  # work that may be spent with nothing to show; a better plan earns more
        for tables in self.plan:
            self.past.add_round(tables)
        found = survey(self.past, self.plan, self.aims, self.allowed_meetings)
        best = Mended(found.shortfall, copied(self.plan))
        while work > 0 and patience > 0:
            wanting = found.urgent if is_bold else found.troubled
            movable = [seat for seat in wanting if seat[0] >= fixed]
            if not movable:
                break
            spent = seats * self.largest // 2
            for seat in shuffled(self.chance, movable)[: 1 + seats // 25]:
                spent += self._reseat(seat, is_bold)
            work -= spent
            patience -= spent
            found = survey(self.past, self.plan, self.aims, self.allowed_meetings)
            if found.shortfall < best.shortfall:
                best = Mended(found.shortfall, copied(self.plan))
                patience += 8 * spent
        for tables in self.plan:
            self.past.add_round(tables, times=-1)
        return best


def judged(past: Past, plan: list[Round], aims: Aims) -> Mended:
    """The plan as it is."""
    for tables in plan:
        past.add_round(tables)
    found = survey(past, plan, aims, allowed_meetings=1)
    for tables in plan:
        past.add_round(tables, times=-1)
    return Mended(found.shortfall, plan)


def mend(past: Past, start: list[Round], aims: Aims, chance: Random, fixed: int = 0) -> Mended:
    """The best plan found, which is never worse than the start. Its first `fixed` rounds are the same."""

    def searched(begun: Mended, allowed_meetings: int, is_bold: bool) -> Mended:
        return _Search(past, begun.plan, aims, allowed_meetings, chance).run(fixed, is_bold)

    best = judged(past, start, aims)
    if len(start[0]) == 1:
        return best
    best = searched(best, best.shortfall.most_meetings, is_bold=True)
    while best.shortfall.most_meetings > 2:
        fewer = best.shortfall.most_meetings - 1
        best = searched(best, fewer, is_bold=True)
        if best.shortfall.most_meetings > fewer:
            break
    for _ in range(_DETOURS):
        if not best.shortfall.mix_turns:
            break
        # The way to turns within the range may lead through more meetings than the plan has.
        best = searched(best, best.shortfall.most_meetings + 1, is_bold=False)
    return searched(best, best.shortfall.most_meetings, is_bold=False)
