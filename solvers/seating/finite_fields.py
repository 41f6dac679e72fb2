"""These constructions build schedules with no repeat from the arithmetic of finite fields."""

from itertools import product
from math import gcd

from solvers.seating.tables import Round


class Field:
    """A field has p**m elements. Each is a number whose digits in base p are a polynomial's coefficients."""

    def __init__(self, prime: int, order: int) -> None:
        self.prime = prime
        self.order = order
        # The powers of x under the right rule are every element but 0.
        cycles = map(self._cycle, range(1, order))
        self.powers = next(cycle for cycle in cycles if len(cycle) == order - 1)
        self.logs = {power: exponent for exponent, power in enumerate(self.powers)}

    def _cycle(self, rule: int) -> list[int]:
        """List the powers of x when x**m is `rule`. The list is empty if they never come back to 1."""
        powers = [1]
        while len(powers) < self.order:
            carry, rest = divmod(powers[-1] * self.prime, self.order)
            power = self.add(rest, rule, times=carry)
            if power == 1:
                return powers
            powers.append(power)
        return []

    def add(self, a: int, b: int, times: int = 1) -> int:
        """Work out a + times × b, digit by digit, with nothing carried."""
        total = 0
        place = 1
        while place < self.order:
            digit = (a // place + times * (b // place)) % self.prime
            total += digit * place
            place *= self.prime
        return total

    def multiply(self, a: int, b: int) -> int:
        if a == 0 or b == 0:
            return 0
        exponent = (self.logs[a] + self.logs[b]) % (self.order - 1)
        return self.powers[exponent]


def field_of(order: int) -> Field | None:
    """Return the field of this order, which exists only if the order is a power of a prime."""
    if order < 2:
        return None
    prime = next(factor for factor in range(2, order + 1) if order % factor == 0)
    is_prime_power = pow(prime, order, order) == 0
    return Field(prime, order) if is_prime_power else None


def _diagonals(tables: int, size: int, rounds: int) -> list[Round]:
    """Players stand in tiers. A table is a diagonal across every tier, and a round is all the diagonals of one slope.

    tier 2   . . a . .       Two diagonals cross at most once,
    tier 1   . a . . .       so two players meet at most once.
    tier 0   a . . . .       Those of one tier can meet afterwards.
    """
    field = field_of(tables) if size <= tables else None

    def player_at(tier: int, start: int, slope: int) -> int:
        if field:
            return tier * tables + field.add(start, field.multiply(slope, tier))
        return tier * tables + (start + slope * tier) % tables

    # With no field of this size, plain remainders serve for as many slopes as cannot wrap round onto each other.
    slopes = tables if field else min(tables // gcd(tables, apart) for apart in range(1, size))
    schedule = [
        [[player_at(tier, start, slope) for tier in range(size)] for start in range(tables)]
        for slope in range(min(slopes, rounds))
    ]
    if tables % size == 0 and rounds > slopes:
        for inner in construct(tables // size, size, rounds - slopes):
            schedule.append([[tier * tables + player for player in table] for tier in range(size) for table in inner])
    return schedule


def _fours(players: int, rounds: int) -> list[Round]:
    """Build Moore's tables of four, for three copies of a field of 4t + 1 elements and one player more."""
    if players % 12 != 4:
        return []
    order = (players - 1) // 3
    field = field_of(order)
    if not field:
        return []
    t = (order - 1) // 4
    # A base table is four powers, t apart, taken by turns from one copy and the next.
    base = [
        [(field.powers[first + t * seat], (copy + seat % 2) % 3) for seat in range(4)]
        for first, copy in product(range(t), range(3))
    ]
    schedule = []
    for shift in range(min(order, rounds)):
        shifted = [[copy * order + field.add(element, shift) for element, copy in table] for table in base]
        left_over = [shift, order + shift, 2 * order + shift, players - 1]
        schedule.append([*shifted, left_over])
    return schedule


def _pairs(players: int, rounds: int) -> list[Round]:
    """Build the round robin, in which one player stays and the others go round a circle."""
    circle = stayer = players - 1
    schedule = []
    for top in range(min(circle, rounds)):
        across = [[(top + step) % circle, (top - step) % circle] for step in range(1, players // 2)]
        schedule.append([[top, stayer], *across])
    return schedule


def construct(tables: int, size: int, rounds: int) -> list[Round]:
    """Build as many of these rounds of full tables as any construction gives, which is at least one."""
    schedules = [_diagonals(tables, size, rounds)]
    if size == 2:
        schedules.append(_pairs(tables * size, rounds))
    if size == 4:
        schedules.append(_fours(tables * size, rounds))
    return max(schedules, key=len)
