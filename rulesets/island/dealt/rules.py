"""A dealt Ghost Island, as `DealtRules`. This moves the cards; the rulings are those of a physical game."""

from typing import assert_never

from attrs import evolve

from rulesets import dealing
from rulesets.dealing import DealOut, Pass, Shuffle, Stock, not_by_hand, not_held, stocked, too_few
from rulesets.errors import RuleError, Text
from rulesets.finishing import Finish
from rulesets.game import Action
from rulesets.island import actions, hiring, physical, settlement, setup, turns
from rulesets.island.actions import InTurn
from rulesets.island.cards import EVENT_CARDS, AnyCard, Effects, EventCard, Role, RoleCard, unaimed
from rulesets.island.dealt.piles import (
    EVENTS,
    ON_SALE,
    ROLES,
    USED_EVENTS,
    USED_ROLES,
    Cards,
    find_roles,
    first_piles,
    on_sale,
    role_cards,
    roles_of,
    skill_of,
)
from rulesets.island.effects import moments, playing
from rulesets.island.events import DealtOut, GameEvent, HiredSpare, NoStart, TurnEnded
from rulesets.island.state import EVENTS_DRAWN, MARKET, State, Step
from rulesets.island.turns import waiting
from rulesets.seats import Leave, check_present

__all__ = ["actor", "implied_pass", "is_interrupted", "public_words", "step", "waiting"]

OFFERED = 3  # G1 offers each player this many roles.

_Moved = tuple[State, Cards, list[GameEvent]]  # This is a step, with the cards that `_go_on` will put into its state.

Trade = actions.Buy | actions.Sell | actions.Vote
Play = actions.PlayEvent | actions.Skill
Decision = InTurn | actions.FirstRole | actions.Start | Pass


def step(state: State, action: Action, strict: bool) -> Step:
    if isinstance(action, Shuffle):
        return state._replace(dealt=dealing.with_shuffle(state.dealt, action)), []
    if isinstance(action, Stock):
        cards = [card for card in action.cards if isinstance(card, AnyCard)]
        return state._replace(dealt=dealing.with_stock(state.dealt, cards, has_started=state.round > 0)), []
    if isinstance(action, DealOut):
        return _deal_out(state, action)
    dealt = dealing.dealt_out(state.dealt)
    if not isinstance(action, actions.DealtAction):
        turns.check_playing(state)
        raise not_by_hand()
    if isinstance(action, Play) and action.is_reaction:
        raise RuleError("dealt_game", None, "In a dealt game nobody plays out of turn. Leave out --react.")
    if isinstance(action, InTurn):
        _check_turn(state, action.player)
    after, dealt, events = _play(state, dealt, action, strict)
    if state.waiting:
        after, events = moments.after_trades(after, events)
    elif isinstance(action, Trade):  # A trade moves no card and ends no turn.
        return after, events
    return _go_on(state, after, dealt, events)


def _play(state: State, dealt: Cards, action: actions.DealtAction, strict: bool) -> _Moved:
    match action:
        case actions.Hire():
            return _hire(state, dealt, action, strict)
        case actions.PlayEvent():
            return _play_event(state, dealt, action, strict)
        case actions.Skill():
            state, events = _use_skill(state, dealt, action, strict)
        case actions.Buy() | actions.Sell() | actions.Vote() | actions.Adjust() | actions.Order() | Finish():
            state, events = physical.judge(state, action, strict)
        case Pass():
            state, events = _pass(state, action.player)
        case actions.FirstRole():
            return _keep_role(state, dealt, action)
        case actions.Start():
            state, events = setup.take_goods(_done_starting(state, action.player), action, strict)
        case Leave():
            return _leave(state, dealt, action.player)
        case _:
            assert_never(action)
    return state, dealt, events


# Setting up


def _deal_out(state: State, action: DealOut) -> Step:
    """G1: each player is offered three roles."""
    stock = stocked(state.dealt)
    dealt = stock._replace(piles=first_piles(stock.cards), deal_out=action)
    _check_roles(role_cards(dealt, USED_ROLES), needed=OFFERED * len(state.seats))
    for player in state.seats:
        dealt = dealt.draw(OFFERED, ROLES, USED_ROLES, roles_of(player))
    fresh, _events = setup.set_table(actions.New(state.seats, state.rules), state.version)
    dealing.check_deal_out(stock, action, state.seats, is_fresh=state._replace(dealt=None) == fresh)
    return state._replace(dealt=dealt, starting=state.seats), [DealtOut(kind="dealt_out", rule="G1")]


