"""Who ranks above whom: by the cuts that they made, and by the keys in use."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from referee.journal.headers import TableResult
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring import keys
from referee.tournament.scoring.tallies import Ledger, Tally

Merit = tuple[float | Fraction, ...]  # the higher ranks first, and players with the same are level


class Standing(NamedTuple):
    rank: int | None  # a guest has none, and nor has anyone who has played no table
    player: str
    tally: Tally  # of the whole event
    cut: int  # the number of the last cut that they made, or 0
    since_cut: Tally  # what ranks them; without a cut, the same as `tally`
    lot: int
    merit: Merit


def _lots(tournament: Tournament) -> dict[str, int]:
    """Drawn in the order of entry, so that no latecomer or mended name changes who beats whom."""
    chance = Random(f"{tournament.settings.seed}/lots")
    drawn = sorted(tournament.names.values(), key=lambda _player: chance.random())
    return {player: lot for lot, player in enumerate(drawn, 1)}


class _Judge:
    def __init__(self, tournament: Tournament, ledger: Ledger) -> None:
        self.ledger = ledger
        self.keys = keys.in_use(tournament.settings)
        self.lots = _lots(tournament)
        self.went_on = [set(cut.players) for cut in ledger.cuts]

    def last_cut(self, player: str, cuts: int) -> int:
        """Among the first so many."""
        return max((n for n, players in enumerate(self.went_on[:cuts], 1) if player in players), default=0)

    def merit(self, player: str, cut: int, since_cut: Tally) -> Merit:
        forfeits = sum(miss.is_forfeit for miss in since_cut.missed)
        has_left = forfeits > 0 and player in self.ledger.gone  # and so is below one whom that left with no table
        merit: list[float | Fraction] = [cut, -forfeits, -has_left]
        for key in self.keys:
            if key == "places":
                merit += since_cut.places
            elif key != "lot":
                number = since_cut.numbers[key]
                merit += [float(number), number]  # the float is quick to compare, and the fraction settles the rest
            elif not cut:  # after one, the rank at the cut comes first, and has the lot in it
                merit.append(self.lots[player])
        if cut:
            earlier = self.last_cut(player, cut - 1)
            merit += self.merit(player, earlier, self.ledger.tally(player, range(earlier, cut)))
        return tuple(merit)

    def unranked(self, player: str) -> Standing:
        stages = self.ledger.stages
        cut = self.last_cut(player, len(self.went_on))
        tally = self.ledger.tally(player, stages)
        since_cut = self.ledger.tally(player, stages[cut:]) if cut else tally
        return Standing(None, player, tally, cut, since_cut, self.lots[player], self.merit(player, cut, since_cut))


def ranked_by(tournament: Tournament, ledger: Ledger) -> list[Standing]:
    judge = _Judge(tournament, ledger)
    rows = [judge.unranked(player) for player in tournament.names.values()]
    rows.sort(key=lambda row: (row.tally.played > 0, row.merit), reverse=True)
    ranked = []
    ahead = 0
    rank = 0
    last: Merit = ()
    for row in rows:
        if row.player in tournament.guests or not row.tally.played:
            ranked.append(row)
            continue
        if row.merit != last:
            rank = ahead + 1
        ranked.append(row._replace(rank=rank))
        ahead += 1
        last = row.merit
    return ranked


def standings(tournament: Tournament, results: Sequence[TableResult], round: int | None = None) -> list[Standing]:
    """Best first, with guests among the rest, and at the end those who have played no table.

    Those who are level share a rank, in the order in which they were added.
    """
    return ranked_by(tournament, Ledger(tournament, results, round))
