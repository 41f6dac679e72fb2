"""`--seating swiss`: tables of similar standing, with repeats avoided where a near swap allows."""

from itertools import accumulate, product

from solvers.seating.tables import Past, Round, Table

_NEAR = 2  # tables that a player may be moved from their place
_REPEAT = 100  # in tables moved
_PASSES = 8


def _cut(ranking: list[int], sizes: list[int], past: Past) -> Round:
    """Cut the ranking into tables, with the small ones where players have had fewest, and otherwise low down."""
    size, smalls = sizes[0], sizes.count(sizes[0] - 1)
    had = [0, *accumulate(past.small[player] for player in ranking)]
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}  # by small tables so far: their cost and places
    for t in range(len(sizes)):
        for used, (cost, places) in sorted(best.items(), reverse=True):
            start = t * size - used
            if used < smalls and start + size - 1 <= len(ranking):
                option = (cost + had[start + size - 1] - had[start], (*places, t))
                if used + 1 not in best or option[0] <= best[used + 1][0]:
                    best[used + 1] = option
    ends = list(accumulate(size - (t in best[smalls][1]) for t in range(len(sizes))))
    return [ranking[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def swiss_round(ranking: list[int], sizes: list[int], past: Past) -> Round:
    tables = _cut(ranking, sizes, past)
    home = {player: t for t, table in enumerate(tables) for player in table}
    place = {player: n for n, player in enumerate(ranking)}

    def cost(player: int, t: int, instead_of: int) -> int:
        distance = abs(home[player] - t)
        repeats = sum([past.met[player][other] for other in tables[t] if other != instead_of])
        return _REPEAT * repeats + distance * distance if distance <= _NEAR else 10**6

    def best_swap(t: int, table: Table) -> tuple[int, int, int, int, int]:
        troubled = [a for a in table if any(past.met[a][other] for other in table)]
        nearby = [u for u in range(max(t - _NEAR, 0), min(t + _NEAR + 1, len(tables))) if u != t]
        options = (
            (cost(a, u, b) + cost(b, t, a) - cost(a, t, a) - cost(b, u, b), abs(place[a] - place[b]), a, b, u)
            for a, u in product(troubled, nearby)
            for b in tables[u]
        )
        return min(options, default=(0, 0, 0, 0, 0))

    unsettled = set(range(len(tables)))
    for _ in range(_PASSES):
        visiting, unsettled = sorted(unsettled), set()
        for t in visiting:
            while (swap := best_swap(t, tables[t]))[0] < 0:
                _gain, _gap, a, b, u = swap
                tables[t][tables[t].index(a)], tables[u][tables[u].index(b)] = b, a
                unsettled.update(range(max(min(t, u) - _NEAR, 0), min(max(t, u) + _NEAR + 1, len(tables))))
    return tables
