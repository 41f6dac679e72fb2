"""The `random` and `greedy` bots for War of Election."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from rulesets.dealing import Pass
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, News, Place
from rulesets.election.cards import DISTRICTS, Character, NewsCard, Target
from rulesets.election.dealt.choices import Choices, choices
from rulesets.election.dealt.observation import Observation
from rulesets.election.effects.groups import Aim
from rulesets.election.state import State
from rulesets.game import Action
from solvers.election.prospects import Prospects, gist_of, tried_out, wind_chance
from solvers.rng import one_of, shuffled

_EVEN = 0.5
_NOISE = 6  # A greedy bot adds up to this much power to each council when it ranks them.
_RIVALS = 2  # It considers playing on this many of its strongest rivals.
_LEAST_GAIN = 0.003  # A card must gain this many votes to be worth playing.
_BOOM_DISCOUNT = 3  # a boom ends the turn's plays, so it waits for the other cards


def at_random(observation: Observation, chance: Random) -> Action:
    """Toss a coin for whether to play another card, to discard each one, and to hold a press conference."""
    may = choices(observation)
    assert may.task
    match may.task:
        case "place":
            return Place(observation.player, tuple(shuffled(chance, may.characters)))
        case "clarify":
            return Clarify(TURN_UP if chance.random() < _EVEN else NO_CONFERENCE)
        case "news":
            if may.targets and chance.random() < _EVEN:
                target = one_of(chance, may.targets)
                card = one_of(chance, may.news)
                chosen = Target(one_of(chance, may.targets).player, 0) if card.needs_chosen else None
                return News(observation.player, target, TURN_UP, card=card, chosen=chosen)
            names = tuple([card.name for card in may.news if chance.random() < _EVEN])
            return Discard(observation.player, names) if names else Pass(observation.player)
    assert_never(may.task)


def greedy(observation: Observation, chance: Random) -> Action:
    """Play whichever card helps the bot's own candidate most, for as long as one does."""
    may = choices(observation)
    assert may.task
    match may.task:
        case "place":
            return Place(observation.player, _strong_against_weak(observation.state, may.characters, chance))
        case "clarify":
            return Clarify(TURN_UP if _is_hurt(observation.state, observation.player) else NO_CONFERENCE)
        case "news":
            return _best_play(observation.state, observation.player, may) or Pass(observation.player)
    assert_never(may.task)


def _strong_against_weak(table: State, characters: Sequence[Character], chance: Random) -> tuple[Character, ...]:
    """Strong cards go where the council is weak, with some noise so that bots do not all pile into one district."""
    weakest_first = sorted(DISTRICTS, key=lambda district: table.council(district).power + _NOISE * chance.random())
    strongest_first = sorted(characters, key=lambda card: -card.power)
    card_in = dict(zip(weakest_first, strongest_first, strict=True))
    return tuple(card_in[district] for district in DISTRICTS)


def _is_hurt(table: State, player: str) -> bool:
    """Tell whether the card that is being played on this player's candidate would harm them."""
    play = table.play
    assert play and play.card
    gist = gist_of(play.card.effects)
    if not gist.is_simple:
        return tried_out(table, player, Aim(play.player, play.target, play.chosen), play.card.effects) < 0
    prospects = Prospects(table, player, play.target.district)
    return prospects.after(player, gist) < prospects.now


def _worth_a_look(table: State, player: str, targets: Sequence[Target]) -> list[Target]:
    own = [target for target in targets if target.player == player]
    rivals = [target for target in targets if target.player != player]
    rivals.sort(key=lambda target: -table.at(target).power)
    return own + rivals[:_RIVALS]


def _best_play(table: State, player: str, may: Choices) -> News | None:
    if not may.targets:
        return None
    targets = _worth_a_look(table, player, may.targets)
    prospects_in: dict[int, Prospects] = {}
    for_own = []
    for_rivals = []
    for card in may.news:
        gist = gist_of(card.effects)
        if gist.may_help_own:
            for_own.append((card, gist))
        if gist.may_hurt_rival:
            for_rivals.append((card, gist))
    has_other_cards = len(may.news) > 1
    best = None
    best_gain = _LEAST_GAIN
    for target in targets:
        owner, district = target
        playable = for_own if owner == player else for_rivals
        if not playable:
            continue
        lands = wind_chance(table.at(target).level)
        if owner != player:  # a rival will hold a press conference, which must fail
            lands *= 1 - lands
        if not lands:
            continue
        if district not in prospects_in:
            prospects_in[district] = Prospects(table, player, district)
        prospects = prospects_in[district]
        for card, gist in playable:
            if gist.is_simple:
                chosen = None
                gain = lands * (prospects.after(owner, gist) - prospects.now)
            else:
                chosen, votes = _best_choice(table, player, target, card, targets)
                gain = lands * votes
            if gist.boom and has_other_cards:
                gain /= _BOOM_DISCOUNT
            if gain > best_gain:
                best = target, card, chosen
                best_gain = gain
    if not best:
        return None
    target, card, chosen = best
    return News(player, target, TURN_UP, card=card, chosen=chosen)


def _best_choice(
    table: State, player: str, target: Target, card: NewsCard, targets: Sequence[Target]
) -> tuple[Target | None, float]:
    """Return the best player to choose, if the card asks for one, and the votes that the card then gains."""
    options: Sequence[Target | None] = [Target(other.player, 0) for other in targets] if card.needs_chosen else [None]
    gains = {chosen: tried_out(table, player, Aim(player, target, chosen), card.effects) for chosen in options}
    return max(gains.items(), key=lambda option: option[1])


BOTS = {"greedy": greedy, "random": at_random}
