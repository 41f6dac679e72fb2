"""A pinned player stays at one table. Tables are numbered from 0 here, and any of them may be a small one."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from solvers.seating.tables import Round

Pins = Mapping[int, int]  # This maps each pinned player to their table.


def possible_pins(pins: Pins, sizes: list[int]) -> Pins:
    """Keep the pins for which there is a table and a seat. Of two that compete, the earlier one wins."""
    smallest = min(sizes)
    extra_seats = sum(sizes) - smallest * len(sizes)
    taken = Counter[int]()
    possible = {}
    for player, number in pins.items():
        if number >= len(sizes) or taken[number] > smallest:
            continue
        if taken[number] == smallest:
            if not extra_seats:
                continue
            extra_seats -= 1
        taken[number] += 1
        possible[player] = number
    return possible


def _pinned(pins: Pins, tables: int) -> Round:
    pinned: Round = [[] for _ in range(tables)]
    for player, number in pins.items():
        pinned[number].append(player)
    return pinned


def _with_room(sizes: list[int], pinned: Round) -> list[int]:
    """A small table with too many pins exchanges its size with the last large table that can spare a seat."""
    sizes = sizes.copy()
    for number, players in enumerate(pinned):
        if len(players) > sizes[number]:
            giver = max(n for n, size in enumerate(sizes) if size > max(sizes[number], len(pinned[n])))
            sizes[giver] -= 1
            sizes[number] += 1
    return sizes


def dealt_down(ranking: list[int], sizes: list[int], pins: Pins) -> Round:
    """Fill the tables in order from the top of the ranking, around the pinned players."""
    tables = _pinned(pins, len(sizes))
    waiting = (player for player in ranking if player not in pins)
    for table, size in zip(tables, _with_room(sizes, tables), strict=True):
        table += islice(waiting, size - len(table))
    return tables


def snake(ranking: list[int], table_count: int, pins: Pins) -> Round:
    """Deal one player to each table, and then back the other way.

    A pinned player takes the turn of their table that is nearest to their rank.
    """
    there_and_back = [*range(table_count), *reversed(range(table_count))]
    turns = {rank: there_and_back[rank % len(there_and_back)] for rank in range(len(ranking))}
    sizes = [list(turns.values()).count(number) for number in range(table_count)]
    tables = _pinned(pins, table_count)
    room = _with_room(sizes, tables)

    def turns_of(number: int) -> list[int]:
        return [rank for rank, table in turns.items() if table == number]

    for number in range(table_count):
        if room[number] < sizes[number]:
            del turns[turns_of(number)[-1]]
    for player, number in pins.items():
        rank = ranking.index(player)
        distances = [(abs(turn - rank), turn) for turn in turns_of(number)]
        if distances:
            _distance, nearest = min(distances)
            del turns[nearest]
    waiting = (player for player in ranking if player not in pins)
    for player, number in zip(waiting, turns.values(), strict=True):
        tables[number].append(player)
    return [sorted(table, key=ranking.index) for table in tables]


def with_pins(start: Round, pins: Pins) -> Round:
    """Change a round as little as possible to keep the pins. Tables are renumbered before any player is moved."""
    old = start.copy()
    settled: set[int] = set()
    for player, number in pins.items():
        home = next(n for n, table in enumerate(old) if player in table)
        if not settled & {home, number}:
            old[home], old[number] = old[number], old[home]
            settled.add(number)
    tables = _pinned(pins, len(old))
    sizes = _with_room([len(table) for table in old], tables)
    displaced = []
    for table, size, players in zip(tables, sizes, old, strict=True):
        free = [player for player in players if player not in pins]
        room = size - len(table)
        table += free[:room]
        displaced += free[room:]
    waiting = iter(displaced)
    for table, size in zip(tables, sizes, strict=True):
        table += islice(waiting, size - len(table))
    return tables
