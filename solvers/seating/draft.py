"""A round is drafted greedily, to give the search a good start.

The tables take turns to pick a waiting player, and each picks one who has met the fewest of those that it has.
Someone who has met one of them twice counts double.
"""

from random import Random

from solvers.rng import one_of
from solvers.seating.tables import Acquaintances, Bitset, Round, bitset


class _Picker:
    def __init__(self, everyone: Bitset) -> None:
        self.everyone = everyone
        self.met_at_most = [everyone]  # Item n has those who have met at most n of the players at this table.

    def count(self, acquaintances: Bitset) -> None:
        """Count one more meeting for each of these players."""
        strangers = self.everyone ^ acquaintances
        fewer = 0
        for meetings, players in enumerate(self.met_at_most):
            self.met_at_most[meetings] = (players & strangers) | fewer
            fewer = players
        self.met_at_most.append(self.everyone)

    def best_of(self, candidates: Bitset) -> Bitset:
        return next(best for players in self.met_at_most if (best := players & candidates))


def _any_of(players: Bitset, rng: Random) -> int:
    """Draw a number, and take the first of these players from there on."""
    start = one_of(rng, range(players.bit_length()))
    rest = players >> start
    lowest_bit = rest & -rest
    return start + lowest_bit.bit_length() - 1


def drafted(sizes: list[int], turns: list[int], acquaintances: Acquaintances, rng: Random) -> Round:
    """Fill tables of these sizes. The small ones go to those who have had the fewest `turns` at one."""
    players = range(len(turns))
    small_seats = sum(size for size in sizes if size < sizes[0])
    borderline = sorted(turns)[small_seats]
    # Those with exactly the borderline number of turns may sit at either kind of table, while it has seats to spare.
    either = bitset(player for player in players if turns[player] == borderline)
    due = {
        True: bitset(player for player in players if turns[player] < borderline),
        False: bitset(player for player in players if turns[player] > borderline),
    }
    seats_left = {True: small_seats, False: len(turns) - small_seats}
    waiting = bitset(players)
    tables: Round = [[] for _ in sizes]
    pickers = [_Picker(waiting) for _ in sizes]
    for place in range(sizes[0]):
        for table, picker, size in zip(tables, pickers, sizes, strict=True):
            if place == size:
                break
            is_small = size < sizes[0]
            candidates = due[is_small] & waiting
            if candidates.bit_count() < seats_left[is_small]:
                candidates |= either & waiting
            player = _any_of(picker.best_of(candidates), rng)
            table.append(player)
            picker.count(acquaintances.once[player])
            if acquaintances.twice[player]:
                picker.count(acquaintances.twice[player])
            waiting ^= 1 << player
            seats_left[is_small] -= 1
    return tables
