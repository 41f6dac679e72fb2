"""E9: what `cancel` needs in order to take back the card just played."""

from rulesets.election.events import Cancelled
from rulesets.election.state import LastCard, State
from rulesets.errors import RuleError


def cancel(state: State, rule: str | None) -> tuple[State, Cancelled]:
    """Put the table back as it was before the last card landed. That card still counts as one of its turn's plays."""
    last = state.last_card
    if not last or not last.before:
        raise RuleError(
            "nothing_to_cancel",
            "E9",
            "`cancel` takes back the card just played, and the last play was not a card that landed. "
            "For a correction, use `adjust` or `amend`.",
        )
    before = last.before
    turn = state.turn
    if turn.seat == before.turn.seat:
        turn = turn._replace(allowed=before.turn.allowed, boom=before.turn.boom)
    state = state._replace(lines=before.lines, extra_votes=before.extra_votes, waiting=before.waiting, turn=turn)
    return past_cancelling(state), {"kind": "cancelled", "rule": rule, "player": last.player, "effects": last.effects}


def only_to_copy(last: LastCard | None) -> LastCard | None:
    """Once anything else has happened, the last card can still be copied, but not cancelled."""
    if not last or not last.before:
        return last
    return LastCard(player=last.player, effects=last.effects, chosen=last.chosen, before=None)


def past_cancelling(state: State) -> State:
    return state._replace(last_card=only_to_copy(state.last_card))
