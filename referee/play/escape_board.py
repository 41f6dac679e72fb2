"""Escape's board with its cursor. The marks are letters as well as colours, for a terminal that has none."""

from collections.abc import Collection
from string import ascii_lowercase
from typing import NamedTuple

from referee.games.escape.drawing import CARDS, face
from referee.play.lines import Line, Span
from referee.text.language import _, get_language
from referee.text.layout import pad, width
from rulesets.escape.board import Board, Square

_WIDE, _NARROW = 17, 9  # A square has columns for a card's name, or only for its letter.
_MOST_WIDE, _MOST_TALL = 4, 3  # A board of up to this size has room for large squares.


class Marks(NamedTuple):
    cursor: Square
    is_holding: bool
    partners: Collection[Square]


def card_name(card: str) -> str:
    name = _(CARDS[card])
    return f"{card} {name}" if get_language() == "en" else name


def _centred(text: str, room: int) -> str:
    return pad(" " * ((room - width(text)) // 2) + text, room)


def _square(board: Board, square: Square, marks: Marks, room: int) -> list[Span]:
    """Draw one square's lines, from top to bottom."""
    card = board.cards[square]
    name = card_name(card) if room == _WIDE else face(card)
    if square == marks.cursor:
        label = Span(f"<<{name}>>" if marks.is_holding else f"[ {name} ]", "chosen")
    elif square in marks.partners:
        label = Span(f"* {name} *", "partner")
    else:
        label = Span(name, "notice" if card in "PX" else "")
    texts = [label.text]
    if board.height <= _MOST_TALL:
        texts = ["", label.text, _("EXIT") if square == board.exit else ""]
    return [Span(_centred(text, room), label.style) for text in texts]


def board_lines(board: Board, marks: Marks) -> list[Line]:
    room = _WIDE if board.width <= _MOST_WIDE else _NARROW
    border = [Span("  +" + ("-" * room + "+") * board.width)]
    letters = "".join(f" {letter} ".center(room, "-") + "+" for letter in ascii_lowercase[: board.width])
    lines: list[Line] = [[Span("  +" + letters)]]
    for row in range(board.height):
        squares = [_square(board, row * board.width + column, marks, room) for column in range(board.width)]
        for n, pieces in enumerate(zip(*squares, strict=True)):
            is_middle = n == len(squares[0]) // 2
            line = [Span(f"{row + 1} |" if is_middle else "  |")]
            for piece in pieces:
                line += [piece, Span("|")]
            lines.append(line)
        lines.append(border)
    return lines
