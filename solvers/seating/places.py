"""`--rotate-seats` shares out every place at the table.

Take two places. A player who has had the first too often exchanges with whoever has the second at one of their tables.
If that only passes the trouble on, that player does the same at another table, and so on down a chain.
"""

from collections import Counter
from random import Random

from solvers.rng import one_of, shuffled
from solvers.seating.tables import Round, Table

Places = list[Counter[int]]  # This counts each player's turns in each place.


def _counted(had: Places, plan: list[Round]) -> Places:
    places = [turns.copy() for turns in had]
    for tables in plan:
        for table in tables:
            for place, player in enumerate(table):
                places[player][place] += 1
    return places


def _is_uneven(turns: Counter[int], size: int) -> bool:
    counts = [turns[place] for place in range(size)]
    return max(counts) - min(counts) > 1


def unevenly_placed(plan: list[Round], had: Places) -> list[int]:
    """List the players whose turns in some two places will differ by more than one."""
    size = max(map(len, plan[0]))
    return [player for player, turns in enumerate(_counted(had, plan)) if _is_uneven(turns, size)]


class _Rotation:
    def __init__(self, plan: list[Round], had: Places, rng: Random) -> None:
        self.rng = rng
        self.size = max(map(len, plan[0]))
        self.places = _counted(had, plan)
        self.tables_of: list[list[Table]] = [[] for _ in had]
        for tables in plan:
            for table in tables:
                for player in table:
                    self.tables_of[player].append(table)

    def _pass_on(self, first: int, often: int, seldom: int) -> int:
        """Exchange along a chain that makes things better, or else no worse, and return the work done."""

        def excess(player: int) -> int:
            return self.places[player][often] - self.places[player][seldom]

        level = excess(first) - 2
        reached_at: dict[int, Table] = {}
        queue = [first]
        for player in queue:
            if excess(player) < level:
                ends = [player]
                break
            for table in self.tables_of[player]:
                if max(often, seldom) < len(table) and table[often] == player:
                    other = table[seldom]
                    if other != first and other not in reached_at:
                        reached_at[other] = table
                        queue.append(other)
        else:
            ends = [player for player in queue if excess(player) == level]
        taker = one_of(self.rng, ends) if ends else first
        while taker != first:
            table = reached_at[taker]
            giver = table[often]
            table[often], table[seldom] = taker, giver
            self.places[giver].update({often: -1, seldom: 1})
            self.places[taker].update({often: 1, seldom: -1})
            taker = giver
        return len(queue)

    def _relieve(self, player: int) -> int:
        turns = self.places[player]
        choices = [(table.index(player), seldom) for table in self.tables_of[player] for seldom in range(len(table))]
        # An exchange that gains the player nothing can still open the way for one that does.
        helpful = [(often, seldom) for often, seldom in choices if turns[often] > turns[seldom]]
        work = 1 + len(choices) // 4
        if helpful:
            work += self._pass_on(player, *one_of(self.rng, helpful))
        return work

    def run(self) -> None:
        work = 15_000 + 40 * sum(map(len, self.tables_of))
        players = range(len(self.places))
        while work > 0:
            uneven = [player for player in players if _is_uneven(self.places[player], self.size)]
            if not uneven:
                return
            work -= len(players) // 8
            for player in shuffled(self.rng, uneven):
                work -= self._relieve(player)


def rotate_places(plan: list[Round], had: Places, rng: Random) -> None:
    """Order each table so that everyone has each place about equally often. An even order is left alone.

    Where the tables are of one size, that is so after every round: each lap of as many rounds as places is even.
    """
    sizes = {len(table) for table in plan[0]}
    played = max(turns.total() for turns in had)
    lap: list[Round] = []
    for number, tables in enumerate(plan, played + 1):
        lap.append(tables)
        ends_lap = len(sizes) == 1 and number % max(sizes) == 0
        if ends_lap or tables is plan[-1]:
            _Rotation(lap, had, rng).run()
            had = _counted(had, lap)
            lap = []
