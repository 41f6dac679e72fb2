"""Seating the next round: between the tournament's names and the solvers' numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from referee.games import kinds
from referee.journal.headers import TableResult
from referee.tournament.model.changes import Players, Seat
from referee.tournament.model.tournament import TableStates, Tournament, table_name
from referee.tournament.render import listed
from referee.tournament.scoring.standings import standings
from rulesets.errors import Text
from solvers.rng import shuffled
from solvers.seating.aims import Constraints
from solvers.seating.firsts import share_first_seats
from solvers.seating.mix import plan_rounds
from solvers.seating.pins import possible_pins, snake
from solvers.seating.places import rotate_places, unevenly_placed
from solvers.seating.serve import Plan, served_mix, served_swiss, without_faults
from solvers.seating.tables import Past, Round, table_sizes

Numbers = Mapping[str, int]  # of the players who are still in


class Seating(NamedTuple):
    step: Seat
    repeats: int  # pairs in this round who have met before
    planned_repeats: int  # the same for all the rounds after it
    unmet: Sequence[Text] = ()  # the wishes that it could not meet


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
            for place, name in enumerate(players):
                if name in numbers:
                    past.places[numbers[name]][place] += 1
    return past


def _wishes(tournament: Tournament, numbers: Numbers, sizes: list[int]) -> Constraints:
    pins = {numbers[name]: table - 1 for name, table in tournament.pins.items() if name in numbers}
    kept_apart = [_numbered(players, numbers) for players in tournament.kept_apart]
    return Constraints(len(numbers), possible_pins(pins, sizes), kept_apart)


def _ranking(tournament: Tournament, results: Sequence[TableResult], names: list[str]) -> list[str]:
    """These players, best first, guests among them. Those who are level stay in this order."""
    merits = {standing.player: standing.merit for standing in standings(tournament, results)}
    return sorted(names, key=merits.__getitem__, reverse=True)


def _after_cut(tournament: Tournament, results: Sequence[TableResult]) -> list[str]:
    """By their ranks at the cut, and then as they stand."""
    if tournament.round == tournament.cuts[-1].after_round:
        return tournament.active
    return _ranking(tournament, results, tournament.active)


def _mix(
    tournament: Tournament, numbers: Numbers, past: Past, sizes: list[int], wishes: Constraints, chance: Random
) -> Plan:
    """Every round that is left, starting from the last plan."""
    settings = tournament.settings
    planned = tournament.seatings[-1].plan if tournament.seatings else ()
    old_plan = [[_numbered(players, numbers) for players in tables] for tables in planned]
    this_round, *later = plan_rounds(past, sizes, tournament.rounds_left, old_plan, chance)
    tables = [shuffled(chance, table) for table in this_round]
    plan = [sorted(tables, key=len, reverse=True), *later]
    if not wishes and not settings.rotate_seats:
        return without_faults(past, plan, settings.rounds, chance)
    served = served_mix(past, plan, old_plan, settings.rounds, wishes, settings.rotate_seats, chance)
    return Plan(served, served)


def _named(tables: Round, names: Sequence[str]) -> tuple[Players, ...]:
    return tuple(tuple(names[n] for n in table) for table in tables)


def _unmet_pins(tournament: Tournament, numbers: Numbers, tables: Round) -> Iterator[Text]:
    for name, table in tournament.pins.items():
        if name not in numbers:
            continue
        if table > len(tables):
            yield Text(
                "{player} is pinned to table {table}, but the last table is {last}.",
                player=name,
                table=table,
                last=len(tables),
            )
        elif numbers[name] not in tables[table - 1]:
            yield Text("{player} is pinned to table {table}, but earlier pins fill it.", player=name, table=table)


def _unmet_apart(tournament: Tournament, wishes: Constraints, tables: Round) -> Iterator[Text]:
    names = tournament.active
    for number, table in enumerate(tables, 1):
        if clashing := wishes.clashing(table):
            game = table_name(tournament.round + 1, number)
            together = listed([names[n] for n in clashing])
            yield Text("{names} are to be kept apart, but share {game}.", names=together, game=game)


def seat_next(tournament: Tournament, results: Sequence[TableResult], states: TableStates) -> Seating:
    settings = tournament.settings
    names = tournament.active
    numbers = {name: n for n, name in enumerate(names)}
    past = _past(tournament, numbers, states)
    chance = Random(f"{settings.seed}/{tournament.round}")
    fewest = kinds.table_rules(settings.kind).players[0]
    sizes = table_sizes(len(names), settings.table_size, fewest)
    wishes = _wishes(tournament, numbers, sizes)
    if tournament.cuts:
        tables = snake(_numbered(_after_cut(tournament, results), numbers), len(sizes), wishes.pins)
        plan = Plan([tables], [tables])
    elif settings.seating == "swiss":
        ranking = _ranking(tournament, results, shuffled(chance, names))
        tables = served_swiss(_numbered(ranking, numbers), sizes, past, wishes, chance)
        plan = Plan([tables], [tables])
    else:
        plan = _mix(tournament, numbers, past, sizes, wishes, chance)

    unmet = [*_unmet_pins(tournament, numbers, plan.rounds[0]), *_unmet_apart(tournament, wishes, plan.rounds[0])]
    if settings.rotate_seats:
        rotate_places(plan.rounds, past.places, chance)
        if uneven := unevenly_placed(plan.rounds, past.places):
            unmet.append(Text("Places at the table do not go round evenly for {n:player|players}.", n=len(uneven)))
    else:
        share_first_seats(plan.rounds, [turns[0] for turns in past.places])

    repeats = []
    for tables in plan.expected:
        repeats.append(past.repeats(tables))
        past.add_round(tables)
    this_round, *later = (_named(tables, names) for tables in plan.rounds)
    return Seating(Seat(this_round, tuple(later)), repeats[0], sum(repeats[1:]), unmet)
