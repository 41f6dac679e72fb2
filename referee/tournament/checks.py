"""What a tournament refuses, before a step is recorded."""

from collections.abc import Mapping

from referee.games import kinds
from referee.tournament.changes import MovePlayer
from referee.tournament.store import Store
from referee.tournament.tournament import TableStates, Tournament, open_tables
from referee.tournament.views import some
from rulesets.errors import Illegal, Text, Unreadable
from rulesets.seats import check_table_size
from rulesets.words import fold

LARGEST_ROSTER = 10_000


def check_may_add(tournament: Tournament, rows: Mapping[str, int]) -> None:
    """`rows` has each name's row in the roster, or 0 if it was typed."""
    entered: list[Text | str] = []
    newcomers = 0
    for typed, row in rows.items():
        name = tournament.names.get(fold(typed))
        if name is None:
            newcomers += 1
        elif name not in tournament.dropped:
            entered.append(Text("{name} (row {row})", name=name, row=row) if row else name)
    if entered:
        raise Unreadable("duplicate", "Entered already: {players}. Nobody was added.", players=some(entered))
    if len(tournament.names) + newcomers > LARGEST_ROSTER:
        raise Unreadable("too_large", "A tournament has at most 10,000 players.")


def check_may_seat(tournament: Tournament, states: TableStates) -> None:
    if unfinished := open_tables(states):
        raise Illegal(
            "tables_open",
            None,
            "These tables are still open: {games}. Finish each, or use `tournament report` or `abandon`.",
            games=some(unfinished),
        )
    if not tournament.rounds_left:
        raise Illegal("game_over", None, "The last round has been played. See `tournament standings`.")
    fewest = kinds.table_rules(tournament.settings.kind).players[0]
    active = len(tournament.active)
    if active < fewest:
        raise Illegal(
            "player_count",
            None,
            "A table needs {fewest} players, and the tournament has {n}. Use `tournament add`.",
            fewest=fewest,
            n=active,
        )


def check_has_round(tournament: Tournament) -> None:
    if not tournament.rounds:
        raise Illegal("wrong_phase", None, "No round has been seated.")


def check_may_move(store: Store, tournament: Tournament, step: MovePlayer) -> None:
    player, target, dissolve = step
    source = tournament.table_of(player)
    tables = tournament.tables
    allowed = kinds.table_rules(tournament.settings.kind).players
    if target and target not in tables:
        raise Illegal("table_started", None, "{game} is not a table of this round.", game=target)
    if source == target:
        raise Illegal("already_entered", None, "That is where {player} is already.", player=player)
    if target and player in tournament.dropped:
        raise Illegal(
            "has_left", None, "{player} has dropped. `tournament add {player:q}` brings them back.", player=player
        )
    if target:
        check_table_size(len(tables[target]) + 1, allowed)
    # For a table that has started, the store has the better reason to give.
    if source and len(tables[source]) == allowed[0] and not dissolve and not store.has_started(source):
        raise Illegal(
            "player_count",
            None,
            "{game} needs {n} players. Move another player there first, or add --dissolve to close it.",
            game=source,
            n=allowed[0],
        )
