"""E7: the wind judgment (風向判定)."""

from collections.abc import Iterable

from rulesets.election.actions import along_line
from rulesets.election.cards import DIE, EVERY_DISTRICT, OptionalKey, Target
from rulesets.errors import RuleError
from rulesets.words import command_line


def is_wind_success(die: int, level: int) -> bool:
    return die >= level


def winning_faces(level: int) -> int:
    """Count the faces of a fair die that succeed."""
    return sum(is_wind_success(die, level) for die in DIE)


def fill_commands(missing: Iterable[tuple[Target, OptionalKey]]) -> list[str]:
    """Write one `fill` for each player who lacks a value."""
    by_player: dict[str, list[tuple[Target, str, str]]] = {}
    for place, key in missing:
        by_player.setdefault(place.player, []).append((place, key, "NAME" if key == "party" else "N"))
    commands = []
    for player, cells in by_player.items():
        places = {place for place, _key, _blank in cells}
        if len(places) == 1:
            words = [str(places.pop()), *(f"{key}={blank}" for _place, key, blank in cells)]
        else:
            words = [str(Target(player, EVERY_DISTRICT)), *along_line(cells)]
        commands.append(f"`fill {command_line(words)}`")
    return commands


def missing_values(rule: str, missing: Iterable[tuple[Target, OptionalKey]]) -> RuleError:
    return RuleError(
        "missing_value", rule, "A printed value is needed first. Type {commands}.", commands=fill_commands(missing)
    )
