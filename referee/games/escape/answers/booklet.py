"""A booklet of puzzles on A4: the rules, the puzzles, and their answers apart."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.games.escape.answers.ratings import GRADE_NAMES
from referee.games.escape.answers.stages import how_to_step, stage_data, stage_text
from referee.games.escape.drawing import CARDS, face, set_note
from referee.pages.frame import Page, html
from referee.text.language import _
from rulesets.errors import N_
from rulesets.escape.board import RANKS, Board, swap
from rulesets.switches import Rules
from solvers.escape.puzzles import Puzzle
from solvers.escape.stages import path_of, stages_of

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
    stages: list[tuple[str, str]]  # Each stage has its words, and the swap that is its step.


def _printed(number: int, puzzle: Puzzle, rules: Rules) -> _PrintedPuzzle:
    board = puzzle.board
    par = _("{n:swap|swaps}", n=len(puzzle.moves))
    if not puzzle.proved:
        par = _("at most {n:swap|swaps}", n=len(puzzle.moves))
    if puzzle.grade:
        par = f"{_(GRADE_NAMES[puzzle.grade])} · {par}"
    stages = [(stage_text(stage), board.move_name(stage.step)) for stage in stages_of(board, puzzle.moves, rules)]
    title = _("Puzzle {n}", n=number)
    if puzzle.name:
        title = f"{title} · {puzzle.name}"
    return _PrintedPuzzle(title, par, board, stages)


def _rules_text(boards: Sequence[Board], rules: Rules) -> list[str]:
    """Explain S2 to S5 as the switches read them."""
    exits = sorted({board.name(board.exit) for board in boards})
    lines = [
        _("Bring the president to the exit: {exit}, the square with the double border.", exit=" / ".join(exits)),
        _("A move swaps two cards that share an edge, and only two that an arrow joins in the picture below."),
    ]
    if any("X" in board.cards for board in boards):
        capture = _(
            "{caught} {beside} {exit} The starting layout never loses.",
            caught=_(_CAUGHT[rules["caught"]]),
            beside=_(_BESIDE[rules["beside"]]),
            exit=_(_EXIT[rules["exit"]]),
        )
        lines.append(capture)
    lines.append(_("Write each move as its two squares, such as a1-b1. Aim for the number of swaps above the puzzle."))
    return lines


def _cards_shown(boards: Sequence[Board]) -> dict[str, str]:
    """Name the cards up to the last rank in play. A missing rank stays, or an arrow would join the wrong two."""
    last = max(RANKS.index(card) for board in boards for card in board.cards)
    return {card: _(CARDS[card]) for card in RANKS[: last + 1]}


def _example() -> Data:
    before = Board("PMLC", 2)
    move = (0, 1)
    return {"before": before, "after": swap(before, move), "move": move, "name": before.move_name(move)}


def _notes(puzzles: Sequence[Puzzle], seed: int | None) -> list[str]:
    """Puzzles without a seed were given, and not designed."""
    other_sets = list(dict.fromkeys(note for puzzle in puzzles for note in set_note(puzzle.board)))
    if seed is None:
        is_graded = any(puzzle.grade for puzzle in puzzles)
        grades = [_("The grades are not the rulebook's, and are unchecked against people.")] if is_graded else []
        return [*grades, *other_sets]
    order = _("The puzzles are in order of the swaps in their answers.")
    if puzzles[0].grade:
        order = _(
            "The puzzles run from easy to hard, by how unlikely random swaps are to solve them in the fewest. "
            "The grades are not the rulebook's, and are unchecked against people."
        )
    return [order, *other_sets, _("Made by referee escape print, seed {seed}.", seed=seed)]


def booklet_page(puzzles: Sequence[Puzzle], rules: Rules, seed: int | None) -> str:
    boards = [puzzle.board for puzzle in puzzles]
    values = {
        "rules": _rules_text(boards, rules),
        "cards": _cards_shown(boards),
        "example": _example(),
        "notes": _notes(puzzles, seed),
        "puzzles": [_printed(number, puzzle, rules) for number, puzzle in enumerate(puzzles, 1)],
        "proved": all(puzzle.proved for puzzle in puzzles),
        "how_to_step": how_to_step(),
        "face": face,
    }
    return html(Page("games/escape/booklet.html", _("Escape from the Presidential Office"), values))


def _puzzle_data(puzzle: Puzzle, rules: Rules) -> Data:
    stages = stages_of(puzzle.board, puzzle.moves, rules)
    moves = [puzzle.board.move_name(move) for move in path_of(stages)]
    return {
        "layout": str(puzzle.board),
        "swaps": len(moves),
        "optimal": puzzle.proved,
        "grade": puzzle.grade,
        "moves": moves,
        "stages": [stage_data(stage) for stage in stages],
        "name": puzzle.name,
    }


def booklet_answer(file: str, puzzles: Sequence[Puzzle], rules: Rules, seed: int | None) -> Answer:
    def data() -> Data:
        return {"file": file, "seed": seed, "deals": [_puzzle_data(puzzle, rules) for puzzle in puzzles]}

    def text() -> str:
        if seed is None:
            return _(
                "Wrote {file}: {n:puzzle|puzzles}, with the answers at the end. "
                "Open it in a browser, and print it on A4.",
                file=file,
                n=len(puzzles),
            )
        return _(
            "Wrote {file}: {n:puzzle|puzzles}, with the answers at the end. Open it in a browser, and print it on A4. "
            "The same options with `--seed {seed}` give it again.",
            file=file,
            n=len(puzzles),
            seed=seed,
        )

    return Answer(data, text)
