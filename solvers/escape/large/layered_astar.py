"""Shortest paths on boards of up to 25 squares: A* with additive pattern databases, a layer at a time in numpy.

A pass, which `sweep.py` describes, finds a shortest path if there is one within a bound. Passes with a beam look for
a short path, while full passes raise the bound until it meets that path. The larger the last pass promises to be,
the more is spent beforehand on beams and databases.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from rulesets.escape.board import Board, Move
from rulesets.switches import Rules
from solvers.budget import Progress, check_budget
from solvers.escape.large.depths import NEVER
from solvers.escape.large.estimates import Estimator
from solvers.escape.large.keys import KeyCodec, Keys, distinct, without
from solvers.escape.large.rings import grid_of, rings_of
from solvers.escape.large.single_swaps import one_swap_from
from solvers.escape.large.sweep import SingleSwapSweep, Sweep
from solvers.escape.large.threads import chunks, map_in_threads

_CHUNK = 1 << 14
_GROWTH = 3  # A pass expands about this many times as many layouts when its bound is one higher.
_FORESEEN = 4  # That is trusted for this many swaps ahead.
_SMALL_PASS = 1000  # After a pass of up to this many layouts, a bound is left out.
_NARROWEST_BEAM = 150
_WIDEST_BEAM = 10_000
_LAYOUTS_PER_WIDTH = 2000  # Before a pass, a beam is one layout wide for this many in the pass.


class LayeredAStar:
    """The search for one shape of board and one set of cards. Its databases serve every layout of them."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.grid = grid_of(board, rules)
        self.codec = KeyCodec(self.grid)
        self.estimator = Estimator(self.grid, board)
        self.cards = board.cards
        self.expanded = 0  # This counts the layouts expanded so far.
        self.bound = 0  # Any fewer swaps than this have been ruled out.

    def solve(self, board: Board, progress: Progress, at_least: int = 0) -> list[Move] | None:
        self.bound = max(at_least, self.grid.lower_bound(rings_of(board)))
        self.estimator.forget_protester()
        best: list[Move] | None = None
        beam = 0
        leap = 0  # The next full pass goes this far beyond the bound.
        last_cost = 0
        last_bytes = 0
        while best is None or self.bound < len(best):
            ahead = min(len(best) - self.bound, _FORESEEN) if best else 1
            forecast = last_cost * _GROWTH**ahead
            self.estimator.prepare(board, forecast, partial(self._note, progress, 0, 0))
            estimate = self._estimate(board)
            if estimate >= NEVER:
                return None
            self.bound = max(self.bound, estimate)
            wider = min(max(_NARROWEST_BEAM, forecast // _LAYOUTS_PER_WIDTH), _WIDEST_BEAM)
            if wider >= 2 * beam:
                beam = wider
                within = len(best) - 1 if best else 2 * self.bound
                best = self._sweep(Sweep, board, within, beam, progress).path or best
                continue
            if best:
                # Only the pass one short of the best path proves it, so every other pass before that is left out.
                gap = len(best) - 1 - self.bound
                leap = min(leap + (gap - leap) % 2, gap)
            kind = Sweep if best else SingleSwapSweep  # With no path known, there may be none.
            sweep = self._sweep(kind, board, self.bound + leap, None, progress)
            if sweep.path is not None or not sweep.cut:
                return sweep.path
            self.bound += leap + 1
            has_new_database = self.estimator.bytes_held != last_bytes  # That shrinks a pass.
            has_stopped_growing = sweep.expanded < 2 * last_cost and not has_new_database
            leap = 2 * leap + 1 if has_stopped_growing else int(sweep.expanded <= _SMALL_PASS)
            last_cost = sweep.expanded
            last_bytes = self.estimator.bytes_held
        return best

    def _estimate(self, board: Board) -> int:
        keys = np.array([self.codec.key(board)], np.int64)
        return int(self.estimator.total(*self.codec.unpack(keys))[0])

    def _sweep(self, kind: type[Sweep], board: Board, bound: int, beam: int | None, progress: Progress) -> Sweep:
        sweep = kind(self.codec, self.estimator, bound, beam)
        sweep.run(self.codec.key(board), partial(self._note, progress))
        return sweep

    def _note(self, progress: Progress, expanded: int, keys_held: int) -> None:
        """Count more layouts as expanded, and stop the search if it is over its budget."""
        self.expanded += expanded
        check_budget(progress, self.bound, self.expanded, self.estimator.bytes_held + 8 * keys_held)

    def census(self, progress: Progress) -> Iterator[Keys]:
        """Search back from the exit, and yield the layouts with no swaps left, with one, and so on."""
        layers = [self.codec.escaped(self.cards)]
        while len(layers[-1]):
            yield layers[-1]
            layers.append(self._layer_before(layers, progress))

    def _layer_before(self, layers: list[Keys], progress: Progress) -> Keys:
        held = sum(map(len, layers))
        pieces = []
        parts = chunks(layers[-1], _CHUNK)
        step_back = partial(one_swap_from, self.codec, forward=False)
        for part, piece in zip(parts, map_in_threads(step_back, parts), strict=True):
            pieces.append(piece)
            held += 3 * len(piece)  # Joining and sorting them takes two copies more.
            self._note(progress, len(part), held)
        layer = distinct(np.concatenate(pieces))
        # Without capture every swap can be undone, so a repeat is at most two layers back.
        recent = layers if "X" in self.cards else layers[-2:]
        pieces = [layer[:0]]  # The empty piece means that there is always something to join.
        for piece in map_in_threads(partial(without, others=recent), chunks(layer, 8 * _CHUNK)):
            pieces.append(piece)
            self._note(progress, 0, held)
        return np.concatenate(pieces)
