"""A dealt War of Election. This moves the cards and turns up the dice; the rulings are those of a physical game."""

from collections import Counter
from typing import NamedTuple

from rulesets.dealing import Dealer, Dealt, Pass, check_dealer, not_by_hand, too_few
from rulesets.election import actions, campaign, count, setup
from rulesets.election.actions import NO_CONFERENCE, TURN_UP
from rulesets.election.cards import COUNCIL, DISTRICTS, HAND, Card, NewsCard, Target
from rulesets.election.rules import physical_step
from rulesets.election.state import NEWS_HAND, ROUNDS, State, Step, Turn, line
from rulesets.errors import Illegal, Text
from rulesets.game import Action, Event, Leave, changed, check_present

BOX, COUNCILS, DECK, DISCARDS, IN_PLAY = "/box", "/councils", "/deck", "/discards", "/play"
# A player's name is the pile of their news cards.


def characters(player: str) -> str:
    return f"{player}/characters"


def _dealt(state: State) -> Dealt:
    assert state.dealt
    return state.dealt


def _check_pack(cards: tuple[Card | NewsCard, ...], players: int) -> None:
    for card in cards:
        values = (
            (card.die,)
            if isinstance(card, NewsCard)
            else (card.level,)
            if card.colour == "green"
            else (card.level, card.party, card.share)
        )
        if None in values:
            raise too_few(Text("every value of every card, and {card} lacks one", card=str(card)))
    have = Counter("news" if isinstance(card, NewsCard) else card.colour for card in cards)
    needed = {colour: n * players for colour, n in HAND.items()} | {"green": len(DISTRICTS), "news": 1}
    if any(have[kind] < n for kind, n in needed.items()):
        raise too_few(
            Text("{red} red, {blue} blue, {yellow} yellow and {green} council cards, and some news cards", **needed)
        )


def deal_out(state: State, dealer: Dealer) -> Step:
    """E1 and E2. The news cards start as discards, so that the first draw shuffles them."""
    dealt = _dealt(state)
    dealt, shuffle = dealt.take_shuffle(tuple([n for n, card in enumerate(dealt.cards) if isinstance(card, Card)]))
    check_dealer(state, dealer, setup.start(actions.New(state.seats, state.order[0], state.rules))[0])
    _check_pack(dealt.cards, len(state.seats))
    news = tuple([n for n, card in enumerate(dealt.cards) if isinstance(card, NewsCard)])
    colours: dict[str, list[int]] = {colour: [] for colour in (*HAND, "green")}
    for n in shuffle.order:
        colours[dealt.cards[n].colour].append(n)
    piles = {
        characters(player): tuple([colours[colour].pop() for colour, n in HAND.items() for _ in range(n)])
        for player in state.seats
    }
    piles[COUNCILS] = tuple([colours["green"].pop() for _ in DISTRICTS])
    piles |= {BOX: tuple([n for rest in colours.values() for n in rest]), DISCARDS: news}
    dealt = dealt._replace(piles=piles, dealer=dealer)
    state, events = setup.lay_districts(
        changed(state, dealt=dealt), actions.Districts(tuple(dealt.held(COUNCILS))), True
    )
    return state, [*events, Event("dealt_out", "E2", {})]


def place(state: State, action: actions.Place) -> Step:
    """E3: face down, which is in the dealer's keeping and not yet on the board."""
    dealt, player = _dealt(state), action.player
    check_present(player, state.seats, state.left, "E13")
    if player not in state.unplaced:
        raise Illegal(
            "already_entered",
            "E3",
            "{player}'s line is laid already. Find the entry in `log`, and `amend` it.",
            player=player,
        )
    cards = dealt.find(characters(player), [card.name for card in action.cards], player, "E3")
    return changed(state, dealt=dealt.move(cards, characters(player), line(player))), [
        Event("placed", "E3", {"player": player})
    ]


def turn_up(dealt: Dealt) -> tuple[Dealt, int]:
    """E7: the top card's die. E5: with no card anywhere, a fair die."""
    if not dealt.piles.get(DECK) and not dealt.piles[DISCARDS]:
        dealt, shuffle = dealt.take_shuffle(())
        return dealt, shuffle.die or 1
    dealt = dealt.draw(1, DECK, DISCARDS, DISCARDS)
    return dealt, dealt.cards[dealt.piles[DISCARDS][-1]].die


def _check_turn(state: State, player: str) -> None:
    campaign.check_campaign(state)
    if player != state.in_turn:
        raise Illegal(
            "out_of_turn", "E4", "It is {player}'s turn, which ends with `pass` or `discard`.", player=state.in_turn
        )


def play_news(state: State, action: actions.News, strict: bool) -> Step:
    _check_turn(state, action.player)
    if action.die != TURN_UP or action.conference is not None or not action.card:
        raise not_by_hand()
    dealt = _dealt(state)
    held = dealt.find(action.player, [action.card.name], action.player, "E5")
    dealt, die = turn_up(dealt.move(held, action.player, IN_PLAY))
    card = dealt.cards[held[0]]
    state, events = campaign.play_news(
        changed(state, dealt=dealt), actions.News(action.player, action.target, die, card=card), strict
    )
    return state, [
        Event("played", "E6", {"player": action.player, "card": card.name, "effects": card.effects}),
        *events,
    ]


def clarify(state: State, action: actions.Clarify, strict: bool) -> Step:
    if action.effects or action.die not in (TURN_UP, NO_CONFERENCE):
        raise not_by_hand()
    if action.die == TURN_UP and state.play:
        dealt, die = turn_up(_dealt(state))
        state, action = changed(state, dealt=dealt), actions.Clarify(die)
    return campaign.clarify(state, action, strict)


