"""Writes the generated pages again, with the output in every `console` block and transcript.

The tests run the same functions and fail on any difference, so the docs cannot drift from the program.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from unittest.mock import patch

from referee.cli.main import run
from referee.commands import help as help_view
from referee.commands import registry
from referee.commands.rulebooks import switches_on
from referee.games import kinds
from referee.text.language import set_language
from rulesets.switches import describe

ROOT = Path(__file__).parent.parent
GENERATED = "<!-- Written by `make docs`. Change the program, not this page. -->"
PROGRAM = [sys.executable, "-m", "referee"]
# Such a line runs without a shell, and so on Windows too.
PLAIN = re.compile(r"referee (?P<words>[^|<>&;$*`~#]*?)(?P<quiet> > /dev/null)?")


def environment(language: str | None = None) -> dict[str, str]:
    """For running this checkout's `referee`, whatever the caller has set."""
    kept = {
        key: value for key, value in os.environ.items() if not key.startswith(("REFEREE_", "LC_", "LANG", "PYTHON"))
    }
    if language:
        kept["REFEREE_LANG"] = language
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return kept | {"PATH": path, "PYTHONPATH": str(ROOT), "LANG": "C.UTF-8"}


def _commands(text: str) -> list[str]:
    return re.findall(r"^\$ (.*)", text, re.MULTILINE)


def needs_shell(text: str) -> bool:
    return not all(PLAIN.fullmatch(command) for command in _commands(text))


def _in_this_process(words: list[str], folder: str, language: str | None, is_quiet: bool) -> tuple[str, int]:
    shown = io.StringIO()
    with (
        chdir(folder),
        patch.dict(os.environ, environment(language), clear=True),
        redirect_stdout(io.StringIO() if is_quiet else shown),
        redirect_stderr(shown),
    ):
        code = run(words)
    return shown.getvalue(), code


def _in_a_shell(command: str, folder: str, language: str | None) -> tuple[str, int]:
    done = subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env=environment(language),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return done.stdout, done.returncode


def _output(command: str, folder: str, language: str | None = None) -> str:
    if plain := PLAIN.fullmatch(command):
        shown, code = _in_this_process(shlex.split(plain["words"]), folder, language, bool(plain["quiet"]))
    else:
        shown, code = _in_a_shell(command, folder, language)
    return shown + (f"[exit {code}]\n" if code else "")


def with_output(path: Path) -> str:
    """The page, after running its `$` lines in order in one empty folder. A page NAME.zh-TW.md runs in Chinese."""
    language = "zh-TW" if path.name.endswith(".zh-TW.md") else None
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder, "examples"))

        def block(match: re.Match[str]) -> str:
            shown = [f"$ {command}\n{_output(command, folder, language)}" for command in _commands(match[1])]
            return "```console\n" + "".join(shown) + "```"

        return re.sub(r"```console\n(.*?)```", block, path.read_text("utf-8"), flags=re.DOTALL)


def transcript(case: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(case, folder)
        commands = [f"referee run {case.name} > /dev/null", "referee log", "referee status"]
        return "".join(_output(command, folder) for command in commands)


def command_reference() -> str:
    set_language("en")
    parts = ["# Commands", GENERATED, f"```text\n{help_view.overview()}\n```"]
    for group, title in {"": "Any game", **registry.group_titles()}.items():
        parts.append(f"## {title}")
        for command in registry.everything():
            if command.group == group:
                parts += [f"### {command.path}", f"```text\n{help_view.command_help(command)}\n```"]
    return "\n\n".join(parts) + "\n"


def rules_page() -> str:
    set_language("en")
    parts = [
        "# Rules",
        GENERATED,
        "Plain text is what the designers' rulebooks say, in our words. "
        "A **Ruling** is ours, made where a rulebook is\n"
        "silent. A switch, `--rule KEY=VALUE`, reads a ruling another way; its first value is the default.",
    ]
    for kind in kinds.KINDS:
        book = kinds.load(kind).rulebook()
        if not book.RULES:
            continue
        rows = ["| id | rule | switches |", "|---|---|---|"]
        for rule in book.RULES:
            text = f"{rule.stated} **Ruling:** {rule.ruling}" if rule.ruling else rule.stated
            for switch in switches_on(kind, rule):
                if switch.house:
                    text += f" **House rule, not the designers':** {switch.house}"
            switches = " ".join(f"`{describe(switch)}`" for switch in switches_on(kind, rule))
            rows.append(f"| {rule.id} | {text.strip()} | " + switches.replace("|", "\\|") + " |")
        parts += [f"## {kinds.title(kind)}", book.ABOUT, "\n".join(rows)]
    return "\n\n".join(parts) + "\n"


def pages() -> dict[Path, Callable[[], str]]:
    written = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
    return {
        **{path: partial(with_output, path) for path in written},
        **{
            ROOT / f"tests/transcripts/{case.stem}.txt": partial(transcript, case)
            for case in sorted(ROOT.glob("tests/cases/*.ref"))
        },
        ROOT / "docs/commands.md": command_reference,
        ROOT / "docs/rules.md": rules_page,
    }


if __name__ == "__main__":
    for page, write in pages().items():
        page.write_text(write(), "utf-8", newline="\n")
