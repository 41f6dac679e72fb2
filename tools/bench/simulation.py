"""Bot games in the time of a floor, on one core and on two."""

import statistics
from functools import partial

from tools.bench.measure import floors, referee, report

GAMES = 3000


def main() -> None:
    for kind in ("election", "island"):
        command = ("simulate", kind, "--players", "4", "--seed", "1", "--json")
        random = partial(referee, *command, "--games", str(GAMES), "--bots", "random", "--jobs")
        ratio, floor, megabytes = floors(partial(random, "1"), times=7)
        report(
            f"{kind}, random bots, one core",
            f"{GAMES / ratio:.0f} games a floor, {GAMES / ratio / floor:.0f} a second, {megabytes:.0f} MB",
            "35 a floor",
        )
        pairs = [(random("1"), random("2")) for _ in range(3)]
        gain = statistics.median(one.seconds / two.seconds for one, two in pairs)
        same = "the same figures" if all(one.output == two.output for one, two in pairs) else "DIFFERENT figures"
        report(f"{kind}, two cores", f"{gain:.2f} times that, {same}", "1.7 times")
        report(
            f"{kind}, greedy bots, two cores",
            f"{60 * GAMES / referee(*command, '--games', str(GAMES), '--jobs', '2').seconds:,.0f} games a minute",
            "10,000",
        )
