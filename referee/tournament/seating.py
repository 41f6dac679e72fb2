"""Seating the next round: between the tournament's names and the solvers' numbers."""

from collections.abc import Collection, Sequence
from random import Random

from referee.games import kinds
from referee.tournament.changes import Players, Seat, Tournament
from referee.tournament.standings import standings
from rulesets.game import Outcome
from solvers.chance import shuffled
from solvers.seating.firsts import share_first_seats
from solvers.seating.mix import plan_rounds
from solvers.seating.swiss import swiss_round
from solvers.seating.tables import Past, Round, table_sizes


def _past(tournament: Tournament, numbers: dict[str, int], abandoned: Collection[str]) -> Past:
    """What was really played, by those still in."""
    past = Past(len(numbers))
    for tables in tournament.rounds:
        smallest, largest = (pick(map(len, tables.values()), default=0) for pick in (min, max))
        for game, players in tables.items():
            if game not in abandoned:
                is_small = len(players) < min(largest, max(tournament.settings.table_size, smallest + 1))
                past.add([numbers[name] for name in players if name in numbers], is_small)
                past.is_blank = False
                if players[0] in numbers:
                    past.first[numbers[players[0]]] += 1
    return past


def seat_next(tournament: Tournament, results: Sequence[Outcome], abandoned: Collection[str]) -> tuple[Seat, int, int]:
    """The seating, its repeats, and those planned for the rounds after it."""
    settings, names = tournament.settings, tournament.active
    numbers = {name: n for n, name in enumerate(names)}
    past, chance = _past(tournament, numbers, abandoned), Random(f"{settings.seed}/{len(tournament.rounds)}")
    sizes = table_sizes(len(names), settings.table_size, kinds.table_ruleset(settings.kind).PLAYERS[0])
    if settings.seating == "swiss":
        ranking = standings(shuffled(chance, names), results)
        plan = [swiss_round([numbers[row.player] for row in ranking], sizes, past)]
    else:
        planned = tournament.seatings[-1].plan if tournament.seatings else ()
        old = [[[numbers[name] for name in table if name in numbers] for table in tables] for tables in planned]
        plan = plan_rounds(past, sizes, settings.rounds - len(tournament.rounds), old, chance)
        plan[0] = sorted((shuffled(chance, table) for table in plan[0]), key=len, reverse=True)
    share_first_seats(plan, past.first)
    repeats = []
    for tables in plan:
        repeats.append(past.repeats(tables))
        past.add_round(tables)

    def named(tables: Round) -> tuple[Players, ...]:
        return tuple(tuple(names[n] for n in table) for table in tables)

    return Seat(named(plan[0]), tuple(map(named, plan[1:]))), repeats[0], sum(repeats[1:])
