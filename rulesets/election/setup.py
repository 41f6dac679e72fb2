"""E1 to E3: districts, deals and lines."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from rulesets.election.actions import Deal, Districts, New, Order, Place
from rulesets.election.cards import COUNCIL, HAND, Card, is_same
from rulesets.election.state import PLAYERS, State, Step, Turn, stand
from rulesets.errors import Illegal
from rulesets.game import Event, changed, check_present, check_seated, check_table_size
from rulesets.switches import Rules
from rulesets.words import fold

_OPTIONAL = ("level", "party", "share", "name")


def new_game(players: tuple[str, ...], rules: Rules) -> New:
    return New(players, players[0], rules)


def start(new: New) -> Step:
    check_table_size(len(new.players), PLAYERS)
    first = new.players.index(new.youngest)
    order = new.players[first:] + new.players[:first]
    state = State(new.players, order, new.rules, lines={}, deals={}, dice={}, turn=Turn())
    return state, [Event("order", "E4", {"players": order})]


def reseat(state: State, action: Order, strict: bool) -> Step:
    """E4: the youngest starts, and play goes clockwise."""
    for player in action.players:
        check_seated(player, state.seats)
    absent = [player for player in state.seats if player not in action.players and player not in state.left]
    if absent:
        raise Illegal("player_count", "E4", "Name every player, youngest first. Missing: {players}.", players=absent)
    if strict and (state.played or state.races):
        raise Illegal("wrong_phase", "E4", "The seats are fixed once a card is played. Use `amend 1` to mend them.")
    seats = action.players + tuple(player for player in state.left if player not in action.players)
    return changed(state, seats=seats, order=seats, turn=Turn()), [Event("order", "E4", {"players": action.players})]


def lay_districts(state: State, action: Districts, strict: bool) -> Step:
    """E1: six council cards, of six different cities."""
    if COUNCIL in state.lines:
        raise Illegal(
            "already_entered", "E1", "The districts are laid already. Find the entry in `log`, and `amend` it."
        )
    cities = [str(card.name) for card in action.cards]
    for n, city in enumerate(cities):
        if fold(city) in map(fold, cities[:n]):
            raise Illegal("same_city", "E1", "{city} is there twice. The six cities must differ.", city=city)
    state = changed(state, lines={**state.lines, COUNCIL: tuple(map(stand, action.cards))})
    return start_campaign(state, [Event("districts", "E1", {"cities": cities})])


def deal(state: State, action: Deal, strict: bool) -> Step:
    """E2: one red card, two blue and three yellow."""
    _check_hand(state, action.player, action.cards, strict)
    if action.player in state.deals:
        raise Illegal(
            "already_entered",
            "E2",
            "{player}'s deal is in already. Find the entry in `log`, and `amend` it.",
            player=action.player,
        )
    state = changed(state, deals={**state.deals, action.player: action.cards})
    return state, [Event("dealt", "E2", {"player": action.player})]


def place(state: State, action: Place, strict: bool) -> Step:
    """E3: one card in each district."""
    _check_hand(state, action.player, action.cards, strict)
    cards = action.cards
    if action.player in state.deals:
        matched = _match_deal(cards, state.deals[action.player])
        if strict and not matched:
            raise Illegal(
                "not_dealt",
                "E3",
                "Those are not the cards dealt. {player} was dealt: {cards}.",
                player=action.player,
                cards=" ".join(map(str, state.deals[action.player])),
            )
        cards = matched or cards
    state = changed(state, lines={**state.lines, action.player: tuple(map(stand, cards))})
    return start_campaign(state, [Event("placed", "E3", {"player": action.player})])


def start_campaign(state: State, events: list[Event]) -> Step:
    """E3: the cards are turned up once everyone has laid theirs."""
    if state.round or any(owner not in state.lines and owner not in state.left for owner in (COUNCIL, *state.seats)):
        return state, events
    return changed(state, round=1), [*events, Event("round", "E4", {"round": 1, "city": state.city(1)})]


def _check_hand(state: State, player: str, cards: Sequence[Card], strict: bool) -> None:
    check_present(player, state.seats, state.left, "E13")
    if player in state.lines:
        raise Illegal(
            "already_entered",
            "E3",
            "{player}'s line is laid already. Find the entry in `log`, and `amend` it.",
            player=player,
        )
    if strict and (colours := Counter(card.colour for card in cards)) != HAND:
        raise Illegal(
            "wrong_colours",
            "E2",
            "A player has 1 red, 2 blue and 3 yellow cards, not {red} red, {blue} blue and {yellow} yellow.",
            **{colour: colours[colour] for colour in HAND},
        )


def _could_be(card: Card, dealt: Card) -> bool:
    if (card.colour, card.power) != (dealt.colour, dealt.power):
        return False
    pairs = ((getattr(card, key), getattr(dealt, key)) for key in _OPTIONAL)
    return all(one is None or other is None or is_same(one, other) for one, other in pairs)


def _match_deal(cards: tuple[Card, ...], dealt: tuple[Card, ...]) -> tuple[Card, ...] | None:
    """The cards laid, with what the deal adds to them. A value that two matchings dispute stays unknown."""
    if Counter(cards) == Counter(dealt):
        return cards
    matchings = [order for order in permutations(dealt) if all(map(_could_be, cards, order))]
    if not matchings:
        return None
    laid = []
    for card, options in zip(cards, zip(*matchings, strict=True), strict=True):
        known = {key: {getattr(option, key) for option in options} for key in _OPTIONAL if getattr(card, key) is None}
        laid.append(changed(card, **{key: values.pop() for key, values in known.items() if len(values) == 1}))
    return tuple(laid)
