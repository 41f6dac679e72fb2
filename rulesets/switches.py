"""Rules as they are told to players, and the switches on our rulings and house rules: `--rule KEY=VALUE`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from rulesets.errors import InputError, Text
from rulesets.words import pick, spellings, split

Rules = Mapping[str, str]


class Rule(NamedTuple):
    id: str
    stated: str  # what the rulebook says, in our words
    ruling: str = ""  # what we decided where it is silent


class Switch(NamedTuple):
    key: str
    rule: str
    values: tuple[str, ...]  # the default first
    parse: Callable[[str], str] | None = None  # for a switch whose values cannot be listed
    older: str | None = None  # for a switch added after the first release: how games that do not name it are played
    house: str = ""  # what it does, if it is a house rule: one that departs from the rulebook unless at its default


def parse_rules(words: Iterable[str], switches: Sequence[Switch], otherwise: Rules | None = None) -> dict[str, str]:
    """Every ruling with its value, so that a stored game never depends on a default, and the house rules in force."""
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
    """Those in force, as they are typed."""
    return [f"{switch.key}={rules[switch.key]}" for switch in switches if switch.house and switch.key in rules]


def describe(switch: Switch) -> str:
    return f"{switch.key}={'|'.join(switch.values)}"


def in_force(stored: Rules, switches: Sequence[Switch]) -> Rules:
    """A game's rules, with the rulings that were added after it was stored."""
    absent = [switch for switch in switches if switch.key not in stored and not switch.house]
    later = {switch.key: switch.older or switch.values[0] for switch in absent}
    return {**stored, **later}


def rule_words(rules: Rules, switches: Sequence[Switch]) -> list[str]:
    """The options that give these rules again. A later switch is left out while it is as it always was."""
    unchanged = {switch.key: switch.older for switch in switches if switch.older == switch.values[0]}
    words = []
    for key, value in in_force(rules, switches).items():
        if unchanged.get(key) != value:
            words += ["--rule", f"{key}={value}"]
    return words
