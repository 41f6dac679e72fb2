"""What a seating is asked for, and how far a plan falls short of it."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from solvers.seating.pins import Pins
from solvers.seating.swiss import NEAR
from solvers.seating.tables import Past, Round

Seat = tuple[int, int, int]  # a round, a table and a player


class Constraints:
    """The organiser's. The pins are possible ones."""

    def __init__(self, players: int, pins: Pins, kept_apart: Iterable[Sequence[int]]) -> None:
        self.pins = pins
        self.groups = [0] * players  # a bit for each group that the player is in, so that a pair is one `&`
        for number, group in enumerate(kept_apart):
            if len(group) > 1:
                for player in group:
                    self.groups[player] |= 1 << number

    def __bool__(self) -> bool:
        return bool(self.pins) or any(self.groups)

    def clashing(self, table: Sequence[int]) -> list[int]:
        """Those who sit with someone that they are kept apart from."""
        return [a for a in table if any(self.groups[a] & self.groups[b] for b in table if b != a)]


class Aims(NamedTuple):
    wishes: Constraints
    turns: range  # how many small tables a player may have in all
    earned: Sequence[int] = ()  # in swiss, the table that each player's rank gives

    def turns_outside(self, turns: int) -> int:
        return max(self.turns[0] - turns, turns - self.turns[-1], 0)


class Shortfall(NamedTuple):
    """In order of importance, so the least is the best."""

    clashes: int  # pairs who are to be kept apart
    swiss_turns: int  # outside `Aims.turns`
    too_far: int  # from the tables that were earned
    most_meetings: int  # of any pair in the plan
    mix_turns: int  # outside `Aims.turns`
    repeats: int
    unevenness: int  # a sum of squares: of the distances from earned tables in swiss, and otherwise of the turns


class Survey(NamedTuple):
    shortfall: Shortfall
    urgent: list[Seat]  # with a clash, too many meetings, or turns outside the range
    troubled: list[Seat]  # those, and all others that could be better


def survey(counted: Past, plan: list[Round], aims: Aims, allowed_meetings: int) -> Survey:
    """`counted` has the plan's rounds in it, as if they had been played."""
    met = counted.met
    groups = aims.wishes.groups
    pins = aims.wishes.pins
    outside = [aims.turns_outside(turns) for turns in counted.small]
    too_many = min(counted.small) + 2
    largest = max(map(len, plan[0]))
    clashes = too_far = distances = 0
    repeated: dict[tuple[int, int], int] = {}  # how often the plan seats each pair that meets more than once
    urgent: list[Seat] = []
    troubled: list[Seat] = []
    for round_number, tables in enumerate(plan):
        for number, table in enumerate(tables):
            worst: set[int] = set()
            others: set[int] = set()
            for pair in combinations(sorted(table), 2):
                a, b = pair
                if a in pins and b in pins:
                    continue  # nothing can part them, and their meetings must not excuse those of others
                if groups[a] & groups[b]:
                    clashes += 1
                    worst.update(pair)
                if met[a][b] > 1:
                    repeated[pair] = repeated.get(pair, 0) + 1
                    (worst if met[a][b] > allowed_meetings else others).update(pair)
            is_small = len(table) < largest
            for player in table:
                turns = counted.small[player]
                if outside[player] and is_small == (turns > aims.turns[-1]):
                    worst.add(player)
                if aims.earned:
                    distance = abs(aims.earned[player] - number)
                    distances += distance * distance
                    too_far += distance > NEAR
                    if distance:
                        others.add(player)
                elif is_small and turns >= too_many:
                    others.add(player)
            urgent += [(round_number, number, player) for player in sorted(worst)]
            troubled += [(round_number, number, player) for player in sorted(worst | others)]
    most = max((met[a][b] for a, b in repeated), default=1)
    repeats = sum(min(times, met[a][b] - 1) for (a, b), times in repeated.items())
    if aims.earned:
        shortfall = Shortfall(clashes, sum(outside), too_far, most, 0, repeats, distances)
    else:
        squares = sum(turns * turns for turns in counted.small)
        shortfall = Shortfall(clashes, 0, 0, most, sum(outside), repeats, squares)
    return Survey(shortfall, urgent, troubled)
