"""Bringing together the work of several laptops."""

from typing import TYPE_CHECKING

import click

from referee.framework.answer import Answer, said
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import GAME, PATH
from referee.text.language import _
from rulesets.errors import N_, InputError, Text
from rulesets.words import fold

if TYPE_CHECKING:
    from referee.tournament.merging.merge import Merge

commands = CommandGroup(topic="event")


@commands.answer(
    "merge",
    N_(
        "Bring in the work done on copies of this file.\nIt changes none of them. Where the copies contradict each "
        "other, it shows both sides and merges nothing until that is settled."
    ),
    "merge laptop2.db laptop3.db",
    "merge laptop2.db --take r1t4 --keep tournament",
    chinese="合併 合并",
)
@many("files", "FILE", type=PATH)
@click.option("--take", type=GAME, multiple=True, metavar="GAME", help=N_("Settle a conflict for the other file."))
@click.option("--keep", type=GAME, multiple=True, metavar="GAME", help=N_("Settle a conflict for this file."))
def merge(session: Session, files: tuple[str, ...], take: tuple[str, ...], keep: tuple[str, ...]) -> Answer:
    from referee.tournament.merging import conflicts
    from referee.tournament.merging.copies import other_copy
    from referee.tournament.merging.merge import Merge
    from referee.tournament.store import store_of

    if both := [name for name in take if fold(name) in map(fold, keep)]:
        raise InputError("usage", "{games} cannot be both taken and kept.", games=both)
    session.database.begin(write=True)
    merging = Merge(session, conflicts.ChosenSides(take, keep))
    with store_of(session).watching_cut():
        for path in files:
            with other_copy(path, session) as theirs:
                merging.bring_in(theirs)
        if merging.conflicts:
            raise conflicts.refusal(merging.conflicts)
    for command in merging.on_both:
        session.remark(Text("Both copies have `{command}`, so it counts once.", command=command))
    return said(
        lambda: "\n".join(_lines(merging)),
        merged=list(merging.merged),
        renamed=merging.copied_as,
        let_go=[loss._asdict() for loss in merging.losses],
        cards=merging.cards_added,
        cards_kept=merging.cards_kept,
    )


def _lines(merging: "Merge") -> list[str]:
    from referee.text.lists import first_few

    lines = []
    if merging.merged:
        lines.append(_("Merged: {games}.", games=first_few(list(merging.merged))))
    for name, was in merging.copied_as.items():
        lines.append(_("Their {was} is another game than ours, so here it is {name}.", was=was, name=name))
    for game, file, lost, kept_as in merging.losses:
        if lost:
            lines.append(_("{game} no longer has these, which were in {file}:", game=game, file=file))
            lines += [f"    {command}" for command in lost]
        if kept_as:
            lines.append(_("The other record of {game} stays in the file: `log -t {name}`.", game=game, name=kept_as))
    if merging.cards_added:
        lines.append(_("Added {n:known card|known cards}.", n=merging.cards_added))
    if merging.cards_kept:
        lines.append(_("These cards differ, and ours stay: {cards}.", cards=first_few(merging.cards_kept)))
    if not merging.merged and not merging.cards_added:
        lines.insert(0, _("Nothing to merge: this file has all of their work."))
    if idle := merging.chosen.idle():
        lines.append(_("There was no conflict to settle in: {games}.", games=idle))
    return lines