def end_turn(state: State, player: str, names: tuple[str, ...]) -> Step:
    """E5: discarding is the last part of a turn."""
    _check_turn(state, player)
    dealt = _dealt(state)
    dealt = dealt.move(dealt.find(player, names, player, "E5"), player, DISCARDS)
    return changed(state, dealt=dealt, turn=Turn(state.turn.seat + 1)), [
        Event("turn_ended", "E5", {"player": player, "cards": names})
    ]


def _count(state: State) -> Step:
    dealt, dice = _dealt(state), []
    for district in DISTRICTS:
        if district not in state.dice and count.count_district(state, district).needs_die:
            dealt, die = turn_up(dealt)
            dice.append((district, die))
    return count.count(changed(state, dealt=dealt), actions.Count(tuple(dice)), False)


def _go_on(state: State, events: list[Event]) -> Step:
    """Do all that needs no decision: turn up the lines, draw, start the next round, count."""
    if not state.round:
        if state.unplaced:
            return state, events
        dealt = _dealt(state)
        for player in state.seats:
            if player not in state.left:
                state, started = setup.place(state, actions.Place(player, tuple(dealt.held(line(player)))), False)
        events += started[1:]
    if state.play:
        return state, events
    dealt = _dealt(state)
    for event in events:
        if event.kind == "extra_draw":
            dealt = dealt.draw(event.facts["cards"], DECK, DISCARDS, event.facts["player"])
    if dealt.piles.get(IN_PLAY) or dealt is not state.dealt:
        state = changed(state, dealt=dealt.move_all(IN_PLAY, DISCARDS))
    current = state.in_turn
    if not current and not state.races and state.round < ROUNDS:
        state, started = campaign.next_round(state, actions.Round(state.round + 1), True)
        events, current = events + started, state.in_turn
    if current and not (state.turn.drew and state.order[state.turn.seat] == current):
        dealt = _dealt(state)
        dealt = dealt.draw(NEWS_HAND - len(dealt.piles.get(current, ())), DECK, DISCARDS, current)
        state = changed(state, dealt=dealt, turn=Turn(state.order.index(current), drew=True))
    elif not current and state.phase != "over":
        state, counted = _count(state)
        events = events + counted
    return state, events


def step(state: State, action: Action, strict: bool) -> Step:
    match action:
        case actions.News():
            result = play_news(state, action, strict)
        case actions.Clarify():
            result = clarify(state, action, strict)
        case actions.Discard():
            result = end_turn(state, action.player, action.names)
        case Pass():
            result = end_turn(state, action.player, ())
        case actions.Place():
            result = place(state, action)
        case actions.Draw():  # the dealer has drawn for them already
            _check_turn(state, action.player)
            return state, [Event("drew", "E5", {"player": action.player})]
        case Leave():
            result = physical_step(
                changed(state, dealt=_dealt(state).move_all(action.player, DISCARDS)), action, strict
            )
        case actions.Adjust() | actions.Order():
            result = physical_step(state, action, strict)
        case actions.Round() | actions.Count():  # for its refusal, or to tell the count again
            result = physical_step(state, action, True)
            if state.phase != "over" or action != actions.Count():
                raise not_by_hand()
        case _:
            raise not_by_hand()
    return _go_on(*result)


def waiting(state: State) -> list[str]:
    """Who has a decision to make."""
    if state.play:
        return [state.play.target.player]
    return [player] if (player := state.in_turn) else [] if state.round else state.unplaced


def actor(state: State, action: Action) -> str | None:
    """Whose decision this is."""
    if isinstance(action, actions.Clarify):
        return state.play.target.player if state.play else None
    return None if isinstance(action, Leave) else getattr(action, "player", None)


def ahead(before: State, state: State, action: Action) -> Pass | None:
    """E4: naming a later player or round, or the count, ends the turns before. `before` is when it was typed."""
    current, player = state.in_turn, actor(state, action)
    if not current or state.play:
        return None
    if isinstance(action, actions.Round):
        is_later = state.round < action.number <= ROUNDS
    elif isinstance(action, actions.Count):
        is_later = before.round == ROUNDS and not action.dice
    else:
        is_later = (
            state.round == before.round and player in state.order[state.turn.seat + 1 :] and player not in state.left
        )
    return Pass(current) if is_later else None


def public_words(action: Action) -> list[str] | None:
    """How the log shows an action that has a secret."""
    return ["place", action.player, "…"] if isinstance(action, actions.Place) else None


class Sight(NamedTuple):
    """All that one seat can see, and what it may do."""

    player: str
    table: State  # without the dealer's secrets
    characters: list[Card]  # dealt to them; in the order of the districts once laid
    news: list[NewsCard]
    task: str | None  # place, news or clarify
    targets: list[Target]  # for a news card now


def sight(state: State, player: str) -> Sight:
    dealt, task, targets = _dealt(state), None, []
    if player in waiting(state):
        task = "clarify" if state.play else "news" if state.round else "place"
    if task == "news" and dealt.piles.get(player) and not state.turn.boom and state.turn.plays < state.turn.allowed:
        switch = state.rules["targets"]
        districts = DISTRICTS if switch == "any" else (state.round,)
        targets = [
            Target(owner, n)
            for owner, cards in state.lines.items()
            if owner != COUNCIL
            for n in districts
            if not cards[n - 1].withdrawn
        ]
        if switch == "one" and state.turn.target:
            targets = [target for target in targets if target == state.turn.target]
    mine = [] if state.round else dealt.held(line(player)) or dealt.held(characters(player))
    return Sight(player, changed(state, dealt=None), mine, dealt.held(player), task, targets)
