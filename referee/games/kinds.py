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
    """What help and options say of a kind without importing it."""

    title: str
    module: str  # whose `KIND` it is
    is_for_tables: bool = True
    has_cards: bool = False


KINDS = {
    "election": Listing(N_("War of Election"), "referee.games.election.definition", has_cards=True),
    "island": Listing(N_("Ghost Island"), "referee.games.island.definition", has_cards=True),
    "escape": Listing(
        N_("Escape from the Presidential Office"), "referee.games.escape.definition", is_for_tables=False
    ),
    "other": Listing(N_("Other table games"), "referee.games.other.definition"),
}


@cache
def load(kind: str) -> GameDefinition:
    offered: GameDefinition = import_module(KINDS[kind].module).KIND
    return offered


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
    """Of a kind that is for tables."""
    table = ruleset(kind).TABLE
    assert table
    return table


def card_game(kind: str) -> CardGame:
    """Of a kind with cards."""
    cards = load(kind).cards
    assert cards
    return cards


def pack_format(kind: str) -> PackFormat | None:
    cards = load(kind).cards
    return cards.packs() if cards else None


def dealer(kind: str) -> "Dealer":
    return card_game(kind).playtest().dealer
