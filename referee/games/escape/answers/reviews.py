"""The review of a path, in words and in JSON."""

from collections.abc import Callable, Sequence

from referee.framework.answer import Answer, Data, said
from referee.framework.progress import watching
from referee.text.language import _
from rulesets.escape.board import Board, Move
from solvers.budget import BudgetError
from solvers.escape.review import LARGEST_REVIEWED, Review, Wasted, review
from solvers.escape.solver import Solver

_MOST_TOLD = 20  # The text lists this many wasted swaps, and the one that lost the game.


def too_large_text() -> str:
    return _("Swaps are reviewed only on boards of up to {n} squares.", n=LARGEST_REVIEWED)


def _out_of_budget_text() -> str:
    return _("The swaps are not reviewed, since the search ran out of time or memory. Try a larger --max-seconds.")


def _wasted_text(deal: Board, wasted: Wasted) -> str:
    move = deal.move_name(wasted.move)
    better = deal.move_name(wasted.better)
    if wasted.cost is None:
        return _("Move {at}, {move}, lost the game. {better} was better.", at=wasted.at, move=move, better=better)
    return _(
        "Move {at}, {move}, cost {n:swap|swaps}. {better} was better.",
        at=wasted.at,
        move=move,
        n=wasted.cost,
        better=better,
    )


def wasted_lines(deal: Board, found: Review) -> list[str]:
    costly = [wasted for wasted in found.wasted if wasted.cost is not None]
    lines = [_wasted_text(deal, wasted) for wasted in costly[:_MOST_TOLD]]
    if untold := costly[_MOST_TOLD:]:
        lines.append(_("And {n:more wasted swap|more wasted swaps}, which --json lists.", n=len(untold)))
    lines += [_wasted_text(deal, wasted) for wasted in found.wasted if wasted.cost is None]
    return [f"  {line}" for line in lines]


def wasted_data(deal: Board, found: Review) -> list[Data]:
    return [
        {"at": at, "move": deal.move_name(move), "cost": cost, "better": deal.move_name(better)}
        for at, move, cost, better in found.wasted
    ]


def _summary(found: Review) -> str:
    if found.fewest is None:
        return _("This deal had no escape.")
    text = _("The fewest possible is {n}.", n=found.fewest)
    if found.left:
        text += _(" The exit is still {n:swap|swaps} away.", n=found.left)
    if not found.wasted:
        return text + _(" No swap was wasted.")
    return text + _(" {n:swap was|swaps were} wasted.", n=len(found.wasted))


def _not_reviewed(text: Callable[[], str]) -> Answer:
    return said(text, reviewed=False, fewest=None, left=None, wasted=None)


def review_answer(deal: Board, moves: Sequence[Move], solver: Solver, seconds: float, *, brief: bool = False) -> Answer:
    """Return the review's part of an answer. A ruling never depends on it, so running out of time is no error."""
    if len(deal.cards) > LARGEST_REVIEWED:
        return _not_reviewed(too_large_text)
    try:
        with watching(seconds) as progress:
            found = review(deal, moves, solver, progress)
    except BudgetError:
        return _not_reviewed(_out_of_budget_text)

    def text() -> str:
        details = [] if brief else wasted_lines(deal, found)
        return "\n".join([_summary(found), *details])

    return said(text, reviewed=True, fewest=found.fewest, left=found.left, wasted=wasted_data(deal, found))
