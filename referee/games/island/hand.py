"""One player's secrets in a dealt Ghost Island, and what they may do."""

from collections.abc import Iterator, Mapping

import attrs

from referee.framework.answer import Data
from referee.games.definition import CardFace, PrintedCard
from referee.games.island.describe import describe
from referee.games.island.sentences import role_values
from referee.games.island.view import HandView, PlayerView, TurnView, hand_view
from referee.text.language import _, render
from referee.text.layout import wrap
from rulesets.effects.grammar import reminder
from rulesets.game import Action
from rulesets.island.actions import Hire, PlayEvent, Skill
from rulesets.island.cards import AnyCard, Effects, EventCard, RoleCard, named_in
from rulesets.island.state import State
from rulesets.island.words import camp_name, lots_text
from rulesets.packs import Card

_ROOM = 79


def _may(hand: HandView) -> Data:
    may: dict[str, object] = {"task": hand.task}
    if hand.within_reach is not None:
        may["buy"] = hand.within_reach
    if turn := hand.turn:
        may |= {"sell": turn.sell, "vote": turn.vote, "skill": turn.may_use_skill, "events": turn.playable_events}
    return may


def hand_data(state: State, player: str) -> Data:
    hand = hand_view(state, player)
    return {
        "roles": [card.record() for card in hand.roles],
        "events": [card._replace(copies=1).record() for card in hand.events],
        "marks": [mark.text for mark in hand.player.marks],
        "may": _may(hand),
    }


def _told(card: AnyCard) -> str:
    """Say what a card does, after its printed text if that is known."""
    return _("“{says}” {does}", says=card.says, does=describe(card)) if card.says else describe(card)


def _card(heading: str, card: AnyCard) -> str:
    words = _told(card)
    line = _("{card}: {effects}", card=heading, effects=words) if words else heading
    return wrap(line, _ROOM, "  ", "      ")


def _roles(title: str, cards: list[RoleCard]) -> str:
    lines = [_("{title} (politics/management/conscience):", title=title)]
    for card in cards:
        role = card.role
        name = f"{role.number} {role.name or ''}".strip()
        lines.append(_card(_("{name} ({values}), price {n}", name=name, values=role_values(role), n=role.price), card))
    return "\n".join(lines)


def _events(hand: HandView) -> str:
    lines = [_("Event cards:")]
    for card in hand.events:
        lines.append(_card(_("{name}, fee {fee}", name=card.name, fee=hand.fees[card.name]), card))
    return "\n".join(lines)


def hand_sections(state: State, player: str) -> list[str]:
    hand = hand_view(state, player)
    sections = []
    if marks := hand.player.marks:
        sections.append(render(reminder(player, marks)))
    if hand.roles:
        sections.append(_roles(_("Your roles"), hand.roles))
    if hand.events:
        sections.append(_events(hand))
    if market := hand.on_sale:
        sections.append(_roles(_("On sale"), market))
    if goods := hand.within_reach:
        sections.append(_("Within reach: {lots}", lots=lots_text(goods.items())))
    return sections


def role_face(card: RoleCard) -> CardFace:
    role = card.role
    facts = _(
        "politics {politics} · management {management} · conscience {conscience} · price {price}",
        politics=role.politics,
        management=role.management,
        conscience=role.conscience,
        price=role.price,
    )
    return CardFace(role.number, role.name or "", facts, _told(card))


def _event_face(hand: HandView, card: EventCard) -> CardFace:
    return CardFace(None, card.name, _("fee {fee}", fee=hand.fees[card.name]), _told(card))


def _figure(value: int | None) -> str:
    return "?" if value is None else str(value)


def printed_card(card: Card) -> PrintedCard:
    if isinstance(card, EventCard):
        fees = {_("Fee at conscience {n}", n=n): _figure(card.fee(n)) for n in (1, 2, 3)}
        return PrintedCard(_("Event card"), card.name, fees, describe(card))
    assert isinstance(card, RoleCard)
    role = card.role
    figures = {
        _("Politics"): str(role.politics),
        _("Management"): str(role.management),
        _("Conscience"): str(role.conscience),
        _("Price"): _figure(role.price),
    }
    skill = _("Skill: {effects}", effects=describe(card)) if card.skill else ""
    return PrintedCard(_("Role card"), role.name or "", figures, skill, corner=_("No. {n}", n=role.number))


