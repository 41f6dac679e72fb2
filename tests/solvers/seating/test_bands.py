from itertools import combinations, permutations, product
from random import Random

from solvers.seating.bands import parted
from solvers.seating.costs import Constraints
from solvers.seating.pins import snake


def together(seats, groups):
    return len(
        {pair for group in groups for pair in combinations(sorted(group), 2) if seats[pair[0]] == seats[pair[1]]}
    )


def seats_of(tables):
    return {player: number for number, table in enumerate(tables) for player in table}


def test_exchanges_part_as_many_as_enumeration_can(thorough):
    for seed in range(1000 if thorough else 120):
        chance = Random(seed)
        count = chance.choice([2, 3, 3, 4])
        players = list(range(chance.randint(2 * count, 12 if count == 3 else 10)))
        groups = [chance.sample(players, chance.randint(2, count + 1)) for _ in range(chance.randint(1, 4))]
        pins = {chance.choice(players): 0} if seed % 4 == 0 else {}
        start = snake(players, count, pins)
        before = seats_of(start)
        bands = [[player for player in players[n : n + count] if player not in pins] for n in players[::count]]
        movable = [player for band in bands for player in band]
        orders = product(*(permutations([before[player] for player in band]) for band in bands))
        fewest = min(together(pins | dict(zip(movable, sum(order, ()), strict=True)), groups) for order in orders)

        after = seats_of(parted(start, players, Constraints(len(players), pins, groups)))
        assert together(after, groups) == fewest
        assert pins.items() <= after.items()
        for band in bands:
            assert sorted(after[player] for player in band) == sorted(before[player] for player in band)
        if together(before, groups) == fewest:
            assert after == before
