"""E14: a campaign that is ended early goes straight to the count."""

from collections.abc import Callable

from rulesets.election.campaign import check_campaign
from rulesets.election.state import State, Step


def finish(state: State, count: Callable[[State], Step]) -> Step:
    """Start the count from any round. The caller lends the count, since only a dealt game turns up its own dice."""
    check_campaign(state)
    after, events = count(state)
    return after, [{"kind": "finished", "rule": "E14", "round": state.round}, *events]
