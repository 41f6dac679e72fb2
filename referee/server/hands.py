"""Private addresses. None is stored: each is worked out again from the key and the seat.

/hand/3/SECRET      3 is the game's row;  SECRET = HMAC(key, that game, its deal, the seat, who sits in it)
"""

import hmac
import json
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from typing import NamedTuple

from referee.framework.session import Session
from referee.journal.database import StorageError
from referee.journal.headers import Header
from rulesets.dealing import DealOut

_KEY_BYTES = 32
_SECRET_BYTES = 18  # More would make a QR code too tall for 24 lines.


class Seat(NamedTuple):
    """This is a person's seat. Every field goes into the secret, so a new name, order or deal ends the old address."""

    row: int
    game: str
    opened_at: str  # This tells a game from its namesake in a file that was made again.
    seed: str
    number: int
    player: str

    def secret(self, key: bytes) -> str:
        digest = hmac.digest(key, json.dumps(self).encode(), "sha256")
        return urlsafe_b64encode(digest[:_SECRET_BYTES]).decode()

    def path(self, key: bytes) -> str:
        return f"/hand/{self.row}/{self.secret(key)}"

    def is_opened_by(self, secret: str, key: bytes) -> bool:
        return hmac.compare_digest(self.secret(key).encode(), secret.encode(errors="replace"))


def seats_in(session: Session, header: Header) -> list[Seat]:
    """Return the seats of the people in a dealt game. Any other game has none."""
    game = session.load(header)
    if not any(isinstance(entry.action, DealOut) for entry in game.entries):  # This check saves a replay.
        return []
    state = game.position.state
    if not (state.dealt and state.dealt.deal_out):
        return []
    ((opened_at,),) = session.database.read("SELECT at FROM changes WHERE game = ? ORDER BY id LIMIT 1", (header.id,))
    bots = {bot.player for bot in state.dealt.bots}
    return [
        Seat(header.id, header.name, str(opened_at), state.dealt.deal_out.seed, number, player)
        for number, player in enumerate(state.seats, 1)
        if player not in bots
    ]


class KeyFile:
    """The key is read from its file each time, so that deleting the file takes effect at once."""

    def __init__(self, file: str) -> None:
        self.path = file + ".key"

    def read(self) -> bytes | None:
        with suppress(OSError, ValueError), open(self.path, encoding="ascii") as file:
            key = bytes.fromhex(file.read(4 * _KEY_BYTES))
            if len(key) == _KEY_BYTES:
                return key
        return None

    def read_or_make(self) -> bytes:
        try:
            with suppress(FileExistsError), open(self.path, "x", encoding="ascii", opener=_for_owner_only) as file:
                file.write(secrets.token_hex(_KEY_BYTES) + "\n")
        except OSError as error:
            raise StorageError(
                "read_only",
                "--hands keeps its key in {path}, which cannot be written: {cause}.",
                path=self.path,
                cause=error.strerror,
            ) from None
        if key := self.read():
            return key
        raise StorageError(
            "bad_key", "{path} cannot be read as a key. Move it away, and --hands makes a new one.", path=self.path
        )


def _for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
