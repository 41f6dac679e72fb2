"""Secret addresses. None is stored: each is worked out again from the key and from what it opens.

/desk/SECRET    /slips/SECRET    /table/3/SECRET    /hand/3/SECRET       3 is the game's row
"""

import hmac
from typing import NamedTuple

from referee.framework.session import Session
from referee.framework.terminal import Offer
from referee.journal.headers import GameSummary
from referee.server.hands import Seat, opening_time, seats_in
from referee.server.keys import Key, KeyFile
from referee.tournament.store import store_of
from referee.tournament.views.public import held_part
from rulesets.words import fold


class Desk(NamedTuple):
    name: str


class Slips(NamedTuple):
    """This is the organiser's page of score slips, which has the address of each table."""


class Table(NamedTuple):
    """Every field goes into the secret, so a later table of the same name has another address."""

    row: int
    game: str
    opened_at: str
    players: tuple[str, ...]


Address = Desk | Slips | Table | Seat


def holder_of(address: Address) -> str:
    """Return the name by which the organiser shows or revokes an address."""
    match address:
        case Desk():
            return address.name
        case Slips():
            return "slips"
        case Table():
            return address.game
        case Seat():
            return address.player


def _path(address: Address, key: Key) -> str:
    holder = holder_of(address)
    match address:
        case Desk():
            return "/desk/" + key.secret(holder, ("desk", fold(address.name)))
        case Slips():
            return "/slips/" + key.secret(holder, ("slips",))
        case Table():
            return f"/table/{address.row}/" + key.secret(holder, ("table", *address))
        case Seat():
            return f"/hand/{address.row}/" + key.secret(holder, address)


def _table(session: Session, game: GameSummary) -> Table:
    header = game.header
    return Table(header.id, header.name, opening_time(session, header), tuple(sorted(game.players)))


def _is_held(session: Session, game: GameSummary) -> bool:
    return bool(game.header.round) and held_part(store_of(session).find(), game.header) == "seats"


class Addresses:
    """These are the addresses that one run of the server gives out."""

    def __init__(self, file: str, offer: Offer) -> None:
        self.offer = offer
        self.key_file = KeyFile(file)

    def path(self, address: Address) -> str:
        return _path(address, self.key_file.read_or_make())

    def desks(self) -> list[Desk]:
        return [Desk(name) for name in self.offer.desks]

    def tables(self, session: Session) -> list[Table]:
        """Return the tables of every round that is not held."""
        games = session.games.headers.listed(check_logs=False, tables_only=True) if self.offer.slips else []
        return [_table(session, game) for game in games if game.header.is_intact and not _is_held(session, game)]

    def find(self, session: Session, kind: str, row: int | None, secret: str) -> Address | None:
        """Return what a path opens, given its parts."""
        key = self.key_file.read()
        if not key:
            return None
        for address in self._candidates(session, kind, row):
            expected = _path(address, key).rpartition("/")[2]
            if hmac.compare_digest(expected.encode(), secret.encode(errors="replace")):
                return address
        return None

    def _candidates(self, session: Session, kind: str, row: int | None) -> list[Address]:
        offer = self.offer
        if kind == "desk":
            return [*self.desks()]
        if kind == "slips":
            return [Slips()] if offer.slips else []
        is_offered = offer.slips if kind == "table" else offer.has_hands
        game = session.games.headers.in_row(row) if is_offered and row else None
        if not game or _is_held(session, game):
            return []
        if kind == "hand":
            return [*seats_in(session, game.header)]
        return [_table(session, game)] if game.header.round and game.header.is_intact else []
