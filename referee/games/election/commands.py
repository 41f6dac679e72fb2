"""The commands of War of Election."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

import click

from referee.command.answer import Answer
from referee.command.declaration import Family, many, number, rule_option, why_option
from referee.command.session import Session
from referee.views import election as view
from rulesets.dealing import not_dealt
from rulesets.election import actions, notation
from rulesets.election.campaign import check_campaign
from rulesets.election.cards import Card, NewsCard, Target
from rulesets.election.count import elect, field_of, take_council
from rulesets.election.state import State, line, stand
from rulesets.election.switches import parse_switches
from rulesets.errors import N_, Illegal, Text, Unreadable
from rulesets.game import changed
from rulesets.packs import find_card
from rulesets.words import LARGEST_NUMBER, fold, parse_players, parse_remark, pick_player, split

P = TypeVar("P", Card, NewsCard)

commands = Family("election")
commands.shorthands = {"n": "news", "c": "clarify", "e": "effect"}


def _six_cards(
    session: Session, words: tuple[str, ...], dealt: Sequence[Card] = (), *, green: bool = False
) -> tuple[Card, ...]:
    known = cache(lambda: [*session.known(), *dealt])
    cards = notation.check_six(tuple(notation.find_character(word, known, green=green) for word in words))
    session.library.remember(
        "election", (card for word, card in zip(words, cards, strict=True) if card.name and ":" in fold(word))
    )
    return cards


def _news_card(session: Session, word: str, effects: Sequence[str]) -> NewsCard:
    card, is_new = notation.parse_news_card(word, effects, session.known)
    session.library.remember("election", [card] * is_new)
    return card


def _in_hand(state: State, hand: Sequence[P], word: str, kind: type[P]) -> P:
    """A dealt card by name. Failing the hand, the stock is tried, so that no message shows the hand."""
    assert state.dealt
    with suppress(Unreadable):
        return find_card(word, Text("known card"), hand)
    return find_card(word, Text("known card"), (card for card in state.dealt.cards if isinstance(card, kind)))


@commands.new(
    N_("Start a game, with the players in clockwise order."),
    "election new Ann Bob Cy --youngest Bob",
    "election new Ann Bob Cy --deal --bot Bob --bot Cy",
)
@many("players", "PLAYER")
@click.option("--youngest", metavar="PLAYER", help=N_("Who starts each round (default the first)."))
@rule_option
def new(session: Session, players: tuple[str, ...], youngest: str | None, switches: tuple[str, ...]) -> actions.New:
    seats = parse_players(players)
    return actions.New(seats, seats[0] if youngest is None else pick_player(youngest, seats), parse_switches(switches))


@commands.play("order", N_("Give the seats again, youngest first, until the first play."), "election order Cy Ann Bob")
@many("players", "PLAYER")
def order(session: Session, state: State, players: tuple[str, ...]) -> actions.Order:
    return actions.Order(parse_players(pick_player(player, state.seats) for player in players))


@commands.play(
    "districts",
    N_("Lay the six council cards, from the top.\nA COUNCIL is CITY:POWER:LEVEL."),
    "election districts 台北:6:4 新北:7:5 桃園:6:6 台中:5:3 台南:8:2 高雄:8:3",
)
@many("cards", "COUNCIL×6")
def districts(session: Session, state: State, cards: tuple[str, ...]) -> actions.Districts:
    return actions.Districts(_six_cards(session, cards, green=True))


@commands.play(
    "deal",
    N_("Record a player's deal, which `place` must then match (optional)."),
    "election deal Ann r:9 b:6 b:5 y:3 y:3 y:2",
)
@click.argument("player")
@many("cards", "CARD×6")
def deal(session: Session, state: State, player: str, cards: tuple[str, ...]) -> actions.Deal:
    return actions.Deal(pick_player(player, state.seats), _six_cards(session, cards))


@commands.play(
    "place",
    N_(
        "Lay a player's cards in districts 1 to 6.\n"
        "A CARD is COLOUR:POWER:LEVEL:PARTY:SHARE:NAME. All after the power may be left out or empty, "
        "and is asked for if it comes to matter. An independent's party is - or none. "
        "A named card is remembered, and its name is enough from then on."
    ),
    "election place Ann red:9:5:Sun:51.6:Lin b:6 b:5::Moon y:3 y:3 y:2",
)
@click.argument("player")
@many("cards", "CARD×6")
def place(session: Session, state: State, player: str, cards: tuple[str, ...]) -> actions.Place:
    name = pick_player(player, state.seats)
    if state.dealt:
        from rulesets.election.dealt import characters

        hand = state.dealt.held(characters(name)) or state.dealt.held(line(name))
        numbered = {str(n): card for n, card in enumerate(hand, 1)}
        laid = (numbered.get(fold(word)) or _in_hand(state, hand, split(word, ":", 5)[-1], Card) for word in cards)
        return actions.Place(name, notation.check_six(tuple(laid)))
    return actions.Place(name, _six_cards(session, cards, state.deals.get(name, ())))


@commands.play("draw", N_("Record that a player refills their hand (optional)."), "election draw Ann")
@click.argument("player")
def draw(session: Session, state: State, player: str) -> actions.Draw:
    return actions.Draw(pick_player(player, state.seats))


@commands.play(
    "news",
    N_(
        "Play a news card on a candidate (short: n).\n"
        "TARGET is a player, for their candidate in this round's district, or PLAYER/DISTRICT. The first die is the "
        "wind judgment and the second the press conference; an effect with no second die means that none was held. "
        "What is left out is asked for next. Nobody types a pass: naming a later player ends the turns before theirs. "
        "A dealt game takes a card from the hand, and no dice."
    ),
    "election news Ann Bob 5",
    "election news Ann Bob 5 2 power-2 boom",
    "election news Ann Bob --card Gaffe",
)
@click.argument("player")
@click.argument("target")
@click.argument("die", metavar="DIE|CARD", required=False)
@many("rest", "[DIE] [EFFECT]", required=False)
@click.option(
    "--card",
    "--save",
    "card",
    metavar="NAME",
    help=N_("A known card, whose effect follows by itself. With effects typed, it is remembered."),
)
def news(
    session: Session, state: State, player: str, target: str, die: str | None, rest: tuple[str, ...], card: str | None
) -> actions.News:
    # Before round 1 any district will do, since the rules then say what is missing.
    who, aim = pick_player(player, state.seats), notation.parse_target(state, target, state.round or 1)
    if state.dealt:
        if rest or (card is None) == (die is None) or fold(die or "").isdigit():
            raise Unreadable(
                "usage", "In a dealt game, name the card and leave out the dice: `news PLAYER TARGET CARD`."
            )
        return actions.News(
            who, aim, actions.TURN_UP, card=_in_hand(state, state.dealt.held(who), card or die or "", NewsCard)
        )
    if die is None:
        raise Unreadable("usage", "The die of the wind judgment is missing, as in `news Ann Bob 5`.")
    conference, effects = notation.split_play(rest)
    if card is None:
        return actions.News(who, aim, notation.parse_die(die), conference, notation.parse_effects(state, effects))
    return actions.News(who, aim, notation.parse_die(die), conference, card=_news_card(session, card, effects))


@commands.play(
    "clarify",
    N_("Give the die of the press conference, or no (short: c).\nIn a dealt game, `clarify` alone holds one."),
    "election clarify 3",
    "election clarify no",
)
@click.argument("die", metavar="DIE|no", default="yes")
@many("effects", "EFFECT", required=False)
def clarify(session: Session, state: State, die: str, effects: tuple[str, ...]) -> actions.Clarify:
    if die == "yes" and not state.dealt:
        raise Unreadable("usage", "Type the press conference's die, or `clarify no`.")
    return actions.Clarify(
        notation.parse_conference(die, dealt=bool(state.dealt)), notation.parse_effects(state, effects)
    )


@commands.play(
    "effect",
    N_(
        "Enter what the card says (short: e).\n"
        "An EFFECT is withdraw, return, power+N, power-N, power=N, the same for level, party=NAME, share=N, "
        "swap=TARGET, draw+N, boom or none. It acts on the card's target, or on another after an attached @. "
        "Straight after `news`, it means that no press conference was held."
    ),
    "election effect power-2 boom",
    "election effect power-1@Cy/4 level+1@council/2",
)
@many("effects", "EFFECT")
@click.option("--save", metavar="NAME", help=N_("Remember the card, for --card."))
def effect(session: Session, state: State, effects: tuple[str, ...], save: str | None) -> actions.Effects:
    if save is not None:
        _news_card(session, save, effects)
    return actions.Effects(notation.parse_effects(state, effects))


@commands.play(
    "discard", N_("Discard news cards and end the turn, in a dealt game."), "election discard Ann Gaffe Rally"
)
@click.argument("player")
@many("card", "CARD")
def discard(session: Session, state: State, player: str, card: tuple[str, ...]) -> actions.Discard:
    if not state.dealt:
        raise not_dealt()
    name = pick_player(player, state.seats)
    return actions.Discard(name, tuple(_in_hand(state, state.dealt.held(name), word, NewsCard).name for word in card))


@commands.play("round", N_("Go on to the next round, or forward to round N."), "election round", "election round 6")
@click.argument("n", required=False, callback=number(1))
def next_round(session: Session, state: State, n: int | None) -> actions.Round:
    return actions.Round(n or state.round + 1)


@commands.play(
    "count",
    N_(
        "Count the votes, from round 6.\n"
        "It counts as far as it can, says what it awaits, and goes on when called again. "
        "A bare die goes to the next district that needs one."
    ),
    "election count",
    "election count 4 6=2",
)
@many("dice", "DIE|DISTRICT=DIE", required=False)
def count(session: Session, state: State, dice: tuple[str, ...]) -> actions.Count:
    return notation.parse_count(state, dice)


@commands.play(
    "fill",
    N_("Give a printed level, party or share that was left out."),
    "election fill Bob/3 party=Sun share=48.2",
    "election fill Cy level=4",
)
@click.argument("target")
@many("values", "KEY=VALUE")
def fill(session: Session, state: State, target: str, values: tuple[str, ...]) -> actions.Fill:
    action = notation.parse_fill(state, target, values)
    if (card := state.at(action.target).card).name:
        session.library.remember("election", [changed(card, **{value.what: value.to for value in action.values})])
    return action


@commands.play(
    "adjust",
    N_("Make the referee's own correction, at any time."),
    "election adjust Bob/3 power+1 --why 'misread card'",
)
@click.argument("target")
@many("effects", "EFFECT")
@why_option
def adjust(session: Session, state: State, target: str, effects: tuple[str, ...], why: str) -> actions.Adjust:
    return actions.Adjust(
        notation.parse_target(state, target), notation.parse_effects(state, effects), parse_remark([why])
    )


@commands.answer("candidates", N_("Show one district's cards in full (default this round's)."), "election candidates 3")
@click.argument("district", required=False, callback=number(1, 6))
def candidates(session: Session, district: int | None) -> Answer:
    from referee.games.election.board import district_answer

    state = session.game("election").position.state
    return district_answer(state, district or state.round or 1)


@commands.answer(
    "odds",
    N_("Give exact chances: of each council and title, and that a play lands."),
    "election odds",
    "election odds Bob",
)
@click.argument("target", required=False)
def odds(session: Session, target: str | None) -> Answer:
    from referee.games.election.odds import odds_answer

    state: State = session.live_state("election")
    if not state.round:
        check_campaign(state)
    standing = [
        Target(player, state.round)
        for player, candidate in field_of(state, state.round).items()
        if not candidate.withdrawn
    ]
    targets = [] if state.races else standing
    return odds_answer(
        state, targets if target is None else [notation.parse_target(state, target)], with_count=target is None
    )


@commands.answer(
    "wind",
    N_("Make a wind judgment, or give its odds. No game is needed."),
    "election wind 4 5",
    "election wind 4",
    raw=True,
)
@click.argument("level", callback=number(-LARGEST_NUMBER))
@click.argument("die", required=False, callback=number(1, 6))
def wind(session: Session, level: int, die: int | None) -> Answer:
    return view.wind_answer(level, die)


@commands.answer(
    "tally",
    N_("Count one district. No game is needed."),
    "election tally r:9:5:Sun:51.6 r:9:4:Moon:48 b:6 --council Taipei:10:4 --die 5",
)
@many("cards", "CARD")
@click.option("--council", metavar="COUNCIL", help=N_("The district's council card, as CITY:POWER:LEVEL."))
@click.option("--die", metavar="N", callback=number(1, 6), help=N_("The die of the council's wind judgment."))
@rule_option
def tally(
    session: Session, cards: tuple[str, ...], council: str | None, die: int | None, switches: tuple[str, ...]
) -> Answer:
    rules = parse_switches(switches)
    known = cache(lambda: session.library.cards("election") if session.database.exists else [])
    field = {f"#{n}": stand(notation.find_character(card, known)) for n, card in enumerate(cards, 1)}
    race = elect(field, rules)
    if council is not None:
        race = take_council(race, field, stand(notation.find_character(council, known, green=True)), die, rules)
    if race.missing and (die or not race.needs_die):
        needed = [Text("the {key} of {card}", key=Text(view.KEYS[key]), card=owner) for owner, key in race.missing]
        raise Illegal(
            "missing_value",
            "E11" if race.winner else "E10",
            "The count needs {needed}. Type it on the card.",
            needed=needed,
        )
    return view.tally_answer(race, council is not None, die)
