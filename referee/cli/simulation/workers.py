"""Sharing a simulation's games out over the cores."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from referee.games import kinds
from referee.text.language import _
from solvers.budget import OutOfBudget
from solvers.simulation import Plan, Simulation, Totals

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_BATCH = 20  # games
_MOST_WORKERS = 60 if sys.platform == "win32" else 256  # Windows cannot wait for more at once


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulation_of(plan: Plan) -> Simulation:
    return Simulation(kinds.card_game(plan.kind).playtest(), plan)


def _work(plan: Plan, batches: Sequence[range], parents_end: "Connection", pipe: "Connection") -> None:
    """Sends the totals of each batch. One that fails is sent back, so that the parent meets its error and tells it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    parents_end.close()  # so that sending fails if the parent is gone
    with suppress(OSError, MemoryError):
        simulation = simulation_of(plan)
        for batch in batches:
            try:
                result: Totals | range = simulation.count(batch)
            except Exception:
                result = batch
            pipe.send(result)


def _start_worker(plan: Plan, batches: Sequence[range], cleanup: ExitStack) -> "Connection":
    from multiprocessing import Pipe, Process

    ours, theirs = Pipe(duplex=False)
    cleanup.enter_context(ours)
    with theirs:
        worker = Process(target=_work, args=(plan, batches, ours, theirs), daemon=True)
        worker.start()
    cleanup.callback(worker.join)
    cleanup.callback(worker.kill)
    return ours


def _shared_out(simulation: Simulation, batches: Sequence[range], jobs: int) -> Iterator[Totals]:
    """Each worker has a pipe of its own, which closes if it dies. A pool would wait for it for ever."""
    from multiprocessing.connection import wait

    with ExitStack() as cleanup:
        shares = [batches[n::jobs] for n in range(jobs)]
        try:
            owed = {_start_worker(simulation.plan, share, cleanup): len(share) for share in shares}
        except OSError as error:
            raise OutOfBudget(
                "no_workers",
                "{n} processes cannot be started: {cause}. Try fewer --jobs.",
                n=jobs,
                cause=error.strerror,
            ) from None
        while busy := [pipe for pipe, left in owed.items() if left]:
            ready = wait(busy)
            for pipe in busy:
                if pipe in ready:
                    result = _receive(pipe)
                    owed[pipe] -= 1
                    yield simulation.count(result) if isinstance(result, range) else result


def _receive(pipe: "Connection") -> Totals | range:
    try:
        result: Totals | range = pipe.recv()
    except (EOFError, OSError):
        raise OutOfBudget(
            "worker_lost",
            "One of the processes was stopped, perhaps for lack of memory, so there is no result. Try fewer --jobs.",
        ) from None
    return result


def _batches(simulation: Simulation, games: int, jobs: int) -> Iterator[Totals]:
    yield simulation.count([1])  # here first, so that a pack that cannot be dealt is refused in this process
    batches = [range(start, min(start + _BATCH, games + 1)) for start in range(2, games + 1, _BATCH)]
    jobs = min(jobs, games // _BATCH, _MOST_WORKERS)
    if jobs <= 1:
        yield from map(simulation.count, batches)
    else:
        yield from _shared_out(simulation, batches, jobs)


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
