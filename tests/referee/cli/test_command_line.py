"""What holds for every command: options, names, choosing the game, scripts, limits and help."""

import json
import re
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.commands import registry
from referee.commands.splitting import split_line
from referee.framework.options import take_options
from referee.framework.session import Session
from referee.games import kinds
from referee.text.layout import width
from rulesets.words import command_line, has_control
from tests.table import DISTRICTS, LINES, ROOT
from tools.docs import environment


def test_which_game(table, monkeypatch):
    assert [table(f"election new A B {name}")["game"] for name in ("", "--name Final", "")] == ["g1", "Final", "g2"]
    assert "g1, Final, g2" in table.refuses("status", 2)["message"]
    table.refuses("election new A B --name FINAL", 2)
    assert "Final" in table.refuses("status -t finel", 2)["message"]
    table("abandon -t g2", "-tg1 abandon")
    assert table("status")["game"] == "Final"
    assert table("abandon", "note x --table=G2", "status")["game"] == "g2"
    table.refuses("leave A")
    monkeypatch.setenv("REFEREE_GAME", "g1")
    assert table("undo")["phase"] == "setup"


def test_words_match_as_people_type_them(table):
    table("ELECTION Ｎｅｗ Al Alan 臺生 007 1e5 －－Youngest ａｌ")
    assert table("leave 台", "leave 00", "status")["left"] == ["臺生", "007"]
    assert table.refuses("leave a", 2)["code"] == "ambiguous"
    assert "Alan" in table.refuses("leave Allan", 2)["message"]
    assert "status" in table.refuses("stauts", 2)["message"]
    assert re.search(r"^. 007 *\n. 1e5", table.text("status"), re.MULTILINE)


@pytest.mark.parametrize(
    "name",
    ["a/b", "a@b", "a＝b", "a:b", "ALL", "council", "ann", "ＡＮＮ", "''", "'a\tb'", "'\x1b[2J'", "-- -x", "x" * 81],
)
def test_names_that_are_refused(table, name):
    table.refuses(f"election new Ann {name}", 2)


@pytest.mark.parametrize(
    "card",
    ["r:", "green:5", "r:x", "r:5:x", "r:5:3:Sun:many", "r:1000001", "r:-1", ":5", "r:²²²²²²²²", "r:" + "9" * 5000],
)
def test_a_malformed_card(table, card):
    table("election new Ann Bob")
    assert table.refuses(f"place Ann {card} b:6 b:5 y:3 y:3 y:2", 2)["code"] == "bad_card"


@pytest.mark.parametrize(
    "command",
    [
        "election new",
        "status now",
        "status --wat",
        "election new A B --rule",
        "election new A B --rule targets",
        "election new A B --rule targets=all",
        "status --lang fr",
        "status -t",
        "undo 0",
        "use g1",
        "amend 1 --delete=1",
        "note " + "x" * 10_000,
    ],
)
def test_usage_errors(table, command):
    table.election().refuses(command, 2)


def test_errors_go_to_standard_error_and_name_the_rule(table):
    code, out, err = table.election().raw("clarify 3")
    assert (code, out) == (3, "")
    assert err.startswith("Refused (E8): ")


def test_a_script_is_all_or_nothing(table):
    table.election()
    error = table.refuses(table.script("note one\n\n# a comment\nnews Cy Ann 1\nnews Ann Cy 1\n"), rule="E4")
    assert (error["line"], error["message"][:7]) == (5, "Line 5:")
    for bad in ("note 'open", "run other.ref", "status -f other.db"):
        table.refuses(table.script(f"note one\n{bad}"), 2)
    table.refuses("run nowhere.ref", 2)


def test_a_script_picks_its_games_and_answers_each_line(table):
    script = "election new A B\nelection new C D\nnote x\nnote y -t g1\nnote z\nuse g1\nstatus\nescape solve PC/CC"
    answers = [json.loads(text) for text in table.text(table.script(script) + " --json").splitlines()]
    assert [answer.get("game") for answer in answers] == ["g1", "g2", "g2", "g1", "g2", "g1", "g1", None]


