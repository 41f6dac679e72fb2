"""The commands of War of Election."""

from functools import cache, partial

import click

from referee.framework.answer import Answer
from referee.framework.callers import DESK, DESK_AND_HAND
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import many, rule_option, why_option
from referee.framework.session import Session
from referee.framework.types import PLAYER, Number, offering
from referee.games.election import lookup, parties, remarks
from referee.games.election.completion import CHARACTER, EFFECT, NEWS_CARD, PRINTED_VALUE, TARGET
from rulesets.dealing import not_dealt
from rulesets.effects.structure import is_plain, plain_effects
from rulesets.election import actions, rules
from rulesets.election.campaign import check_campaign
from rulesets.election.cards import CardWord, NewsCard, Target, names
from rulesets.election.count import as_stored
from rulesets.election.notation.cards import find_character
from rulesets.election.notation.dice import parse_conference, parse_count, parse_die, split_play
from rulesets.election.notation.effects import parse_adjustment
from rulesets.election.notation.fills import parse_fill
from rulesets.election.notation.targets import parse_chosen, parse_target
from rulesets.election.state import State
from rulesets.election.switches import parse_switches
from rulesets.errors import N_, InputError
from rulesets.words import LARGEST_NUMBER, fold, parse_players, parse_remark, pick_player

commands = CommandGroup(rules.KIND)

_at_option = click.option("--at", type=PLAYER, metavar="PLAYER", help=N_("The player whom the card's `chosen` means."))
_says_option = click.option("--says", metavar="TEXT", help=N_("The card's printed text, which answers then show."))


@commands.new(
    N_("Start a game, with the players in clockwise order."),
    "election new Ann Bob Cy --youngest Bob",
    "election new Ann Bob Cy --deal --bot Bob --bot Cy",
    chinese="開局 开局",
    has_cards=True,
)
@many("players", "PLAYER")
@click.option("--youngest", metavar="PLAYER", help=N_("Who starts each round (default the first)."))
@rule_option
def new(session: Session, players: tuple[str, ...], youngest: str | None, switches: tuple[str, ...]) -> actions.New:
    seats = parse_players(players)
    first = seats[0] if youngest is None else pick_player(youngest, seats)
    return actions.New(seats, first, parse_switches(switches))


@commands.play(
    "order",
    N_("Give the seats again, youngest first, until the first play."),
    "election order Cy Ann Bob",
    chinese="順序 顺序",
    at=DESK,
)
@many("players", "PLAYER", type=PLAYER)
def order(session: Session, state: State, players: tuple[str, ...]) -> actions.Order:
    return actions.Order(parse_players(pick_player(player, state.seats) for player in players))


@commands.play(
    "districts",
    N_("Lay the six council cards, from the top.\nA COUNCIL is CITY:POWER:LEVEL."),
    "election districts 台北:6:4 新北:7:5 桃園:6:6 台中:5:3 台南:8:2 高雄:8:3",
    chinese="選區 选区",
    at=DESK,
)
@many("cards", "COUNCIL×6", type=CHARACTER)
def districts(session: Session, state: State, cards: tuple[str, ...]) -> actions.Districts:
    return actions.Districts(lookup.six_cards(session, cards, is_council=True))


@commands.play(
    "deal",
    N_("Record a player's deal, which `place` must then match (optional)."),
    "election deal Ann r:9 b:6 b:5 y:3 y:3 y:2",
    chinese="發牌 发牌",
    at=DESK_AND_HAND,
)
@click.argument("player", type=PLAYER)
@many("cards", "CARD×6", type=CHARACTER)
def deal(session: Session, state: State, player: str, cards: tuple[str, ...]) -> actions.Deal:
    name = pick_player(player, state.seats)
    return actions.Deal(name, parties.in_game(session, state, lookup.six_cards(session, cards)))


@commands.play(
    "place",
    N_(
        "Lay a player's cards in districts 1 to 6.\n"
        "A CARD is COLOUR:POWER:LEVEL:PARTY:SHARE:NAME. All after the power may be left out or empty, "
        "and is asked for if it comes to matter. An independent's party is - or none. "
        "A named card is remembered, and its name is enough from then on."
    ),
    "election place Ann red:9:5:Sun:51.6:Lin b:6 b:5::Moon y:3 y:3 y:2",
    chinese="表態參選 布局 佈局 表态参选",
    at=DESK_AND_HAND,
)
@click.argument("player", type=PLAYER)
@many("cards", "CARD×6", type=CHARACTER)
def place(session: Session, state: State, player: str, cards: tuple[str, ...]) -> actions.Place:
    name = pick_player(player, state.seats)
    if state.dealt:
        return actions.Place(name, lookup.dealt_line(state.dealt, name, cards))
    line = lookup.six_cards(session, cards, state.deals.get(name, ()))
    remarks.warn_of_doubles(session, state, name, line)
    return actions.Place(name, parties.in_game(session, state, line))


