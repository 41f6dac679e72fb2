"""A dealt Ghost Island. This moves the cards; the rulings are those of a physical game."""

from typing import NamedTuple, cast

from rulesets.dealing import Dealer, Dealt, Pass, check_dealer, not_by_hand, not_held, too_few
from rulesets.errors import Illegal, Text
from rulesets.game import Action, Event, Leave, changed, check_present
from rulesets.island import actions, settlement, setup, turns
from rulesets.island.cards import Effect, EventCard, Role, RoleCard, unaimed
from rulesets.island.rules import physical_step
from rulesets.island.state import EVENTS_DRAWN, MARKET, State, Step

EVENTS, USED_EVENTS, ROLES, USED_ROLES, ON_SALE = "/events", "/used events", "/roles", "/used roles", "/market"
OFFERED = 3  # G1
# A player's name is the pile of their event cards.


def roles(player: str) -> str:
    """Those offered at the start; afterwards this round's, the next and the spares."""
    return f"{player}/roles"


def _dealt(state: State) -> Dealt:
    assert state.dealt
    return state.dealt


def _numbered(dealt: Dealt, pile: str, wanted: tuple[Role, ...]) -> list[int]:
    found = {dealt.cards[n].role.number: n for n in dealt.piles.get(pile, ())}
    places = ((found.pop(role.number, None), role) for role in wanted)
    return [n for n, role in places if n is not None and (dealt.cards[n].role is role or dealt.cards[n].role == role)]


def deal_out(state: State, dealer: Dealer) -> Step:
    """G1. The cards start as used ones, so that the first draw shuffles them."""
    dealt = _dealt(state)
    everyone = tuple([n for n, card in enumerate(dealt.cards) if isinstance(card, RoleCard)])
    if len(everyone) < OFFERED * len(state.seats):
        raise too_few(Text("{n} roles", n=OFFERED * len(state.seats)))
    if priceless := [dealt.cards[n] for n in everyone if dealt.cards[n].role.price is None]:
        raise too_few(Text("every value of every card, and {card} lacks one", card=str(priceless[0])))
    events = tuple([n for n, card in enumerate(dealt.cards) if isinstance(card, EventCard)])
    dealt = dealt._replace(piles={USED_ROLES: everyone, USED_EVENTS: events}, dealer=dealer)
    for player in state.seats:
        dealt = dealt.draw(OFFERED, ROLES, USED_ROLES, roles(player))
    check_dealer(state, dealer, setup.start(actions.New(state.seats, state.rules))[0])
    return changed(state, dealt=dealt, starting=state.seats), [Event("dealt_out", "G1", {})]


def keep_role(state: State, action: actions.FirstRole) -> Step:
    """G1: the other two go back, and the whole deck is shuffled when it is next needed."""
    after, events = setup.keep_role(state, action, False)
    dealt, pile = _dealt(state), roles(action.player)
    if not (kept := _numbered(dealt, pile, (action.role,))):
        raise not_held(action.player, str(action.role), "G1")
    dealt = dealt.move([n for n in dealt.piles[pile] if n not in kept], pile, USED_ROLES).move_all(ROLES, USED_ROLES)
    return changed(after, dealt=dealt), events


def _check_turn(state: State, player: str) -> None:
    turns.check_playing(state)
    if state.starting:
        raise Illegal(
            "wrong_phase",
            "G2",
            "Starting goods come first, for {players}: `start PLAYER GOODS`, or `pass`.",
            players=state.starting,
        )
    if player != state.in_turn:
        raise (
            turns.must_hire_first(str(state.in_turn))
            if state.must_hire
            else Illegal("out_of_turn", "G3", "It is {player}'s turn.", player=state.in_turn)
        )


def _check_effects(typed: tuple[Effect, ...], printed: tuple[Effect, ...]) -> None:
    if typed != printed and unaimed(typed) != printed:
        raise Illegal(
            "dealt_game",
            None,
            "In a dealt game a card does what it says. Leave out its effects and fee, and aim it with --at.",
        )


def play_event(state: State, action: actions.PlayEvent, strict: bool) -> Step:
    dealt = _dealt(state)
    held = dealt.find(action.player, [action.name], action.player, "G5")
    card: EventCard = dealt.cards[held[0]]
    _check_effects(action.effects if action.fee == fee_of(state, action.player, card) else (), card.effects)
    return physical_step(changed(state, dealt=dealt.move(held, action.player, USED_EVENTS)), action, strict)


def fee_of(state: State, player: str, card: EventCard) -> int:
    """A pack that gives no fee charges none."""
    return card.fee(state.players[player].acting.conscience) or 0


def _skill(cards: list[RoleCard], role: Role | None) -> tuple[Effect, ...]:
    for card in cards:
        if role and card.role.number == role.number:
            return card.skill
    return ()


def hire(state: State, action: actions.Hire, strict: bool) -> Step:
    """G9: from the market, which keeps what is not bought. The events do not tell which spares were."""
    dealt = _dealt(state)
    bought = _numbered(dealt, ON_SALE, action.roles)
    if len(bought) != len(action.roles):
        raise Illegal(
            "not_on_sale",
            "G9",
            "{role} is not on sale. The market has: {market}.",
            role=[*map(str, action.roles)],
            market=[*map(str, state.market)],
        )
    after, events = physical_step(state, action, strict)
    hired, dealt = after.players[action.player].hired, dealt.move(bought, ON_SALE, roles(action.player))
    for n, event in enumerate(events):
        if event.kind == "hired" and event.facts["role"] is not hired:
            events[n] = Event("hired_spare", "G9", {key: value for key, value in event.facts.items() if key != "role"})
    return changed(after, dealt=dealt, market=tuple([card.role for card in dealt.held(ON_SALE)])), events


