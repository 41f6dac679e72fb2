"""What any game's cards have in common: being written as records, and found by name."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from rulesets.errors import Text, Unreadable
from rulesets.words import fold, parse_number, pick

Record = dict[str, object]  # one card in a pack: its `type`, and a value for each field that it has


class Printed(Protocol):
    """A card that can be known. Its tag in `STORED`, its field names and their defaults are the stored format."""

    @property
    def name(self) -> str | None: ...

    @property
    def key(self) -> str:
        """Two cards with one key are the same card."""

    @property
    def copies(self) -> int:
        """How many of it a dealt game has."""

    def record(self) -> Record: ...


Known = Callable[[], Iterable[Printed]]  # called only if a card is named, since most commands name none


class Field(NamedTuple):
    parse: Callable[[str], object]
    headings: str  # other words for it at the top of a column, separated by spaces
    required: bool = True


class PackFormat(Protocol):
    """A game's `pack` module."""

    @property
    def KIND(self) -> str: ...

    @property
    def TYPES(self) -> Mapping[str, Mapping[str, Field]]:
        """Each type of card, with its fields."""

    @property
    def TITLES(self) -> Mapping[str, str]:
        """What each type is called, in the plural."""

    @property
    def STORED(self) -> Mapping[str, type]: ...

    def read_row(self, cells: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
        """The type of card in a sheet's row, from what it has filled in, and its cells under that type's names."""

    def build(self, card_type: str, values: dict[str, Any]) -> Printed:
        """From what each field's `parse` gave."""

    def merged(self, known: Printed, typed: Printed) -> Printed:
        """What is known of a card after it is typed again, perhaps in part."""


COPIES = Field(
    lambda word: parse_number(word, Text("a number of cards"), 1, 100), "count quantity 張數 张数 數量 数量", False
)

P = TypeVar("P", bound=Printed)


def split_effects(text: str) -> list[str]:
    """A card's effects are separated by commas, or else by spaces. `party=New Sun` is one."""
    pieces = re.split(r"[,，、;；]", text)
    has_commas = len(pieces) > 1
    words = []
    for piece in pieces:
        if has_commas and re.match(r"\s*party=[^=+@]*$", piece):
            words.append(piece.strip())
        else:
            words += piece.split()
    return words


def join_effects(effects: Iterable[object]) -> str:
    words = [*map(str, effects)]
    return ", ".join(words) + "," if any(" " in word for word in words) else " ".join(words)


def spellings_of(name: str) -> list[str]:
    """A name in two scripts, such as `Scandal 醜聞`, goes by either half too."""
    key = fold(name)
    first, _space, last = key.rpartition(" ")
    return [key, first, last] if first and first.isascii() and not last.isascii() else [key]


def find_card(word: str, what: Text, cards: Iterable[P]) -> P:
    """The card that a name or its unique prefix means. Of two with one name, the later is taken."""
    named = {fold(card.name): card for card in cards if card.name}
    meanings = {spelling: str(card.name) for card in named.values() for spelling in spellings_of(str(card.name))}
    meanings |= {key: str(card.name) for key, card in named.items()}
    return named[fold(pick(word, what, meanings))]


def hinted(error: Unreadable, hint: Text) -> Unreadable:
    """An unknown name, with how to type the card in full."""
    if error.code == "unknown_name":
        error.text = Text("{cause} {hint}", cause=error.text, hint=hint)
    return error
