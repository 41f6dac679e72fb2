"""The desk of a volunteer referee."""

from hashlib import blake2s
from typing import NamedTuple

from referee.framework.answer import Data
from referee.journal.headers import GameSummary
from referee.pages.frame import Page
from referee.server.phones.cards import GameCards, claim_words
from referee.server.site_data import SiteData
from referee.text.language import _
from referee.tournament.claims import waiting_claims
from referee.tournament.model.tournament import Tournament
from referee.tournament.views.clock import clock_face
from referee.tournament.views.page import round_heading
from referee.tournament.views.public import PublicEvent
from rulesets.words import command_line, fold

_MOST_ENDED = 5  # This many games from outside a tournament stay on the desk once over, for corrections.


class Attendee(NamedTuple):
    name: str
    anchor: str
    is_here: bool
    line: str  # This checks the player in, or takes that back.


def _attendees(tournament: Tournament) -> list[Attendee]:
    attendees = []
    for name in sorted({*tournament.active, *tournament.absent}, key=fold):
        is_here = tournament.has_check_in and name in tournament.checked_in
        line = command_line(["tournament", "checkin", name, *(["--off"] if is_here else [])])
        attendees.append(Attendee(name, blake2s(name.encode(), digest_size=5).hexdigest(), is_here, line))
    return attendees


def _event_values(contents: SiteData, event: PublicEvent) -> Data:
    tournament = event.seated
    clock = event.clock
    return {
        "progress": round_heading(tournament),
        "is_round_held": event.is_round_held,
        "revision": contents.store.revision,
        "has_clock": bool(tournament.settings.minutes and (tournament.round or event.is_round_held)),
        "clock": clock_face(clock),
        "is_clock_running": clock.is_running,
        "table_clocks": {game: clock_face(clock, game) for game in clock.extra},
        "has_check_in": tournament.has_check_in,
        "attendees": _attendees(tournament),
        "is_before_play": not tournament.round,
    }


def desk_page(contents: SiteData, cards: GameCards, name: str) -> Page:
    event = PublicEvent(contents.store) if contents.has_tournament else None
    claims = waiting_claims(contents.store)
    games = [game for game in contents.games.values() if not game.header.is_retired]
    games.sort(key=lambda game: not game.header.round)
    ended = [game for game in games if not game.header.round and game.status != "open"][-_MOST_ENDED:]

    def is_shown(game: GameSummary) -> bool:
        is_of_this_round = event is not None and game.header.name in event.seated.tables
        return is_of_this_round or game.status == "open" or game.header.name in claims or game in ended

    values = {
        "event": _event_values(contents, event) if event else None,
        "games": [cards.of(contents.session, game) for game in games if is_shown(game)],
        "claims": {game: claim_words(claim) for game, claim in claims.items()},
    }
    return Page("server/phones/desk.html", _("{name}'s desk", name=name), values)
