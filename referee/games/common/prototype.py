"""A pack as cards to cut out, nine to an A4 page."""

import re
from collections.abc import Collection
from typing import NamedTuple
from unicodedata import east_asian_width

from referee.cards.library import Pack
from referee.games import kinds
from referee.games.definition import PrintedCard
from referee.pages.frame import Page
from referee.text.language import _
from rulesets.errors import InputError
from rulesets.packs import Card

ON_A_SHEET = 9
MOST_CARDS = 2000
SMALLEST_LEGIBLE = 6  # Type is measured in points.
_USUAL_SIZE = 11
_LONGEST_ABOUT = 140  # This many Chinese letters fill the two lines at the head of a sheet.

# These follow prototype.html: the room inside a card in points, and sizes as multiples of its type.
_WIDTH = 155
_HEIGHT = 200
_LEADING = 1.3
_NAME_SIZE = 1.35
_GAPS = 1.6
_ROW_PADDING = 0.4


class Cutout(NamedTuple):
    face: PrintedCard
    size: float  # This is the size of the card's type, in points.
    is_ours: bool


def _ems(word: str) -> float:
    """Estimate a word's width in a broad, bold font, since we cannot know which font the browser has."""
    broad = sum(east_asian_width(letter) in "WFA" or letter in "WMmw@%" for letter in word)
    capitals = sum(letter.isupper() and letter not in "WM" for letter in word)
    return 0.66 * len(word) + 0.42 * broad + 0.17 * capitals


def _lines(text: str, room: float) -> int:
    """Count the text's lines when it is broken at spaces, and within any word that is longer than a line."""
    lines, used = 1, 0.0
    for word in re.findall(r"\S+\s*", text):
        if used and used + _ems(word) > room:
            lines, used = lines + 1, 0.0
        for width in map(_ems, word):
            if used + width > room:
                lines, used = lines + 1, 0.0
            used += width
    return lines


def _height(face: PrintedCard, size: float) -> float:
    room = _WIDTH / size
    lines = _NAME_SIZE * _lines(face.name, room / _NAME_SIZE) + _lines(face.words, room)
    lines += sum(_lines(value, room - _ems(label) - 1) for label, value in face.figures.items())
    return size * (_LEADING * lines + _ROW_PADDING * len(face.figures) + _GAPS)


def _fitting_size(face: PrintedCard) -> float:
    size: float = _USUAL_SIZE
    while _height(face, size) > _HEIGHT:
        size *= 0.95
    return round(size, 2)


def cutouts(pack: Pack, ours: Collection[Card]) -> list[Cutout]:
    """Make a cutout for every copy of every card."""
    total = sum(card.copies for card in pack.cards)
    if total > MOST_CARDS:
        raise InputError(
            "too_large", "With its copies this pack has {n} cards. Print {most} at most.", n=total, most=MOST_CARDS
        )
    hand = kinds.card_game(pack.kind).hand()
    cards = []
    for card in pack.cards:
        face = hand.printed_card(card)
        if says := card.record().get("says"):
            face = face._replace(words=_("“{says}” {does}", says=says, does=face.words))
        cards += [Cutout(face, _fitting_size(face), card in ours)] * card.copies
    return cards


def _about(pack: Pack) -> str:
    if pack.is_ours:
        return _("These cards are our own invention, not the published ones.")
    return pack.about if len(pack.about) <= _LONGEST_ABOUT else pack.about[:_LONGEST_ABOUT] + "…"


def sheets_of(cards: list[Cutout]) -> list[list[Cutout]]:
    return [cards[first : first + ON_A_SHEET] for first in range(0, len(cards), ON_A_SHEET)]


def prototype_page(pack: Pack, cards: list[Cutout]) -> Page:
    title = " · ".join(filter(None, [_(kinds.title(pack.kind)), pack.name]))
    return Page("games/common/templates/prototype.html", title, {"sheets": sheets_of(cards), "about": _about(pack)})
