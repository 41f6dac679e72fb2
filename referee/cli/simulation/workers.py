"""Sharing a simulation's games out over the cores."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Iterator

from referee.text.language import _
from solvers.simulation import Plan, Simulation

_BATCH = 20  # games
Totals = Counter[tuple[str, str]]

_simulation: Simulation  # a worker's own


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(plan: Plan) -> None:
    global _simulation
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    _simulation = Simulation(plan)


def _count(games: range) -> Totals:
    return _simulation.count(games)


def _batches(simulation: Simulation, games: int, jobs: int) -> Iterator[Totals]:
    yield simulation.count([1])  # here first, so that a pack that cannot be dealt is refused in this process
    batches = (range(start, min(start + _BATCH, games + 1)) for start in range(2, games + 1, _BATCH))
    if (jobs := min(jobs, games // _BATCH)) <= 1:
        yield from map(simulation.count, batches)
        return
    from multiprocessing import Pool

    with Pool(jobs, _start_worker, (simulation.plan,)) as pool:
        yield from pool.imap_unordered(_count, batches)


def simulate(simulation: Simulation, games: int, jobs: int) -> Totals:
    totals, bar = Totals(), None
    if sys.stderr.isatty():
        from tqdm import tqdm

        bar = tqdm(total=games, unit=_(" games"), leave=False)
    try:
        for batch in _batches(simulation, games, jobs):
            totals.update(batch)
            if bar:
                bar.update(batch["all", "games"])
    finally:
        if bar:
            bar.close()
    return totals
