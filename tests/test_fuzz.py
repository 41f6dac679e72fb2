import signal

import pytest

from tools import fuzz

pytestmark = pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="the fuzzer's time limit needs a POSIX alarm")


@pytest.mark.parametrize("parser", fuzz.PARSERS)
def test_mutated_input_is_answered_or_refused(parser, tmp_path):
    fuzzer = fuzz.Fuzzer(parser, 1, tmp_path)
    fuzzer.run(1 / len(fuzz.PARSERS))
    assert fuzzer.tried
    assert not fuzzer.found


def test_an_input_that_raises_is_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.commands.general.cards.read_pack", lambda *arguments: 1 / 0)
    fuzzer = fuzz.Fuzzer("packs", 1, tmp_path)
    fuzzer.run(0.05)
    (folder,) = fuzzer.found.values()
    assert (folder / "input.toml").is_file()
    assert "ZeroDivisionError" in (folder / "failure.txt").read_text("utf-8")
