"""One player's secrets in a dealt Ghost Island, and what they may do."""

from referee.command.answer import Data
from referee.games.island.plain import describe
from referee.games.island.sentences import role_values
from referee.text.language import _, render
from referee.text.layout import wrap
from rulesets.grammar import reminder
from rulesets.island.cards import Card, RoleCard
from rulesets.island.choices import Most, legal_actions
from rulesets.island.sight import Sight, sight
from rulesets.island.state import State
from rulesets.island.words import lots_text

_ROOM = 79


def _within_reach(seen: Sight) -> Most:
    choices = legal_actions(seen.table, seen.player)
    return choices.starting_goods() if seen.task == "start" else choices.purchases()


def _may(seen: Sight) -> Data:
    may: dict[str, object] = {"task": seen.task}
    if seen.task in ("start", "turn"):
        may["buy"] = _within_reach(seen)
    if seen.task == "turn":
        choices = legal_actions(seen.table, seen.player)
        may["sell"] = choices.sales()
        may["vote"] = choices.votes()
        may["skill"] = bool(choices.skill_uses(seen.skill))
        may["events"] = list(dict.fromkeys(play.name for play in choices.event_plays(seen.events)))
    return may


def hand_data(state: State, player: str) -> Data:
    seen = sight(state, player)
    return {
        "roles": [card.record() for card in seen.roles],
        "events": [card._replace(copies=1).record() for card in seen.events],
        "marks": [mark.text for mark in state.players[player].marks],
        "may": _may(seen),
    }


def _card(heading: str, card: Card) -> str:
    words = describe(card)
    line = _("{card}: {effects}", card=heading, effects=words) if words else heading
    return wrap(line, _ROOM, "  ", "      ")


def _roles(title: str, cards: list[RoleCard]) -> str:
    lines = [_("{title} (politics/management/conscience):", title=title)]
    for card in cards:
        role = card.role
        name = f"{role.number} {role.name or ''}".strip()
        lines.append(_card(_("{name} ({values}), price {n}", name=name, values=role_values(role), n=role.price), card))
    return "\n".join(lines)


def _events(seen: Sight) -> str:
    player = seen.table.players[seen.player]
    lines = [_("Event cards:")]
    for card in seen.events:
        fee = player.fee_for(card) if player.role else 0
        lines.append(_card(_("{name}, fee {fee}", name=card.name, fee=fee), card))
    return "\n".join(lines)


def hand_sections(state: State, player: str) -> list[str]:
    seen = sight(state, player)
    sections = []
    if marks := state.players[player].marks:
        sections.append(render(reminder(player, marks)))
    if seen.roles:
        sections.append(_roles(_("Your roles"), seen.roles))
    if seen.events:
        sections.append(_events(seen))
    if seen.task in ("start", "turn"):
        if seen.market and seen.table.must_hire:
            sections.append(_roles(_("On sale"), seen.market))
        if goods := _within_reach(seen):
            sections.append(_("Within reach: {lots}", lots=lots_text(goods.items())))
    return sections
