"""A referee for War of Election, Escape from the Presidential Office and Ghost Island.

The names in `__all__` are all that is public. docs/python.md describes them.
"""

from referee.api import open, solve_escape
from referee.version import __version__
from rulesets.errors import RefereeError

__all__ = ["RefereeError", "__version__", "open", "solve_escape"]
