"""Who gives a command from an address of the server. The organiser, at the keyboard, is no caller."""

from typing import Literal, NamedTuple

from rulesets.errors import RuleError

CallerKind = Literal["desk", "table", "hand"]

DESK: tuple[CallerKind, ...] = ("desk",)
DESK_AND_TABLE: tuple[CallerKind, ...] = ("desk", "table")
DESK_AND_HAND: tuple[CallerKind, ...] = ("desk", "hand")
HAND: tuple[CallerKind, ...] = ("hand",)


class Caller(NamedTuple):
    kind: CallerKind
    name: str  # The log gives this name: the desk's, the table's or the player's.
    game: str | None = None  # A table or a hand reaches only this game.


class ForbiddenError(RuleError):
    """The address may not do that."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__("forbidden", None, template, **values)
