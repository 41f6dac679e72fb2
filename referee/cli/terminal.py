"""The commands that take over the terminal. Each is imported when it starts, since each needs a heavy library."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from referee.api import File
from referee.cli.output import write
from referee.framework.answer import Answer
from referee.framework.terminal import Offer, Wish
from referee.text.language import _


class ThisTerminal:
    def __init__(self, file: File) -> None:
        self._file = file

    @property
    def is_interactive(self) -> bool:
        return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()

    def shell(self) -> None:
        if self.is_interactive:
            from referee.cli.shell.prompt import Prompt

            Prompt(self._file).run()
        else:
            from referee.cli.shell.lines import read_pipe

            read_pipe(self._file)

    def play(self, wish: Wish, asks: bool) -> Iterator[Answer]:
        from referee.play.sitting import Sitting
        from referee.play.terminal import full_screen

        return Sitting(self._file, wish, asks).answers(full_screen)

    def serve(self, port: int, offer: Offer, revoked: Sequence[str], *, lan: bool) -> None:
        from referee.cli.serving import Serving

        Serving(self._file.session, offer, lan=lan).run(port, revoked)

    def watch(self, game: str | None, page: str) -> None:
        from referee.cli.watching import Watcher

        session = self._file.session
        watcher = Watcher(session, game, page)
        with suppress(KeyboardInterrupt):
            if not session.options.json:
                notice = _("Keeping {file} current. Open it in a browser; Ctrl-C stops.", file=page)
                write(sys.stdout, notice + "\n", flush=True)
            watcher.run()
        watcher.sign_off()
