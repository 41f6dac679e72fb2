"""Limits on a search's time and memory. The caller holds the clock, so that solvers stay pure."""

from collections.abc import Callable

from rulesets.errors import RefereeError

MEMORY = 2_000_000_000  # A search may hold this many bytes.

# A search calls this often, with the fewest swaps not yet ruled out and the layouts seen. True means go on.
Progress = Callable[[int, int], bool]


def unlimited(bound: int, layouts: int) -> bool:
    return True


class BudgetError(RefereeError):
    """The search stopped without an answer, which is not the same as the answer no."""

    exit_code = 5
    at_least = 0  # The search has proved that any escape takes this many swaps.


def _with_bound(error: BudgetError, bound: int) -> BudgetError:
    error.at_least = error.where["at_least"] = bound
    return error


def out_of_memory(bound: int) -> BudgetError:
    error = BudgetError(
        "out_of_memory",
        "The search ran out of memory, so there is no answer. Any escape takes at least {n:swap|swaps}.",
        n=bound,
    )
    return _with_bound(error, bound)


def check_budget(progress: Progress, bound: int, layouts: int, size: int) -> None:
    """Stop the search if its time is up, or if it would hold more than `MEMORY` bytes."""
    if size > MEMORY:
        raise out_of_memory(bound)
    if not progress(bound, layouts):
        error = BudgetError(
            "out_of_time",
            "The search ran out of time, so there is no answer. Any escape takes at least {n:swap|swaps}. "
            "Try a larger --max-seconds.",
            n=bound,
        )
        raise _with_bound(error, bound)
