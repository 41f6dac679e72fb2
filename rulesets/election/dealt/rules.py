"""A dealt War of Election. This moves the cards and turns up the dice; the rulings are those of a physical game."""

from typing import assert_never

from rulesets import dealing
from rulesets.dealing import DealOut, Pass, Shuffle, Stock, not_by_hand, stocked
from rulesets.election import actions, campaign, physical, setup
from rulesets.election.actions import NO_CONFERENCE, TURN_UP
from rulesets.election.cards import AnyCard
from rulesets.election.dealt import piles
from rulesets.election.dealt.automatic import count_with_dealer, draw_extra, go_on
from rulesets.election.dealt.piles import COUNCILS, DISCARDS, IN_PLAY, Cards
from rulesets.election.effects.groups import check_aimed
from rulesets.election.effects.swaps import tell_once
from rulesets.election.events import ElectionEvent
from rulesets.election.finishing import finish
from rulesets.election.state import ROUNDS, State, Step, face_down
from rulesets.errors import RuleError
from rulesets.finishing import Finish
from rulesets.game import Action
from rulesets.seats import Leave, check_present

_Moved = tuple[
    State, Cards, list[ElectionEvent]
]  # This is a step, with the cards that `go_on` will put into its state.


def step(state: State, action: Action, strict: bool) -> Step:
    if isinstance(action, Shuffle):
        return state._replace(dealt=dealing.with_shuffle(state.dealt, action)), []
    if isinstance(action, Stock):
        cards = [card for card in action.cards if isinstance(card, AnyCard)]
        return state._replace(dealt=dealing.with_stock(state.dealt, cards, has_started=state.round > 0)), []
    if isinstance(action, DealOut):
        return _deal_out(state, stocked(state.dealt), action)
    dealt = dealing.dealt_out(state.dealt)
    if isinstance(action, Finish):
        return finish(state, lambda ended: count_with_dealer(ended, dealt))
    if not isinstance(action, actions.DealtAction):
        raise not_by_hand()
    state, dealt, events = _follow(state, dealt, action, strict)
    state, events = tell_once(state, events)
    return go_on(state, dealt, events)


def _follow(state: State, dealt: Cards, action: actions.DealtAction, strict: bool) -> _Moved:
    match action:
        case actions.News():
            return _play_news(state, dealt, action, strict)
        case actions.Discard():
            return _end_turn(state, dealt, action.player, action.names)
        case actions.Clarify():
            return _clarify(state, dealt, action)
        case Pass():
            return _end_turn(state, dealt, action.player, ())
        case actions.Place():
            return _place(state, dealt, action)
        case actions.Draw():  # The dealer has drawn for them already.
            _check_turn(state, action.player)
            return state, dealt, [{"kind": "drew", "rule": "E5", "player": action.player, "hand": state.hand_size}]
        case Leave():
            state, events = physical.step(state, action, strict)
            return state, dealt.move_all(action.player, DISCARDS), events
        case actions.Adjust() if action.draws_now and state.play:
            state, events = physical.step(state, action, strict)
            return state, draw_extra(dealt, events), events
        case actions.Adjust() | actions.Order():
            state, events = physical.step(state, action, strict)
            return state, dealt, events
        case actions.Round() | actions.Count():
            # The physical game's refusal says more than ours. All that is allowed is to tell the count again.
            after, told_again = physical.step(state, action, strict=True)
            if state.phase == "over" and action == actions.Count():
                return after, dealt, told_again
            raise not_by_hand()
    assert_never(action)


def _deal_out(state: State, dealt: Cards, action: DealOut) -> Step:
    """E1 and E2: lay the districts and deal each player's characters."""
    pack = piles.contents(dealt.cards)
    dealt, shuffle = dealt.take_shuffle(pack.characters)
    dealing.check_deal_out(dealt, action, state.seats, is_fresh=_is_fresh(state))
    piles.check_pack(pack, len(state.seats))
    dealt = dealt._replace(piles=piles.first_piles(pack, shuffle.order, state.seats), deal_out=action)
    districts = actions.Districts(tuple(piles.characters_in(dealt, COUNCILS)))
    state, events = setup.lay_districts(state._replace(dealt=dealt), districts)
    return state, [*events, {"kind": "dealt_out", "rule": "E2"}]


