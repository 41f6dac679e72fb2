"""Breadth-first search, a whole layer at a time.

A layout is packed in one integer, three bits to a square, so a swap is an exclusive or. A layer keeps
its layouts apart by the president's square, which settles the questions of capture for them all.

              square   2     1     0
    before             C     L     M       000 001 010       An edge's bits pick out its two cards, and those
    flip                                   000 011 011       look up the flip. A pair that may not swap has none.
    after              C     M     L       000 010 001
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from rulesets.escape.board import RANKS, Board, Move, Square, beside, edges
from rulesets.switches import Rules
from solvers.budget import Progress, check_budget, unlimited

Packed = int
Layer = dict[Square, set[Packed]]

_CODES = {"C": 0, "L": 1, "M": 2, "P": 3, "X": 4}  # X has a bit to itself, so one mask finds any protester.
_DIGITS = str.maketrans({card: str(code) for card, code in _CODES.items()})
_BYTES_EACH = 130  # A layout costs an integer and its place in two sets.
_CLOCK_INTERVAL = 500  # The budget is checked in the middle of a layer once this many layouts are new.


class Solution(NamedTuple):
    moves: list[Move] | None  # None if there is no escape.
    paths: int | None = None  # This many paths are shortest, or None if they were not counted.
    proved: bool = True  # This says whether the path is known to be the shortest.


def placed(card: str, square: Square) -> Packed:
    return _CODES[card] << (3 * square)


def pack(cards: str) -> Packed:
    """Pack a layout into an integer. Each card is one octal digit, and the first square is the last digit."""
    return int(cards[::-1].translate(_DIGITS), 8)


def unpack(layout: Packed, like: Board) -> Board:
    """Lay a packed layout out on a board of the given shape."""
    cards = {str(code): card for card, code in _CODES.items()}
    digits = f"{layout:0{len(like.cards)}o}"
    return Board("".join(cards[digit] for digit in reversed(digits)), like.width)


def _start(board: Board) -> Layer:
    return {board.cards.index("P"): {pack(board.cards)}}


def _flips(a: Square, b: Square) -> dict[Packed, int]:
    """Map each pair of cards that may swap on these squares (S2, S4) to the bits that the swap changes."""
    flips = {}
    for one, other in pairwise(RANKS):
        there = placed(one, a) | placed(other, b)
        back = placed(other, a) | placed(one, b)
        flips[there] = flips[back] = there ^ back
    return flips


def president_after(move: Move, president: Square) -> Square:
    a, b = move
    if president == a:
        return b
    if president == b:
        return a
    return president


class SwapGraph:
    """The swaps of one shape of board, under one reading of S5."""

    def __init__(self, board: Board, rules: Rules, *, with_capture: bool = True) -> None:
        self.exit = board.exit
        self.always = rules["caught"] == "always"
        self.danger = [  # Each square has the bits of the protesters who would catch a president on it.
            sum(placed("X", other) for other in beside(board, square, rules)) if with_capture else 0
            for square in range(len(board.cards))
        ]
        self.swaps: list[tuple[Move, int, dict[Packed, int]]] = []  # Each edge has its bits and its flips.
        for a, b in edges(board):
            bits = (0b111 << (3 * a)) | (0b111 << (3 * b))
            self.swaps.append(((a, b), bits, _flips(a, b)))
        self.swaps_from = [self._by_destination(president) for president in range(len(board.cards))]

    def _by_destination(self, president: Square) -> dict[Square, list[tuple[int, dict[Packed, int]]]]:
        """Group the edges' bits and flips by where a swap there leaves a president who stands on this square."""
        groups = defaultdict(list)
        for move, bits, flips in self.swaps:
            groups[president_after(move, president)].append((bits, flips))
        return groups

    def _safe(self, president: Square, layouts: set[Packed]) -> set[Packed]:
        danger = self.danger[president]
        return {layout for layout in layouts if not layout & danger}

    def spread(self, president: Square, layouts: set[Packed], forward: bool) -> Iterator[tuple[Square, set[Packed]]]:
        """Yield the layouts one swap after these, or one swap before them, by the president's square.

        S5 judges the layout after a swap: going forward that is the one found, and going back the one given.
        """
        safe = layouts if forward else self._safe(president, layouts)
        for square, swaps in self.swaps_from[president].items():
            is_judged = self.always or square != president
            sources = safe if is_judged else layouts
            found = {
                layout ^ flips[layout & bits] for bits, flips in swaps for layout in sources if layout & bits in flips
            }
            if forward and is_judged:
                found = self._safe(square, found)
            yield square, found

    def layers(self, layer: Layer, forward: bool, progress: Progress = unlimited) -> Iterator[Layer]:
        """Yield the given layouts, then those first reached after one swap, after two, and so on."""
        seen: set[Packed] = set().union(*layer.values())
        bound = 0
        while layer:
            yield layer
            if forward:  # The depth of a search back from the exit proves nothing of any one layout.
                bound += 1
            after: Layer = defaultdict(set)
            for president, layouts in layer.items():
                for square, found in self.spread(president, layouts, forward):
                    if found:
                        found -= seen
                        after[square] |= found
                        seen |= found
                        if len(found) > _CLOCK_INTERVAL:
                            check_budget(progress, bound, len(seen), len(seen) * _BYTES_EACH)
            check_budget(progress, bound, len(seen), 0)
            layer = {square: layouts for square, layouts in after.items() if layouts}

    def moves(self, president: Square, layout: Packed) -> Iterator[tuple[Move, Square, Packed]]:
        """Yield each safe swap in reading order, with the president's square and the layout after it."""
        for move, bits, flips in self.swaps:
            if layout & bits in flips:
                after = layout ^ flips[layout & bits]
                square = president_after(move, president)
                is_judged = self.always or square != president
                if not (is_judged and after & self.danger[square]):
                    yield move, square, after

    def choices(self, layout: Packed) -> int:
        """Count the legal swaps, including those that get the president caught."""
        return sum(layout & bits in flips for _move, bits, flips in self.swaps)

    def follow(self, board: Board, left: dict[Packed, int]) -> Solution:
        """Find the first shortest path in reading order, and count them all, given each layout's swaps left."""
        start = pack(board.cards)
        if start not in left:
            return Solution(None, 0)
        here = {(board.cards.index("P"), start): 1}  # The values count the ways to reach each layout.
        path = []
        for swaps in reversed(range(left[start])):
            after: dict[tuple[Square, Packed], int] = defaultdict(int)
            for (president, layout), ways in here.items():
                for move, square, reached in self.moves(president, layout):
                    if left.get(reached) == swaps:
                        if not after:  # Dictionaries keep their order, so this continues the first path.
                            path.append(move)
                        after[square, reached] += ways
            here = after
        return Solution(path, sum(here.values()))

    def walk_back(self, layers: list[Layer]) -> dict[Packed, int]:
        """Find the swaps left from each layout on a shortest path, given the layers from start to exit."""
        *earlier, last = layers
        kept = {self.exit: last[self.exit]}
        left = dict.fromkeys(last[self.exit], 0)
        for swaps, layer in enumerate(reversed(earlier), 1):
            before: Layer = defaultdict(set)
            for president, layouts in kept.items():
                for square, found in self.spread(president, layouts, forward=False):
                    before[square] |= found & layer.get(square, set())
            kept = {square: layouts for square, layouts in before.items() if layouts}
            left |= {layout: swaps for layouts in kept.values() for layout in layouts}
        return left

    def solve(self, board: Board, progress: Progress) -> Solution:
        """Search out from one layout until the president is out."""
        layers = []
        for layer in self.layers(_start(board), forward=True, progress=progress):
            layers.append(layer)
            if self.exit in layer:
                return self.follow(board, self.walk_back(layers))
        return Solution(None, 0)


