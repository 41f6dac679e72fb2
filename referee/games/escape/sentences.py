"""A solo game of Escape in words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, assert_never

from referee.framework.answer import Data
from referee.games.definition import Stage
from referee.games.escape.answers.reviews import too_large_text, wasted_data, wasted_lines
from referee.games.escape.drawing import draw, legend, set_note, strip
from referee.text.language import _
from rulesets.errors import Text
from rulesets.escape.board import Board, Ending, Move
from rulesets.escape.events import GameEvent
from rulesets.escape.notation import parse_move
from rulesets.escape.state import State
from rulesets.game import Action
from rulesets.switches import Rules
from solvers.budget import BudgetError
from solvers.escape.review import LARGEST_REVIEWED, Review, review
from solvers.escape.solver import LARGEST_LAYERED, Solver

_REVIEW_WORK = 30_000_000  # The review of a game may search this many positions.


class EscapeStage(Stage):
    layout: str
    swaps: int
    outcome: Ending | Literal["unfinished"]
    fewest: int | None  # This is given only at the end, and only if it is known exactly.
    left: int | None  # At the end this is 0 after an escape. Otherwise it is None.
    wasted: list[Data] | None  # This is given only at the end, and only if the game could be reviewed.


class Fewest(NamedTuple):
    swaps: int | None  # None if the deal has no escape
    is_exact: bool  # If this is false, `swaps` is a lower bound.


def fewest_swaps(deal: Board, rules: Rules) -> Fewest:
    return _search(deal, tuple(rules.items()))


@lru_cache(maxsize=16)
def _search(deal: Board, rules: tuple[tuple[str, str], ...]) -> Fewest:
    """Search within a limit of work and not of time, so that the log never varies."""
    most = 3_000_000 if len(deal.cards) <= LARGEST_LAYERED else 50_000
    try:
        moves = Solver(dict(rules)).solve(deal, lambda bound, positions: positions < most).moves
    except BudgetError as error:
        return Fewest(error.at_least, is_exact=False)
    return Fewest(None if moves is None else len(moves), is_exact=True)


@lru_cache(maxsize=16)
def _review(deal: Board, moves: tuple[Move, ...], rules: tuple[tuple[str, str], ...]) -> Review | None:
    """Review a game within a limit of work, as `_search` does."""
    if len(deal.cards) > LARGEST_REVIEWED:
        return None
    try:
        return review(deal, moves, Solver(dict(rules), many=True), lambda bound, positions: positions < _REVIEW_WORK)
    except BudgetError:
        return None


def review_lines(deal: Board, moves: Iterable[Move], rules: Rules) -> list[str]:
    """Say which swaps of a finished game were wasted. These lines follow `result_text`."""
    if len(deal.cards) > LARGEST_REVIEWED:
        return [too_large_text()]
    found = _review(deal, tuple(moves), tuple(rules.items()))
    if found is None:
        return [_("The swaps are not reviewed, since that takes a long search. `escape check` searches longer.")]
    return wasted_lines(deal, found)


def ending_text(ending: Ending, swaps: int) -> str:
    return _("Escaped in {n:swap|swaps} (S3).", n=swaps) if ending == "escaped" else _("The game is lost.")


def result_text(ending: Ending, swaps: int, deal: Board, rules: Rules, *, with_advice: bool = True) -> str:
    fewest = fewest_swaps(deal, rules)
    text = ending_text(ending, swaps)
    if fewest.swaps is None:
        return text + _(" This deal had no escape.")
    if not fewest.is_exact and not with_advice:
        return text + _(" The fewest possible is at least {n}.", n=fewest.swaps)
    if not fewest.is_exact:
        return text + _(" The fewest possible is at least {n}; `escape solve` searches longer.", n=fewest.swaps)
    if ending == "escaped" and swaps == fewest.swaps:
        return text + _(" That is the fewest possible.")
    return text + _(" The fewest possible is {n}.", n=fewest.swaps)


def sentence(event: GameEvent) -> str:
    match event["kind"]:
        case "dealt":
            board = event["layout"]
            return "\n".join([*draw(board), legend(board), *set_note(board)])
        case "swapped":
            boards = event["layouts"]
            moves = [parse_move(boards[0], name) for name in event["moves"]]
            return strip(boards, moves, event["first"], with_start=False)
        case "caught":
            return _(
                "Caught: the president on {square} is beside the protester on {protester} (S5).",
                square=event["square"],
                protester=event["protester"],
            )
        case "ignored":
            return _("The play ended there, so this was ignored: {words}", words=event["words"])
        case "result":
            deal = event["deal"]
            moves = [parse_move(deal, name) for name in event["moves"]]
            result = result_text(event["outcome"], event["swaps"], deal, event["rules"])
            return "\n".join([result, *review_lines(deal, moves, event["rules"])])
    assert_never(event)


def _fewest_to_tell(state: State) -> int | None:
    if not state.ending:
        return None
    fewest = fewest_swaps(state.deal, state.rules)
    return fewest.swaps if fewest.is_exact else None


def _wasted_to_tell(state: State) -> list[Data] | None:
    if not state.ending:
        return None
    found = _review(state.deal, tuple(state.moves), tuple(state.rules.items()))
    return None if found is None else wasted_data(state.deal, found)


def progress(state: State) -> EscapeStage:
    return {
        "phase": "over" if state.ending else "moving",
        "round": 1,
        "turn": None if state.ending else state.seats[0],
        "awaiting": None if state.ending else "move",
        "layout": str(state.board),
        "swaps": len(state.moves),
        "outcome": state.ending or "unfinished",
        "fewest": _fewest_to_tell(state),
        "left": 0 if state.ending == "escaped" else None,
        "wasted": _wasted_to_tell(state),
    }


def next_step(state: State) -> str:
    if state.ending:
        return _(
            "The game is over. `undo` takes moves back, and `escape solve {layout}` shows the best way.",
            layout=str(state.deal),
        )
    return _("Next: `move a1-b1`, with any two squares, or `hint`")


def reminders(state: State, action: Action) -> Iterable[Text]:
    return ()
