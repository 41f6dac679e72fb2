"""What War of Election's page shows besides `status`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from referee.command.answer import Data
from referee.games.election.sentences import TITLES, sentence, shown
from referee.journal.position import Played
from rulesets.election.state import State

if TYPE_CHECKING:
    from rulesets.election.events import ElectionEvent

TEMPLATE = "games/election/page.html"


def values(played: Sequence[Played[State, ElectionEvent]]) -> Data:
    races = played[-1].position.state.races
    counts = [[sentence(event) for event in race.events] for race in races]
    return {"shown": shown, "titles": TITLES, "counts": counts}


def has_own_section(event: ElectionEvent) -> bool:
    return event["kind"] in ("swapped", "dealt") or event["rule"] in ("E10", "E11")
