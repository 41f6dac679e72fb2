"""Pattern databases: for one ring, the fewest swaps of its kind from every place of the ring and the president."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from solvers.escape.large.depths import NEVER, Depths, Table
from solvers.escape.large.keys import Edges, edge_bit, square_of
from solvers.escape.large.masks import Indices, Masks, Masks32, Mirror, Places, Squares, around
from solvers.escape.large.protester_database import SearchWithProtester
from solvers.escape.large.rings import Grid
from solvers.escape.large.threads import chunks, map_in_threads

Bounds = NDArray[np.int16]  # These are lower bounds on the swaps left.

_SMALL = 200_000  # A table of up to this many entries, as on any 4×4, has all its slopes worked out at the start.
_CHUNK = 1 << 15  # This many masks are handled at a time.
_ROWS = 1 << 12  # Fewer are when each takes a row, so that they stay in the processor's cache.


def _grouped(values: Indices) -> tuple[Indices, Indices]:
    """Return the distinct values, and the index of each value among them.

    Sorting with each one's position in its low bits is several times faster than the `argsort` in `np.unique`.
    """
    shift = len(values).bit_length()
    tagged = (values << shift) | np.arange(len(values))
    tagged.sort()
    ordered = tagged >> shift
    is_first = np.append(True, ordered[1:] != ordered[:-1])
    where = np.empty(len(values), np.intp)
    where[tagged & ((1 << shift) - 1)] = np.cumsum(is_first) - 1
    return ordered.compress(is_first), where


class PatternDatabase:
    """The fewest swaps if other cards are forgotten: the ring slides anywhere, and the president moves inside it.

    Ring 1 is charged for the president's moves too. Ring 3 knows where the protesters are, so it minds capture.
    Ring 1 `with_protester` does the work of both, and better. A slot is the president's square, and then the
    protester's too: the table goes by slot and then by mask.
    """

    def __init__(
        self, grid: Grid, ring: int, squares: int, on_progress: Callable[[], None], *, with_protester: bool = False
    ) -> None:
        self.grid = grid
        self.ring = ring
        self.with_protester = with_protester
        self.places = Places(grid, squares)
        self.count = len(self.places.masks)
        search = SearchWithProtester(grid, self.places) if with_protester else _SearchBack(grid, ring, self.places)
        self.swaps = search.run(on_progress)
        self.edge_bits: Edges = np.array([edge_bit(grid, *move) for move, _pair in grid.edges], np.int64)
        self.steps: Squares = np.zeros((grid.size, len(grid.edges)), np.int64)  # Each edge adds this to each slot.
        for edge, ((a, b), _pair) in enumerate(grid.edges):
            self.steps[[a, b], edge] = b - a, a - b
        if with_protester:
            self.steps = (self.steps[:, np.newaxis] * grid.size + self.steps).reshape(-1, len(grid.edges))
        self.all_slopes = self._every_slope() if len(self.swaps) <= _SMALL else None

    def _slots(self, president: Squares, rings: list[Masks]) -> Squares:
        if self.with_protester:
            return square_of(rings[3] ^ self.grid.full) * self.grid.size + president
        return president

    def _entries(self, president: Squares, rings: list[Masks]) -> Indices:
        return self._slots(president, rings) * self.count + self.places.indices(rings[self.ring])

    def look_up(self, president: Squares, rings: list[Masks]) -> Bounds:
        return self.swaps.take(self._entries(president, rings)).astype(np.int16)

    def slopes(self, president: Squares, rings: list[Masks]) -> tuple[Bounds, Edges, Edges]:
        """Return the swaps left, the edges whose swap would lower that, and those whose swap would not raise it.

        Many layouts have this ring and the president in the same place, and each place is worked out only once.
        What it says of an edge means nothing unless the swap there is legal, and one that this ring is charged for.
        """
        entries = self._entries(president, rings)
        if self.all_slopes:
            downhill, not_uphill = self.all_slopes
            among = entries
        else:
            distinct, among = _grouped(entries)
            downhill, not_uphill = self._slopes_at(distinct)
        return self.swaps.take(entries).astype(np.int16), downhill.take(among), not_uphill.take(among)

    def _every_slope(self) -> tuple[Edges, Edges]:
        downhill, not_uphill = np.zeros((2, len(self.swaps)), np.int64)
        for entries in chunks(np.flatnonzero(self.swaps < NEVER), _ROWS):
            downhill[entries], not_uphill[entries] = self._slopes_at(entries)
        return downhill, not_uphill

    def _slopes_at(self, entry: Indices) -> tuple[Edges, Edges]:
        slots = entry // self.count
        start = slots * self.count
        masks = self.places.masks.take(entry - start)
        entries = self.places.neighbours(masks)
        entries += start[:, np.newaxis]
        if self.ring == 1:  # A swap at the president's or the protester's square changes the slot, and not the mask.
            steps = self.steps.take(slots, axis=0)
            entries = np.where(steps, entry[:, np.newaxis] + steps * self.count, entries)
        here = self.swaps.take(entry)
        after = self.swaps.take(entries, mode="clip")
        downhill = np.einsum("pe,e->p", after < here[:, np.newaxis], self.edge_bits)
        not_uphill = np.einsum("pe,e->p", after <= here[:, np.newaxis], self.edge_bits)
        return downhill, not_uphill


class _SearchBack:
    """A breadth-first search from the exit. The president's squares for one mask are the bits of one number.

    At each depth, every mask with squares still to reach takes in those that its neighbours have reached.
    """

    def __init__(self, grid: Grid, ring: int, places: Places) -> None:
        self.grid = grid
        self.ring = ring
        self.places = places
        is_symmetric = grid.size == grid.width**2 and ring < 3  # Capture may go by rows.
        self.mirror = Mirror(grid) if is_symmetric else None
        self.unmoved = (~places.pairs).astype(np.int32)  # The ring cannot slide from under the president.
        self.reached = np.zeros_like(places.masks)
        self.known = np.pad(self.reached, 1)  # This lags by one depth. An edge with no slide is clipped to an end's 0.
        self.depths = Depths(self.reached)

    def run(self, on_progress: Callable[[], None]) -> Table:
        masks = self.places.masks
        unfinished = np.flatnonzero(masks <= self.mirror.image(masks)) if self.mirror else np.arange(len(masks))
        for depth in range(NEVER):
            for _done in map_in_threads(partial(self._visit, depth), chunks(unfinished, _CHUNK)):
                on_progress()
            arrived = self.reached ^ self.known[1:-1]
            if not arrived.any():
                break
            self.depths.note(depth, arrived)
            self.known[1:-1] = self.reached
            unfinished = unfinished.compress(self.reached.take(unfinished) != masks.take(unfinished))
        table = np.empty((self.grid.size, len(masks)), np.uint8)
        for _done in map_in_threads(partial(self._write, table), range(0, len(masks), _CHUNK)):
            on_progress()
        return table.ravel()

    def _visit(self, depth: int, chunk: Indices) -> None:
        masks = self.places.masks.take(chunk)
        if depth == 0:
            presidents = masks & (1 << self.grid.exit)
        else:
            presidents = np.concatenate([self._after_a_slide(part) for part in chunks(masks, _ROWS)])
        known = self.reached.take(chunk)
        if self.ring == 1:
            presidents |= known | self._before(known, masks)
        else:
            presidents = self._flood(presidents | known, masks)
        self.reached[chunk] = presidents
        if self.mirror:
            self.reached[self.places.indices(self.mirror.image(masks))] = self.mirror.image(presidents)

    def _after_a_slide(self, masks: Masks32) -> Masks32:
        """Return the president's squares from which one slide leads to a place already reached."""
        neighbours = self.places.neighbours(masks)
        neighbours += 1
        presidents = self.known.take(neighbours, mode="clip")
        presidents &= self.unmoved
        joined: Masks32 = np.bitwise_or.reduce(presidents, axis=1)
        return joined

    def _before(self, presidents: Masks32, masks: Masks32) -> Masks32:
        """Return the squares where the president can have been one move before these."""
        grid = self.grid
        if self.ring == 3:  # S5: no move ends beside a protester.
            protesters = ~masks
            for square, danger in enumerate(grid.danger):
                presidents = np.where(danger & protesters, presidents & ~(1 << square), presidents)
        return around(grid, presidents) & masks

    def _flood(self, presidents: Masks32, masks: Masks32) -> Masks32:
        """Return the squares where the president can have been any number of moves before these."""
        while True:
            grown = presidents | self._before(presidents, masks)
            if np.array_equal(grown, presidents):
                return presidents
            presidents = grown

    def _write(self, table: Table, start: int) -> None:
        part = slice(start, start + _CHUNK)
        table[:, part] = self.depths.read(part, self.grid.size)
