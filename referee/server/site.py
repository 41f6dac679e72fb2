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
from referee.server.contents import Contents, in_path, notice_page
from referee.server.following import Follower
from referee.server.hands import KeyFile
from referee.text.language import get_language
from referee.tournament.views.printouts import tournament_page
from rulesets.errors import RefereeError, Text

_MOST_KEPT = 1000  # This many documents are cached, of about 10 kB each.


class Document(NamedTuple):
    status: int
    zipped: bytes
    etag: str


class _Kept(NamedTuple):
    version: object  # The document is made again when this changes.
    document: Document


class Extras(NamedTuple):
    """These are the values that served.html puts around a page."""

    has_tournament: bool = False  # The page links to the tournament.
    has_others: bool = False  # The page links to the list of games.
    follow: str = ""  # This address goes on showing the game, whatever `/` comes to show.
    is_replaced: bool = False


def _document(page: Page, extras: Extras, trouble: str = "") -> Document:
    served = page._replace(values={**page.values, "served_template": page.template, "room": extras})
    body = html(served, Live(is_served=True, trouble=trouble), wrapper="server/served.html").encode(errors="replace")
    return Document(503 if trouble else 200, gzip.compress(body, 5), hashlib.sha256(body).hexdigest()[:24])


def _notice(code: str, extras: Extras) -> Document:
    page, trouble = notice_page(code)
    return _document(page, extras, trouble)


class Site:
    """The site has a method for each address.

    It returns None if nothing is there, and raises if the file is unusable.
    """

    def __init__(self, path: str, game: str | None, key_file: KeyFile | None, tell: Callable[[Text], None]) -> None:
        self._game = game  # This is the game that -t names.
        self._key_file = key_file
        self._follower = Follower(path, tell)
        self._turn = threading.Lock()
        self._contents: Contents | None = None
        self._kept: dict[Hashable, _Kept] = {}  # The least recently used document is first.

    @contextmanager
    def contents(self) -> Iterator[Contents]:
        """Yield the file's current data.

        Threads take turns, so those that want one page wait while the first makes it.
        """
        with self._turn:
            snapshot = self._follower.current()
            if not self._contents or self._contents.snapshot is not snapshot:
                self._contents = Contents(snapshot)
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
                return self._page("tournament", contents.event, lambda: tournament_page(contents.store), Extras())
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

    def hand(self, row: int, secret: str) -> Document | None:
        key = self._key_file.read() if self._key_file else None
        if not key:
            return None
        with self.contents() as contents:
            for seat in contents.seats(row):
                if seat.is_opened_by(secret, key):
                    game = contents.session.load(contents.games[row].header)
                    return self._page(seat, game.header, partial(hand_page, game, seat.player), Extras())
        return None

    def notice(self, code: str) -> Document:
        with self._turn:
            return self._keep("notice", code, lambda: _notice(code, Extras()))

    def _game_document(self, contents: Contents, header: Header, *, is_followed: bool = False) -> Document:
        extras = Extras(
            has_tournament=contents.has_tournament and not self._game,
            has_others=len(contents.games) > 1,
            follow="/follow/" + in_path(header.name) if is_followed else "",
        )
        subject = (header.id, is_followed)
        try:
            game = contents.session.load(header)  # Loading finds any damage that the header does not show.
        except RefereeError as problem:
            return self._keep(subject, (problem.code, extras), partial(_notice, problem.code, extras))
        return self._page(subject, header, lambda: game_page(game, is_live=True), extras)

    def _list_document(self, contents: Contents) -> Document:
        return self._page("games", contents.snapshot.stamp, contents.list_page, Extras())

    def _page(self, subject: Hashable, version: object, make: Callable[[], Page], extras: Extras) -> Document:
        extras = extras._replace(is_replaced=self._follower.is_just_replaced)

        def render() -> Document:
            try:
                return _document(make(), extras)
            except RefereeError as problem:
                return _notice(problem.code, Extras(has_others=True))

        return self._keep(subject, (version, extras), render)

    def _keep(self, subject: Hashable, version: object, render: Callable[[], Document]) -> Document:
        key = (subject, get_language())
        kept = self._kept.pop(key, None)
        if not kept or kept.version != version:
            kept = _Kept(version, render())
        self._kept[key] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return kept.document
