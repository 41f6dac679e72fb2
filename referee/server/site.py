"""The page at each address, made once however many ask for it.

    the file ──(if it has changed)──> a snapshot ──(if this page has)──> a Document, kept for each language

A game's pages outlast the changes to other games, since its header has the checksum of all that they show.
"""

import gzip
import hashlib
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from referee.games.common.page import game_page, hand_page
from referee.journal.database import FAULTS
from referee.journal.headers import Header
from referee.pages.frame import Live, Page, html
from referee.server.addresses import Addresses, Desk, Table
from referee.server.following import Follower
from referee.server.gate import Gate
from referee.server.hands import Seat
from referee.server.phones.cards import GameCards
from referee.server.phones.desk import desk_page
from referee.server.phones.hand import playing_page
from referee.server.phones.table import slips_page, table_page
from referee.server.site_data import SiteData, held_page, in_path, notice_page
from referee.text.language import get_language
from referee.tournament.views.clock import ClockFace
from referee.tournament.views.page import tournament_page
from rulesets.errors import RefereeError, Text

_MOST_CACHED = 1000  # This many documents are cached, of about 10 kB each.


class Document(NamedTuple):
    status: int
    zipped: bytes
    etag: str


class _Cached(NamedTuple):
    version: object  # The document is made again when this changes.
    document: Document


class Navigation(NamedTuple):
    """These are the values that served.html puts around a page."""

    has_tournament: bool = False  # The page links to the tournament.
    has_others: bool = False  # The page links to the list of games.
    follow: str = ""  # This address goes on showing the game, whatever `/` comes to show.
    has_ended: bool = False  # The followed game has ended.
    has_successor: bool = False  # `/` now shows something other than the followed game.
    is_table: bool = False  # The page is of a tournament's table, so it may come to have a clock.
    clock: ClockFace | None = None
    is_replaced: bool = False


def _packed(text: str, status: int = 200) -> Document:
    body = text.encode(errors="replace")
    return Document(status, gzip.compress(body, 5), hashlib.sha256(body).hexdigest()[:24])


def _document(page: Page, navigation: Navigation, trouble: str = "") -> Document:
    served = page._replace(values={**page.values, "served_template": page.template, "room": navigation})
    text = html(served, Live(is_served=True, trouble=trouble), wrapper="server/served.html")
    return _packed(text, 503 if trouble else 200)


def _notice(code: str, navigation: Navigation) -> Document:
    page, trouble = notice_page(code)
    return _document(page, navigation, trouble)


