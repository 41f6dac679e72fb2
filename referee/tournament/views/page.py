"""A tournament's page. `tournament_page` gathers its values, with the figures of `views/standings.py`."""

from collections.abc import Hashable, Sequence
from hashlib import blake2s
from typing import NamedTuple

from referee.journal.headers import TableResult
from referee.pages.frame import part
from referee.text.language import _
from referee.text.layout import width
from referee.tournament.model.tournament import TableStates, Tournament, table_number
from referee.tournament.scoring.standings import ranked_by
from referee.tournament.scoring.tallies import Ledger
from referee.tournament.views.account import REMEMBERED, Account
from referee.tournament.views.leaderboard import columns, notes, remark, standing_data
from rulesets.errors import N_

_STATES = {"open": "", "over": N_(" (over)"), "abandoned": N_(" (abandoned)"), "damaged": N_(" (damaged)")}

# These widths are in ems. Rows flow through columns, which a `table` cannot do, so only widths line their cells up.
_DIGIT = 0.6
_HEADING_LETTER = 0.42
_WIDEST_LIST = 9.0

_sums: dict[Hashable, str] = {}


class Table(NamedTuple):
    game: str
    title: str
    state: str  # The state is in words, and is empty while the table is open.
    players: Sequence[str]


class Seat(NamedTuple):
    game: str | None
    words: str
    state: str = ""


class Row(NamedTuple):
    """This is a player's line of the standings, with the account behind it."""

    player: str
    rank: str = ""
    is_leader: bool = False
    remark: str = ""
    figures: Sequence[str] = ()
    rank_words: str = ""
    sum: str = ""  # as a table in HTML
    notes: str = ""  # Each note has a line.


class Standings(NamedTuple):
    rows: list[Row]
    headings: Sequence[str] = ()
    widths: Sequence[float] = ()
    notes: Sequence[str] = ()
    trouble: str = ""  # This says why the rows have only names.

    @property
    def has_results(self) -> bool:
        return any(row.sum for row in self.rows)


def anchors(tournament: Tournament) -> dict[str, str]:
    """Return an id for each name that is safe in an address, and that stays the same as ranks change."""
    return {name: blake2s(name.encode(), digest_size=5).hexdigest() for name in tournament.names.values()}


def tables(tournament: Tournament, states: TableStates) -> list[Table]:
    return [
        Table(game, _("Table {n}", n=table_number(game)), _(_STATES[states[game]]), players)
        for game, players in tournament.tables.items()
    ]


def seats(tournament: Tournament, states: TableStates) -> dict[str, Seat]:
    """Return every player's seat, or why they have none."""
    words = _("No seat this round") if tournament.round else _("No round has been seated.")
    found = dict.fromkeys(tournament.names.values(), Seat(None, words))
    for game, players in tournament.tables.items():
        state = _(_STATES[states[game]])
        for n, player in enumerate(players, 1):
            found[player] = Seat(game, _("Table {table}, seat {seat}", table=table_number(game), seat=n), state)
    return found


def _longest_word(text: str) -> int:
    return max(map(width, text.replace("、", " ").split()), default=0)


def _cell_width(heading: str, cells: Sequence[str]) -> float:
    """Return the width of a column. A long cell is a list, which wraps between its figures."""
    distinct = set(cells)
    on_one_line = max(map(width, distinct), default=0) * _DIGIT
    widest_figure = _longest_word(" ".join(distinct)) * _DIGIT
    needed = max(min(on_one_line, _WIDEST_LIST), widest_figure, _longest_word(heading) * _HEADING_LETTER)
    return round(needed, 1)


def _sum_html(account: Account) -> str:
    summed = account.summed()
    if summed not in _sums:
        if len(_sums) >= REMEMBERED:
            _sums.clear()
        added = account.sum()
        _sums[summed] = part("tournament/views/templates/sum.html", {"sum": added}) if added else ""
    return _sums[summed]


def standings(tournament: Tournament, results: Sequence[TableResult]) -> Standings:
    ledger = Ledger(tournament, results)
    ranked = ranked_by(tournament, ledger)
    data = [standing_data(tournament, standing) for standing in ranked]
    (_rank, _player, *headings), cells = columns(tournament, data)
    field = sum(standing.rank is not None for standing in ranked)

    rows = []
    for standing, row, (rank, player, *figures) in zip(ranked, data, cells, strict=True):
        account = Account(tournament.settings, ledger, standing)
        told = [*account.adjustment_amounts(), *account.opponent_lines()]
        has_rank = standing.rank is not None
        rows.append(
            Row(
                player,
                rank=rank,
                is_leader=standing.rank == 1,
                remark=remark(row),
                figures=figures,
                rank_words=_("Rank {rank} of {players}", rank=rank, players=field) if has_rank else _("Not ranked"),
                sum=_sum_html(account),
                notes="\n".join(line.strip() for line in told),
            )
        )
    widths = [_cell_width(heading, [row.figures[n] for row in rows]) for n, heading in enumerate(headings)]
    return Standings(rows, headings, widths, notes(tournament.settings, data))


def no_standings(tournament: Tournament, damaged: str) -> Standings:
    trouble = _("The record of {game} is damaged. There are no standings until it is reported again.", game=damaged)
    return Standings([Row(player) for player in tournament.names.values()], trouble=trouble)
