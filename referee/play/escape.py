"""Escape, played on the board: move a cursor, pick a card up, and push it at its neighbour."""

import io
from contextlib import redirect_stderr

from referee.games import kinds
from referee.games.common.render import next_step
from referee.games.escape.sentences import result_text, review_lines
from referee.play.escape_board import Marks, board_lines, card_name
from referee.play.lines import (
    BACKSPACE,
    BLANK,
    DOWN,
    ENTER,
    ESCAPE,
    IDLE,
    LEFT,
    RIGHT,
    UP,
    Line,
    Screen,
    key_line,
    present,
    styled,
    wrapped,
)
from referee.play.record import Record
from referee.play.story import rules_lines
from referee.play.widgets import SPACE, next_key, read
from referee.text.language import _, without_rule_ids
from rulesets.errors import N_
from rulesets.escape.actions import Moves
from rulesets.escape.board import RANKS, Board, Move, Square, edges, is_legal
from rulesets.escape.notation import parse_move
from rulesets.escape.state import State

_STEPS = {UP: (-1, 0), DOWN: (1, 0), LEFT: (0, -1), RIGHT: (0, 1)}  # A step is in rows and columns.
_ARROWS = {UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→"}
_MOST_REVIEWED = 2  # This many lines of a review fit below the board.
_HINT_SECONDS = "5"
_BESIDE = {"edge": N_("next to"), "side": N_("just left or right of"), "row": N_("in the same row as")}


def _goal() -> str:
    return _("The goal: bring the president to the exit, at the bottom right, in few swaps.")


def _swapping(state: State) -> str:
    ranks = [card_name(card) for card in RANKS if card != "X" or card in state.board.cards]
    return _("Two cards that touch can swap, if they are neighbours in this chain:") + "\n  " + " - ".join(ranks)


def _capture(state: State) -> str:
    if "X" not in state.board.cards:
        return ""
    beside = _(_BESIDE[state.rules["beside"]])
    if state.rules["caught"] == "always":
        rule = _("You lose if any swap leaves the president {beside} a protester.", beside=beside)
    else:
        rule = _("You lose if the president moves and lands {beside} a protester.", beside=beside)
    return rule + _(" The exit is safe.") if state.rules["exit"] == "safe" else rule


def _first_to_move(board: Board) -> Square:
    """The cursor starts on a card that can swap, if any can."""
    return next((move[0] for move in edges(board) if is_legal(board, move)), board.president)


class EscapeTable:
    def __init__(self, screen: Screen, record: Record) -> None:
        self.screen = screen
        self.record = record
        self.cursor = _first_to_move(self.state.board)
        self.is_holding = False  # This is true once the card under the cursor is picked up.

    @property
    def state(self) -> State:
        state = self.record.position.state
        assert isinstance(state, State)
        return state

    @property
    def is_over(self) -> bool:
        return bool(self.state.ending) or not self.record.position.is_live

    def run(self) -> None:
        while True:
            self.cursor = min(self.cursor, self.state.board.exit)  # Another terminal may have amended the layout.
            present(self.screen, self._body(), self._keys())
            key = next_key(self.screen)
            if key != IDLE:
                self.record.notice = ""
                self._press(key)
            elif self.record.has_changed():
                self.is_holding = False

    def _press(self, key: str) -> None:
        if key == "u":
            self._undo()
        elif key == "r":
            opening = [_goal(), _swapping(self.state), _capture(self.state)]
            read(self.screen, _(kinds.title("escape")), rules_lines("escape", [text for text in opening if text]))
        elif key == "w" and self.state.ending:
            if lines := review_lines(self.state.deal, self.state.moves, self.state.rules):
                read(self.screen, _(kinds.title("escape")), styled("\n".join(lines)))
        elif self.is_over:
            return
        elif key in ("h", "n"):
            self._hint(is_nudge=key == "n")
        elif key in (ENTER, SPACE):
            self.is_holding = not self.is_holding and bool(self._partners())
        elif key in ("b", ESCAPE, BACKSPACE):
            self.is_holding = False
        elif key in _STEPS and (square := self._towards(key)) is not None:
            if self.is_holding:
                self._swap(square)
            else:
                self.cursor = square

    def _towards(self, arrow: str) -> Square | None:
        board = self.state.board
        row, column = divmod(self.cursor, board.width)
        down, across = _STEPS[arrow]
        is_on_board = row + down in range(board.height) and column + across in range(board.width)
        return self.cursor + down * board.width + across if is_on_board else None

    def _move_to(self, square: Square) -> Move:
        return min(self.cursor, square), max(self.cursor, square)

    def _partners(self) -> dict[Square, str]:
        """Find the cards that the one under the cursor can swap with, and the arrow to each."""
        neighbours = {self._towards(arrow): sign for arrow, sign in _ARROWS.items()}
        board = self.state.board
        return {
            square: sign
            for square, sign in neighbours.items()
            if square is not None and is_legal(board, self._move_to(square))
        }

    def _swap(self, square: Square) -> None:
        board = self.state.board
        if square not in self._partners():
            one, other = (card_name(board.cards[place]) for place in (self.cursor, square))
            self.record.notice = _("{one} does not swap with {other}: see the chain above.", one=one, other=other)
            return
        self.is_holding = False
        if self.record.make(Moves((board.move_name(self._move_to(square)),))):
            self.cursor = square

    def _undo(self) -> None:
        self.is_holding = False
        swaps = [made.n for made in self.record.played if isinstance(made.entry.action, Moves)]
        if not swaps:
            self.record.notice = _("There is no choice of yours to undo yet.")
            return
        also = self.record.also_undone(swaps[-1])
        if self.record.undo_to(swaps[-1]):
            self.record.notice = _("Your last swap is taken back.") + also

    def _hint(self, is_nudge: bool) -> None:
        with redirect_stderr(io.StringIO()):  # A long search reports its progress there.
            answer = self.record.ask("escape", "hint", "--max-seconds", _HINT_SECONDS)
        if answer.problem or self.record.has_changed():
            self.record.notice = self.record.notice or answer.text()
            return
        advice = answer.data()
        if not advice["move"]:
            self.record.notice = _("There is no escape from here. `u` takes a swap back.")
            return
        if is_nudge:
            self.record.notice = str(advice["message"])
            return
        self.cursor, other = parse_move(self.state.board, str(advice["move"]))
        self.is_holding = True
        self.record.notice = _(
            "Hint: press {arrow}. {purpose} The exit is {n:swap|swaps} away, counting that one.",
            purpose=advice["message"],
            arrow=self._partners()[other],
            n=advice["swaps"],
        )

    def _keys(self) -> str:
        if self.is_over:
            return key_line({"u": _("undo"), "r": _("rules"), "q": _("quit")})
        moving = {"←↑↓→": _("swap")} if self.is_holding else {"←↑↓→": _("move"), "Enter": _("pick up")}
        return key_line(
            moving | {"u": _("undo"), "n": _("nudge"), "h": _("hint"), "r": _("rules"), "b": _("back"), "q": _("quit")}
        )

    def _body(self) -> list[Line]:
        state = self.state
        title = _("{game} · {n:swap|swaps} made", game=_(kinds.title("escape")), n=len(state.moves))
        lessons = "\n".join(text for text in (_goal(), _swapping(state), _capture(state)) if text)
        above = [*styled(title, "title"), *styled(lessons, "lesson"), BLANK]
        below = [*self._situation(), *styled(self.record.notice, "notice")]
        columns = self.screen.columns
        return [*wrapped(above, columns), *board_lines(state.board, self._marks()), *wrapped(below, columns)]

    def _marks(self) -> Marks:
        if self.is_over:
            return Marks(self.state.board.president, is_holding=False, partners={})
        return Marks(self.cursor, self.is_holding, self._partners())

    def _situation(self) -> list[Line]:
        state = self.state
        if state.ending:
            with without_rule_ids():
                result = result_text(state.ending, len(state.moves), state.deal, state.rules)
            return [*styled(self._why_caught(), "notice"), *styled(result, "title"), *self._review()]
        if self.is_over:
            return styled(next_step(self.record.position), "title")
        card = card_name(state.board.cards[self.cursor])
        if not any(is_legal(state.board, move) for move in edges(state.board)):
            return styled(_("No two cards can swap. `u` takes a swap back."))
        if not self._partners():
            return styled(_("{card} has no neighbour to swap with. The arrow keys move to another card.", card=card))
        if self.is_holding:
            arrows = " ".join(self._partners().values())
            return styled(
                _("You hold {card}. Press {arrows} to swap it, or Enter to put it down.", card=card, arrows=arrows)
            )
        return styled(_("{card} can swap with a card marked *. Press Enter to pick it up.", card=card))

    def _review(self) -> list[Line]:
        """Show the review if it is short. The board leaves no room for a long one, which a key opens."""
        lines = review_lines(self.state.deal, self.state.moves, self.state.rules)
        if len(lines) > _MOST_REVIEWED:
            return styled(_("Press w to see the swaps that were wasted."))
        return styled("\n".join(lines))

    def _why_caught(self) -> str:
        state = self.state
        if state.ending != "caught":
            return ""
        return _(
            "Caught! That swap left the president {beside} a protester. `u` takes it back.",
            beside=_(_BESIDE[state.rules["beside"]]),
        )
