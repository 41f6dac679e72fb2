"""The standings as text, JSON and CSV."""

from collections.abc import Sequence
from typing import TypedDict

from referee.command.answer import Answer
from referee.text.language import _
from referee.text.layout import clip, table
from referee.tournament.standings import standings
from referee.tournament.tournament import TableStates, Tournament, open_tables
from referee.tournament.views import some
from rulesets.game import Outcome


class StandingData(TypedDict):
    rank: int
    player: str
    played: int
    wins: int
    points: float
    opponents: float
    dropped: bool


def standings_data(tournament: Tournament, results: Sequence[Outcome]) -> list[StandingData]:
    return [
        {
            "rank": standing.rank,
            "player": standing.player,
            "played": standing.played,
            "wins": standing.wins,
            "points": float(standing.points),
            "opponents": float(standing.opponents),
            "dropped": standing.player in tournament.dropped,
        }
        for standing in standings(tournament.names.values(), results)
    ]


def _csv(ranked: Sequence[StandingData]) -> str:
    from referee.files.sheets import write_csv

    header = ["rank", "player", "played", "wins", "points", "opponents", "dropped"]
    rows = [
        [
            standing["rank"],
            standing["player"],
            standing["played"],
            standing["wins"],
            round(standing["points"], 6),
            round(standing["opponents"], 6),
            int(standing["dropped"]),
        ]
        for standing in ranked
    ]
    return write_csv([header, *rows])


def _table(ranked: Sequence[StandingData]) -> str:
    header = [_("Rank"), _("Player"), _("Played"), _("Wins"), _("Points"), _("Opponents"), ""]
    rows = [
        [
            standing["rank"],
            clip(standing["player"], 40),
            standing["played"],
            standing["wins"],
            f"{standing['points']:.3f}",
            f"{standing['opponents']:.4f}",
            _("dropped") if standing["dropped"] else "",
        ]
        for standing in ranked
    ]
    return table(header, rows, right=(0, 2, 3, 4, 5))


def standings_answer(tournament: Tournament, results: Sequence[Outcome], states: TableStates, as_csv: bool) -> Answer:
    ranked = standings_data(tournament, results)
    still_open = open_tables(states)
    this_round = tournament.round

    def text() -> str:
        if as_csv:
            return _csv(ranked)
        lines = [
            _("Standings in round {round} of {rounds}", round=this_round, rounds=tournament.settings.rounds),
            _table(ranked),
            _("Order: wins, then points, then the mean points a game of the opponents met."),
            _("Points at a table: (players beaten + half of those tied) ÷ other players."),
        ]
        if still_open:
            lines.append(_("Still open: {games}", games=some(still_open)))
        return "\n".join(lines)

    return Answer(lambda: {"round": this_round, "open": still_open, "standings": ranked}, text, verbatim=as_csv)
