"""Commands for dealt games of any kind."""

import click

from referee.framework.answer import Answer, Data, said
from referee.framework.callers import DESK, DESK_AND_HAND, HAND
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import SEED_HELP, bot_option, many, with_option
from referee.framework.session import Session
from referee.framework.types import PLAYER, Number, OneOf
from referee.games import kinds
from referee.games.common.dealt import bots_go_on, parse_bots, whose_cards
from referee.games.common.opening import cards_in
from referee.games.common.render import next_step, played_answer, progress_data
from referee.text.language import _
from rulesets.dealing import DealOut, Pass, Shuffle, Stock, not_by_hand, not_dealt
from rulesets.errors import N_, InputError, Text
from rulesets.game import State, game_over
from rulesets.words import parse_label, parse_number, pick_player

commands = CommandGroup(topic="dealt")


def _check_dealt(state: State) -> None:
    if not (state.dealt and state.dealt.deal_out):
        raise not_dealt()


@commands.answer(
    "hand",
    N_(
        "Show one player's hidden cards in a dealt game, and what they may do now.\n"
        "PLAYER may be left out where only one is a person."
    ),
    "hand Ann",
    "hand",
    chinese="手牌",
    at=HAND,
)
@click.argument("player", type=PLAYER, required=False)
def hand(session: Session, player: str | None) -> Answer:
    game = session.game()
    position = game.position
    state = position.state
    _check_dealt(state)
    name = whose_cards(position, player, "hand")
    view = kinds.card_game(position.kind).hand()

    def data() -> Data:
        return {**progress_data(game.header.name, position), "player": name, **view.hand_data(state, name)}

    def text() -> str:
        if position.outcome or name in kinds.dealer(position.kind).rules.waiting(state):
            step = next_step(position)
        else:
            step = _("{player} has nothing to decide just now.", player=name)
        return "\n\n".join([_("{player}'s hand", player=name), *view.hand_sections(state, name), step])

    return Answer(data, text)


@commands.play("pass", N_("End a turn in a dealt game."), "pass", "pass Ann", chinese="過 过", at=DESK_AND_HAND)
@click.argument("player", type=PLAYER, required=False)
def end_turn(session: Session, state: State, player: str | None) -> Pass:
    _check_dealt(state)
    if player is not None:
        return Pass(pick_player(player, state.seats))
    waiting = kinds.dealer(session.header().kind).rules.waiting(state)
    if not waiting:
        raise game_over()
    return Pass(waiting[0])


@commands.answer(
    "autoplay",
    N_(
        "Let the bots go on, after an `undo` or `amend` has left one waiting.\nIn a script, off stops the dealer and "
        "the bots until on, as `export` needs."
    ),
    "autoplay",
    chinese="自動 自动",
    at=DESK,
)
@click.argument("setting", metavar="on|off", required=False, type=OneOf(["on", "off"]))
@with_option
def autoplay(session: Session, setting: str | None, blanks: tuple[str, ...]) -> Answer:
    if setting:
        return _set_autoplay(session, is_on=setting == "on")
    game = session.game(write=True)
    name = game.header.name
    position = game.position
    _check_dealt(position.state)
    played = bots_go_on(position, len(game.entries), blanks) if position.is_live else []
    if not played:
        return Answer(
            lambda: progress_data(name, position), lambda: _("No bot is waiting.") + "\n" + next_step(position)
        )
    session.games.append(game, played)
    return played_answer(name, played, played[0])


def _set_autoplay(session: Session, is_on: bool) -> Answer:
    if session.source != "script":
        raise InputError("usage", "`autoplay on` and `autoplay off` are for scripts.")
    session.autoplay = is_on
    if is_on:
        return said(lambda: _("The dealer and the bots act by themselves again."), autoplay=True)
    return said(lambda: _("The dealer and the bots now wait for the script."), autoplay=False)


def _check_scripted(session: Session) -> None:
    if session.autoplay or session.header().kind not in kinds.with_cards():
        raise not_by_hand()


@commands.play(
    "stock",
    N_("Give a dealt game its cards (written by `export`)."),
    """stock '{"type":"council","city":"Reef","power":7,"level":3}'""",
    topic="scripts",
)
@many("records", "JSON")
def stock(session: Session, state: State, records: tuple[str, ...]) -> Stock:
    _check_scripted(session)
    return Stock(tuple(cards_in(session.header().kind, records)))


@commands.play(
    "shuffle",
    N_("Give the order of a dealt game's next shuffle (written by `export`)."),
    "shuffle 2 0 1",
    topic="scripts",
)
@many("order", "N", required=False)
@click.option("--die", metavar="N", type=Number(1, 6), help=N_("A fair die, when there is no card to turn up."))
def shuffle(session: Session, state: State, order: tuple[str, ...], die: int | None) -> Shuffle:
    _check_scripted(session)
    return Shuffle(tuple(parse_number(word, Text("a card's number")) for word in order), die or 0)


@commands.play(
    "dealer", N_("Deal out a game's stock (written by `export`)."), "dealer --seed 7 --bot Cy=greedy", topic="scripts"
)
@click.option("--seed", required=True, metavar="TEXT", help=SEED_HELP)
@bot_option
def deal_out(session: Session, state: State, seed: str, bots: tuple[str, ...]) -> DealOut:
    _check_scripted(session)
    return DealOut(parse_label(seed), parse_bots(bots, state.seats))
