"""Ghost Island's table in a few lines, and the player's own role."""

from collections.abc import Iterator

from referee.games.guide.layout import aligned, folded, name_for, short
from referee.games.island.in_force import in_force_for
from referee.games.island.view import HandView, TableView, hand_view, table_view
from referee.text.language import _, name_in_language
from referee.text.layout import clip
from rulesets.effects.grammar import mark_texts
from rulesets.island.cards import GOODS, Role
from rulesets.island.settlement import outcome
from rulesets.island.state import State

_ABBREVIATED = {"construction": "constr.", "traditional": "trad."}  # Nine full names do not fit the screen.
_ROLE_COLUMNS = 21  # The line "Your role: ..." leaves this much for the name.


def board(state: State, player: str | None) -> list[str]:
    """Draw a column for each good, and a row for each player, in the order of play or of the result."""
    view = table_view(state)
    ending = outcome(state)
    names = [name for tied in ending.places for name in tied] if ending else view.order or state.present
    rows: list[list[object]] = [
        ["", _("Cash"), _("Worth"), *(_ABBREVIATED.get(name, name) for name in map(_, GOODS))],
        [_("Price"), "", "", *view.prices.values()],
    ]
    for name in names:
        each = view.players[name]
        held = [n or "·" for n in each.goods.values()]
        rows.append([name_for(name, player), each.cash, each.worth, *held])
    heading = _("Game over: {player} wins.", player=short(ending.winners[0])) if ending else _heading(view)
    return [heading, *aligned(rows)]


def _heading(view: TableView) -> str:
    if not view.round or view.is_starting:
        return _("Before round 1: everyone keeps a role, and may buy starting goods.")
    return _("Round {n} of 5.  Votes so far: blue {blue}, green {green}.", n=view.round, **view.votes)


def role_name(role: Role) -> str:
    return _("No. {n} {name}", n=role.number, name=clip(name_in_language(role.name or ""), _ROLE_COLUMNS)).strip()


def hand(state: State, player: str) -> list[str]:
    """Show the role as it stands, and a line for anything unusual. Cards that can be played are shown as options."""
    view = hand_view(state, player)
    me = view.player
    if not me.role:
        return []
    role = _(
        "Your role: {role}, politics {politics}, management {management}, conscience {conscience}",
        role=role_name(me.role),
        politics=me.politics,
        management=me.management,
        conscience=me.role.conscience,
    )
    remarks = _("; ").join([*_remarks(view), *in_force_for(state, player)])
    return folded(role, 1) + (folded(_("Also: {remarks}", remarks=remarks), 1) if remarks else [])


def _remarks(hand: HandView) -> Iterator[str]:
    me = hand.player
    if me.banned:
        yield _("you may not trade stocks")
    if me.dividends != 1:
        yield _("income ×{n}", n=me.dividends)
    if me.discount:
        yield _("discount {n}", n=me.discount)
    if me.spares:
        yield _("{n:spare role|spare roles}", n=me.spares)
    playable = hand.turn.playable_events if hand.turn else []
    for card in hand.events:
        if card.name not in playable:
            yield _("you hold {card} (fee {fee})", card=name_in_language(card.name), fee=hand.fees[card.name])
    if me.marks:
        yield _("Marks: {marked}", marked=mark_texts(me.marks))
