"""Reading the record of any game, and the entries that any game takes."""

import re
from collections.abc import Sequence

import click

from referee.framework.answer import Answer, Data, said
from referee.framework.callers import DESK, DESK_AND_HAND, DESK_AND_TABLE
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import many, output_option, winner_option
from referee.framework.saving import saved
from referee.framework.session import Session
from referee.framework.types import PLAYER, Number, Typing, Word
from referee.games.common.render import entry_data, entry_text, next_step, status_answer
from referee.games.common.reports import parse_report, warn_of_doubts, with_left_last
from referee.games.common.secrets import shown
from referee.journal.entries import Abandon, Note, Report
from referee.journal.headers import GameSummary
from referee.text.language import _
from referee.text.layout import clip, table
from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.finishing import Finish
from rulesets.game import State
from rulesets.seats import Leave
from rulesets.words import fold, parse_remark, pick_player

commands = CommandGroup()

_STATUS = {"open": N_("unfinished"), "over": N_("over"), "abandoned": N_("abandoned"), "damaged": N_("damaged")}


@commands.answer(
    "status",
    N_("Show the whole table, and what is awaited."),
    "status",
    "status -t g2 --json",
    chinese="狀態 状态",
    at=DESK_AND_HAND,
)
def status(session: Session) -> Answer:
    game = session.game()
    return status_answer(game.header.name, game.position)


@commands.answer("games", N_("List the games in the file."), "games", chinese="牌局", topic="files")
def games(session: Session) -> Answer:
    listed = session.games.headers.listed()

    def cells(game: GameSummary) -> list[str]:
        players = clip(_("{names}", names=game.players), 28)
        winners = clip(_("{names}", names=_winners(game)), 16)
        return [game.header.name, game.header.kind, _(_STATUS[game.status]), players, winners]

    def text() -> str:
        return table([_("Game"), _("Kind"), _("State"), _("Players"), _("Winners")], map(cells, listed))

    return said(text, games=[_summary(game) for game in listed])


def _winners(game: GameSummary) -> Sequence[str]:
    return game.outcome.winners if game.outcome else []


def _summary(game: GameSummary) -> Data:
    header = game.header
    return {
        "game": header.name,
        "kind": header.kind,
        "status": game.status,
        "players": game.players,
        "winners": _winners(game),
    }


def _subjects(typing: Typing) -> list[str]:
    from referee.games.common.why import subject_words

    return subject_words(typing.session.game().position)


_SUBJECT = Word(_subjects)


def _parse_numbers(word: str, entries: int) -> range:
    """Read `7`, `7..9`, `7..` or `..9` as entry numbers. `7-9` is read too, since `amend` takes it."""
    match = re.fullmatch(r"#?([0-9]{1,9})?(?:(\.\.|-)#?([0-9]{1,9})?)?", fold(word))
    if not match or not (match[1] or match[3]):
        raise InputError(
            "usage",
            "'{word}' is not a range of entries such as 7..9. For those about a player, card or good, use --about.",
            word=word,
        )
    first = int(match[1] or 1)
    last = int(match[3] or entries) if match[2] else first
    if not (1 <= first <= entries and 1 <= last <= entries):
        raise InputError("usage", "'{word}' is outside the log, which has {n:entry|entries}.", word=word, n=entries)
    if first > last:
        raise InputError("usage", "Put the earlier entry first: {last}..{first}.", first=first, last=last)
    return range(first, last + 1)


@commands.answer(
    "log",
    N_("List the entries by number, each with what it caused."),
    "log",
    "log --last 5",
    "log 7..12",
    "log --about Bob",
    chinese="紀錄 記錄 纪录 记录",
    at=DESK_AND_HAND,
)
@click.argument("numbers", metavar="N..M", required=False)
@click.option("--about", metavar="SUBJECT", type=_SUBJECT, help=N_("Only the entries about a player, card or good."))
@click.option("--last", metavar="N", type=Number(1), help=N_("Only the latest N entries."))
def log(session: Session, numbers: str | None, about: str | None, last: int | None) -> Answer:
    game = session.game()
    played = game.replay()
    position = played[-1].position
    wanted = range(1, len(played) + 1) if numbers is None else _parse_numbers(numbers, len(played))
    if about is not None:
        from referee.games.common.why import find_subject, steps_about

        played = [step.played for step in steps_about(find_subject(position, about), played)]
    played = [made for made in played if made.n in wanted]
    played = shown(played[-last:] if last else played, position)

    def text() -> str:
        lines = [entry_text(made) for made in played] or [_("No such entry is about {subject}.", subject=about)]
        if position.stuck:
            lines.append(next_step(position))
        return "\n".join(lines)

    return Answer(lambda: {"game": game.header.name, "entries": [entry_data(made) for made in played]}, text)


