"""Group a path into stages, one for each step of the president.

Two swaps that share no square give the same board in either order. So a swap can wait for the stage that first needs
it, unless waiting leaves a protester where he catches the president (S5).
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rulesets.escape.board import Board, Move, Square, beside, judge, swap
from rulesets.switches import Rules

Aim = Literal["get_clear", "bring_mayor", "return_mayor", "move_protester"]


class Task(NamedTuple):
    """A task is a run of swaps with one aim, which prepares a step."""

    aim: Aim
    square: Square  # The mayor or the protester ends here.
    moves: list[Move]


class Stage(NamedTuple):
    tasks: list[Task]
    step: Move
    after: Board

    @property
    def square(self) -> Square:
        return self.after.president

    @property
    def moves(self) -> list[Move]:
        return [*(move for task in self.tasks for move in task.moves), self.step]


def path_of(stages: Iterable[Stage]) -> list[Move]:
    return [move for stage in stages for move in stage.moves]


def _played(board: Board, moves: Iterable[Move]) -> Board:
    for move in moves:
        board = swap(board, move)
    return board


def _with_prerequisites(moves: Sequence[Move], places: Iterable[int]) -> set[int]:
    """Return these places in a path, and those of the earlier swaps that they depend on."""
    needed = set(places)
    squares: set[Square] = set()
    for place in reversed(range(len(moves))):
        if place in needed or not squares.isdisjoint(moves[place]):
            needed.add(place)
            squares.update(moves[place])
    return needed


def _protester_swaps(board: Board, moves: Sequence[Move]) -> dict[int, Square]:
    """Map the place of each swap that moves a protester to the square where he lands."""
    landings = {}
    for place, move in enumerate(moves):
        board = swap(board, move)
        for square in move:
            if board.cards[square] == "X":
                landings[place] = square
    return landings


def _must_get_clear(board: Board, rules: Rules) -> bool:
    """Tell whether any swap loses that leaves both the president and the protester where the deal put them."""
    if rules["caught"] != "always":
        return False
    return any(board.cards[square] == "X" for square in beside(board, board.president, rules))


def _prepare(board: Board, moves: Sequence[Move], at: int, rules: Rules) -> tuple[list[Task], list[Move]]:
    """Return the tasks that the step at place `at` needs, and the swaps that are left for later stages."""
    step = moves[at]
    earlier = moves[:at]
    target = swap(board, step).president
    is_last = at == len(moves) - 1
    for_mayor = _with_prerequisites(moves, [at]) - {at}
    landings = _protester_swaps(board, earlier)
    optional = [place for place in landings if place not in for_mayor]

    def pick(places: Iterable[int]) -> list[Move]:
        return [moves[place] for place in sorted(places)]

    # As few of the protester's swaps are made now as keep the path safe. All of them do, as in the given path.
    for count in range(len(optional) + 1):
        for_protester = _with_prerequisites(earlier, optional[:count]) - for_mayor
        waiting = set(range(at)) - for_mayor - for_protester
        later = [*pick(waiting), *moves[at + 1 :]]
        path = [*pick(for_mayor), *pick(for_protester), step, *later]
        if count == len(optional) or judge(board, path, rules).outcome == "escaped":
            break
    if is_last:  # Only a path that is not the shortest has swaps that no step needs.
        for_mayor |= waiting
        later = []
    tasks = []
    if for_mayor:
        aim: Aim = "return_mayor" if board.cards[target] == "M" else "bring_mayor"
        tasks.append(Task(aim, target, pick(for_mayor)))
    if for_protester:
        tasks.append(Task("move_protester", landings[optional[count - 1]], pick(for_protester)))
    return tasks, later


def stages_of(board: Board, path: Sequence[Move], rules: Rules) -> list[Stage]:
    """Tell a path that escapes in stages. Together they have the same swaps, and escape too."""
    stages = []
    moves = list(path)
    while moves:
        tasks = []
        if board.president not in moves[0] and _must_get_clear(board, rules):
            first = moves.pop(0)
            tasks.append(Task("get_clear", _protester_swaps(board, [first])[0], [first]))
            board = swap(board, first)
        at = next(place for place, move in enumerate(moves) if board.president in move)
        step = moves[at]
        preparation, moves = _prepare(board, moves, at, rules)
        for task in preparation:
            board = _played(board, task.moves)
        board = swap(board, step)
        stages.append(Stage(tasks + preparation, step, board))
    return stages
