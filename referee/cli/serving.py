"""One run of `serve`: what is checked at the start, what is printed, and the wait for Ctrl-C."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from referee.cli.output import fitted, show, write
from referee.framework.answer import Reply, said
from referee.framework.options import from_environment
from referee.framework.session import Session
from referee.framework.terminal import Offer
from referee.journal.database import StorageError
from referee.server import network
from referee.server.addresses import Address, Addresses, Desk, Slips, Table, holder_of
from referee.server.app import make_app
from referee.server.following import waiting
from referee.server.hands import Seat
from referee.server.site import Site
from referee.server.terminal import AddressPicker, connection_advice, qr_code
from referee.text.language import _, get_language, render, set_language
from rulesets.errors import Text
from rulesets.words import fold, pick, spellings

_PASSING = ("missing", "busy")  # troubles that are waited out, even at the start


def _say(text: str) -> None:
    write(sys.stdout, fitted(text) + "\n", flush=True)


class Serving:
    def __init__(self, session: Session, offer: Offer, *, lan: bool) -> None:
        self._session = session
        self._lan = lan
        self._language = get_language()
        self._offer = offer
        self._has_secrets = offer.takes_entries or offer.has_hands
        self._addresses = Addresses(session.database.path, offer)
        self._site = Site(session.database.path, session.using, self._addresses, self._tell)
        self._is_started = False
        self._url = ""

    def run(self, port: int, revoked: Sequence[str]) -> None:
        trouble = self._check_file()
        holders = list(map(self._holder, revoked))
        listener = network.listen(port, lan=self._lan)
        port = listener.getsockname()[1]
        urls = [f"http://{host}:{port}/" for host in network.lan_addresses()] if self._lan else []
        self._url = urls[0] if urls else f"http://{network.LOOPBACK}:{port}/"
        if self._has_secrets:
            self._addresses.key_file.read_or_make()
        news = list(map(self._revoke, holders))
        is_chosen = self._session.options.language or from_environment().language
        network.start(make_app(self._site, self._language if is_chosen else None, self._language, self._tell), listener)
        with suppress(KeyboardInterrupt):
            self._announce(urls, news)
            self._is_started = True
            if trouble:
                self._tell(waiting(trouble))
            if self._has_picker:
                AddressPicker(partial(self._given_out, only_in_play=True), self._url_of, self._revoke, _say).run()
            self._keep_watch()
        if sys.stdout.isatty():
            _say("")  # after the ^C

    @property
    def _has_picker(self) -> bool:
        is_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        return self._has_secrets and is_terminal and not self._session.options.json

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

    def _given_out(self, *, only_in_play: bool) -> list[Address]:
        """Return the addresses that the file has just now. A missing or busy file has only desks."""
        addresses: list[Address] = [*self._addresses.desks()]
        if self._offer.slips:
            addresses.append(Slips())
        with suppress(StorageError), self._site.contents() as contents:
            addresses += self._addresses.tables(contents.session)
            game = self._session.using if only_in_play else None
            seats = contents.all_seats(only_unfinished=only_in_play and not game) if self._offer.has_hands else []
            addresses += [seat for seat in seats if not game or fold(seat.game) == fold(game)]
        return addresses

    def _url_of(self, address: Address) -> str:
        return self._url.rstrip("/") + self._addresses.path(address)

    def _holder(self, word: str) -> str:
        holders = tuple(dict.fromkeys(map(holder_of, self._given_out(only_in_play=False))))
        return pick(word, Text("name"), spellings(holders), prefix=False)

    def _revoke(self, word: str) -> Text:
        name = self._holder(word)
        self._addresses.key_file.revoke(name)
        return Text("The old address of {name} no longer works. Give them the new one.", name=name)

    def _urls(self) -> dict[str, object]:
        desks: dict[str, str] = {}
        tables: dict[str, str] = {}
        hands: dict[str, dict[str, str]] = {}
        slips = None
        for address in self._given_out(only_in_play=False):
            url = self._url_of(address)
            match address:
                case Desk():
                    desks[address.name] = url
                case Slips():
                    slips = url
                case Table():
                    tables[address.game] = url
                case Seat():
                    hands.setdefault(address.game, {})[address.player] = url
        return {"desks": desks, "tables": tables, "hands": hands, "slips": slips}

    def _announce(self, urls: list[str], news: list[Text]) -> None:
        lines = [_("Serving at {url} until Ctrl-C.", url=self._url), *connection_advice(urls, lan=self._lan)]
        lines += map(render, news)
        if self._has_secrets and not self._has_picker:
            lines.append(_("Private addresses are shown only on a terminal, or with --json."))
        elif self._offer.slips:
            lines.append(_("Type `slips` for the page of score slips to print, with each table's code."))
        is_json = self._session.options.json
        if sys.stdout.isatty() and not is_json:
            if sys.platform == "win32":
                os.system("")  # which makes an older console obey escape codes
            write(sys.stdout, qr_code(self._url) + "\n")
        private = self._urls() if is_json else {}
        show([Reply(said(lambda: "\n".join(lines), url=self._url, **private), is_json, self._language)])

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
