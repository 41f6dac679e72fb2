"""E7: the wind judgment (風向判定)."""

from collections.abc import Iterable

from rulesets.election.cards import DIE, OptionalKey, Target
from rulesets.errors import RuleError
from rulesets.words import quote


def is_wind_success(die: int, level: int) -> bool:
    return die >= level


def winning_faces(level: int) -> int:
    """Count the faces of a fair die that succeed."""
    return sum(is_wind_success(die, level) for die in DIE)


def fill_commands(missing: Iterable[tuple[Target, OptionalKey]]) -> list[str]:
    blanks = {"level": "level=N", "party": "party=NAME", "share": "share=N"}
    return [f"`fill {quote(str(target))} {blanks[key]}`" for target, key in missing]


def missing_values(rule: str, missing: Iterable[tuple[Target, OptionalKey]]) -> RuleError:
    return RuleError(
        "missing_value", rule, "A printed value is needed first. Type {commands}.", commands=fill_commands(missing)
    )
