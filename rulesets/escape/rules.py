"""A solo game of Escape as the journal sees it: `start`, `step` and `outcome`."""

from typing import assert_never

from rulesets.dealing import not_dealt
from rulesets.errors import RuleError
from rulesets.escape.actions import Moves, New
from rulesets.escape.board import Board, Move, captor, is_out, judge, why_illegal
from rulesets.escape.events import Caught, GameEvent, Ignored, Laid, Result, Swapped
from rulesets.escape.state import State
from rulesets.escape.switches import SWITCHES as SWITCHES
from rulesets.game import Action, Outcome, game_over
from rulesets.seats import Leave, check_may_leave
from rulesets.switches import in_force

KIND = "escape"
VERSION = 1
STORED: dict[str, type] = {"New": New, "Moves": Moves, "Board": Board}
TABLE = None


def start(new: Action, version: int) -> tuple[State, list[GameEvent]]:
    """Lay out the deal (S1)."""
    assert isinstance(new, New)
    if is_out(new.board):
        raise RuleError("game_over", "S3", "The president is at the exit already, so there is nothing to play.")
    state = State(
        seats=(new.player,), rules=in_force(new.rules, SWITCHES), version=version, deal=new.board, board=new.board
    )
    return state, [Laid(kind="dealt", rule="S1", layout=new.board)]


def step(state: State, action: Action, strict: bool) -> tuple[State, list[GameEvent]]:
    if not isinstance(action, Moves | Leave):
        raise not_dealt()
    match action:
        case Leave():
            check_may_leave(action.player, state.seats, (), "S3")  # This refuses the only player.
            raise not_dealt()
        case Moves():
            if state.ending:
                raise game_over()
            return _make_moves(state, action.names)
    assert_never(action)


def _on_board(board: Board, names: tuple[str, ...]) -> list[Move]:
    """An amended layout can be too small for the moves that follow it."""
    squares = board.squares_by_name()
    moves = []
    for name in names:
        a, b = name.split("-")
        if a not in squares or b not in squares:
            raise RuleError("illegal_swap", "S2", "{move} is off the board.", move=name)
        moves.append((squares[a], squares[b]))
    return moves


def _make_moves(state: State, names: tuple[str, ...]) -> tuple[State, list[GameEvent]]:
    """Make the moves until one ends the game (S2 to S5). If one of those is illegal, none is made."""
    moves = _on_board(state.board, names)
    verdict = judge(state.board, moves, state.rules)
    board = verdict.boards[-1]
    made = len(verdict.boards) - 1
    if verdict.outcome == "illegal":
        rule, why = why_illegal(board, moves[made])
        raise RuleError(
            "illegal_swap", rule, "{move} is illegal, so no move was made. {why}", move=names[made], why=why
        )
    first = len(state.moves) + 1
    events: list[GameEvent] = [
        Swapped(kind="swapped", rule="S2", first=first, moves=names[:made], layouts=verdict.boards)
    ]
    state = state._replace(board=board, moves=state.moves.then(moves[:made]))
    if verdict.outcome == "unfinished":
        return state, events
    if verdict.outcome == "caught":
        events.append(_caught(state))
    if ignored := names[made:]:
        events.append(Ignored(kind="ignored", rule=None, words=" ".join(ignored)))
    path = tuple(map(board.move_name, state.moves))
    result = Result(
        kind="result",
        rule="S3",
        outcome=verdict.outcome,
        swaps=len(path),
        deal=state.deal,
        moves=path,
        rules=state.rules,
    )
    events.append(result)
    return state._replace(ending=verdict.outcome), events


def _caught(state: State) -> Caught:
    """Name the protester who caught the president (S5)."""
    board = state.board
    protester = captor(board, state.moves.last, state.rules)
    assert protester is not None
    return Caught(kind="caught", rule="S5", square=board.name(board.president), protester=board.name(protester))


def outcome(state: State) -> Outcome | None:
    if not state.ending:
        return None
    (player,) = state.seats
    winners = (player,) if state.ending == "escaped" else ()
    return Outcome(winners, scores={player: len(state.moves)}, places=((player,),))
