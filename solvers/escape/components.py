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
from solvers.budget import Progress, check_budget
from solvers.escape.breadth_first import Packed, SwapGraph, pack, president_after

_CLOCK_INTERVAL = 2000  # The clock is checked after this many layouts.


class Stuck(NamedTuple):
    """A deal with no escape."""

    board: Board
    positions: int  # This many layouts can be reached without capture.
    square: Square  # The president gets no nearer to the exit than this.


class _Component(NamedTuple):
    layouts: int
    squares: set[Square]  # The president stands on these.
    one_way_swaps: list[tuple[Square, Packed]]  # Each is the president's square and the layout after the swap.


class _Step(NamedTuple):
    """One edge of the board, for a president who stands on a given square."""

    bits: int
    flips: dict[Packed, int]
    president: Square  # The president stands here after the swap.
    danger_there: int
    danger_back: int


def _steps(swap_graph: SwapGraph, president: Square) -> list[_Step]:
    steps = []
    for move, bits, flips in swap_graph.swaps:
        after = president_after(move, president)
        if swap_graph.always or after != president:
            steps.append(_Step(bits, flips, after, swap_graph.danger[after], swap_graph.danger[president]))
        else:
            steps.append(_Step(bits, flips, after, 0, 0))
    return steps


class _ComponentGraph:
    """The components found so far, by number."""

    def __init__(self, board: Board, rules: Rules, progress: Progress) -> None:
        swap_graph = SwapGraph(board, rules)
        self.steps = [_steps(swap_graph, square) for square in range(len(board.cards))]
        self.progress = progress
        self.components: list[_Component] = []
        self.numbers: dict[Packed, int] = {}
        self.successors: dict[int, set[int]] = {}

    def number(self, president: Square, layout: Packed) -> int:
        if layout not in self.numbers:
            self.components.append(self._explore(president, layout))
        return self.numbers[layout]

    def _explore(self, president: Square, layout: Packed) -> _Component:
        numbers = self.numbers
        numbers[layout] = number = len(self.components)
        inside = [(president, layout)]
        one_way_swaps = []
        for n, (square, here) in enumerate(inside):  # The list grows as it is read.
            if n % _CLOCK_INTERVAL == 0:
                check_budget(self.progress, 0, len(numbers), 0)
            for bits, flips, after, danger_there, danger_back in self.steps[square]:
                if here & bits not in flips:
                    continue
                there = here ^ flips[here & bits]
                if there & danger_there:
                    continue
                if here & danger_back:
                    one_way_swaps.append((after, there))
                elif there not in numbers:
                    numbers[there] = number
                    inside.append((after, there))
        return _Component(len(inside), {square for square, _layout in inside}, one_way_swaps)

    def reached_from(self, first: int) -> set[int]:
        reached = {first}
        waiting = [first]
        while waiting:
            number = waiting.pop()
            if number not in self.successors:
                self.successors[number] = {self.number(*swap) for swap in self.components[number].one_way_swaps}
            new = self.successors[number] - reached
            reached |= new
            waiting += new
        return reached


def furthest(deals: Sequence[Board], rules: Rules, progress: Progress) -> Stuck:
    """Return the deal that gets the president nearest the exit. Reaching more layouts breaks a tie."""
    first = deals[0]
    graph = _ComponentGraph(first, rules, progress)
    passed: set[int] = set()  # A deal in a component that an earlier deal reached can do no better than that one.
    attempts = []
    for board in deals:
        number = graph.number(board.president, pack(board.cards))
        if number in passed:
            continue
        check_budget(progress, 0, len(graph.numbers), 0)
        reached = graph.reached_from(number)
        passed |= reached
        components = [graph.components[n] for n in reached]
        squares = {square for component in components for square in component.squares}
        nearest = max(squares, key=lambda square: (first.steps_to(square), square))
        attempts.append(Stuck(board, sum(component.layouts for component in components), nearest))
    return max(attempts, key=lambda attempt: (first.steps_to(attempt.square), attempt.positions))
