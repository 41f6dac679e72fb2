"""The next round is seated here, by turning the tournament's names into the solvers' numbers and back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from referee.games import kinds
from referee.journal.headers import TableResult
from referee.text.lists import quoted_names
from referee.tournament.model.changes import Players, Seat
from referee.tournament.model.tournament import TableStates, Tournament, table_name
from referee.tournament.scoring.standings import standings
from rulesets.errors import Text
from solvers.rng import shuffled
from solvers.seating.bands import parted
from solvers.seating.costs import Constraints
from solvers.seating.first_seats import share_first_seats
from solvers.seating.mix import Mixer
from solvers.seating.pins import possible_pins, snake
from solvers.seating.places import rotate_places, unevenly_placed
from solvers.seating.swiss import swiss_round
from solvers.seating.tables import Past, Round, table_sizes

Numbers = Mapping[str, int]  # This numbers the players who are still in.


class Seating(NamedTuple):
    step: Seat
    repeats: int  # This counts the pairs in this round who have met before.
    planned_repeats: int  # This counts the same in the later rounds that are planned.
    unmet: Sequence[Text] = ()  # These are warnings of what the seating could not meet.


def _numbered(players: Iterable[str], numbers: Numbers) -> list[int]:
    return [numbers[name] for name in players if name in numbers]


def _full_size(sizes: Sequence[int], table_size: int) -> int:
    """Find the size below which a table was small. A latecomer's extra seat does not make the others small."""
    largest = max(sizes, default=0)
    smallest = min(sizes, default=0)
    return min(largest, max(table_size, smallest + 1))


def _past(tournament: Tournament, numbers: Numbers, states: TableStates) -> Past:
    """Count what was really played by the players who are still in."""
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


def _constraints(tournament: Tournament, numbers: Numbers, sizes: list[int]) -> Constraints:
    pins = {numbers[name]: table - 1 for name, table in tournament.pins.items() if name in numbers}
    kept_apart = [_numbered(players, numbers) for players in tournament.kept_apart]
    return Constraints(len(numbers), possible_pins(pins, sizes), kept_apart)


def _ranking(tournament: Tournament, results: Sequence[TableResult], names: list[str]) -> list[str]:
    """Sort these players and guests with the best first. Those who are level stay in the order given."""
    merits = {standing.player: standing.sort_key for standing in standings(tournament, results)}
    return sorted(names, key=merits.__getitem__, reverse=True)


def _after_cut(tournament: Tournament, results: Sequence[TableResult]) -> list[str]:
    """Rank the players as they were at the cut for its first round, and as they stand for later rounds."""
    if tournament.round == tournament.cuts[-1].after_round:
        return tournament.active
    return _ranking(tournament, results, tournament.active)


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


def _unmet_apart(tournament: Tournament, constraints: Constraints, tables: Round) -> Iterator[Text]:
    """A final of one table leaves no choice, so it gets no warning."""
    if tournament.cuts and len(tables) == 1:
        return
    names = tournament.active
    for number, table in enumerate(tables, 1):
        if clashing := constraints.clashing(table):
            game = table_name(tournament.round + 1, number)
            together = quoted_names([names[n] for n in clashing])
            yield Text("{names} are to be kept apart, but share {game}.", names=together, game=game)


def seat_next(tournament: Tournament, results: Sequence[TableResult], states: TableStates) -> Seating:
    settings = tournament.settings
    names = tournament.active
    numbers = {name: n for n, name in enumerate(names)}
    past = _past(tournament, numbers, states)
    rng = Random(f"{settings.seed}/{tournament.round}")
    fewest = kinds.table_rules(settings.kind).players[0]
    sizes = table_sizes(len(names), settings.table_size, fewest)
    constraints = _constraints(tournament, numbers, sizes)
    if tournament.cuts:
        order = _numbered(_after_cut(tournament, results), numbers)
        tables = parted(snake(order, len(sizes), constraints.pins), order, constraints)
        plan = [tables]
    elif settings.seating == "swiss":
        ranking = shuffled(rng, names)
        if tournament.round or tournament.adjustments:  # Until then, everyone is level.
            ranking = _ranking(tournament, results, ranking)
        tables = swiss_round(_numbered(ranking, numbers), sizes, past, constraints, rng)
        plan = [tables]
    else:
        planned = tournament.seatings[-1].plan if tournament.seatings else ()
        old_plan = [[_numbered(players, numbers) for players in tables] for tables in planned]
        mixer = Mixer(past, sizes, settings.rounds, constraints, rng)
        plan = mixer.plan(old_plan, tournament.rounds_left, settings.rotate_seats)

    unmet = [*_unmet_pins(tournament, numbers, plan[0]), *_unmet_apart(tournament, constraints, plan[0])]
    if settings.rotate_seats:
        rotate_places(plan, past.places, rng)
        if uneven := unevenly_placed(plan, past.places):
            unmet.append(Text("Places at the table do not go round evenly for {n:player|players}.", n=len(uneven)))
    else:
        share_first_seats(plan, [turns[0] for turns in past.places])

    repeats = past.repeats_by_round(plan)
    this_round, *later = (_named(tables, names) for tables in plan)
    return Seating(Seat(this_round, tuple(later)), repeats[0], sum(repeats[1:]), unmet)