def solve(board: Board, rules: Rules, progress: Progress = unlimited) -> Solution:
    return SwapGraph(board, rules).solve(board, progress)


def arrangements(cards: str) -> Iterator[str]:
    """Yield every different order of these cards."""
    if len(set(cards)) <= 1:
        yield cards
        return
    card = cards[0]
    rest = cards.replace(card, "")
    for order in arrangements(rest):
        for squares in combinations(range(len(cards)), cards.count(card)):
            laid = list(order)
            for square in squares:
                laid.insert(square, card)
            yield "".join(laid)


class DistanceTable:
    """The swaps left from every layout of one small set of cards, by one search back from the exit."""

    def __init__(self, board: Board, rules: Rules, progress: Progress = unlimited) -> None:
        self.swap_graph = SwapGraph(board, rules)
        out = {pack(cards + "P") for cards in arrangements(board.cards.replace("P", ""))}
        self.progress = progress
        self.left: dict[Packed, int] = {}
        self._known: dict[Packed, tuple[int, float]] = {}  # This caches paths and chances.
        for swaps, layer in enumerate(self.swap_graph.layers({board.exit: out}, forward=False, progress=progress)):
            for layouts in layer.values():
                self.left |= dict.fromkeys(layouts, swaps)

    def swaps(self, board: Board) -> int | None:
        return self.left.get(pack(board.cards))

    def solve(self, board: Board) -> Solution:
        return self.swap_graph.follow(board, self.left)

    def first_path(self, board: Board) -> list[Move] | None:
        """Return the path that `solve` gives, without the work of counting the others."""
        president = board.president
        layout = pack(board.cards)
        if layout not in self.left:
            return None
        path = []
        for swaps in reversed(range(self.left[layout])):
            options = self.swap_graph.moves(president, layout)
            move, president, layout = next(option for option in options if self.left.get(option[-1]) == swaps)
            path.append(move)
        return path

    def _sums(self, president: Square, layout: Packed) -> tuple[int, float]:
        """The shortest paths from a layout, and the chance of taking one, as `survey.py` draws them."""
        if layout not in self.left:
            return 0, 0.0
        if president == self.swap_graph.exit:
            return 1, 1.0
        if layout not in self._known:
            paths = 0
            chances = 0.0
            for _move, square, after in self.swap_graph.moves(president, layout):
                if self.left.get(after) == self.left[layout] - 1:
                    more_paths, chance = self._sums(square, after)
                    paths += more_paths
                    chances += chance
            self._known[layout] = paths, chances / self.swap_graph.choices(layout)
            if len(self._known) % _CLOCK_INTERVAL == 0:
                check_budget(self.progress, 0, len(self.left), 0)
        return self._known[layout]

    def paths(self, board: Board) -> int:
        paths, _chance = self._sums(board.president, pack(board.cards))
        return paths

    def chance(self, board: Board) -> float:
        _paths, chance = self._sums(board.president, pack(board.cards))
        return chance

    def chances_of_deals(self) -> list[float]:
        president = placed("P", 0)
        sums = [self._sums(0, layout) for layout in self.left if layout & 0b111 == president]
        return [chance for _paths, chance in sums]
