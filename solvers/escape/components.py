"""Find how far the president gets in each of many deals with no escape, visiting every layout only once.

Most swaps can be taken back, and the layouts that they join make a connected component. A swap is one-way if the
president would be caught on going back (S5). A deal reaches its own component and all that one-way swaps lead to:

    ┌ 40 layouts ┐     ┌ 12 ┐     ┌ 7 ┐
    │    deal    ├────►│    ├────►│   │       The deal reaches 59 layouts.
    └────────────┘     └────┘     └───┘
"""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.escape.board import Board, Square
from rulesets.switches import Rules
from solvers.budget import Progress, spend
from solvers.escape.breadth import Maze, Packed, pack, progress

_WATCHED = 2000  # The clock is checked after this many layouts.


class Stuck(NamedTuple):
    """A deal with no escape."""

    board: Board
    positions: int  # This many layouts can be reached without capture.
    square: Square  # The president gets no nearer to the exit than this.


class _Room(NamedTuple):
    layouts: int
    squares: set[Square]  # The president stands on these.
    doors: list[tuple[Square, Packed]]  # Each is the president's square and the layout after the swap.


class _Step(NamedTuple):
    """One edge of the board, for a president who stands on a given square."""

    bits: int
    flips: dict[Packed, int]
    president: Square  # after the swap
    danger_there: int
    danger_back: int


def _steps(maze: Maze, president: Square) -> list[_Step]:
    steps = []
    for (a, b), bits, flips in maze.swaps:
        after = {a: b, b: a}.get(president, president)
        if maze.always or after != president:
            steps.append(_Step(bits, flips, after, maze.danger[after], maze.danger[president]))
        else:
            steps.append(_Step(bits, flips, after, 0, 0))
    return steps


class _House:
    """The components found so far, by number."""

    def __init__(self, board: Board, rules: Rules, watch: Progress) -> None:
        maze = Maze(board, rules)
        self.steps = [_steps(maze, square) for square in range(len(board.cards))]
        self.watch = watch
        self.rooms: list[_Room] = []
        self.numbers: dict[Packed, int] = {}
        self.next_door: dict[int, set[int]] = {}

    def number(self, president: Square, layout: Packed) -> int:
        if layout not in self.numbers:
            self.rooms.append(self._explore(president, layout))
        return self.numbers[layout]

    def _explore(self, president: Square, layout: Packed) -> _Room:
        numbers = self.numbers
        numbers[layout] = number = len(self.rooms)
        inside = [(president, layout)]
        doors = []
        for n, (square, here) in enumerate(inside):  # The list grows as it is read.
            if n % _WATCHED == 0:
                spend(self.watch, 0, len(numbers), 0)
            for bits, flips, after, danger_there, danger_back in self.steps[square]:
                if here & bits not in flips:
                    continue
                there = here ^ flips[here & bits]
                if there & danger_there:
                    continue
                if here & danger_back:
                    doors.append((after, there))
                elif there not in numbers:
                    numbers[there] = number
                    inside.append((after, there))
        return _Room(len(inside), {square for square, _layout in inside}, doors)

    def reached_from(self, first: int) -> set[int]:
        reached = {first}
        waiting = [first]
        while waiting:
            number = waiting.pop()
            if number not in self.next_door:
                self.next_door[number] = {self.number(*door) for door in self.rooms[number].doors}
            new = self.next_door[number] - reached
            reached |= new
            waiting += new
        return reached


def furthest(deals: Sequence[Board], rules: Rules, watch: Progress) -> Stuck:
    """Return the deal that gets the president nearest the exit. Reaching more layouts breaks a tie."""
    first = deals[0]
    house = _House(first, rules, watch)
    passed: set[int] = set()  # A deal in a component that an earlier deal reached can do no better than that one.
    attempts = []
    for board in deals:
        number = house.number(board.president, pack(board.cards))
        if number in passed:
            continue
        spend(watch, 0, len(house.numbers), 0)
        reached = house.reached_from(number)
        passed |= reached
        rooms = [house.rooms[n] for n in reached]
        squares = {square for room in rooms for square in room.squares}
        nearest = max(squares, key=lambda square: (progress(square, first.width), square))
        attempts.append(Stuck(board, sum(room.layouts for room in rooms), nearest))
    return max(attempts, key=lambda attempt: (progress(attempt.square, first.width), attempt.positions))
