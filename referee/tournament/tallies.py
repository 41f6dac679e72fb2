"""What each table gave each player, and the sums, in exact arithmetic.

Cuts divide an event into stages, numbered by how many cuts came before. Sums are made in whole numbers over a common
denominator, since those add many times faster than `Fraction`s.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from referee.journal.headers import TableResult
from referee.tournament import keys
from referee.tournament.changes import Adjust
from referee.tournament.tournament import Tournament

SUMMED = ("wins", "points", "score", "share", "place-points")
_THOUSANDTH = lcm(*range(1, keys.MOST_PLACES + 1))  # in grains, so that the players at any table can divide it
_ONE = 1000 * _THOUSANDTH


class Sitting(NamedTuple):
    """One player's game at one table."""

    table: TableResult
    stage: int
    place: int  # tied players all have the higher one
    wins: int
    points: int  # this and the rest in grains, of which `_ONE` make 1
    score: int
    place_points: int
    table_score: int  # everyone's together


class Tally(NamedTuple):
    played: int
    numbers: Mapping[str, Fraction]  # by key, with the sums in use
    places: tuple[int, ...]  # how many firsts, seconds and so on


def _sum(ratios: Sequence[tuple[int, int]]) -> Fraction:
    common = lcm(*[denominator for _numerator, denominator in ratios])
    return Fraction(sum([numerator * common // denominator for numerator, denominator in ratios]), common)


def gains(sittings: Sequence[Sitting]) -> dict[str, Fraction]:
    """What they come to in each key of `SUMMED`."""
    return {
        "wins": Fraction(sum([sitting.wins for sitting in sittings])),
        "points": Fraction(sum([sitting.points for sitting in sittings]), _ONE),
        "score": Fraction(sum([sitting.score for sitting in sittings]), _ONE),
        "share": _sum([(sitting.score, sitting.table_score) for sitting in sittings if sitting.table_score > 0]),
        "place-points": Fraction(sum([sitting.place_points for sitting in sittings]), _ONE),
    }


@cache
def _place_points(listed: tuple[str, ...], place: int, sharing: int) -> int:
    """The mean of the places that tied players take up."""
    total = sum(map(Fraction, listed[place - 1 : place - 1 + sharing]))
    return int(total * _ONE) // sharing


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
        most_games = max(map(len, self.sittings.values()), default=0)
        self._scale = lcm(*range(1, most_games + 1))  # which any player's number of games divides
        self._strengths = [self._strengths_in(stage) for stage in self.stages]

    def _enter(self, table: TableResult, listed: tuple[str, ...]) -> None:
        outcome = table.outcome
        stage = sum(cut.after_round < table.round for cut in self.cuts)
        scores = {player: round(score * 1000) * _THOUSANDTH for player, score in outcome.scores.items()}
        table_score = sum(scores.values())
        others = len(scores) - 1
        self._largest_table = max(self._largest_table, len(scores))
        place = 1
        for level in outcome.places:
            tied = len(level) - 1
            beaten = len(scores) - place - tied
            points = (2 * beaten + tied) * _ONE // (2 * others)
            place_points = _place_points(listed, place, len(level))
            for player in level:
                wins = int(player in outcome.winners)
                sitting = Sitting(table, stage, place, wins, points, scores[player], place_points, table_score)
                self.sittings[player].append(sitting)
            place += len(level)

    def _strengths_in(self, stage: int) -> Counter[str]:
        """Each player's points a game, in grains times `_scale`."""
        strengths = Counter[str]()
        for player, sittings in self.sittings.items():
            if points := [sitting.points for sitting in sittings if sitting.stage == stage]:
                strengths[player] = sum(points) * self._scale // len(points)
        return strengths

    def points_a_game(self, player: str, stage: int) -> float:
        """Within a stage and without penalties, so that neither a final nor another's penalty moves anyone."""
        return self._strengths[stage][player] / (_ONE * self._scale)

    def _opponents(self, player: str, sittings: Sequence[Sitting]) -> Fraction:
        """The mean of their points a game, each counted once for every meeting."""
        faced = [
            self._strengths[sitting.stage][other]
            for sitting in sittings
            for other in sitting.table.outcome.scores
            if other != player
        ]
        return Fraction(sum(faced), _ONE * self._scale * (len(faced) or 1))

    def tally(self, player: str, stages: range) -> Tally:
        sittings = [sitting for sitting in self.sittings[player] if sitting.stage in stages]
        numbers = gains(sittings)
        numbers["opponents"] = self._opponents(player, sittings)
        for stage, adjustment in self.adjustments[player]:
            if stage in stages:
                numbers[adjustment.key] += Fraction(adjustment.amount)
        for key, parts in self._sums.items():
            numbers[key] = _sum([numbers[part].as_integer_ratio() for part in parts])
        places = [0] * self._largest_table
        for sitting in sittings:
            places[sitting.place - 1] += 1
        return Tally(len(sittings), numbers, tuple(places))
