"""The numbers that a page puts beside a result."""

from collections.abc import Iterable, Sequence


def ranks_of(places: Iterable[Sequence[str]]) -> dict[str, int]:
    """Number groups of level players from the first down, as in 1, 2, 2, 4."""
    ranks: dict[str, int] = {}
    for tied in places:
        ranks |= dict.fromkeys(tied, len(ranks) + 1)
    return ranks
