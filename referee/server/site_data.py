"""What the file holds at one moment: which game an address means, and the pages that only a server has."""

from contextlib import suppress
from functools import cached_property
from urllib.parse import quote

from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from referee.journal.headers import GameSummary, Header
from referee.journal.snapshot import Snapshot
from referee.pages.frame import Page
from referee.server.hands import Seat, seats_in
from referee.text.language import _
from referee.tournament.model.clock import RoundClock
from referee.tournament.model.tournament import Tournament
from referee.tournament.store import Store
from referee.tournament.views.clock import ClockFace, clock_face
from referee.tournament.views.public import PublicEvent, held_part
from rulesets.errors import N_, InputError, RefereeError

_STATUS = {"open": N_("unfinished"), "over": N_("over"), "abandoned": N_("abandoned"), "damaged": N_("damaged")}
_MOST_ENDED = 200  # The list has this many ended games at most, and every unfinished one.

# A visitor is told one of these, by the error's code. The error's own message may quote a hand.
_TROUBLES = {
    "missing": N_("The referee's file is missing, or has no game yet."),
    "busy": N_("The referee's file is busy: another program is holding it."),
    "damaged": N_("The record is damaged. Ask the referee to run `verify`."),
    "foreign": N_("The referee's file is damaged, or was replaced by something else."),
    "newer": N_("This was written by a newer referee. Ask the referee to upgrade."),
    "cannot_open": N_("The referee's file cannot be opened."),
}


def in_path(name: str) -> str:
    """Quote a game's name for a URL. A browser takes . and .. for folders, so they get a space, which names ignore."""
    return quote(name + " " if name in (".", "..") else name, safe="")


def notice_page(code: str) -> tuple[Page, str]:
    """Return the page that stands in for one that cannot be made, and the reason."""
    trouble = _(_TROUBLES.get(code, N_("This page cannot be shown. Ask the referee to run `verify`.")))
    return Page("server/notice.html", _("Waiting for the referee"), {}), trouble


def held_page(name: str) -> Page:
    """Return the page that stands in for a table's while the standings are held."""
    return Page("server/held.html", name, {})


class SiteData:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.session = Session(Options(snapshot.path), kinds, snapshot)
        self.store = Store(self.session)
        self._seats: dict[int, list[Seat]] = {}

    @cached_property
    def games(self) -> dict[int, GameSummary]:
        """Return the games that are in no held round, by id. A log is checked only when its game is loaded."""
        listed = self.session.games.headers.listed(check_logs=False)
        return {game.header.id: game for game in listed if self.held(game.header) != "seats"}

    @cached_property
    def _tournament(self) -> Tournament | None:
        return self.store.find() if self.has_tournament else None

    def held(self, game: Header) -> str | None:
        """Tell whether a game's seats are held, or its result, or nothing."""
        return held_part(self._tournament, game) if game.round or game.is_retired else None

    def is_open(self, game: Header) -> bool:
        return game.id in self.games and self.games[game.id].status == "open"

    def clock(self, game: Header) -> ClockFace | None:
        """Return the clock of a table that is being played in this round, with any extra time that it has."""
        if not (game.round and self._tournament and game.name in self._tournament.tables and self.is_open(game)):
            return None
        return clock_face(RoundClock(self._tournament), game.name)

    @cached_property
    def has_tournament(self) -> bool:
        return self.session.games.headers.has_tournament()

    @cached_property
    def event(self) -> object:
        """Return all that the tournament's page depends on. A move at an open table leaves this unchanged."""
        tables = self.session.games.headers.listed(tables_only=True)
        results = [table.header.name if table.status == "open" else table for table in tables]
        return self.store.changes(), results

    def find(self, name: str | None) -> Header | None:
        """Return the named game, or with no name the one that a command would mean, or None."""
        with suppress(InputError):
            header = self.session.games.find(name)
            return None if self.held(header) == "seats" else header
        return None

    def seats(self, row: int) -> list[Seat]:
        if row not in self.games:
            return []
        if row not in self._seats:
            self._seats[row] = seats_in(self.session, self.games[row].header)
        return self._seats[row]

    def all_seats(self, *, only_unfinished: bool) -> list[Seat]:
        seats = []
        for row, game in self.games.items():
            if game.status == "open" or not only_unfinished:
                with suppress(RefereeError):  # One damaged game must not stop the others.
                    seats += self.seats(row)
        return seats

    def _public_games(self) -> list[GameSummary]:
        """Return the games that are not in a held round, each table with the result that the public may see."""
        listed = [game for game in self.session.games.headers.listed() if self.held(game.header) != "seats"]
        if not any(self.held(game.header) for game in listed):
            return listed
        event = PublicEvent(self.store)
        outcomes = {table.game: table.outcome for table in event.results}
        return [
            game._replace(status=event.states.get(game.header.name, "open"), outcome=outcomes.get(game.header.name))
            if self.held(game.header)
            else game
            for game in listed
        ]

    def list_page(self) -> Page:
        listed = self._public_games()
        unfinished = [game for game in listed if game.status == "open"]
        ended = [game for game in reversed(listed) if game.status != "open"]
        values = {
            "games": [_card(game) for game in unfinished + ended[:_MOST_ENDED]],
            "left_out": len(ended[_MOST_ENDED:]),
        }
        return Page("server/games.html", _("All games"), values)


def _card(game: GameSummary) -> dict[str, object]:
    header = game.header
    return {
        "row": header.id,
        "name": header.name,
        "path": "/game/" + in_path(header.name),
        "kind": _(kinds.title(header.kind)) if kinds.is_known(header.kind) else "",
        "status": _(_STATUS[game.status]),
        "is_open": game.status == "open",
        "players": game.players,
        "winners": list(game.outcome.winners) if game.outcome else [],
    }
