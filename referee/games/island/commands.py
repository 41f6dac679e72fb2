"""The commands of Ghost Island."""

from collections.abc import Sequence

import click
from attrs import evolve

from referee.framework.answer import Answer
from referee.framework.callers import DESK, DESK_AND_HAND
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import many, rule_option, why_option
from referee.framework.session import Session
from referee.framework.types import PLAYER, Number, PlayerInTurn, offering
from referee.games.island.completion import EFFECT, EVENT_CARD, GOOD, ROLE
from referee.games.island.describe import in_words
from referee.games.island.ledger import ledger_answer
from rulesets.effects.grammar import reminder
from rulesets.errors import N_, InputError, Text
from rulesets.island import actions, rules
from rulesets.island.cards import CHOSEN, Effect, Effects, EventCard, Role, RoleCard, has_blanks, needs_aim, unaimed
from rulesets.island.notation import cards
from rulesets.island.notation.structure import parse_correction, parse_effects
from rulesets.island.notation.values import are_values, split_event
from rulesets.island.state import State
from rulesets.island.switches import parse_moves, parse_switches
from rulesets.island.turns import waiting
from rulesets.packs import Known
from rulesets.words import fold, parse_label, parse_players, parse_remark, pick_player

commands = CommandGroup(rules.KIND)

_USUAL_FEES = range(5, 16)  # G5


def _in_turn(session: Session) -> str | None:
    return next(iter(waiting(session.game_of(rules).position.state)), None)


IN_TURN = PlayerInTurn(_in_turn)

at_option = click.option("--at", type=PLAYER, metavar="PLAYER", help=N_("The player whom the card's @chosen means."))
says_option = click.option("--says", metavar="TEXT", help=N_("The card's printed text, to be shown with it."))
react_option = click.option(
    "--react", is_flag=True, help=N_("Play out of turn. It ends nobody's turn, and is not one of its plays.")
)
price_option = click.option(
    "--price", metavar="N", type=Number(), help=N_("What each one really went for, in place of our price.")
)


def _known(session: Session, state: State) -> Known:
    """A dealt game knows its own stock, and nothing else."""
    stock = state.dealt.cards if state.dealt else ()
    return (lambda: stock) if stock else session.known


def _roles(session: Session, state: State, words: Sequence[str]) -> tuple[Role, ...]:
    roles = tuple(cards.find_role(word, state.market, _known(session, state)) for word in words)
    if not state.dealt:
        typed_in_full = [RoleCard(role) for word, role in zip(words, roles, strict=True) if ":" in fold(word)]
        session.remember(rules.KIND, typed_in_full)
    return roles


def _typed_effects(state: State, words: Sequence[str], at: str | None) -> Effects:
    effects = parse_effects(words, state.seats)
    is_a_name = CHOSEN in state.seats and at is None
    return cards.aim(state, effects, at) if needs_aim(effects) and not is_a_name else effects


def _read_back(session: Session, state: State, actor: str | None, effects: Effects) -> None:
    """Say in plain words what is not plain as it is typed, to be checked against the card."""
    if all(isinstance(word, Effect) and word.is_basic and word.player in (None, *state.seats) for word in effects):
        return
    session.remark(Text("In words: {effects}.", effects=in_words(effects, actor)))


@commands.new(
    N_("Start a game."),
    "island new Ann Bob Cy",
    "island new Ann Bob Cy --deal --bot Bob --bot Cy",
    "island new Ann Bob Cy --rule green=usd+3,gold+1,finance-2",
    chinese="開局 开局 新局",
    has_cards=True,
)
@many("players", "PLAYER")
@rule_option
def new(session: Session, players: tuple[str, ...], switches: tuple[str, ...]) -> actions.New:
    return actions.New(parse_players(players), parse_switches(switches))