def _in_force(now: int | None, printed: int) -> str:
    return str(printed) if now == printed else _("{now} (printed {printed})", now=now, printed=printed)


def _acting_face(me: PlayerView, card: RoleCard) -> CardFace:
    """Show the role that counts now, with its values as cards have changed them."""
    role = card.role
    facts = _(
        "politics {politics} · management {management} · conscience {conscience}",
        politics=_in_force(me.politics, role.politics),
        management=_in_force(me.management, role.management),
        conscience=_in_force(me.conscience, role.conscience),
    )
    return role_face(card)._replace(facts=facts)


def _role_faces(hand: HandView) -> dict[str, list[CardFace]]:
    me = hand.player
    if not me.role:
        return {_("Your roles"): [role_face(card) for card in hand.roles]}
    acting = [card for card in hand.roles if card.role.number == me.role.number]
    hired = [card for card in hand.roles if me.next_role and card.role.number == me.next_role.number]
    return {
        _("Your role now"): [_acting_face(me, card) for card in acting],
        _("Your role for next round"): [role_face(card) for card in hired],
        _("Your spare roles"): [role_face(card) for card in hand.roles if card not in acting + hired],
    }


def _holdings_face(hand: HandView) -> CardFace:
    me = hand.player
    cash = _("{cash} in cash, and worth {worth} in all", cash=me.cash, worth=me.worth)
    held = {good: me.goods[good] for good in hand.fetches}
    return CardFace(None, cash, _("Each sells for: {lots}", lots=_priced(held, hand.fetches)) if held else "")


def _priced(lots: Mapping[str, int], prices: Mapping[str, int]) -> list[str]:
    return [_("{lots} at {price}", lots=lots_text([lot]), price=prices[lot[0]]) for lot in lots.items()]


def hand_faces(state: State, player: str) -> dict[str, list[CardFace]]:
    hand = hand_view(state, player)
    return {
        _("What you have"): [_holdings_face(hand)] if hand.player.role else [],
        **_role_faces(hand),
        _("Your event cards"): [_event_face(hand, card) for card in hand.events],
        _("On sale"): [role_face(card) for card in hand.on_sale],
    }


def hand_options(state: State, player: str) -> list[str]:
    hand = hand_view(state, player)
    if hand.task == "role":
        return [_("Keep one of your roles: tell the referee its number.")]
    cash = _("You have {cash} in cash. Tell the referee what you do.", cash=hand.player.cash)
    if hand.turn:
        return [cash, *_turn_options(hand, hand.turn), *_endings(hand.turn)]
    options = [cash]
    if goods := hand.within_reach:
        lots = _priced(goods, hand.costs)
        options.append(_("Buy starting goods, {n} in all at most. Within reach: {lots}", n=hand.goods_left, lots=lots))
    return [*options, _("To buy nothing, say “pass”.")]


def _turn_options(hand: HandView, turn: TurnView) -> Iterator[str]:
    if turn.playable_events:
        yield _("Play event cards, {n} at most: {cards}", n=turn.events_left, cards=turn.playable_events)
    if turn.may_use_skill:
        yield _("Use your role's skill.")
    if goods := hand.within_reach:
        lots = _priced(goods, hand.costs)
        yield _("Buy goods, {n} in all at most. Within reach: {lots}", n=hand.goods_left, lots=lots)
    if turn.sell:
        yield _("Sell goods, if you buy none this turn: {lots}", lots=_priced(turn.sell, hand.fetches))
    if turn.vote:
        camps = _(" or ").join(render(camp_name(camp)) for camp in turn.vote)
        most = max(turn.vote.values())
        yield _("Vote for {camps}: {n} at most, at {price} each.", camps=camps, n=most, price=turn.vote_price)


def _endings(turn: TurnView) -> Iterator[str]:
    hires = [ending for ending in turn.endings if isinstance(ending, Hire)]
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
            command, player, *options = attrs.evolve(action, roles=()).words()
            return [command, player, *numbers, *options]
    return action.words()


def _at(state: State, effects: Effects) -> list[str]:
    """A printed card names no player, so one that its effects name was chosen."""
    named = [player for player in state.seats if player in named_in(effects)]
    return ["--at", named[0]] if named else []