def _check_roles(cards: list[RoleCard], needed: int) -> None:
    if len(cards) < needed:
        raise too_few(Text("{n} roles", n=needed))
    for card in cards:
        if card.role.price is None:
            raise too_few(Text("every value of every card, and {card} lacks one", card=str(card)))


def _keep_role(state: State, dealt: Cards, action: actions.FirstRole) -> _Moved:
    """G1: the other two go back, and the whole deck is shuffled when it is next needed."""
    after, events = setup.keep_role(state, action, strict=False)
    offered = roles_of(action.player)
    kept = find_roles(dealt, offered, [action.role])
    if not kept:
        raise not_held(action.player, str(action.role), "G1")
    handed_back = [n for n in dealt.piles[offered] if n not in kept]
    dealt = dealt.move(handed_back, offered, USED_ROLES).move_all(ROLES, USED_ROLES)
    return after, dealt, events


def _done_starting(state: State, name: str) -> State:
    return state._replace(starting=tuple(other for other in state.starting if other != name))


# A turn


def _check_turn(state: State, player: str) -> None:
    if player == state.in_turn and not state.starting:
        return
    turns.check_playing(state)
    if state.starting:
        raise RuleError(
            "wrong_phase",
            "G2",
            "Starting goods come first, for {players}: `start PLAYER GOODS`, or `pass`.",
            players=state.starting,
        )
    if state.must_hire:
        raise turns.must_hire_first(str(state.in_turn))
    raise RuleError("out_of_turn", "G3", "It is {player}'s turn.", player=state.in_turn)


def _is_as_printed(typed: Effects, printed: Effects) -> bool:
    return typed == printed or unaimed(typed) == printed


def _not_as_printed() -> RuleError:
    return RuleError(
        "dealt_game",
        None,
        "In a dealt game a card does what it says. Leave out its effects and fee, and aim it with --at.",
    )


def _play_event(state: State, dealt: Cards, action: actions.PlayEvent, strict: bool) -> _Moved:
    """G5: the card must be in the player's hand, and does what is printed on it."""
    player = state.players[action.player]
    played = dealt.find(player.name, [action.name], player.name, "G5")
    card = dealt.cards[played[0]]
    assert isinstance(card, EventCard)
    if action.fee != player.fee_for(card) or not _is_as_printed(action.effects, card.effects):
        raise _not_as_printed()
    state, events = playing.play_event(state, action, strict)
    return state, dealt.move(played, player.name, USED_EVENTS), events


def _use_skill(state: State, dealt: Cards, action: actions.Skill, strict: bool) -> Step:
    """G6: the skill must be the one printed on this round's role."""
    held = role_cards(dealt, roles_of(action.player))
    if not _is_as_printed(action.effects, skill_of(state.players[action.player].role, held)):
        raise _not_as_printed()
    return playing.use_skill(state, action, strict)


def _hire(state: State, dealt: Cards, action: actions.Hire, strict: bool) -> _Moved:
    """G9: roles are bought from the market, which keeps the rest."""
    bought = find_roles(dealt, ON_SALE, action.roles)
    if len(bought) != len(action.roles):
        raise RuleError(
            "not_on_sale",
            "G9",
            "{role} is not on sale. The market has: {market}.",
            role=[*map(str, action.roles)],
            market=[*map(str, state.market)],
        )
    after, events = hiring.hire(state, action, strict)
    dealt = dealt.move(bought, ON_SALE, roles_of(action.player))
    player = after.players[action.player]
    if player.spares:
        events = [_hiding_spare(event, player.hired) for event in events]
    return after, dealt, events


def _hiding_spare(event: GameEvent, hired: Role | None) -> GameEvent:
    """G9: spare roles are kept hidden, so the table learns only what was paid."""
    if event["kind"] != "hired" or event["role"] is hired:
        return event
    return HiredSpare(
        kind="hired_spare",
        rule="G9",
        player=event["player"],
        price=event["price"],
        amount=event["amount"],
        balance=event["balance"],
    )


def _pass(state: State, name: str) -> Step:
    """Take no starting goods, or end a turn that needs no change of role."""
    check_present(name, state.seats, state.left, "G15")
    if state.round and name in state.starting:
        return _done_starting(state, name), [NoStart(kind="no_start", rule="G2", player=name)]
    _check_turn(state, name)
    if state.must_hire and (state.market or state.players[name].spares):  # With no role to be had, the old one stays.
        raise turns.must_hire_first(name)
    state = turns.end_turn(state, name)._replace(begun=True)
    return state, [TurnEnded(kind="turn_ended", rule="G3", player=name)]