@commands.play(
    "role",
    N_(
        "Give a player's first role; round 1 starts once all are in.\nA ROLE is "
        "NUMBER:POLITICS:MANAGEMENT:CONSCIENCE:PRICE:NAME. The name may be left out, and here the price too. "
        "The three figures may be run together, as in 12:231:8. "
        "Roles are remembered, so their number or name is enough from then on."
    ),
    "island role Ann 12:2:3:1",
    chinese="角色",
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@click.argument("role", type=ROLE)
def first_role(session: Session, state: State, player: str, role: str) -> actions.FirstRole:
    return actions.FirstRole(pick_player(player, state.seats), *_roles(session, state, [role]))


@commands.play(
    "start",
    N_("Take starting goods, until the first turn's first action (optional)."),
    "island start Ann gold tech:2",
    chinese="起始",
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@many("goods", "GOODS", type=GOOD)
def start(session: Session, state: State, player: str, goods: tuple[str, ...]) -> actions.Start:
    return actions.Start(pick_player(player, state.seats), cards.parse_goods(goods))


@commands.play(
    "market",
    N_("List the roles on sale, for the next `hire` (optional)."),
    "island market 7:1:2:1:4 19:3:0:2:9",
    chinese="待售區 市場 待售区 市场",
    at=DESK,
)
@many("roles", "ROLE", type=ROLE)
def market(session: Session, state: State, roles: tuple[str, ...]) -> actions.Market:
    return actions.Market(_roles(session, state, roles))


@commands.play(
    "buy",
    N_(
        "Buy goods, up to three in a turn.\nThe goods are usd, rmb, gold, oil, construction, consumer, tech, finance "
        "and traditional, or their Chinese names."
    ),
    "island buy Ann gold tech:2",
    chinese="買 買進 买 买进",
    is_public=True,
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@many("goods", "GOODS", type=GOOD)
@price_option
def buy(session: Session, state: State, player: str, goods: tuple[str, ...], price: int | None) -> actions.Buy:
    return actions.Buy(pick_player(player, state.seats), cards.parse_goods(goods), price)


@commands.play(
    "sell",
    N_("Sell goods, each at its price plus management."),
    "island sell Ann gold:all tech",
    chinese="賣 賣出 卖 卖出",
    is_public=True,
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@many("goods", "GOODS", type=GOOD)
@price_option
def sell(session: Session, state: State, player: str, goods: tuple[str, ...], price: int | None) -> actions.Sell:
    name = pick_player(player, state.seats)
    return actions.Sell(name, cards.parse_goods(goods, state.players[name]), price)


@commands.play(
    "vote",
    N_("Buy one vote, or N, for a camp."),
    "island vote Ann blue 2",
    chinese="投票 買票 买票",
    is_public=True,
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@click.argument("camp", type=offering("blue", "green"), metavar="blue|green")
@click.argument("n", default="1", type=Number(1))
@price_option
def vote(session: Session, state: State, player: str, camp: str, n: int, price: int | None) -> actions.Vote:
    return actions.Vote(pick_player(player, state.seats), cards.parse_camp(camp), n, price)


@commands.play(
    "event",
    N_(
        "Play an event card.\n"
        "An EFFECT is such as gold+2, stocks-10%, cash-5@others or take.cash=3@most=cash. One that concerns a player "
        "acts on whoever plays it, unless it has an @. `help effects` has them all."
    ),
    "island event Ann tech+2 consumer+3 --fee 10",
    "island event Ann cash-5@others --save Strike",
    "island event Bob --card Strike",
    "island event Ann cash+5:die --save Lotto --with 4",
    chinese="事件",
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@many("effects", "EFFECT", type=EFFECT, required=False)
@click.option("--fee", "-p", metavar="N", type=Number(), help=N_("What the card charges at this player's conscience."))
@click.option("--save", metavar="NAME", help=N_("Remember the card, for --card."))
@click.option(
    "--card", type=EVENT_CARD, metavar="NAME", help=N_("A known card, whose effects and fee follow by themselves.")
)
@at_option
@says_option
@react_option
def event(
    session: Session,
    state: State,
    player: str,
    effects: tuple[str, ...],
    fee: int | None,
    save: str | None,
    card: str | None,
    at: str | None,
    says: str | None,
    react: bool,
) -> actions.PlayEvent:
    name = pick_player(player, state.seats)
    text = None if says is None else parse_remark([says])
    if fee and fee not in _USUAL_FEES:
        session.remark(Text("The rulebook's fees are 5 to 15. If {fee} is a slip, `undo` takes it back.", fee=fee))
    if save is None:
        card, effects, session.card_values = split_event(state, effects, card, _known(session, state))
    if effects or (text and (card is None or save is not None)):
        typed = _typed_effects(state, effects or ["none"], at)
        _read_back(session, state, name, typed)
        label = card if save is None else save
        action = actions.PlayEvent(name, typed, fee or 0, None if label is None else parse_label(label), text, react)
        if save:
            _remember_event(session, state, EventCard(parse_label(save), unaimed(typed), says=text), action)
        return action
    if card is None or save is not None:
        raise InputError("usage", "Type the card's effects, or name a known one with --card.")
    known = cards.find_event(card, _known(session, state))
    known = known._replace(says=text or known.says)
    charged = _fee(session, state, name, known, fee)
    action = evolve(cards.known_event(state, name, known, charged, at), is_reaction=react)
    _read_back(session, state, name, action.effects)
    if fee is not None:
        _remember_event(session, state, known, action)
    return action


def _fee(session: Session, state: State, player: str, card: EventCard, typed: int | None) -> int | None:
    """A card that has never charged a fee is taken as free at any conscience."""
    payer = state.players[player]
    if typed is not None or state.dealt or not payer.role:
        return typed
    if card.fee1 or card.fee2 or card.fee(payer.conscience) is not None:
        return None
    session.remark(
        Text(
            "{card} is taken as free. If it charges at conscience {n}, `undo` and play it with `--fee N`.",
            card=card.name,
            n=payer.conscience,
        )
    )
    return 0


def _remember_event(session: Session, state: State, card: EventCard, play: actions.PlayEvent) -> None:
    """A play shows what its card charges at one conscience."""
    payer = state.players[play.player]
    if payer.role:
        session.remember(rules.KIND, [card.with_fee(payer.conscience, play.fee)])


@commands.play(
    "skill",
    N_("Use the role's skill, once in a turn.\nWith no effect, it is the known role's own."),
    "island skill Ann dividends=2 --save",
    "island skill Ann",
    chinese="技能",
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@many("effects", "EFFECT", type=EFFECT, required=False)
@click.option("--save", is_flag=True, help=N_("Remember the skill with the role."))
@at_option
@says_option
@react_option
def skill(
    session: Session,
    state: State,
    player: str,
    effects: tuple[str, ...],
    save: bool,
    at: str | None,
    says: str | None,
    react: bool,
) -> actions.Skill:
    name = pick_player(player, state.seats)
    known = _known(session, state)
    text = None if says is None else parse_remark([says])
    if are_values(effects) and (card := cards.skill_card(state, name, known)) and has_blanks(card.skill):
        session.card_values = effects
        effects = ()
    if effects or (text and not cards.skill_card(state, name, known)):
        action = actions.Skill(name, _typed_effects(state, effects or ["none"], at))
    else:
        action = cards.known_skill(state, name, at, known)
    action = evolve(action, says=text or action.says, is_reaction=react)
    _read_back(session, state, name, action.effects)
    if (effects or text) and save and (role := state.players[name].role):
        session.remember(rules.KIND, [RoleCard(role, unaimed(action.effects), action.says)])
    return action


@commands.play(
    "hire",
    N_("Buy roles and end the turn.\nThe first one bought is next round's role, and the others are spares."),
    "island hire Ann 7:1:2:1:4",
    "island hire Ann --use 19",
    "island hire Ann 7:1:2:1:4 --sell tech,gold",
    chinese="更換角色 換角 換角色 雇用 更换角色 换角 换角色",
    at=DESK_AND_HAND,
)
@click.argument("player", type=IN_TURN)
@many("roles", "ROLE", type=ROLE, required=False)
@click.option("--use", metavar="NUMBER", help=N_("The bought or spare role to take for the next round."))
@click.option(
    "--sell",
    "-s",
    type=GOOD,
    metavar="GOODS,...",
    multiple=True,
    help=N_("The forced sale of a player who cannot pay (G10)."),
)
def hire(
    session: Session, state: State, player: str, roles: tuple[str, ...], use: str | None, sell: tuple[str, ...]
) -> actions.Hire:
    bought = _roles(session, state, roles)
    return cards.parse_hire(state.players[pick_player(player, state.seats)], bought, use, sell)


@commands.play(
    "order",
    N_("Say who has yet to play this round, when a card changes that.\nIt needs --force. Anyone left out is skipped."),
    "island order Cy Bob --force 'Cy jumps the queue'",
    chinese="順序 顺序",
    at=DESK,
)
@many("players", "PLAYER", type=PLAYER)
def order(session: Session, state: State, players: tuple[str, ...]) -> actions.Order:
    return actions.Order(parse_players(pick_player(player, state.seats) for player in players))


@commands.play(
    "settle",
    N_(
        "End the round: income, drift and the election.\nMoves, or none, replace the election's price table for this "
        "round."
    ),
    "island settle",
    "island settle usd+3 gold+1 finance-2",
    chinese="結算 结算",
    at=DESK,
)
@many("moves", "MOVE", type=GOOD, required=False)
def settle(session: Session, state: State, moves: tuple[str, ...]) -> actions.Settle:
    return actions.Settle(parse_moves(moves) if moves else None)


@commands.play(
    "adjust",
    N_("Make the referee's own correction, at any time."),
    "island adjust cash+5@Bob gold-1 --why 'misread card'",
    chinese="調整 调整",
    at=DESK,
)
@many("effects", "EFFECT", type=EFFECT)
@why_option
def adjust(session: Session, state: State, effects: tuple[str, ...], why: str) -> actions.Adjust:
    action = actions.Adjust(parse_correction(effects, state.seats), parse_remark([why]))
    _read_back(session, state, None, action.effects)
    return action


@commands.answer(
    "ledger", N_("List a player's payments, with the running balance."), "island ledger Ann", chinese="帳本 账本 帐本"
)
@click.argument("player", type=IN_TURN)
def ledger(session: Session, player: str) -> Answer:
    game = session.game_of(rules)
    state = game.position.state
    name = pick_player(player, state.seats)
    if marks := state.players[name].marks:
        session.remark(reminder(name, marks))
    return ledger_answer(name, game.replay())


@commands.answer(
    "forecast",
    N_("Show everyone's worth after this round's settlement, for each result."),
    "island forecast",
    chinese="預測 预测",
)
def forecast(session: Session) -> Answer:
    from referee.games.island.forecast import forecast_answer

    return forecast_answer(session.live_state(rules))
