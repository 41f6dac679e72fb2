"""The replies that the server has given, so that a request which is sent again is not carried out again."""

import zlib

from referee.journal.database import Database
from referee.journal.format import FIRST_WITH_REPLIES
from rulesets.errors import Text

_MOST_KEPT = 10_000  # Each address keeps this many of its latest replies.


class Replies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, address: str, request: str) -> str | None:
        database = self._database
        rows = database.read(
            f"SELECT reply, {database.is_intact('replies')} FROM replies WHERE address = ? AND request = ?",
            (address, request),
        )
        for reply, is_intact in rows:
            if not is_intact:
                raise database.damaged(Text("a reply to a phone is not as it was written"))
            return zlib.decompress(reply).decode()
        return None

    def keep(self, address: str, request: str, reply: str) -> None:
        """Store a reply. Call this in the transaction that stores what the request has changed."""
        self.put_stored(address, request, zlib.compress(reply.encode()))
        self._database.write(
            "DELETE FROM replies WHERE id IN "
            "(SELECT id FROM replies WHERE address = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (address, _MOST_KEPT),
        )

    def put_stored(self, address: str, request: str, reply: bytes) -> None:
        row = self._database.write(
            "INSERT INTO replies (address, request, reply) VALUES (?, ?, ?)", (address, request, reply)
        )
        self._database.update_row_checksum("replies", row)

    def check(self) -> None:
        database = self._database
        if database.file_format < FIRST_WITH_REPLIES:
            return
        if database.read(f"SELECT 1 FROM replies WHERE NOT {database.is_intact('replies')} LIMIT 1"):
            raise database.damaged(Text("a reply to a phone is not as it was written"))
