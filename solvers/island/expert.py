"""The `expert` bot. It plans its whole turn (planning.py) for the best chance of winning (outlook.py).

It draws on no chance, and guesses at no hidden card: one that it has not seen counts as an average one.
"""

from rulesets.island.sight import Sight
from solvers.dealer import Advice
from solvers.island.planning import Planner
from solvers.island.reasons import reason_for


def expert(sight: Sight) -> Advice:
    action, *later = Planner(sight).plan()
    return Advice(action, reason_for(sight.table, sight.player, action, later))
