"""One pass of the search, which swaps L and C only when an M or an X is about to enter a square.

A step is a move of P, an M or an X. Before an M or X enters a square, cards may be fetched to that square:

    M C C L      M L C C       If it holds a C, an L comes to it along Cs.
    M L L C      M C L L       If it holds an L, a C comes to it along Ls.

A fetch costs its length. Several may follow each other, which carries cards through the square before it is blocked.
No shortest path is lost: like cards have no identity, so swaps of L and C that do not pass through the square can be
put off at no cost. For the same reason no card is fetched from a square that an earlier fetch of the step has filled.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulesets.escape.board import Move
from solvers.escape.large.depths import NEVER
from solvers.escape.large.estimates import Estimator
from solvers.escape.large.keys import KeyCodec, Keys, distinct, each_bit, edges_between, is_first, without
from solvers.escape.large.masks import Indices, Masks, Squares, around
from solvers.escape.large.pattern_database import Bounds
from solvers.escape.large.single_swaps import one_swap_from, trace
from solvers.escape.large.threads import chunks, map_in_threads

Costs = NDArray[np.int16]  # These are numbers of swaps.

_CHUNK = 1 << 14
_MOST_WASTED = 3  # A step in a beam wastes at most this many swaps, as the estimate judges it.
_SCRAMBLE = 0x2545F4914F6CDD1D  # This odd multiplier mixes a key's bits well.
_COST_BITS = 8


class _Layouts(NamedTuple):
    keys: Keys
    president: Squares
    rings: list[Masks]
    room: Bounds  # This many swaps may be made besides the next move of P, an M or an X.
    ring_2_left: Bounds


class _Entries(NamedTuple):
    """Moves of an M or an X into a square, which may have to wait for the right card to be fetched there."""

    keys: Keys  # The move is made in each key, but no fetch is.
    square: Masks
    wanted: Masks  # This is the square if it must be in ring 2, as for an M, and otherwise 0.
    free: Masks  # These are the squares of L and C before the move.
    room: Bounds  # This many swaps of L and C may be made from here to the exit.


class Sweep:
    """A search by swaps spent that drops every layout from which the exit is out of reach within a bound.

    A layer is a sorted array of keys. With a beam, it is cut down to that many, and the path may not be the shortest.
    """

    def __init__(self, codec: KeyCodec, estimator: Estimator, bound: int, beam: int | None) -> None:
        self.codec = codec
        self.grid = codec.grid
        self.estimator = estimator
        self.bound = bound
        self.beam = beam
        self.path: list[Move] | None = None
        self.expanded = 0  # This counts the layouts expanded.
        self.cut = False  # This says whether a layout was dropped for the bound.

    def run(self, start: int, on_progress: Callable[[int, int], None]) -> None:
        """Look for a path. `on_progress` is told how many more layouts were expanded, and how many keys are held."""
        layers: list[Keys] = []
        waiting: defaultdict[int, list[Keys]] = defaultdict(list)  # The keys are swaps spent.
        waiting[0].append(np.array([start], np.int64))
        while waiting:
            spent = len(layers)
            layer = distinct(np.concatenate(waiting.pop(spent, [np.zeros(0, np.int64)])))
            layer = without(layer, layers[-2::-2])  # Every swap changes a layout's parity.
            if len(layer) and self.codec.is_out(layer[-1]):  # A layer is sorted, so the exit comes last.
                self.path = trace(self.codec, [*layers, layer])
                return
            if self.beam and len(layer) > self.beam:
                layer = self._most_promising(layer, self.beam)
            layers.append(layer)
            held = sum(map(len, layers)) + sum(len(piece) for pieces in waiting.values() for piece in pieces)
            parts = chunks(layer, _CHUNK)
            expand = partial(self._expand, room=min(self.bound - spent, NEVER - 1))
            for part, found in zip(parts, map_in_threads(expand, parts), strict=True):
                for cost, piece in found.items():
                    waiting[spent + cost].append(piece)
                    held += 2 * len(piece)  # Joining them takes a copy.
                self.expanded += len(part)
                on_progress(len(part), held)

    def _most_promising(self, layer: Keys, count: int) -> Keys:
        """Keep the layouts with the lowest estimates, as many at each of the president's distances from the exit.

        Otherwise those in which he has hurried into a dead end crowd out the rest. A hash breaks ties.
        """
        president, rings = self.codec.unpack(layer)
        row, column = np.divmod(president, self.grid.width)
        progress = row + column
        estimates = self.estimator.total(president, rings).astype(np.int64)
        hashes = ((layer * _SCRAMBLE) >> 31) & 0xFFFFFFFF
        order = np.argsort((progress << 48) | (estimates << 32) | hashes)
        progress = progress.take(order)
        ranks = np.arange(len(layer)) - progress.searchsorted(progress)
        chosen = order.take(np.argsort(ranks, kind="stable")[:count])
        return np.sort(layer.take(chosen))

    def _fitting(self, needed: Bounds, room: Bounds | int) -> Indices:
        """Return the indices at which the swaps needed fit the room, and note whether more room would fit more."""
        fits = needed <= room
        if not self.cut and (~fits & (needed < NEVER)).any():
            self.cut = True
        return fits.nonzero()[0]

    def _expand(self, keys: Keys, room: int) -> dict[int, Keys]:
        """Return the layouts one step on that may get out within the room, by the step's cost."""
        president, rings = self.codec.unpack(keys)
        rooms = np.full(len(keys), room, np.int16)
        if self.beam:
            rooms = np.minimum(rooms, self.estimator.total(president, rings) + _MOST_WASTED)
        parents = _Layouts(keys, president, rings, rooms - 1, self.estimator.of_ring_2(president, rings[2]))
        walked = self._walks(parents)
        kinds = [self._entries(parents, ring) for ring in (1, 3) if ring == 1 or rings[3][0] != self.grid.full]
        entries = _Entries(*map(np.concatenate, zip(*kinds, strict=True)))
        steps = [(walked, np.ones(len(walked), np.int16)), *self._enter(entries)]
        found, costs = map(np.concatenate, zip(*steps, strict=True))
        return {int(cost): distinct(found.compress(costs == cost)) for cost in np.bincount(costs).nonzero()[0]}

    def _walks(self, layouts: _Layouts) -> Keys:
        """Return the layouts after a move of the president."""
        keys, president, rings, room, ring_2_left = layouts
        parents, reached = each_bit(around(self.grid, rings[0]) & rings[1])
        after = keys.take(parents) ^ self.codec.president_flips(president.take(parents), reached)
        left = self.estimator.of_other_rings(reached, rings[1].take(parents), rings[3].take(parents))
        left[~self.codec.is_safe(after)] = NEVER  # S5
        return after.take(self._fitting(left + ring_2_left.take(parents), room.take(parents)))

    def _entries(self, layouts: _Layouts, ring: int) -> _Entries:
        """List the moves of an M, which slide ring 1, or of an X, which slide ring 3."""
        keys, president, rings, room, ring_2_left = layouts
        free = rings[3] ^ rings[1]
        movers = rings[1] ^ rings[0] if ring == 1 else rings[3] ^ self.grid.full
        parents, pairs = self.codec.slides(edges_between(self.grid, movers, free))
        president = president.take(parents)
        one = rings[1].take(parents)
        three = rings[3].take(parents)
        slid = one if ring == 1 else three
        slid ^= pairs
        left = self.estimator.of_other_rings(president, one, three)
        if self.grid.always:  # S5
            left[self.codec.danger.take(president) & ~three != 0] = NEVER
        kept = self._fitting(left + ring_2_left.take(parents), room.take(parents))
        parents = parents.take(kept)
        pairs = pairs.take(kept)
        before = keys.take(parents)
        free = free.take(parents)
        square = pairs & free
        if self.grid.always:  # S5: if a protester is beside him from the deal, the first swap must part them.
            free *= self.codec.is_safe(before)
        return _Entries(
            keys=before ^ self.codec.ring_flips(ring, pairs),
            square=square,
            wanted=square * (ring == 1),
            free=free,
            room=room.take(parents) - left.take(kept),
        )

    def _enter(self, entries: _Entries) -> Iterator[tuple[Keys, Costs]]:
        """Yield the layouts after the entries, with their costs: first with no fetch, then with one, and so on."""
        president, (_zero, _one, at_first, _three) = self.codec.unpack(entries.keys)
        rows = np.arange(len(at_first))  # Each row is an entry, with some fetches made.
        moved = np.zeros_like(at_first)  # These squares have changed between L and C.
        spent = np.zeros(len(rows), np.int16)
        while len(rows):
            square = entries.square.take(rows)
            two = at_first.take(rows) ^ moved
            is_ready = two & square == entries.wanted.take(rows)
            after = entries.keys.take(rows) ^ self.codec.ring_flips(2, moved)
            yield after.compress(is_ready), spent.compress(is_ready) + 1
            free = entries.free.take(rows)
            like = free & np.where(two & square, two, ~two)
            longest = entries.room.take(rows) - spent - is_ready  # A square that was ready needs another fetch after.
            parents, sources, lengths = self._fetches(square, like, free & ~like & ~moved, longest)
            rows = rows.take(parents)
            moved = (moved ^ square).take(parents) ^ sources
            spent = spent.take(parents) + lengths
            left = self.estimator.of_ring_2(president.take(rows), at_first.take(rows) ^ moved)
            kept = self._fitting(left, entries.room.take(rows) - spent)
            rows, moved, spent = _cheapest(rows.take(kept), moved.take(kept), spent.take(kept))

    def _fetches(self, square: Masks, like: Masks, unlike: Masks, longest: Costs) -> tuple[Indices, Masks, Costs]:
        """Find each unlike card that can come to the square along like ones: its row, its square and its distance."""
        front = square.astype(np.int32)
        unseen = ((like | unlike) & ~square).astype(np.int32)
        passable = like.astype(np.int32)
        found = [np.zeros_like(front)]  # The index is the distance.
        while front.any():
            may_go_on = longest >= len(found)
            if not self.cut and front[~may_go_on].any():
                self.cut = True
            near = around(self.grid, front * may_go_on) & unseen
            unseen ^= near
            front = near & passable
            found.append(near ^ front)
        index, source = each_bit(np.concatenate(found))
        lengths, rows = np.divmod(index, len(square))
        return rows, 1 << source, lengths.astype(np.int16)


class SingleSwapSweep(Sweep):
    """A pass whose steps are single swaps. It is the faster when it must visit nearly every layout anyway."""

    def _expand(self, keys: Keys, room: int) -> dict[int, Keys]:
        after = one_swap_from(self.codec, keys, forward=True)
        left = self.estimator.total(*self.codec.unpack(after))
        found = after.take(self._fitting(left, room - 1))
        return {1: found} if len(found) else {}


def _cheapest(rows: Indices, moved: Masks, spent: Costs) -> tuple[Indices, Masks, Costs]:
    """Of the fetches that change the same squares for the same entry, keep the cheapest."""
    packed = (((rows << 32) | moved) << _COST_BITS) | spent
    packed.sort()
    packed = packed.compress(is_first(packed >> _COST_BITS))
    spent = (packed & ((1 << _COST_BITS) - 1)).astype(np.int16)
    packed >>= _COST_BITS
    return packed >> 32, packed & 0xFFFFFFFF, spent
