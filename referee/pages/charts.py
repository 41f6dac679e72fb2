"""The geometry of a line chart. A template draws it as SVG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.text.layout import width

WIDTH = 380
HEIGHT = 300
_LEFT = 36
_LETTER = 9  # One column of a name is this wide.
_TOP = 14
_BOTTOM = HEIGHT - 26
_LABEL = 17  # A name is this high.


class Curve(NamedTuple):
    points: list[tuple[float, float]]
    label: str
    y: float  # The label is at this height.
    colour: int


class Chart(NamedTuple):
    left: float
    right: float
    rows: list[tuple[float, int]]  # Each horizontal rule has a y and a value.
    columns: list[tuple[float, str]]  # Each column has an x and a label.
    lines: list[Curve]
    width: int = WIDTH
    height: int = HEIGHT


def _ticks(low: float, high: float) -> range:
    """Return round values that span `low` to `high` in about five steps of 1, 2, 5, 10, 20 and so on."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step: int = next(step for step in steps if 5 * step >= high - low)
    first = int(low // step) * step
    last = int(high // step) * step + step
    return range(first, last + 1, step)


def _spread_out(ends: Mapping[str, float]) -> dict[str, float]:
    """Return a height for each label, near the end of its curve and clear of the others.

    `ends` runs from the top down.
    """
    placed = {}
    highest = 0.0
    for n, (name, end) in enumerate(ends.items(), 1):
        names_below = len(ends) - n
        lowest = _BOTTOM - _LABEL * names_below
        placed[name] = min(max(end, highest), lowest)
        highest = placed[name] + _LABEL
    return placed


def line_chart(series: Mapping[str, Sequence[float]], columns: Sequence[str], colours: Sequence[int] = ()) -> Chart:
    """Lay out a chart in which each curve is named at its end. The names must be short."""
    labels = {name: f"{values[-1]:g} {name}" for name, values in series.items()}
    right = WIDTH - _LETTER * (max(map(width, labels.values())) + 1)
    every_value = [value for values in series.values() for value in values]
    ticks = _ticks(min(every_value), max(every_value))

    def x(column: int) -> float:
        return round(_LEFT + (right - _LEFT) * column / max(len(columns) - 1, 1), 1)

    def y(value: float) -> float:
        return round(_TOP + (_BOTTOM - _TOP) * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 1)

    from_top = sorted(series, key=lambda name: series[name][-1], reverse=True)
    label_heights = _spread_out({name: y(series[name][-1]) for name in from_top})
    curves = []
    for colour, (name, values) in zip(colours or range(len(series)), series.items(), strict=True):
        points = [(x(column), y(value)) for column, value in enumerate(values)]
        curves.append(Curve(points, labels[name], label_heights[name], colour))
    return Chart(
        left=x(0),
        right=x(len(columns) - 1),
        rows=[(y(value), value) for value in ticks],
        columns=[(x(column), label) for column, label in enumerate(columns)],
        lines=curves,
    )
