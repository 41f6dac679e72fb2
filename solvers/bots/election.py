"""Bots for War of Election."""

from collections.abc import Mapping
from math import exp
from random import Random

from rulesets.dealing import Pass
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, News, Place
from rulesets.election.cards import COUNCIL, DIE, NewsCard, Target
from rulesets.election.dealt import Sight
from rulesets.election.effects import apply_effects
from rulesets.election.state import Candidate, State
from rulesets.election.wind import winning_faces
from rulesets.game import Action
from solvers.chance import one_of, shuffled


def at_random(sight: Sight, chance: Random) -> Action:
    """Tosses a coin for whether to play another card, to discard each one, and to hold a press conference."""
    if sight.task == "place":
        return Place(sight.player, tuple(shuffled(chance, sight.characters)))
    if sight.task == "clarify":
        return Clarify(TURN_UP if chance.random() < 0.5 else NO_CONFERENCE)
    if sight.targets and chance.random() < 0.5:
        return News(sight.player, one_of(chance, sight.targets), TURN_UP, card=one_of(chance, sight.news))
    names = tuple([card.name for card in sight.news if chance.random() < 0.5])
    return Discard(sight.player, names) if names else Pass(sight.player)


def _odds(candidate: Candidate) -> float:
    return winning_faces(candidate.level or 0) / len(DIE)


def _prospect(state: State, player: str, district: int) -> float:
    """A guess at the votes that a district will bring: a lead in power counts most, and a high level protects it."""
    strengths: Mapping[str, float] = {
        owner: candidate.power + 0.1 * min(candidate.level or 0, 6)
        for owner, line in state.lines.items()
        if owner != COUNCIL and not (candidate := line[district - 1]).withdrawn
    }
    if player not in strengths:
        return 0
    share = 1 / sum([exp(min(strength - strengths[player], 30)) for strength in strengths.values()])
    council = state.lines[COUNCIL][district - 1]
    return share * (2 if state.lines[player][district - 1].power >= council.power else 1 + _odds(council))


def _gain(state: State, viewer: str, player: str, target: Target, card: NewsCard) -> float:
    after, _events = apply_effects(state, player, target, card.effects, None)
    return _prospect(after, viewer, target.district) - _prospect(state, viewer, target.district)


def greedy(sight: Sight, chance: Random) -> Action:
    """Plays whichever card helps its own candidate most, for as long as one does."""
    table, me = sight.table, sight.player
    if sight.task == "place":
        # Strong cards go where the council is weak, with some noise so that bots do not all pile into one district.
        councils = table.lines[COUNCIL]
        districts = sorted(range(len(councils)), key=lambda n: councils[n].power + 6 * chance.random())
        cards = sorted(sight.characters, key=lambda card: -card.power)
        return Place(me, tuple(cards[districts.index(n)] for n in range(len(councils))))
    if table.play and table.play.card:
        return Clarify(
            TURN_UP if _gain(table, me, table.play.player, table.play.target, table.play.card) < 0 else NO_CONFERENCE
        )
    rivals = sorted(
        (target for target in sight.targets if target.player != me), key=lambda target: -table.at(target).power
    )
    best, choice = 0.003, None
    for target in [target for target in sight.targets if target.player == me] + rivals[:2]:
        lands = _odds(table.at(target))
        lands *= 1 if target.player == me else 1 - lands
        for card in dict.fromkeys(sight.news) if lands else ():
            value = lands * _gain(table, me, me, target, card)
            if any(effect.what == "boom" for effect in card.effects):
                value /= 1 + 2 * (len(sight.news) > 1)  # it ends the turn, so it waits for the others
            if value > best:
                best, choice = value, News(me, target, TURN_UP, card=card)
    return choice or Pass(me)


BOTS = {"greedy": greedy, "random": at_random}
