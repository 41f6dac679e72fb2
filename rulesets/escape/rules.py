"""A solo game of Escape as the journal sees it: `start`, `step` and `outcome`."""

import attrs

from rulesets.errors import Illegal, Text
from rulesets.escape.board import Board, Move, captor, is_adjacent, is_out, judge
from rulesets.game import Action, Event, Leave, Outcome, changed, check_may_leave, game_over
from rulesets.switches import Rules, rule_words

VERSION = 1


@attrs.frozen(slots=False)
class New:
    board: Board
    player: str
    rules: Rules

    def words(self) -> list[str]:
        return ["new", str(self.board), "--player", self.player, *rule_words(self.rules)]


@attrs.frozen(slots=False)
class Moves:
    names: tuple[str, ...]  # as `a1-b1`, so that they mean the same squares if the layout is amended

    def words(self) -> list[str]:
        return ["move", *self.names]


STORED = (New, Moves, Board)


@attrs.frozen(slots=False)
class State:
    seats: tuple[str, ...]
    rules: Rules
    deal: Board
    board: Board
    moves: tuple[Move, ...] = ()
    ending: str | None = None  # escaped or caught


Step = tuple[State, list[Event]]


def why_illegal(board: Board, move: Move) -> tuple[str, Text]:
    """The rule that a swap breaks, and how."""
    if not is_adjacent(board, move):
        return "S2", Text("{a} and {b} share no edge.", a=board.name(move[0]), b=board.name(move[1]))
    one, other = (board.cards[square] for square in move)
    text = Text("{one} does not swap with {other}. The pairs are P–M, M–L, L–C and C–X.", one=one, other=other)
    return "S4" if "X" in (one, other) else "S2", text


def start(new: New) -> Step:
    if is_out(new.board):
        raise Illegal("game_over", "S3", "The president is at the exit already, so there is nothing to play.")
    return State((new.player,), new.rules, new.board, new.board), [Event("dealt", "S1", {"layout": new.board})]


def step(state: State, action: Action, strict: bool) -> Step:
    if isinstance(action, Leave):
        check_may_leave(action.player, state.seats, (), "S3")
    assert isinstance(action, Moves)
    if state.ending:
        raise game_over()
    squares = {state.board.name(square): square for square in range(len(state.board.cards))}
    if stray := [name for name in action.names if not set(name.split("-")) <= squares.keys()]:
        raise Illegal("illegal_swap", "S2", "{move} is off the board.", move=stray[0])
    moves = [(squares[name[:2]], squares[name[3:]]) for name in action.names]
    ending, at, boards = judge(state.board, moves, state.rules)
    board = boards[-1]
    if ending == "illegal" and at:
        rule, why = why_illegal(board, moves[at - 1])
        raise Illegal(
            "illegal_swap", rule, "{move} is illegal, so no move was made. {why}", move=action.names[at - 1], why=why
        )
    made = moves[:at]
    facts = {"first": len(state.moves) + 1, "moves": action.names[:at], "layouts": boards}
    state = changed(state, board=board, moves=(*state.moves, *made), ending=ending if at else None)
    events = [Event("swapped", "S2", facts)]
    if ending == "caught":
        protester = board.name(captor(board, made[-1], state.rules) or 0)
        events.append(Event("caught", "S5", {"square": board.name(board.cards.index("P")), "protester": protester}))
    if ignored := action.names[len(made) :]:
        events.append(Event("ignored", None, {"words": " ".join(ignored)}))
    if state.ending:
        events.append(
            Event(
                "result", "S3", {"outcome": ending, "swaps": len(state.moves), "deal": state.deal, "rules": state.rules}
            )
        )
    return state, events


def outcome(state: State) -> Outcome | None:
    if not state.ending:
        return None
    return Outcome(state.seats if state.ending == "escaped" else (), {state.seats[0]: len(state.moves)}, (state.seats,))
