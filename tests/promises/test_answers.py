"""Scripts written against a release, and the files that it stored, give the answers that it gave."""

import pytest

from tests.promises import scripts


def play(table, line):
    if line.stdin is None:
        code, output, _errors = table.raw(line.words)
        return code, output
    with open(line.stdin, "rb") as typed:
        process = table.spawn(*line.words, stdin=typed)
        output, _errors = process.communicate()
    return process.returncode, output.decode()


@pytest.mark.parametrize("script", scripts.SCRIPTS, ids=lambda script: script.stem)
def test_a_script_gets_the_answers_of_its_release(script, table):
    lines = scripts.read_lines(script)
    recorded = scripts.read_results(script)
    assert [line.command for line in lines] == [one["command"] for one in recorded], "see tests/promises/record.py"
    scripts.prepare(script, table.file.parent)
    for line, then in zip(lines, recorded, strict=True):
        where = f"{script}:{line.number}: {line.command}"
        try:
            code, output = play(table, line)
        except Exception as error:
            error.add_note(where)
            raise
        broken = list(scripts.differences(then, scripts.result(line, code, output)))
        if broken:
            pytest.fail("\n  ".join([where, *broken[:10]]), pytrace=False)


def test_every_recorded_field_is_still_in_its_answer(table):
    scripts.prepare(scripts.TOUR, table.file.parent)
    results = [scripts.result(line, *play(table, line)) for line in scripts.read_lines(scripts.TOUR)]
    recorded = set(scripts.FIELDS.read_text("utf-8").splitlines())
    assert sorted(recorded - scripts.fields(results)) == []


THEN = {"ok": True, "rows": [{"wins": 1, "rate": 0.5}], "turn": None}


def test_an_object_may_gain_fields():
    now = {"ok": True, "rows": [{"wins": 1, "rate": 0.5 + 1e-12, "low": 0.1}], "turn": None, "revision": 3}
    assert list(scripts.differences(THEN, now)) == []


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"rows": [{"wins": 2, "rate": 0.5}]}, "$.rows[0].wins"),
        ({"rows": [{"wins": 1, "rate": 0.500001}]}, "$.rows[0].rate"),
        ({"rows": [{"wins": 1}]}, "$.rows[0].rate"),
        ({"rows": THEN["rows"] * 2}, "$.rows"),
        ({"rows": []}, "$.rows"),
        ({"ok": 1}, "$.ok"),
        ({"turn": "Ann"}, "$.turn"),
    ],
)
def test_nothing_else_may_change(change, path):
    (difference,) = scripts.differences(THEN, THEN | change)
    assert difference.startswith(f"{path}: ")


def test_a_list_keeps_its_order():
    assert len(list(scripts.differences(["Ann", "Bob"], ["Bob", "Ann"]))) == 2


def test_messages_and_the_fields_that_a_line_names_are_no_promise(tmp_path):
    script = tmp_path / "one.ref"
    script.write_text("# A comment.\nstatus  # without: may\n", "utf-8")
    (line,) = scripts.read_lines(script)
    output = '{"may": 1, "events": [{"message": "Hello.", "die": 4}]}\n'
    assert line.number == 2
    assert scripts.result(line, 0, output) == {"command": "status", "exit": 0, "answers": [{"events": [{"die": 4}]}]}
