"""S1 to S5: the board, its swaps, capture and escape."""

from collections.abc import Iterable
from typing import NamedTuple

from rulesets.switches import Rules

Square = int  # counted along the rows from the top left
Move = tuple[Square, Square]  # the lower square first

RANKS = "PMLCX"  # S2 and S4: each card swaps only with its neighbours in this order
LARGEST_SIDE = 6


class Board(NamedTuple):
    cards: str
    width: int

    @property
    def height(self) -> int:
        return len(self.cards) // self.width

    @property
    def exit(self) -> Square:
        return len(self.cards) - 1

    @property
    def rows(self) -> list[str]:
        return [self.cards[start : start + self.width] for start in range(0, len(self.cards), self.width)]

    def __str__(self) -> str:
        return "/".join(self.rows)

    def name(self, square: Square) -> str:
        row, column = divmod(square, self.width)
        return f"{'abcdef'[column]}{row + 1}"

    def move_name(self, move: Move) -> str:
        return "-".join(map(self.name, move))


def edges(board: Board) -> list[Move]:
    """Every two squares that share an edge, in reading order."""
    size, width = len(board.cards), board.width
    return [(a, b) for a in range(size) for b in range(a + 1, size) if b - a == width or (b - a == 1 and b % width)]


def is_adjacent(board: Board, move: Move) -> bool:
    (row, column), (other_row, other_column) = (divmod(square, board.width) for square in move)
    return abs(row - other_row) + abs(column - other_column) == 1


def is_legal(board: Board, move: Move) -> bool:
    """S2 and S4."""
    one, other = (RANKS.index(board.cards[square]) for square in move)
    return is_adjacent(board, move) and abs(one - other) == 1


def swap(board: Board, move: Move) -> Board:
    cards, (a, b) = list(board.cards), move
    cards[a], cards[b] = cards[b], cards[a]
    return Board("".join(cards), board.width)


def is_out(board: Board) -> bool:
    """S3."""
    return board.cards[-1] == "P"


def beside(board: Board, square: Square, rules: Rules) -> list[Square]:
    """S5: the squares from which a protester catches a president on this one."""
    if square == board.exit and rules["exit"] == "safe":
        return []
    others = [other for other in range(len(board.cards)) if other != square]
    if rules["beside"] != "edge":
        others = [other for other in others if other // board.width == square // board.width]
    return [other for other in others if rules["beside"] == "row" or is_adjacent(board, (square, other))]


def captor(after: Board, move: Move, rules: Rules) -> Square | None:
    """S5: the protester who catches the president after this swap, if any does."""
    president = after.cards.index("P")
    if president not in move and rules["caught"] == "on-move":
        return None
    return next((square for square in beside(after, president, rules) if after.cards[square] == "X"), None)


def card_set(squares: int, hard: bool) -> str:
    """S1 and S4 for nine squares. Other sizes are our own, in the same proportions."""
    cards = ("P" + "M" * max(2 * squares // 9, 1) + "L" * (squares // 3)).ljust(squares, "C")
    return cards[:-1] + "X" if hard else cards


def is_rulebook_set(board: Board) -> bool:
    return board.width == 3 and "".join(sorted(board.cards, key=RANKS.index)) == card_set(9, "X" in board.cards)


class Verdict(NamedTuple):
    outcome: str  # escaped, caught, illegal or unfinished
    at: int | None  # the move that decided it, from 1
    boards: list[Board]  # the deal, and the board after each legal move


def judge(board: Board, moves: Iterable[Move], rules: Rules) -> Verdict:
    """Follow a path until it is decided."""
    boards = [board]
    if is_out(board):
        return Verdict("escaped", None, boards)
    for n, move in enumerate(moves, 1):
        if not is_legal(board, move):
            return Verdict("illegal", n, boards)
        board = swap(board, move)
        boards.append(board)
        if captor(board, move, rules) is not None:
            return Verdict("caught", n, boards)
        if is_out(board):
            return Verdict("escaped", n, boards)
    return Verdict("unfinished", None, boards)
