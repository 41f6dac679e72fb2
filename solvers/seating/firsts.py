"""Sharing out the first seats."""

from collections import defaultdict

from solvers.seating.tables import Round

_REACH = 100  # players looked at for one table


def share_first_seats(plan: list[Round], had: list[int]) -> None:
    """Put one player first at each table, so that everyone is first about equally often.

    Each table takes the player with the fewest first seats that it can reach: one of its own, or one who can
    take over another table from one of its own, and so on.
    """
    count, leads = had.copy(), defaultdict[int, Round](list)
    for tables in plan:
        fewest = min(count)
        for table in tables:
            reached = dict.fromkeys(table, table)  # and through which table
            queue = list(table)
            for player in queue:
                if count[player] <= fewest or len(queue) > _REACH:
                    break
                for led in leads[player]:
                    queue += [other for other in led if other not in reached]
                    reached = dict.fromkeys(led, led) | reached
            player = min(queue, key=count.__getitem__)
            count[player] += 1
            while True:
                led = reached[player]
                before = led[0]
                led.insert(0, led.pop(led.index(player)))
                leads[player].append(led)
                if led is table:
                    break
                leads[before] = [other for other in leads[before] if other is not led]
                player = before
