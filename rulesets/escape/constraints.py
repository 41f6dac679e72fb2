"""A puzzle maker's constraints on a deal: its cards, and where they may lie. The rulebook has none of this."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulesets.errors import InputError
from rulesets.escape.board import RANKS, Board, Square
from rulesets.escape.notation import as_letters, complete_pattern
from rulesets.words import fold, split


class Where(NamedTuple):
    """One of these cards lies on the square."""

    typed: str
    square: Square
    cards: str


class Apart(NamedTuple):
    """No card of one kind shares an edge with one of the other."""

    typed: str
    one: str
    other: str


class Beside(NamedTuple):
    """Some card of one kind shares an edge with one of the other."""

    typed: str
    one: str
    other: str


DealConstraint = Where | Apart | Beside


class DealQuery(NamedTuple):
    """A query asks for the deals of these cards that fit the pattern and meet every constraint."""

    pattern: Board
    cards: str
    constraints: tuple[DealConstraint, ...] = ()


def _cards_in(text: str) -> str:
    letters = re.sub(r"[\s/,;、|]", "", as_letters(text))
    if stray := next((letter for letter in letters if letter not in RANKS), None):
        raise InputError(
            "bad_layout",
            "'{letter}' in '{text}' is not a card. The cards are {letters}.",
            letter=stray,
            text=text,
            letters=list(RANKS),
        )
    return letters


def parse_cards(text: str, pattern: Board) -> str:
    """Parse a whole set of cards, and put it in order of rank."""
    cards = _cards_in(text)
    if len(cards) != len(pattern.cards):
        raise InputError(
            "bad_layout",
            "--cards has {n:card|cards}, and a {rows}×{columns} board takes {squares}. "
            "Give one for each square, or a board of another size.",
            n=len(cards),
            rows=pattern.height,
            columns=pattern.width,
            squares=len(pattern.cards),
        )
    if cards.count("P") != 1:
        raise InputError(
            "bad_layout", "A set of cards has one president, P, and '{text}' has {n}.", text=text, n=cards.count("P")
        )
    return "".join(sorted(cards, key=RANKS.index))


def _parse_where(text: str, pattern: Board) -> Where:
    name, *rest = split(text, "=", 1)
    cards = _cards_in("".join(rest))
    if not name or not cards:
        raise InputError(
            "bad_layout", "--where takes a square and the cards it may hold, as in b2=ML, not '{text}'.", text=text
        )
    squares = pattern.squares_by_name()
    if fold(name) not in squares:
        raise InputError(
            "bad_layout",
            "'{word}' is not a square of this board, which runs from a1 to {last}.",
            word=name,
            last=pattern.name(pattern.exit),
        )
    return Where(f"--where {text}", squares[fold(name)], cards)


def _parse_pair(option: str, text: str) -> tuple[str, str, str]:
    cards = _cards_in(text)
    if len(cards) != 2:
        raise InputError("bad_layout", "{option} takes two cards, as in M,X, not '{text}'.", option=option, text=text)
    return f"{option} {text}", cards[0], cards[1]


def parse_query(
    pattern: Board, hard: bool, cards: str | None, where: Sequence[str], apart: Sequence[str], beside: Sequence[str]
) -> DealQuery:
    own_set = None if cards is None else parse_cards(cards, pattern)
    pattern, whole_set = complete_pattern(pattern, hard, own_set)
    constraints: list[DealConstraint] = [_parse_where(text, pattern) for text in where]
    constraints += [Apart(*_parse_pair("--apart", text)) for text in apart]
    constraints += [Beside(*_parse_pair("--beside", text)) for text in beside]
    return DealQuery(pattern, whole_set, tuple(constraints))
