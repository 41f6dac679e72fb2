"""The commands of Escape. Help lists them in this order."""

from referee.games.escape.commands import layouts, rate, sets, printing, solo  # isort: skip
from referee.games.escape.commands.group import commands

__all__ = ["commands", "layouts", "printing", "rate", "sets", "solo"]