@commands.play(
    "draw",
    N_("Record that a player refills their hand (optional)."),
    "election draw Ann",
    chinese="抽卡 抽牌",
    at=DESK_AND_HAND,
)
@click.argument("player", type=PLAYER)
def draw(session: Session, state: State, player: str) -> actions.Draw:
    return actions.Draw(pick_player(player, state.seats))


@commands.play(
    "news",
    N_(
        "Play a news card on a candidate (short: n).\n"
        "TARGET is a player or a seat number, for their candidate in this round's district, or PLAYER/DISTRICT, or "
        "the name on a candidate's card. The first die is the "
        "wind judgment and the second the press conference; an effect with no second die means that none was held. "
        "What is left out is asked for next. Nobody types a pass: naming a later player ends the turns before theirs. "
        "A dealt game takes a card from the hand, and no dice."
    ),
    "election news Ann Bob 5",
    "election news Ann Bob 5 2 power-2 boom",
    "election news Ann Bob 5 1 Trolls 4",
    "election news Ann Bob --card Gaffe",
    chinese="新聞 新闻",
    short="n",
    at=DESK_AND_HAND,
)
@click.argument("player", type=PLAYER)
@click.argument("target", type=TARGET)
@click.argument("die", type=NEWS_CARD, metavar="DIE|CARD", required=False)
@many("rest", "[DIE] [EFFECT]", type=EFFECT, required=False)
@click.option(
    "--card",
    "--save",
    "card",
    type=NEWS_CARD,
    metavar="NAME",
    help=N_("A known card, whose effect follows by itself. With effects typed, it is remembered."),
)
@_at_option
@click.option("--react", is_flag=True, help=N_("Play out of turn. It ends nobody's turn, and is not one of its plays."))
@_says_option
def news(
    session: Session,
    state: State,
    player: str,
    target: str,
    die: str | None,
    rest: tuple[str, ...],
    card: str | None,
    at: str | None,
    react: bool,
    says: str | None,
) -> actions.News:
    name = pick_player(player, state.seats)
    # Before round 1 any district will do, since the rules then say what is missing.
    aim = parse_target(state, target, state.round or 1)
    chosen = parse_chosen(state, at)
    if state.dealt:
        held = lookup.dealt_news(state.dealt, name, _dealt_card_word(die, card))
        if rest and is_plain(held.effects):
            raise _takes_no_dice()
        session.card_values = rest
        _check_at(chosen, (), held)
        return actions.News(name, aim, actions.TURN_UP, card=held, chosen=chosen, react=react)
    if die is None:
        raise InputError("usage", "The die of the wind judgment is missing, as in `news Ann Bob 5`.")
    conference, words = split_play(rest)
    wind_die = parse_die(die)
    text = None if says is None else parse_remark([says])
    effects, known = lookup.effects_or_card(session, state, words, card, text)
    effects, known = parties.in_game(session, state, (effects, known))
    _check_at(chosen, effects, known)
    # An exported script spells out its card, and has a line of its own for any press conference that was awaited.
    is_exported = session.source == "script" and ":" in (card or "")
    if known and aim.player == name and conference is None and not is_exported:
        conference = actions.NO_CONFERENCE
    remarks.explain(session, state, known.effects if known else effects)
    return actions.News(name, aim, wind_die, conference, effects, known, chosen, react, None if known else text)


def _check_at(chosen: Target | None, typed: tuple[CardWord, ...], card: NewsCard | None) -> None:
    """An `--at` that nothing would use is a slip. Before the effects are known, it waits for them."""
    effects = card.effects if card and not typed else typed
    if chosen and effects and not any(names(effect, "chosen") for effect in effects):
        raise InputError("usage", "--at is for an effect with `chosen`, as in `power-1@chosen`. This card has none.")


def _dealt_card_word(die: str | None, card: str | None) -> str:
    """The card is named once: where the die would be, or by `--card`."""
    words = [word for word in (die, card) if word is not None]
    if fold(die or "").isdigit() or len(words) != 1:
        raise _takes_no_dice()
    return words[0]