@commands.answer(
    "why",
    N_(
        "Tell how a player, card or good came to stand as it does.\nWith no subject, list the plays that decided a "
        "finished game."
    ),
    "why Bob",
    "why Bob/3",
    "why oil",
    "why",
    chinese="為什麼 为什么",
)
@click.argument("subject", metavar="PLAYER|TARGET|GOOD", type=_SUBJECT, required=False)
def why(session: Session, subject: str | None) -> Answer:
    game = session.game()
    if subject is None:
        from referee.games.common.decisive import decisive_answer

        return decisive_answer(game.header.name, game.replay())
    from referee.games.common.why import why_answer

    return why_answer(game.header.name, game.replay(), subject)


@commands.answer(
    "export",
    N_(
        "Print a script that rebuilds this game in an empty file.\nOf a dealt game it shows every secret: the hands "
        "and the order of the deck."
    ),
    "export -o final.ref",
    chinese="匯出 导出 汇出",
    topic="files",
)
@output_option
def export(session: Session, output: str | None) -> Answer:
    from referee.games.common.export import script_answer

    game = session.game()
    script = script_answer(game.header.name, game.ruleset, game.header.version, game.entries, session.pack_of(game))
    return saved(session, script, output)


@commands.play(
    "note", N_("Put a remark in the log."), "note 'tea break'", chinese="備註 备注", raw=True, is_public=True, at=DESK
)
@many("words", "TEXT")
def note(session: Session, state: State, words: tuple[str, ...]) -> Note:
    return Note(parse_remark(words))


@commands.play("leave", N_("Take a player out of the game; they rank last."), "leave Cy", chinese="離開 离开", at=DESK)
@click.argument("player", type=PLAYER)
def leave(session: Session, state: State, player: str) -> Leave:
    return Leave(pick_player(player, state.seats))


@commands.play(
    "finish",
    N_(
        "End a card game now, and score it as it stands.\n"
        "This is our ruling, for when time is up. War of Election goes straight to the count. "
        "Ghost Island values everyone at today's prices, and does not settle the round."
    ),
    "finish -t r1t2",
    chinese="提前結束 提前结束",
    at=DESK,
)
def finish(session: Session, state: State) -> Finish:
    if Finish not in session.game().ruleset.STORED.values():
        raise RuleError(
            "wrong_kind",
            None,
            "This game has no score until it ends, so `finish` cannot work one out. Use `report` or `abandon`.",
        )
    return Finish()


@commands.play(
    "abandon",
    N_("Set an unfinished game aside.\n`undo` takes it up again."),
    "abandon -t g2",
    chinese="中止 放棄 放弃",
    is_public=True,
    at=DESK,
)
def abandon(session: Session, state: State) -> Abandon:
    return Abandon()


@commands.play(
    "report",
    N_("End a game with a result that is typed, not played out."),
    "report Ann=5 Bob=3 Cy=3",
    chinese="回報 回报",
    is_public=True,
    at=DESK_AND_TABLE,
)
@many("scores", "PLAYER=SCORE", type=PLAYER)
@winner_option
@click.option("--left-last", is_flag=True, help=N_("In a script, rank those who left last, as a typed report does."))
def report(session: Session, state: State, scores: tuple[str, ...], winner: str | None, left_last: bool) -> Report:
    from referee.tournament.views.corrections import remark_on_replaced_result

    game = session.game()
    result = parse_report(game.ruleset.TABLE, scores, winner, lambda word: pick_player(word, state.seats))
    position = game.position._replace(state=state)
    as_typed = with_left_last(position, result)
    if left_last:
        result = result._replace(left_last=True)
    elif session.source != "script":
        result = as_typed
    elif as_typed.left_last:
        session.remark(
            Text(
                "A script's report goes by the scores alone. To rank {players} last for leaving, add --left-last.",
                players=position.left,
            )
        )
    warn_of_doubts(session, game.ruleset.TABLE, result)
    if state is game.position.state:  # and not one that `amend` has replayed, which tells what it changes
        remark_on_replaced_result(session, game, result)
    return result
