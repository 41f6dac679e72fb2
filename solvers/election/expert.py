"""The `expert` bot. It plays for a title rather than for votes, from one seat's observation and the pack's list.

forecast    who will take a district            stakes      what that does to the titles
evaluator   what one card would gain            lookahead   the best order of a turn's cards
boards      where plays lead                    placement   where the characters go
reasons     why, in words
"""

from math import fsum
from typing import assert_never

from rulesets.dealing import Pass
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, News, Place
from rulesets.election.cards import NewsCard
from rulesets.election.dealt.choices import LegalActions, legal_actions
from rulesets.election.dealt.observation import Observation
from rulesets.election.effects.groups import Aim
from rulesets.election.state import ROUNDS
from solvers.dealer import Advice, Strategy
from solvers.election import reasons
from solvers.election.boards import Move
from solvers.election.evaluator import Evaluator, Memory, standing_in
from solvers.election.forecast import DIGITS
from solvers.election.lookahead import Lookahead
from solvers.election.placement import best_line

_RIVALS = 2  # The expert considers playing on this many of a district's likeliest winners.
_FRESH_CARDS = 12  # This many cards, spread over the pack, stand for a card that is yet to be drawn.
_MOST_PLAYS = 12  # A turn stops at this many plays, since cards that draw cards could go on for ever.


def expert_bot() -> Strategy[Observation]:
    """Return a bot that follows the expert's advice, and remembers its working from one decision to the next."""
    memory = Memory()
    return lambda observation, _rng: expert(observation, memory).action


def expert(observation: Observation, memory: Memory | None = None) -> Advice:
    legal = legal_actions(observation)
    assert legal.task
    match legal.task:
        case "place":
            line = best_line(observation)
            return Advice(Place(observation.player, line), reasons.for_line(observation.state, line))
        case "clarify":
            return _answer(Evaluator(observation.state, observation.player, memory))
        case "news":
            return _play(observation, legal, Evaluator(observation.state, observation.player, memory))
    assert_never(legal.task)


def _answer(evaluator: Evaluator) -> Advice:
    """Decide whether to hold a press conference. This does not look at the hand, so anyone may hear the advice."""
    play = evaluator.state.play
    assert play and play.card
    move = Move(play.card, Aim(play.player, play.target, play.chosen))
    gain = evaluator.gain(move)
    is_own_card = play.player == evaluator.player
    if gain > 0 or (gain == 0 and is_own_card):
        return Advice(Clarify(NO_CONFERENCE), reasons.for_no_conference(evaluator, move))
    return Advice(Clarify(TURN_UP), reasons.for_conference(evaluator, move))


def _play(observation: Observation, legal: LegalActions, evaluator: Evaluator) -> Advice:
    player = observation.player
    is_last_turn = observation.state.round == ROUNDS
    keepers = {} if is_last_turn else _worth_keeping(observation, evaluator)
    if legal.targets and observation.state.turn.plays < _MOST_PLAYS:
        targets = evaluator.likely_targets(legal.targets, _RIVALS)
        move = Lookahead(evaluator, legal.news, targets, keepers).best_move()
        if move:
            play = News(player, move.aim.target, TURN_UP, card=move.card, chosen=move.aim.chosen)
            return Advice(play, reasons.for_play(evaluator, move))
    names = () if is_last_turn else tuple(card.name for card in legal.news if card not in keepers)
    reason = reasons.for_ending(
        could_play=bool(legal.targets), is_last_turn=is_last_turn, held=len(legal.news), discards=len(names)
    )
    return Advice(Discard(player, names) if names else Pass(player), reason)


def _worth_keeping(observation: Observation, evaluator: Evaluator) -> dict[NewsCard, float]:
    """Map each card that would do no less in the next district than a fresh one to how much more it would do."""
    if not observation.news:
        return {}
    targets = evaluator.likely_targets(standing_in(observation.state, observation.state.round + 1), most_rivals=1)
    news = [card for card in observation.pack if isinstance(card, NewsCard)]
    fresh = [news[n * len(news) // _FRESH_CARDS] for n in range(_FRESH_CARDS)]
    gains = {}
    for card in dict.fromkeys([*observation.news, *fresh]):
        moves = evaluator.good_moves(card, targets)
        gains[card] = moves[0][1] if moves else 0
    usual = fsum(gains[card] for card in fresh) / len(fresh)
    edges = {card: round(gains[card] - usual, DIGITS) for card in observation.news}
    return {card: edge for card, edge in edges.items() if edge >= 0}
