"""How hard a layout is, in words."""

from referee.framework.answer import NO, YES, Answer, Data
from referee.games.escape.answers.paths import swaps_heading
from referee.games.escape.drawing import set_note
from referee.text.language import _
from rulesets.errors import N_
from rulesets.escape.board import Board, is_rulebook_set
from solvers.escape.rating import Rating
from solvers.escape.survey import DECIMALS, Grade

GRADE_NAMES: dict[Grade, str] = {"easy": N_("easy"), "medium": N_("medium"), "hard": N_("hard"), "expert": N_("expert")}


def _grade_text(rating: Rating) -> str:
    if rating.grade is None:
        return _("It has no grade, since no deal of these cards with the president on a1 can be won.")
    return _(
        "Grade: {grade}. It has more bits than {easier:,} of the {deals:,} deals of these cards that can be won, "
        "whose quarters are easy, medium, hard and expert.",
        grade=_(GRADE_NAMES[rating.grade]),
        deals=rating.deals,
        easier=rating.easier,
    )


def _measures(board: Board, rating: Rating) -> list[str]:
    if not rating.swaps:
        return []
    if rating.bits is None:
        return [_("Bits and grades are only for boards of up to 12 squares.")]
    meaning = _(
        "Bits: {bits:.1f}. Picking swaps at random is as likely to take a shortest path as a coin is to fall heads "
        "that many times in a row.",
        bits=rating.bits,
    )
    lines = [meaning, _grade_text(rating)]
    if rating.grade and board.president != 0:
        lines.append(_("Those deals have the president on a1 (S1), and this layout does not."))
    lines.append(
        _("Bits and grades are this program's own measure, not the rulebook's, and are unchecked against people.")
    )
    return lines


def _rating_data(board: Board, rating: Rating) -> Data:
    return {
        "layout": str(board),
        "solvable": rating.swaps is not None,
        "swaps": rating.swaps,
        "paths": rating.paths,
        "bits": None if rating.bits is None else round(rating.bits, DECIMALS),
        "grade": rating.grade,
        "standard": is_rulebook_set(board),
    }


def rating_line(board: Board, rating: Rating) -> Answer:
    """Answer in one line, for a batch."""

    def text() -> str:
        parts = [str(board), _("no escape") if rating.swaps is None else _("{n:swap|swaps}", n=rating.swaps)]
        if rating.bits is not None:
            parts.append(_("{bits:.1f} bits", bits=rating.bits))
        if rating.grade:
            parts.append(_(GRADE_NAMES[rating.grade]))
        return "  ".join(parts)

    return Answer(lambda: _rating_data(board, rating), text, verbatim=True)


def rating_answer(board: Board, rating: Rating) -> Answer:
    def text() -> str:
        heading = swaps_heading(board, rating.swaps, rating.paths)
        return "\n".join([heading, *_measures(board, rating), *set_note(board)])

    return Answer(lambda: _rating_data(board, rating), text, NO if rating.swaps is None else YES)
