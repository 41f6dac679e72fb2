"""Escape boards and paths, drawn so that someone can follow them with real cards."""

from collections.abc import Collection, Sequence

from referee.text.language import _, get_language
from referee.text.layout import COLUMNS, pad, width
from rulesets.errors import N_
from rulesets.escape.board import Board, Move, Square, is_rulebook_set

CARDS = {"P": N_("president"), "M": N_("mayor"), "L": N_("legislator"), "C": N_("councillor"), "X": N_("protester")}
_CHINESE = str.maketrans("PMLCX", "總市立議民")
_GAP = 3  # This many columns lie between two boards.


def face(card: str) -> str:
    return card if get_language() == "en" else card.translate(_CHINESE)


def draw(board: Board, marked: Collection[Square] = (), cells: Sequence[str] = ()) -> list[str]:
    """Draw the board with its coordinates, and bracket the marked squares. `cells` stand in for its cards."""
    cells = cells or [face(card) for card in board.cards]
    room = max(map(width, cells))

    def drawn(square: Square) -> str:
        cell = pad(cells[square], room)
        return f"[{cell}]" if square in marked else f" {cell} "

    lines = [" " + "".join(f" {pad(letter, room)} " for letter in "abcdef"[: board.width])]
    for row in range(board.height):
        squares = range(row * board.width, (row + 1) * board.width)
        lines.append(str(row + 1) + "".join(map(drawn, squares)))
    return lines


def trimmed(lines: Sequence[str]) -> str:
    return "\n".join(line.rstrip() for line in lines)


def _side_by_side(panels: Sequence[Sequence[str]], room: int) -> str:
    return trimmed(["".join(pad(piece, room) for piece in pieces) for pieces in zip(*panels, strict=True)])


def strip(boards: Sequence[Board], moves: Sequence[Move], first: int = 1, *, with_start: bool = True) -> str:
    """Draw the deal and the board after each move, as many across as fit the screen."""
    start, *later = boards
    panels = [[_("start"), *draw(start)]] if with_start else []
    for n, (board, move) in enumerate(zip(later, moves, strict=False), first):
        panels.append([f"{n}. {board.move_name(move)}", *draw(board, move)])
    return in_bands(panels)


def in_bands(panels: Sequence[Sequence[str]]) -> str:
    """Lay drawings side by side, as many across as fit the screen."""
    room = max(width(line) for panel in panels for line in panel) + _GAP
    across = (COLUMNS + 1) // room
    bands = [_side_by_side(panels[n : n + across], room) for n in range(0, len(panels), across)]
    return "\n\n".join(bands)


def legend(board: Board) -> str:
    cards = [f"{face(card)} {_(name)}" for card, name in CARDS.items() if card in board.cards]
    return _("{cards}. The exit is {exit}.", cards=cards, exit=board.name(board.exit))


def set_note(board: Board) -> list[str]:
    return [] if is_rulebook_set(board) else [_("Note: this is not the rulebook's 3×3 set of cards (S1, S4).")]
