"""How the bots look past blanks and waiting effects."""

from rulesets.effects.values import Question, Values
from rulesets.island.effects.moments import at_settlement
from rulesets.island.state import State


def _middling(question: Question) -> str:
    return question.answers[(len(question.answers) - 1) // 2] if question.answers else "0"


def guessing() -> Values:
    """Supply a middling value for every blank, while a bot tries actions out. A die shows 3."""
    return Values(choose=_middling)


def foreseen(state: State) -> State:
    """Return the state as if what waits for the settlement or the end had happened."""
    if not state.waiting:
        return state
    after, _events = at_settlement(state, is_end=True)
    return after._replace(waiting=())
