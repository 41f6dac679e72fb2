"""The rulings of Ghost Island that a table may read otherwise, the price moves that two take, and a house rule."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from rulesets.errors import N_, InputError, Text
from rulesets.island.cards import Lots, move_words
from rulesets.island.words import GOOD_SPELLINGS
from rulesets.switches import Switch, parse_rules
from rulesets.words import fold, parse_number, pick

SwitchKey = Literal["split-votes", "last-hire", "dividends", "green", "tie", "floor", "ceiling", "capital"]
IslandRules = Mapping[SwitchKey, str]

HOUSE = "house"  # This is our own table, standing in for one that the rulebook does not print.
_RULEBOOK = "rulebook"  # This means the capital that goes by the number of players.
_LARGEST_CAPITAL = 1000


def listed(words: Iterable[str]) -> list[str]:
    """Goods and moves may be joined with commas as well as spaces."""
    return [piece for word in words for piece in re.split(r"[,、\s]+", fold(word)) if piece]


def parse_good(word: str) -> str:
    return pick(word, Text("good"), GOOD_SPELLINGS)


def parse_amount(sign: str, digits: str) -> int:
    size = parse_number(digits, Text("an amount"))
    return -size if sign == "-" else size


def parse_moves(words: Iterable[str]) -> Lots:
    moves = []
    for word in listed(words) or [""]:
        if match := re.fullmatch(r"([^-+]+)([-+])([0-9]+)", word):
            name, sign, digits = match.groups()
            moves.append((parse_good(name), parse_amount(sign, digits)))
        elif word not in ("none", "無", "无"):
            raise InputError(
                "bad_effect", "'{word}' is not a price move. Type it as gold+2 or tech-1, or none.", word=word
            )
    return tuple(moves)


def _table(value: str) -> str:
    return HOUSE if fold(value) == HOUSE else ",".join(move_words(parse_moves([value])))


def _floor(value: str) -> str:
    return str(parse_number(value, Text("a price")))


def _ceiling(value: str) -> str:
    return "none" if fold(value) == "none" else _floor(value)


def _capital(value: str) -> str:
    if fold(value) == _RULEBOOK:
        return _RULEBOOK
    return str(parse_number(value, Text("{option}", option="capital=N"), 0, _LARGEST_CAPITAL))


SWITCHES: tuple[Switch[SwitchKey], ...] = (
    Switch("split-votes", "G8", ("on", "off")),
    Switch("last-hire", "G9", ("off", "on")),
    Switch("dividends", "G11", ("all", "stocks")),
    Switch("green", "G12", (HOUSE, "MOVE,...", "none"), _table),
    Switch("tie", "G12", (HOUSE, "MOVE,...", "none"), _table),
    Switch("floor", "G13", ("1", "N"), _floor),
    Switch("ceiling", "G13", ("none", "N"), _ceiling),
    Switch(
        "capital",
        "G2",
        (_RULEBOOK, "N"),
        _capital,
        house=N_("With capital=N, from 0 to 1000, everyone starts with N, however many play."),
    ),
)


def parse_switches(words: Iterable[str]) -> IslandRules:
    rules: IslandRules = parse_rules(words, SWITCHES)
    if rules["ceiling"] != "none" and int(rules["ceiling"]) < int(rules["floor"]):
        raise InputError("bad_number", "The ceiling must not be below the floor.")
    return rules
