"""The answers to changes in a tournament's roster."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.framework.answer import Answer, Data, said
from referee.text.language import _, render
from referee.text.lists import first_few, quoted_names
from referee.tournament.importing.roster import Additions
from referee.tournament.importing.roster_sheet import Roster
from referee.tournament.model.tags import tag_key
from referee.tournament.model.tournament import TableStates, Tournament, open_tables
from referee.tournament.seating.violations import breaches
from referee.tournament.views.seats import warning_lines
from referee.tournament.views.summary import next_step
from rulesets.errors import N_, Text
from rulesets.words import fold


class HeldSeat(NamedTuple):
    """This is a seat that a dropped player still has."""

    player: str
    game: str
    has_started: bool


def _abridged(names: Sequence[str]) -> list[str]:
    """Return enough of a long roster to show that it was read rightly from top to bottom."""
    shown = names if len(names) <= 200 else [*names[:50], "…", *names[-5:]]
    return quoted_names(shown)


def _after_adding(tournament: Tournament, names: Sequence[str], states: TableStates) -> list[Text]:
    joining = [name for name in names if tournament.is_active(name)]
    too_late = [name for name in names if not tournament.is_active(name)]
    lines = []
    if too_late:
        lines.append(Text("The cut has been made, so they will not be seated: {names}", names=first_few(too_late)))
    if joining and open_tables(states):
        template = N_("They join from the next round. For this one: `tournament move {player:q} GAME`")
        return [*lines, Text(template, player=joining[0])]
    return [*lines, next_step(tournament, states)]


def _groups_joined(tournament: Tournament, additions: Additions, *, apart: bool) -> list[str]:
    """Return the label and size of each group that someone has just joined, among those kept apart or the others."""
    if not additions.step.tags and not additions.step.apart:
        return []
    tags = tournament.tags
    labels = (label.partition("=") for _player, label in additions.step.tags)
    joined = {(tag_key(name), fold(value)) for name, _equals, value in labels}
    return [
        f"{name}={value} ({len(players)})"
        for name in tags.in_use
        if tags.is_apart(name) == apart
        for value, players in tags.groups(name).items()
        if (tag_key(name), fold(value)) in joined or (not joined and name in additions.step.apart)
    ]


def added_answer(tournament: Tournament, additions: Additions, roster: Roster, states: TableStates) -> Answer:
    names = additions.step.players
    entered = len(tournament.names) - len(tournament.dropped)
    still_out = [name for name in additions.already_in if name in tournament.dropped]
    still_in = [name for name in additions.already_in if name not in tournament.dropped]
    clubs = _groups_joined(tournament, additions, apart=True)
    groups = _groups_joined(tournament, additions, apart=False)
    left = [f"{player} ({label})" for player, label in additions.left]
    is_checked_in = bool(names) and tournament.checked_in.issuperset(names)
    closing = _after_adding(tournament, names, states)

    def text() -> str:
        lines = []
        if roster.column:
            lines.append(_("Read the column '{column}', below row {row}.", column=roster.column, row=roster.header))
        elif roster.header:
            lines.append(_("Read row {row} as headings.", row=roster.header))
        if names:
            lines.append(_("Added {n:player|players}: {names}", n=len(names), names=_abridged(names)))
        else:
            lines.append(_("Nobody is new."))
        if additions.returned:
            lines.append(_("Back after a drop: {names}", names=quoted_names(additions.returned)))
        if is_checked_in:
            lines.append(_("Checked in: {names}", names=_abridged(names)))
        if still_in:
            lines.append(_("Passed over, as already in: {names}", names=first_few(still_in)))
        if still_out:
            lines.append(_("Passed over, as they have dropped: {names}", names=first_few(still_out)))
        if additions.repeated:
            lines.append(_("Repeated, and taken as one player: {names}", names=first_few(additions.repeated)))
        if roster.skipped:
            lines.append(_("Passed over, with no name in that column: rows {rows}", rows=first_few(roster.skipped)))
        if left:
            lines.append(_("No longer in their former club: {names}", names=first_few(left)))
        if clubs:
            lines.append(_("Kept apart: {groups}", groups=first_few(clubs)))
        if groups:
            lines.append(_("Tags: {groups}", groups=first_few(groups)))
        lines.append(_("The tournament has {n:player|players}.", n=entered))
        return "\n".join([*lines, *map(render, closing)])

    return said(
        text,
        added=names,
        returned=additions.returned,
        players=entered,
        column=roster.column,
        skipped=sorted([*roster.skipped, *roster.unseen]),
        already_in=additions.already_in,
        repeated=additions.repeated,
    )


def _held_seat_advice(seat: HeldSeat) -> str:
    if seat.has_started:
        template = N_("{player} is still playing at {game}. If they have gone: `leave {player:q} -t {game}`")
    else:
        template = N_("{player} still has a seat at {game}. If they will not play: `tournament move {player:q} none`")
    return _(template, player=seat.player, game=seat.game)


def dropped_answer(names: Sequence[str], held: Sequence[HeldSeat]) -> Answer:
    def text() -> str:
        heading = _(
            "Dropped from the rounds to come: {names}. Their results stand. `tournament add` takes a drop back.",
            names=quoted_names(names),
        )
        return "\n".join([heading, *map(_held_seat_advice, held)])

    return said(text, dropped=names, seated={seat.player: seat.game for seat in held})


def constraint_answer(
    tournament: Tournament, states: TableStates, heading: Text, players: Sequence[str], data: Data
) -> Answer:
    """Answer a `pin` or an `apart`. Neither moves anyone who is seated already."""
    still_open = {game: seated for game, seated in tournament.tables.items() if states[game] == "open"}
    unmet = breaches(tournament, still_open, players)

    def text() -> str:
        lines = [render(heading), *warning_lines(unmet)]
        if unmet:
            lines.append(_("To change this round too, use `tournament swap`."))
        return "\n".join(lines)

    return Answer(lambda: {**data, "unmet": [{"message": render(wish)} for wish in unmet]}, text)
