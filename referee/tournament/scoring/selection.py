"""Finding the tag or group that was typed, and the standings that --by, --best and --only ask for."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.tournament.model.changes import Players
from referee.tournament.model.tags import tag_key
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring.groups import within
from referee.tournament.scoring.standings import Standing
from rulesets.errors import InputError, Text
from rulesets.words import parse_remark, pick, spellings, split


def parse_label(word: str) -> tuple[str, str]:
    name, *value = split(parse_remark([word]), "=", 1)
    if not name or not value:
        raise InputError("usage", "'{word}' is not a tag. Type NAME=VALUE, as in Team=Red.", word=word)
    return name, value[0]


def find_tag(tournament: Tournament, word: str) -> str:
    names = {tag_key(name): name for name in tournament.tags.in_use}
    if not names:
        raise InputError(
            "unknown_name", "Nobody has a tag yet. Give one, as in `tournament tag Ann Bob {tag:q}`.", tag=f"{word}=A"
        )
    return names.get(tag_key(word)) or pick(word, Text("tag"), names, prefix=False)


def _find_group(tournament: Tournament, word: str) -> tuple[str, Players]:
    """Return the label and the players of the group that a word such as Team=Red means."""
    typed_name, typed_value = parse_label(word)
    name = find_tag(tournament, typed_name)
    groups = tournament.tags.groups(name)
    value = pick(typed_value, Text("value of {tag} called", tag=name), spellings(tuple(groups)), prefix=False)
    return f"{name}={value}", groups[value]


class Selection(NamedTuple):
    by: str | None = None  # The groups of this tag are ranked, in place of the players.
    best: int | None = None
    only: str | None = None  # This is the label of the group whose players alone are ranked.
    members: Players = ()

    def of(self, rows: Sequence[Standing]) -> Sequence[Standing]:
        return within(rows, set(self.members)) if self.only else rows


def find_selection(tournament: Tournament, by: str | None, best: int | None, only: str | None) -> Selection:
    if best and by is None:
        raise InputError("usage", "--best counts the best of each group. Add --by TAG.")
    tag = None if by is None else find_tag(tournament, by)
    return Selection(tag, best) if only is None else Selection(tag, best, *_find_group(tournament, only))
