"""Escape boards and paths, drawn so that someone can follow them with real cards."""

from collections.abc import Sequence
from typing import Any

from referee.command.answer import NO, YES, Answer
from referee.text.language import _, spoken
from referee.text.layout import pad, width
from rulesets.errors import N_
from rulesets.escape.board import Board, Move, Square, Verdict, captor, is_rulebook_set, judge
from rulesets.switches import Rules
from solvers.escape.breadth import Solution, reach
from solvers.escape.solver import SMALL, count_positions

CARDS = {"P": N_("president"), "M": N_("mayor"), "L": N_("legislator"), "C": N_("councillor"), "X": N_("protester")}
_CHINESE = str.maketrans("PMLCX", "總市立議民")


def face(card: str) -> str:
    return card if spoken() == "en" else card.translate(_CHINESE)


def draw(board: Board, marked: Sequence[int] = (), cells: Sequence[str] = ()) -> list[str]:
    """The board with its coordinates, and brackets round the marked squares."""
    cells = cells or [face(card) for card in board.cards]
    room = max(map(width, cells))
    lines = [" " + "".join(f" {pad(letter, room)} " for letter in "abcdef"[: board.width])]
    for row in range(board.height):
        squares = range(row * board.width, (row + 1) * board.width)
        lines.append(
            str(row + 1) + "".join(("[{}]" if s in marked else " {} ").format(pad(cells[s], room)) for s in squares)
        )
    return lines


def strip(boards: Sequence[Board], moves: Sequence[Move], first: int = 1, *, with_start: bool = True) -> str:
    """The deal and the board after each move, side by side within 80 columns."""
    panels = [[_("start"), *draw(boards[0])]] if with_start else []
    panels += [
        [f"{n}. {board.move_name(move)}", *draw(board, move)]
        for n, (board, move) in enumerate(zip(boards[1:], moves, strict=False), first)
    ]
    room = max(width(line) for panel in panels for line in panel) + 3
    across = 81 // room
    bands = [zip(*panels[start : start + across], strict=True) for start in range(0, len(panels), across)]
    return "\n\n".join(
        "\n".join("".join(pad(line, room) for line in lines).rstrip() for lines in band) for band in bands
    )


def legend(board: Board) -> str:
    cards = [f"{face(card)} {_(name)}" for card, name in CARDS.items() if card in board.cards]
    return _("{cards}. The exit is {exit}.", cards=cards, exit=board.name(board.exit))


def set_note(board: Board) -> list[str]:
    return [] if is_rulebook_set(board) else [_("Note: this is not the rulebook's 3×3 set of cards (S1, S4).")]


def solution_data(board: Board, solution: Solution) -> dict[str, Any]:
    moves = solution.moves
    return {
        "layout": str(board),
        "solvable": moves is not None,
        "swaps": None if moves is None else len(moves),
        "moves": [board.move_name(move) for move in moves or ()],
        "paths": solution.paths,
        "optimal": solution.proved,
        "standard": is_rulebook_set(board),
    }


def stuck_text(board: Board, positions: int, square: Square) -> str:
    return _(
        "Safe swaps lead to {n:position|positions} in all, and the president gets no nearer to {exit} than {square}.",
        n=positions,
        exit=board.name(board.exit),
        square=board.name(square),
    )


def solution_heading(board: Board, solution: Solution) -> str:
    moves, layout = solution.moves, str(board)
    if moves is None:
        return _("{layout} has no escape.", layout=layout)
    if not moves:
        return _("{layout}: the president is at the exit already (S3).", layout=layout)
    if not solution.proved:
        return _("{layout}: an escape in {n:swap|swaps}, not proved shortest.", layout=layout, n=len(moves))
    heading = _("{layout}: the shortest escape takes {n:swap|swaps}.", layout=layout, n=len(moves))
    if solution.paths:
        heading += (
            _(" There is only one such path.")
            if solution.paths == 1
            else _(" There are {n:,} such paths.", n=solution.paths)
        )
    return heading


def solution_answer(board: Board, solution: Solution, rules: Rules) -> Answer:
    moves = solution.moves

    def text() -> str:
        lines = [solution_heading(board, solution)]
        if moves:
            lines += [
                " ".join(map(board.move_name, moves)),
                "",
                strip(judge(board, moves, rules).boards, moves),
                "",
                legend(board),
            ]
        elif moves is None and count_positions(board) <= SMALL:
            lines.append(stuck_text(board, *reach(board, rules)))
        return "\n".join(lines + set_note(board))

    return Answer(lambda: solution_data(board, solution), text, NO if moves is None else YES)


def batch_answer(board: Board, solution: Solution) -> Answer:
    def text() -> str:
        if solution.moves is None:
            return f"{board}  {_('no escape')}"
        path = " ".join(map(board.move_name, solution.moves))
        return (
            f"{board}  {len(solution.moves)}  {path}  {'' if solution.proved else _('(not proved shortest)')}".rstrip()
        )

    return Answer(lambda: solution_data(board, solution), text, verbatim=True)


def hint_answer(board: Board, solution: Solution) -> Answer:
    moves = solution.moves
    move = board.move_name(moves[0]) if moves else None

    def text() -> str:
        if moves is None:
            return _("There is no escape from here. In a game, `undo` takes moves back.")
        if not moves:
            return _("{layout}: the president is at the exit already (S3).", layout=str(board))
        advice = _("Swap {move}. The exit is {n:swap|swaps} away, counting that one.", move=move, n=len(moves))
        return "\n".join([*(line.rstrip() for line in draw(board, moves[0])), advice])

    return Answer(
        lambda: {"move": move, "swaps": None if moves is None else len(moves)}, text, NO if moves is None else YES
    )


def verdict_answer(verdict: Verdict, moves: Sequence[Move], rules: Rules) -> Answer:
    outcome, at, boards = verdict
    last = boards[-1]

    def text() -> str:
        if outcome == "escaped":
            ruling = _("Escaped in {n:swap|swaps} (S3).", n=at or 0)
        elif at is None:
            ruling = _(
                "Unfinished: every swap is legal, but the president is on {square}, not the exit (S3).",
                square=last.name(last.cards.index("P")),
            )
        elif outcome == "illegal":
            from rulesets.escape.rules import why_illegal

            rule, why = why_illegal(last, moves[at - 1])
            ruling = _(
                "Move {n}, {move}, is illegal ({rule}). {why}",
                n=at,
                move=last.move_name(moves[at - 1]),
                rule=rule,
                why=why,
            )
        else:
            ruling = _(
                "Caught at move {n}: the president on {square} is beside the protester on {protester} (S5).",
                n=at,
                square=last.name(last.cards.index("P")),
                protester=last.name(captor(last, moves[at - 1], rules) or 0),
            )
        spare = len(moves) - (at or 0) if outcome != "unfinished" else 0
        ignored = [_("That decided it, so {n:later move|later moves} did not count.", n=spare)] if spare else []
        return "\n".join([strip(boards, moves), "", ruling, *ignored, *set_note(last)])

    return Answer(
        lambda: {"outcome": outcome, "at": at, "layout": str(last)}, text, YES if outcome == "escaped" else NO
    )
