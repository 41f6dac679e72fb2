"""The shell on a terminal: a prompt that follows the game, completion, history, and help for the line being typed."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from referee.api import File
from referee.cli.completion import command_in, complete
from referee.cli.guard import dispensable
from referee.cli.output import fitted
from referee.cli.shell.lines import LEAVING, answer_line
from referee.commands import registry
from referee.commands.splitting import split_line
from referee.framework.declaration import Command
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games.common.render import entry_text, next_step, progress
from referee.games.common.secrets import shown
from referee.journal.database import FAULTS
from referee.journal.entries import Entry
from referee.journal.games import Game
from referee.text.language import _, render
from referee.text.layout import clip, table
from rulesets.effects.values import Question
from rulesets.errors import InputError, RefereeError
from rulesets.words import fold, quote

_CORRECTIONS = ("undo", "redo", "amend")


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        partial = document.get_word_before_cursor(WORD=True)
        with dispensable(), suppress(RefereeError):
            words = split_line(document.text_before_cursor.removesuffix(partial))
            for word in complete(self.session, words, partial.lstrip("'\"")):
                yield Completion(quote(word), -len(partial), display=word)


def _history() -> History:
    path = os.path.expanduser("~/.referee_history")
    is_writable = os.access(path if os.path.exists(path) else os.path.dirname(path), os.W_OK)
    return FileHistory(path) if is_writable else InMemoryHistory()


def _ask(question: Question) -> str | None:
    """Ask for the value of a blank until one will do. An empty line gives up."""
    print(fitted(render(question.text)))
    reader: PromptSession[str] = PromptSession(completer=WordCompleter(list(question.answers), WORD=True))
    hint = clip("/".join(question.answers), 50)
    with suppress(EOFError):
        while typed := reader.prompt(f"{hint}> ").strip():
            try:
                return question.read(typed)
            except InputError as error:
                print(fitted(render(error.text)))
    return None


class Prompt:
    def __init__(self, file: File) -> None:
        self.file = file
        self.session = session = file.session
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

    def _load(self) -> Game | None:
        self.session.line = Options()
        try:
            game = self.session.game()
            return game if game.position else None  # a game whose `new` will not replay has no position
        except (RefereeError, *FAULTS):
            return None
        finally:
            self.session.database.rollback()

    def look(self) -> str:
        """Catch up with the file, and tell what changed in this game since the last look."""
        with dispensable():
            news = self._news()
            if replacement := self.session.database.take_replacement():
                step = [next_step(self.game.position)] if self.game else []
                return fitted("\n".join([render(replacement), *step]))
            return news
        return ""

    def _news(self) -> str:
        before = self.game
        seen = self.seen
        self.game = game = self._load()
        self.seen = game.entries if game else ()
        is_same_game = game and before and game.header.name == before.header.name
        if not game or not is_same_game or self.seen == seen:
            return ""
        if self.seen[: len(seen)] == seen:
            added = shown(game.replay()[len(seen) :], game.position)
            lines = [_("Another referee entered:"), *map(entry_text, added)]
        else:
            lines = [_("Another referee has changed this game; `log` shows it.")]
        return fitted("\n".join([*lines, next_step(game.position)]))

    def prompt(self) -> str:
        if news := self.look():
            run_in_terminal(lambda: print(news))
        if self.game:
            with dispensable():
                return self._prompt_for(self.game)
        return "referee> "

    def _prompt_for(self, game: Game) -> str:
        now = progress(game.position)
        parts = [clip(game.header.name, 16)]
        if now["round"] and now["awaiting"] and game.ruleset.TABLE:
            parts.append(_("round {n}", n=now["round"]))
        if now["turn"]:
            parts.append(clip(now["turn"], 16))
        parts.append(f"[{now['awaiting'] or now['phase']}]")
        return " ".join(parts) + "> "

    def _command(self, text: str, find: Callable[[Session, list[str]], tuple[object, list[str]]]) -> Command | None:
        try:
            words = split_line(text)
            command = find(self.session, words)[0] if words else None
        except (RefereeError, *FAULTS):
            return None
        finally:
            self.session.database.rollback()
        return command if isinstance(command, Command) else None

    def toolbar(self) -> str:
        if command := self._command(self.reader.default_buffer.text, command_in):
            return f"{command.usage()}\n{command.get_short_help_str()}"
        return _(
            "Any unique prefix names a command or a player, and Tab completes.\n`help` lists the commands, and `exit` "
            "leaves."
        )

    def answer(self, text: str) -> None:
        """A correction typed just as another referee changed the game would land on the wrong entry, so it waits."""
        if news := self.look():
            print(news)
            command = self._command(text, registry.resolve)
            if command and command.name in _CORRECTIONS:
                print(fitted(_("That came in as you typed, so your line was not run. Check it, and enter it again.")))
                return
        answer_line(self.file, text, _ask, knows_turn=not news)

    def run(self) -> None:
        table(["."], [])  # import tabulate now, so that the first `status` is as quick as the rest
        self.look()
        if self.game:
            with dispensable():
                print(fitted(next_step(self.game.position)))
        while True:
            try:
                text = self.reader.prompt()
                if fold(text) in LEAVING:
                    return
                self.answer(text)
            except KeyboardInterrupt:
                pass
            except EOFError:
                return
            with dispensable():
                self._news()  # which is only of the line that was just typed
