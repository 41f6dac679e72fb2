"""The `play` command."""

from collections.abc import Iterator

import click

from referee.framework.answer import Answer
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import many, rule_option, seed_option
from referee.framework.session import Session
from referee.framework.terminal import Terminal, Wish
from referee.framework.types import BOTS, PACK, offering
from referee.games import kinds
from referee.games.common.dealt import parse_bot_kind
from rulesets.errors import N_, InputError, Text
from rulesets.words import aliases, pick

commands = CommandGroup(topic="dealt")


def _whole_terminal(session: Session) -> Terminal:
    terminal = session.own_terminal()
    if not terminal or not terminal.is_interactive or session.options.json:
        raise InputError(
            "usage",
            "`play` needs a terminal to itself: no pipe, script, shell or --json. To play by commands, start with "
            "`election new Ann Bob --deal --bot Bob`, `island new Ann Bob Cy --deal --bot Bob --bot Cy` or "
            "`escape new`; then `hand`, `hint` and `status` say what to type.",
        )
    return terminal


@commands.answer(
    "play",
    N_(
        "Learn a game by playing it on one screen, against bots or friends.\n"
        "With no other words it goes on with the unfinished game, or asks which to start. Each PLAYER is a person at "
        "this keyboard, and bots take the other seats. Every choice is stored at once, so leaving loses nothing."
    ),
    "play",
    "play island Ann Bob --players 4 --bots expert",
    "play escape --hard",
    chinese="玩 遊玩 游玩",
)
@click.argument("kind", type=offering("election", "island", "escape"), metavar="election|island|escape", required=False)
@many("people", "PLAYER", required=False)
@click.option("--players", metavar="N", help=N_("How many seats, with the bots' (default 3 for one person)."))
@click.option("--bots", type=BOTS, metavar="KIND", help=N_("greedy (the default), expert or random."))
@click.option("--pack", type=PACK, metavar="NAME|FILE", help=N_("The cards (default sample)."))
@click.option("--ask", is_flag=True, help=N_("Ask before each press conference, which is otherwise held for you."))
@click.option("--hard", is_flag=True, help=N_("In Escape, add a protester who can catch the president."))
@seed_option
@rule_option
def play(
    session: Session,
    kind: str | None,
    people: tuple[str, ...],
    players: str | None,
    bots: str | None,
    pack: str | None,
    ask: bool,
    hard: bool,
    seed: int | None,
    switches: tuple[str, ...],
) -> Iterator[Answer]:
    terminal = _whole_terminal(session)
    if kind is not None:
        names = {name: kinds.KINDS[name].chinese for name in [*kinds.with_cards(), "escape"]}
        kind = pick(kind, Text("kind of game"), aliases(names))
    if bots is not None:
        bots = parse_bot_kind(bots)
    wish = Wish(
        kind=kind, people=people, players=players, bots=bots, pack=pack, seed=seed, hard=hard, switches=switches
    )
    return terminal.play(wish, ask)
