"""How long the shell takes to answer a line, with its commit to disk."""

import statistics
import subprocess
import time

from tools.bench.measure import REFEREE, case, report


def main() -> None:
    for name in ("election-fifteen", "island-seven"):
        with subprocess.Popen([REFEREE, "shell", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
            assert shell.stdin and shell.stdout
            times = []
            for line in case(name):
                start = time.perf_counter()
                shell.stdin.write(line.encode() + b"\n")
                shell.stdin.flush()
                if b'"ok": true' not in shell.stdout.readline():
                    raise SystemExit(f"refused: {line}")
                times.append(1000 * (time.perf_counter() - start))
        cuts = statistics.quantiles(times[1:], n=20)  # the first line waits for the program to start
        report(f"a line of {name}", f"median {cuts[9]:.1f} ms, 95% within {cuts[18]:.1f} ms", "10 ms")
