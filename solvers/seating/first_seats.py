"""The first seats are shared out evenly among the players.

Each table takes the player with the fewest first seats that it can reach: one of its own, or one who can
take over another table from one of its own, and so on.

    earlier   [ A  e  f ]       [ E  a  f ]       The first seat is in capitals. a, b and c have each had one,
    new       [ a  b  c ]  ->   [ A  b  c ]       and e has not. So e takes a's, and a takes the new one.
"""

from collections import defaultdict

from solvers.seating.tables import Round, Table

_REACH = 100  # At most about this many players are looked at for one table.

_Leads = dict[int, list[Table]]  # This maps each player to the tables of the plan at which they are first.


def _reachable(table: Table, leads: _Leads, count: list[int], fewest: int) -> dict[int, Table]:
    """Find the players that this table can reach, nearest first, each with the table that they would lead."""
    would_lead = dict.fromkeys(table, table)
    queue = list(table)
    for player in queue:
        if count[player] <= fewest or len(queue) > _REACH:
            break
        for led in leads[player]:
            for other in led:
                if other not in would_lead:
                    would_lead[other] = led
                    queue.append(other)
    return would_lead


def _hand_over(player: int, table: Table, would_lead: dict[int, Table], leads: _Leads) -> None:
    """Put the player first. Whoever gives way goes first elsewhere, and so on until the new table has its leader."""
    while True:
        led = would_lead[player]
        displaced = led[0]
        led.remove(player)
        led.insert(0, player)
        leads[player].append(led)
        if led is table:
            return
        leads[displaced] = [other for other in leads[displaced] if other is not led]
        player = displaced


def share_first_seats(plan: list[Round], had: list[int]) -> None:
    """Put one player first at each table, so that everyone is first about equally often."""
    count = had.copy()
    leads: _Leads = defaultdict(list)
    for tables in plan:
        fewest = min(count)
        for table in tables:
            would_lead = _reachable(table, leads, count, fewest)
            neediest = min(would_lead, key=count.__getitem__)
            count[neediest] += 1
            _hand_over(neediest, table, would_lead, leads)
