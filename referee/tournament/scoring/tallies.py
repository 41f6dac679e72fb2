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
from referee.tournament.model.changes import Adjust
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring import keys

SUMMED = ("wins", "points", "score", "share", "full-share", "place-points")
CHARGED = ("score", "share", "full-share", "place-points")  # In these keys a result can be below 0.
# A thousandth has this many grains, so that the players at any table can divide it.
_THOUSANDTH = lcm(*range(1, keys.MOST_PLACES + 1))
_ONE = 1000 * _THOUSANDTH


class PlayerResult(NamedTuple):
    """This is one player's result at one table."""

    table: TableResult
    stage: int
    place: int  # Tied players all have the higher place.
    wins: int
    points: int  # This field and those below are in grains, of which `_ONE` make 1.
    score: int
    place_points: int
    table_score: int  # This is the sum of the table's scores.
    full_size: int  # The table would have this many players if it were not short.


class MissedRound(NamedTuple):
    """This is a round in which a player should have had a result and has none, or that they left after a cut."""

    round: int
    stage: int
    numbers: Mapping[str, Fraction]  # The round counts as this much in each key of `CHARGED`.
    is_forfeit: bool = False  # A forfeit puts the player last of those who made a cut.


class Tally(NamedTuple):
    played: int
    numbers: Mapping[str, Fraction]  # There is a number for each key, and for each sum in use.
    places: tuple[int, ...]  # These count firsts, seconds and so on.
    missed: Sequence[MissedRound]


