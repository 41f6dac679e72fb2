"""Pattern databases: for one ring, the fewest swaps of its kind from every place of the ring and the president."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from solvers.escape.large.depths import NEVER, Depths, Table
from solvers.escape.large.masks import Indices, Masks, Masks32, Mirror, Places, Squares, around
from solvers.escape.large.rings import Grid
from solvers.escape.large.threads import chunks, map_in_threads

Bounds = NDArray[np.int16]  # These are lower bounds on the swaps left.

_CHUNK = 1 << 15  # This many masks are handled at a time.
_ROWS = 1 << 12  # Fewer are when each takes a row, so that they stay in the processor's cache.


class PatternDatabase:
    """The fewest swaps if other cards are forgotten: the ring slides anywhere, and the president moves inside it.

    Ring 1 is charged for the president's moves too. Ring 3 knows where the protesters are, so it minds capture.
    The table goes by the president's square and then by mask.
    """

    def __init__(self, grid: Grid, ring: int, squares: int, on_progress: Callable[[], None]) -> None:
        self.places = Places(grid, squares)
        self.swaps = _SearchBack(grid, ring, self.places).run(on_progress)

    def look_up(self, president: Squares, ring: Masks) -> Bounds:
        entries = president * len(self.places.masks) + self.places.indices(ring)
        return self.swaps.take(entries).astype(np.int16)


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
