"""The cards in a file. No stored game depends on them: an entry holds its own copy of each card that it used."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, cast

from referee.journal import codec
from referee.journal.database import Database
from rulesets.errors import Text, Unreadable
from rulesets.packs import PackFormat, Printed
from rulesets.words import fold, unknown

SAMPLE = "sample"
REMEMBERED = ""  # in place of a pack's name


class Pack(NamedTuple):
    kind: str
    name: str
    cards: Sequence[Printed]
    about: str = ""


@cache
def pack_format(kind: str) -> PackFormat:
    return cast(PackFormat, import_module(f"rulesets.{kind}.pack"))


@cache
def _decoder(kind: str) -> Callable[[str], Any]:
    return codec.decoder(pack_format(kind).STORED)


class Library:
    def __init__(self, database: Database) -> None:
        self.database = database

    def _decode(self, kind: str, text: str) -> Any:
        try:
            return _decoder(kind)(text)
        except (ValueError, KeyError, TypeError) as error:
            raise self.database.damaged(Text("a card cannot be read")) from error

    def cards(self, kind: str, pack: str = REMEMBERED) -> list[Printed]:
        rows = self.database.read("SELECT card FROM cards WHERE kind = ? AND pack = ? ORDER BY id", (kind, pack))
        return [self._decode(kind, card) for (card,) in rows]

    def packs(self) -> list[tuple[str, str]]:
        """The kind and name of each, and of the remembered cards."""
        return self.database.read("SELECT DISTINCT kind, pack FROM cards ORDER BY kind, pack")

    def spelling(self, name: str) -> str:
        """A pack's name as it was first typed."""
        return next((pack for _kind, pack in self.packs() if fold(pack) == fold(name)), name)

    def put(self, kind: str, pack: str, cards: Iterable[Printed]) -> None:
        for card in cards:
            self.database.write(
                "INSERT INTO cards (kind, pack, key, card) VALUES (?, ?, ?, ?) ON CONFLICT (kind, pack, key) DO UPDATE "
                "SET card = excluded.card",
                (kind, pack, card.key, codec.encode(card)),
            )

    def remember(self, kind: str, cards: Iterable[Printed]) -> None:
        """Keep what was just typed, with what was known of the same cards before."""
        for card in cards:
            known = self.database.read(
                "SELECT card FROM cards WHERE kind = ? AND pack = ? AND key = ?", (kind, REMEMBERED, card.key)
            )
            self.put(
                kind, REMEMBERED, [pack_format(kind).merged(self._decode(kind, known[0][0]), card) if known else card]
            )

    def forget(self, kind: str, pack: str, cards: Iterable[Printed]) -> None:
        for card in cards:
            self.database.write("DELETE FROM cards WHERE kind = ? AND pack = ? AND key = ?", (kind, pack, card.key))

    def find_pack(self, kind: str, word: str) -> Pack:
        """The sample pack, a pack in this file, or a pack's own file."""
        from referee.cards.packs import read_pack, sample_pack

        if fold(word) == SAMPLE:
            return sample_pack(kind)
        if word and self.database.exists and (cards := self.cards(kind, name := self.spelling(word))):
            return Pack(kind, name, cards)
        if os.path.exists(word):
            return read_pack(word, kind)
        names = [pack for other, pack in self.packs() if pack and other == kind] if self.database.exists else []
        raise unknown(word, Text("pack or file"), [SAMPLE, *names])

    def freeze(self, cards: Sequence[Printed]) -> int:
        """A copy of a pack that never changes, shared by all the games that start with it."""
        text = codec.encode(cards)
        same = self.database.read("SELECT id FROM frozen WHERE cards = ?", (text,))
        return same[0][0] if same else self.database.write("INSERT INTO frozen (cards) VALUES (?)", (text,))

    def frozen(self, kind: str, pack: int | None) -> list[Printed]:
        rows = self.database.read("SELECT cards FROM frozen WHERE id = ?", (pack,))
        return self._decode(kind, rows[0][0]) if rows else []


def check_pack_name(name: str) -> None:
    if fold(name) == SAMPLE:
        raise Unreadable("bad_name", "The sample pack is built in and cannot change. Choose another name.")
