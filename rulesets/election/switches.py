"""The rulings of War of Election that a table may read otherwise, and our house rules."""

from collections.abc import Iterable, Mapping
from typing import Literal

from rulesets.errors import N_, Text
from rulesets.switches import Switch, parse_rules
from rulesets.words import parse_number

SwitchKey = Literal["targets", "independents", "council-check", "first", "hand"]
ElectionRules = Mapping[SwitchKey, str]

NEWS_HAND = 6  # E5 gives a hand this many cards.
_LARGEST_HAND = 12


def _hand(value: str) -> str:
    return str(parse_number(value, Text("{option}", option="hand=N"), 1, _LARGEST_HAND))


SWITCHES: tuple[Switch[SwitchKey], ...] = (
    Switch("targets", "E6", ("district", "one", "any")),
    Switch("independents", "E10", ("separate", "party")),
    Switch("council-check", "E11", ("council", "winner")),
    Switch(
        "first",
        "E4",
        ("youngest", "rotate"),
        house=N_(
            "With first=rotate, each round starts one seat on. The seat of a player who has left still counts, and "
            "round 1's order decides who is Lord of the South."
        ),
    ),
    Switch(
        "hand",
        "E5",
        (str(NEWS_HAND), "N"),
        _hand,
        house=N_("With hand=N, from 1 to 12, a player draws up to N news cards, and so has N plays in a turn."),
    ),
)


def parse_switches(words: Iterable[str]) -> ElectionRules:
    return parse_rules(words, SWITCHES)
