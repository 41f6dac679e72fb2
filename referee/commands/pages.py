"""Which page `page` writes."""

from referee.framework.session import Session
from referee.games.common.page import game_page
from referee.pages.frame import Page
from referee.tournament.store import store_of
from referee.tournament.views.page import tournament_page
from referee.tournament.views.public import held_error, held_part


def game_meant(session: Session) -> str | None:
    """Return the name of the game that the page is to show, or None for the tournament."""
    is_game_named = session.line.game or session.using
    if not is_game_named and store_of(session).find():
        return None
    header = session.game().header
    return header.key if header.is_retired else header.name


def page_of(session: Session, game: str | None, is_live: bool) -> Page:
    """Return the page of the game with this name, or else of the tournament."""
    if game is None:
        return tournament_page(store_of(session))
    loaded = session.about(session.load(session.games.find(game)))
    if held_part(store_of(session).find(), loaded.header):
        raise held_error()
    session.database.release()
    return game_page(loaded, is_live)
