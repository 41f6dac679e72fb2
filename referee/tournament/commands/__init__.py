"""The commands of a tournament. Help lists them in the order in which their modules are imported."""

from referee.tournament.commands import settings, players, tags, seats, results, scores  # isort: skip
from referee.tournament.commands.group import commands

__all__ = ["commands", "players", "results", "scores", "seats", "settings", "tags"]
