"""Run jobs on two threads. numpy releases the interpreter's lock inside each call, so they run in parallel."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Job = TypeVar("Job")
Result = TypeVar("Result")
Number = TypeVar("Number", bound=np.generic)

_CORES = 2
_WORTH_THREADS = 4  # Fewer jobs than this are not worth starting threads for.


def chunks(array: NDArray[Number], size: int) -> list[NDArray[Number]]:
    return [array[start : start + size] for start in range(0, len(array), size)]


def map_in_threads(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """Yield each job's result, in order. If the caller stops early, the jobs not yet begun are dropped."""
    if len(jobs) < _WORTH_THREADS:
        yield from map(work, jobs)
        return
    with ThreadPoolExecutor(_CORES) as pool:
        try:
            results = pool.map(work, jobs)
        except RuntimeError as error:  # There is no memory for a thread's stack.
            pool.shutdown(cancel_futures=True)
            raise MemoryError from error
        yield from results
