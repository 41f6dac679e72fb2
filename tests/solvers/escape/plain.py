"""The slowest search that could work, straight from the rules, to check the solvers against."""

from collections import Counter
from itertools import permutations, product

from rulesets.escape.board import Board, captor, edges, is_legal, is_out, swap
from rulesets.escape.switches import SWITCHES

READINGS = [
    dict(zip((s.key for s in SWITCHES), values, strict=True)) for values in product(*(s.values for s in SWITCHES))
]
DEFAULT = READINGS[0]


def deals(rest):
    return [Board("P" + "".join(order), 3) for order in sorted(set(permutations(rest)))]


def fewest(board, rules):
    """The fewest swaps, and how many paths have that many."""
    layer, seen, depth, moves = Counter([board]), {board}, 0, edges(board)
    while layer:
        if paths := sum(ways for here, ways in layer.items() if is_out(here)):
            return depth, paths
        after = Counter()
        for here, ways in layer.items():
            for move in moves:
                if (
                    is_legal(here, move)
                    and (there := swap(here, move)) not in seen
                    and captor(there, move, rules) is None
                ):
                    after[there] += ways
        seen |= set(after)
        layer, depth = after, depth + 1
    return None, 0


def random_board(random, shapes):
    height, width = random.choice(shapes)
    cards = random.choices("MLCX", (4, 4, 3, 1), k=height * width - 1)
    cards.insert(random.choice([0, 0, random.randrange(len(cards) + 1)]), "P")
    return Board("".join(cards), width)
