"""Rules as they are told to players, and the switches on our rulings and house rules: `--rule KEY=VALUE`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from rulesets.errors import InputError, Text
from rulesets.words import pick, spellings, split

# These are any game's switches with their values. A game narrows the keys to its own, so that mypy checks them.
Rules = Mapping[Any, str]
Key_co = TypeVar("Key_co", bound=str, covariant=True, default=str)


class Rule(NamedTuple):
    """One rule: what the rulebook states, in our words, and our ruling where it is silent."""

    id: str
    stated: str
    ruling: str = ""


class Switch(NamedTuple, Generic[Key_co]):
    """A choice between readings of a rule. Its first value is the default, by which games that omit it are played."""

    key: Key_co
    rule: str
    values: tuple[str, ...]
    parse: Callable[[str], str] | None = None  # A switch needs this if its values cannot be listed.
    house: str = ""  # A house rule says here how it departs from the rulebook.


def parse_rules(words: Iterable[str], switches: Sequence[Switch], otherwise: Rules | None = None) -> Rules:
    """Return every ruling with its value, so that no stored game depends on a default, and the house rules in force."""
    by_key = {switch.key: switch for switch in switches}
    given: dict[str, str] = {}
    for word in words:
        key, *rest = split(word, "=", 1)
        switch = by_key[pick(key, Text("rule switch"), spellings(tuple(by_key)), prefix=False)]
        if not rest:
            raise InputError("usage", "Give the switch a value: {choices}.", choices=describe(switch))
        if switch.parse:
            value = switch.parse(rest[0])
        else:
            what = Text("{key} value", key=switch.key)
            value = pick(rest[0], what, spellings(switch.values), prefix=False)
        if given.setdefault(switch.key, value) != value:
            raise InputError("duplicate", "The switch {key} is given two different values.", key=switch.key)
    rules = {switch.key: switch.values[0] for switch in switches} | dict(otherwise or {}) | given
    unused = [switch.key for switch in switches if switch.house and rules[switch.key] == switch.values[0]]
    return {key: value for key, value in rules.items() if key not in unused}


def house_rules(rules: Rules, switches: Sequence[Switch]) -> list[str]:
    """Return the house rules in force, as they are typed."""
    return [f"{switch.key}={rules[switch.key]}" for switch in switches if switch.house and switch.key in rules]


def describe(switch: Switch) -> str:
    return f"{switch.key}={'|'.join(switch.values)}"


def in_force(stored: Rules, switches: Sequence[Switch]) -> Rules:
    """Return a game's rules. A ruling that was added after the game was stored takes its default."""
    absent = [switch for switch in switches if switch.key not in stored and not switch.house]
    return {**stored, **{switch.key: switch.values[0] for switch in absent}}


def rule_words(rules: Rules, switches: Sequence[Switch]) -> list[str]:
    """Return the `--rule` options that give these rules again."""
    return [word for key, value in in_force(rules, switches).items() for word in ("--rule", f"{key}={value}")]
