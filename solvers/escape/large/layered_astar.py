"""Shortest paths on boards of up to 25 squares: A* with additive pattern databases, a layer at a time in numpy.

A pass is a breadth-first search that drops every layout from which the exit is out of reach within a bound.
The bound rises until a pass gets out. Each bound is first tried with a narrow beam, which usually spares the
last and by far the largest pass. A long search sends its beams beyond the bound, for a path that it then has only
to prove shortest. A layer is a sorted array of keys, which `keys.py` describes.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import comb

import numpy as np

from rulesets.escape.board import Board, Move
from rulesets.switches import Rules
from solvers.budget import Progress, check_budget
from solvers.escape.large.depths import NEVER
from solvers.escape.large.keys import Edges, KeyCodec, Keys, among, distinct, edges_between, square_of, without
from solvers.escape.large.masks import Masks, Squares
from solvers.escape.large.pattern_database import Bounds, PatternDatabase
from solvers.escape.large.rings import grid_of, rings_of
from solvers.escape.large.threads import chunks, map_in_threads

_CHUNK = 1 << 14
_NARROWEST_BEAM = 1000  # A beam holds at least this many layouts.
_CHEAP_MASKS = 200_000  # A database of up to this many masks is built at once.
_MASKS_PER_LAYOUT = 20  # A larger one waits until the search has expanded one layout for this many masks.
_LONG = 1_000_000  # After this many layouts a search is long, and the table with the protester repays its cost.
_LONG_BEAM = 2000  # A long search's beam holds at least this many layouts.
_WIDEST_BEAM = 100_000
_LONG_REACH = 6  # A long search looks for any path within this many swaps beyond the bound.
_MOST_PROTESTER_MASKS = 400_000  # The table with the protester has at most this many masks, at up to 625 bytes each.
_SCRAMBLE = 0x2545F4914F6CDD1D  # This odd multiplier mixes a key's bits well.


def _move_between(before: Board, after: Board) -> Move:
    a, b = (square for square, card in enumerate(before.cards) if card != after.cards[square])
    return a, b


class LayeredAStar:
    """The search for one shape of board and one set of cards. Its databases serve every layout of them."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.grid = grid_of(board, rules)
        self.codec = KeyCodec(self.grid)
        self.cards = board.cards
        self.hard = "X" in board.cards
        self.databases: dict[int, PatternDatabase] = {}  # The keys are rings.
        self.knows_protester = False  # This says whether ring 1's database tracks the protester, in place of ring 3's.
        self.expanded = 0  # This counts the layouts expanded so far.
        self.bound = 0  # Any fewer swaps than this have been ruled out.
        self.cut = False  # This says whether the last pass dropped a layout for its bound.
        self.narrowed = False  # This says whether the last pass dropped a layout to fit its beam.

    def solve(self, board: Board, progress: Progress, at_least: int = 0) -> list[Move] | None:
        start = self.codec.key(board)
        self.bound = max(at_least, self.grid.lower_bound(rings_of(board)))
        leap = 0  # The next pass goes this far beyond the bound.
        last_cost = 0
        expanded_at_start = self.expanded
        while True:
            databases = list(self.databases.values())
            self._build_databases(progress)
            has_new_database = databases != list(self.databases.values())  # That shrinks a pass for a while.
            estimate = int(self._estimate(np.array([start], np.int64))[0])
            if estimate >= NEVER:
                return None
            self.bound = max(self.bound, estimate)
            is_long = self.expanded - expanded_at_start >= _LONG
            if is_long and not leap and (path := self._prove(start, last_cost, progress)):
                return path
            # A beam's path is the shortest only at the lowest bound; a full pass's always is.
            beam = None if leap else max(_NARROWEST_BEAM, last_cost // 100)
            expanded_before = self.expanded
            path = self._search_within(start, self.bound + leap, beam, progress)
            if path is None and self.narrowed:
                expanded_before = self.expanded
                path = self._search_within(start, self.bound, None, progress)
            if path is not None or not self.cut:
                return path
            self.bound += leap + 1
            cost = self.expanded - expanded_before
            has_stopped_growing = 1000 < cost < 1.3 * last_cost and not has_new_database
            leap = 2 * leap + 1 if has_stopped_growing else 0
            last_cost = cost

    def _prove(self, start: int, last_cost: int, progress: Progress) -> list[Move] | None:
        """Beams shorten the best path while full passes raise the bound. None if the first beam finds no path.

        Only the pass one short of the best path proves it, so the pass just before that one is left out:

            bound 27, best 31:    pass 28, pass 30
        """
        best = None
        while True:
            beam = min(max(_LONG_BEAM, last_cost // 100), _WIDEST_BEAM)
            within = len(best) - 1 if best else self.bound + _LONG_REACH
            best = self._search_within(start, within, beam, progress) or best
            if best is None or len(best) == self.bound:
                return best
            gap = len(best) - self.bound
            within = self.bound + 1 if gap % 2 == 0 else self.bound
            expanded_before = self.expanded
            if path := self._search_within(start, within, None, progress):
                return path
            last_cost = self.expanded - expanded_before
            self.bound = within + 1
            if self.bound == len(best):
                return best

    def census(self, progress: Progress) -> Iterator[Keys]:
        """Search back from the exit, and yield the layouts with no swaps left, with one, and so on."""
        layers = [self.codec.escaped(self.cards)]
        while len(layers[-1]):
            yield layers[-1]
            layers.append(self._next_layer(layers, None, progress, forward=False))

    def _build_databases(self, progress: Progress) -> None:
        rings = rings_of(Board(self.cards, self.grid.width))
        affordable = max(_CHEAP_MASKS, self.expanded * _MASKS_PER_LAYOUT)
        on_progress = partial(self._check_budget, progress, 0)
        outermost = 3 if self.hard and not self.knows_protester else 2  # With no protester, ring 3 is the whole board.
        for ring in range(1, outermost + 1):
            squares = rings[ring].bit_count()
            is_due = ring == 1 or comb(self.grid.size, squares) <= affordable
            if is_due and ring not in self.databases:
                self.databases[ring] = PatternDatabase(self.grid, ring, squares, on_progress)
        squares = rings[1].bit_count()
        can_know = self.cards.count("X") == 1 and comb(self.grid.size, squares) <= _MOST_PROTESTER_MASKS
        if can_know and self.expanded >= _LONG and not self.knows_protester:
            self.databases[1] = PatternDatabase(self.grid, 1, squares, on_progress, with_protester=True)
            del self.databases[3]
            self.knows_protester = True

    def _check_budget(self, progress: Progress, keys_held: int) -> None:
        database_bytes = sum(database.swaps.nbytes for database in self.databases.values())
        check_budget(progress, self.bound, self.expanded, database_bytes + 8 * keys_held)

    def _estimate(self, keys: Keys) -> Bounds:
        """Return a lower bound on the swaps left, which is the sum of the rings' bounds."""
        president, rings = self.codec.unpack(keys)
        total = np.zeros(len(keys), np.int16)
        for database in self.databases.values():
            total += database.look_up(president, rings)
        return total

    def _search_within(self, start: int, bound: int, beam: int | None, progress: Progress) -> list[Move] | None:
        self.cut = False
        self.narrowed = False
        layers = [np.array([start], np.int64)]
        while not self.codec.is_out(layers[-1][-1]):  # A layer is sorted, so the exit comes last.
            room = min(bound - len(layers), NEVER - 1)
            layer = self._next_layer(layers, room, progress)
            if not len(layer):
                return None
            if beam and len(layer) > beam and not self.codec.is_out(layer[-1]):
                layer = self._most_promising(layer, beam)
                self.narrowed = True
            layers.append(layer)
        return self._trace(layers)

    def _most_promising(self, layer: Keys, count: int) -> Keys:
        """Keep the layouts with the lowest estimates, as many at each of the president's distances from the exit.

        Otherwise those in which he has hurried into a dead end crowd out the rest. A hash breaks ties.
        """
        president, _rings = self.codec.unpack(layer)
        row, column = np.divmod(president, self.grid.width)
        progress = row + column
        estimates = self._estimate(layer).astype(np.int64)
        hashes = ((layer * _SCRAMBLE) >> 31) & 0xFFFFFFFF
        order = np.argsort((progress << 48) | (estimates << 32) | hashes)
        progress = progress.take(order)
        ranks = np.arange(len(layer)) - progress.searchsorted(progress)
        chosen = order.take(np.argsort(ranks, kind="stable")[:count])
        return np.sort(layer.take(chosen))

    def _trace(self, layers: list[Keys]) -> list[Move]:
        """Walk back from the exit, through one layout of each layer."""
        key = int(layers[-1][-1])
        path = []
        for layer in reversed(layers[:-1]):
            options = self._expand(np.array([key], np.int64), None, forward=False)
            before = int(options[among(options, layer)].min())
            path.append(_move_between(self.codec.board(before), self.codec.board(key)))
            key = before
        return path[::-1]

    def _next_layer(self, layers: list[Keys], room: int | None, progress: Progress, forward: bool = True) -> Keys:
        held = sum(map(len, layers))
        pieces = []
        parts = chunks(layers[-1], _CHUNK)
        for part, piece in zip(
            parts, map_in_threads(partial(self._expand, room=room, forward=forward), parts), strict=True
        ):
            pieces.append(piece)
            held += 3 * len(piece)  # Joining and sorting them takes two copies more.
            self.expanded += len(part)
            self._check_budget(progress, held)
        layer = pieces[0] if len(pieces) == 1 else distinct(np.concatenate(pieces))
        # Without capture every swap can be undone, so a repeat is at most two layers back. And from a single
        # start it is an even number back, since every swap changes a layout's parity.
        recent = layers if self.hard else layers[-2:]
        may_repeat = recent[-2::-2] if forward else recent[::-1]
        parts = chunks(layer, 8 * _CHUNK)
        pieces = [layer[:0]]  # The empty piece means that there is always something to join.
        for piece in map_in_threads(partial(without, others=may_repeat), parts):
            pieces.append(piece)
            self._check_budget(progress, held)
        return np.concatenate(pieces)

    def _expand(self, keys: Keys, room: int | None, forward: bool) -> Keys:
        """Return the layouts one swap away, sorted. Given `room`, keep only those that may get out within it."""
        president, rings = self.codec.unpack(keys)
        # Each kind of swap slides one ring, by exchanging its outermost kind of card with the next kind out.
        swaps = [edges_between(self.grid, inner, outer) for inner, outer in pairwise(self._kinds(rings))]
        if room is not None:
            swaps = self._within(room, swaps, president, rings)
        found = []
        for ring, edges in enumerate(swaps):
            parents, pairs = self.codec.slides(edges)
            if ring == 0:
                reached = square_of(pairs ^ rings[0].take(parents))
                flips = self.codec.president_flips(president.take(parents), reached)
            else:
                flips = self.codec.ring_flips(ring, pairs)
            before = keys.take(parents)
            after = before ^ flips
            if self.hard and (self.grid.always or ring == 0):  # S5
                judged = after if forward else before
                after = after[self.codec.is_safe(judged)]
            found.append(after)
        return distinct(np.concatenate(found))

    def _within(self, room: int, swaps: list[Edges], president: Squares, rings: list[Masks]) -> list[Edges]:
        """Keep the swaps that leave an estimate within the room, and note whether any was dropped.

        A swap changes one ring's share of the estimate, and lowers it by one at most,
        so whole sets of edges are judged at once:

            room - estimate      1 or more      0               -1
            swaps kept           all            not uphill      downhill
        """
        slopes = {ring: database.slopes(president, rings) for ring, database in self.databases.items()}
        estimate = sum((share for share, _, _ in slopes.values()), np.zeros(len(president), np.int16))
        spare = room - estimate
        # -1 is every edge.
        if_any, if_level, if_downhill = (-(spare >= least).astype(np.int64) for least in (1, 0, -1))
        kept = []
        for ring, edges in enumerate(swaps):
            charged = 1 if ring == 0 or (ring == 3 and self.knows_protester) else ring
            allowed = if_level
            if charged in slopes:
                _share, downhill, not_uphill = slopes[charged]
                allowed = if_any | (if_level & not_uphill) | (if_downhill & downhill)
            kept.append(edges & allowed)
            if not self.cut and ((kept[-1] != edges) & (estimate < NEVER)).any():
                self.cut = True
        return kept

    def _kinds(self, rings: list[Masks]) -> list[Masks]:
        """Return the squares of P, M, L and C, and in hard mode of X."""
        president, one, two, three = rings
        kinds = [president, one ^ president, two ^ one, three ^ two]
        if self.hard:
            kinds.append(three ^ self.grid.full)
        return kinds
