"""One player's secrets in a dealt Ghost Island, and what they may do."""

from collections.abc import Iterator, Sequence

from referee.framework.answer import Data
from referee.games.definition import Face, PaperFace
from referee.games.island.describe import describe
from referee.games.island.sentences import role_values
from referee.text.language import _, render
from referee.text.layout import wrap
from rulesets.effects.grammar import reminder
from rulesets.game import Action, changed
from rulesets.island.actions import Hire, PlayEvent, Skill
from rulesets.island.cards import AnyCard, Effect, EventCard, RoleCard
from rulesets.island.choices import Choices, Most, legal_actions
from rulesets.island.dealt.observation import Observation, observe
from rulesets.island.state import MOST_GOODS, State
from rulesets.island.words import camp_name, lots_text
from rulesets.packs import Card

_ROOM = 79


def _within_reach(seen: Observation) -> Most:
    choices = legal_actions(seen.state, seen.player)
    return choices.starting_goods() if seen.task == "start" else choices.purchases()


def _playable(seen: Observation, choices: Choices) -> list[str | None]:
    """The names of the event cards that can be played now."""
    return list(dict.fromkeys(play.name for play in choices.event_plays(seen.events)))


def _may(seen: Observation) -> Data:
    may: dict[str, object] = {"task": seen.task}
    if seen.task in ("start", "turn"):
        may["buy"] = _within_reach(seen)
    if seen.task == "turn":
        choices = legal_actions(seen.state, seen.player)
        may["sell"] = choices.sales()
        may["vote"] = choices.votes()
        may["skill"] = bool(choices.skill_uses(seen.skill))
        may["events"] = _playable(seen, choices)
    return may


def hand_data(state: State, player: str) -> Data:
    seen = observe(state, player)
    return {
        "roles": [card.record() for card in seen.roles],
        "events": [card._replace(copies=1).record() for card in seen.events],
        "marks": [mark.text for mark in state.players[player].marks],
        "may": _may(seen),
    }


def _card(heading: str, card: AnyCard) -> str:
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


def _fee(seen: Observation, card: EventCard) -> int:
    player = seen.state.players[seen.player]
    return player.fee_for(card) if player.role else 0


def _on_sale(seen: Observation) -> list[RoleCard]:
    return seen.market if seen.task in ("start", "turn") and seen.state.must_hire else []


def _events(seen: Observation) -> str:
    lines = [_("Event cards:")]
    for card in seen.events:
        lines.append(_card(_("{name}, fee {fee}", name=card.name, fee=_fee(seen, card)), card))
    return "\n".join(lines)


def hand_sections(state: State, player: str) -> list[str]:
    seen = observe(state, player)
    sections = []
    if marks := state.players[player].marks:
        sections.append(render(reminder(player, marks)))
    if seen.roles:
        sections.append(_roles(_("Your roles"), seen.roles))
    if seen.events:
        sections.append(_events(seen))
    if market := _on_sale(seen):
        sections.append(_roles(_("On sale"), market))
    if seen.task in ("start", "turn") and (goods := _within_reach(seen)):
        sections.append(_("Within reach: {lots}", lots=lots_text(goods.items())))
    return sections


def role_face(card: RoleCard) -> Face:
    role = card.role
    facts = _(
        "politics {politics} · management {management} · conscience {conscience} · price {price}",
        politics=role.politics,
        management=role.management,
        conscience=role.conscience,
        price=role.price,
    )
    return Face(role.number, role.name or "", facts, describe(card))


def _event_face(seen: Observation, card: EventCard) -> Face:
    return Face(None, card.name, _("fee {fee}", fee=_fee(seen, card)), describe(card))


def _figure(value: int | None) -> str:
    return "?" if value is None else str(value)