class Site:
    """The site has a method for each address.

    It returns None if nothing is there, and raises if the file is unusable.
    """

    def __init__(self, path: str, game: str | None, addresses: Addresses, tell: Callable[[Text], None]) -> None:
        self._game = game  # This is the game that -t names.
        self.addresses = addresses
        self.gate = Gate(path, game, addresses, tell)
        self._follower = Follower(path, tell)
        self._lock = threading.Lock()
        self._contents: SiteData | None = None
        self._cards = GameCards()
        self._cache: dict[Hashable, _Cached] = {}  # The least recently used document is first.

    @contextmanager
    def contents(self) -> Iterator[SiteData]:
        """Yield the file's current data.

        Threads take turns, so those that want one page wait while the first makes it.
        """
        with self._lock:
            snapshot = self._follower.current()
            if not self._contents or self._contents.snapshot is not snapshot:
                self._contents = SiteData(snapshot)
            try:
                yield self._contents
            except FAULTS as error:
                raise snapshot.fault(error) from None

    def front(self, followed: str | None = None) -> Document:
        with self.contents() as contents:
            if followed and (header := contents.find(followed)):
                return self._game_document(contents, header, is_followed=True)
            if self._game and (header := contents.find(self._game)):
                return self._game_document(contents, header)
            if contents.has_tournament:
                return self._page("tournament", contents.event, lambda: tournament_page(contents.store), Navigation())
            if not self._game and (header := contents.find(None)):
                return self._game_document(contents, header, is_followed=True)
            return self._list_document(contents)

    def games(self) -> Document:
        with self.contents() as contents:
            return self._list_document(contents)

    def game(self, name: str) -> Document | None:
        with self.contents() as contents:
            header = contents.find(name)
            return self._game_document(contents, header) if header else None

    def hand(self, row: int, secret: str, menu: str) -> Document | None:
        if not self.addresses.offer.has_hands:
            return None
        with self.contents() as contents:
            seat = self.addresses.find(contents.session, "hand", row, secret)
            if not isinstance(seat, Seat):
                return None
            summary = contents.games[row]
            if contents.held(summary.header) and summary.status != "open":  # Play needs the hand until then.
                return self._page(seat, "held", partial(held_page, summary.header.name), Navigation())
            game = contents.session.load(summary.header)
            navigation = Navigation(is_table=bool(game.header.round), clock=contents.clock(game.header))
            if self.addresses.offer.play:
                return self._page(seat, (game.header, menu), partial(playing_page, game, seat.player, menu), navigation)
            return self._page(seat, game.header, partial(hand_page, game, seat.player), navigation)

    def desk(self, secret: str) -> Document | None:
        if not self.addresses.offer.desks:
            return None
        with self.contents() as contents:
            desk = self.addresses.find(contents.session, "desk", None, secret)
            if not isinstance(desk, Desk):
                return None
            make = partial(desk_page, contents, self._cards, desk.name)
            return self._page(desk, contents.snapshot.stamp, make, Navigation())

    def table(self, row: int, secret: str) -> Document | None:
        if not self.addresses.offer.slips:
            return None
        with self.contents() as contents:
            table = self.addresses.find(contents.session, "table", row, secret)
            if not isinstance(table, Table):
                return None
            page = table_page(contents, self._cards, table)
            clock = contents.clock(contents.games[row].header)
            navigation = Navigation(has_tournament=not self._game, is_table=True, clock=clock)
            return self._page(table, page, lambda: page, navigation)

    def slips(self, secret: str, origin: str) -> Document | None:
        if not self.addresses.offer.slips:
            return None
        with self.contents() as contents:
            if self.addresses.find(contents.session, "slips", None, secret) is None:
                return None
            return _packed(html(slips_page(contents, self.addresses, origin)))

    def notice(self, code: str) -> Document:
        with self._lock:
            return self._cached("notice", code, lambda: _notice(code, Navigation()))

    def _game_document(self, contents: SiteData, header: Header, *, is_followed: bool = False) -> Document:
        navigation = Navigation(
            has_tournament=contents.has_tournament and not self._game,
            has_others=len(contents.games) > 1,
            is_table=bool(header.round),
            clock=contents.clock(header),
        )
        if is_followed:
            navigation = navigation._replace(
                follow="/follow/" + in_path(header.name),
                has_ended=not contents.is_open(header),
                has_successor=navigation.has_tournament or contents.find(self._game) != header,
            )
        subject = (header.id, is_followed)
        if contents.held(header):
            navigation = navigation._replace(clock=None, has_ended=False)  # These would tell of a result.
            return self._page(subject, ("held", header.name), partial(held_page, header.name), navigation)
        try:
            game = contents.session.load(header)  # Loading finds any damage that the header does not show.
        except RefereeError as problem:
            return self._cached(subject, (problem.code, navigation), partial(_notice, problem.code, navigation))
        return self._page(subject, header, lambda: game_page(game, is_live=True), navigation)

    def _list_document(self, contents: SiteData) -> Document:
        return self._page("games", contents.snapshot.stamp, contents.list_page, Navigation())

    def _page(self, subject: Hashable, version: object, make: Callable[[], Page], navigation: Navigation) -> Document:
        navigation = navigation._replace(is_replaced=self._follower.is_just_replaced)

        def render() -> Document:
            try:
                return _document(make(), navigation)
            except RefereeError as problem:
                return _notice(problem.code, Navigation(has_others=True))

        return self._cached(subject, (version, navigation), render)

    def _cached(self, subject: Hashable, version: object, render: Callable[[], Document]) -> Document:
        key = (subject, get_language())
        kept = self._cache.pop(key, None)
        if not kept or kept.version != version:
            kept = _Cached(version, render())
        self._cache[key] = kept
        if len(self._cache) > _MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        return kept.document
