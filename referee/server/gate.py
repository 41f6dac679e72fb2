"""Carrying out what a phone sends: once, as its address, and with the reply stored beside the entry."""

import hashlib
import json
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from referee.api import open_file
from referee.commands.dispatch import is_unicode
from referee.framework.answer import Answer, refusal
from referee.framework.callers import Caller, ForbiddenError
from referee.framework.options import Options
from referee.games.common.secrets import keeping_secrets
from referee.journal.database import FAULTS, StorageError
from referee.journal.headers import DamagedGameError
from referee.journal.replies import Replies
from referee.server.addresses import Address, Addresses, Desk, Table
from referee.server.hands import Seat
from rulesets.errors import N_, InputError, RefereeError, Text

MOST_BYTES = 64 * 1024
_MOST_A_SECOND = 20
_LONGEST_ID = 200


class Order(NamedTuple):
    """This is the JSON of a request."""

    line: str
    id: str
    game: str | None = None
    revision: int | None = None


class Receipt(NamedTuple):
    status: int
    body: str


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and is_unicode(value)


def _parse_order(body: bytes) -> Order | None:
    try:
        order = Order(**json.loads(body))
    except (ValueError, TypeError, RecursionError):
        return None
    has_words = _is_text(order.line) and _is_text(order.id) and len(order.id) <= _LONGEST_ID
    has_game = order.game is None or _is_text(order.game)
    has_revision = order.revision is None or (type(order.revision) is int and order.revision >= 0)
    return order if has_words and has_game and has_revision else None


def _body(answer: Answer) -> str:
    fields = json.loads(answer.as_json())
    fields.pop("seed", None)  # A tournament's settings have the seed of its seating.
    return json.dumps({**fields, "text": answer.whole_text(), "exit_code": answer.code}, ensure_ascii=False)


def refused(status: int, problem: RefereeError) -> Receipt:
    return Receipt(status, _body(refusal(problem)))


def no_such_address() -> Receipt:
    return refused(
        404, InputError("no_address", "There is nothing at this address. Ask the referee for the right one.")
    )


def unavailable(code: str) -> Receipt:
    """Say that the file cannot be used. The error's own message would give its path."""
    problem = StorageError(code, "The referee's file cannot be used just now. Send this again, or tell the organiser.")
    return refused(503, problem)


class _Pace:
    """This counts the requests that were let in during the last second."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[tuple[float, str]] = deque()

    def admits(self, address: str) -> bool:
        with self._lock:
            now = time.monotonic()
            while self._recent and self._recent[0][0] <= now - 1:
                self._recent.popleft()
            if sum(other == address for _time, other in self._recent) >= _MOST_A_SECOND:
                return False
            self._recent.append((now, address))
            return True


class Gate:
    def __init__(self, path: str, game: str | None, addresses: Addresses, tell: Callable[[Text], None]) -> None:
        self._file = open_file(path, "en")
        self._session = self._file.session
        self._game = game  # A desk means the game that -t names, unless it names another.
        self._addresses = addresses
        self._tell = tell
        self._pace = _Pace()
        self._lock = threading.Lock()
        if addresses.offer.takes_entries:
            self._recover()

    def _recover(self) -> None:
        """Roll back a write that was cut off when the server last ended. The pages only read, so they cannot."""
        with suppress(StorageError, *FAULTS):
            self._session.database.begin()
        self._session.database.stop_reading()

    def post(self, kind: str, row: int | None, secret: str, body: bytes) -> Receipt:
        """Answer a request to the address with these parts, in the language in force."""
        address_id = hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]
        if not self._pace.admits(address_id):
            return refused(429, InputError("too_fast", "This address is sending too fast. Send it again in a second."))
        database = self._session.database
        with self._lock:
            try:
                return self._admit(lambda: self._addresses.find(self._session, kind, row, secret), address_id, body)
            except ForbiddenError as problem:
                return refused(403, problem)
            except RefereeError as problem:
                return unavailable(problem.code)
            except FAULTS as error:
                return unavailable(database.fault(error).code)
            finally:
                database.stop_reading()

    def _admit(self, find: Callable[[], Address | None], address_id: str, body: bytes) -> Receipt:
        address = find()
        if not address:
            return no_such_address()
        caller = self._caller(address)
        order = _parse_order(body)
        if not order:
            cause = N_("Send a JSON object with `line` and `id`, and if you wish `game` and `revision`.")
            return refused(400, InputError("bad_request", cause))
        database = self._session.database
        database.begin(write=True)  # This refuses a missing file, which a transaction alone would make.
        try:
            if find() != address:  # The table was seated afresh while this waited for its turn.
                return no_such_address()
            return Receipt(200, self._once(caller, address_id, order))
        finally:
            database.rollback()

    def _caller(self, address: Address) -> Caller:
        match address:
            case Desk():
                return Caller("desk", address.name)
            case Table():
                return Caller("table", address.game, address.game)
            case Seat() if self._addresses.offer.play:
                return Caller("hand", address.player, address.game)
        raise ForbiddenError(N_("This address only shows a page. It takes no entries."))

    def _once(self, caller: Caller, address_id: str, order: Order) -> str:
        database = self._session.database
        replies = Replies(database)
        if reply := replies.find(address_id, order.id):
            return reply
        news = database.news.copy()  # It names paths, so it is for the organiser.
        database.news.clear()
        with self._file.transaction(), keeping_secrets():
            reply = _body(self._run(caller, order))
            replies.keep(address_id, order.id, reply)
        for item in news:
            self._tell(item)
        return reply

    def _run(self, caller: Caller, order: Order) -> Answer:
        """Return the command's answer or its refusal. What is raised is not kept as the request's reply."""
        self._session.caller = caller
        defaults = Options(game=order.game or caller.game or self._game, if_revision=order.revision)
        try:
            replies = list(self._file.replies_to(order.line, defaults))
        except ForbiddenError:
            raise
        except RefereeError as problem:
            if isinstance(problem, StorageError) and not isinstance(problem, DamagedGameError):
                raise
            return refusal(problem)
        return replies[-1].answer if replies else refusal(InputError("usage", "The line has no command."))
