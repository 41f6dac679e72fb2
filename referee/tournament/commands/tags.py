"""The command that tags players, and how tags are typed."""

import click

from referee.framework.answer import Answer
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.text.lists import first_few
from referee.tournament.commands.group import ENTRANT, commands, find_player
from referee.tournament.model.changes import Players, Tag
from referee.tournament.model.tags import tag_key
from referee.tournament.model.tournament import Tournament
from referee.tournament.store import store_of
from referee.tournament.views.roster import constraint_answer
from rulesets.errors import N_, InputError, Text
from rulesets.words import parse_players, parse_remark, pick, spellings, split


def _parse_label(word: str) -> tuple[str, str]:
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


def find_group(tournament: Tournament, word: str) -> tuple[str, Players]:
    """Return the label and the players of the group that a word such as Team=Red means."""
    typed_name, typed_value = _parse_label(word)
    name = find_tag(tournament, typed_name)
    groups = tournament.tags.groups(name)
    value = pick(typed_value, Text("value of {tag} called", tag=name), spellings(tuple(groups)), prefix=False)
    return f"{name}={value}", groups[value]


@commands.answer(
    "tag",
    N_(
        "Give players a club, team or category.\nAn empty VALUE takes it off. `tournament standings --by` ranks a "
        "tag's groups, and `--only` ranks within one."
    ),
    "tournament tag Ann Bob Team=Red",
    "tournament tag Ann Bob Club=Tainan --apart",
    "tournament tag Ann Team=",
    chinese="標籤 标签",
)
@many("players", "PLAYER", type=ENTRANT)
@click.argument("label", metavar="NAME=VALUE")
@click.option("--apart", is_flag=True, help=N_("From now on, keep apart all who have the same value of this tag."))
def tag(session: Session, players: tuple[str, ...], label: str, apart: bool) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    tags = tournament.tags
    name, value = _parse_label(label)
    names = parse_players(find_player(tournament, word) for word in players)
    if not value:
        name = find_tag(tournament, name)
    store.change(Tag(names, name, value, apart))
    name = tags.names[tag_key(name)]
    value = tags.value(names[0], name)
    is_apart = tags.is_apart(name)
    if not value:
        heading = Text("With no {tag}: {names}", tag=name, names=first_few(names))
    else:
        template = N_("{label}, kept apart, now has: {names}") if is_apart else N_("{label} now has: {names}")
        heading = Text(template, label=f"{name}={value}", names=first_few(tags.groups(name)[value]))
    data = {"players": names, "tag": name, "value": value or None, "apart": is_apart}
    return constraint_answer(tournament, store.table_states(), heading, names if is_apart else (), data)
