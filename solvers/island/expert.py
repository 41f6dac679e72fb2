"""The `expert` bot."""

from random import Random

from rulesets.errors import Text
from rulesets.island.sight import Sight
from solvers.dealer import Advice
from solvers.island.bots import greedy


def expert(sight: Sight) -> Advice:
    return Advice(greedy(sight, Random(0)), Text(""))
