"""Commands for dealt games of any kind."""

import json
from typing import Any

import click

from referee.games import kinds
from referee.command.answer import Answer, said
from referee.command.declaration import Family, bot_option, choice, many, number
from referee.games.playing import croupier, parse_bots, with_dealer
from referee.text.language import _
from referee.command.session import Session
from referee.games.telling import next_step, played_answer, progress
from rulesets.dealing import Dealer, Pass, Shuffle, Stock, not_by_hand, not_dealt
from rulesets.errors import N_, Text, Unreadable
from rulesets.game import game_over
from rulesets.words import parse_label, parse_number, pick_player

commands = Family()


def _check_dealt(state: Any) -> None:
    if not (getattr(state, "dealt", None) and state.dealt.dealer):
        raise not_dealt()


@commands.answer("hand", N_("Show one player's hidden cards in a dealt game, and what they may do now."), "hand Ann")
@click.argument("player")
def hand(session: Session, player: str) -> Answer:
    from referee.views.hands import hand_answer

    game = session.game()
    _check_dealt(state := game.position.state)
    return hand_answer(
        game.row.name, game.position, croupier(game.row.kind).dealt.sight(state, pick_player(player, state.seats))
    )


@commands.play("pass", N_("End a turn in a dealt game."), "pass", "pass Ann")
@click.argument("player", required=False)
def end_turn(session: Session, state: Any, player: str | None) -> Pass:
    _check_dealt(state)
    if player is not None:
        return Pass(pick_player(player, state.seats))
    waiting = croupier(session.row().kind).dealt.waiting(state)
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
)
@click.argument("setting", metavar="on|off", required=False, callback=choice("on", "off"))
def autoplay(session: Session, setting: str | None) -> Answer:
    if setting:
        if session.source != "script":
            raise Unreadable("usage", "`autoplay on` and `autoplay off` are for scripts.")
        session.autoplay = setting == "on"
        text = (
            N_("The dealer and the bots act by themselves again.")
            if session.autoplay
            else N_("The dealer and the bots now wait for the script.")
        )
        return said(lambda: _(text), autoplay=session.autoplay)
    game = session.game(write=True)
    name, position, n = game.row.name, game.position, len(game.entries)
    _check_dealt(position.state)
    if position.abandoned or position.reported or not (played := with_dealer(position, None, n)):
        return Answer(lambda: progress(name, position), lambda: _("No bot is waiting.") + "\n" + next_step(position))
    session.games.append(game, played)
    return played_answer(name, played, played[0])


def _check_scripted(session: Session) -> None:
    if session.autoplay or session.row().kind not in kinds.TABLE_KINDS:
        raise not_by_hand()


@commands.play(
    "stock",
    N_("Give a dealt game its cards (written by `export`)."),
    """stock '{"type":"council","city":"Reef","power":7,"level":3}'""",
)
@many("records", "JSON")
def stock(session: Session, state: Any, records: tuple[str, ...]) -> Stock:
    from referee.cards.packs import cards_from_records

    _check_scripted(session)
    try:
        return Stock(tuple(cards_from_records(session.row().kind, [json.loads(record) for record in records])))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Unreadable("bad_card", "These are not cards as `export` writes them.") from None


@commands.play("shuffle", N_("Give the order of a dealt game's next shuffle (written by `export`)."), "shuffle 2 0 1")
@many("order", "N", required=False)
@click.option("--die", metavar="N", callback=number(1, 6), help=N_("A fair die, when there is no card to turn up."))
def shuffle(session: Session, state: Any, order: tuple[str, ...], die: int | None) -> Shuffle:
    _check_scripted(session)
    return Shuffle(tuple(parse_number(word, Text("a card's number")) for word in order), die or 0)


@commands.play("dealer", N_("Deal out a game's stock (written by `export`)."), "dealer --seed 7 --bot Cy=greedy")
@click.option("--seed", required=True, metavar="TEXT", help=N_("The same seed gives the same result."))
@bot_option
def dealer(session: Session, state: Any, seed: str, bots: tuple[str, ...]) -> Dealer:
    _check_scripted(session)
    return Dealer(parse_label(seed), parse_bots(bots, state.seats))
