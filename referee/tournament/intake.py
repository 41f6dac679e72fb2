"""What a roster adds to a tournament."""

from typing import NamedTuple

from referee.tournament.changes import Add
from referee.tournament.checks import check_may_add
from referee.tournament.roster import Entrant, Roster
from referee.tournament.tournament import Tournament
from rulesets.errors import N_
from rulesets.words import fold, look_of, looking_alike


class Intake(NamedTuple):
    step: Add
    returned: list[str]  # after a drop
    already_in: list[str]
    repeated: list[str]  # in the roster


def _unmistakable(tournament: Tournament, roster: Roster, update: bool) -> list[Entrant]:
    """A new name that only looks like another is refused. In an update it means that other."""
    looks = {look_of(name): name for name in tournament.names.values()}
    entrants = []
    for entrant in roster.entrants:
        other = looks.setdefault(look_of(entrant.name), entrant.name)
        if fold(entrant.name) in tournament.names or fold(entrant.name) == fold(other):
            entrants.append(entrant)
        elif update:
            entrants.append(entrant._replace(name=other))
        else:
            problem = looking_alike(entrant.name, other)
            raise problem.inside(N_("Row {row}: {cause}"), row=entrant.row) if entrant.row else problem
    return entrants


def take_in(tournament: Tournament, roster: Roster, *, update: bool) -> Intake:
    """An update brings back nobody who dropped, since the sign-up sheet still has their name."""
    names: dict[str, str] = {}  # as the tournament spells them, by their folded forms
    rows = {}
    already_in = []
    repeated = []
    clubs = []
    for entrant in _unmistakable(tournament, roster, update):
        key = fold(entrant.name)
        name = names.get(key) or tournament.names.get(key, entrant.name)
        if key in names:
            repeated.append(name)
        elif update and key in tournament.names:
            already_in.append(name)
        else:
            rows[name] = entrant.row
        names[key] = name
        clubs += [(name, label) for label in entrant.clubs]
    check_may_add(tournament, rows)
    known = {(player, fold(label)) for label, players in tournament.clubs.items() for player in players}
    new_clubs = [(player, label) for player, label in clubs if (player, fold(label)) not in known]
    returned = [name for name in rows if name in tournament.dropped]
    return Intake(Add(tuple(rows), tuple(new_clubs)), returned, already_in, list(dict.fromkeys(repeated)))
