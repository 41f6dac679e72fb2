"""What a sheet of results reports. Every row is checked before anything is stored."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from referee.games.common.reports import with_left_last
from referee.journal.entries import Entry, Report, Score
from referee.journal.games import Game
from referee.journal.position import Played
from referee.tournament.importing.results_sheet import ResultRow
from referee.tournament.importing.seating_sheet import number_in
from referee.tournament.model.tournament import Tournament, table_name
from referee.tournament.scoring import limits
from rulesets.errors import InputError, RefereeError, RuleError, Text
from rulesets.words import fold, pick

_GAME = re.compile(r"r(\d{1,6})t\d+")


class TableReport(NamedTuple):
    table: Game
    report: Report
    played: Played


def _round_of(row: ResultRow, this_round: int) -> int:
    """Return the round that a row names, in its own column or in a table's name, or else this round."""
    named = {int(match[1]) for cell in row.tables if (match := _GAME.fullmatch(fold(cell)))}
    if row.round:
        number = number_in(re.sub("^r(ound)?|[輪轮]$", "", fold(row.round)))
        if number is None:
            raise InputError("bad_number", "'{word}' is not the number of a round.", word=row.round)
        named.add(number)
    if len(named) > 1:
        raise InputError("bad_file", "Its columns name different tables.")
    return named.pop() if named else this_round


def _game_of(row: ResultRow, tournament: Tournament) -> str:
    round_number = _round_of(row, tournament.round)
    numbers = {number for number in map(number_in, row.tables) if number is not None}
    if not numbers:
        raise InputError("bad_file", "It needs a table, such as 3 or r1t3.")
    if len(numbers) > 1:
        raise InputError("bad_file", "Its columns name different tables.")
    game = table_name(round_number, numbers.pop())
    if not 0 < round_number <= tournament.round or game not in tournament.rounds[round_number - 1]:
        raise InputError("unknown_name", "{game} is not a table of the tournament.", game=game)
    return game


def _played(table: Game, report: Report, force: str | None) -> TableReport:
    report = with_left_last(table.position, report)
    return TableReport(table, report, table.position.play(Entry(report, force), len(table.entries) + 1))


class SheetOfResults:
    """This sorts a sheet's tables into those to report, those that stand as they are, and those with no scores."""

    def __init__(self, tournament: Tournament, load: Callable[[str], Game], force: str | None) -> None:
        self._tournament = tournament
        self._load = load
        self._force = force
        self._faults: list[tuple[int, Text]] = []
        self._doubts: list[tuple[int, Text]] = []  # --force lets these through.
        self.reports: list[TableReport] = []
        self.unchanged: list[str] = []
        self.blank: list[str] = []

    def read(self, rows: Sequence[ResultRow], path: str) -> None:
        by_game = defaultdict(list)
        for row in rows:
            try:
                by_game[_game_of(row, self._tournament)].append(row)
            except RefereeError as problem:
                self._faults.append((row.n, problem.text))
        for game, own in by_game.items():
            if any(row.score for row in own):
                self._read_table(self._load(game), own)
            else:
                self.blank.append(game)
        faults = sorted([*self._faults, *self._doubts], key=lambda fault: fault[0])
        if faults:
            unreadable = InputError("bad_file", "{path} has {n:fault|faults}:", path=path, n=len(faults))
            error = unreadable if self._faults else limits.refusal()
            error.details = faults
            error.lines.append(Text("No result was entered."))
            raise error
        if not self.reports and not self.unchanged:
            raise InputError("bad_file", "{path} has no scores in it.", path=path)

    def _scores(self, table: Game, rows: Sequence[ResultRow]) -> dict[str, tuple[ResultRow, float]]:
        """Return each player's row and score, and note the rows that cannot be read."""
        assert table.ruleset.TABLE
        seats = {fold(player): player for player in table.position.state.seats}
        seen = set()
        scores = {}
        for row in rows:
            try:
                if not row.player:
                    raise InputError("bad_file", "It needs a player.")
                player = pick(row.player, Text("player at {game} called", game=table.header.name), seats, prefix=False)
                if player in seen:
                    raise InputError("duplicate", "{player} is in the result twice.", player=player)
                seen.add(player)
                if not row.score:
                    raise InputError("bad_number", "{player} has no score.", player=player)
                scores[player] = row, table.ruleset.TABLE.parse_score(row.score)
            except RefereeError as problem:
                self._faults.append((row.n, problem.text))
        return scores

    def _read_table(self, table: Game, rows: Sequence[ResultRow]) -> None:
        game = table.header.name
        found = self._scores(table, rows)
        scores = {player: score for player, (_row, score) in found.items()}
        report = Report(tuple(Score(player, score) for player, score in scores.items()))
        marked = [player for player, (row, _score) in found.items() if row.has_won]
        old = table.position.outcome
        is_readable = len(found) == len(rows)
        if is_readable and old and old.scores == scores and (not marked or set(marked) == set(old.winners)):
            self.unchanged.append(game)
            return
        for player, doubt in [] if self._force else limits.score_faults(self._tournament.settings, report):
            if player:
                self._doubts.append((found[player][0].n, doubt))
            elif len(found) == len(table.position.state.seats):
                self._doubts.append((rows[0].n, Text("{game}: {cause}", game=game, cause=doubt)))
        if not is_readable:
            return
        try:
            self.reports.append(self._with_winner(table, report, marked))
        except RefereeError as problem:
            self._faults.append((rows[0].n, Text("{game}: {cause}", game=game, cause=problem.text)))

    def _with_winner(self, table: Game, report: Report, marked: Sequence[str]) -> TableReport:
        """Play a report. The column of winners counts only where the scores leave the game undecided."""
        try:
            return _played(table, report, self._force)
        except RuleError as problem:
            if problem.code != "wrong_winner":
                raise
        if len(marked) != 1:
            raise InputError("wrong_winner", "First place is tied. Put 1 beside the winner, in a column headed Won.")
        return _played(table, report._replace(winner=marked[0]), self._force)
