"""The greedy bot's estimates of a district and of a news card. `odds.py` has the exact chances."""

from functools import lru_cache
from math import exp, fsum
from operator import itemgetter
from typing import NamedTuple

from rulesets.effects.structure import plain_effects
from rulesets.effects.values import Question, Values
from rulesets.election.cards import COUNCIL, DIE, CardWord, are_simple
from rulesets.election.effects.groups import Aim
from rulesets.election.effects.lapses import as_counted
from rulesets.election.effects.playing import land, reach
from rulesets.election.state import Candidate, State
from rulesets.election.wind import winning_faces
from rulesets.errors import RuleError


class CardSummary(NamedTuple):
    """What a card does, as a player sees it at a glance."""

    power: int = 0
    level: int = 0
    council_power: int = 0
    withdraws: bool = False
    boom: bool = False
    is_simple: bool = True  # If this is false, the other fields say too little, and the card must be tried out.
    # A card is weighed on its player's candidate, or on a rival's, only if it could gain anything there.
    may_help_own: bool = False
    may_hurt_rival: bool = False


_NOTHING = CardSummary()


@lru_cache(maxsize=4096)
def summarize(words: tuple[CardWord, ...]) -> CardSummary:
    effects = plain_effects(words)
    on_target = [effect for effect in effects if not effect.at]
    on_council = [effect for effect in effects if effect.at]
    summary = CardSummary(
        power=sum(effect.by for effect in on_target if effect.what == "power"),
        level=sum(effect.by for effect in on_target if effect.what == "level"),
        council_power=sum(effect.by for effect in on_council if effect.what == "power"),
        withdraws=any(effect.what == "withdraw" for effect in effects),
        boom=any(effect.what == "boom" for effect in effects),
        is_simple=are_simple(words),
    )
    may_gain_anywhere = not summary.is_simple or summary.council_power < 0
    return summary._replace(
        may_help_own=may_gain_anywhere or summary.power > 0 or summary.level > 0,
        may_hurt_rival=may_gain_anywhere or summary.power < 0 or summary.level < 0 or summary.withdraws,
    )


@lru_cache(maxsize=4096)
def wind_chance(level: int | None) -> float:
    return winning_faces(level or 0) / len(DIE)


def landing_chance(candidate: Candidate, *, is_own: bool) -> float:
    """Return the chance that a card lands with a fair die, if a rival always holds a press conference."""
    wind = wind_chance(candidate.level)
    return wind if is_own or candidate.has("silent") else wind * (1 - wind)


@lru_cache(maxsize=4096)
def _weight(power: int, level: int) -> float:
    """A lead in power counts most, and a high level protects it."""
    power = min(max(power, -99), 99)  # The limits keep `exp` from overflowing.
    level = min(max(level, 0), 6)
    return exp(power + 0.1 * level)


class Prospects:
    """The votes that one district may bring a player. Their chance of the seat is their part of all the weights."""

    def __init__(self, state: State, player: str, district: int) -> None:
        self.player = player
        council = state.council(district)
        self.council_power = council.power
        self.wind = wind_chance(council.level)
        self.standing: dict[str, tuple[int, int, float]] = {}  # Each has a power, a level and a weight.
        for owner, line in state.lines.items():
            candidate = line[district - 1]
            if owner != COUNCIL and not candidate.withdrawn:
                power, level = candidate.power, candidate.level or 0
                self.standing[owner] = power, level, _weight(power, level)
        self.total = fsum(map(itemgetter(2), self.standing.values()))
        self.now = self.after(player, _NOTHING)

    def after(self, owner: str, summary: CardSummary) -> float:
        """Return the votes to expect once a card has landed on this owner's candidate."""
        if self.player not in self.standing or owner not in self.standing:
            return 0
        power, level, old_weight = self.standing[owner]
        power += summary.power
        weight = 0 if summary.withdraws else _weight(power, level + summary.level)
        total = self.total - old_weight + weight
        if owner != self.player:
            power, level, weight = self.standing[self.player]
        if not weight:
            return 0
        seat_chance = weight / total if total > weight else 1.0  # Rounding can leave the total too small.
        if power >= self.council_power + summary.council_power:
            return seat_chance * 2
        return seat_chance * (1 + self.wind)


def _middling(question: Question) -> str:
    return question.answers[(len(question.answers) - 1) // 2] if question.answers else "1"


def tried(state: State, aim: Aim, effects: tuple[CardWord, ...]) -> State:
    """Guess the table after a card lands. A blank gets a middling value, and what is likely to come happens at once."""
    try:
        with Values(choose=_middling):
            after, _events = land(state, aim, effects)
            laid = after.waiting[len(state.waiting) :]
            if laid:
                after = after._replace(waiting=laid)
                after, _events = reach(after, "round")
                after, _events = reach(after, "count")
                after, _events = reach(after, "elected", aim.target)
    except RuleError:  # A number would pass its limit.
        return state
    return after


def gain_if_landed(state: State, player: str, aim: Aim, effects: tuple[CardWord, ...]) -> float:
    """Return the votes that a player gains in the target's district if a card lands."""
    after = tried(state, aim, effects)
    district = aim.target.district
    here = Prospects(as_counted(after), player, district).now - Prospects(as_counted(state), player, district).now
    return here + lead_in_extra_votes(after, player) - lead_in_extra_votes(state, player)


def lead_in_extra_votes(state: State, player: str) -> float:
    """Return the votes that effects have given the player, less the mean of those given to their rivals."""
    rivals = sum(n for other, n in state.extra_votes.items() if other != player)
    return state.extra_votes.get(player, 0) - rivals / (len(state.seats) - 1)
