"""What one line leaves in memory for the next agrees with the file."""

import pytest

import referee
from rulesets.errors import RefereeError


@pytest.fixture
def file():
    with referee.open(None) as opened:
        yield opened


def test_a_name_is_compared_with_the_roster_as_it_stands_after_a_rename(file):
    file.run("tournament new --game election --rounds 2")
    file.run("tournament add 'Ann Lee'")
    with pytest.raises(RefereeError, match="looks like"):
        file.run("tournament add 'Ann  Lee'")
    file.run("tournament rename 'Ann Lee' 'Ann Wu'")
    assert file.run("tournament add 'Ann  Lee'")["added"] == ["Ann  Lee"]
    with pytest.raises(RefereeError, match="looks like"):
        file.run("tournament add 'Ann  Wu'")


def test_a_line_after_a_rollback_sees_the_game_as_it_was(file):
    with file.transaction():
        file.run("election new Ann Bob")
        with pytest.raises(ZeroDivisionError), file.transaction():
            file.run("note dropped")
            raise ZeroDivisionError
        file.run("note tried --dry-run")
        assert file.run("note kept")["n"] == 2
    assert [entry["command"] for entry in file.run("log")["entries"]][1:] == ["note kept"]
