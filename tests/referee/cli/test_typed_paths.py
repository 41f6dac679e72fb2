"""What the shell, bash and the environment hand us."""

import os

import pytest

from referee.cli import bash
from referee.commands.paths import split_typed
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from referee.text.language import locale_language

AT_HOME = os.path.join(os.path.expanduser("~"), "a.csv")


@pytest.mark.parametrize(
    ("line", "last"),
    [
        (r"tournament add --from C:\Users\me\roster.csv", r"C:\Users\me\roster.csv"),
        (r"tournament add --from=C:\名單.csv", r"--from=C:\名單.csv"),
        (r'run "\\server\my games\a.ref"  # a\b', r"\\server\my games\a.ref"),
        (r"referee export -o out\a.ref", r"out\a.ref"),
        (r"run C:\\Users\\a.ref", r"C:\Users\a.ref"),
        (r"run my\ game\(1\).ref", "my game(1).ref"),
        ("tournament add --from ~/a.csv", AT_HOME),
        (r"cards import ~\a.csv", AT_HOME),
        ("election new A B --pack ~/a.csv", AT_HOME),
        ("note ~/a.csv", "~/a.csv"),
        (r"tournament add A\nn", "Ann"),
    ],
)
def test_paths_in_the_shell(table, line, last):
    assert split_typed(Session(Options(str(table.file)), kinds), line)[-1] == last


@pytest.mark.parametrize(
    ("line", "end", "replies"),
    [
        ("--file=k.db place Ma", "Ma", [r"Mary\ Ann"]),
        (r"-f k.db place Mary\ A", r"Mary\ A", [r"Mary\ Ann"]),
        ("-f k.db place 'Mary A", "Mary A", ["Mary Ann"]),
        ("-f k.db place O", "O", [r"O\'Neil"]),
        ('-f k.db place "O', "O", ["O'Neil"]),
        ("election new --rule targets=", "", ["district", "one", "any"]),
        ("election new --rule=targets=o", "o", ["one"]),
        ("--file=k", "k", ["<file>"]),
        ("export -o ", "", ["<file>"]),
    ],
)
def test_completion_in_bash(table, monkeypatch, line, end, replies):
    table("""-f k.db election new 'Mary Ann' "O'Neil" """)
    monkeypatch.setenv("_REFEREE_LINE", f"referee {line}")
    monkeypatch.setenv("_REFEREE_END", end)
    assert bash.replies() == replies


@pytest.mark.parametrize(
    ("preferred", "locale", "language"),
    [("zh_TW", "C", "zh-TW"), ("fr:zh_TW:en", "C", "zh-TW"), ("en_GB:zh_TW", "zh_TW", "en"), ("fr", "zh_TW", "zh-TW")],
)
def test_the_list_of_languages_comes_before_the_locale(monkeypatch, preferred, locale, language):
    monkeypatch.setenv("LANGUAGE", preferred)
    monkeypatch.setenv("LANG", locale)
    assert locale_language() == language


@pytest.mark.parametrize("typed", [r"games\me\a.ref", r'"games\me\a.ref"', r"games\\me\\a.ref"])
def test_a_path_in_a_script_means_what_it_means_in_the_shell(table, tmp_path, typed):
    path = tmp_path / r"games\me\a.ref"
    path.parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / "game.ref").write_text(f"election new A B\nexport -o {typed}\n")
    table("run game.ref")
    assert "election new A B" in path.read_text()
