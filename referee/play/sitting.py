"""One sitting: find or start the game, play until the player leaves, and say how to go on."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress

from referee.api import File
from referee.framework.answer import Answer, refusal, said
from referee.framework.options import Options, from_environment
from referee.framework.terminal import Wish
from referee.journal.database import FAULTS
from referee.play import starting
from referee.play.lines import Quit, Screen
from referee.play.record import Record, remarks_of, run_command
from referee.play.welcome import Welcome, choose_unfinished
from referee.text.language import _
from rulesets.errors import RefereeError
from rulesets.words import command_line


class Sitting:
    def __init__(self, file: File, wish: Wish, asks: bool) -> None:
        self.file = file
        self.session = file.session
        self.wish = wish
        self.asks = asks
        self.record: Record | None = None

    def answers(self, full_screen: Callable[[], AbstractContextManager[Screen]]) -> Iterator[Answer]:
        """It runs as its answer is taken, which is after the command's own transaction has ended."""
        try:
            with suppress(Quit):
                self._sit(full_screen)
        except RefereeError as problem:
            yield refusal(problem)
        except FAULTS as error:
            yield refusal(self.session.database.fault(error))
        else:
            yield said(self._farewell)

    def _sit(self, full_screen: Callable[[], AbstractContextManager[Screen]]) -> None:
        """What the command line settles is done first, so that a refusal needs no screen."""
        session = self.session
        playable, at_tables = starting.unfinished_games(session)
        warning = starting.warning_of(at_tables)
        if starting.names_its_game(session, self.wish):
            self.record = Record(self.file, starting.named_game(session))
        elif self.wish.kind:
            self.record = self._start(self.wish)
            self.record.notice = f"{self.record.notice}\n{warning}".strip()
        session.database.rollback()
        with full_screen() as screen:
            if not self.record and playable and self.wish == Wish():
                name = playable[0].header.name if len(playable) == 1 else choose_unfinished(screen, playable)
                self.record = Record(self.file, name) if name else None
            self.record = self.record or self._start(Welcome(screen, self.wish, warning).ask())
            self._play(screen, self.record)

    def _start(self, wish: Wish) -> Record:
        session = self.session
        answer = run_command(self.file, Options(game=session.line.game), starting.new_command(wish))
        if answer.problem:
            raise answer.problem
        record = Record(self.file, str(session.using))
        record.notice = "\n".join(remarks_of(answer))
        return record

    def _play(self, screen: Screen, record: Record) -> None:
        if record.position.kind == starting.ESCAPE:
            from referee.play.escape import EscapeTable

            EscapeTable(screen, record).run()
        else:
            from referee.play.cards import CardTable

            CardTable(screen, record, self.asks).run()

    def _farewell(self) -> str:
        if not self.record:
            return _("No game was started.")
        file = str(self.session.options.file)
        program = ["referee"] if file == from_environment().file else ["referee", "-f", file]
        name = self.record.name
        position = self.record.position
        if position.is_live and not position.outcome:
            command = command_line([*program, "play", "-t", name])
            return _("The game is saved as {game}. To go on with it: `{command}`", game=name, command=command)
        winners = position.outcome.winners if position.outcome else ()
        verdict = _("Won by {winners}.", winners=winners) if winners else _("Nobody wins.")
        return verdict + _(
            " `{log}` tells the whole game, and `{play}` starts another.",
            log=command_line([*program, "log", "-t", name]),
            play=command_line([*program, "play"]),
        )