def _is_fresh(state: State) -> bool:
    fresh, _events = setup.start(actions.New(state.seats, state.order[0], state.rules), state.version)
    return state._replace(dealt=None) == fresh


def _place(state: State, dealt: Cards, action: actions.Place) -> _Moved:
    """E3: a line is laid face down. It stays with the dealer until all are turned up."""
    player = action.player
    check_present(player, state.seats, state.left, "E13")
    if player not in state.unplaced:
        raise setup.laid_already(player)
    hand = piles.characters(player)
    line = dealt.find(hand, [card.name for card in action.cards], player, "E3")
    return state, dealt.move(line, hand, face_down(player)), [{"kind": "placed", "rule": "E3", "player": player}]


def _play_news(state: State, dealt: Cards, action: actions.News, strict: bool) -> _Moved:
    """E6 to E8: the card leaves the hand, and the deck gives the die."""
    player = action.player
    _check_turn(state, player)
    if action.die != TURN_UP or action.conference is not None or not action.card or action.react:
        raise not_by_hand()
    held = dealt.find(player, [action.card.name], player, "E5")
    card = piles.news_card(dealt, held[0])
    check_aimed(card.effects, action.chosen)
    dealt = dealt.move(held, player, IN_PLAY)
    dealt, die = piles.turn_up(dealt)
    with_die = actions.News(player, action.target, die, card=card, chosen=action.chosen)
    state, events = campaign.play_news(state, with_die, strict)
    events.insert(0, {"kind": "played", "rule": "E6", "player": player, "card": card.name, "effects": card.effects})
    return state, dealt, events


def _clarify(state: State, dealt: Cards, action: actions.Clarify) -> _Moved:
    """E8: the deck gives the press conference's die."""
    if action.effects or action.chosen or action.die not in (TURN_UP, NO_CONFERENCE):
        raise not_by_hand()
    if action.die == TURN_UP and state.play:
        dealt, die = piles.turn_up(dealt)
        action = actions.Clarify(die)
    state, events = campaign.clarify(state, action, strict=True)
    return state, dealt, events


def _end_turn(state: State, dealt: Cards, player: str, names: tuple[str, ...]) -> _Moved:
    """E5: discarding is the last part of a turn."""
    _check_turn(state, player)
    if names:
        dealt = dealt.move(dealt.find(player, names, player, "E5"), player, DISCARDS)
    state = state._replace(turn=state.new_turn(state.turn.seat + 1))
    return state, dealt, [{"kind": "turn_ended", "rule": "E5", "player": player, "cards": names}]


def _check_turn(state: State, player: str) -> None:
    campaign.check_campaign(state)
    if player != state.in_turn:
        raise RuleError(
            "out_of_turn", "E4", "It is {player}'s turn, which ends with `pass` or `discard`.", player=state.in_turn
        )


def waiting(state: State) -> list[str]:
    if state.play:
        return [state.play.target.player]
    if not state.round:
        return state.unplaced
    player = state.in_turn
    return [player] if player else []


def actor(state: State, action: Action) -> str | None:
    match action:
        case actions.Clarify() if state.play:
            return state.play.target.player
        case actions.News() | actions.Discard() | actions.Draw() | actions.Place() | actions.Deal() | Pass():
            return action.player
    return None


def implied_pass(before: State, state: State, action: Action) -> Pass | None:
    """E4: naming a later player or round, or the count, ends the turns before."""
    current = state.in_turn
    if current and not state.play and _is_later(before, state, action):
        return Pass(current)
    return None


def _is_later(before: State, state: State, action: Action) -> bool:
    if isinstance(action, actions.Round):
        return state.round < action.number <= ROUNDS
    if isinstance(action, actions.Count):
        return before.round == ROUNDS and not action.dice
    player = actor(state, action)
    still_to_play = state.order[state.turn.seat + 1 :]
    return state.round == before.round and player in still_to_play and player not in state.left


def is_interrupted(state: State) -> bool:
    return state.play is not None


def public_words(action: Action) -> list[str] | None:
    return ["place", action.player, "…"] if isinstance(action, actions.Place) else None
