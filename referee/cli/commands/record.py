"""Reading the record of any game, and the entries that any game takes."""

from typing import Any

import click

from referee.command.answer import Answer, said
from referee.command.declaration import Family, many, number, winner_option
from referee.journal.position import Abandon, Note, Report, replay
from referee.text.language import _
from referee.text.layout import clip, table
from referee.games.reports import parse_report
from referee.command.session import Session
from referee.games.telling import entry_data, entry_text, script_answer, shown, status_answer
from rulesets.errors import N_
from rulesets.game import Leave
from rulesets.words import parse_remark, pick_player

commands = Family()

_STATUS = {"open": N_("unfinished"), "over": N_("over"), "abandoned": N_("abandoned")}


@commands.answer("status", N_("Show the whole table, and what is awaited."), "status", "status -t g2 --json")
def status(session: Session) -> Answer:
    game = session.game()
    return status_answer(game.row.name, game.position)


@commands.answer("games", N_("List the games in the file."), "games")
def games(session: Session) -> Answer:
    found = session.games.summaries()

    def row(game: dict[str, Any]) -> list[str]:
        players, winners = (
            clip(_("{names}", names=game[key]), room) for key, room in (("players", 28), ("winners", 16))
        )
        return [game["game"], game["kind"], _(_STATUS.get(game["status"], "")), players, winners]

    return said(
        lambda: table([_("Game"), _("Kind"), _("State"), _("Players"), _("Winners")], map(row, found)), games=found
    )


@commands.answer("log", N_("List the entries by number, each with what it caused."), "log", "log --last 5")
@click.option("--last", metavar="N", callback=number(1), help=N_("Only the latest N entries."))
def log(session: Session, last: int | None) -> Answer:
    game = session.game()
    played = shown(list(replay(game.row.kind, game.entries))[-(last or 0) :], game.position)
    return Answer(
        lambda: {"game": game.row.name, "entries": [*map(entry_data, played)]},
        lambda: "\n".join(map(entry_text, played)),
    )


@commands.answer(
    "export",
    N_(
        "Print a script that rebuilds this game in an empty file.\nOf a dealt game it shows every secret: the hands "
        "and the order of the deck."
    ),
    "export > final.ref",
)
def export(session: Session) -> Answer:
    game = session.game()
    return script_answer(game.row.name, game.row.kind, game.entries)


@commands.play("note", N_("Put a remark in the log."), "note 'tea break'", raw=True)
@many("words", "TEXT")
def note(session: Session, state: Any, words: tuple[str, ...]) -> Note:
    return Note(parse_remark(words))


@commands.play("leave", N_("Take a player out of the game; they rank last."), "leave Cy")
@click.argument("player")
def leave(session: Session, state: Any, player: str) -> Leave:
    return Leave(pick_player(player, state.seats))


@commands.play("abandon", N_("Set an unfinished game aside.\n`undo` takes it up again."), "abandon -t g2")
def abandon(session: Session, state: Any) -> Abandon:
    return Abandon()


@commands.play("report", N_("End a game with a result that is typed, not played out."), "report Ann=5 Bob=3 Cy=3")
@many("scores", "PLAYER=SCORE")
@winner_option
def report(session: Session, state: Any, scores: tuple[str, ...], winner: str | None) -> Report:
    return parse_report(scores, winner, lambda word: pick_player(word, state.seats))
