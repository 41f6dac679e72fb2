"""A round that the organiser gives in a file, checked against the tournament."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from referee.files.reading import Reader
from referee.files.rows import says_nothing
from referee.files.sheets import label
from referee.games import kinds
from referee.text.lists import quoted_names
from referee.tournament.checks import MOST_TABLES, why_out
from referee.tournament.importing.seating_sheet import SeatingRow, number_in, read_seating_rows, table_key
from referee.tournament.model.changes import Players, Seat
from referee.tournament.model.tournament import TableStates, Tournament, table_name
from referee.tournament.seating.next_round import Seating
from referee.tournament.seating.violations import breaches
from rulesets.errors import InputError, Text
from rulesets.words import fold, unknown

Fault = tuple[int, Text]  # A fault is a row and its cause.

_MOST_SUGGESTED = 20  # Near names are suggested for only this many unknown ones, since that is slow.


def _name_faults(lines: Sequence[SeatingRow], tournament: Tournament) -> Iterator[Fault]:
    active = set(tournament.active)
    rows: dict[str, int] = {}
    strangers = 0
    for line in lines:
        for written in line.names:
            name = tournament.names.get(fold(written))
            if name is None:
                strangers += 1
                offered = quoted_names(tournament.active) if strangers <= _MOST_SUGGESTED else []
                yield line.row, unknown(written, Text("player"), offered).text
            elif name in rows:
                yield line.row, Text("{player} has a seat already, in row {row}.", player=name, row=rows[name])
            elif name not in active:
                yield line.row, why_out(tournament, name)
            else:
                rows[name] = line.row


def _numbered(lines: Sequence[SeatingRow], round_number: int, reader: Reader) -> Sequence[SeatingRow]:
    """Number the tables in their order in the sheet, if all of them have names such as A and B."""
    names: dict[str, str] = {}
    for line in lines:
        if line.table and not says_nothing(line.table):
            names.setdefault(table_key(line.table), line.table)
    if not names or any(number_in(name) is not None for name in names.values()):
        return lines
    games = [
        Text("'{name}' is {game}", name=label(name), game=table_name(round_number, n))
        for n, name in enumerate(names.values(), 1)
    ]
    reader.remark(Text("The tables are numbered in their order in the sheet: {games}.", games=games))
    numbers = {key: str(n) for n, key in enumerate(names, 1)}
    return [line._replace(table=line.table and numbers.get(table_key(line.table), line.table)) for line in lines]


def _by_table(lines: Sequence[SeatingRow]) -> tuple[dict[int, list[SeatingRow]], list[Fault]]:
    tables: dict[int, list[SeatingRow]] = defaultdict(list)
    faults = []
    for n, line in enumerate(lines, 1):
        number = n if line.table is None else number_in(line.table)
        if line.table == "":
            faults.append((line.row, Text("There is no table number. Give one, or take out the row.")))
        elif not number or number > MOST_TABLES:
            cause = Text("'{word}' is not a table number from 1 to {most}.", word=line.table or n, most=MOST_TABLES)
            faults.append((line.row, cause))
        elif number in tables and len(line.names) > 1:
            faults.append((line.row, Text("Table {n} is in row {row} too.", n=number, row=tables[number][0].row)))
        else:
            tables[number].append(line)
    return tables, faults


def _size_faults(tables: Mapping[int, Sequence[SeatingRow]], allowed: range) -> Iterator[Fault]:
    for number, lines in tables.items():
        size = sum(len(line.names) for line in lines)
        if size not in allowed:
            cause = Text(
                "Table {n} has {size:player|players}, and the game is for {low} to {high}.",
                n=number,
                size=size,
                low=allowed[0],
                high=allowed[-1],
            )
            yield lines[0].row, cause


def _players(lines: Sequence[SeatingRow], tournament: Tournament) -> Players:
    in_order = sorted(lines, key=lambda line: line.seat)
    return tuple(tournament.names[fold(name)] for line in in_order for name in line.names)


def _repeats(tables: Sequence[Players], tournament: Tournament, states: TableStates) -> int:
    """Count the pairs at these tables who have met before."""
    games: dict[str, set[str]] = defaultdict(set)  # Each player maps to their earlier games.
    for earlier in tournament.rounds:
        for game, players in earlier.items():
            if states[game] != "abandoned":
                for player in players:
                    games[player].add(game)
    return sum(bool(games[one] & games[other]) for players in tables for one, other in combinations(players, 2))


def seat_from(path: str, tournament: Tournament, states: TableStates, reader: Reader) -> Seating:
    round_number = tournament.round + 1
    lines = read_seating_rows(path, tournament.names, round_number, reader)
    numbered, faults = _by_table(_numbered(lines, round_number, reader))
    faults += _name_faults(lines, tournament)
    faults += _size_faults(numbered, kinds.table_rules(tournament.settings.kind).players)
    if faults:
        problem = InputError("bad_file", "{path} has {n:fault|faults}:", path=path, n=len(faults))
        problem.details = sorted(faults, key=lambda fault: fault[0])
        raise problem
    if not numbered:
        raise InputError("bad_file", "{path} has no names in it.", path=path)
    tables = tuple(_players(numbered.get(n, []), tournament) for n in range(1, max(numbered) + 1))
    games = {table_name(round_number, n): players for n, players in enumerate(tables, 1) if players}
    unmet = breaches(tournament, games, tournament.active)
    return Seating(Seat(tables, file=path), _repeats(tables, tournament, states), 0, unmet)
