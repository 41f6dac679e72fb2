"""What War of Election's page shows besides `status`."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING

from referee.framework.answer import Data
from referee.games.election.sentences import TITLES, sentence, shown
from referee.journal.position import Played
from referee.text.language import _
from referee.text.layout import width
from rulesets.election.actions import News
from rulesets.election.state import State
from rulesets.game import Action

if TYPE_CHECKING:
    from rulesets.election.events import ElectionEvent

TEMPLATE = "games/election/page.html"

_COUNT_ROOM = 900  # columns of text, at a size of 1 rem


def _counts(last: Played[State, ElectionEvent]) -> list[list[str]]:
    """How each district was counted, and what a recount has just changed there."""
    counts = [[sentence(event).strip() for event in race.events] for race in last.position.state.races]
    district = 0
    for event in last.events:
        if event["kind"] == "district":
            district = event["district"]
        elif event["kind"] == "was":
            counts[district - 1].append(sentence(event).strip())
    return counts


def _type_size(counts: list[list[str]]) -> float:
    """In rem, so that a wordy count still fits under fifteen players. Text takes room by the square of its size."""
    columns = sum(width(line) for lines in counts for line in lines)
    return round(min(0.9, sqrt(_COUNT_ROOM / max(columns, 1))), 2)


def _awaited(state: State) -> str:
    """What the count has stopped for, if it has."""
    if state.phase != "count":
        return ""
    district = len(state.races)
    if missing := state.races[-1].missing:
        owners = dict.fromkeys(owner for owner, _key in missing)
        return _("The count of district {n} waits for more of these cards: {owners}.", n=district, owners=[*owners])
    return _("The count waits for a die, for the council of district {n}.", n=district)


def _verdict(played: Sequence[Played[State, ElectionEvent]]) -> str:
    """Who has which title, or why nobody has. The table has the votes."""
    position = played[-1].position
    if not position.outcome:
        return ""
    if position.reported:
        return "" if position.reported.winners else _("Three or more tie for the most, so everybody loses (E12).")
    results = [event for made in played for event in made.events if event["kind"] == "result"]
    _votes, *verdicts = sentence(results[-1]).split("\n")
    if not position.outcome.winners:
        verdicts.append(_("Only one or two can win (E12)."))
    return " ".join(verdicts)


def values(played: Sequence[Played[State, ElectionEvent]], is_live: bool) -> Data:
    position = played[-1].position
    awaited = _awaited(position.state) if position.is_live else ""
    counts = _counts(played[-1])
    return {
        "shown": shown,
        "titles": TITLES,
        "counts": counts,
        "count_type": _type_size(counts),
        "notice": awaited or _verdict(played),
    }


def has_own_section(event: ElectionEvent) -> bool:
    return event["kind"] in ("out_before", "was", "result") or event["rule"] in ("E10", "E11")


def introduction(action: Action) -> str:
    if isinstance(action, News) and not action.card:
        return _("{player} plays a news card.", player=action.player)
    return ""
