"""One player's secrets in a dealt Ghost Island, and what they may do."""

from referee.command.answer import Data
from referee.games.island.sentences import role_values
from referee.text.language import _
from referee.text.layout import table
from rulesets.island.cards import RoleCard
from rulesets.island.choices import Most, legal_actions
from rulesets.island.sight import Sight, sight
from rulesets.island.state import State
from rulesets.island.words import lots_text
from rulesets.packs import join_effects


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
        "may": _may(seen),
    }


def _roles(title: str, cards: list[RoleCard]) -> str:
    rows = [[role.number, role.name, role_values(role), role.price, join_effects(skill)] for role, skill in cards]
    return table(["#", title, _("P/M/C"), _("Price"), _("Skill")], rows, right=(0, 3))


def _events(seen: Sight) -> str:
    player = seen.table.players[seen.player]
    lines = [_("Event cards:")]
    for card in seen.events:
        fee = player.fee_for(card) if player.role else 0
        lines.append(_("{name}, fee {fee}: {effects}", name=card.name, fee=fee, effects=join_effects(card.effects)))
    return "\n  ".join(lines)


def hand_sections(state: State, player: str) -> list[str]:
    seen = sight(state, player)
    sections = []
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
