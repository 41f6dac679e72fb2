"""A* with no pattern databases, for boards too large to have them."""

from heapq import heappop, heappush
from itertools import pairwise

from rulesets.escape.board import Board, Move
from rulesets.switches import Rules
from solvers.budget import Progress, check_budget
from solvers.escape.large.rings import Grid, Rings, grid_of, rings_of

Trail = dict[Rings, tuple[Move, Rings] | None]  # A trail says how each layout was reached.

_BYTES_EACH = 520


def _path(trail: Trail, rings: Rings) -> list[Move]:
    moves = []
    while step := trail[rings]:
        move, rings = step
        moves.append(move)
    return moves[::-1]


def _is_hopeless(grid: Grid, rings: Rings) -> bool:
    """With a kind of card missing, the ring inside it is stuck for good, and may hold no way to the exit."""
    for inner, outer in pairwise(rings):
        if inner == outer:
            reached = rings[0]
            for _ in range(grid.size):
                reached |= grid.around(reached) & inner
            if not reached >> grid.exit:
                return True
    return False


def shortest(board: Board, rules: Rules, progress: Progress) -> list[Move] | None:
    grid = grid_of(board, rules)
    start = rings_of(board)
    if _is_hopeless(grid, start):
        return None
    trail: Trail = {start: None}
    fewest = {start: 0}  # This holds the fewest swaps known to each layout.
    queue = [(grid.lower_bound(start), 0, start)]  # The lowest bound comes first, and then the deepest.
    while queue:
        bound, minus_depth, rings = heappop(queue)
        if rings[0] >> grid.exit:
            return _path(trail, rings)
        check_budget(progress, bound, len(trail), len(trail) * _BYTES_EACH)
        depth = -minus_depth
        if depth > fewest[rings]:
            continue  # A shorter way here has been found since.
        swaps = depth + 1
        for move, after in grid.successors(rings):
            if after not in fewest or swaps < fewest[after]:
                fewest[after] = swaps
                trail[after] = (move, rings)
                heappush(queue, (swaps + grid.lower_bound(after), -swaps, after))
    return None
