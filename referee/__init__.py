"""A referee for War of Election, Escape from the Presidential Office and Ghost Island.

The names in `__all__` are all that is public. docs/python.md describes them.
"""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from referee.version import __version__
from rulesets.errors import RefereeError

if TYPE_CHECKING:
    from referee.api import File

__all__ = ["RefereeError", "__version__", "open", "solve_escape"]


def open(path: str | os.PathLike[str] | None = None, *, lang: str = "en") -> "File":
    """Open a file of games, which the first command that adds something creates. With no path, it is in memory."""
    from referee.api import open_file  # This loads the whole program, which `import referee` need not wait for.

    return open_file(path, lang)


class Solution(NamedTuple):
    """A solution is the shortest way out of a layout of Escape."""

    swaps: int | None  # It is None if there is no escape.
    moves: list[str]
    paths: int | None  # This counts the shortest paths, and is None where they are not counted.


def solve_escape(layout: str, *, rules: Mapping[str, str] | None = None, lang: str = "en") -> Solution:
    """Solve a layout such as `PML/LCC/MLC`, as `escape solve` does."""
    switches = [f"--rule={key}={value}" for key, value in (rules or {}).items()]
    with open(lang=lang) as file:
        answer = file.run(["escape", "solve", *switches, "--", layout])
    return Solution(swaps=answer["swaps"], moves=answer["moves"], paths=answer["paths"])
