"""Answers about sets of deals: feasibility, design and the census."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from referee.command.answer import NO, YES, Answer, Data
from referee.games.escape.drawing import draw, face, legend, set_note, trimmed
from referee.games.escape.paths import stuck_text
from referee.text.language import _
from rulesets.escape.board import Board, Square
from solvers.escape.deals import Feasibility, Harm, Rated, Stuck
from solvers.escape.design import Design, Order

_LONGEST_BAR = 50
_HARDEST_SHOWN = 4


def _deal_data(deal: Rated) -> Data:
    return {"layout": str(deal.board), "swaps": deal.swaps}


def _histogram(counts: Counter[int]) -> dict[str, int]:
    return {str(swaps): counts[swaps] for swaps in sorted(counts)}


def _hardest(deals: Sequence[Rated]) -> Rated:
    return max(deals, key=lambda deal: deal.swaps)


def _share_lost(harm: Harm) -> float:
    return 1 - harm.feasible / harm.deals


def _mean_text(harm: Harm) -> str:
    return "-" if harm.mean_swaps is None else f"{harm.mean_swaps:.1f}"


def _harm_maps(pattern: Board, answer: Feasibility) -> list[str]:
    """What the protester does on each square, if there is a choice of them."""
    harms = answer.protester
    if len(harms) < 2:
        return []
    worst = max(harms, key=lambda square: (_share_lost(harms[square]), harms[square].mean_swaps or 0))

    def grid(figures: Mapping[Square, str]) -> str:
        cells = [figures.get(square, face(card)) for square, card in enumerate(pattern.cards)]
        return trimmed(draw(pattern, [worst], cells))

    means = {square: _mean_text(harm) for square, harm in harms.items()}
    lines = ["", _("Mean swaps to escape, by the protester's square:"), grid(means)]
    if len(answer.feasible) < answer.deals:
        losses = {square: f"{_share_lost(harm):.0%}" for square, harm in harms.items()}
        lines += ["", _("Deals that cannot be won, by the protester's square:"), grid(losses)]
    lines.append(_("The protester does most harm on {square}.", square=pattern.name(worst)))
    return lines


def _best_and_worst(won: Sequence[Rated]) -> list[str]:
    best = won[0]
    worst = _hardest(won)
    lines = [_("Best: {layout}, in {n:swap|swaps}.", layout=str(best.board), n=best.swaps)]
    if worst is not best:
        lines.append(_("Worst: {layout}, in {n:swap|swaps}.", layout=str(worst.board), n=worst.swaps))
    return lines


def _why_not(answer: Feasibility) -> list[str]:
    lines = []
    if needed := answer.needed:
        lines.append(_("It takes at least {n:swap|swaps}, as in {layout}.", n=needed.swaps, layout=str(needed.board)))
    elif stuck := answer.stuck:
        if answer.deals > 1:
            lines.append(_("The deal that comes nearest is {layout}.", layout=str(stuck.board)))
        lines.append(stuck_text(stuck.board, stuck.positions, stuck.square))
    return lines


def _stuck_data(stuck: Stuck) -> Data:
    return {"layout": str(stuck.board), "positions": stuck.positions, "square": stuck.board.name(stuck.square)}


def feasibility_answer(pattern: Board, within: int | None, answer: Feasibility) -> Answer:
    won = answer.feasible

    def text() -> str:
        limit = "" if within is None else _(" within {n:swap|swaps}", n=within)
        heading = _(
            "{pattern} fits {n:deal|deals}, and {won} can be won{limit}.",
            pattern=str(pattern),
            n=answer.deals,
            won=len(won),
            limit=limit,
        )
        details = _best_and_worst(won) + _harm_maps(pattern, answer) if won else _why_not(answer)
        return "\n".join([heading, *details])

    def data() -> Data:
        return {
            "deals": answer.deals,
            "feasible": len(won),
            "best": _deal_data(won[0]) if won else None,
            "worst": _deal_data(_hardest(won)) if won else None,
            "protester": {pattern.name(square): harm._asdict() for square, harm in answer.protester.items()},
            "needed": _deal_data(answer.needed) if answer.needed else None,
            "stuck": _stuck_data(answer.stuck) if answer.stuck else None,
        }

    return Answer(data, text, YES if won else NO)


def _spans(numbers: Iterable[int]) -> list[str]:
    """4, 5, 6 and 9 are `4-6` and `9`."""
    runs: list[list[int]] = []
    for n in sorted(numbers):
        if runs and runs[-1][-1] == n - 1:
            runs[-1].append(n)
        else:
            runs.append([n])
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _unmet_text(order: Order, available: Counter[int]) -> str:
    found = sum(deals for swaps, deals in available.items() if swaps in order.swaps)
    lines = [_("Only {n} such deals exist.", n=found) if found else _("No such deal exists.")]
    if available:
        lines.append(_("With the other options as they are, --swaps can be {spans}.", spans=_spans(available)))
    else:
        lines.append(_("Nor does one with any other number of swaps."))
    return "\n".join(lines)


def _designed_text(deals: Sequence[Rated], seed: int) -> str:
    lines = []
    for board, swaps in deals:
        lines.append(_("{layout}: the shortest escape takes {n:swap|swaps}.", layout=str(board), n=swaps))
        lines += [*draw(board), ""]
    first = deals[0].board
    lines += [legend(first), *set_note(first)]
    lines.append(
        _("`--seed {seed}` gives this again, and `escape new {layout}` plays it.", seed=seed, layout=str(first))
    )
    return trimmed(lines)


def design_answer(order: Order, seed: int, design: Design) -> Answer:
    deals, available = design
    if not deals:
        unmet: Data = {"layout": None, "swaps": None, "available": _histogram(available), "deals": [], "seed": seed}
        return Answer(lambda: unmet, lambda: _unmet_text(order, available), NO)
    data = {**_deal_data(deals[0]), "deals": [_deal_data(deal) for deal in deals], "seed": seed}
    return Answer(lambda: data, lambda: _designed_text(deals, seed))


def _bars(counts: Counter[int]) -> list[str]:
    most = max(counts.values())
    lines = []
    for swaps in range(min(counts), max(counts) + 1):
        bar = "█" * ceil(counts[swaps] * _LONGEST_BAR / most)
        lines.append(f"{swaps:>5}  {counts[swaps]:>5}  {bar}".rstrip())
    return lines


def census_answer(deals: int, solvable: Sequence[Rated]) -> Answer:
    counts = Counter(deal.swaps for deal in solvable)

    def text() -> str:
        most_swaps = max(counts)
        hardest = [str(deal.board) for deal in solvable if deal.swaps == most_swaps]
        if len(hardest) > _HARDEST_SHOWN:
            hardest = [*hardest[:_HARDEST_SHOWN], "…"]
        heading = _("{solvable} of {deals} deals have an escape.", solvable=len(solvable), deals=deals)
        lines = [heading, "", _("swaps  deals"), *_bars(counts), "", _("The hardest: {layouts}", layouts=hardest)]
        return "\n".join(lines)

    return Answer(lambda: {"deals": deals, "solvable": len(solvable), "histogram": _histogram(counts)}, text)
