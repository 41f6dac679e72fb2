"""Answers about sets of deals: feasibility and the census."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from referee.framework.answer import NO, YES, Answer, Data
from referee.games.escape.drawing import draw, face, trimmed
from referee.text.language import _
from rulesets.escape.board import Board, Square
from rulesets.escape.constraints import DealConstraint, DealQuery
from solvers.escape.components import Stuck
from solvers.escape.deals import Census, Feasibility, ProtesterEffect, RatedDeal, is_won

_LONGEST_BAR = 50
_HARDEST_SHOWN = 4


def deal_data(deal: RatedDeal) -> Data:
    return {"layout": str(deal.board), "swaps": deal.swaps}


def histogram(counts: Counter[int]) -> dict[str, int]:
    return {str(swaps): counts[swaps] for swaps in sorted(counts)}


def _shown(constraint: DealConstraint) -> str:
    """Return the constraint as it was typed, on one line."""
    return " ".join(constraint.typed.split())


def conflict_data(conflict: Sequence[DealConstraint]) -> list[str]:
    return [constraint.typed for constraint in conflict]


def conflict_text(query: DealQuery, conflict: Sequence[DealConstraint]) -> str:
    heading = _("No deal of {cards} fits {pattern} as asked.", cards=query.cards, pattern=str(query.pattern))
    constraints = [_shown(constraint) for constraint in conflict]
    if len(constraints) == 1:
        advice = _("This cannot hold with those cards and that pattern, so drop it or change them:")
    else:
        advice = _("These cannot hold together, though any fewer of them can, so drop or change one:")
    return "\n  ".join([f"{heading}\n{advice}", *constraints])


def _hardest(deals: Sequence[RatedDeal]) -> RatedDeal:
    return max(deals, key=lambda deal: deal.swaps)


def _share_lost(effect: ProtesterEffect) -> float:
    return 1 - effect.feasible / effect.deals


def _mean_text(effect: ProtesterEffect) -> str:
    return "-" if effect.mean_swaps is None else f"{effect.mean_swaps:.1f}"


def _protester_maps(pattern: Board, answer: Feasibility) -> list[str]:
    """Draw the harm that the protester does on each square, if there is a choice of squares."""
    effects = {square: effect for square, effect in answer.protester.items() if pattern.cards[square] == "."}
    if len(effects) < 2:
        return []
    worst = max(effects, key=lambda square: (_share_lost(effects[square]), effects[square].mean_swaps or 0))

    def grid(figures: Mapping[Square, str]) -> str:
        cells = [figures.get(square, face(card)) for square, card in enumerate(pattern.cards)]
        return trimmed(draw(pattern, [worst], cells))

    means = {square: _mean_text(effect) for square, effect in effects.items()}
    lines = ["", _("Mean swaps to escape, by the protester's square:"), grid(means)]
    if len(answer.feasible) < len(answer.census.swaps):
        losses = {square: f"{_share_lost(effect):.0%}" for square, effect in effects.items()}
        lines += ["", _("Deals that cannot be won, by the protester's square:"), grid(losses)]
    lines.append(_("The protester does most harm on {square}.", square=pattern.name(worst)))
    return lines


def _best_and_worst(won: Sequence[RatedDeal]) -> list[str]:
    best = won[0]
    worst = _hardest(won)
    lines = [_("Best: {layout}, in {n:swap|swaps}.", layout=str(best.board), n=best.swaps)]
    if worst is not best:
        lines.append(_("Worst: {layout}, in {n:swap|swaps}.", layout=str(worst.board), n=worst.swaps))
    return lines


def _stuck_text(stuck: Stuck) -> str:
    board, positions, square = stuck
    return _(
        "Safe swaps lead to {n:position|positions} in all, and the president gets no nearer to {exit} than {square}.",
        n=positions,
        exit=board.name(board.exit),
        square=board.name(square),
    )


def _why_not(answer: Feasibility) -> list[str]:
    lines = []
    if needed := answer.needed:
        lines.append(_("It takes at least {n:swap|swaps}, as in {layout}.", n=needed.swaps, layout=str(needed.board)))
    elif stuck := answer.stuck:
        if len(answer.census.swaps) > 1:
            lines.append(_("The deal that comes nearest is {layout}.", layout=str(stuck.board)))
        lines.append(_stuck_text(stuck))
    return lines


def _stuck_data(stuck: Stuck) -> Data:
    return {"layout": str(stuck.board), "positions": stuck.positions, "square": stuck.board.name(stuck.square)}


def _listed(counted: Census, within: int | None, listing: str) -> dict[Board, int | None]:
    wants_won = listing == "won"
    return {board: swaps for board, swaps in counted.swaps.items() if is_won(swaps, within) == wants_won}


def _list_text(deals: Mapping[Board, int | None]) -> str:
    """List the deals in the form that `solve --batch` reads."""
    remarks = {
        swaps: _("no escape") if swaps is None else _("{n:swap|swaps}", n=swaps) for swaps in set(deals.values())
    }
    lines = [f"{board}  # {remarks[swaps]}" for board, swaps in deals.items()]
    return "\n".join(lines) or "# " + _("No such deal exists.")


def feasibility_answer(query: DealQuery, within: int | None, listing: str | None, answer: Feasibility) -> Answer:
    pattern = query.pattern
    counted = answer.census
    won = answer.feasible
    listed = _listed(counted, within, listing) if listing else {}

    def heading() -> str:
        if counted.conflict:
            return conflict_text(query, counted.conflict)
        limit = "" if within is None else _(" within {n:swap|swaps}", n=within)
        return _(
            "{pattern} fits {n:deal|deals}, and {won} can be won{limit}.",
            pattern=" ".join([str(pattern), *map(_shown, query.constraints)]),
            n=len(counted.swaps),
            won=len(won),
            limit=limit,
        )

    def text() -> str:
        details = _best_and_worst(won) + _protester_maps(pattern, answer) if won else _why_not(answer)
        return "\n".join([heading(), *details])

    def data() -> Data:
        fields: dict[str, object] = {
            "deals": len(counted.swaps),
            "feasible": len(won),
            "best": deal_data(won[0]) if won else None,
            "worst": deal_data(_hardest(won)) if won else None,
            "protester": {pattern.name(square): effect._asdict() for square, effect in answer.protester.items()},
            "needed": deal_data(answer.needed) if answer.needed else None,
            "stuck": _stuck_data(answer.stuck) if answer.stuck else None,
            "conflict": conflict_data(counted.conflict),
        }
        if listing:
            fields["layouts"] = [{"layout": str(board), "swaps": swaps} for board, swaps in listed.items()]
        return fields

    code = YES if won else NO
    if listing:
        return Answer(data, lambda: _list_text(listed), code, verbatim=True, aside=heading)
    return Answer(data, text, code)


def _bars(counts: Counter[int]) -> list[str]:
    most = max(counts.values())
    lines = []
    for swaps in range(min(counts), max(counts) + 1):
        bar = "█" * ceil(counts[swaps] * _LONGEST_BAR / most)
        lines.append(f"{swaps:>5}  {counts[swaps]:>5}  {bar}".rstrip())
    return lines


def _hardest_layouts(solvable: Sequence[RatedDeal]) -> list[str]:
    most_swaps = _hardest(solvable).swaps
    layouts = [str(deal.board) for deal in solvable if deal.swaps == most_swaps]
    if len(layouts) > _HARDEST_SHOWN:
        return [*layouts[:_HARDEST_SHOWN], "…"]
    return layouts


def census_answer(query: DealQuery, counted: Census) -> Answer:
    deals = len(counted.swaps)
    solvable = counted.solvable()
    counts = Counter(deal.swaps for deal in solvable)

    def text() -> str:
        if counted.conflict:
            return conflict_text(query, counted.conflict)
        lines = [_("{solvable} of {deals} deals have an escape.", solvable=len(solvable), deals=deals)]
        if solvable:
            lines += ["", _("swaps  deals"), *_bars(counts)]
            lines += ["", _("The hardest: {layouts}", layouts=_hardest_layouts(solvable))]
        else:
            lines.append(_("The cards are {cards}. --cards gives another set.", cards=query.cards))
        return "\n".join(lines)

    data = {
        "deals": deals,
        "solvable": len(solvable),
        "histogram": histogram(counts),
        "conflict": conflict_data(counted.conflict),
    }
    return Answer(lambda: data, text, YES if deals else NO)
