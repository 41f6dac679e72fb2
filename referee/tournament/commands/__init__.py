"""The commands of a tournament. Help lists them in the order in which their modules are imported."""

from referee.tournament.commands import settings, players, tags, attendance, seats, room, results, claims, scores  # isort: skip
from referee.tournament.commands.group import commands

__all__ = ["attendance", "claims", "commands", "players", "results", "room", "scores", "seats", "settings", "tags"]
