"""Answers for `design`: the deals that were found, or the options that would find some."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from referee.framework.answer import NO, Answer, Data
from referee.games.escape.answers.deals import conflict_data, conflict_text, deal_data, histogram
from referee.games.escape.drawing import draw, legend, set_note, trimmed
from referee.text.language import _
from solvers.escape.deals import RatedDeal
from solvers.escape.design import Design, DesignRequest, Shortfall


def _spans(numbers: Iterable[int]) -> list[str]:
    """Write numbers as runs, so that 4, 5, 6 and 9 become `4-6` and `9`."""
    runs: list[list[int]] = []
    for n in sorted(numbers):
        if runs and runs[-1][-1] == n - 1:
            runs[-1].append(n)
        else:
            runs.append([n])
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _total(counts: Mapping[int, int], allowed: range) -> int:
    return sum(deals for swaps, deals in counts.items() if swaps in allowed)


def _wider_range(request: DesignRequest, different: Mapping[int, int]) -> range | None:
    """Return the range of swaps that has enough deals and strays least from the request."""

    def stray(allowed: range) -> int:
        return max(request.swaps[0] - allowed[0], 0) + max(allowed[-1] - request.swaps[-1], 0)

    ranges = [range(low, high + 1) for low, high in combinations(sorted(different), 2)]
    wide_enough = [allowed for allowed in ranges if _total(different, allowed) >= request.wanted]
    return min(wide_enough, key=stray, default=None)


def _what_would_work(request: DesignRequest, shortfall: Shortfall, found: int) -> list[str]:
    different = shortfall.different
    lines = []
    most_without = {}
    if enough := [swaps for swaps, deals in different.items() if deals >= request.wanted]:
        lines.append(_("With the other options as they are, --swaps can be {spans}.", spans=_spans(enough)))
    elif wider := _wider_range(request, different):
        lines.append(_("No one number of swaps has enough, but --swaps {spans} does.", spans=_spans(wider)))
    elif different:
        most_without["--swaps"] = sum(different.values())
    else:
        lines.append(_("Nor does one with any other number of swaps."))
    for eased in shortfall.eased:
        option = "--unique" if eased.unique != request.unique else "--grade"
        most_without[option] = eased.wanted
    for option, most in most_without.items():
        if most >= request.wanted:
            lines.append(_("There are enough without {option}.", option=option))
        elif most > found:
            lines.append(_("Without {option}, --count can be up to {n}.", option=option, n=most))
    return lines


def _unmet_text(request: DesignRequest, shortfall: Shortfall) -> str:
    if shortfall.conflict:
        return conflict_text(request.query, shortfall.conflict)
    found = _total(shortfall.different, request.swaps)
    if not found:
        heading = _("No such deal exists.")
    elif found < _total(shortfall.available, request.swaps):
        heading = _("There are too few: {n:such deal|such deals}, mirror images aside. Try --count {n}.", n=found)
    else:
        heading = _("There are too few: {n:such deal|such deals}. Try --count {n}.", n=found)
    return "\n".join([heading, *_what_would_work(request, shortfall, found)])


def _designed_text(deals: Sequence[RatedDeal], seed: int) -> str:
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


def design_answer(request: DesignRequest, seed: int, design: Design, *, plain: bool = False) -> Answer:
    """With `plain`, the text has only layouts, and anything else goes beside it."""
    if shortfall := design.shortfall:
        unmet: Data = {
            "layout": None,
            "swaps": None,
            "available": histogram(shortfall.available),
            "deals": [],
            "seed": seed,
            "conflict": conflict_data(shortfall.conflict),
        }
        if plain:
            return Answer(lambda: unmet, lambda: "", NO, verbatim=True, aside=lambda: _unmet_text(request, shortfall))
        return Answer(lambda: unmet, lambda: _unmet_text(request, shortfall), NO)
    deals = [deal_data(deal) for deal in design.deals]
    data = {**deals[0], "deals": deals, "seed": seed, "conflict": []}
    if plain:
        return Answer(lambda: data, lambda: "\n".join(str(deal.board) for deal in design.deals), verbatim=True)
    return Answer(lambda: data, lambda: _designed_text(design.deals, seed))
