"""A booklet of puzzles on A4: the rules, the puzzles, and their answers apart."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.games.escape.answers.ratings import GRADE_NAMES
from referee.games.escape.drawing import CARDS, face, set_note
from referee.pages.frame import Page, html
from referee.text.language import _
from rulesets.errors import N_
from rulesets.escape.board import RANKS, Board, judge, swap
from rulesets.switches import Rules
from solvers.escape.puzzles import Puzzle

_BESIDE = {
    "edge": N_("Beside means sharing an edge."),
    "side": N_("Beside means directly to the left or right."),
    "row": N_("Beside means anywhere in the same row."),
}
_CAUGHT = {
    "on-move": N_("You lose if the president moves and is then beside a protester."),
    "always": N_("You lose if, after any swap, the president is beside a protester."),
}
_EXIT = {"guarded": N_("That holds on the exit too."), "safe": N_("On the exit the president is safe.")}


class _PrintedPuzzle(NamedTuple):
    title: str
    par: str
    board: Board
    moves: list[tuple[str, bool]]  # Each move has its name, and whether it moves the president.


def _printed(number: int, puzzle: Puzzle, rules: Rules) -> _PrintedPuzzle:
    board = puzzle.board
    par = _("{n:swap|swaps}", n=len(puzzle.moves))
    if not puzzle.proved:
        par = _("at most {n:swap|swaps}", n=len(puzzle.moves))
    if puzzle.grade:
        par = f"{_(GRADE_NAMES[puzzle.grade])} · {par}"
    boards = judge(board, puzzle.moves, rules).boards
    moves = [(board.move_name(move), boards[n].president in move) for n, move in enumerate(puzzle.moves)]
    return _PrintedPuzzle(_("Puzzle {n}", n=number), par, board, moves)


def _rules_text(board: Board, rules: Rules) -> list[str]:
    """Explain S2 to S5 as the switches read them."""
    lines = [
        _("Bring the president to the exit: {exit}, the square with the double border.", exit=board.name(board.exit)),
        _("A move swaps two cards that share an edge, and only two that an arrow joins in the picture below."),
    ]
    if "X" in board.cards:
        capture = _(
            "{caught} {beside} {exit} The starting layout never loses.",
            caught=_(_CAUGHT[rules["caught"]]),
            beside=_(_BESIDE[rules["beside"]]),
            exit=_(_EXIT[rules["exit"]]),
        )
        lines.append(capture)
    lines.append(_("Write each move as its two squares, such as a1-b1. Aim for the number of swaps above the puzzle."))
    return lines


def _cards_shown(board: Board) -> dict[str, str]:
    """Name the cards up to the last rank in play. A missing rank stays, or an arrow would join the wrong two."""
    last = max(map(RANKS.index, board.cards))
    return {card: _(CARDS[card]) for card in RANKS[: last + 1]}


def _example() -> Data:
    before = Board("PMLC", 2)
    move = (0, 1)
    return {"before": before, "after": swap(before, move), "move": move, "name": before.move_name(move)}


def _notes(first: Puzzle, seed: int) -> list[str]:
    order = _("The puzzles are in order of the swaps in their answers.")
    if first.grade:
        order = _(
            "The puzzles run from easy to hard, by how unlikely random swaps are to solve them in the fewest. "
            "The grades are not the rulebook's, and are unchecked against people."
        )
    return [order, *set_note(first.board), _("Made by referee escape print, seed {seed}.", seed=seed)]


def booklet_page(puzzles: Sequence[Puzzle], rules: Rules, seed: int) -> str:
    first = puzzles[0]
    values = {
        "rules": _rules_text(first.board, rules),
        "cards": _cards_shown(first.board),
        "example": _example(),
        "notes": _notes(first, seed),
        "puzzles": [_printed(number, puzzle, rules) for number, puzzle in enumerate(puzzles, 1)],
        "proved": all(puzzle.proved for puzzle in puzzles),
        "face": face,
    }
    return html(Page("games/escape/booklet.html", _("Escape from the Presidential Office"), values))


def _puzzle_data(puzzle: Puzzle) -> Data:
    moves = [puzzle.board.move_name(move) for move in puzzle.moves]
    return {
        "layout": str(puzzle.board),
        "swaps": len(moves),
        "optimal": puzzle.proved,
        "grade": puzzle.grade,
        "moves": moves,
    }


def booklet_answer(file: str, puzzles: Sequence[Puzzle], seed: int) -> Answer:
    def text() -> str:
        return _(
            "Wrote {file}: {n:puzzle|puzzles}, with the answers at the end. Open it in a browser, and print it on A4. "
            "The same options with `--seed {seed}` give it again.",
            file=file,
            n=len(puzzles),
            seed=seed,
        )

    return Answer(lambda: {"file": file, "seed": seed, "deals": list(map(_puzzle_data, puzzles))}, text)
