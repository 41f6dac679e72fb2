import json
import re
import string

import pytest

from referee.commands import registry
from referee.text.language import _
from referee.text.layout import width
from tests.table import CASES, Table
from tools import messages


def blanks(text):
    return {
        (name, "" if "|" in spec else spec) for _text, name, spec, _conversion in string.Formatter().parse(text) if name
    }


def test_every_message_is_translated_with_its_blanks():
    """`make messages` adds new ones to the catalogue, and compiles it."""
    chinese = {message.id: message.string for message in messages.catalogue() if message.id}
    assert chinese.keys() == messages.extracted().keys()
    assert [text for text, other in chinese.items() if not other or blanks(other) != blanks(text)] == []
    assert [
        text for text, other in chinese.items() if text == other and re.search("[a-z]", re.sub("{.*?}", "", text))
    ] == []
    assert messages.COMPILED.read_bytes() == messages.compiled()


@pytest.mark.parametrize(
    ("variables", "option", "is_chinese"),
    [
        ({}, "", False),
        ({}, "--lang zh-TW", True),
        ({"REFEREE_LANG": "zh_tw"}, "", True),
        ({"LANG": "zh_TW.UTF-8"}, "", True),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "C"}, "", False),
        ({"LANG": "zh_TW.UTF-8", "REFEREE_LANG": "en"}, "", False),
        ({"REFEREE_LANG": "zh-TW"}, "--lang en", False),
    ],
)
def test_choosing_the_language(table, monkeypatch, variables, option, is_chinese):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("風向判定" in table.text(f"election wind 4 5 {option}")) == is_chinese
    assert ("Usage" in table.text(f"election wind {option}", 2)) != is_chinese


def without_messages(value):
    if isinstance(value, dict):
        return {key: without_messages(item) for key, item in value.items() if key != "message"}
    return [*map(without_messages, value)] if isinstance(value, list) else value


@pytest.mark.parametrize("case", ["election-king", "island-four-forced-sale"])
def test_json_differs_only_in_its_messages_and_no_english_sentence_is_left(tmp_path, case):
    script = (CASES / f"{case}.ref").read_text("utf-8") + "status\nlog\ngames\nrules\nundo\ncards list\n"
    english, chinese, text = (Table(tmp_path / f"{n}.db") for n in range(3))
    answers = [
        table.text(f"{table.script(script)} --json --lang {language}")
        for table, language in ((english, "en"), (chinese, "zh-TW"))
    ]
    assert [*map(without_messages, map(json.loads, answers[0].splitlines()))] == [
        *map(without_messages, map(json.loads, answers[1].splitlines()))
    ]
    assert not re.findall(r"\b(?:the|is|and|has|of)\b", text.text(f"{text.script(script)} --lang zh-TW"))


def test_all_help_is_chinese_and_fits_80_columns(table):
    for path in ("", *registry.group_titles(), *(command.path for command in registry.everything())):
        prose = [line for line in table.text(f"{path} --help --lang zh-TW").splitlines() if "referee " not in line]
        assert not re.findall(r"\b(?:the|is|and|has|of)\b", " ".join(prose))
        assert max(map(width, prose)) <= 80


@pytest.mark.parametrize(("n", "said"), [(1, "1 thing"), (2000, "2,000 things"), ("50%", "50% things")])
def test_a_count_takes_its_noun(n, said):
    assert _("{n:thing|things}", n=n) == said
