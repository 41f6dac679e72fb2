"""The results of playing each game twice, as given and with a change, as their JSON has them."""

from collections import Counter, defaultdict
from typing import NamedTuple

from referee.framework.answer import Data
from referee.simulation.results import Results, WinRate, results_of
from solvers.pairs import NO_DIFFERENCE, Difference, Pair, difference
from solvers.rates import beyond_chance
from solvers.simulation import SimulationSpec, Totals


class ComparedRow(NamedTuple):
    """One row of a comparison. A side on which nobody counted has no rate, and then there is no difference."""

    key: str
    given: WinRate | None
    changed: WinRate | None
    difference: Difference | None
    is_clear: bool


class Comparison(NamedTuple):
    given: Results
    changed: Results
    rows: list[ComparedRow]
    is_same: bool  # Whether both sides have the same rules and cards.


def comparison_of(spec: SimulationSpec, pack: str, changed_pack: str, totals: Totals) -> Comparison:
    assert spec.against and totals.against
    given = results_of(spec, pack, totals)
    changed = results_of(spec.against, changed_pack, totals.against)
    is_same = spec.rules == spec.against.rules and list(spec.cards) == list(spec.against.cards)

    pairs = defaultdict[str, Counter[Pair]](Counter)
    for (key, pair), n in totals.pairs.items():
        pairs[key][pair] = n
    given_rows = {row["key"]: row for row in given["rows"]}
    changed_rows = {row["key"]: row for row in changed["rows"]}
    on_both_sides = [key for key in given_rows if key in changed_rows]
    differences = {key: NO_DIFFERENCE if is_same else difference(pairs[key]) for key in on_both_sides}
    clear = beyond_chance({key: found.p_value for key, found in differences.items()})
    rows = [
        ComparedRow(key, given_rows.get(key), changed_rows.get(key), differences.get(key), key in clear)
        for key in given_rows | changed_rows
    ]
    return Comparison(given, changed, rows, is_same)


def _difference_data(row: ComparedRow) -> Data | None:
    if not row.difference:
        return None
    value, low, high, _p_value = row.difference
    return {"value": value, "low": low, "high": high, "clear": row.is_clear}


def comparison_data(comparison: Comparison) -> Data:
    """The rows are those of a run without the change. One that only the change brings is among `against`'s own."""
    rows = [
        {**row.given, "against": row.changed, "difference": _difference_data(row)}
        for row in comparison.rows
        if row.given
    ]
    return {**comparison.given, "rows": rows, "against": comparison.changed}
