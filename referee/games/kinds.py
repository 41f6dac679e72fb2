"""The list of the kinds of game. Each is imported only when it is in use."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from referee.games.definition import CardGame, GameDefinition
from rulesets.errors import N_
from rulesets.game import Ruleset, TableRules
from rulesets.packs import PackFormat

if TYPE_CHECKING:
    from solvers.dealer import Dealer


class Listing(NamedTuple):
    """Help and options can say this much of a game without importing it."""

    title: str
    module: str  # This module's `KIND` is the game's definition.
    chinese: str = ""  # its Chinese names, separated by spaces, with Taiwan's first
    is_for_tables: bool = True
    has_cards: bool = False


KINDS = {
    "election": Listing(
        title=N_("War of Election"),
        module="referee.games.election.definition",
        chinese="選舉之戰 選舉 选举之战 选举",
        has_cards=True,
    ),
    "island": Listing(
        title=N_("Ghost Island"), module="referee.games.island.definition", chinese="鬼島 鬼岛", has_cards=True
    ),
    "escape": Listing(
        title=N_("Escape from the Presidential Office"),
        module="referee.games.escape.definition",
        chinese="逃出總統府 逃出 逃出总统府",
        is_for_tables=False,
    ),
    "other": Listing(title=N_("Other table games"), module="referee.games.other.definition", chinese="其他"),
}


@cache
def load(kind: str) -> GameDefinition:
    offered: GameDefinition = import_module(KINDS[kind].module).KIND
    return offered


def names() -> list[str]:
    return list(KINDS)


def is_known(kind: str) -> bool:
    return kind in KINDS


def title(kind: str) -> str:
    return KINDS[kind].title


def for_tables() -> list[str]:
    return [kind for kind, listing in KINDS.items() if listing.is_for_tables]


def with_cards() -> list[str]:
    return [kind for kind, listing in KINDS.items() if listing.has_cards]


def ruleset(kind: str) -> Ruleset:
    return load(kind).ruleset


def table_rules(kind: str) -> TableRules:
    """The kind must be one that is played at tables."""
    table = ruleset(kind).TABLE
    assert table
    return table


def card_game(kind: str) -> CardGame:
    """The kind must be one that has cards."""
    cards = load(kind).cards
    assert cards
    return cards


def pack_format(kind: str) -> PackFormat | None:
    cards = load(kind).cards
    return cards.packs() if cards else None


def dealer(kind: str) -> "Dealer":
    return card_game(kind).playtest().dealer
