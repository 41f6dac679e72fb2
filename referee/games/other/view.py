"""Any other table game in words. With no play and no rules, one module is its sentences, board and rulebook."""

from collections.abc import Iterable

from referee.framework.answer import Data
from referee.games.definition import Stage
from referee.text.language import _
from rulesets.errors import Text
from rulesets.game import Action, Event, Outcome
from rulesets.other.rules import State
from rulesets.switches import Rule

ABOUT = ""
RULES: tuple[Rule, ...] = ()


def sentence(event: Event) -> str:
    raise AssertionError("its rules have no events")


def progress(state: State) -> Stage:
    return Stage(phase="play", round=1, turn=None, awaiting="report")


def next_step(state: State) -> str:
    return _("Next: `report PLAYER=SCORE ...`")


def reminders(state: State, action: Action) -> Iterable[Text]:
    return ()


def status_data(state: State, reported: Outcome | None) -> Data:
    scores = reported.scores if reported else {}
    return {"players": [{"name": player, "score": scores.get(player)} for player in state.seats]}


def status_text(state: State) -> str:
    return "\n".join(f"{seat:>2}  {player}" for seat, player in enumerate(state.seats, 1))
