"""Conflicts between two copies: how they are shown, and how --take and --keep settle them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from referee.games.common.differences import public_command
from referee.journal.games import StoredGame
from referee.text.layout import clip
from referee.tournament.merging.copies import FileCopy
from referee.tournament.model.changes import Step
from rulesets.errors import RuleError, Text
from rulesets.words import command_line, fold

TOURNAMENT = "tournament"  # This stands in place of a game's name for the tournament's own record.
Side = Literal["ours", "theirs"]

_MOST_LINES = 5  # This many lines of each side are shown.
_MOST_SHOWN = 10  # This many conflicts are shown.


class Conflict(NamedTuple):
    game: str
    path: str
    ours: list[str]  # Each side lists the commands that the other contradicts.
    theirs: list[str]
    advice: Text | None = None


def commands_of(copy: FileCopy, record: StoredGame | None) -> list[str]:
    if not record:
        return []
    game = copy.session.load(record.header)
    return [public_command(entry, game.position) for entry in game.entries]


def own_commands(commands: Sequence[str], others: Sequence[str]) -> list[str]:
    """Return a side's entries that the other lacks, with their numbers."""
    return [f"#{n} {command}" for n, command in enumerate(commands, 1) if others[n - 1 : n] != [command]]


def commands_for(steps: Iterable[Step]) -> list[str]:
    return [command_line(["tournament", *step.words()]) for step in steps]


class ChosenSides:
    """These are the sides that --take and --keep have chosen."""

    def __init__(self, take: Iterable[str], keep: Iterable[str]) -> None:
        self._sides: dict[str, Side] = {fold(name): "theirs" for name in take}
        self._sides |= {fold(name): "ours" for name in keep}
        self._used: set[str] = set()

    def side(self, game: str) -> Side | None:
        """Return the side chosen for a game.

        A --take counts once, since between two other files it would choose blindly.
        """
        key = fold(game)
        side = self._sides.get(key)
        if side == "theirs" and key in self._used:
            return None
        self._used.add(key)
        return side

    def was_taken(self, game: str) -> bool:
        return self._sides.get(fold(game)) == "theirs"

    def idle(self) -> list[str]:
        return [key for key in self._sides if key not in self._used]


def _listed(own: Sequence[str]) -> list[Text]:
    lines = [Text("    {command}", command=clip(command, 200)) for command in own[:_MOST_LINES]]
    if len(own) > _MOST_LINES:
        lines.append(Text("    and {n} more", n=len(own) - _MOST_LINES))
    return lines or [Text("    no entry that the other lacks")]


def refusal(conflicts: Sequence[Conflict]) -> RuleError:
    games = list(dict.fromkeys(conflict.game for conflict in conflicts))
    error = RuleError(
        "conflict", None, "The copies contradict each other in {games}, so nothing was merged.", games=games
    )
    error.where["games"] = games
    for game, path, ours, theirs, advice in conflicts[:_MOST_SHOWN]:
        error.lines += [Text("{game}, here:", game=game), *_listed(ours)]
        error.lines += [Text("{game}, in {path}:", game=game, path=path), *_listed(theirs)]
        if advice:
            error.lines.append(advice)
    error.lines.append(
        Text("Settle each: `--take {game:q}` for the other file's, or `--keep {game:q}` for this one's.", game=games[0])
    )
    return error
