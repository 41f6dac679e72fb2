"""E1 to E3: districts, deals and lines."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import TypeVar

from attrs import evolve

from rulesets.election.actions import Deal, Districts, New, Order, Place
from rulesets.election.cards import COUNCIL, HAND, Character
from rulesets.election.events import ElectionEvent
from rulesets.election.state import PLAYERS, State, Step, Turn, stand
from rulesets.election.switches import SWITCHES, ElectionRules
from rulesets.errors import RuleError
from rulesets.game import Action
from rulesets.seats import check_present, check_seated, check_table_size
from rulesets.switches import in_force
from rulesets.words import fold

Value = TypeVar("Value")


def new_game(players: tuple[str, ...], rules: ElectionRules) -> New:
    return New(players, players[0], rules)


def start(new: Action, version: int) -> Step:
    assert isinstance(new, New)
    check_table_size(len(new.players), PLAYERS)
    youngest = new.players.index(new.youngest)
    order = new.players[youngest:] + new.players[:youngest]
    rules = in_force(new.rules, SWITCHES)
    state = State(version, seats=new.players, order=order, rules=rules, lines={}, deals={}, dice={}, turn=Turn())
    state = state._replace(turn=state.new_turn())
    return state, [{"kind": "order", "rule": "E4", "players": order}]


def reseat(state: State, action: Order, strict: bool) -> Step:
    """E4: the youngest starts, and play goes clockwise."""
    for player in action.players:
        check_seated(player, state.seats)
    absent = [player for player in state.seats if player not in action.players and player not in state.left]
    if absent:
        raise RuleError("player_count", "E4", "Name every player, youngest first. Missing: {players}.", players=absent)
    if strict and (state.played or state.races):
        raise RuleError("wrong_phase", "E4", "The seats are fixed once a card is played. Use `amend 1` to mend them.")
    seats = action.players + tuple(player for player in state.left if player not in action.players)
    order = state._replace(order=seats, round=1).order_in(max(state.round, 1))
    state = state._replace(seats=seats, order=order, turn=state.new_turn())
    named = tuple(player for player in order if player in action.players)
    return state, [{"kind": "order", "rule": "E4", "players": named}]


def lay_districts(state: State, action: Districts) -> Step:
    """E1: six council cards are laid, of six different cities."""
    if COUNCIL in state.lines:
        raise RuleError(
            "already_entered", "E1", "The districts are laid already. Find the entry in `log`, and `amend` it."
        )
    cities = [str(card.name) for card in action.cards]
    seen = set()
    for city in cities:
        if fold(city) in seen:
            raise RuleError("same_city", "E1", "{city} is there twice. The six cities must differ.", city=city)
        seen.add(fold(city))
    state = state.with_line(COUNCIL, tuple(map(stand, action.cards)))
    return start_campaign(state, {"kind": "districts", "rule": "E1", "cities": cities})


def deal(state: State, action: Deal, strict: bool) -> Step:
    """E2: a player is dealt one red card, two blue and three yellow."""
    _check_hand(state, action.player, action.cards, strict)
    if action.player in state.deals:
        raise RuleError(
            "already_entered",
            "E2",
            "{player}'s deal is in already. Find the entry in `log`, and `amend` it.",
            player=action.player,
        )
    state = state._replace(deals={**state.deals, action.player: action.cards})
    return state, [{"kind": "dealt", "rule": "E2", "player": action.player}]


def place(state: State, action: Place, strict: bool) -> Step:
    """E3: a player lays one card in each district."""
    _check_hand(state, action.player, action.cards, strict)
    cards = action.cards
    if action.player in state.deals:
        matched = _match_deal(cards, state.deals[action.player])
        if strict and not matched:
            raise RuleError(
                "not_dealt",
                "E3",
                "Those are not the cards dealt. {player} was dealt: {cards}.",
                player=action.player,
                cards=" ".join(map(str, state.deals[action.player])),
            )
        cards = matched or cards
    state = state.with_line(action.player, tuple(map(stand, cards)))
    return start_campaign(state, {"kind": "placed", "rule": "E3", "player": action.player})


def start_campaign(state: State, latest: ElectionEvent) -> Step:
    """E3: the cards are turned up if, after the latest event, everyone has laid theirs."""
    is_all_laid = all(owner in state.lines or owner in state.left for owner in (COUNCIL, *state.seats))
    if state.round or not is_all_laid:
        return state, [latest]
    state, started = first_round(state)
    return state, [latest, *started]


def first_round(state: State) -> Step:
    return state._replace(round=1), [{"kind": "round", "rule": "E4", "round": 1, "city": state.city(1)}]


def laid_already(player: str) -> RuleError:
    return RuleError(
        "already_entered",
        "E3",
        "{player}'s line is laid already. Find the entry in `log`, and `amend` it.",
        player=player,
    )


def _check_hand(state: State, player: str, cards: Sequence[Character], strict: bool) -> None:
    check_present(player, state.seats, state.left, "E13")
    if player in state.lines:
        raise laid_already(player)
    if not strict:
        return
    colours = Counter(card.colour for card in cards)
    if colours != HAND:
        raise RuleError(
            "wrong_colours",
            "E2",
            "A player has 1 red, 2 blue and 3 yellow cards, not {red} red, {blue} blue and {yellow} yellow.",
            red=colours["red"],
            blue=colours["blue"],
            yellow=colours["yellow"],
        )


def _match_deal(cards: tuple[Character, ...], dealt: tuple[Character, ...]) -> tuple[Character, ...] | None:
    """Return the cards laid, with the values that the deal adds, or None if they cannot be the cards dealt."""
    if Counter(cards) == Counter(dealt):
        return cards
    matchings = [order for order in permutations(dealt) if all(map(Character.could_be, cards, order))]
    if not matchings:
        return None
    return tuple(_completed(card, [order[n] for order in matchings]) for n, card in enumerate(cards))


def _completed(card: Character, options: Sequence[Character]) -> Character:
    """Give a typed card each missing value on which all the dealt cards that it could be agree."""
    return evolve(
        card,
        level=_certain(card.level, {option.level for option in options}),
        party=_certain(card.party, {option.party for option in options}),
        share=_certain(card.share, {option.share for option in options}),
        name=_certain(card.name, {option.name for option in options}),
    )


def _certain(typed: Value | None, options: set[Value | None]) -> Value | None:
    if typed is None and len(options) == 1:
        return options.pop()
    return typed
