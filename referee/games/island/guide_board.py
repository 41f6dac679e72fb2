"""Ghost Island's table in a few lines, and the player's own role."""

from collections.abc import Iterator

from referee.games.guide_layout import aligned, folded, short
from referee.text.language import _, name_in_language
from referee.text.layout import clip
from rulesets.effects.grammar import mark_texts
from rulesets.island.cards import GOODS, Role
from rulesets.island.choices import legal_actions
from rulesets.island.dealt.observation import Observation, observe
from rulesets.island.settlement import outcome
from rulesets.island.state import State

_ABBREVIATED = {"construction": "constr.", "traditional": "trad."}  # in full, nine goods are wider than the screen
_ROLE_COLUMNS = 21  # what the line "Your role: ..." leaves for the name


def board(state: State, player: str | None) -> list[str]:
    """A column for each good, and a row for each player, in the order of play or of the result."""
    table = observe(state, player or state.seats[0]).state
    ending = outcome(table)
    names = [name for tied in ending.places for name in tied] if ending else table.order or table.present
    rows: list[list[object]] = [
        ["", _("Cash"), _("Worth"), *(_ABBREVIATED.get(name, name) for name in map(_, GOODS))],
        [_("Price"), "", "", *table.prices.values()],
    ]
    for name in names:
        held = [table.players[name].goods.get(good, "·") for good in GOODS]
        rows.append([name_for(name, player), table.cash(name), table.worth(name), *held])
    heading = _("Game over: {player} wins.", player=short(ending.winners[0])) if ending else _heading(table)
    return [heading, *aligned(rows)]


def _heading(table: State) -> str:
    if not table.round or table.starting:
        return _("Before round 1: everyone keeps a role, and may buy starting goods.")
    return _("Round {n} of 5.  Votes so far: blue {blue}, green {green}.", n=table.round, **table.votes)


def name_for(name: str, player: str | None) -> str:
    return _("You") if name == player else short(name)


def role_name(role: Role) -> str:
    return _("No. {n} {name}", n=role.number, name=clip(name_in_language(role.name or ""), _ROLE_COLUMNS)).strip()


def hand(state: State, player: str) -> list[str]:
    """The role as it stands, and a line for anything unusual. Cards that can be played are shown as options."""
    seen = observe(state, player)
    me = seen.state.players[player]
    if not me.role:
        return []
    role = _(
        "Your role: {role}, politics {politics}, management {management}, conscience {conscience}",
        role=role_name(me.role),
        politics=me.politics,
        management=me.management,
        conscience=me.role.conscience,
    )
    remarks = _("; ").join(_remarks(seen))
    return folded(role, 1) + (folded(_("Also: {remarks}", remarks=remarks), 1) if remarks else [])


def _remarks(seen: Observation) -> Iterator[str]:
    me = seen.state.players[seen.player]
    if me.banned:
        yield _("you may not trade stocks")
    if me.dividends != 1:
        yield _("income ×{n}", n=me.dividends)
    if me.discount:
        yield _("discount {n}", n=me.discount)
    if me.spares:
        yield _("{n:spare role|spare roles}", n=len(me.spares))
    playable = {play.name for play in legal_actions(seen.state, seen.player).event_plays(seen.events)}
    for card in seen.events:
        if card.name not in playable:
            yield _("you hold {card} (fee {fee})", card=name_in_language(card.name), fee=me.fee_for(card))
    if me.marks:
        yield _("Marks: {marked}", marked=mark_texts(me.marks))
