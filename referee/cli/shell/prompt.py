"""The shell on a terminal: a prompt that follows the game, completion, history, and help for the line being typed."""

import os
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from referee.command.declaration import Command
from referee.cli.completion import command_in, complete
from referee.journal.position import Entry, replay
from referee.journal.database import FAULTS
from referee.journal.games import Game
from referee.text.language import _
from referee.text.layout import clip, table
from referee.command.options import Options
from referee.cli.output import fitted
from referee.cli.script import split_line
from referee.command.session import Session
from referee.cli.shell.lines import LEAVING, answer_line
from referee.games.telling import entry_text, next_step, progress
from rulesets.errors import Problem
from rulesets.words import fold, quote


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        partial = document.get_word_before_cursor(WORD=True)
        with suppress(Problem):
            words = split_line(document.text_before_cursor.removesuffix(partial))
            for word in complete(self.session, words, partial.lstrip("'\"")):
                yield Completion(quote(word), -len(partial), display=word)


def _history() -> History:
    path = os.path.expanduser("~/.referee_history")
    return (
        FileHistory(path)
        if os.access(path if os.path.exists(path) else os.path.dirname(path), os.W_OK)
        else InMemoryHistory()
    )


class Terminal:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.game: Game | None = None
        self.seen: tuple[Entry, ...] = ()
        self.reader: PromptSession[str] = PromptSession(
            self.prompt,
            history=_history(),
            completer=_Completer(session),
            bottom_toolbar=self.toolbar,
            complete_while_typing=False,
            refresh_interval=1,
            reserve_space_for_menu=4,
        )

    def look(self) -> str:
        """Catch up with the file, and tell what changed in this game since the last look."""
        before, seen, self.session.line = self.game, self.seen, Options()
        try:
            self.game = self.session.game()
        except (Problem, *FAULTS):
            self.game = None
        finally:
            self.session.database.rollback()
        game = self.game
        self.seen = game.entries if game else ()
        if not (game and before and game.row.name == before.row.name) or self.seen == seen:
            return ""
        lines = [_("Another referee has changed this game; `log` shows it.")]
        if self.seen[: len(seen)] == seen:
            lines = [
                _("Another referee entered:"),
                *map(entry_text, list(replay(game.row.kind, self.seen))[len(seen) :]),
            ]
        return fitted("\n".join([*lines, next_step(game.position)]))

    def prompt(self) -> str:
        if news := self.look():
            run_in_terminal(lambda: print(news))
        if not self.game:
            return "referee> "
        now = progress(self.game.row.name, self.game.position)
        is_running = now["round"] and now["awaiting"] and now["kind"] != "escape"
        parts = (
            clip(now["game"], 16),
            is_running and _("round {n}", n=now["round"]),
            clip(now["turn"] or "", 16),
            f"[{now['awaiting'] or now['phase']}]",
        )
        return " ".join(filter(None, parts)) + "> "

    def toolbar(self) -> str:
        try:
            command, _rest = command_in(self.session, split_line(self.reader.default_buffer.text))
        except (Problem, *FAULTS):
            command = None
        finally:
            self.session.database.rollback()
        if isinstance(command, Command):
            return f"{command.usage()}\n{command.get_short_help_str()}"
        return _(
            "Any unique prefix names a command or a player, and Tab completes.\n`help` lists the commands, and `exit` "
            "leaves."
        )

    def run(self) -> None:
        table(["."], [])  # import tabulate now, so that the first `status` is as quick as the rest
        self.look()
        if self.game:
            print(fitted(next_step(self.game.position)))
        while True:
            try:
                text = self.reader.prompt()
                if fold(text) in LEAVING:
                    return
                if news := self.look():
                    print(news)
                answer_line(self.session, text)
            except KeyboardInterrupt:
                pass
            except EOFError:
                return
            self.look()
