"""The cards in a file. No stored game depends on them: an entry holds its own copy of each card that it used."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from referee.journal.codec import Codec
from referee.journal.database import Database
from rulesets.errors import InputError, Text
from rulesets.packs import Card, PackFormat, Record
from rulesets.words import fold

T = TypeVar("T")

SAMPLE = "sample"
WILD = "wild"
REMEMBERED = ""  # Cards remembered from play have this as their pack's name.
_UNDECODABLE = (ValueError, KeyError, TypeError)


class Pack(NamedTuple):
    kind: str
    name: str
    cards: Sequence[Card]
    about: str = ""
    is_ours: bool = False  # The pack is built in, and is our own invention.


class Replaced(NamedTuple):
    """This is a value of a remembered card that changed when the card was typed again."""

    field: str
    old: object
    new: object


def _one_card(packs: PackFormat) -> Codec[Card]:
    return Codec(packs.STORED)


def _many_cards(packs: PackFormat) -> Codec[Sequence[Card]]:
    return Codec(packs.STORED)


def _decodes(codec: Codec[T], text: str) -> bool:
    try:
        codec.decode(text)
    except _UNDECODABLE:
        return False
    return True


def is_card(packs: PackFormat, stored: str) -> bool:
    return _decodes(_one_card(packs), stored)


def is_pack(packs: PackFormat, stored: str) -> bool:
    return _decodes(_many_cards(packs), stored)


class Library:
    def __init__(self, database: Database) -> None:
        self.database = database

    def _decode(self, codec: Codec[T], text: str) -> T:
        try:
            return codec.decode(text)
        except _UNDECODABLE as error:
            raise self.database.damaged(Text("a card cannot be read")) from error

    def _check_intact(self) -> None:
        """Check every card's checksum, since damage to a card's pack or key would otherwise only hide it."""
        self.database.check_no_row_is_lost("cards")
        is_intact = self.database.is_intact("cards")
        if self.database.is_first_look("cards") and self.database.read(f"SELECT 1 FROM cards WHERE NOT {is_intact}"):
            raise self.database.damaged(Text("a card cannot be read"))

    def _stored(self, where: str = "1", *values: object) -> list[tuple[str, str, str, str]]:
        """Return the kind, pack, key and JSON of each card."""
        self._check_intact()
        return self.database.read(
            f"SELECT kind, pack, key, card FROM cards NOT INDEXED WHERE {where} ORDER BY id", values
        )

    def put_stored(self, kind: str, pack: str, key: str, card: str) -> None:
        self.database.write(
            "INSERT INTO cards (kind, pack, key, card) VALUES (?, ?, ?, ?) ON CONFLICT (kind, pack, key) DO UPDATE "
            "SET card = excluded.card",
            (kind, pack, key, card),
        )
        ((row,),) = self.database.read(
            "SELECT id FROM cards WHERE kind = ? AND pack = ? AND key = ?", (kind, pack, key)
        )
        self.database.update_row_checksum("cards", row)

    def _frozen_text(self, pack: int) -> str:
        rows = self.database.read(
            f"SELECT cards FROM frozen WHERE id = ? AND {self.database.is_intact('frozen')}", (pack,)
        )
        if not rows:
            raise self.database.damaged(Text("a pack cannot be read"))
        return str(rows[0][0])

    def cards(self, packs: PackFormat, pack: str = REMEMBERED) -> list[Card]:
        rows = self._stored("kind = ? AND pack = ?", packs.KIND, pack)
        codec = _one_card(packs)
        return [self._decode(codec, card) for _kind, _pack, _key, card in rows]

    def packs(self) -> list[tuple[str, str]]:
        """Return the kind and name of each pack, including that of the remembered cards."""
        return sorted({(kind, pack) for kind, pack, _key, _card in self._stored()})

    def spelling(self, name: str) -> str:
        """Return a pack's name as it was first typed."""
        return next((pack for _kind, pack in self.packs() if fold(pack) == fold(name)), name)

    def put(self, packs: PackFormat, pack: str, cards: Iterable[Card]) -> None:
        for card in cards:
            self.put_stored(packs.KIND, pack, card.key, _one_card(packs).encode(card))

    def remember(self, packs: PackFormat, card: Card) -> list[Replaced]:
        """Keep what was just typed, with what was known of the same card before, and tell what that replaced."""
        self._check_intact()
        rows = self.database.read(
            "SELECT card FROM cards WHERE kind = ? AND pack = ? AND key = ?", (packs.KIND, REMEMBERED, card.key)
        )
        was: Record = {}
        if rows:
            known = self._decode(_one_card(packs), rows[0][0])
            was = known.record()
            card = packs.merged(known, card)
        self.put(packs, REMEMBERED, [card])
        now = card.record()
        return [
            Replaced(field, old, now.get(field))
            for field, old in was.items()
            if fold(str(old)) != fold(str(now.get(field)))
        ]

    def rows(self) -> dict[tuple[str, str, str], str]:
        """Return each card's JSON, by its kind of game, its pack and its key."""
        return {(kind, pack, key): card for kind, pack, key, card in self._stored()}

    def add_from(self, other: "Library") -> tuple[int, list[str]]:
        """Add the cards that only another file has. Return their number, and the keys of the cards that differ."""
        ours = self.rows()
        spellings = {fold(pack): pack for _kind, pack in self.packs()}
        added = 0
        differing = []
        for (kind, their_pack, key), card in other.rows().items():
            pack = spellings.get(fold(their_pack), their_pack)
            if (kind, pack, key) not in ours:
                self.put_stored(kind, pack, key, card)
                added += 1
            elif ours[kind, pack, key] != card:
                differing.append(key.replace(":", " ", 1))
        return added, differing

    def forget(self, pack: Pack) -> None:
        for card in pack.cards:
            self.database.write(
                "DELETE FROM cards WHERE kind = ? AND pack = ? AND key = ?", (pack.kind, pack.name, card.key)
            )

    def freeze(self, packs: PackFormat, cards: Sequence[Card]) -> int:
        """Store a copy of a pack that never changes, and return its id. Games that start with equal packs share one."""
        return self._freeze(_many_cards(packs).encode(cards))

    def freeze_from(self, other: "Library", pack: int | None) -> int | None:
        """Copy a frozen pack from another file, and return its id in this one."""
        return None if pack is None else self._freeze(other._frozen_text(pack))

    def _freeze(self, text: str) -> int:
        self.database.check_no_row_is_lost("frozen")  # Otherwise a new pack could take the id of a hidden one.
        if same := self.database.read(
            f"SELECT id FROM frozen WHERE cards = ? AND {self.database.is_intact('frozen')}", (text,)
        ):
            return int(same[0][0])
        pack = self.database.write("INSERT INTO frozen (cards) VALUES (?)", (text,))
        self.database.update_row_checksum("frozen", pack)
        return pack

    def frozen(self, packs: PackFormat, pack: int | None) -> list[Card]:
        return [] if pack is None else list(self._decode(_many_cards(packs), self._frozen_text(pack)))


def check_pack_name(name: str) -> None:
    if fold(name) == SAMPLE:
        raise InputError("bad_name", "The sample pack is built in and cannot change. Choose another name.")
