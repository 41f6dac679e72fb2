"""A comparison as a table, CSV or a page, and what it comes to in words."""

from collections.abc import Sequence
from math import ceil

from referee.files.sheets import write_csv
from referee.simulation import views
from referee.simulation.comparison import ComparedRow, Comparison
from referee.simulation.results import Results, WinRate
from referee.text.language import _
from referee.text.layout import table
from referee.text.lists import first_few
from rulesets.errors import N_

_NONE = "–"


def _points(difference: float) -> str:
    return f"{100 * difference:+.1f}" if difference else "0.0"


def _heading(comparison: Comparison) -> str:
    return _("{games}, each played twice", games=views.heading(comparison.given))


def _change(comparison: Comparison) -> str:
    if comparison.is_same:
        return _("Both sides have the same rules and cards, so nothing differs.")
    given, changed = comparison.given, comparison.changed
    before, after = views.every_rule(given), views.every_rule(changed)
    changes = [f"{key}={before[key]} → {key}={value}" for key, value in after.items() if value != before[key]]
    if given["pack"] != changed["pack"]:
        changes.append(f"{given['pack']} → {changed['pack']}")
    return _("The change: {changes}", changes=changes)


def _findings(comparison: Comparison) -> list[str]:
    if comparison.is_same:
        return []
    results = comparison.given
    differences = {row.key: row.difference.value for row in comparison.rows if row.difference}
    if not differences:
        return [_("No row has players on both sides, so there is no difference to give.")]
    clear = sorted((row.key for row in comparison.rows if row.is_clear), key=lambda key: -abs(differences[key]))
    if not clear:
        return [_("No difference is clear: with {n:row|rows}, chance alone could give these.", n=len(differences))]

    def named(keys: Sequence[str]) -> list[object]:
        names = [f"{views.label(results, key)} ({_points(differences[key])})" for key in keys]
        return first_few(names, views.MOST_NAMED)

    lines = []
    by = views.row_title(results)
    if gains := [key for key in clear if differences[key] > 0]:
        lines.append(_("Clearly (!) wins more with the change. {by}: {rows}", by=by, rows=named(gains)))
    if losses := [key for key in clear if differences[key] < 0]:
        lines.append(_("Clearly (!) wins less with the change. {by}: {rows}", by=by, rows=named(losses)))
    if len(clear) < len(differences):
        lines.append(_("Chance alone could give the other differences."))
    return lines


def _advice(comparison: Comparison) -> list[str]:
    margins = [(row.difference.high - row.difference.low) / 2 for row in comparison.rows if row.difference]
    sentence = N_(
        "A typical difference is known only to ±{margin:.1%}. For about ±{close:.0%}, play more: --games {games}."
    )
    return views.more_games(comparison.given, margins, sentence)


def _key(comparison: Comparison) -> list[str]:
    """Explain how to read the table."""
    lines = [
        *views.meaning(comparison.given),
        _("A difference is the changed rate less the given one, in percentage points."),
        _("* stands out from an even share. Both * and ! allow for the number of rows."),
    ]
    if any(not row.difference for row in comparison.rows):
        lines.append(_("A row with – has players on one side only, and so no difference."))
    return lines


def _side(results: Results) -> list[str]:
    return [*views.rules_lines(results), *views.summary(results), *views.prices_lines(results)]


def _sides(comparison: Comparison) -> dict[str, list[str]]:
    return {
        _("As given, with the pack {pack}:", **comparison.given): _side(comparison.given),
        _("Changed, with the pack {pack}:", **comparison.changed): _side(comparison.changed),
    }


def caveat(comparison: Comparison) -> str:
    return views.caveat(comparison.given, comparison.changed["pack"])


def _closing(comparison: Comparison) -> list[str]:
    return [_("Bots, seat by seat: {bots}. Seed: {seed}.", **comparison.given), caveat(comparison)]


def _headers(comparison: Comparison) -> list[str]:
    by = views.row_title(comparison.given)
    return [by, _("Games"), _("As given"), _("Changed"), _("Difference"), _("95% interval")]


def _rate(side: WinRate | None) -> str:
    if not side:
        return _NONE
    mark = "*" if side["stands_out"] else ""
    return f"{mark}{side['rate']:.1%}"


def _cells(comparison: Comparison, row: ComparedRow) -> list[str]:
    games = dict.fromkeys(str(side["games"] if side else 0) for side in (row.given, row.changed))
    cells = [views.label(comparison.given, row.key), "/".join(games), _rate(row.given), _rate(row.changed)]
    if not row.difference:
        return [*cells, _NONE, _NONE]
    value, low, high, _p_value = row.difference
    mark = "!" if row.is_clear else ""
    return [*cells, mark + _points(value), _("{low} to {high}", low=_points(low), high=_points(high))]


def text(comparison: Comparison) -> str:
    rows = [_cells(comparison, row) for row in comparison.rows]
    lines = [_heading(comparison), _change(comparison), table(_headers(comparison), rows, range(1, 6), fit=True)]
    lines += [*_findings(comparison), *_advice(comparison), *_key(comparison)]
    for title, side in _sides(comparison).items():
        lines += [title, *(f"  {line}" for line in side)]
    return "\n".join([*lines, *_closing(comparison)])


def csv(comparison: Comparison) -> str:
    """The columns of a single run come first. A side on which nobody counted is left blank."""

    def cells(row: ComparedRow) -> list[object]:
        difference: list[object] = ["", "", "", ""]
        if row.difference:
            value, low, high, _p_value = row.difference
            difference = [round(value, 6), round(low, 6), round(high, 6), int(row.is_clear)]
        given = views.csv_cells(comparison.given, row.given)
        changed = views.csv_cells(comparison.changed, row.changed)
        return [row.key, *given, *views.csv_run(comparison.given), *changed, *difference]

    header = [*views.CSV_HEADER, *(f"against_{column}" for column in views.CSV_SIDE)]
    header += ["difference", "difference_low", "difference_high", "difference_clear"]
    return write_csv([header, *map(cells, comparison.rows)])


def _axis(comparison: Comparison) -> range:
    """Return the ticks of the chart's axis: round numbers of points, two either side of 0."""
    ends = [max(-row.difference.low, row.difference.high) for row in comparison.rows if row.difference]
    furthest = ceil(100 * max(ends, default=0))
    step = next(step for step in (1, 2, 5, 10, 20, 50) if 2 * step >= furthest)
    return range(-2 * step, 2 * step + 1, step)


def page(comparison: Comparison) -> str:
    from referee.pages.frame import Page, html

    values = {
        "change": _change(comparison),
        "findings": _findings(comparison),
        "advice": _advice(comparison),
        "headers": _headers(comparison),
        "rows": [(row, _cells(comparison, row)) for row in comparison.rows],
        "axis": _axis(comparison),
        "key": _key(comparison),
        "sides": _sides(comparison),
        "closing": _closing(comparison),
    }
    return html(Page("simulation/comparison.html", _heading(comparison), values))
