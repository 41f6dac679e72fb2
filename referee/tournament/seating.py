"""Seating the next round: between the tournament's names and the solvers' numbers."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from referee.games import kinds
from referee.tournament.changes import Players, Seat
from referee.tournament.standings import standings
from referee.tournament.tournament import TableStates, Tournament
from rulesets.game import Outcome
from solvers.chance import shuffled
from solvers.seating.firsts import share_first_seats
from solvers.seating.mix import plan_rounds
from solvers.seating.swiss import swiss_round
from solvers.seating.tables import Past, Round, table_sizes

Numbers = Mapping[str, int]  # of the players who are still in


class Seating(NamedTuple):
    step: Seat
    repeats: int  # pairs in this round who have met before
    planned_repeats: int  # the same for all the rounds after it


def _numbered(players: Iterable[str], numbers: Numbers) -> list[int]:
    return [numbers[name] for name in players if name in numbers]


def _full_size(sizes: Sequence[int], table_size: int) -> int:
    """A table with fewer was small. One that a latecomer took past `table_size` does not make all the others so."""
    largest = max(sizes, default=0)
    smallest = min(sizes, default=0)
    return min(largest, max(table_size, smallest + 1))


def _past(tournament: Tournament, numbers: Numbers, states: TableStates) -> Past:
    """What was really played, by those still in."""
    past = Past(len(numbers))
    for tables in tournament.rounds:
        full_size = _full_size([len(players) for players in tables.values()], tournament.settings.table_size)
        for game, players in tables.items():
            if states.get(game) == "abandoned":
                continue
            is_small = len(players) < full_size
            past.add(_numbered(players, numbers), is_small)
            past.is_blank = False
            if players[0] in numbers:
                past.first[numbers[players[0]]] += 1
    return past


def _swiss(numbers: Numbers, results: Sequence[Outcome], past: Past, sizes: list[int], chance: Random) -> list[Round]:
    """Only one round, since the next depends on its results."""
    ranked = standings(shuffled(chance, list(numbers)), results)
    ranking = [numbers[standing.player] for standing in ranked]
    return [swiss_round(ranking, sizes, past)]


def _mix(tournament: Tournament, numbers: Numbers, past: Past, sizes: list[int], chance: Random) -> list[Round]:
    """Every round that is left, starting from the last plan."""
    planned = tournament.seatings[-1].plan if tournament.seatings else ()
    old_plan = [[_numbered(players, numbers) for players in tables] for tables in planned]
    this_round, *later = plan_rounds(past, sizes, tournament.rounds_left, old_plan, chance)
    tables = [shuffled(chance, table) for table in this_round]
    return [sorted(tables, key=len, reverse=True), *later]


def _named(tables: Round, names: Sequence[str]) -> tuple[Players, ...]:
    return tuple(tuple(names[n] for n in table) for table in tables)


def seat_next(tournament: Tournament, results: Sequence[Outcome], states: TableStates) -> Seating:
    settings = tournament.settings
    names = tournament.active
    numbers = {name: n for n, name in enumerate(names)}
    past = _past(tournament, numbers, states)
    chance = Random(f"{settings.seed}/{tournament.round}")
    fewest = kinds.table_rules(settings.kind).players[0]
    sizes = table_sizes(len(names), settings.table_size, fewest)
    if settings.seating == "swiss":
        plan = _swiss(numbers, results, past, sizes, chance)
    else:
        plan = _mix(tournament, numbers, past, sizes, chance)
    share_first_seats(plan, past.first)
    repeats = []
    for tables in plan:
        repeats.append(past.repeats(tables))
        past.add_round(tables)
    this_round, *later = (_named(tables, names) for tables in plan)
    return Seating(Seat(this_round, tuple(later)), repeats[0], sum(repeats[1:]))
