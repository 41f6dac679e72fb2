"""The `expert` bot."""

from random import Random

from rulesets.election.sight import Sight
from rulesets.errors import Text
from solvers.dealer import Advice
from solvers.election.bots import greedy


def expert(sight: Sight) -> Advice:
    return Advice(greedy(sight, Random(0)), Text(""))
