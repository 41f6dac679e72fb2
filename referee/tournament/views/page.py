"""A tournament's page. `tournament_page` gathers its values, with the figures of `views/standings.py`."""

from collections.abc import Sequence
from hashlib import blake2s
from itertools import count
from typing import NamedTuple

from referee.games import kinds
from referee.journal.headers import DamagedGameError, TableResult
from referee.pages.frame import Page
from referee.pages.ranks import ranks_of
from referee.text.language import _, render
from referee.text.layout import width
from referee.text.lists import first_few
from referee.tournament.model.changes import Add, Rename, Step
from referee.tournament.model.tournament import TableStates, Tournament, table_number
from referee.tournament.scoring.standings import rank_players
from referee.tournament.scoring.tallies import Ledger
from referee.tournament.store import Store
from referee.tournament.views.account import Account, Sum
from referee.tournament.views.clock import clock_face
from referee.tournament.views.public import PublicEvent
from referee.tournament.views.seats import STATE_MARKS, round_words
from referee.tournament.views.standings import columns, cut_columns, public_notes, remark, standing_data
from rulesets.errors import Text
from rulesets.game import Outcome

# These widths are in ems. Rows flow through columns, which a `table` cannot do, so only widths line their cells up.
_DIGIT = 0.6
_HEADING_LETTER = 0.42
_WIDEST_LIST = 9.0

_MOST_WINNERS = 6  # A heading, or a step of the podium, names this many players at most.
_PODIUM = 3


class Placing(NamedTuple):
    player: str
    place: int | None
    score: str
    has_won: bool


class PodiumStep(NamedTuple):
    rank: int
    names: str
    is_shared: bool


class TableCard(NamedTuple):
    game: str
    title: str
    state: str  # The state is in words, and is empty while the table is open.
    players: Sequence[str]
    placings: Sequence[Placing]  # There are none until the table has a result.


class SeatLabel(NamedTuple):
    game: str | None
    words: str
    state: str = ""


class StandingRow(NamedTuple):
    """This is a player's line of the standings, with the account behind it."""

    player: str
    rank: str = ""
    is_leader: bool = False
    remark: str = ""
    figures: Sequence[str] = ()
    rank_words: str = ""
    sum: Sum | None = None
    notes: str = ""  # Each note has a line.


class PageStandings(NamedTuple):
    rows: list[StandingRow]
    headings: Sequence[str] = ()
    widths: Sequence[float] = ()
    notes: Sequence[str] = ()
    cut_from: int = 0  # The columns from this one on are about a cut.
    trouble: str = ""  # This says why the rows have only names.

    @property
    def has_results(self) -> bool:
        return any(row.sum for row in self.rows)


def _anchors(tournament: Tournament) -> dict[str, str]:
    """Return an id for each name that is safe in an address, and that stays the same as ranks change."""
    return {name: blake2s(name.encode(), digest_size=5).hexdigest() for name in tournament.names.values()}


def _entrants(steps: Sequence[Step]) -> dict[str, int]:
    """Return a number for each name that a rename leaves as it was, so that a search can stay with its player."""
    numbers: dict[str, int] = {}
    counter = count()
    for step in steps:
        if isinstance(step, Add):
            for player in step.players:
                numbers.setdefault(player, next(counter))
        elif isinstance(step, Rename):
            numbers[step.new] = numbers.pop(step.old)
    return numbers


def _placings(outcome: Outcome) -> list[Placing]:
    ranks = ranks_of(outcome.places)
    return [
        Placing(player, ranks.get(player), str(outcome.scores[player]), player in outcome.winners)
        for player in dict.fromkeys([*ranks, *outcome.scores])
        if player in outcome.scores
    ]


def _tables(tournament: Tournament, states: TableStates, results: Sequence[TableResult]) -> list[TableCard]:
    outcomes = {table.game: table.outcome for table in results}
    return [
        TableCard(
            game,
            _("Table {n}", n=table_number(game)),
            _(STATE_MARKS[states[game]]),
            players,
            _placings(outcomes[game]) if states[game] == "over" and game in outcomes else [],
        )
        for game, players in tournament.tables.items()
    ]


def _listed(players: Sequence[str]) -> str:
    names = first_few(players, _MOST_WINNERS)
    return _(", ").join(render(name) if isinstance(name, Text) else str(name) for name in names)


