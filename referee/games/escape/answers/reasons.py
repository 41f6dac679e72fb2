"""Why a layout has no escape, in words that a player can check with the cards."""

from collections.abc import Callable, Iterable

from referee.framework.answer import Answer, Data, said
from referee.text.language import _
from rulesets.errors import N_
from rulesets.escape.board import Board, Move, Square, beside, neighbours, swap
from rulesets.switches import Rules
from solvers.budget import BudgetError, Progress
from solvers.escape.reason import LARGEST_EXPLAINED, Capture, Position, Reason, find_reason

_CATCHES_FROM = {
    "edge": N_("A protester catches him from a square that shares an edge with his, {when} (S5)."),
    "side": N_("A protester catches him from directly to his left or right, {when} (S5)."),
    "row": N_("A protester catches him from anywhere in his row, {when} (S5)."),
}
_WHEN = {"on-move": N_("after a swap that moves him"), "always": N_("after any swap, even one that moves neither")}


def _names(board: Board, squares: Iterable[Square]) -> list[str]:
    return [board.name(square) for square in sorted(set(squares))]


def _any_of(board: Board, squares: Iterable[Square]) -> str:
    *others, last = _names(board, squares)
    return _("{others} or {last}", others=others, last=last) if others else last


def _move_names(board: Board, moves: Iterable[Move]) -> list[str]:
    return [board.move_name(move) for move in sorted(set(moves))]


def _position_text(position: Position, numbers: dict[Board, int]) -> str:
    board, safe, caught = position
    text = f"{numbers[board]}. {board}  "
    if not safe and not caught:
        return text + _("No two cards may swap (S2).")
    if safe:
        ways = [
            _("{move} gives position {n}", move=board.move_name(move), n=numbers[swap(board, move)]) for move in safe
        ]
        text += _("Safe: {moves}.", moves=ways)
    else:
        text += _("No swap is safe.")
    if caught:
        text += _(" Caught after: {moves}.", moves=_move_names(board, caught))
    return text


def _every_position(reason: Reason) -> list[str]:
    numbers = {position.board: n for n, position in enumerate(reason.listed, 1)}
    lines = [f"  {_position_text(position, numbers)}" for position in reason.listed]
    return [_("These are all the positions that safe swaps lead to, with every legal swap:"), *lines]


def _beyond(board: Board, reason: Reason, start: Square) -> list[Square]:
    """Return the neighbours of a square that the president never reaches."""
    return [goal for goal in neighbours(board, start) if goal not in reason.stands]


def _watchers(board: Board, square: Square, rules: Rules) -> list[Square]:
    """Return the squares of the protesters who, as the cards lie, would catch a president on this one."""
    return [other for other in beside(board, square, rules) if board.cards[other] == "X"]


def _barred_step(board: Board, reason: Reason, start: Square, goal: Square) -> str:
    """Say why the president never steps to a neighbouring square."""
    protesters = [
        capture.protester for capture in reason.captures if (capture.start, capture.president) == (start, goal)
    ]
    if not protesters:
        return _(
            "{start} to {goal}: no mayor can be brought to {goal} while he is on {start} (S2).",
            start=board.name(start),
            goal=board.name(goal),
        )
    return _(
        "{start} to {goal}: whenever a mayor is on {goal}, a protester on {squares} would catch him there.",
        start=board.name(start),
        goal=board.name(goal),
        squares=_any_of(board, protesters),
    )


def _on_square(board: Board, reason: Reason, start: Square) -> list[str]:
    """Say what stops the president from leaving his reach by way of one square."""
    goals = _beyond(board, reason, start)
    if not goals:
        return []
    stands = reason.stands[start]
    square = board.name(start)
    if stands["M"].issuperset(goals):
        heading = _(
            "While he is on {square}, a protester can only be on {squares}.",
            square=square,
            squares=_any_of(board, stands["X"]),
        )
    else:
        heading = _(
            "While he is on {square}, a mayor can only be on {squares}.",
            square=square,
            squares=_any_of(board, stands["M"]),
        )
    lines = [_barred_step(board, reason, start, goal) for goal in goals]
    if standing := [capture.move for capture in reason.captures if capture.start == capture.president == start]:
        moves = _move_names(board, standing)
        lines.append(_("These swaps get him caught if they leave a protester beside him: {moves}.", moves=moves))
    return [heading, *(f"  {line}" for line in lines)]


