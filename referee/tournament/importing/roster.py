"""What a roster adds to a tournament."""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from referee.tournament.checks import check_may_add
from referee.tournament.importing.roster_sheet import Entrant, Roster
from referee.tournament.model.changes import Add
from referee.tournament.model.tags import Tags, tag_key
from referee.tournament.model.tournament import Tournament
from rulesets.errors import N_
from rulesets.words import LONGEST_NAME, fold, look_of, looking_alike

_SHORTEST_MISSPELT = 5  # Shorter names of clubs often differ by one letter.


class Additions(NamedTuple):
    step: Add
    returned: list[str]  # These players had dropped.
    already_in: list[str]
    repeated: list[str]  # The roster has these names more than once.
    left: list[tuple[str, str]]  # Each is a player and the label of a group that they have left.


def _without_lookalikes(tournament: Tournament, roster: Roster, update: bool) -> list[Entrant]:
    """Return the entrants, refusing a new name that only looks like another. In an update it means that other."""
    new_looks: dict[str, str] = {}
    entrants = []
    for entrant in roster.entrants:
        look = look_of(entrant.name)
        other = tournament.looks.get(look) or new_looks.setdefault(look, entrant.name)
        if fold(entrant.name) in tournament.names or fold(entrant.name) == fold(other):
            entrants.append(entrant)
        elif update:
            entrants.append(entrant._replace(name=other))
        else:
            problem = looking_alike(entrant.name, other)
            raise problem.inside(N_("Row {row}: {cause}"), row=entrant.row) if entrant.row else problem
    return entrants


def _tag_changes(known: Tags, given: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, str, str]]:
    """Yield the player, name and value of each tag that the roster changes. Tags of other columns are kept."""
    for player, own in given.items():
        for name, value in own.items():
            if fold(value) != fold(known.value(player, name)):
                yield player, name, value


def _misspellings(letters: str) -> Iterator[str]:
    """Yield the word with one letter left out, and with two neighbours swapped. A figure is never a slip."""
    if _SHORTEST_MISSPELT <= len(letters) <= LONGEST_NAME:
        for n, letter in enumerate(letters):
            if not letter.isdigit():
                yield letters[:n] + letters[n + 1 :]
                yield letters[:n] + letters[n + 1 : n + 2] + letter + letters[n + 2 :]


def near_clubs(tournament: Tournament, step: Add) -> list[tuple[str, str]]:
    """Return the pairs of clubs that may be one, spelt in two ways. The step has just joined one of each pair."""
    if not step.tags:
        return []
    spellings: dict[tuple[str, str], list[str]] = {}  # The keys are a column and a club's bare letters.
    for label in tournament.tags.labelled(tournament.tags.in_use):
        title, _equals, club = label.partition("=")
        letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(club))))
        spellings.setdefault((tag_key(title), letters), []).append(label)
    pairs = set()
    for (title, letters), labels in spellings.items():
        near = [label for slip in _misspellings(letters) for label in spellings.get((title, slip), ())]
        pairs |= {(min(labels[0], other), max(labels[0], other)) for other in (*labels, *near) if other != labels[0]}
    joined = {fold(label) for _player, label in step.tags}
    return sorted(pair for pair in pairs if joined.intersection(map(fold, pair)))


def plan_additions(tournament: Tournament, roster: Roster, *, update: bool) -> Additions:
    """Work out what a roster adds. An update brings back nobody who dropped, since the sheet still has their name."""
    names: dict[str, str] = {}  # Each folded name maps to the tournament's spelling.
    rows = {}
    already_in = []
    repeated = []
    tags: dict[str, dict[str, str]] = {}  # The keys are players, and then columns.
    for entrant in _without_lookalikes(tournament, roster, update):
        key = fold(entrant.name)
        name = names.get(key) or tournament.names.get(key, entrant.name)
        if key in names:
            repeated.append(name)
        elif update and key in tournament.names:
            already_in.append(name)
        else:
            rows[name] = entrant.row
        names[key] = name
        filled = {title: value for title, value in entrant.tags.items() if value}
        tags[name] = {**entrant.tags, **tags.get(name, {}), **filled}  # A repeated name takes the last value given.
    check_may_add(tournament, rows)
    known = tournament.tags
    changes = list(_tag_changes(known, tags))
    labels = tuple((player, f"{title}={value}") for player, title, value in changes)
    left = [(player, f"{title}={was}") for player, title, _value in changes if (was := known.value(player, title))]
    apart = tuple(title for title in roster.apart if labels or not known.is_apart(title))
    returned = [name for name in rows if name in tournament.dropped]
    step = Add(tuple(rows), tags=labels, apart=apart)
    return Additions(step, returned, already_in, list(dict.fromkeys(repeated)), left)
