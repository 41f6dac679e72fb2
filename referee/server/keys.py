"""The key from which every secret address is worked out, and the names whose addresses have been revoked.

The file has the key on its first line, and then a line for each revocation.
"""

import hmac
import json
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from typing import NamedTuple

from referee.journal.database import StorageError
from rulesets.words import fold

_KEY_BYTES = 32
_SECRET_BYTES = 18  # More would make a QR code too tall for 24 lines.


class Key(NamedTuple):
    key: bytes
    revoked: list[str]

    def secret(self, holder: str, subject: tuple[object, ...]) -> str:
        """Return the secret for a subject. Each revocation of its holder's name gives another."""
        revocations = self.revoked.count(fold(holder))
        message = json.dumps([*subject, revocations] if revocations else subject)
        digest = hmac.digest(self.key, message.encode(), "sha256")
        return urlsafe_b64encode(digest[:_SECRET_BYTES]).decode()


class KeyFile:
    """The key is read from its file each time, so that deleting the file takes effect at once."""

    def __init__(self, file: str) -> None:
        self.path = file + ".key"

    def read(self) -> Key | None:
        with suppress(OSError, ValueError), open(self.path, encoding="ascii") as file:
            key = bytes.fromhex(file.readline(4 * _KEY_BYTES))
            if len(key) == _KEY_BYTES:
                return Key(key, [json.loads(line) for line in file if line.strip()])
        return None

    def read_or_make(self) -> Key:
        with suppress(FileExistsError):
            self._write("x", secrets.token_hex(_KEY_BYTES))
        if key := self.read():
            return key
        raise StorageError(
            "bad_key", "{path} cannot be read as a key. Move it away, and `serve` makes a new one.", path=self.path
        )

    def revoke(self, holder: str) -> None:
        self.read_or_make()
        self._write("a", json.dumps(fold(holder)))

    def _write(self, mode: str, line: str) -> None:
        try:
            with open(self.path, mode, encoding="ascii", opener=_for_owner_only) as file:
                file.write(line + "\n")
                file.flush()
                os.fsync(file.fileno())
        except FileExistsError:
            raise
        except OSError as error:
            raise StorageError(
                "read_only",
                "`serve` keeps the key of its addresses in {path}, which cannot be written: {cause}.",
                path=self.path,
                cause=error.strerror,
            ) from None


def _for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
