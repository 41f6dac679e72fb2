"""Breadth-first search, a whole layer at a time.

A position is one integer with three bits to a square, so a swap is an exclusive or. A layer keeps
its positions apart by the president's square, which settles the questions of capture for them all.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from rulesets.escape.board import RANKS, Board, Move, Square, beside, edges
from rulesets.switches import Rules
from solvers.budget import Watch, spend, unlimited

Position = int
Layer = dict[Square, set[Position]]

_CODES = {"C": 0, "L": 1, "M": 2, "P": 3, "X": 4}  # X has a bit to itself, so one mask finds any protester
_BYTES_EACH = 130  # an integer, with its room in two sets


class Solution(NamedTuple):
    moves: list[Move] | None  # None if there is no escape
    paths: int | None = None  # how many shortest paths there are, where they were counted
    proved: bool = True  # to be the shortest


def pack(cards: str) -> Position:
    return sum(_CODES[card] << 3 * square for square, card in enumerate(cards))


class Maze:
    """The swaps of one shape of board, under one reading of S5."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.exit = board.exit
        self.always = rules["caught"] == "always"
        self.danger = [sum(4 << 3 * other for other in beside(board, square, rules)) for square in range(self.exit + 1)]
        self.swaps: list[tuple[Move, int, dict[int, int]]] = []  # each edge, its bits, and what each legal pair flips
        for a, b in edges(board):
            flips = {}
            for one, other in pairwise(RANKS):
                there, back = (_CODES[x] << 3 * a | _CODES[y] << 3 * b for x, y in ((one, other), (other, one)))
                flips[there] = flips[back] = there ^ back
            self.swaps.append(((a, b), 7 << 3 * a | 7 << 3 * b, flips))

    def spread(
        self, president: Square, positions: set[Position], forward: bool
    ) -> Iterator[tuple[Square, set[Position]]]:
        """For each edge, the positions one swap on from these, or one swap before them."""
        safe = positions if forward else {p for p in positions if not p & self.danger[president]}
        for (a, b), bits, flips in self.swaps:
            square = b if president == a else a if president == b else president
            judged = self.always or square != president
            found = {p ^ flips[p & bits] for p in (safe if judged else positions) if p & bits in flips}
            if forward and judged:
                danger = self.danger[square]
                found = {p for p in found if not p & danger}
            yield square, found

    def layers(self, layer: Layer, forward: bool, watch: Watch = unlimited) -> Iterator[Layer]:
        """The given positions, then those first reached after one swap, after two, and so on."""
        seen: set[Position] = set().union(*layer.values())
        depth = 0
        while layer:
            yield layer
            depth += 1
            after: Layer = defaultdict(set)
            for president, positions in layer.items():
                for square, found in self.spread(president, positions, forward):
                    if found:
                        found -= seen
                        after[square] |= found
                        seen |= found
                        if len(found) > 500:
                            spend(watch, depth, len(seen), len(seen) * _BYTES_EACH)
            spend(watch, depth, len(seen), 0)
            layer = {square: positions for square, positions in after.items() if positions}

    def moves(self, president: Square, position: Position) -> Iterator[tuple[Move, Square, Position]]:
        """Each safe swap in reading order, with where it leaves the president and the cards."""
        for (a, b), bits, flips in self.swaps:
            if position & bits in flips:
                after = position ^ flips[position & bits]
                square = b if president == a else a if president == b else president
                if not ((self.always or square != president) and after & self.danger[square]):
                    yield (a, b), square, after

    def follow(self, board: Board, left: dict[Position, int]) -> Solution:
        """The first shortest path in reading order, and how many there are, given the swaps left from each position."""
        here = {(board.cards.index("P"), pack(board.cards)): 1}
        if pack(board.cards) not in left:
            return Solution(None, 0)
        path = []
        for swaps in reversed(range(left[pack(board.cards)])):
            after: dict[tuple[Square, Position], int] = defaultdict(int)
            for (president, position), ways in here.items():
                for move, square, reached in self.moves(president, position):
                    if left.get(reached) == swaps:
                        if not after:  # dictionaries keep their order, so this continues the first path
                            path.append(move)
                        after[square, reached] += ways
            here = after
        return Solution(path, sum(here.values()))


def solve(board: Board, rules: Rules, watch: Watch = unlimited) -> Solution:
    """Search out from one layout until the president is out."""
    maze = Maze(board, rules)
    layers = []
    for layer in maze.layers({board.cards.index("P"): {pack(board.cards)}}, True, watch):
        layers.append(layer)
        if maze.exit in layer:
            break
    else:
        return Solution(None, 0)
    # Walk back, keeping only the positions on shortest paths.
    kept = {maze.exit: layers.pop()[maze.exit]}
    left = dict.fromkeys(kept[maze.exit], 0)
    for swaps, layer in enumerate(reversed(layers), 1):
        before: Layer = defaultdict(set)
        for president, positions in kept.items():
            for square, found in maze.spread(president, positions, False):
                before[square] |= found & layer.get(square, set())
        kept = {square: positions for square, positions in before.items() if positions}
        left |= {position: swaps for positions in kept.values() for position in positions}
    return maze.follow(board, left)


def arrangements(cards: str) -> Iterator[str]:
    """Every different order of these cards."""
    if len(set(cards)) <= 1:
        yield cards
        return
    card, rest = cards[0], cards.replace(cards[0], "")
    for order in arrangements(rest):
        for squares in combinations(range(len(cards)), cards.count(card)):
            laid = list(order)
            for square in squares:
                laid.insert(square, card)
            yield "".join(laid)


class Atlas:
    """The swaps left from every position of one small set of cards, by one search back from the exit."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.maze = Maze(board, rules)
        out = {pack(cards + "P") for cards in arrangements(board.cards.replace("P", ""))}
        self.left: dict[Position, int] = {}
        for swaps, layer in enumerate(self.maze.layers({board.exit: out}, False)):
            for positions in layer.values():
                self.left |= dict.fromkeys(positions, swaps)

    def swaps(self, board: Board) -> int | None:
        return self.left.get(pack(board.cards))

    def solve(self, board: Board) -> Solution:
        return self.maze.follow(board, self.left)


def reach(board: Board, rules: Rules) -> tuple[int, Square]:
    """How many positions can be reached without capture, and the president's square nearest the exit among them."""
    positions, squares = 0, set[Square]()
    for layer in Maze(board, rules).layers({board.cards.index("P"): {pack(board.cards)}}, True):
        positions += sum(map(len, layer.values()))
        squares |= layer.keys()
    return positions, max(squares, key=lambda square: (sum(divmod(square, board.width)), square))
