"""Pebbles in words. It is small enough for one module to be its sentences, its board and its rulebook."""

from referee.games.definition import Stage
from rulesets.switches import Rule

ABOUT = "A game for the tests."
RULES = (Rule("P1", "The heap has seven pebbles."), Rule("P2", "A turn takes up to three, and the last one wins."))


def sentence(event):
    return f"{event['player']} leaves {event['left']}."


def progress(state):
    if not state.heap:
        return Stage(phase="over", round=1, turn=None, awaiting=None)
    return Stage(phase="taking", round=1, turn=state.in_turn, awaiting="take")


def next_step(state):
    return f"Next: `take {state.in_turn} N`" if state.heap else "The game is over."


def reminders(state, action):
    return ()


def status_data(state, reported):
    return {"heap": state.heap, "rules": state.rules}


def status_text(state):
    return "o" * state.heap
