"""Sharing a simulation's games out over the cores."""

import os
import signal
import sys
from collections.abc import Iterator

from referee.games import kinds
from referee.text.language import _
from solvers.simulation import Plan, Simulation, Totals

_BATCH = 20  # games

_simulation: Simulation  # a worker's own


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulation_of(plan: Plan) -> Simulation:
    return Simulation(kinds.card_game(plan.kind).playtest(), plan)


def _start_worker(plan: Plan) -> None:
    global _simulation
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    _simulation = simulation_of(plan)


def _count(games: range) -> Totals:
    return _simulation.count(games)


def _batches(simulation: Simulation, games: int, jobs: int) -> Iterator[Totals]:
    yield simulation.count([1])  # here first, so that a pack that cannot be dealt is refused in this process
    batches = (range(start, min(start + _BATCH, games + 1)) for start in range(2, games + 1, _BATCH))
    jobs = min(jobs, games // _BATCH)
    if jobs <= 1:
        yield from map(simulation.count, batches)
        return
    from multiprocessing import Pool

    with Pool(jobs, _start_worker, (simulation.plan,)) as pool:
        yield from pool.imap_unordered(_count, batches)


def simulate(simulation: Simulation, games: int, jobs: int) -> Totals:
    totals = Totals()
    bar = None
    if sys.stderr.isatty():
        from tqdm import tqdm

        bar = tqdm(total=games, unit=_(" games"), leave=False)
    try:
        for batch in _batches(simulation, games, jobs):
            totals.add(batch)
            if bar:
                bar.update(batch.games)
    finally:
        if bar:
            bar.close()
    return totals
