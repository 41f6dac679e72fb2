"""Share a simulation's games out over the cores."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, NamedTuple

from referee.framework import progress
from referee.games import kinds
from referee.text.language import _
from solvers.budget import BudgetError
from solvers.simulation import Simulation, SimulationSpec, Totals

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_BATCH = 20  # A batch has this many games.
_MOST_WORKERS = 30 if sys.platform == "win32" else 256  # Windows waits for about 60 things at once, and each has two


class _Worker(NamedTuple):
    pipe: "Connection"
    sentinel: int  # This is ready once it has ended. On Windows its pipe stays open if it is killed as it starts.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulation_of(spec: SimulationSpec) -> Simulation:
    return Simulation(kinds.card_game(spec.kind).playtest(), spec)


def _work(spec: SimulationSpec, batches: Sequence[range], parents_end: "Connection", pipe: "Connection") -> None:
    """Send the totals of each batch. One that fails is sent back, so that the parent meets its error and tells it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    parents_end.close()  # Sending then fails if the parent is gone.
    with suppress(OSError, MemoryError):
        simulation = simulation_of(spec)
        for batch in batches:
            try:
                result: Totals | range = simulation.count(batch)
            except Exception:
                result = batch
            pipe.send(result)


def _start_worker(spec: SimulationSpec, batches: Sequence[range], cleanup: ExitStack) -> _Worker:
    from multiprocessing import Pipe, Process

    ours, theirs = Pipe(duplex=False)
    cleanup.enter_context(ours)
    with theirs:
        worker = Process(target=_work, args=(spec, batches, ours, theirs), daemon=True)
        worker.start()
    cleanup.callback(worker.join)
    cleanup.callback(worker.kill)
    return _Worker(ours, worker.sentinel)


def _shared_out(simulation: Simulation, batches: Sequence[range], jobs: int) -> Iterator[Totals]:
    """Each worker is watched, since a pool would wait for ever for one that died."""
    from multiprocessing.connection import wait

    with ExitStack() as cleanup:
        shares = [batches[n::jobs] for n in range(jobs)]
        try:
            owed = {_start_worker(simulation.spec, share, cleanup): len(share) for share in shares}
        except OSError as error:
            raise BudgetError(
                "no_workers",
                "{n} processes cannot be started: {cause}. Try fewer --jobs.",
                n=jobs,
                cause=error.strerror,
            ) from None
        while busy := [worker for worker, left in owed.items() if left]:
            ready = wait([*(worker.pipe for worker in busy), *(worker.sentinel for worker in busy)])
            for worker in busy:
                if worker.pipe in ready or worker.sentinel in ready:
                    result = _receive(worker.pipe)
                    owed[worker] -= 1
                    yield simulation.count(result) if isinstance(result, range) else result


def _receive(pipe: "Connection") -> Totals | range:
    """Receive from a worker that has sent something, or has ended."""
    with suppress(EOFError, OSError):
        if pipe.poll():
            result: Totals | range = pipe.recv()
            return result
    raise BudgetError(
        "worker_lost",
        "One of the processes was stopped, perhaps for lack of memory, so there is no result. Try fewer --jobs.",
    )


def _batches(simulation: Simulation, games: int, jobs: int) -> Iterator[Totals]:
    yield simulation.count([1])  # One game comes first, so that this process refuses a pack that cannot be dealt.
    batches = [range(start, min(start + _BATCH, games + 1)) for start in range(2, games + 1, _BATCH)]
    jobs = min(jobs, games // _BATCH, _MOST_WORKERS)
    if jobs <= 1:
        yield from map(simulation.count, batches)
    else:
        yield from _shared_out(simulation, batches, jobs)


def simulate(simulation: Simulation, games: int, jobs: int) -> Totals:
    totals = Totals()
    bar = None
    if progress.is_shown():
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