def end_turn(state: State, name: str) -> Step:
    if state.round and name in state.starting:
        return _started(state, name), [Event("no_start", "G2", {"player": name})]
    _check_turn(state, name)
    if state.must_hire and (state.market or state.players[name].spares):  # with no role to be had, the old one stays
        raise turns.must_hire_first(name)
    return changed(turns.end_turn(state, name), begun=True), [Event("turn_ended", "G3", {"player": name})]


def _started(state: State, name: str) -> State:
    return changed(state, starting=tuple([other for other in state.starting if other != name]))


def _go_on(before: State, state: State, events: list[Event]) -> Step:
    """Do all that needs no decision: draw, refill the market, settle."""
    for event in events:
        if event.kind == "drew":
            state = changed(
                state, dealt=_dealt(state).draw(event.facts["n"], EVENTS, USED_EVENTS, event.facts["player"])
            )
    if state.over or state.starting or not state.round:
        return state, events
    if not (current := state.in_turn):
        old = state
        state, settled = settlement.settle(state, actions.Settle(), True)
        dealt, events, current = _dealt(state), events + settled, state.in_turn
        for name in state.order:  # G9: the old role is discarded
            if (role := old.players[name].acting) is not state.players[name].role:
                dealt = dealt.move(_numbered(dealt, roles(name), (role,)), roles(name), USED_ROLES)
        state = changed(state, dealt=dealt)
    if current and (before.starting or before.round != state.round or before.in_turn != current):
        dealt = _dealt(state).draw(EVENTS_DRAWN, EVENTS, USED_EVENTS, current)
        if state.must_hire:
            dealt = dealt.draw(MARKET - len(state.market), ROLES, USED_ROLES, ON_SALE)
        state = changed(state, dealt=dealt, market=tuple([card.role for card in dealt.held(ON_SALE)]))
    return state, events


def step(state: State, action: Action, strict: bool) -> Step:
    match action:
        case actions.Buy() | actions.Sell() | actions.Vote():
            _check_turn(state, action.player)
            return physical_step(state, action, strict)
        case actions.PlayEvent():
            _check_turn(state, action.player)
            result = play_event(state, action, strict)
        case actions.Skill():
            _check_turn(state, action.player)
            _check_effects(
                action.effects, _skill(_dealt(state).held(roles(action.player)), state.players[action.player].role)
            )
            result = physical_step(state, action, strict)
        case actions.Hire():
            _check_turn(state, action.player)
            result = hire(state, action, strict)
        case Pass():
            check_present(action.player, state.seats, state.left, "G15")
            result = end_turn(state, action.player)
        case actions.FirstRole():
            result = keep_role(state, action)
        case actions.Start():
            result = physical_step(_started(state, action.player), action, strict)
        case Leave():
            dealt = _dealt(state).move_all(action.player, USED_EVENTS).move_all(roles(action.player), USED_ROLES)
            result = physical_step(changed(_started(state, action.player), dealt=dealt), action, strict)
        case actions.Adjust():
            result = physical_step(state, action, strict)
        case _:
            turns.check_playing(state)
            raise not_by_hand()
    return _go_on(state, *result)


def waiting(state: State) -> list[str]:
    """Who has a decision to make."""
    if not state.round:
        return turns.without_role(state)
    if state.starting:
        return [next(name for name in state.order if name in state.starting)]
    return [player] if (player := state.in_turn) else []


def actor(state: State, action: Action) -> str | None:
    """Whose decision this is."""
    return None if isinstance(action, Leave) else getattr(action, "player", None)


def ahead(before: State, state: State, action: Action) -> Pass | None:
    """A turn's first action ends the start (G2). Where nobody hires, a later player or `settle` ends a turn."""
    if state.phase != "turns":
        return None
    current, player = waiting(state)[0], actor(state, action)
    if state.starting:
        # Not while a bot has yet to choose: it might then play a whole turn, and prices would move unseen.
        has_bot = any(bot.player in state.starting for bot in cast(Dealer, _dealt(state).dealer).bots)
        is_first_action = player == state.in_turn and not isinstance(action, actions.Start | actions.FirstRole | Pass)
        return Pass(current) if is_first_action and not has_bot else None
    is_later = action == actions.Settle() or player in state.order[state.order.index(current) + 1 :]
    return Pass(current) if is_later and not state.must_hire else None


def public_words(action: Action) -> list[str] | None:
    """How the log shows an action that has a secret: here, the spare roles."""
    if not isinstance(action, actions.Hire) or not action.roles:
        return None
    shown = tuple(role for role in action.roles if role.number == (action.use or action.roles[0].number))
    return None if shown == action.roles else [*changed(action, roles=shown).words(), "…"]


class Sight(NamedTuple):
    """All that one seat can see."""

    player: str
    table: State  # without the dealer's secrets, or the others' spare roles
    roles: list[RoleCard]  # offered, or held
    events: list[EventCard]
    market: list[RoleCard]
    skill: tuple[Effect, ...]
    task: str | None  # role, start or turn


def sight(state: State, player: str) -> Sight:
    dealt = _dealt(state)
    table = changed(state, dealt=None)
    if hiding := {name: changed(p, spares=()) for name, p in state.players.items() if p.spares and name != player}:
        table = changed(table, players={**state.players, **hiding})
    task = (
        None if player not in waiting(state) else "role" if not state.round else "start" if state.starting else "turn"
    )
    mine = dealt.held(roles(player))
    return Sight(
        player,
        table,
        mine,
        dealt.held(player),
        dealt.held(ON_SALE),
        _skill(mine, state.players[player].role),
        task,
    )
