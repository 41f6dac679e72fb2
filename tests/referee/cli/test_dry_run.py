import json
import shutil
from pathlib import Path

import pytest

from referee.commands import registry
from referee.text.layout import width
from tests.promises import scripts
from tests.table import CASES, Table

# What these write is another file, or else their answers come from a fresh seed.
NOT_COMPARED = ("page", "backup", "salvage", "restore", "print", "simulate", "-o", "--deal", "--lots")


def contents(table):
    return table.file.read_bytes() if table.file.exists() else None


def answers(table, words):
    code, output, _errors = table.raw(words)
    return code, [json.loads(line) for line in output.splitlines()]


def lines_of(name):
    if (case := CASES / f"{name}.ref").exists():
        return scripts.read_lines(case)
    return scripts.read_lines(scripts.TOUR if name == "tour" else scripts.HERE / "answers" / f"{name}.ref")


@pytest.mark.parametrize("name", ["any-game", "election", "island", "tour", "island-four-forced-sale"])
def test_a_dry_run_gives_the_same_answer_and_changes_no_byte(table, name):
    scripts.prepare(scripts.TOUR, table.file.parent)
    changes = 0
    for line in lines_of(name):
        if line.stdin or line.words[1] == "escape":
            continue
        before = contents(table)
        files = set(table.file.parent.iterdir())
        dry_code, dry = answers(table, ["--dry-run", *line.words])
        assert (contents(table), set(table.file.parent.iterdir())) == (before, files), line.command
        code, real = answers(table, line.words)
        is_secret = dry_code == 3 and "dry run" in dry[0]["error"]["message"]
        if not is_secret and not set(NOT_COMPARED) & set(line.words):
            flag = {"dry_run": True} if code <= 1 else {}
            assert (dry_code, dry) == (code, [answer | flag for answer in real]), line.command
            changes += contents(table) != before
    assert changes > 10


@pytest.mark.parametrize(
    "line", ["backup b.db", "salvage s.db", "restore old.db", "export -o g.ref", "page p.html", "shell", "serve"]
)
def test_it_writes_no_other_file(table, line):
    table.election()("backup old.db")
    assert table.refuses(f"{line} --dry-run", 2)["code"] == "usage"
    assert sorted(path.name for path in table.file.parent.iterdir()) == ["old.db", "referee.db"]


def test_one_line_of_a_script_or_the_whole_of_it(table):
    script = table.election().script("note one\nnote two --dry-run\nnote three")
    assert table(f"{script} --dry-run")["dry_run"]
    assert table.log()[-1].startswith("place")
    table(script)
    assert table.log()[-2:] == ["note one", "note three"]


def test_a_shell_goes_on_from_before_it(table):
    table("tournament new --game other --rounds 1", "tournament add Ann Bob")
    typed = b"tournament add Cy --dry-run\ntournament seat --dry-run\ntournament add Di\ntournament seat --json\n"
    with Path("typed").open("wb") as file:
        file.write(typed)
    with Path("typed").open("rb") as file:
        output, _errors = table.spawn("shell", stdin=file).communicate()
    assert sorted(json.loads(output.splitlines()[-1])["tables"][0]["players"]) == ["Ann", "Bob", "Di"]


def test_it_does_not_migrate_an_older_file(table):
    shutil.copy(scripts.FIXTURES / "every-field-1.db", table.file)
    before = contents(table)
    table("note hello -t vote --dry-run")
    assert (contents(table), list(table.file.parent.iterdir())) == (before, [table.file])


@pytest.mark.parametrize("kind", ["election", "island"])
def test_dry_runs_in_a_dealt_game_do_not_depend_on_the_deal(tmp_path, monkeypatch, kind):
    """Every command's examples are tried on two deals, alone and in a script that goes on to look at the cards."""
    monkeypatch.chdir(tmp_path)
    examples = [
        example
        for command in registry.everything()
        if command.role == "play" or command.name in ("autoplay", "amend", "redo")
        for example in command.examples
    ]
    seen = []
    for seed in (1, 2):
        table = Table(tmp_path / f"{seed}.db")
        table(f"{kind} new Ann Bob Cy --deal --bot Bob --bot Cy --seed {seed}")
        if kind == "election":
            table("place Ann 1 2 3 4 5 6")
        tried = [*examples, *(f"news Ann Bob {n}" for n in range(1, 7)), table.script("abandon\nhand Bob\nlog")]
        seen.append([answers(table, f"--json --dry-run {line}") for line in tried])
    for one, other in zip(*seen, strict=True):
        assert one[0] == other[0]
        assert one[0] or one[1][0]["events"] == other[1][0]["events"]
        assert not one[0] or one[1] == other[1]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_the_front_door_fits_a_small_screen(table, language):
    lines = table.text(f"--help --lang {language}").splitlines()
    assert len(lines) <= 24
    assert max(map(width, lines)) <= 80
    assert "salvage" in table.text(f"help all --lang {language}")


def test_a_dealt_game_can_try_a_purchase_but_not_the_next_players(table):
    table("island new Ann Bob Cy --deal --seed 1")
    for player in ("Ann", "Bob", "Cy"):
        table(f"role {player} {table(f'hand {player}')['roles'][0]['number']}")
    while (status := table("status"))["awaiting"] == "start":
        table(f"pass {status['turn']}")
    first, second, _third = status["order"]
    assert table(f"buy {first} gold --dry-run")["events"][0]["event"] == "bought"
    assert table.refuses(f"buy {second} gold --dry-run")["code"] == "dealt_game"
    assert table.refuses(f"pass {first} --dry-run")["code"] == "dealt_game"
