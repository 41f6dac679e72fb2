"""What `breadth_first.DistanceTable` knows, in numpy arrays, for sets of cards with up to a million layouts or so.

Every packed layout has a place in one sorted array. A swap changes the same bits in all the layouts that have the
same two cards on its edge, so it keeps their order, and pairing them needs no search:

    M L on the edge      ML.CC   ML.CX   ML.XC
                           │       │       │
    L M on the edge      LM.CC   LM.CX   LM.XC
"""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from rulesets.escape.board import Board
from rulesets.switches import Rules
from solvers.budget import Progress, check_budget
from solvers.escape.breadth_first import SwapGraph, pack, placed

Layouts = NDArray[np.int64]
Places = NDArray[np.intp]
Flags = NDArray[np.bool_]

_NONE = -1  # This stands for no place, or for no escape.


def _every_layout(cards: str) -> Layouts:
    """Return every layout of these cards. They come sorted, since the last square has the highest bits."""

    @cache
    def of(cards: str) -> Layouts:
        if not cards:
            return np.zeros(1, np.int64)
        last = len(cards) - 1
        kinds = sorted(set(cards), key=pack)
        return np.concatenate([of(cards.replace(card, "", 1)) | placed(card, last) for card in kinds])

    layouts = of("".join(sorted(cards)))
    of.cache_clear()
    return layouts


class DistanceArrays:
    def __init__(self, board: Board, rules: Rules, progress: Progress) -> None:
        self.swap_graph = SwapGraph(board, rules)
        self.progress = progress
        self.layouts = _every_layout(board.cards)
        self.choices = np.zeros(len(self.layouts), np.int8)  # This counts each layout's legal swaps.
        self.sources: list[NDArray[np.int32]] = []  # For each edge, this has where a safe swap to each layout starts.
        self.left = np.full(len(self.layouts), _NONE, np.int16)
        self.layers: list[Places] = []  # Layer n has the layouts with n swaps left.
        self._link()
        self._search_back()

    def _check_budget(self) -> None:
        check_budget(self.progress, 0, len(self.layouts), 0)

    def _has_president_on(self, square: int) -> Flags:
        found: Flags = (self.layouts >> (3 * square)) & 0b111 == pack("P")
        return found

    def _caught(self) -> Flags:
        """Flag the layouts in which a protester is beside the president (S5)."""
        caught = np.zeros(len(self.layouts), np.bool_)
        for square, danger in enumerate(self.swap_graph.danger):
            caught |= self._has_president_on(square) & (self.layouts & danger != 0)
        return caught

    def _link(self) -> None:
        caught = self._caught()
        for (a, b), bits, flips in self.swap_graph.swaps:
            self._check_budget()
            on_edge = self.layouts & bits
            places = {pair: np.flatnonzero(on_edge == pair) for pair in flips}
            with_president = (placed("P", a) | placed("M", b), placed("M", a) | placed("P", b))
            sources = np.full(len(self.layouts), _NONE, np.int32)
            for pair, flip in flips.items():
                before = places[pair]
                after = places[pair ^ flip]
                self.choices[before] += 1
                is_judged = self.swap_graph.always or pair in with_president
                sources[after] = np.where(caught[after], _NONE, before) if is_judged else before
            self.sources.append(sources)

    def _search_back(self) -> None:
        layer = np.flatnonzero(self._has_president_on(self.swap_graph.exit))
        self.left[layer] = 0
        while len(layer):
            self._check_budget()
            self.layers.append(layer)
            swaps = len(self.layers)
            for sources in self.sources:
                before = sources[layer]
                before = before[before != _NONE]
                self.left[before[self.left[before] == _NONE]] = swaps
            layer = np.flatnonzero(self.left == swaps)

    @cached_property
    def _sums(self) -> tuple[NDArray[np.object_], NDArray[np.float64]]:
        """Return each layout's paths and chance. Paths are Python's integers, which cannot overflow."""
        paths = np.zeros(len(self.layouts), np.object_)
        chances = np.zeros(len(self.layouts))
        paths[self.layers[0]] = 1
        chances[self.layers[0]] = 1
        for swaps, layer in enumerate(self.layers, 1):
            self._check_budget()
            for sources in self.sources:
                before = sources[layer]
                leads_nearer = (before != _NONE) & (self.left[before] == swaps)
                before = before[leads_nearer]
                after = layer[leads_nearer]
                paths[before] += paths[after]  # One edge leads from no layout twice.
                chances[before] += chances[after] / self.choices[before]
        return paths, chances

    def _place(self, board: Board) -> int:
        return int(self.layouts.searchsorted(pack(board.cards)))

    def swaps(self, board: Board) -> int | None:
        swaps = self.left.item(self._place(board))
        return None if swaps == _NONE else swaps

    def paths(self, board: Board) -> int:
        paths, _chances = self._sums
        return int(paths[self._place(board)])

    def chance(self, board: Board) -> float:
        _paths, chances = self._sums
        return chances.item(self._place(board))

    def chances_of_deals(self) -> list[float]:
        _paths, chances = self._sums
        found: list[float] = chances[self._has_president_on(0) & (self.left != _NONE)].tolist()
        return found
