"""Who goes on after a cut. A cut follows the standings until its first round is seated."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from referee.games import kinds
from referee.journal.headers import TableResult
from referee.text.lists import first_few, quoted_name
from referee.tournament.model.changes import Players
from referee.tournament.model.tournament import MadeCut, Tournament
from referee.tournament.scoring.standings import standings
from rulesets.errors import RuleError, Text


class CutLine(NamedTuple):
    """A cut's line is where it falls in the standings."""

    players: Players  # These players go on, best first.
    level: Players = ()  # These are tied for the seats that are left.
    passed_over: Sequence[str] = ()  # These stand above the line, but are guests, have dropped or are absent.
    drawn: Sequence[str] = ()  # These were level across the line. The winner of the lot is first.
    seated: Players = ()  # These did go on, if the cut's round has been seated.


def _line(tournament: Tournament, results: Sequence[TableResult], cut: MadeCut, barred: Set[str]) -> CutLine:
    rows = standings(tournament, results, cut.after_round)
    ranked = [row for row in rows if row.tally.played] or rows  # Before any result, everyone is level.
    eligible = [row for row in ranked if row.player not in barred]
    if not eligible:
        return CutLine(())
    last = eligible[: cut.size][-1]
    above = [row.player for row in eligible if row.sort_key > last.sort_key]
    level = [row for row in eligible if row.sort_key == last.sort_key]
    passed_over = [row.player for row in ranked if row.player in barred and row.sort_key >= last.sort_key]
    tied = tuple(row.player for row in level)
    if len(above) + len(level) <= cut.size:
        return CutLine((*above, *tied), passed_over=passed_over)
    if not cut.lots:
        return CutLine(tuple(above), tied, passed_over)
    drawn = [row.player for row in sorted(level, key=lambda row: row.lot, reverse=True)]
    return CutLine((*above, *drawn)[: cut.size], passed_over=passed_over, drawn=drawn)


def line_of(tournament: Tournament, results: Sequence[TableResult], cut: MadeCut) -> CutLine:
    """Return a cut's line by the results as they stand now, even if the cut has been seated."""
    if cut.after_round < tournament.round:
        return _line(tournament, results, cut, set(cut.barred))._replace(seated=cut.players)
    return _line(tournament, results, cut, tournament.barred)


def follow_standings(tournament: Tournament, results: Sequence[TableResult], *, lots: bool = False) -> None:
    """Give each waiting cut the players who lead now. With `lots`, a tie is drawn even if the cut did not ask."""
    cuts = tournament.seated_cuts
    for cut in tournament.waiting_cuts:
        line = line_of(tournament, results, cut._replace(lots=cut.lots or lots))
        cuts.append(cut._replace(players=line.players, level=line.level))
    tournament.cuts = cuts


def check_not_tied(seats: int, level: Players) -> None:
    if not level:
        return
    tie = RuleError(
        "tied",
        None,
        "These are level, with {n:seat|seats} left for them: {players}. Add --lots to draw from the seed, cut to "
        "another number, or add a key with `tournament set --rank`.",
        n=seats,
        players=first_few(level),
    )
    tie.where["players"] = list(level)
    raise tie


def new_cut_line(tournament: Tournament, results: Sequence[TableResult], size: int, lots: bool) -> CutLine:
    """Return the line of a new cut, or refuse a cut that cannot fill its seats."""
    fewest = kinds.table_rules(tournament.settings.kind).players[0]
    if size < fewest:
        raise RuleError("player_count", None, "A table needs {n} players. Cut to {n} or more.", n=fewest)
    line = line_of(tournament, results, MadeCut(tournament.round, (), size, lots))
    check_not_tied(size - len(line.players), line.level)
    if len(line.players) < size:
        raise RuleError(
            "player_count",
            None,
            "There is no top {size}: without guests, those who dropped and those who have played no table, the "
            "tournament has {n:player|players}.",
            size=size,
            n=len(line.players),
        )
    return line


def lines_of(tournament: Tournament, results: Sequence[TableResult]) -> list[CutLine]:
    return [line_of(tournament, results, cut) for cut in tournament.cuts]


def cut_news(tournament: Tournament, before: Sequence[CutLine], after: Sequence[CutLine]) -> list[Text]:
    """Describe what a change has done to each cut, given the lines before and after it."""
    news = []
    for cut, old, new in zip(tournament.cuts, before, after, strict=False):
        if not new.seated:
            news += _replacements(tournament, cut, CutLine(old.seated) if old.seated else old, new)
        elif not old.seated or not _is_same(old, new):
            news += _would_have_qualified(cut, new)
    return news


def _is_same(one: CutLine, other: CutLine) -> bool:
    return set(one.players) == set(other.players) and set(one.level) == set(other.level)


def _replacements(tournament: Tournament, cut: MadeCut, old: CutLine, new: CutLine) -> list[Text]:
    if _is_same(old, new):
        return []
    come = [player for player in new.players if player not in old.players]
    gone = [player for player in old.players if player not in (*new.players, *new.level)]
    news = [
        Text("{new} replaces {old} in the top {n}.", new=quoted_name(one), old=quoted_name(other), n=cut.size)
        for one, other in zip(come, gone, strict=False)
    ]
    is_renamed = not set(gone) <= set(tournament.names.values())  # A merge may rename a player.
    if new.players and (is_renamed or len(come) != len(gone)):
        news = [Text("The cut now takes: {players}", players=first_few(new.players))]
    if new.level:
        news.append(
            Text(
                "These are now level across the line of the top {n}: {players}. `tournament seat --lots` draws for it.",
                n=cut.size,
                players=first_few(new.level),
            )
        )
    return news


def _would_have_qualified(cut: MadeCut, line: CutLine) -> list[Text]:
    if set(line.players) == set(cut.players):
        return []
    news = [Text("Round {n} has been seated, so the same players stay in the cut.", n=cut.after_round + 1)]
    if line.players:
        news.append(Text("As things stand, these would have qualified: {players}", players=first_few(line.players)))
    if line.level:
        news.append(Text("These would have been level across the line: {players}", players=first_few(line.level)))
    return news
