"""S1 to S5: the board, its swaps, capture and escape."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulesets.errors import Text
from rulesets.switches import Rules

Square = int  # Squares are counted along the rows from the top left.
Move = tuple[Square, Square]  # The lower square comes first.
Ending = Literal["escaped", "caught"]

RANKS = "PMLCX"  # S2 and S4: each card swaps only with its neighbours in this order.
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
    def president(self) -> Square:
        return self.cards.index("P")

    @property
    def rows(self) -> list[str]:
        return [self.cards[start : start + self.width] for start in range(0, len(self.cards), self.width)]

    def __str__(self) -> str:
        return "/".join(self.rows)

    def name(self, square: Square) -> str:
        row, column = divmod(square, self.width)
        return f"{'abcdef'[column]}{row + 1}"

    def steps_to(self, square: Square) -> int:
        """Count the steps from the top left to a square. The more there are, the nearer it is to the exit."""
        row, column = divmod(square, self.width)
        return row + column

    def move_name(self, move: Move) -> str:
        return "-".join(map(self.name, move))

    def squares_by_name(self) -> dict[str, Square]:
        return {self.name(square): square for square in range(len(self.cards))}


def edges(board: Board) -> list[Move]:
    """Return every two squares that share an edge, in reading order."""
    pairs = []
    for square in range(len(board.cards)):
        row, column = divmod(square, board.width)
        if column + 1 < board.width:
            pairs.append((square, square + 1))
        if row + 1 < board.height:
            pairs.append((square, square + board.width))
    return pairs


def is_adjacent(board: Board, move: Move) -> bool:
    row, column = divmod(move[0], board.width)
    other_row, other_column = divmod(move[1], board.width)
    return abs(row - other_row) + abs(column - other_column) == 1


def neighbours(board: Board, square: Square) -> list[Square]:
    return [other for other in range(len(board.cards)) if is_adjacent(board, (square, other))]


def is_legal(board: Board, move: Move) -> bool:
    """Tell whether two cards share an edge and are neighbours in rank (S2, S4)."""
    one, other = (RANKS.index(board.cards[square]) for square in move)
    return is_adjacent(board, move) and abs(one - other) == 1


def why_illegal(board: Board, move: Move) -> tuple[str, Text]:
    """Return the rule that an illegal swap breaks, and a sentence that says how."""
    a, b = move
    if not is_adjacent(board, move):
        return "S2", Text("{a} and {b} share no edge.", a=board.name(a), b=board.name(b))
    one, other = (board.cards[square] for square in move)
    rule = "S4" if "X" in (one, other) else "S2"
    return rule, Text("{one} does not swap with {other}. The pairs are P–M, M–L, L–C and C–X.", one=one, other=other)


def swap(board: Board, move: Move) -> Board:
    a, b = move
    cards = list(board.cards)
    cards[a], cards[b] = cards[b], cards[a]
    return Board("".join(cards), board.width)


def is_out(board: Board) -> bool:
    """Tell whether the president is at the exit (S3)."""
    return board.cards[-1] == "P"


def beside(board: Board, square: Square, rules: Rules) -> list[Square]:
    """Return the squares from which a protester catches a president on this one (S5)."""
    if square == board.exit and rules["exit"] == "safe":
        return []
    touching = neighbours(board, square)
    row_start = square - square % board.width
    in_row = [other for other in range(row_start, row_start + board.width) if other != square]
    if rules["beside"] == "edge":
        return touching
    if rules["beside"] == "row":
        return in_row
    return [other for other in touching if other in in_row]


def captor(after: Board, move: Move, rules: Rules) -> Square | None:
    """Return the square of the protester who catches the president after this swap, if any does (S5)."""
    if "X" not in after.cards:
        return None
    president = after.president
    if president not in move and rules["caught"] == "on-move":
        return None
    return next((square for square in beside(after, president, rules) if after.cards[square] == "X"), None)


def card_set(squares: int, hard: bool) -> str:
    """Return the cards for a board. Nine squares follow S1 and S4; other sizes are our own, in proportion."""
    mayors = max(2 * squares // 9, 1)
    legislators = squares // 3
    councillors = squares - 1 - mayors - legislators
    cards = "P" + "M" * mayors + "L" * legislators + "C" * councillors
    return cards[:-1] + "X" if hard else cards


def is_rulebook_set(board: Board) -> bool:
    rulebook_set = card_set(9, hard="X" in board.cards)
    return board.width == 3 and sorted(board.cards) == sorted(rulebook_set)


class Verdict(NamedTuple):
    outcome: Ending | Literal["illegal", "unfinished"]
    at: int | None  # This move, counted from 1, decided it.
    boards: list[Board]  # The deal comes first, then the board after each legal move.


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
