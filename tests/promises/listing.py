"""Everything on which the meaning of a stored file depends, one fact to a line.

`python -m tests.promises.listing` adds what is new to `stored.txt`. It never takes a line away.
"""

import typing
from pathlib import Path

from referee.cards.library import REMEMBERED
from referee.games import kinds
from referee.journal import entries, format
from referee.journal.codec import REQUIRED, defaults_of
from referee.journal.log import Change
from referee.journal.renaming import PLAYER_FIELDS
from referee.tournament.model import changes
from rulesets.election import actions as election_actions
from rulesets.election import cards as election_cards
from rulesets.island import cards as island_cards
from rulesets.island import switches as island_switches

LISTING = Path(__file__).with_name("stored.txt")

SENTINELS = {
    "file application_id": format.APPLICATION_ID,
    "cards REMEMBERED": REMEMBERED,
    "election NO_CONFERENCE": election_actions.NO_CONFERENCE,
    "election TURN_UP": election_actions.TURN_UP,
    "election COUNCIL": election_cards.COUNCIL,
    "election INDEPENDENT": election_cards.INDEPENDENT,
    "island CHOSEN": island_cards.CHOSEN,
    "island CROOKS": island_cards.CROOKS,
    "island HOUSE": island_switches.HOUSE,
}


def words_in(hint):
    """The values of any `Literal` in a field's type."""
    if typing.get_origin(hint) is typing.Literal:
        return list(typing.get_args(hint))
    return [word for inner in typing.get_args(hint) for word in words_in(inner)]


def class_lines(place, stored):
    for tag, stored_class in stored.items():
        fields = defaults_of(stored_class)
        required = [name for name, default in fields.items() if default is REQUIRED]
        yield f"{place} {tag} needs ({', '.join(sorted(required))})"
        hints = typing.get_type_hints(stored_class)
        for name, default in fields.items():
            if default is not REQUIRED:
                yield f"{place} {tag}.{name} defaults to {default!r}"
            if name in PLAYER_FIELDS:
                yield f"{place} {tag}.{name} names a player"
            yield from (f"{place} {tag}.{name} may be {word!r}" for word in words_in(hints[name]))


def lines():
    found = [f"{name} is {value!r}" for name, value in SENTINELS.items()]
    for table, columns in format.TABLES.items():
        declarations = (line.partition("--")[0].strip(" ,") for line in columns.splitlines())
        found += [f"table {table} has {declaration}" for declaration in declarations if declaration]
    found += [f"table {table} seals {columns}" for table, columns in format.CHECKSUMMED_COLUMNS.items()]
    found += [*class_lines("log", {"row": Change}), *class_lines("game", entries.STORED)]
    found += class_lines("tournament", changes.STORED)
    for kind in kinds.KINDS:
        ruleset, packs = kinds.ruleset(kind), kinds.pack_format(kind)
        found += class_lines(kind, ruleset.STORED)
        found += class_lines(f"{kind} cards", packs.STORED if packs else {})
        for switch in ruleset.SWITCHES:
            found.append(f"{kind} switch {switch.key} is {switch.values[0]!r} unless it is named")
            found += [f"{kind} switch {switch.key} may be {value!r}" for value in switch.values]
    return set(found)


def listed():
    return set(LISTING.read_text("utf-8").splitlines())


if __name__ == "__main__":
    LISTING.write_text("\n".join(sorted(listed() | lines())) + "\n", "utf-8", newline="\n")
