"""From typed words to layouts and moves."""

import re

from rulesets.errors import Unreadable
from rulesets.escape.board import LARGEST_SIDE, RANKS, Board, Move
from rulesets.words import fold

_CHINESE = str.maketrans("總总市立議议民", "PPMLCCX")


def parse_grid(text: str, letters: str) -> Board:
    """Rows of the given letters, which make a rectangle."""
    rows = [row for row in re.split(r"[\s/,;、|]+", fold(text).upper().translate(_CHINESE)) if row]
    if stray := next((letter for row in rows for letter in row if letter not in letters), None):
        raise Unreadable(
            "bad_layout",
            "'{letter}' is not a card. A layout is rows of {letters}, as in PML/LCC/MLC.",
            letter=stray,
            letters=list(letters),
        )
    cards = "".join(rows)
    if len(cards) == 9 and len(rows) in (1, 9) and "/" not in fold(text).strip("/"):
        return Board(cards, 3)
    if "/" in fold(text) and len(rows) == len(cards):  # P M L / L C C: the spaces are inside the rows
        rows = [row for part in fold(text).split("/") if (row := "".join(re.findall(r"[^\s,;、|]", part)))]
    if len({len(row) for row in rows}) != 1:
        raise Unreadable("bad_layout", "A layout needs rows of one length, as in PML/LCC/MLC, not '{text}'.", text=text)
    if max(len(rows), len(rows[0])) > LARGEST_SIDE:
        raise Unreadable(
            "too_large",
            "A board is at most 6×6, and this is {rows}×{columns}. Put / between the rows.",
            rows=len(rows),
            columns=len(rows[0]),
        )
    return Board(cards, len(rows[0]))


def parse_layout(text: str) -> Board:
    board = parse_grid(text, RANKS)
    if board.cards.count("P") != 1:
        raise Unreadable(
            "bad_layout", "A layout has one president, P, and '{text}' has {n}.", text=text, n=board.cards.count("P")
        )
    return board


def parse_moves(board: Board, words: tuple[str, ...]) -> list[Move]:
    """Moves may also come in one word, as when a whole path is pasted."""
    return [parse_move(board, part) for word in words for part in re.split(r"[\s,]+", fold(word)) if part]


def parse_move(board: Board, word: str) -> Move:
    squares = {board.name(square): square for square in range(len(board.cards))}
    match = re.fullmatch(r"([a-z][0-9])-?([a-z][0-9])", fold(word))
    if not match or match[1] not in squares or match[2] not in squares:
        raise Unreadable(
            "bad_move",
            "'{word}' is not a move. Type two squares from a1 to {last}, as in a1-b1.",
            word=word,
            last=board.name(board.exit),
        )
    a, b = sorted((squares[match[1]], squares[match[2]]))
    return a, b