def _sum(ratios: Sequence[tuple[int, int]]) -> Fraction:
    common = lcm(*[denominator for _numerator, denominator in ratios])
    return Fraction(sum([numerator * common // denominator for numerator, denominator in ratios]), common)


def _full_share(sitting: PlayerResult) -> tuple[int, int]:
    """Return the ratio of a score to its table's total, with each empty seat given the table's mean score."""
    return sitting.score * len(sitting.table.outcome.scores), sitting.table_score * sitting.full_size


def gains(sittings: Sequence[PlayerResult]) -> dict[str, Fraction]:
    """Add up these results in each key of `SUMMED`."""
    shared = [sitting for sitting in sittings if sitting.table_score > 0]
    return {
        "wins": Fraction(sum([sitting.wins for sitting in sittings])),
        "points": Fraction(sum([sitting.points for sitting in sittings]), _ONE),
        "score": Fraction(sum([sitting.score for sitting in sittings]), _ONE),
        "share": _sum([(sitting.score, sitting.table_score) for sitting in shared]),
        "full-share": _sum([_full_share(sitting) for sitting in shared]),
        "place-points": Fraction(sum([sitting.place_points for sitting in sittings]), _ONE),
    }


def added_up(tallies: Sequence[Tally]) -> Tally:
    """Return the sums of several players' tallies."""
    numbers = {key: _sum([tally.numbers[key].as_integer_ratio() for tally in tallies]) for key in tallies[0].numbers}
    places = tuple(map(sum, zip(*(tally.places for tally in tallies), strict=True)))
    return Tally(sum(tally.played for tally in tallies), numbers, places, ())


def _lowest(sittings: Sequence[PlayerResult]) -> dict[str, Fraction]:
    """Return the lowest value of these results in each key of `CHARGED`, or 0 if none is below that."""
    below = [gains([sitting]) for sitting in sittings if sitting.score < 0 or sitting.place_points < 0]
    return {key: min([Fraction(), *(numbers[key] for numbers in below)]) for key in CHARGED}


@cache
def _place_points(listed: tuple[str, ...], place: int, sharing: int) -> int:
    """Return the mean of the place points of the places that tied players take up, in grains."""
    total = sum(map(Fraction, listed[place - 1 : place - 1 + sharing]))
    return int(total * _ONE) // sharing


class Ledger:
    """The ledger holds every result, missed round, penalty and cut.

    Given a round, it stops at the end of that round.
    """

    def __init__(self, tournament: Tournament, results: Sequence[TableResult], round: int | None = None) -> None:
        self.cuts = [cut for cut in tournament.cuts if round is None or cut.after_round < round]
        self.stages = range(len(self.cuts) + 1)
        self.sittings: dict[str, list[PlayerResult]] = defaultdict(list)
        self.adjustments: dict[str, list[tuple[int, Adjust]]] = defaultdict(list)  # Each comes with its stage.
        self.misses: dict[str, list[MissedRound]] = defaultdict(list)
        self.gone = set(tournament.dropped)  # Whoever left a game after a cut is added to these.
        self._by_round: dict[int, list[PlayerResult]] = defaultdict(list)
        self._sums = {key: keys.parts(key) for key in keys.sums(tournament.settings)}
        self._largest_table = 1
        for table in results:
            if round is None or table.round <= round:
                self._enter(table, tournament)
        ended = {table.game: table for table in results}
        for n in range(1, len(tournament.rounds[:round]) + 1):
            self._enter_misses(tournament, n, ended)
        for made in tournament.adjustments:
            # The adjustment's round may have been unseated.
            if round is None or min(made.round, tournament.round) <= round:
                stage = min(made.after_cuts, len(self.cuts))
                self.adjustments[made.step.player].append((stage, made.step))
        most_games = max(map(len, self.sittings.values()), default=0)
        self._scale = lcm(*range(1, most_games + 1))  # Every player's number of games divides this.
        self._strengths = [self._strengths_in(stage) for stage in self.stages]

    def _stage(self, round: int) -> int:
        return sum(cut.after_round < round for cut in self.cuts)

    def _enter(self, table: TableResult, tournament: Tournament) -> None:
        outcome = table.outcome
        stage = self._stage(table.round)
        scores = {player: round(score * 1000) * _THOUSANDTH for player, score in outcome.scores.items()}
        table_score = sum(scores.values())
        others = len(scores) - 1
        listed = keys.place_points_for(tournament.settings, len(scores))
        full_size = max(len(scores), tournament.table_sizes[table.round - 1])
        self._largest_table = max(self._largest_table, len(scores))
        place = 1
        for level in outcome.places:
            tied = len(level) - 1
            beaten = len(scores) - place - tied
            points = (2 * beaten + tied) * _ONE // (2 * others)
            place_points = _place_points(listed, place, len(level))
            for player in level:
                wins = int(player in outcome.winners)
                sitting = PlayerResult(
                    table, stage, place, wins, points, scores[player], place_points, table_score, full_size
                )
                self.sittings[player].append(sitting)
                self._by_round[table.round].append(sitting)
            place += len(level)

    def _enter_misses(self, tournament: Tournament, round: int, ended: Mapping[str, TableResult]) -> None:
        """Enter who missed a round. It counts as the round's lowest result, or after a cut it is a forfeit."""
        stage = self._stage(round)
        expected = self.cuts[stage - 1].players if stage else tournament.names.values()
        absent = set(expected) - tournament.left_out[round - 1]
        abandoned: set[str] = set()
        for game, players in tournament.rounds[round - 1].items():
            if game in ended and ended[game].outcome.scores:
                absent -= {player for player in players if tournament.walked_out.get(player) != game}
                continue
            if game in ended:
                abandoned.update(players)
            absent -= set(players) - tournament.dropped if stage else set(players)
        went_home = {player for game in tournament.rounds[round - 1] if game in ended for player in ended[game].left}
        forfeits = absent | went_home if stage else set()
        self.gone |= went_home & forfeits
        for player in forfeits:
            self.misses[player].append(MissedRound(round, stage, _lowest([]), is_forfeit=True))
        charged = (absent | abandoned) - forfeits
        if charged and self._by_round[round]:
            miss = MissedRound(round, stage, _lowest(self._by_round[round]))
            for player in charged:
                self.misses[player].append(miss)

    def _strengths_in(self, stage: int) -> Counter[str]:
        """Return each player's points a game, in grains times `_scale`."""
        strengths = Counter[str]()
        for player, sittings in self.sittings.items():
            if points := [sitting.points for sitting in sittings if sitting.stage == stage]:
                strengths[player] = sum(points) * self._scale // len(points)
        return strengths

    def points_a_game(self, player: str, stage: int) -> float:
        """Return a player's mean points in a stage without penalties, so that no final or penalty moves an opponent."""
        return self._strengths[stage][player] / (_ONE * self._scale)

    def _opponents(self, player: str, sittings: Sequence[PlayerResult]) -> Fraction:
        """Return the mean of the opponents' points a game, each counted once for every meeting."""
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
        missed = [miss for miss in self.misses[player] if miss.stage in stages]
        for miss in missed:
            for key, amount in miss.numbers.items():
                numbers[key] += amount
        for stage, adjustment in self.adjustments[player]:
            if stage in stages:
                numbers[adjustment.key] += Fraction(adjustment.amount)
        for key, parts in self._sums.items():
            numbers[key] = _sum([numbers[part].as_integer_ratio() for part in parts])
        places = [0] * self._largest_table
        for sitting in sittings:
            places[sitting.place - 1] += 1
        return Tally(len(sittings), numbers, tuple(places), missed)
