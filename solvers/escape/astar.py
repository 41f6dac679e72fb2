"""A* with no tables, for boards too large to have them."""

from heapq import heappop, heappush
from itertools import pairwise

from rulesets.escape.board import Board, Move
from rulesets.switches import Rules
from solvers.budget import Watch, spend
from solvers.escape.rings import Grid, Rings, grid_of, rings_of

Trail = dict[Rings, tuple[Move, Rings] | None]  # how each position was reached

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
            if not reached >> grid.size - 1:
                return True
    return False


def shortest(board: Board, rules: Rules, watch: Watch) -> list[Move] | None:
    grid, start = grid_of(board, rules), rings_of(board)
    trail: Trail = {start: None}
    best = {start: 0}
    queue = [] if _is_hopeless(grid, start) else [(grid.road(start), 0, start)]
    while queue:
        bound, depth, rings = heappop(queue)  # the depth is negative, so that the deepest comes first
        if rings[0] >> board.exit:
            return _path(trail, rings)
        spend(watch, bound, len(trail), len(trail) * _BYTES_EACH)
        if -depth == best[rings]:
            for move, after in grid.successors(rings):
                if 1 - depth < best.get(after, 2 - depth):
                    best[after], trail[after] = 1 - depth, (move, rings)
                    heappush(queue, (1 - depth + grid.road(after), depth - 1, after))
    return None
