"""What each table gave each player, and the sums, in exact arithmetic.

Cuts divide an event into stages, numbered by how many cuts came before.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from referee.journal.games import TableResult
from referee.tournament import keys
from referee.tournament.changes import Adjust
from referee.tournament.tournament import Tournament

Ratio = tuple[int, int]  # a numerator and a denominator, which add several times faster than a `Fraction`
_THOUSANDTHS = 1000  # of which every score is a whole number
SUMMED = ("wins", "points", "score", "share", "place-points")


class Sitting(NamedTuple):
    """One player's game at one table."""

    table: TableResult
    stage: int
    place: int  # tied players all have the higher one
    gains: Mapping[str, Ratio]  # by key


class Tally(NamedTuple):
    played: int
    numbers: Mapping[str, Fraction]  # by key, with the sums in use
    places: tuple[int, ...]  # how many firsts, seconds and so on


def _sum(ratios: Iterable[Ratio]) -> Ratio:
    total = 0
    common = 1
    for numerator, denominator in ratios:
        if common % denominator:
            wider = lcm(common, denominator)
            total *= wider // common
            common = wider
        total += numerator * (common // denominator)
    return total, common


def _mean(ratios: Sequence[Ratio]) -> Ratio:
    total, denominator = _sum(ratios)
    return total, denominator * (len(ratios) or 1)


@cache
def _place_points(listed: tuple[str, ...], place: int, sharing: int) -> Ratio:
    """The mean of the places that tied players take up."""
    total = sum(map(Fraction, listed[place - 1 : place - 1 + sharing]))
    return Fraction(total, sharing).as_integer_ratio()


def _sittings(table: TableResult, stage: int, place_points: tuple[str, ...]) -> dict[str, Sitting]:
    outcome = table.outcome
    scores = {player: round(score * _THOUSANDTHS) for player, score in outcome.scores.items()}
    whole_table = sum(scores.values())
    others = len(scores) - 1
    sittings = {}
    place = 1
    for level in outcome.places:
        tied = len(level) - 1
        beaten = len(scores) - place - tied
        for player in level:
            gains = {
                "wins": (int(player in outcome.winners), 1),
                "points": (2 * beaten + tied, 2 * others),
                "score": (scores[player], _THOUSANDTHS),
                "share": (scores[player], whole_table) if whole_table > 0 else (0, 1),
                "place-points": _place_points(place_points, place, len(level)),
            }
            sittings[player] = Sitting(table, stage, place, gains)
        place += len(level)
    return sittings


class Ledger:
    """Every sitting, penalty and cut, or those up to the end of a round, before any cut that followed it."""

    def __init__(self, tournament: Tournament, results: Sequence[TableResult], round: int | None = None) -> None:
        self.cuts = [cut for cut in tournament.cuts if round is None or cut.after_round < round]
        self.stages = range(len(self.cuts) + 1)
        self.sittings: dict[str, list[Sitting]] = defaultdict(list)
        self.adjustments: dict[str, list[tuple[int, Adjust]]] = defaultdict(list)  # each after its stage
        self._sums = {key: keys.parts(key) for key in keys.sums(tournament.settings)}
        self._largest_table = 1
        for table in results:
            if round is None or table.round <= round:
                self._enter(table, tournament.settings.place_points)
        for made in tournament.adjustments:
            if round is None or min(made.round, tournament.round) <= round:  # its round may have been unseated
                stage = min(made.after_cuts, len(self.cuts))
                self.adjustments[made.step.player].append((stage, made.step))
        self.strengths = [self._points_a_game(stage) for stage in self.stages]

    def _enter(self, table: TableResult, place_points: tuple[str, ...]) -> None:
        stage = sum(cut.after_round < table.round for cut in self.cuts)
        self._largest_table = max(self._largest_table, len(table.outcome.scores))
        for player, sitting in _sittings(table, stage, place_points).items():
            self.sittings[player].append(sitting)

    def _points_a_game(self, stage: int) -> dict[str, Ratio]:
        """Within a stage and without penalties, so that neither a final nor another's penalty moves anyone."""
        return {
            player: _mean([sitting.gains["points"] for sitting in sittings if sitting.stage == stage])
            for player, sittings in self.sittings.items()
        }

    def tally(self, player: str, stages: range) -> Tally:
        sittings = [sitting for sitting in self.sittings[player] if sitting.stage in stages]
        numbers = {key: Fraction(*_sum([sitting.gains[key] for sitting in sittings])) for key in SUMMED}
        for stage, adjustment in self.adjustments[player]:
            if stage in stages:
                numbers[adjustment.key] += Fraction(adjustment.amount)
        faced: list[Ratio] = []
        places = [0] * self._largest_table
        for sitting in sittings:
            strengths = self.strengths[sitting.stage]
            faced += [strengths[other] for other in sitting.table.outcome.scores if other != player]
            places[sitting.place - 1] += 1
        numbers["opponents"] = Fraction(*_mean(faced))
        for key, parts in self._sums.items():
            numbers[key] = Fraction(*_sum([numbers[part].as_integer_ratio() for part in parts]))
        return Tally(len(sittings), numbers, tuple(places))
