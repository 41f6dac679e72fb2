"""The ruling on a path that a player claims."""

from collections.abc import Sequence
from typing import assert_never

from referee.framework.answer import NO, YES, Answer, Data
from referee.games.escape.answers.reviews import review_answer
from referee.games.escape.drawing import set_note, strip
from referee.text.language import _
from rulesets.escape.board import Board, Move, Verdict, captor, judge, why_illegal
from rulesets.switches import Rules
from solvers.escape.solver import Solver


def ruling(verdict: Verdict, moves: Sequence[Move], rules: Rules) -> str:
    board = verdict.boards[-1]
    president = board.name(board.president)
    n = verdict.at or 0
    match verdict.outcome:
        case "escaped":
            return _("Escaped in {n:swap|swaps} (S3).", n=n)
        case "unfinished":
            return _(
                "Unfinished: every swap is legal, but the president is on {square}, not the exit (S3).",
                square=president,
            )
        case "illegal":
            move = moves[n - 1]
            rule, why = why_illegal(board, move)
            return _(
                "Move {n}, {move}, is illegal ({rule}). {why}", n=n, move=board.move_name(move), rule=rule, why=why
            )
        case "caught":
            protester = captor(board, moves[n - 1], rules)
            assert protester is not None
            return _(
                "Caught at move {n}: the president on {square} is beside the protester on {protester} (S5).",
                n=n,
                square=president,
                protester=board.name(protester),
            )
    assert_never(verdict.outcome)


def verdict_data(verdict: Verdict) -> Data:
    return {"outcome": verdict.outcome, "at": verdict.at, "layout": str(verdict.boards[-1])}


def verdict_answer(deal: Board, moves: Sequence[Move], rules: Rules, seconds: float) -> Answer:
    verdict = judge(deal, moves, rules)
    reviewed = review_answer(deal, moves, Solver(rules, many=True), seconds)

    def text() -> str:
        lines = [strip(verdict.boards, moves), "", ruling(verdict, moves, rules)]
        spare = len(moves) - (verdict.at or 0)
        if spare and verdict.outcome != "unfinished":
            lines.append(_("That decided it, so {n:later move|later moves} did not count.", n=spare))
        return "\n".join([*lines, reviewed.text(), *set_note(deal)])

    code = YES if verdict.outcome == "escaped" else NO
    return Answer(lambda: {**verdict_data(verdict), **reviewed.data()}, text, code)
