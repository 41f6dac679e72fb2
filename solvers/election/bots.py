"""The `random` and `greedy` bots for War of Election."""

from collections.abc import Sequence
from operator import itemgetter
from random import Random
from typing import assert_never

from rulesets.dealing import Pass
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, News, Place
from rulesets.election.cards import DISTRICTS, Character, NewsCard, Target
from rulesets.election.dealt.choices import LegalActions, legal_actions
from rulesets.election.dealt.observation import Observation
from rulesets.election.effects.groups import Aim
from rulesets.election.state import State
from rulesets.game import Action
from solvers.election.prospects import CardSummary, Prospects, gain_if_landed, landing_chance, summarize
from solvers.rng import one_of, shuffled

_Summarized = list[tuple[NewsCard, CardSummary]]

_EVEN = 0.5
_NOISE = 6  # A greedy bot adds up to this much power to each council when it ranks them.
_RIVALS = 2  # It considers playing on this many of its strongest rivals.
_LEAST_GAIN = 0.003  # A card must gain this many votes to be worth playing.
_BOOM_DISCOUNT = 3  # A boom ends the turn's plays, so it waits for the other cards.
_CONFERENCE = Clarify(TURN_UP)
_NO_CONFERENCE = Clarify(NO_CONFERENCE)


def at_random(observation: Observation, rng: Random) -> Action:
    """Toss a coin for whether to play another card, to discard each one, and to hold a press conference."""
    legal = legal_actions(observation)
    assert legal.task
    match legal.task:
        case "place":
            return Place(observation.player, tuple(shuffled(rng, legal.characters)))
        case "clarify":
            return _CONFERENCE if rng.random() < _EVEN else _NO_CONFERENCE
        case "news":
            if rng.random() < _EVEN and (targets := legal.targets):
                target = one_of(rng, targets)
                card = one_of(rng, legal.news)
                chosen = Target(one_of(rng, targets).player, 0) if card.needs_chosen else None
                return News(observation.player, target, TURN_UP, card=card, chosen=chosen)
            names = tuple(card.name for card in legal.news if rng.random() < _EVEN)
            return Discard(observation.player, names) if names else Pass(observation.player)
    assert_never(legal.task)


def greedy(observation: Observation, rng: Random) -> Action:
    """Play whichever card helps the bot's own candidate most, for as long as one does."""
    legal = legal_actions(observation)
    assert legal.task
    match legal.task:
        case "place":
            return Place(observation.player, _strong_against_weak(observation.state, legal.characters, rng))
        case "clarify":
            return _CONFERENCE if _is_hurt(observation.state, observation.player) else _NO_CONFERENCE
        case "news":
            return _best_play(observation.state, observation.player, legal) or Pass(observation.player)
    assert_never(legal.task)


def _strong_against_weak(state: State, characters: Sequence[Character], rng: Random) -> tuple[Character, ...]:
    """Strong cards go where the council is weak, with some noise so that bots do not all pile into one district."""
    weakest_first = sorted(DISTRICTS, key=lambda district: state.council(district).power + _NOISE * rng.random())
    strongest_first = sorted(characters, key=lambda card: -card.power)
    card_in = dict(zip(weakest_first, strongest_first, strict=True))
    return tuple(card_in[district] for district in DISTRICTS)


def _is_hurt(state: State, player: str) -> bool:
    """Tell whether the card that is being played on this player's candidate would harm them."""
    play = state.play
    assert play and play.card
    summary = summarize(play.card.effects)
    if not summary.is_simple:
        return gain_if_landed(state, player, Aim(play.player, play.target, play.chosen), play.card.effects) < 0
    prospects = Prospects(state, player, play.target.district)
    return prospects.after(player, summary) < prospects.now


def _likely_targets(state: State, player: str, targets: Sequence[Target]) -> list[Target]:
    own = [target for target in targets if target.player == player]
    rivals = [target for target in targets if target.player != player]
    rivals.sort(key=lambda target: state.at(target).power, reverse=True)
    return own + rivals[:_RIVALS]


def _by_use(hand: Sequence[NewsCard]) -> tuple[_Summarized, _Summarized]:
    """Return the cards that are worth weighing on the bot's own candidates, and those on its rivals'."""
    for_own = []
    for_rivals = []
    for card in hand:
        summary = summarize(card.effects)
        if summary.may_help_own:
            for_own.append((card, summary))
        if summary.may_hurt_rival:
            for_rivals.append((card, summary))
    return for_own, for_rivals


def _best_play(state: State, player: str, legal: LegalActions) -> News | None:
    targets = _likely_targets(state, player, legal.targets)
    if not targets:
        return None
    prospects_in: dict[int, Prospects] = {}
    for_own, for_rivals = _by_use(legal.news)
    has_other_cards = len(legal.news) > 1
    plays: list[tuple[float, Target, NewsCard, Target | None]] = []
    for target in targets:
        owner, district = target.player, target.district
        playable = for_own if owner == player else for_rivals
        if not playable:
            continue
        lands = landing_chance(state.at(target), is_own=owner == player)
        if not lands:
            continue
        if district not in prospects_in:
            prospects_in[district] = Prospects(state, player, district)
        prospects = prospects_in[district]
        for card, summary in playable:
            if summary.is_simple:
                chosen = None
                gain = lands * (prospects.after(owner, summary) - prospects.now)
            else:
                chosen, votes = _best_choice(state, player, target, card, targets)
                gain = lands * votes
            if summary.boom and has_other_cards:
                gain /= _BOOM_DISCOUNT
            if gain > _LEAST_GAIN:
                plays.append((gain, target, card, chosen))
    if not plays:
        return None
    _gain, target, card, chosen = max(plays, key=itemgetter(0))
    return News(player, target, TURN_UP, card=card, chosen=chosen)


def _best_choice(
    state: State, player: str, target: Target, card: NewsCard, targets: Sequence[Target]
) -> tuple[Target | None, float]:
    """Return the best player to choose, if the card asks for one, and the votes that the card then gains."""
    options: Sequence[Target | None] = [Target(other.player, 0) for other in targets] if card.needs_chosen else [None]
    gains = {chosen: gain_if_landed(state, player, Aim(player, target, chosen), card.effects) for chosen in options}
    return max(gains.items(), key=itemgetter(1))


BOTS = {"greedy": greedy, "random": at_random}
