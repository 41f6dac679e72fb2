"""Ranking the players. Every tie is broken in `Ranking.sort_key`, from the figures that `tallies.py` adds up."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from referee.journal.headers import TableResult
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring import keys
from referee.tournament.scoring.tallies import Ledger, Tally

SortKey = tuple[float | Fraction, ...]  # The higher key ranks first, and players with equal keys are level.


class Standing(NamedTuple):
    rank: int | None  # A guest has no rank, and nor has anyone who has played no table.
    player: str
    tally: Tally  # This covers the whole event.
    cut: int  # This is the number of the last cut that the player made, or 0.
    since_cut: Tally  # This tally ranks the player. Without a cut it equals `tally`.
    lot: int
    sort_key: SortKey


def _lots(tournament: Tournament) -> dict[str, int]:
    """Draw each player's lot, in the order of entry, so that no latecomer or rename changes who beats whom."""
    rng = Random(f"{tournament.settings.seed}/lots")
    drawn = sorted(tournament.names.values(), key=lambda _player: rng.random())
    return {player: lot for lot, player in enumerate(drawn, 1)}


class Ranking:
    def __init__(self, tournament: Tournament, ledger: Ledger) -> None:
        self.ledger = ledger
        self.keys = keys.in_use(tournament.settings)
        self.lots = _lots(tournament)
        self.went_on = [set(cut.players) for cut in ledger.cuts]

    def last_cut(self, player: str, cuts: int) -> int:
        """Return the number of the last cut that the player made among the first `cuts`, or 0."""
        return max((n for n, players in enumerate(self.went_on[:cuts], 1) if player in players), default=0)

    def sort_key(self, player: str, cut: int, since_cut: Tally) -> SortKey:
        """Return what a player is ranked by. Each part breaks a tie in the parts before it.

        The parts are the last cut made, the rounds forfeited since, the keys of --rank, and the rank at that cut.
        """
        forfeits = sum(miss.is_forfeit for miss in since_cut.missed)
        # Such a player ranks below one who was left without a table.
        has_left = forfeits > 0 and player in self.ledger.gone
        sort_key: list[float | Fraction] = [cut, -forfeits, -has_left]
        for key in self.keys:
            if key == "places":
                sort_key += since_cut.places
            elif key != "lot":
                number = since_cut.numbers[key]
                sort_key += [float(number), number]  # The float is quick to compare, and the fraction is exact.
            elif not cut:  # After a cut, the rank at the cut decides, and that includes the lot.
                sort_key.append(self.lots[player])
        if cut:
            earlier = self.last_cut(player, cut - 1)
            sort_key += self.sort_key(player, earlier, self.ledger.tally(player, range(earlier, cut)))
        return tuple(sort_key)

    def unranked(self, player: str) -> Standing:
        stages = self.ledger.stages
        cut = self.last_cut(player, len(self.went_on))
        tally = self.ledger.tally(player, stages)
        since_cut = self.ledger.tally(player, stages[cut:]) if cut else tally
        return Standing(None, player, tally, cut, since_cut, self.lots[player], self.sort_key(player, cut, since_cut))


def rank_players(tournament: Tournament, ledger: Ledger) -> list[Standing]:
    ranking = Ranking(tournament, ledger)
    rows = [ranking.unranked(player) for player in tournament.names.values()]
    rows.sort(key=lambda row: (row.tally.played > 0, row.sort_key), reverse=True)
    ranked = []
    ahead = 0
    rank = 0
    last: SortKey = ()
    for row in rows:
        if row.player in tournament.guests or not row.tally.played:
            ranked.append(row)
            continue
        if row.sort_key != last:
            rank = ahead + 1
        ranked.append(row._replace(rank=rank))
        ahead += 1
        last = row.sort_key
    return ranked


def standings(tournament: Tournament, results: Sequence[TableResult], round: int | None = None) -> list[Standing]:
    """Return the standings, best first, with guests among the rest and those who have played no table at the end.

    Those who are level share a rank, in the order in which they were added.
    """
    return rank_players(tournament, Ledger(tournament, results, round))
