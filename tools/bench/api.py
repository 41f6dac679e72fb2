"""A play through `referee.open()` in memory, beside the same line in a script."""

import statistics
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from tools.bench.measure import Run, case, report, run_script, timed

GAMES = 20
SAMPLES = 5

_PROGRAM = """
from pathlib import Path
import referee
with referee.open() as file:
    for line in Path("lines.txt").read_text("utf-8").splitlines():
        file.run(line)
"""


def _through_api(lines: Sequence[str]) -> Run:
    Path("lines.txt").write_text("\n".join(lines), "utf-8")
    return timed([sys.executable, "-c", _PROGRAM])


def _as_script(lines: Sequence[str]) -> Run:
    Path("referee.db").unlink(missing_ok=True)
    return run_script("referee.db", lines)


def _seconds_a_line(play: Callable[[Sequence[str]], Run], game: list[str]) -> float:
    """Return the time of one line. A run of a single game is subtracted, so that start-up does not count."""
    extra = play(game * (GAMES + 1)).seconds - play(game).seconds
    return extra / (GAMES * len(game))


def main() -> None:
    game = case("election-fifteen")
    pairs = [(_seconds_a_line(_through_api, game), _seconds_a_line(_as_script, game)) for _ in range(SAMPLES)]
    ratio = statistics.median(api / script for api, script in pairs)
    line = statistics.median(script for _api, script in pairs)
    report("a play through the API, in memory", f"{ratio:.2f} times a script's {line * 1000:.2f} ms", "1.5 times")
