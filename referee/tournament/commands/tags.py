"""The command that tags players, and the options that rank by tags."""

import click

from referee.framework.answer import Answer
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import Number
from referee.text.lists import first_few
from referee.tournament.commands.group import ENTRANT, commands, find_player
from referee.tournament.model.changes import Tag
from referee.tournament.model.tags import tag_key
from referee.tournament.scoring.selection import find_tag, parse_label
from referee.tournament.store import store_of
from referee.tournament.views.roster import constraint_answer
from rulesets.errors import N_, Text
from rulesets.words import parse_players

by_option = click.option("--by", metavar="TAG", help=N_("Rank this tag's groups, by the sums of their players' keys."))
best_option = click.option(
    "--best", metavar="N", type=Number(1), help=N_("With --by, count only each group's best N players.")
)
only_option = click.option("--only", metavar="TAG=VALUE", help=N_("Rank the players of one group by themselves."))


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
    name, value = parse_label(label)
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