def _is_held_above(board: Board, reason: Reason, rules: Rules) -> bool:
    """Tell whether the protesters' rows alone keep the president from the bottom row."""
    if (rules["beside"], rules["caught"], rules["exit"]) != ("row", "always", "guarded") or "X" not in board.cards:
        return False
    return all(min(stands["X"]) // board.width >= square // board.width for square, stands in reason.stands.items())


def _capture_lines(board: Board, reason: Reason, rules: Rules) -> list[str]:
    """State the rule of capture as the switches read it, and what in this layout makes it matter."""
    if not reason.captures:
        return []
    lines = [_(_CATCHES_FROM[rules["beside"]], when=_(_WHEN[rules["caught"]]))]
    if rules["exit"] == "safe":
        lines.append(_("On the exit the president is safe."))
    near = _watchers(board, board.president, rules)
    if near and rules["caught"] == "always":
        protester = board.name(near[0])
        lines.append(
            _("The one on {square} is beside him already, so the first swap must part them.", square=protester)
        )
    if "C" not in board.cards:
        lines.append(_("A protester swaps only with a councillor, and there is none, so no protester ever moves (S4)."))
    return lines


def _details(board: Board, reason: Reason, rules: Rules) -> list[str]:
    if "M" not in board.cards:
        return [_("He swaps only with a mayor, and there is none (S2).")]
    lines = _capture_lines(board, reason, rules)
    if reason.listed:
        return lines + _every_position(reason)
    if _is_held_above(board, reason, rules):
        held = _(
            "After any safe first swap a protester is in a row below him. Neither may enter the other's row, "
            "so he never gets past that protester to the bottom row."
        )
        return [*lines, held]
    steps = [(start, goal) for start in reason.reach for goal in _beyond(board, reason, start)]
    if reason.captures and "C" not in board.cards and all(_watchers(board, goal, rules) for _start, goal in steps):
        squares = _any_of(board, (goal for _start, goal in steps))
        return [*lines, _("To get further he must step to {squares}, where he would be caught.", squares=squares)]
    if any(goal not in reason.stands[start]["M"] for start, goal in steps):
        lines.append(_("He steps only onto a mayor, and a mayor gets ahead only by swapping with a legislator (S2)."))
    return lines + [line for start in reason.reach for line in _on_square(board, reason, start)]


def _reason_text(board: Board, reason: Reason, rules: Rules) -> str:
    lines = [
        _(
            "The president can reach only {squares}, and the exit is {exit}.",
            squares=_names(board, reason.reach),
            exit=board.name(board.exit),
        ),
        *_details(board, reason, rules),
    ]
    if reason.without_capture is not None:
        lines.append(_("If the protester caught nobody, it would take {n:swap|swaps}.", n=reason.without_capture))
    elif "X" in board.cards:
        lines.append(_("There would be no escape even if the protester caught nobody."))
    return "\n".join(lines)


def _capture_data(board: Board, capture: Capture) -> Data:
    return {
        "move": board.move_name(capture.move),
        "from": board.name(capture.start),
        "square": board.name(capture.president),
        "protester": board.name(capture.protester),
    }


def _unexplained(text: Callable[[], str]) -> Answer:
    return said(text, reach=None, caught=None, without_capture=None)


def reason_answer(board: Board, rules: Rules, progress: Progress) -> Answer:
    """Return the reason's part of a "no". The "no" is already proved, so running out of time is no error."""
    if len(board.cards) > LARGEST_EXPLAINED:
        return _unexplained(lambda: _("The reason is given only on boards of up to {n} squares.", n=LARGEST_EXPLAINED))
    try:
        reason = find_reason(board, rules, progress)
    except BudgetError:
        return _unexplained(
            lambda: _("No reason is given, since the search ran out of time or memory. Try a larger --max-seconds.")
        )
    return said(
        lambda: _reason_text(board, reason, rules),
        reach=_names(board, reason.reach),
        caught=[_capture_data(board, capture) for capture in reason.captures],
        without_capture=reason.without_capture,
    )
