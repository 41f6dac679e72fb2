"""A tournament's page: this round's seats, and the standings."""

from referee.games import kinds
from referee.pages.frame import fill
from referee.text.language import _
from referee.tournament.leaderboard import standings_data
from referee.tournament.store import Store


def tournament_page(store: Store, refresh: bool) -> str:
    tournament = store.load()
    states = store.table_states()
    title = _("Tournament: {kind}", kind=_(kinds.title(tournament.settings.kind)))
    values = {
        "round": tournament.round,
        "rounds": tournament.settings.rounds,
        "tables": [(game, players, states[game]) for game, players in tournament.tables.items()],
        "standings": standings_data(tournament, store.table_results()),
    }
    return fill("tournament/page.html", title, values, refresh=refresh)