def _takes_no_dice() -> InputError:
    return InputError("usage", "In a dealt game, name the card and leave out the dice: `news PLAYER TARGET CARD`.")


@commands.play(
    "clarify",
    N_("Give the die of the press conference, or no (short: c).\nIn a dealt game, `clarify` alone holds one."),
    "election clarify 3",
    "election clarify no",
    chinese="澄清 記者會 记者会",
    short="c",
    at=DESK_AND_HAND,
)
@click.argument("die", type=offering("no"), metavar="DIE|no", default="yes")
@many("effects", "EFFECT", type=EFFECT, required=False)
@_at_option
def clarify(session: Session, state: State, die: str, effects: tuple[str, ...], at: str | None) -> actions.Clarify:
    if die == "yes" and not state.dealt:
        raise InputError("usage", "Type the press conference's die, or `clarify no`.")
    conference = parse_conference(die, is_dealt=state.dealt is not None)
    typed, known = lookup.effects_or_card(session, state, effects, None, None)
    typed = parties.in_game(session, state, known.effects if known else typed)
    action = actions.Clarify(conference, typed, parse_chosen(state, at))
    _check_at(action.chosen, action.effects, state.play.card if state.play else None)
    remarks.explain(session, state, action.effects)
    return action


@commands.play(
    "effect",
    N_(
        "Enter what the card says (short: e).\n"
        "An EFFECT is WHAT[@WHOM][~ROUNDS], and `help effects` has every form. With no @ it acts on the card's target. "
        "Straight after `news`, it means that no press conference was held."
    ),
    "election effect power-2 boom",
    "election effect power-1@Cy/4 level+1@council/2",
    "election effect power-1@party=Sun~1",
    chinese="效果",
    short="e",
    at=DESK,
)
@many("effects", "EFFECT", type=EFFECT)
@click.option("--save", metavar="NAME", help=N_("Remember the card, for --card."))
@_at_option
@_says_option
def effect(
    session: Session, state: State, effects: tuple[str, ...], save: str | None, at: str | None, says: str | None
) -> actions.Effects:
    text = None if says is None else parse_remark([says])
    if save is None:
        typed, known = lookup.effects_or_card(session, state, effects, None, text)
        typed = known.effects if known else typed
    else:
        known = lookup.news_card(session, state, save, effects, text)
        typed = lookup.typed_effects(session, state, effects, is_known_card=True)
    name = known.name if known and not is_plain(typed) else None
    typed = parties.in_game(session, state, typed)
    action = actions.Effects(typed, parse_chosen(state, at), name, known.says if known else text)
    _check_at(action.chosen, action.effects, None)
    remarks.explain(session, state, action.effects)
    return action


@commands.play(
    "discard",
    N_("Discard news cards and end the turn, in a dealt game."),
    "election discard Ann Gaffe Rally",
    chinese="捨棄 棄牌 舍弃 弃牌",
    at=DESK_AND_HAND,
)
@click.argument("player", type=PLAYER)
@many("card", "CARD", type=NEWS_CARD)
def discard(session: Session, state: State, player: str, card: tuple[str, ...]) -> actions.Discard:
    if not state.dealt:
        raise not_dealt()
    name = pick_player(player, state.seats)
    return actions.Discard(name, tuple(lookup.dealt_news(state.dealt, name, word).name for word in card))


@commands.play(
    "round",
    N_("Go on to the next round, or forward to round N."),
    "election round",
    "election round 6",
    chinese="下一輪 回合 下一轮",
    at=DESK,
)
@click.argument("n", required=False, type=Number(1))
def next_round(session: Session, state: State, n: int | None) -> actions.Round:
    return actions.Round(n or state.round + 1)


@commands.play(
    "count",
    N_(
        "Count the votes, from round 6.\n"
        "It counts as far as it can, says what it awaits, and goes on when called again. "
        "A bare die goes to the next district that needs one. While a mark with no ~ stands, it does not start."
    ),
    "election count",
    "election count 4 6=2",
    chinese="開票 开票 開票作業 开票作业",
    at=DESK,
)
@many("dice", "DIE|DISTRICT=DIE", required=False)
def count(session: Session, state: State, dice: tuple[str, ...]) -> actions.Count:
    return as_stored(state, parse_count(dice))


