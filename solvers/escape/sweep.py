"""Shortest paths on boards of up to 25 squares: A* with additive pattern databases, a layer at a time in numpy.

A sweep is a breadth-first search that drops every position from which the exit is out of reach within a bound.
The bound rises until a sweep gets out. Each bound is first tried with a narrow beam, which usually spares the
last and by far the largest sweep.

A position is one number: | president's square | ring 2 | ring 1 and the protesters |
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rulesets.escape.board import Board, Move
from rulesets.switches import Rules
from solvers.budget import Watch, spend
from solvers.escape.patterns import NEVER, Masks, Pattern, subsets, table_rows
from solvers.escape.rings import grid_of, rings_of

Bounds = NDArray[np.int16]

_CHUNK = 1 << 14
_NARROWEST = 1000  # positions in a beam
_CHEAP = 200_000  # rows of a table that is built at once; a larger one waits until the search has cost as much


def _distinct(keys: Masks) -> Masks:
    keys.sort()
    return keys[np.append(True, keys[1:] != keys[:-1])] if len(keys) else keys


def _among(keys: Masks, layer: Masks) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = layer.take(np.searchsorted(layer, keys), mode="clip") == keys
    return found


class Sweeper:
    """For one shape of board and one set of cards, whose tables serve every layout of them."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.grid = grid_of(board, rules)
        self.sample = rings_of(board)
        self.hard = "X" in board.cards
        self.danger = np.array(self.grid.danger)
        self.patterns: dict[int, Pattern] = {}
        self.positions = 0  # expanded so far
        self.bound = 0  # the fewest swaps not yet ruled out
        self.cut = self.narrowed = False  # whether the last sweep dropped a position for its bound, or for its beam

    def key(self, board: Board) -> int:
        p, one, two, three = rings_of(board)
        return ((p.bit_length() - 1) << self.grid.size | two) << self.grid.size | one | self.grid.full ^ three

    def board(self, key: int) -> Board:
        size = self.grid.size
        cards = ["CXLM"[(key >> size + s & 1) * 2 + (key >> s & 1)] for s in range(size)]
        cards[key >> 2 * size] = "P"
        return Board("".join(cards), self.grid.width)

    def _unpack(self, keys: Masks) -> tuple[Masks, dict[int, Masks]]:
        size, full = self.grid.size, self.grid.full
        two, low = keys >> size & full, keys & full
        return keys >> 2 * size, {1: two & low, 2: two, 3: two | full ^ low}

    def _build_patterns(self, watch: Watch) -> None:
        for rank in (1, 2, 3):
            ring = self.sample[rank]
            is_due = rank == 1 or table_rows(self.grid, ring) <= max(_CHEAP, self.positions // 2)
            if is_due and rank not in self.patterns and (rank < 3 or self.hard):
                self.patterns[rank] = Pattern(self.grid, rank, ring.bit_count(), lambda: self._spend(watch, 0))

    def _spend(self, watch: Watch, held: int) -> None:
        tables = sum(pattern.swaps.nbytes for pattern in self.patterns.values())
        spend(watch, self.bound, self.positions, tables + 8 * held)

    def _estimate(self, keys: Masks) -> Bounds:
        president, rings = self._unpack(keys)
        return sum(
            (pattern.look_up(rings[rank], president) for rank, pattern in self.patterns.items()),
            np.zeros(len(keys), np.int16),
        )

    def _slides(self, one: Masks, other: Masks) -> tuple[Masks, Masks]:
        """Every edge between a square of one mask and a square of the other: its row, and its two bits."""
        width = self.grid.width
        edges = (one & other >> 1 | other & one >> 1) & self.grid.has_right | (
            one & other >> width | other & one >> width
        ) << 32
        rows = np.flatnonzero(edges)
        edges = edges.take(rows)
        all_rows, lowest = [rows[:0]], [edges[:0]]
        while len(rows):
            all_rows.append(rows)
            lowest.append(edges & -edges)
            edges = edges ^ lowest[-1]
            more = np.flatnonzero(edges != 0)
            rows, edges = rows.take(more), edges.take(more)
        edge: Masks = np.concatenate(lowest)
        bits: Masks = np.bitwise_or((edge & 0xFFFFFFFF) * 3, (edge >> 32) * (1 + (1 << width)))
        return np.concatenate(all_rows), bits

    def _is_safe(self, keys: Masks) -> NDArray[np.bool_]:
        size = self.grid.size
        safe: NDArray[np.bool_] = self.danger.take(keys >> 2 * size) & keys & ~(keys >> size) == 0
        return safe

    def _expand(self, keys: Masks, room: int | None, forward: bool = True) -> Iterator[Masks]:
        """The positions one swap away; given `room`, only those that may get out within that many more."""
        size, grid = self.grid.size, self.grid
        president, rings = self._unpack(keys)
        own = np.left_shift(1, president)
        cards = [own, rings[1] ^ own, rings[2] ^ rings[1], rings[3] ^ rings[2], rings[3] ^ grid.full]
        patterns = {} if room is None else self.patterns
        parts = {rank: pattern.look_up(rings[rank], president) for rank, pattern in patterns.items()}
        total = sum(parts.values(), np.zeros(len(keys), np.int16))
        for rank in range(4 if self.hard else 3):
            rows, bits = self._slides(cards[rank], cards[rank + 1])
            square = president.take(rows)
            if rank == 0:
                reached = np.frexp(bits ^ own.take(rows))[1].astype(np.int64) - 1
                bits, square = (square ^ reached) << 2 * size, reached
            # The president's move changes no other bound: those tables let it move for nothing, unless it is caught.
            ring = max(rank, 1)
            if room is not None:
                estimate = total.take(rows)
                if ring in patterns:
                    after = rings[ring].take(rows) ^ bits if rank else rings[ring].take(rows)
                    estimate += patterns[ring].look_up(after, square) - parts[ring].take(rows)
                near = np.flatnonzero(estimate <= room)
                self.cut = self.cut or bool(((estimate > room) & (estimate < NEVER)).any())
                rows, bits = rows.take(near), bits.take(near)
            before = keys.take(rows)
            found = before ^ (bits << size if rank == 2 else bits)
            yield (
                found[self._is_safe(found if forward else before)] if self.hard and (grid.always or not rank) else found
            )

    def _next_layer(self, layers: list[Masks], room: int | None, watch: Watch, forward: bool = True) -> Masks:
        held, pieces = sum(map(len, layers)), []
        for start in range(0, len(layers[-1]), _CHUNK):
            chunk = layers[-1][start : start + _CHUNK]
            pieces.append(_distinct(np.concatenate(list(self._expand(chunk, room, forward)))))
            held += 3 * len(pieces[-1])  # joining and sorting them takes two copies more
            self.positions += len(chunk)
            self._spend(watch, held)
        layer = pieces[0] if len(pieces) == 1 else _distinct(np.concatenate(pieces))
        # Without capture every swap can be undone, so a repeat is at most two layers back. And from a single
        # start it is an even number back, since every swap changes a position's parity.
        recent = layers if self.hard else layers[-2:]
        for earlier in recent[-2::-2] if forward else recent[::-1]:
            layer = layer[~_among(layer, earlier)]
        return layer

    def _sweep(self, start: int, bound: int, width: int | None, watch: Watch) -> list[Move] | None:
        self.cut = self.narrowed = False
        layers = [np.array([start])]
        while layers[-1][-1] >> 2 * self.grid.size != self.grid.size - 1:  # sorted, so the exit comes last
            layer = self._next_layer(layers, min(bound - len(layers), NEVER - 1), watch)
            if not len(layer):
                return None
            if width and len(layer) > width:
                # The most promising, with ties broken by a hash so that the beam stays varied.
                order = self._estimate(layer).astype(np.int64) << 32 | layer * 0x2545F4914F6CDD1D >> 31 & 0xFFFFFFFF
                layer, self.narrowed = np.sort(layer[np.argpartition(order, width)[:width]]), True
            layers.append(layer)
        return self._trace(layers)

    def _trace(self, layers: list[Masks]) -> list[Move]:
        path, key = [], layers.pop()[-1]
        for layer in reversed(layers):
            options = np.concatenate(list(self._expand(np.array([key]), None, forward=False)))
            before = options[_among(options, layer)].min()
            pairs = zip(self.board(int(before)).cards, self.board(int(key)).cards, strict=True)
            a, b = (square for square, (was, now) in enumerate(pairs) if was != now)
            path.append((a, b))
            key = before
        return path[::-1]

    def solve(self, board: Board, watch: Watch) -> list[Move] | None:
        start, leap, last = self.key(board), 0, 0
        self.bound = self.grid.road(rings_of(board))
        while True:
            self._build_patterns(watch)
            estimate = int(self._estimate(np.array([start]))[0])
            if estimate >= NEVER:
                return None
            self.bound = max(self.bound, estimate)
            before = self.positions
            # A beam's path is the shortest only at the lowest bound; a full sweep's always is.
            path = self._sweep(start, self.bound + leap, None if leap else max(_NARROWEST, last // 100), watch)
            if path is None and self.narrowed:
                before = self.positions
                path = self._sweep(start, self.bound, None, watch)
            if path is not None or not self.cut:
                return path
            self.bound += leap + 1
            cost = self.positions - before
            leap, last = 2 * leap + 1 if 1000 < cost < 1.3 * last else 0, cost  # a search that has stopped growing

    def census(self, watch: Watch) -> Iterator[Masks]:
        """Every position with no swaps left, with one, and so on: a search back from the exit."""
        grid = self.grid
        keys, free = np.array([self.key(Board("C" * (grid.size - 1) + "P", grid.width))]), grid.size - 1
        for rank, flip in ((1, 1 + (1 << grid.size)), (2, 1 << grid.size), (4, 1)):  # M, L and X take the place of Cs
            count = ((*self.sample, grid.full)[rank] ^ self.sample[rank - 1]).bit_count()
            choices, vacant = subsets(free, count), ~(keys | keys >> grid.size) & grid.full
            placed = np.zeros((len(keys), len(choices)), np.int64)
            for n in range(free):
                lowest = vacant & -vacant
                placed |= np.outer(lowest, choices >> n & 1)
                vacant ^= lowest
            keys, free = (keys[:, None] ^ placed * flip).ravel(), free - count
        layers = [np.sort(keys)]
        while len(layers[-1]):
            yield layers[-1]
            layers.append(self._next_layer(layers, None, watch, forward=False))

    def matching(self, keys: Masks, pattern: str) -> Masks:
        """Those that have the pattern's cards, which include the president."""
        pinned = sum(1 << square for square, card in enumerate(pattern) if card != ".")
        key = self.key(Board(pattern.replace(".", "C"), self.grid.width))
        found: Masks = keys[keys & ((-1 << self.grid.size | pinned) << self.grid.size | pinned) == key]
        return found
