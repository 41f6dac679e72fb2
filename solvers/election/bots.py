"""Bots for War of Election."""

from functools import lru_cache
from math import exp
from random import Random
from typing import NamedTuple

from rulesets.dealing import Pass
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, News, Place
from rulesets.election.cards import COUNCIL, DIE, Effect
from rulesets.election.dealt import Sight
from rulesets.election.state import State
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


class _Gist(NamedTuple):
    """What a card does, as a player sizes it up at a glance."""

    power: int
    level: int
    council: int
    withdraws: bool
    boom: bool


@lru_cache(maxsize=4096)
def _gist(effects: tuple[Effect, ...]) -> _Gist:
    def total(what: str, at_council: bool = False) -> int:
        return sum(effect.by for effect in effects if effect.what == what and bool(effect.at) == at_council)

    words = [effect.what for effect in effects]
    return _Gist(total("power"), total("level"), total("power", True), "withdraw" in words, "boom" in words)


@lru_cache(maxsize=4096)
def _odds(level: int | None) -> float:
    return winning_faces(level or 0) / len(DIE)


@lru_cache(maxsize=4096)
def _weight(power: int, level: int) -> float:
    """A lead in power counts most, and a high level protects it."""
    return exp(max(min(power, 99), -99) + 0.1 * min(max(level, 0), 6))


class _Race:
    """A guess at the votes that one district will bring a player."""

    def __init__(self, table: State, player: str, district: int) -> None:
        self.player, self.council = player, table.lines[COUNCIL][district - 1]
        self.field = {
            owner: c
            for owner, line in table.lines.items()
            if owner != COUNCIL and not (c := line[district - 1]).withdrawn
        }
        self.weights = {owner: _weight(c.power, c.level or 0) for owner, c in self.field.items()}
        self.total = sum(self.weights.values())
        self.now = self.after(player, _gist(()))

    def after(self, owner: str, gist: _Gist) -> float:
        if self.player not in self.field or owner not in self.field:
            return 0
        hit, is_mine = self.field[owner], owner == self.player
        weight = 0 if gist.withdraws else _weight(hit.power + gist.power, (hit.level or 0) + gist.level)
        mine = weight if is_mine else self.weights[self.player]
        share = mine and mine / max(self.total - self.weights[owner] + weight, mine)
        takes_council = self.field[self.player].power + gist.power * is_mine >= self.council.power + gist.council
        return share * (2 if takes_council else 1 + _odds(self.council.level))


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
        race = _Race(table, me, table.play.target.district)
        return Clarify(TURN_UP if race.after(me, _gist(table.play.card.effects)) < race.now else NO_CONFERENCE)
    rivals = sorted(
        (target for target in sight.targets if target.player != me), key=lambda target: -table.at(target).power
    )
    targets = [target for target in sight.targets if target.player == me] + rivals[:2]
    races = {district: _Race(table, me, district) for district in {target.district for target in targets}}
    gists = [(card, _gist(card.effects)) for card in sight.news]
    best, choice = 0.003, None
    for target in targets:
        race, lands = races[target.district], _odds(table.at(target).level)
        lands *= 1 if target.player == me else 1 - lands
        for card, gist in gists if lands else ():
            # A boom ends the turn, so it waits for the other cards.
            value = lands * (race.after(target.player, gist) - race.now) / (3 if gist.boom and gists[1:] else 1)
            if value > best:
                best, choice = value, (target, card)
    return News(me, choice[0], TURN_UP, card=choice[1]) if choice else Pass(me)


BOTS = {"greedy": greedy, "random": at_random}
