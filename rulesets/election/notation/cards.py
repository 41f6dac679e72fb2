"""Character and council cards as they are typed: `red:9:5:Sun:51.6:Lin`, `Taipei:6:4`, or a known name."""

import re

from rulesets.election.cards import DISTRICTS, HAND, INDEPENDENT, Character, Colour
from rulesets.errors import InputError, Text
from rulesets.packs import Known, find_card, hinted
from rulesets.words import aliases, fold, parse_label, parse_number, pick, split

_COLOURS = aliases(
    {"red": "紅 红 紅色 红色 紅卡 红卡", "blue": "藍 蓝 藍色 蓝色 藍卡 蓝卡", "yellow": "黃 黄 黃色 黄色 黃卡 黄卡"}
)
_SHARE = r"(?=\.?[0-9])(?P<whole>[0-9]{0,20})(?:\.(?P<decimals>[0-9]{0,60}))?\s*%?"


def parse_colour(word: str) -> Colour:
    picked = pick(word, Text("colour"), _COLOURS)
    return next(colour for colour in HAND if colour == picked)


def parse_party(word: str) -> str:
    key = fold(word)
    is_independent = key in ("-", "none", "無", "无") or key.startswith(("無黨籍", "无党籍"))
    return INDEPENDENT if is_independent else parse_label(word)


def parse_share(word: str) -> str:
    """Return the shortest decimal for a percentage, so that 41.2 and 41.20% are one value."""
    if match := re.fullmatch(_SHARE, fold(word)):
        whole = int(match["whole"] or 0)
        decimals = (match["decimals"] or "").rstrip("0")
        if whole < 100 and decimals:
            return f"{whole}.{decimals}"
        if whole <= 100 and not decimals:
            return str(whole)
    raise InputError("bad_number", "'{word}' will not do for a vote share: type 0 to 100, such as 51.6.", word=word)


def _parse_level(word: str) -> int | None:
    return parse_number(word, Text("a level")) if word else None


def _padded(fields: list[str], length: int) -> list[str]:
    """Values left off the end are empty."""
    return fields + [""] * (length - len(fields))


def parse_card(word: str) -> Character:
    fields = split(word, ":", 5)
    try:
        if len(fields) < 2:
            raise InputError("bad_card", "It needs at least a colour and a power.")
        colour, power, level, party, share, name = _padded(fields, 6)
        return Character(
            colour=parse_colour(colour),
            power=parse_number(power, Text("a power")),
            level=_parse_level(level),
            party=parse_party(party) if party else None,
            share=parse_share(share) if share else None,
            name=parse_label(name) if name else None,
        )
    except InputError as error:
        raise InputError(
            "bad_card",
            "'{word}' is not a card. {cause} A card is COLOUR:POWER:LEVEL:PARTY:SHARE:NAME, as in red:9:5:Sun:51.6:Lin "
            "or r:9.",
            word=word,
            cause=error.text,
        ) from None


def parse_council(word: str) -> Character:
    fields = split(word, ":")
    try:
        if len(fields) not in (2, 3):
            raise InputError("bad_card", "It needs a city, a power and a level.")
        city, power, level = _padded(fields, 3)
        return Character(
            "green", parse_number(power, Text("a power")), level=_parse_level(level), name=parse_label(city)
        )
    except InputError as error:
        raise InputError(
            "bad_card",
            "'{word}' is not a council card. {cause} It is CITY:POWER:LEVEL, as in Taipei:6:4.",
            word=word,
            cause=error.text,
        ) from None


def check_six(cards: tuple[Character, ...]) -> tuple[Character, ...]:
    if len(cards) != len(DISTRICTS):
        raise InputError("usage", "Type six cards, one for each district, not {n}.", n=len(cards))
    return cards


def is_typed_in_full(word: str) -> bool:
    return ":" in fold(word)


def find_character(word: str, known: Known, *, is_council: bool = False) -> Character:
    """Parse a card typed in full, or find a known one by name."""
    if is_typed_in_full(word):
        return parse_council(word) if is_council else parse_card(word)
    try:
        cards = [card for card in known() if isinstance(card, Character) and card.is_council == is_council]
        return find_card(word, Text("known card"), cards)
    except InputError as error:
        form = "CITY:POWER:LEVEL" if is_council else "COLOUR:POWER:LEVEL:PARTY:SHARE:NAME"
        raise hinted(error, Text("A new one is typed as {form}.", form=form)) from None
