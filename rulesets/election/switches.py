"""The rulings of War of Election that a table may read otherwise."""

from collections.abc import Iterable

from rulesets.switches import Rules, Switch, parse_rules

SWITCHES = (
    Switch("targets", "E6", ("district", "one", "any")),
    Switch("independents", "E10", ("separate", "party")),
    Switch("council-check", "E11", ("council", "winner")),
)


def parse_switches(words: Iterable[str]) -> Rules:
    return parse_rules(words, SWITCHES)