def _podium(rows: Sequence[StandingRow]) -> list[PodiumStep]:
    steps = {rank: [row.player for row in rows if row.rank == str(rank)] for rank in range(1, _PODIUM + 1)}
    return [PodiumStep(rank, _listed(players), len(players) > 1) for rank, players in steps.items() if players]


def _seats(tournament: Tournament, states: TableStates, is_finished: bool) -> dict[str, SeatLabel]:
    """Return every player's seat, or why they have none."""
    words = _("No seat this round") if tournament.round else _("No round has been seated.")
    found = dict.fromkeys(tournament.names.values(), SeatLabel(None, words))
    found |= dict.fromkeys(tournament.absent, SeatLabel(None, _("Not checked in")))
    if is_finished:
        found = dict.fromkeys(found, SeatLabel(None, ""))
    for game, players in tournament.tables.items():
        state = _(STATE_MARKS[states[game]])
        for n, player in enumerate(players, 1):
            found[player] = SeatLabel(game, _("Table {table}, seat {seat}", table=table_number(game), seat=n), state)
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


def _standings(tournament: Tournament, results: Sequence[TableResult]) -> PageStandings:
    ledger = Ledger(tournament, results)
    ranked = rank_players(tournament, ledger)
    data = [standing_data(tournament, standing) for standing in ranked]
    (_rank, _player, *headings), cells = columns(tournament, data)
    field = sum(standing.rank is not None for standing in ranked)

    rows = []
    for standing, row, (rank, player, *figures) in zip(ranked, data, cells, strict=True):
        account = Account(tournament.settings, ledger, standing)
        told = [*account.adjustment_amounts(), *account.opponent_lines()]
        has_rank = standing.rank is not None
        rows.append(
            StandingRow(
                player,
                rank=rank,
                is_leader=standing.rank == 1,
                remark=remark(row),
                figures=figures,
                rank_words=_("Rank {rank} of {players}", rank=rank, players=field) if has_rank else _("Not ranked"),
                sum=account.sum(),
                notes="\n".join(line.strip() for line in told),
            )
        )
    widths = [_cell_width(heading, [row.figures[n] for row in rows]) for n, heading in enumerate(headings)]
    cut_from = len(headings) - len(cut_columns(tournament, data))
    return PageStandings(rows, headings, widths, public_notes(tournament, data), cut_from)


def _no_standings(tournament: Tournament, damaged: str) -> PageStandings:
    trouble = _("The record of {game} is damaged. There are no standings until it is reported again.", game=damaged)
    return PageStandings([StandingRow(player) for player in tournament.names.values()], trouble=trouble)


def event_title(tournament: Tournament) -> str:
    settings = tournament.settings
    return settings.title or _("Tournament: {kind}", kind=_(kinds.title(settings.kind)))


def round_heading(tournament: Tournament) -> str:
    if not tournament.round:
        return _("No round has been seated.")
    return render(round_words(tournament, tournament.round))


def _progress(event: PublicEvent, rows: Sequence[StandingRow]) -> str:
    if not event.is_finished:
        return round_heading(event.seated)
    first = [row.player for row in rows if row.is_leader]
    if len(first) > 1:
        return _("The event is over. First place is shared: {players}.", players=first_few(first, _MOST_WINNERS))
    if first:
        return _("The event is over. {player} is first.", player=first[0])
    return _("The event is over.")


def tournament_page(store: Store) -> Page:
    event = PublicEvent(store)
    tournament = event.seated
    states = event.states
    clock = event.clock
    results: Sequence[TableResult] = ()
    try:
        results = event.results
        standings = _standings(event.ranked, results)
    except DamagedGameError as damage:  # Standings without that table would be wrong, but the seats are still right.
        standings = _no_standings(tournament, damage.game)
    seats = _seats(tournament, states, event.is_finished)
    values = {
        "progress": _progress(event, standings.rows),
        "is_finished": event.is_finished,
        "is_held": event.are_standings_held,
        "clock": None if event.is_finished else clock_face(clock),
        "table_clocks": {game: clock_face(clock, game) for game in clock.extra if states.get(game) == "open"},
        "absent": [name for name in tournament.absent if not seats[name].game and not event.is_finished],
        "tables": _tables(tournament, states, results),
        "podium": _podium(standings.rows) if event.is_finished else [],
        "unseated": tournament.unseated if tournament.round and not event.is_finished else [],
        "seats": seats,
        "entrants": _entrants(store.entries),
        "anchors": _anchors(tournament),
        "standings": standings,
    }
    return Page("tournament/views/templates/page.html", event_title(tournament), values)
