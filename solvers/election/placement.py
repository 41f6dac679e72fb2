"""The expert places its characters by dealing its rivals lines from the rest of the pack, and trying each card."""

from itertools import permutations
from math import fsum
from random import Random

from rulesets.election.actions import Place
from rulesets.election.cards import DISTRICTS, HAND, Character
from rulesets.election.dealt.observation import Observation
from rulesets.election.state import Candidate, stand
from solvers.election.bots import at_random, greedy
from solvers.election.forecast import DIGITS, NO_CHANCE, forecast, still_to_play
from solvers.rng import shuffled

_DEALS = 9
_NOISE = 0.15  # Without this much noise in the votes, experts would all place alike and be easy to foresee.

Lines = dict[str, list[Candidate]]


def best_line(observation: Observation) -> tuple[Character, ...]:
    state = observation.state
    seen = [observation.player, *observation.characters, *(state.council(district).card for district in DISTRICTS)]
    rng = Random(" ".join(map(str, seen)))
    deals = [_rival_lines(observation, rng, is_greedy=n % 3 > 0) for n in range(_DEALS)]
    votes = [
        [_votes(observation, card, district, deals) + _NOISE * rng.random() for card in observation.characters]
        for district in DISTRICTS
    ]

    def total(order: tuple[int, ...]) -> float:
        return round(fsum([by_card[n] for by_card, n in zip(votes, order, strict=True)]), DIGITS)

    best = max(permutations(range(len(observation.characters))), key=total)
    return tuple(observation.characters[n] for n in best)


def _rival_lines(observation: Observation, rng: Random, *, is_greedy: bool) -> Lines:
    unseen = [card for card in observation.pack if isinstance(card, Character)]
    for card in observation.characters:
        unseen.remove(card)
    stacks = {colour: shuffled(rng, (card for card in unseen if card.colour == colour)) for colour in HAND}
    bot = greedy if is_greedy else at_random
    lines = {}
    for rival in observation.state.seats:
        if rival != observation.player and rival not in observation.state.left:
            hand = [stacks[colour].pop() for colour, n in HAND.items() for _card in range(n)]
            laid = bot(observation._replace(player=rival, characters=hand), rng)
            assert isinstance(laid, Place)
            lines[rival] = [stand(card) for card in laid.cards]
    return lines


def _votes(observation: Observation, card: Character, district: int, deals: list[Lines]) -> float:
    """Return the votes that the card would bring in the district, on average over the deals."""
    state = observation.state
    own = {observation.player: stand(card)}
    to_play = still_to_play(state, district)
    total = 0.0
    for lines in deals:
        field = own | {rival: line[district - 1] for rival, line in lines.items()}
        total += forecast(field, state.council(district), to_play, state.rules).get(observation.player, NO_CHANCE).votes
    return total / len(deals)