SCRIPT = f"election new 小明 美玲\n{DISTRICTS.replace('A:', '台北:')}\nplace 小明 {LINES['Ann']}\nnote '臺南 開票'\n"


@pytest.mark.parametrize(
    "data",
    [
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
        SCRIPT.replace("\n", "\r\n").encode("cp950"),
        SCRIPT.replace("\n", "\r").encode(),
        SCRIPT.replace(" ", "\u3000").replace("南\u3000", "南 ").replace(":", "：").encode(),
    ],
    ids=["bom", "utf-16", "big5", "cr", "full-width"],
)
def test_scripts_as_people_save_them(table, data):
    process = table.spawn("run", "-", stdin=-1, env=environment() | {"PYTHONIOENCODING": "cp1252"})
    assert "小明" in process.communicate(data)[0].decode()
    table(table.script(SCRIPT))
    assert table.log("-t g1") == table.log("-t g2")


@given(st.lists(st.text().filter(lambda word: not has_control(word)), max_size=4))
def test_any_words_survive_a_script_and_a_posix_shell(words):
    assert split_line(command_line(words)) == shlex.split(command_line(words)) == words


def test_quoting_and_comments():
    assert split_line(r"""a#b "c \"d\" \e" f\ g'h' '' # i""") == ["a#b", r'c "d" \e', "f gh", ""]


def test_a_broken_pipe_is_not_the_answer_no(table):
    process = table.spawn("rules")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_fifteen_chinese_names_line_up_within_80_columns(table):
    players = [f"歐陽{name}{'x' * n}" for n, name in enumerate("一二三四五六七八九十甲乙丙丁戊")]
    table(f"election new {' '.join(players)}", DISTRICTS.replace("A:", "臺北市:"))
    table(*(f"place {player} {LINES['Ann'].replace('Sun', '民主進步黨')}" for player in players))
    lines = table.text("status").splitlines()
    assert max(map(width, lines[:-1])) <= 80
    assert len({width(text[: text.index("9/3")]) for text in lines if "9/3" in text}) == 1


@pytest.mark.parametrize("command", list(registry.everything()), ids=lambda command: command.path)
def test_every_command_has_help_and_an_example_that_it_reads(table, command):
    text = table.text(f"{command.path} --help")
    assert text == table.text(f"help {command.path}")
    assert command.examples
    for example in command.examples:
        options, words = take_options(shlex.split(example.partition(" > ")[0]))
        found, rest = registry.resolve(Session(options, kinds), words)
        assert found is command
        command.read(rest)


def test_every_error_code_is_in_the_docs():
    source = "".join(
        path.read_text("utf-8") for name in ("referee", "rulesets", "solvers") for path in (ROOT / name).rglob("*.py")
    )
    codes = set(re.findall(r'(?:Unreadable|Illegal|Unusable|OutOfBudget)\(\s*"(\w+)"', source))
    assert codes - set(re.findall(r"`(\w+)`", (ROOT / "docs/scripting.md").read_text("utf-8"))) == set()


def test_rules_keep_rulings_apart(table):
    (rule,) = table("rules e10")["rules"]
    assert rule["switches"] == [{"key": "independents", "default": "separate", "values": ["separate", "party"]}]
    assert "Our ruling" in table.text("rules E10")
    assert "In this game: independents=party" in table.election("--rule independents=party").text("rules E10 -t g1")


@pytest.mark.parametrize("encoding", ["utf-8", "cp950"])
@pytest.mark.parametrize("names", ["羅章福 陳彥伯 羅岳峰", "黃瑞傳 黃馨慧 林志明", "蔡永芳 李新"])
def test_rare_characters_among_notation_are_read_right(table, tmp_path, encoding, names):
    (tmp_path / "game.ref").write_bytes(f"election new {names} --rule targets=any\n{DISTRICTS}".encode(encoding))
    assert table("run game.ref", "status")["seats"] == names.split()