def paper_face(card: Card) -> PaperFace:
    if isinstance(card, EventCard):
        fees = {_("Fee at conscience {n}", n=n): _figure(card.fee(n)) for n in (1, 2, 3)}
        return PaperFace(_("Event card"), card.name, fees, describe(card))
    assert isinstance(card, RoleCard)
    role = card.role
    figures = {
        _("Politics"): str(role.politics),
        _("Management"): str(role.management),
        _("Conscience"): str(role.conscience),
        _("Price"): _figure(role.price),
    }
    skill = _("Skill: {effects}", effects=describe(card)) if card.skill else ""
    return PaperFace(_("Role card"), role.name or "", figures, skill, corner=_("No. {n}", n=role.number))


def who_left(state: State) -> Sequence[str]:
    return state.left


def hand_faces(state: State, player: str) -> dict[str, list[Face]]:
    seen = observe(state, player)
    return {
        _("Your roles"): [role_face(card) for card in seen.roles],
        _("Your event cards"): [_event_face(seen, card) for card in seen.events],
        _("On sale"): [role_face(card) for card in _on_sale(seen)],
    }


def hand_options(state: State, player: str) -> list[str]:
    seen = observe(state, player)
    if seen.task == "role":
        return [_("Keep one of your roles: tell the referee its number.")]
    choices = legal_actions(seen.state, player)
    cash = _("You have {cash} in cash. Tell the referee what you do.", cash=choices.player.cash)
    if seen.task == "turn":
        return [cash, *_turn_options(seen, choices), *_endings(choices)]
    goods = lots_text(_within_reach(seen).items())
    room = MOST_GOODS - seen.state.taken[player]
    buying = _("Buy starting goods, {n} in all at most. Within reach: {lots}", n=room, lots=goods)
    return [cash, *([buying] if goods else []), _("To buy nothing, say “pass”.")]


def _turn_options(seen: Observation, choices: Choices) -> Iterator[str]:
    if plays := _playable(seen, choices):
        yield _("Play event cards, {n} at most: {cards}", n=choices.events_left, cards=plays)
    if choices.skill_uses(seen.skill):
        yield _("Use your role's skill.")
    if goods := choices.purchases():
        lots = lots_text(goods.items())
        yield _("Buy goods, {n} in all at most. Within reach: {lots}", n=choices.goods_left, lots=lots)
    if held := choices.sales():
        yield _("Sell goods, if you buy none this turn: {lots}", lots=lots_text(held.items()))
    if votes := choices.votes():
        camps = _(" or ").join(render(camp_name(camp)) for camp in votes)
        price = seen.state.vote_price
        yield _("Vote for {camps}: {n} at most, at {price} each.", camps=camps, n=max(votes.values()), price=price)


def _endings(choices: Choices) -> Iterator[str]:
    hires = [ending for ending in choices.endings() if isinstance(ending, Hire)]
    if not hires:
        yield _("To end your turn, say “pass”.")
    if any(hire.sell for hire in hires):
        yield _("You cannot pay for any role. To end your turn, sell goods for the cheapest (G10).")
    elif numbers := [role.number for hire in hires for role in hire.roles]:
        yield _("To end your turn, buy next round's role by its number: {numbers}", numbers=numbers)
    if spares := [hire.use for hire in hires if hire.use]:
        yield _("You may end your turn by taking a spare role of yours: {numbers}", numbers=spares)


def as_typed(state: State, action: Action) -> list[str]:
    """A dealt card needs only its name or number, since the referee knows the rest."""
    match action:
        case PlayEvent(name=str(name)):
            return ["event", action.player, "--card", name, *_at(state, action.effects)]
        case Skill():
            return ["skill", action.player, *_at(state, action.effects)]
        case Hire():
            numbers = [str(role.number) for role in action.roles]
            command, player, *options = changed(action, roles=()).words()
            return [command, player, *numbers, *options]
    return action.words()


def _at(state: State, effects: tuple[Effect, ...]) -> list[str]:
    """A printed card names no player, so one that its effects name was chosen."""
    named = [player for player in state.seats if any(effect.player == player for effect in effects)]
    return ["--at", named[0]] if named else []
