import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

import referee
from referee.text.language import get_language
from tests.table import ROOT


@pytest.fixture(params=["on disk", "in memory"])
def file(request, table):
    with referee.open(table.file.with_name("api.db") if request.param == "on disk" else None) as opened:
        yield opened


def notes(file):
    return [entry["command"] for entry in file.run("log")["entries"][1:]]


def test_the_manual_runs(table):
    (program,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    exec(program, {})
    assert table("-f friday.db tournament standings")["first"] == ["Bob"]


def test_an_answer_is_what_the_terminal_gives(file, table, capsys):
    for line in ("island new Ann Bob Cy", "role Ann 12:2:3:1", "status", "log", "escape solve PCC/CCC/CCC"):
        code, shown, _errors = table.raw(f"{line} --json")
        answer = file.run(line)
        assert (dict(answer), answer.exit_code) == (json.loads(shown), code)
    assert file.run("status").text + "\n" == table.text("status")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("line", ["wibble", "news Ann Bob 5", "place Ann r:9", "note 'open", "status -t g9", "redo"])
def test_a_refusal_is_the_terminals(file, table, line):
    file.run("election new Ann Bob")
    table("election new Ann Bob")
    with pytest.raises(referee.RefereeError) as raised:
        file.run(line)
    error = table.refuses(table.script(line), raised.value.exit_code)
    assert error["code"] == raised.value.code
    assert str(raised.value).replace(file.session.database.path, str(table.file)) in error["message"]


@pytest.mark.parametrize("line", ["shell", "play", "serve", "page p.html --watch"])
def test_what_needs_the_terminal_is_refused(file, line):
    file.run("election new Ann Bob")
    with pytest.raises(referee.RefereeError) as raised:
        file.run(line)
    assert raised.value.code == "usage"


@pytest.mark.parametrize("line", [None, 7, b"status", ["note", 7], {"status"}])
def test_a_line_is_text_or_a_list_of_text(file, line):
    with pytest.raises(TypeError):
        file.run(line)


def test_a_closed_file_says_so(file):
    file.close()
    with pytest.raises(ValueError, match="closed"):
        file.run("games")
    with pytest.raises(ValueError, match="closed"), file.transaction():
        pass


def test_an_exception_in_a_transaction_stores_nothing(file):
    file.run("election new Ann Bob")
    with pytest.raises(sqlite3.OperationalError), file.transaction():
        file.run("note one")
        file.run("island new A B C")
        raise sqlite3.OperationalError("the caller's own")
    assert notes(file) == []
    assert len(file.run("games")["games"]) == 1


def test_a_failed_first_transaction_leaves_no_file(table):
    with referee.open(table.file) as file, pytest.raises(KeyError), file.transaction():
        file.run("election new Ann Bob")["no such field"]
    assert not table.file.exists()


def test_what_is_caught_inside_a_transaction_undoes_only_itself(file, table):
    with file.transaction():
        file.run("election new Ann Bob")
        file.run("note kept")
        with pytest.raises(referee.RefereeError):
            file.run(table.script("note lost\nwibble"))
        with pytest.raises(KeyError), file.transaction():
            file.run("note lost")
            raise KeyError
        file.run("note last")
    assert notes(file) == ["note kept", "note last"]


def test_the_game_and_the_revision_can_be_given(file):
    revision = file.run("election new Ann Bob")["revision"]
    file.run("island new A B C")
    assert file.run("note one", game="g1", if_revision=revision)["game"] == "g1"
    with pytest.raises(referee.RefereeError) as raised:
        file.run("note two", game="g1", if_revision=revision)
    assert raised.value.code == "stale"


def test_a_batch_has_several_answers(file, table):
    table.file.with_name("layouts.txt").write_text("PM/ML\nPCC/CCC/CCC\n")
    answers = file.run_all("escape solve --batch layouts.txt")
    assert [(answer["swaps"], answer.exit_code) for answer in answers] == [(3, 0), (None, 0)]


def test_a_backup_saves_it(file, table):
    file.run("election new Ann Bob")
    file.run("backup referee.db")
    assert table("status")["seats"] == ["Ann", "Bob"]
    assert file.run("verify")["games"] == 1


def test_it_reads_no_variable(monkeypatch, table):
    for name, value in {"REFEREE_LANG": "zh-TW", "REFEREE_GAME": "g7", "REFEREE_FILE": "other.db"}.items():
        monkeypatch.setenv(name, value)
    with referee.open() as file:
        file.run("election new Ann Bob")
        assert "War of Election" in file.run("status").text
    assert list(table.file.parent.iterdir()) == []


def test_two_files_in_two_threads_and_two_languages(tmp_path):
    def work(language):
        texts = set()
        with referee.open(tmp_path / f"{language}.db", lang=language) as file:
            for _game in range(30):
                texts.add(file.run("election new Ann Bob").text.isascii())
                with pytest.raises(referee.RefereeError) as raised:
                    file.run("redo")
                texts.add(str(raised.value).isascii())
            return texts, len(file.run("games")["games"]), get_language()

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(work, ["en", "zh-TW"])) == [({True}, 30, "en"), ({False}, 30, "en")]
