"""Effects that wait for a moment. A game's state holds them in the order in which they were laid."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from rulesets.effects.grammar import last_round
from rulesets.effects.resolving import Later
from rulesets.effects.structure import When
from rulesets.effects.values import entry_number

Bearer = TypeVar("Bearer")


class Waiting(NamedTuple, Generic[Bearer]):
    bearer: Bearer
    when: When
    words: tuple[Any, ...]
    card: str | None
    entry: int | None
    until: int | None = None  # With a last round, it happens every time until then. With none, it happens once.
    player: str | None = None  # This is who played the card.


def lay(later: Later, bearer: Bearer, card: str | None, this_round: int, player: str | None = None) -> Waiting[Bearer]:
    rounds = later.when.rounds
    until = last_round(this_round, rounds) if rounds else None
    return Waiting(bearer, later.when, later.words, card, entry_number(), until, player)


def take_due(
    waiting: tuple[Waiting[Bearer], ...], moment: str, concerns: Callable[[Waiting[Bearer]], bool]
) -> tuple[list[Waiting[Bearer]], tuple[Waiting[Bearer], ...]]:
    """Return those that happen now, in order, and those that wait on. What the former do must set off no moment."""
    due = []
    left = []
    for one in waiting:
        is_due = one.when.moment == moment and concerns(one)
        if is_due:
            due.append(one)
        if one.until or not is_due:
            left.append(one)
    return due, tuple(left)


def outlasting(waiting: tuple[Waiting[Bearer], ...], ended_round: int) -> tuple[Waiting[Bearer], ...]:
    """Return those that still wait when this round is over."""
    return tuple(one for one in waiting if not one.until or one.until > ended_round)