def _leave(state: State, dealt: Cards, name: str) -> _Moved:
    """G15: the player's cards are discarded."""
    state, events = physical.leave(_done_starting(state, name), name)
    return state, dealt.move_all(name, USED_EVENTS).move_all(roles_of(name), USED_ROLES), events


# What needs no decision


def _go_on(before: State, state: State, dealt: Cards, events: list[GameEvent]) -> Step:
    """Draw and discard as the effects said, settle if everyone has played, and open the next turn."""
    dealt = _move_cards(dealt, events)
    if state.over or not state.round or state.starting:
        return _with_cards(state, dealt), events
    player = state.in_turn
    if not player:
        state, dealt, settled = _settle(state, dealt)
        dealt = _move_cards(dealt, settled)
        events = events + settled
        player = state.in_turn
    is_new_turn = before.starting or before.round != state.round or before.in_turn != player
    if player and is_new_turn:
        dealt = _open_turn(state, dealt, player)
        if state.waiting:
            state, opening = moments.at_new_turn(before, state)
            dealt = _move_cards(dealt, opening)
            events = events + opening
    return _with_cards(state, dealt), events


def _with_cards(state: State, dealt: Cards) -> State:
    return state if dealt is state.dealt else state._replace(dealt=dealt, market=on_sale(dealt))


def _move_cards(dealt: Cards, events: list[GameEvent]) -> Cards:
    for event in events:
        if event["kind"] == "drew":
            dealt = dealt.draw(event["n"], EVENTS, USED_EVENTS, event["player"])
        elif event["kind"] == "discarded":
            dealt = _discard(dealt, event["player"], event["n"], USED_EVENTS)
        elif event["kind"] == "transfer" and event["good"] == EVENT_CARDS:
            dealt = _discard(dealt, event["giver"], event["n"], event["taker"])
    return dealt


def _discard(dealt: Cards, name: str, n: int, target: str) -> Cards:
    """The cards held longest go."""
    oldest = dealt.piles.get(name, ())[:n]
    return dealt.move(oldest, name, target)


def _settle(before: State, dealt: Cards) -> _Moved:
    """G9: once the round is settled, the old roles are discarded."""
    state, events = settlement.settle(before, actions.Settle(), strict=True)
    for name in state.order:
        old_role = before.players[name].acting
        if old_role is not state.players[name].role:
            pile = roles_of(name)
            dealt = dealt.move(find_roles(dealt, pile, [old_role]), pile, USED_ROLES)
    return state, dealt, events


def _open_turn(state: State, dealt: Cards, player: str) -> Cards:
    """G4: two event cards are drawn. G9: the market is refilled."""
    if not state.players[player].is_put_off:
        dealt = dealt.draw(EVENTS_DRAWN, EVENTS, USED_EVENTS, player)
    if state.must_hire:
        dealt = dealt.draw(MARKET - len(dealt.piles.get(ON_SALE, ())), ROLES, USED_ROLES, ON_SALE)
    return dealt


# What the dealer and the log ask


def actor(state: State, action: Action) -> str | None:
    return action.player if isinstance(action, Decision) else None


def implied_pass(before: State, state: State, action: Action) -> Pass | None:
    """A turn's first action ends the start (G2). Where nobody hires, a later player or `settle` ends a turn."""
    if state.phase != "turns":
        return None
    current = waiting(state)[0]
    if state.starting:
        # Not while a bot has yet to choose: it might then play a whole turn, and prices would move unseen.
        awaits_bot = any(bot.player in state.starting for bot in stocked(state.dealt).bots)
        is_first_action = isinstance(action, InTurn) and action.player == state.in_turn
        return Pass(current) if is_first_action and not awaits_bot else None
    later_players = state.order[state.order.index(current) + 1 :]
    is_later = action == actions.Settle() or actor(state, action) in later_players
    return Pass(current) if is_later and not state.must_hire else None


def is_interrupted(state: State) -> bool:
    """Nobody answers a play in this game."""
    return False


def public_words(action: Action) -> list[str] | None:
    """The log leaves out the spare roles."""
    if not isinstance(action, actions.Hire) or not action.roles:
        return None
    next_number = action.use or action.roles[0].number
    shown = tuple(role for role in action.roles if role.number == next_number)
    if shown == action.roles:
        return None
    return [*evolve(action, roles=shown).words(), "…"]
