"""The `expert` bot. It plans its whole turn (planning.py) for the best chance of winning (outlook.py).

It draws on no chance, and guesses at no hidden card: one that it has not seen counts as an average one.
"""

from rulesets.island.dealt.observation import Observation
from solvers.dealer import Advice
from solvers.island.planning import Planner
from solvers.island.reasons import reason_for


def expert(observation: Observation) -> Advice:
    action, *later = Planner(observation).plan()
    return Advice(action, reason_for(observation.state, observation.player, action, later))
