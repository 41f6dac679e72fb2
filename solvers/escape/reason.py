"""Gather the facts that show why a layout has no escape, from all the positions that safe swaps lead to."""

from collections import defaultdict
from typing import NamedTuple

from rulesets.escape.board import Board, Move, Square, beside, captor, edges, is_legal, swap
from rulesets.switches import Rules
from solvers.budget import Progress, check_budget
from solvers.escape.breadth_first import Layer, Packed, SwapGraph, pack, placed, president_after, unpack

LARGEST_EXPLAINED = 12  # A reason is given on boards of up to this many squares.
_MOST_LISTED = 6  # Up to this many positions are listed one by one.


class Capture(NamedTuple):
    """A swap that gets the president caught in at least one position within reach."""

    move: Move
    start: Square  # The president stands here before the swap.
    president: Square  # He stands here after it.
    protester: Square


class Position(NamedTuple):
    board: Board
    safe: list[Move]
    caught: list[Move]


class Reason(NamedTuple):
    positions: int
    listed: list[Position]  # This has every position, the layout first, or none if there are too many.
    stands: dict[Square, dict[str, set[Square]]]  # For each square of the president, each kind of card has its squares.
    captures: list[Capture]
    without_capture: int | None  # An escape would take this many swaps if the protester caught nobody.

    @property
    def reach(self) -> list[Square]:
        return sorted(self.stands)


def _position(board: Board, rules: Rules) -> Position:
    legal = [move for move in edges(board) if is_legal(board, move)]
    safe = [move for move in legal if captor(swap(board, move), move, rules) is None]
    return Position(board, safe, [move for move in legal if move not in safe])


def _squares_of(card: str, board: Board, layouts: set[Packed]) -> set[Square]:
    squares = set()
    for square in range(len(board.cards)):
        bits = 0b111 << (3 * square)
        wanted = placed(card, square)
        if any(layout & bits == wanted for layout in layouts):
            squares.add(square)
    return squares


def _captures(board: Board, rules: Rules, graph: SwapGraph, start: Square, layouts: set[Packed]) -> list[Capture]:
    captures = []
    for move, bits, flips in graph.swaps:
        president = president_after(move, start)
        if not graph.always and president == start:
            continue
        danger = graph.danger[president]
        threats = {(layout ^ flips[layout & bits]) & danger for layout in layouts if layout & bits in flips}
        for protester in beside(board, president, rules):
            if any(threat & placed("X", protester) for threat in threats):
                captures.append(Capture(move, start, president, protester))
    return captures


def find_reason(board: Board, rules: Rules, progress: Progress) -> Reason:
    """Explain a layout that is known to have no escape."""
    graph = SwapGraph(board, rules)
    reached: Layer = defaultdict(set)
    first_found: list[Packed] = []
    for layer in graph.layers({board.president: {pack(board.cards)}}, forward=True, progress=progress):
        for president, layouts in layer.items():
            reached[president] |= layouts
            if len(first_found) <= _MOST_LISTED:
                first_found += sorted(layouts)
    positions = sum(map(len, reached.values()))
    listed = []
    if positions <= _MOST_LISTED:
        listed = [_position(unpack(layout, board), rules) for layout in first_found]
    stands = {}
    captures = []
    for president, layouts in sorted(reached.items()):
        check_budget(progress, 0, positions, 0)
        stands[president] = {card: _squares_of(card, board, layouts) for card in "MX"}
        captures += _captures(board, rules, graph, president, layouts)
    harmless = SwapGraph(board, rules, with_capture=False).solve(board, progress).moves if captures else None
    return Reason(positions, listed, stands, captures, None if harmless is None else len(harmless))
