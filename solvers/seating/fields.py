"""Schedules with no repeat, from the arithmetic of finite fields."""

from itertools import product
from math import gcd

from solvers.seating.tables import Round


class Field:
    """The field of p**m elements. An element is a number whose digits in base p are a polynomial's coefficients."""

    def __init__(self, prime: int, order: int) -> None:
        self.prime, self.order = prime, order
        self.powers = next(powers for rule in range(1, order) if len(powers := self._cycle(rule)) == order - 1)
        self.logs = {power: n for n, power in enumerate(self.powers)}

    def _cycle(self, rule: int) -> list[int]:
        """The powers of x, if x**m is `rule`; nothing if they never come back to 1."""
        powers = [1]
        while len(powers) < self.order:
            carry, rest = divmod(powers[-1] * self.prime, self.order)
            if (power := self.add(rest, rule, carry)) == 1:
                return powers
            powers.append(power)
        return []

    def add(self, a: int, b: int, times: int = 1) -> int:
        total, place = 0, 1
        while place < self.order:
            total += (a // place + times * (b // place)) % self.prime * place
            place *= self.prime
        return total

    def multiply(self, a: int, b: int) -> int:
        return self.powers[(self.logs[a] + self.logs[b]) % (self.order - 1)] if a and b else 0


def field_of(order: int) -> Field | None:
    prime = next((n for n in range(2, order + 1) if order % n == 0), 0)
    return Field(prime, order) if prime and pow(prime, order, order) == 0 else None


def _lines(tables: int, size: int, rounds: int) -> list[Round]:
    """Players stand in rows. A table is a line that crosses every row, and a round is all the lines of one slope.

    row 2   . . a . .       Two lines cross at most once,
    row 1   . a . . .       so two players meet at most once.
    row 0   a . . . .       Those of one row can meet afterwards.
    """
    field = field_of(tables) if size <= tables else None

    def place(row: int, start: int, slope: int) -> int:
        return field.add(start, field.multiply(slope, row)) if field else (start + slope * row) % tables

    # With no field of this size, plain remainders serve for as many slopes as cannot wrap round onto each other.
    slopes = tables if field else min(tables // gcd(tables, rows) for rows in range(1, size))
    schedule = [
        [[row * tables + place(row, start, slope) for row in range(size)] for start in range(tables)]
        for slope in range(min(slopes, rounds))
    ]
    if tables % size == 0 and rounds > slopes:
        for inner in construct(tables // size, size, rounds - slopes):
            schedule.append([[row * tables + player for player in table] for row in range(size) for table in inner])
    return schedule


def _fours(players: int, rounds: int) -> list[Round]:
    """Moore's tables of four, for three copies of a field of 4t + 1 elements and one player more."""
    order, t = (players - 1) // 3, (players - 4) // 12
    if players % 12 != 4 or not (field := field_of(order)):
        return []
    base = [
        [(field.powers[i + t * n], (copy + n % 2) % 3) for n in range(4)] for i, copy in product(range(t), range(3))
    ]
    return [
        [[copy * order + field.add(element, shift) for element, copy in table] for table in base]
        + [[shift, order + shift, 2 * order + shift, players - 1]]
        for shift in range(min(order, rounds))
    ]


def _pairs(players: int, rounds: int) -> list[Round]:
    """The round robin: one player stays, and the others go round a circle."""
    circle = players - 1
    return [
        [[n, circle], *([(n + d) % circle, (n - d) % circle] for d in range(1, players // 2))]
        for n in range(min(circle, rounds))
    ]


def construct(tables: int, size: int, rounds: int) -> list[Round]:
    """As many of these rounds of full tables as a construction gives: at least one."""
    special = _pairs(2 * tables, rounds) if size == 2 else _fours(4 * tables, rounds) if size == 4 else []
    return max(_lines(tables, size, rounds), special, key=len)
