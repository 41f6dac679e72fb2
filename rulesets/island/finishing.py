"""G16: a game that is ended early is valued as it stands."""

from rulesets.island.effects.lasting import end_what_lasted
from rulesets.island.effects.moments import reach
from rulesets.island.events import Finished
from rulesets.island.settlement import valuation
from rulesets.island.state import State, Step
from rulesets.island.turns import check_playing, end_turn


def finish(state: State) -> Step:
    """The round is not settled, so there is no income, drift or election. Only the `end` effects happen."""
    check_playing(state)
    state, set_off = reach(state._replace(over=True), "end")
    state = state._replace(starting=())
    for name in state.order:
        state = end_turn(state, name)
    state, ended = end_what_lasted(state)
    finished = Finished(kind="finished", rule="G16", round=state.round)
    return state, [finished, *set_off, *ended, valuation(state)]