@commands.play(
    "fill",
    N_(
        "Give a printed level, party or share that was left out.\n"
        "PLAYER/all takes six values for districts 1 to 6, separated by commas. An empty one is skipped."
    ),
    "election fill Bob/3 party=Sun share=48.2",
    "election fill Cy level=4",
    "election fill Ann/all party=Sun,Sun,Moon,none,Sun,Star",
    chinese="補填 补填",
    at=DESK,
)
@click.argument("target", type=TARGET)
@many("values", "KEY=VALUE", type=PRINTED_VALUE)
def fill(session: Session, state: State, target: str, values: tuple[str, ...]) -> actions.Fill:
    action = parse_fill(state, target, values, partial(lookup.typed_effects, session, state))
    action = parties.in_game(session, state, action)
    for place, printed in action.by_place().items():
        card = state.at(place).card
        for value in printed:
            card = card.with_printed(value)
        if card.name:
            session.remember(rules.KIND, [card])
    return action


@commands.play(
    "adjust",
    N_("Make the referee's own correction, at any time."),
    "election adjust Bob/3 power+1 --why 'misread card'",
    chinese="調整 调整",
    at=DESK,
)
@click.argument("target", type=TARGET)
@many("effects", "EFFECT", type=EFFECT)
@why_option
@click.option("--draw-now", is_flag=True, hidden=True)  # `export` writes this option.
def adjust(
    session: Session, state: State, target: str, effects: tuple[str, ...], why: str, draw_now: bool
) -> actions.Adjust:
    place = parse_target(state, target)
    changes = parties.as_meant(session, state, parse_adjustment(state, effects))
    changes = parties.in_game(session, state, changes)
    remarks.explain(session, state, changes)
    # An exported script, in which the dealer is off, draws only where it says so: its later cards depend on that.
    if session.autoplay and state.dealt and state.play:
        draw_now = any(change.what == "draw" for change in plain_effects(changes))
    return actions.Adjust(place, changes, parse_remark([why]), draw_now)


@commands.answer(
    "candidates",
    N_("Show one district's cards in full (default this round's)."),
    "election candidates 3",
    chinese="候選人 候选人",
)
@click.argument("district", required=False, type=Number(1, 6))
def candidates(session: Session, district: int | None) -> Answer:
    from referee.games.election.board import district_answer

    state = session.game_of(rules).position.state
    return district_answer(state, district or state.round or 1)


@commands.answer(
    "odds",
    N_("Give exact chances: of each council and title, and that a play lands."),
    "election odds",
    "election odds Bob",
    chinese="機率 概率 机率",
)
@click.argument("target", type=TARGET, required=False)
def odds(session: Session, target: str | None) -> Answer:
    from referee.games.election.odds import odds_answer

    state = session.live_state(rules)
    if not state.round:
        check_campaign(state)
    if target is not None:
        place = parse_target(state, target)
        remarks.remind(session, state, [place])
        return odds_answer(state, [place], with_count=False)
    if state.races:
        return odds_answer(state, [], with_count=True)
    field = state.field(state.round)
    standing = [Target(player, state.round) for player, candidate in field.items() if not candidate.withdrawn]
    remarks.remind(session, state, standing)
    return odds_answer(state, standing, with_count=True)


@commands.answer(
    "wind",
    N_("Make a wind judgment, or give its odds. No game is needed."),
    "election wind 4 5",
    "election wind 4",
    chinese="風向判定 風向 风向判定 风向",
    raw=True,
)
@click.argument("level", type=Number(-LARGEST_NUMBER))
@click.argument("die", required=False, type=Number(1, 6))
def wind(session: Session, level: int, die: int | None) -> Answer:
    from referee.games.election.calculators import wind_answer

    return wind_answer(level, die)


@commands.answer(
    "tally",
    N_("Count one district. No game is needed."),
    "election tally r:9:5:Sun:51.6 r:9:4:Moon:48 b:6 --council Taipei:10:4 --die 5",
    chinese="計票 计票",
)
@many("cards", "CARD", type=CHARACTER)
@click.option("--council", metavar="COUNCIL", help=N_("The district's council card, as CITY:POWER:LEVEL."))
@click.option("--die", metavar="N", type=Number(1, 6), help=N_("The die of the council's wind judgment."))
@rule_option
def tally(
    session: Session, cards: tuple[str, ...], council: str | None, die: int | None, switches: tuple[str, ...]
) -> Answer:
    from referee.games.election.calculators import tally_answer

    switched = parse_switches(switches)
    known = cache(lambda: session.remembered(rules.KIND))
    candidates = parties.respelt(session, tuple(find_character(card, known) for card in cards))
    council_card = None if council is None else find_character(council, known, is_council=True)
    return tally_answer(candidates, council_card, die, switched)
