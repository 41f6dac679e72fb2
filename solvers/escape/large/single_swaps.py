"""Searches back towards the deal, one swap at a time: the layouts before these, and the swaps of a path."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rulesets.escape.board import Board, Move
from solvers.escape.large.keys import KeyCodec, Keys, among, distinct, edges_between, square_of

_EVERY_RING = (0, 1, 2, 3)


def one_swap_from(codec: KeyCodec, keys: Keys, *, forward: bool, sliding: Sequence[int] = _EVERY_RING) -> Keys:
    """Return the layouts one swap after these or one swap before, sorted. Only the `sliding` rings may move."""
    grid = codec.grid
    president, rings = codec.unpack(keys)
    between = [outer ^ inner for inner, outer in pairwise(rings)]
    kinds = [rings[0], *between, rings[-1] ^ grid.full]  # These are P, M, L, C and X.
    found = []
    for ring in sliding:
        parents, pairs = codec.slides(edges_between(grid, kinds[ring], kinds[ring + 1]))
        if ring == 0:
            reached = square_of(pairs ^ rings[0].take(parents))
            flips = codec.president_flips(president.take(parents), reached)
        else:
            flips = codec.ring_flips(ring, pairs)
        here = keys.take(parents)
        there = here ^ flips
        if grid.always or ring == 0:  # S5
            there = there[codec.is_safe(there if forward else here)]
        found.append(there)
    return distinct(np.concatenate(found))


def trace(codec: KeyCodec, layers: list[Keys]) -> list[Move]:
    """Return the swaps from the first layer to the last layout of the last layer."""
    way = [layers[-1][-1:]]
    while len(way) < len(layers):
        spent = len(layers) - len(way)
        way = _step_to(codec, way[0], layers[:spent]) + way
    boards = [codec.board(int(keys[0])) for keys in way]
    return [_move_between(before, after) for before, after in pairwise(boards)]


def _step_to(codec: KeyCodec, end: Keys, layers: list[Keys]) -> list[Keys]:
    """Return the layouts on a way from one of these layers to just before the end, which is in the next layer.

    A step of a sweep is some swaps of L and C, and then one other swap.
    """
    earlier = [one_swap_from(codec, end, forward=False)]
    while not (met := among(earlier[-1], layers[-len(earlier)])).any():
        earlier.append(one_swap_from(codec, earlier[-1], forward=False, sliding=[2]))
    way = [earlier.pop()[met][:1]]
    for later in reversed(earlier):
        options = one_swap_from(codec, way[-1], forward=True, sliding=[2])
        way.append(options[among(options, later)][:1])
    return way


def _move_between(before: Board, after: Board) -> Move:
    a, b = (square for square, card in enumerate(before.cards) if card != after.cards[square])
    return a, b
