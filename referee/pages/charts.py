"""The geometry of a line chart. A template draws it as SVG."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.text.layout import clip

WIDTH, HEIGHT = 480, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 140, 14, 26
_LABEL = 17  # the height of a line's name


def line_chart(series: Mapping[str, Sequence[float]], columns: Sequence[str]) -> dict[str, Any]:
    """Each line is named at its end, so no colour has to be looked up."""
    low, high = min(map(min, series.values())), max(map(max, series.values()))
    step: int = next(size for power in range(20) for n in (1, 2, 5) if (size := n * 10**power) * 5 >= high - low)
    low, high = low // step * step, high // step * step + step

    def x(column: int) -> float:
        return round(_LEFT + (WIDTH - _LEFT - _RIGHT) * column / max(len(columns) - 1, 1), 1)

    def y(value: float) -> float:
        return round(_TOP + (HEIGHT - _TOP - _BOTTOM) * (high - value) / (high - low), 1)

    names = sorted(series, key=lambda name: -series[name][-1])
    heights: list[float] = []
    for n, name in enumerate(names):  # spread out where lines end close together
        above = heights[-1] + _LABEL if heights else 0
        heights.append(min(max(y(series[name][-1]), above), HEIGHT - _BOTTOM - _LABEL * (len(names) - 1 - n)))
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "left": x(0),
        "right": x(len(columns) - 1),
        "rows": [(y(value), value) for value in range(int(low), int(high) + 1, step)],
        "columns": [(x(n), label) for n, label in enumerate(columns)],
        "lines": [
            {
                "points": [(x(n), y(value)) for n, value in enumerate(values)],
                "label": f"{values[-1]:g} {clip(name, 13)}",
                "y": heights[names.index(name)],
            }
            for name, values in series.items()
        ],
    }
