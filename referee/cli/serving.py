"""One run of `serve`: what is checked at the start, what is printed, and the wait for Ctrl-C."""

import os
import sys
import time
from contextlib import suppress

from referee.cli.output import fitted, show, write
from referee.framework.answer import Reply, said
from referee.framework.options import from_environment
from referee.framework.session import Session
from referee.journal.database import StorageError
from referee.server import network
from referee.server.app import make_app
from referee.server.following import waiting
from referee.server.hands import KeyFile, Seat
from referee.server.site import Site
from referee.server.terminal import HandPicker, connection_advice, qr_code
from referee.text.language import _, get_language, render, set_language
from rulesets.errors import Text
from rulesets.words import fold

_PASSING = ("missing", "busy")  # troubles that are waited out, even at the start


def _say(text: str) -> None:
    write(sys.stdout, fitted(text) + "\n", flush=True)


class Serving:
    def __init__(self, session: Session, *, lan: bool, hands: bool) -> None:
        self._session = session
        self._lan = lan
        self._language = get_language()
        self._key_file = KeyFile(session.database.path) if hands else None
        self._site = Site(session.database.path, session.using, self._key_file, self._tell)
        self._is_started = False
        self._url = ""

    def run(self, port: int) -> None:
        trouble = self._check_file()
        listener = network.listen(port, lan=self._lan)
        port = listener.getsockname()[1]
        urls = [f"http://{host}:{port}/" for host in network.lan_addresses()] if self._lan else []
        self._url = urls[0] if urls else f"http://{network.LOOPBACK}:{port}/"
        hands = self._hands()
        is_chosen = self._session.options.language or from_environment().language
        network.start(make_app(self._site, self._language if is_chosen else None, self._language, self._tell), listener)
        with suppress(KeyboardInterrupt):
            self._announce(urls, hands)
            self._is_started = True
            if trouble:
                self._tell(waiting(trouble))
            if self._has_picker:
                HandPicker(self._seats_in_play, self._address_of, _say).run()
            self._keep_watch()
        if sys.stdout.isatty():
            _say("")  # after the ^C

    @property
    def _has_picker(self) -> bool:
        is_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        return bool(self._key_file) and is_terminal and not self._session.options.json

    def _check_file(self) -> StorageError | None:
        """Refuse what waiting will not mend, and return what it may."""
        database = self._session.database
        if not os.path.isdir(os.path.dirname(os.path.abspath(database.path))):
            raise database.cannot_open()
        try:
            with self._site.contents() as contents:
                if self._session.using:
                    contents.session.games.find(self._session.using)
        except StorageError as trouble:
            if trouble.code not in _PASSING:
                raise
            return trouble
        return None

    def _hands(self) -> dict[str, dict[str, str]]:
        hands: dict[str, dict[str, str]] = {}
        if not self._key_file:
            return hands
        key = self._key_file.read_or_make()
        if self._session.options.json:
            with suppress(StorageError), self._site.contents() as contents:
                for seat in contents.all_seats(only_unfinished=False):
                    hands.setdefault(seat.game, {})[seat.player] = self._url.rstrip("/") + seat.path(key)
        return hands

    def _seats_in_play(self) -> list[Seat]:
        game = self._session.using
        with self._site.contents() as contents:
            seats = contents.all_seats(only_unfinished=not game)
        return [seat for seat in seats if not game or fold(seat.game) == fold(game)]

    def _address_of(self, seat: Seat) -> str:
        assert self._key_file
        return self._url.rstrip("/") + seat.path(self._key_file.read_or_make())

    def _announce(self, urls: list[str], hands: dict[str, dict[str, str]]) -> None:
        lines = [_("Serving at {url} until Ctrl-C.", url=self._url), *connection_advice(urls, lan=self._lan)]
        if self._key_file and not self._has_picker:
            lines.append(_("Private addresses are shown only on a terminal, or with --json."))
        is_json = self._session.options.json
        if sys.stdout.isatty() and not is_json:
            if sys.platform == "win32":
                os.system("")  # which makes an older console obey escape codes
            write(sys.stdout, qr_code(self._url) + "\n")
        show([Reply(said(lambda: "\n".join(lines), url=self._url, hands=hands), is_json, self._language)])

    def _keep_watch(self) -> None:
        """Look at the file every second, so that the referee hears of trouble even while no page is open."""
        while True:
            time.sleep(1)
            with suppress(StorageError), self._site.contents():
                pass

    def _tell(self, news: Text) -> None:
        """Print news in the referee's language, though a visitor's request may have brought it up."""
        if not self._is_started:
            return
        visitors = get_language()
        set_language(self._language)
        with suppress(OSError):
            write(sys.stderr, render(news) + "\n", flush=True)
        set_language(visitors)
