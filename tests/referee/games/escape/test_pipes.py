import json

import pytest

import referee


@pytest.fixture
def pipe(monkeypatch):
    return lambda text: monkeypatch.setattr("referee.files.reading._standard_input", text.encode)


READERS = ["solve -", "solve --batch -", "rate --batch -", "check --batch -", "print book.html --from -"]


@pytest.mark.parametrize("reader", READERS)
def test_an_empty_pipe_is_refused(table, pipe, reader):
    pipe("\n# nothing\n")
    assert table.refuses(f"escape {reader}", 2)["code"] == "empty_input"


@pytest.mark.parametrize("reader", READERS[:4])
def test_a_bad_line_gets_its_own_error_and_the_others_are_answered(table, pipe, reader):
    pipe("Ann Lee: LL/PM\nBob: PQ/MM\n\n小美：總市/市市\nLL/PM\n")
    answers = [json.loads(line) for line in table.text(f"escape {reader} --json", 2).splitlines()]
    expected = [("Ann Lee", 1, True), ("Bob", 2, False), ("小美", 4, True), (None, 5, True)]
    assert [(answer["name"], answer["line"], answer["ok"]) for answer in answers] == expected
    with referee.open() as file:
        assert [dict(answer) for answer in file.run_all(f"escape {reader}")] == answers


def test_designed_deals_can_be_rated_and_printed(table, pipe, tmp_path):
    layouts = table.text("escape design --plain --count 3 --swaps 14 --hard --seed 1")
    pipe(layouts)
    rated = [json.loads(line) for line in table.text("escape rate --batch - --json").splitlines()]
    assert [(answer["layout"], answer["swaps"]) for answer in rated] == [(layout, 14) for layout in layouts.split()]
    printed = table("escape print book.html --from -")["deals"]
    assert [(deal["layout"], deal["grade"]) for deal in printed] == [(one["layout"], one["grade"]) for one in rated]
    assert (tmp_path / "book.html").read_text("utf-8").count('class="puzzle"') == 3


def test_a_design_that_fails_sends_nothing_down_the_pipe(table):
    code, out, err = table.raw("escape design --plain --swaps 30")
    assert (code, out) == (1, "")
    assert "No such deal" in err


def test_a_booklet_leaves_out_the_lines_that_are_no_puzzles(table, pipe, tmp_path):
    pipe("<Ann>: LL/PM\nPC/CC\nPCL/CLM/LMX\nMM/MP\n")
    *refused, wrote = map(json.loads, table.text("escape print book.html --from - --json", 2).splitlines())
    assert [answer["error"]["line"] for answer in refused] == [2, 4]
    assert [deal["swaps"] for deal in wrote["deals"]] == [1, 23]
    page = (tmp_path / "book.html").read_text("utf-8")
    assert "&lt;Ann&gt;" in page
    assert "beside a protester" in page
    assert table.refuses("escape print book.html --from - --seed 0", 2)["code"] == "usage"
