"""A league over several events."""

import os
from collections.abc import Sequence
from contextlib import closing
from itertools import combinations
from typing import NamedTuple, TypedDict

import click

from referee.files.sheets import write_csv
from referee.framework.answer import Answer
from referee.framework.declaration import CommandGroup
from referee.framework.options import Options
from referee.framework.parameters import csv_option, many, output_option
from referee.framework.saving import saved
from referee.framework.session import Session
from referee.framework.types import PATH, Number
from referee.journal.database import FAULTS
from referee.journal.headers import DamagedGameError, TableResult
from referee.text.language import _
from referee.text.layout import clip, table
from referee.text.lists import first_few
from referee.tournament.model.changes import New
from referee.tournament.model.tournament import open_tables
from referee.tournament.scoring.league import LeagueStanding, Ranks, league_standings, near_matches
from referee.tournament.scoring.standings import standings
from referee.tournament.store import Store
from rulesets.errors import N_, InputError, RuleError, Text

commands = CommandGroup(topic="event")


class _Event(NamedTuple):
    path: str
    settings: New
    results: list[TableResult]
    ranks: Ranks


class _Row(TypedDict):
    rank: int
    player: str
    points: float
    events: int  # The player has a rank in this many events, counted or not.
    earned: list[float | None]  # There is a value for each file.


def _finished_event(path: str, store: Store) -> _Event:
    if not store.find():
        raise InputError("no_tournament", "{path} has no tournament. Leave it out of the league.", path=path)
    tournament = store.load()
    if tournament.rounds_left or open_tables(store.table_states()):
        raise RuleError(
            "wrong_phase",
            None,
            "The tournament in {path} is not finished. `tournament status -f {path:q}` shows what is left.",
            path=path,
        )
    results = store.table_results()
    ranks = {standing.player: standing.rank for standing in standings(tournament, results) if standing.rank}
    return _Event(path, tournament.settings, results, ranks)


def _read_event(path: str, ours: Session) -> _Event:
    session = Session(Options(file=path), ours.kinds)
    with closing(session.database):
        try:
            return _finished_event(path, Store(session))
        except DamagedGameError as damage:
            raise session.database.damaged(Text("{game} cannot be read", game=damage.game)) from None
        except FAULTS as error:
            raise session.database.fault(error) from error


def _check_distinct(session: Session, events: Sequence[_Event]) -> None:
    for one, other in combinations(events, 2):
        if os.path.samefile(one.path, other.path):
            raise InputError("duplicate", "{path} is named twice. Name each event once.", path=other.path)
        if one.settings == other.settings and one.results == other.results:
            copies = Text(
                "{one} and {other} look like copies of one event, and both count.", one=one.path, other=other.path
            )
            session.remark(copies)


def _row(standing: LeagueStanding, events: int) -> _Row:
    earned = [float(standing.earned[n]) if n in standing.earned else None for n in range(events)]
    return _Row(
        rank=standing.rank,
        player=standing.player,
        points=float(standing.points),
        events=len(standing.earned),
        earned=earned,
    )


def _csv(rows: Sequence[_Row], files: Sequence[str]) -> str:
    lines: list[Sequence[object]] = [["rank", "player", "points", "events", *files]]
    for row in rows:
        earned = [None if points is None else round(points, 6) for points in row["earned"]]
        lines.append([row["rank"], row["player"], round(row["points"], 6), row["events"], *earned])
    return write_csv(lines)


def _text(rows: Sequence[_Row], events: int, best: int | None) -> str:
    cells = [[row["rank"], clip(row["player"], 40), f"{row['points']:.2f}", row["events"]] for row in rows]
    lines = [
        _("League of {n:event|events}", n=events),
        table([_("Rank"), _("Player"), _("Points"), _("Events")], cells, right=(0, 2, 3)),
        _("An event gives 1000 × (ranked players − rank) ÷ (ranked players − 1)."),
    ]
    if best:
        lines.append(_("Points are the sum of each player's best {n:event|events}.", n=best))
    return "\n".join(lines)


@commands.answer(
    "league",
    N_(
        "Rank players over several finished tournaments.\nThey may be of any games. An event gives its first player "
        "1000 points and its last 0, and no file is changed."
    ),
    "league spring.db summer.db autumn.db --best 2",
    chinese="聯賽 联赛",
)
@many("files", "FILE", type=PATH)
@click.option("--best", metavar="N", type=Number(1), help=N_("Count only each player's best N events."))
@csv_option
@output_option
def league(session: Session, files: tuple[str, ...], best: int | None, as_csv: bool, output: str | None) -> Answer:
    as_csv = as_csv or output is not None
    events = [_read_event(path, session) for path in files]
    _check_distinct(session, events)
    ranked = league_standings([event.ranks for event in events], best)
    rows = [_row(standing, len(events)) for standing in ranked]
    similar = near_matches(ranked)
    if similar:
        warning = Text(
            "These names nearly match, and count as different players: {pairs}. "
            "To join two, use `tournament rename` in the file with the wrong one.",
            pairs=first_few([f"{one} / {other}" for one, other in similar]),
        )
        session.remark(warning)

    def text() -> str:
        return _csv(rows, files) if as_csv else _text(rows, len(events), best)

    answer = Answer(lambda: {"files": files, "standings": rows, "similar": similar}, text, verbatim=as_csv)
    return saved(session, answer, output)
