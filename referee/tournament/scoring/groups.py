"""The standings of teams, and those within one category."""

from collections import defaultdict
from collections.abc import Container, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring import keys
from referee.tournament.scoring.standings import Standing
from referee.tournament.scoring.tallies import Tally, added_up
from rulesets.words import fold


class GroupStanding(NamedTuple):
    rank: int | None  # A group has no rank until one of its players has played a table.
    value: str
    players: Sequence[str]  # These are best first, and guests are left out.
    counted: Sequence[str]
    tally: Tally
    lot: int


def within(rows: Sequence[Standing], players: Container[str]) -> list[Standing]:
    """Rank some of the players by themselves. Their figures stay those of the whole event."""
    own = [row for row in rows if row.player in players]
    ranks: dict[int | None, int] = {}
    for n, rank in enumerate((row.rank for row in own if row.rank), 1):
        ranks.setdefault(rank, n)
    return [row._replace(rank=ranks.get(row.rank)) for row in own]


def _sort_key(in_use: Sequence[str], group: GroupStanding) -> tuple[int | Fraction, ...]:
    sort_key: list[int | Fraction] = [group.tally.played > 0]
    for key in in_use:
        if key == "places":
            sort_key += group.tally.places
        else:
            sort_key.append(group.lot if key == "lot" else group.tally.numbers[key])
    return tuple(sort_key)


def group_standings(
    tournament: Tournament, rows: Sequence[Standing], tag: str, best: int | None
) -> list[GroupStanding]:
    """Rank a tag's groups by the sums of the keys of their members, or of those `best` who stand highest."""
    values = {player: value for value, players in tournament.tags.groups(tag).items() for player in players}
    members = defaultdict(list)
    for row in rows:
        if row.player in values and row.player not in tournament.guests:
            members[values[row.player]].append(row)
    drawn = sorted(members, key=lambda value: Random(f"{tournament.settings.seed}/lots/{fold(value)}").random())
    groups = []
    for lot, value in enumerate(drawn, 1):
        players = [row.player for row in members[value]]
        tally = added_up([row.tally for row in members[value][:best]])
        groups.append(GroupStanding(None, value, players, players[:best], tally, lot))
    in_use = keys.in_use(tournament.settings)
    groups.sort(key=lambda group: fold(group.value))
    groups.sort(key=lambda group: _sort_key(in_use, group), reverse=True)
    ranks: dict[object, int] = {}
    return [
        group._replace(rank=ranks.setdefault(_sort_key(in_use, group), n)) if group.tally.played else group
        for n, group in enumerate(groups, 1)
    ]
