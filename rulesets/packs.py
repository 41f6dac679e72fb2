"""What any game's cards have in common: being written as records, and found by name."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from rulesets.effects.structure import card_words
from rulesets.errors import InputError, RuleError, Text
from rulesets.words import fold, halves_of, parse_number, parse_remark, pick

Record = dict[str, object]  # A record is one card in a pack: its `type`, and a value for each field that it has.


class Card(Protocol):
    """A card that can be known. Its tag in `STORED`, its field names and their defaults are the stored format."""

    @property
    def name(self) -> str | None: ...

    @property
    def key(self) -> str:
        """Two cards with one key are the same card."""

    @property
    def copies(self) -> int:
        """The number of copies that a dealt game has."""

    def record(self) -> Record: ...


Known = Callable[[], Iterable[Card]]  # This is called only if a card is named, since most commands name none.


def record_of(**fields: object) -> Record:
    """Make a card's record, leaving out the fields that are None."""
    return {key: value for key, value in fields.items() if value is not None}


class Field(NamedTuple):
    parse: Callable[[str], object]
    headings: str  # These are other words for it at the top of a column, separated by spaces.
    required: bool = True
    is_decimal: bool = False  # Such a field is a number, though a record has it as text so that it stays exact.


class PackFormat(Protocol):
    """A game's `pack` module."""

    @property
    def KIND(self) -> str: ...

    @property
    def TYPES(self) -> Mapping[str, Mapping[str, Field]]:
        """Each type of card, with its fields."""

    @property
    def TITLES(self) -> Mapping[str, str]:
        """The plural title of each type of card."""

    @property
    def STORED(self) -> Mapping[str, type]: ...

    def read_row(self, cells: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
        """Tell the type of card from the cells that a row fills in, and return it with the cells under its names."""

    def build(self, card_type: str, values: dict[str, Any]) -> Card:
        """Build a card from the values that each field's `parse` gave."""

    def is_new(self, card: Card) -> bool:
        """Whether the card uses anything that a pack of format 1 cannot hold."""

    def can_be_dealt(self, card: Card) -> bool: ...

    def from_format_2(self, word: str) -> str:
        """Respell an effect of a format 2 pack for the fields' parsers, which keep the reading of format 1."""

    def merged(self, known: Card, typed: Card) -> Card:
        """Return what is known of a card after it is typed again, perhaps in part."""


COPIES = Field(
    lambda word: parse_number(word, Text("a number of cards"), 1, 100),
    "count quantity qty qty. 張數 张数 數量 数量 份數 份数",
    required=False,
)

SAYS = Field(lambda text: parse_remark([text]), "卡面文字 牌面文字", required=False)

P = TypeVar("P", bound=Card)


_SEPARATORS = ",，、;；"
# Quotes count at the start of an effect or of its value, and not in O'Neil. Inside single ones, '' is one.
_QUOTED = rf"""(?<![^\s{_SEPARATORS}=＝])(?:'(?:[^']|'')+'|"[^"]+")(?![^\s{_SEPARATORS}@＠~～/／])"""
_PLAIN_PARTY = r"\s*party=[^=+@]*$"
_MARK = r"\s*(?:un)?mark="


def _unquoted(quoted: re.Match[str]) -> str:
    text = quoted[0]
    return text[1:-1].replace("''", "'") if text[0] == "'" else text[1:-1]


def split_effects(text: str) -> list[str]:
    """A card's effects are separated by commas or spaces. `mark='no votes'` is one, and so is `party=New Sun,`."""
    if ("'" in text or '"' in text) and re.search(_QUOTED, text):
        words = re.findall(rf"(?:{_QUOTED}|[^\s{_SEPARATORS}])+", text)
        return [re.sub(_QUOTED, _unquoted, word) for word in words]
    pieces = re.split(f"[{_SEPARATORS}]", text)
    has_commas = len(pieces) > 1
    words = []
    for piece in pieces:
        if has_commas and " " in piece.strip() and re.match(f"{_PLAIN_PARTY}|{_MARK}", piece):
            words.append(piece.strip())
        else:
            words += piece.split()
    return words


def join_effects(effects: Iterable[object]) -> str:
    """Return the plainest text that `split_effects` takes apart again."""
    words = card_words(effects)
    with_spaces = " ".join(words)
    if split_effects(with_spaces) == words:
        return with_spaces
    with_commas = ", ".join(words) + ","
    if split_effects(with_commas) == words and not any("mark=" in word for word in words):
        return with_commas
    return " ".join(map(_quoted_if_needed, words))


def _quoted_if_needed(word: str) -> str:
    return "'" + word.replace("'", "''") + "'" if re.search(rf"""[\s'"{_SEPARATORS}]""", word) else word


def spellings_of(name: str) -> list[str]:
    """A name in two scripts, such as `Scandal 醜聞`, goes by either half too."""
    key = fold(name)
    return [key, *halves_of(key)]


def find_card(word: str, what: Text, cards: Iterable[P]) -> P:
    """Find the card that a name or its unique prefix means. Of two with one name, the later is taken."""
    named = {fold(card.name): card for card in cards if card.name}
    meanings = {spelling: str(card.name) for card in named.values() for spelling in spellings_of(str(card.name))}
    meanings |= {key: str(card.name) for key, card in named.items()}
    return named[fold(pick(word, what, meanings))]


def hinted(error: InputError, hint: Text) -> InputError:
    """Add to an unknown name's error a hint on how to type the card in full."""
    if error.code == "unknown_name":
        error.text = Text("{cause} {hint}", cause=error.text, hint=hint)
    return error


def not_dealable(packs: PackFormat, cards: Iterable[Card]) -> list[str]:
    """Name the cards that cannot be dealt. A role may have only a number."""
    return [card.name or str(card.record()["number"]) for card in cards if not packs.can_be_dealt(card)]


def check_dealable(packs: PackFormat, cards: Iterable[Card]) -> None:
    if names := not_dealable(packs, cards):
        raise RuleError(
            "dealt_game",
            None,
            "These cannot be dealt, since they have a blank amount or `cancel`: {names}.",
            names=names,
        )
