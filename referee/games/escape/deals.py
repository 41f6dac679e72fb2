"""Answers about sets of deals: feasibility, design and the census."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from referee.command.answer import NO, YES, Answer
from referee.text.language import _
from referee.games.escape.drawing import draw, face, legend, set_note, stuck_text
from rulesets.escape.board import Board
from solvers.escape.deals import Feasibility, Rated
from solvers.escape.design import Design, Order


def _rated(deal: Rated | None) -> dict[str, Any] | None:
    return {"layout": str(deal.board), "swaps": deal.swaps} if deal else None


def _histogram(counts: Counter[int]) -> dict[str, int]:
    return {str(swaps): counts[swaps] for swaps in sorted(counts)}


def _harm_map(pattern: Board, answer: Feasibility) -> list[str]:
    harm = answer.protester
    if len(harm) < 2:
        return []
    worst = max(harm, key=lambda square: (1 - harm[square].feasible / harm[square].deals, harm[square].mean_swaps or 0))

    def grid(values: dict[int, str]) -> list[str]:
        return [
            line.rstrip()
            for line in draw(pattern, [worst], [values.get(s, face(card)) for s, card in enumerate(pattern.cards)])
        ]

    lines = ["", _("Mean swaps to escape, by the protester's square:")]
    lines += grid({square: "-" if h.mean_swaps is None else f"{h.mean_swaps:.1f}" for square, h in harm.items()})
    if len(answer.feasible) < answer.deals:
        lines += ["", _("Deals that cannot be won, by the protester's square:")]
        lines += grid({square: f"{1 - h.feasible / h.deals:.0%}" for square, h in harm.items()})
    return [*lines, _("The protester does most harm on {square}.", square=pattern.name(worst))]


def feasibility_answer(pattern: Board, within: int | None, answer: Feasibility) -> Answer:
    won, stuck = answer.feasible, answer.stuck
    best, worst = (won[0], max(won, key=lambda deal: deal.swaps)) if won else (None, None)

    def text() -> str:
        limit = "" if within is None else _(" within {n:swap|swaps}", n=within)
        lines = [
            _(
                "{pattern} fits {n:deal|deals}, and {won} can be won{limit}.",
                pattern=str(pattern),
                n=answer.deals,
                won=len(won),
                limit=limit,
            )
        ]
        if best and worst:
            lines.append(_("Best: {layout}, in {n:swap|swaps}.", layout=str(best.board), n=best.swaps))
            if worst is not best:
                lines.append(_("Worst: {layout}, in {n:swap|swaps}.", layout=str(worst.board), n=worst.swaps))
            lines += _harm_map(pattern, answer)
        elif answer.needed:
            lines.append(
                _(
                    "It takes at least {n:swap|swaps}, as in {layout}.",
                    n=answer.needed.swaps,
                    layout=str(answer.needed.board),
                )
            )
        elif stuck:
            lines += [_("The deal that comes nearest is {layout}.", layout=str(stuck.board))] * (answer.deals > 1)
            lines.append(stuck_text(*stuck))
        return "\n".join(lines)

    def data() -> dict[str, Any]:
        return {
            "deals": answer.deals,
            "feasible": len(won),
            "best": _rated(best),
            "worst": _rated(worst),
            "protester": {pattern.name(square): harm._asdict() for square, harm in answer.protester.items()},
            "needed": _rated(answer.needed),
            "stuck": stuck
            and {"layout": str(stuck.board), "positions": stuck.positions, "square": pattern.name(stuck.square)},
        }

    return Answer(data, text, YES if won else NO)


def _spans(numbers: Iterable[int]) -> list[str]:
    runs = ([n for _i, n in run] for _key, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]


def design_answer(order: Order, seed: int, design: Design) -> Answer:
    deals, available = design

    def text() -> str:
        if not deals:
            found = sum(n for swaps, n in available.items() if swaps in order.swaps)
            lines = [_("Only {n} such deals exist.", n=found) if found else _("No such deal exists.")]
            if available:
                lines.append(_("With the other options as they are, --swaps can be {spans}.", spans=_spans(available)))
            else:
                lines.append(_("Nor does one with any other number of swaps."))
            return "\n".join(lines)
        lines = []
        for board, swaps in deals:
            lines += [
                _("{layout}: the shortest escape takes {n:swap|swaps}.", layout=str(board), n=swaps),
                *draw(board),
                "",
            ]
        lines += [
            legend(board),
            *set_note(board),
            _(
                "`--seed {seed}` gives this again, and `escape new {layout}` plays it.",
                seed=seed,
                layout=str(deals[0].board),
            ),
        ]
        return "\n".join(line.rstrip() for line in lines)

    def data() -> dict[str, Any]:
        first = _rated(deals[0]) if deals else {"layout": None, "swaps": None, "available": _histogram(available)}
        return {**(first or {}), "deals": [*map(_rated, deals)], "seed": seed}

    return Answer(data, text, YES if deals else NO)


def census_answer(deals: int, solvable: list[Rated]) -> Answer:
    counts = Counter(deal.swaps for deal in solvable)

    def text() -> str:
        lines = [
            _("{solvable} of {deals} deals have an escape.", solvable=len(solvable), deals=deals),
            "",
            _("swaps  deals"),
        ]
        for swaps in range(min(counts), max(counts) + 1):
            bar = "█" * -(-counts[swaps] * 50 // max(counts.values()))
            lines.append(f"{swaps:>5}  {counts[swaps]:>5}  {bar}".rstrip())
        hardest = [str(deal.board) for deal in solvable if deal.swaps == max(counts)]
        return "\n".join([*lines, "", _("The hardest: {layouts}", layouts=hardest[:4] + ["…"] * (len(hardest) > 4))])

    return Answer(lambda: {"deals": deals, "solvable": len(solvable), "histogram": _histogram(counts)}, text)
