"""The kinds of game. Each is a folder in `rulesets`, a command module and a view, loaded only when in use."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from rulesets.errors import N_
from rulesets.game import Event, Outcome, Ruleset, TableRuleset
from rulesets.packs import Known
from rulesets.switches import Rule, Switch

KINDS = {
    "election": N_("War of Election"),
    "island": N_("Ghost Island"),
    "escape": N_("Escape from the Presidential Office"),
}
TABLE_KINDS = ("election", "island")


class View(Protocol):
    """How one kind of game is told."""

    def sentence(self, event: Event) -> str: ...

    def progress(self, state: Any) -> dict[str, Any]:
        """`phase`, `round`, `turn` and `awaiting`."""

    def next_step(self, state: Any) -> str: ...

    def status_data(self, state: Any) -> Mapping[str, Any]: ...

    def status_text(self, state: Any) -> str: ...

    def vocabulary(self, state: Any, parameter: str, known: Known) -> Iterable[str]:
        """Words to offer for the parameter of this name, in any of the game's commands."""


class TableView(View, Protocol):
    def reported_data(self, state: Any, outcome: Outcome) -> Mapping[str, Any]:
        """The fields of `status_data` that a reported result replaces."""


class Rulebook(Protocol):
    ABOUT: str
    RULES: Sequence[Rule]
    SWITCHES: Sequence[Switch]


@cache
def ruleset(kind: str) -> Ruleset:
    return cast(Ruleset, import_module(f"rulesets.{kind}.rules"))


def table_ruleset(kind: str) -> TableRuleset:
    return cast(TableRuleset, ruleset(kind))


@cache
def view(kind: str) -> View:
    return cast(View, import_module(f"referee.views.{kind}"))


def rulebook(kind: str) -> Rulebook:
    return cast(Rulebook, import_module(f"rulesets.{kind}.rulebook"))
