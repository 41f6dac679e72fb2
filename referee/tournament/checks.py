"""What a tournament refuses, before a step is recorded."""

from collections.abc import Mapping, Sequence

from referee.games import kinds
from referee.journal.headers import DamagedGameError
from referee.text.lists import first_few, quoted_name
from referee.tournament.model.changes import MovePlayer
from referee.tournament.model.tournament import TableStates, Tournament, damaged_tables, open_tables
from referee.tournament.scoring.cuts import check_not_tied
from referee.tournament.store import Store
from rulesets.errors import InputError, RuleError, Text
from rulesets.seats import check_table_size
from rulesets.words import fold

LARGEST_ROSTER = 10_000
MOST_TABLES = LARGEST_ROSTER // 2

LAST_ROUND = Text(
    "The last round has been played. See `tournament standings`. "
    "To play on: `tournament cut N` for a final, or `tournament set --rounds N`."
)


def check_may_add(tournament: Tournament, rows: Mapping[str, int]) -> None:
    """Refuse names that are entered already, or too many. `rows` has each name's row in the roster, or 0 if typed."""
    entered: list[Text | str] = []
    newcomers = 0
    for typed, row in rows.items():
        name = tournament.names.get(fold(typed))
        if name is None:
            newcomers += 1
        elif name not in tournament.dropped:
            entered.append(Text("{name} (row {row})", name=quoted_name(name), row=row) if row else name)
    if entered:
        raise InputError(
            "duplicate",
            "Entered already: {players}. Nobody was added. --update passes over them.",
            players=first_few(entered),
        )
    if len(tournament.names) + newcomers > LARGEST_ROSTER:
        raise InputError("too_large", "A tournament has at most 10,000 players.")


def check_tables_are_done(states: TableStates) -> None:
    if damaged := damaged_tables(states):
        raise DamagedGameError(damaged[0])
    if unfinished := open_tables(states):
        raise RuleError(
            "tables_open",
            None,
            "These tables are still open: {games}. Finish each, or use `tournament report` or `abandon`.",
            games=first_few(unfinished),
        )


def check_may_seat(tournament: Tournament, states: TableStates, kind: str) -> None:
    check_tables_are_done(states)
    if not tournament.rounds_left:
        raise RuleError("game_over", None, LAST_ROUND.template)
    if tournament.cuts:
        cut = tournament.cuts[-1]
        check_not_tied(cut.size - len(cut.players), cut.level)
    fewest = kinds.table_rules(kind).players[0]
    active = len(tournament.active)
    if active < fewest and tournament.absent:
        raise RuleError(
            "player_count",
            None,
            "A table needs {fewest} players, and {n} checked in. Use `tournament checkin`.",
            fewest=fewest,
            n=active,
        )
    if active < fewest and tournament.cuts:
        raise RuleError(
            "player_count",
            None,
            "A table needs {fewest} players, and the cut has {n} left. Bring back one who dropped, or undo the cut.",
            fewest=fewest,
            n=active,
        )
    if active < fewest:
        raise RuleError(
            "player_count",
            None,
            "A table needs {fewest} players, and the tournament has {n}. Use `tournament add`.",
            fewest=fewest,
            n=active,
        )


def check_has_round(tournament: Tournament) -> None:
    if not tournament.rounds:
        raise RuleError("wrong_phase", None, "No round has been seated.")


def why_out(tournament: Tournament, player: str) -> Text:
    """Explain why a player who is not active cannot be seated."""
    if player in tournament.dropped:
        return Text("{player} has dropped. `tournament add {player:q}` brings them back.", player=player)
    if player in tournament.absent:
        return Text("{player} has not checked in. Use `tournament checkin {player:q}`.", player=player)
    return Text(
        "{player} did not make the cut, so cannot be seated. `tournament undo` takes a cut back.", player=player
    )


def _check_may_sit(tournament: Tournament, player: str) -> None:
    if player not in tournament.active:
        raise RuleError("has_left", None, "{cause}", cause=why_out(tournament, player))


def check_may_swap(tournament: Tournament, players: Sequence[str]) -> None:
    for player in players:
        _check_may_sit(tournament, player)
        if not tournament.table_of(player):
            raise RuleError(
                "not_seated",
                None,
                "{player} has no seat to swap. Use `tournament move {player:q} GAME`.",
                player=player,
            )
    one, other = map(tournament.table_of, players)
    if one == other:
        raise RuleError("already_entered", None, "Both are at {game}. A swap is between two tables.", game=one)


def check_may_add_table(tournament: Tournament, players: Sequence[str]) -> None:
    for player in players:
        _check_may_sit(tournament, player)
        if game := tournament.table_of(player):
            raise RuleError(
                "already_entered",
                None,
                "{player} has a seat at {game}. `tournament move {player:q} none` frees them.",
                player=player,
                game=game,
            )
    check_table_size(len(players), kinds.table_rules(tournament.kind).players)


def check_may_move(store: Store, tournament: Tournament, step: MovePlayer) -> None:
    player, target, dissolve, _by = step
    source = tournament.table_of(player)
    tables = tournament.tables
    allowed = kinds.table_rules(tournament.kind).players
    if target and target not in tables:
        raise RuleError("table_started", None, "{game} is not a table of this round.", game=target)
    if source == target:
        raise RuleError("already_entered", None, "That is where {player} is already.", player=player)
    if target:
        _check_may_sit(tournament, player)
        check_table_size(len(tables[target]) + 1, allowed)
    # For a table that has started, the store has the better reason to give.
    if source and len(tables[source]) == allowed[0] and not dissolve and not store.has_started(source):
        raise RuleError(
            "player_count",
            None,
            "{game} needs {n} players. Use `tournament swap`, move another player there first, "
            "or add --dissolve to close it.",
            game=source,
            n=allowed[0],
        )
