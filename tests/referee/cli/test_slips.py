"""No correction ends in a dead end, and none lands on the wrong entry."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.table import CASES, Table, running

SET_UP = ["election new A B C", "districts a:8:4 b:6:3 c:5:3 d:7:5 e:4:2 f:6:4"]
SET_UP += [f"place {player} r:9:3 b:6 b:5 y:3 y:3 y:2" for player in "ABC"]


@pytest.fixture
def election(table):
    table(*SET_UP)
    return table


def test_an_amend_that_moves_later_numbers_says_so(election):
    election("n A B 6 1", "e p-1", "n A C 1", "n B A 1", "n B C 1")
    assert "#8-10 → #7-9" in election.text("amend 6-7 n A B 1")
    assert "#7-9 → #8-10" in election.text("undo")
    assert election("redo")["renumbered"] == [{"old": 8, "new": 7}, {"old": 9, "new": 8}, {"old": 10, "new": 9}]
    assert election("amend 6 n A B 2")["renumbered"] == []
    assert election("undo", "undo", "undo")["renumbered"] == []


def test_a_refused_amend_names_every_blocker_and_both_ways_on(election):
    election("n A B 6 4 withdraw", "n A B 1", "n C B 1")
    error = election.refuses("amend 6 n A B 6 1 withdraw", rule="E6")
    assert (error["code"], error["entry"], error["entries"]) == ("bad_target", 7, [7, 8])
    assert "--drop" in error["message"]
    assert "--keep" in error["message"]


def test_drop_removes_the_blockers_in_one_change(election):
    election("n A B 6 4 withdraw", "n A B 1", "n A C 1", "n C B 1")
    before = election.log()
    answer = election("amend 6 n A B 6 1 withdraw --drop")
    assert [entry["n"] for entry in answer["removed"]] == [6, 7, 9]
    assert election.log()[5:] == ["news A B/1 6 1 withdraw", "news A C/1 1"]
    assert election("undo") and election.log() == before


def test_keep_forces_them(election):
    election("n A B 6 4 withdraw", "n A B 1", "n A C 1")
    election("amend 6 n A B 6 1 withdraw --keep")
    assert election.log()[6:] == ["news A B/1 1 --force 'kept after an amend'", "news A C/1 1"]
    assert election.copy_by_export().log() == election.log()


def test_keep_makes_up_the_cash_that_an_entry_lacks(table):
    """Ann has 70. Two finance at 25 leave 20, and then consumer at 26 lacks 6."""
    table.island()("buy Ann gold:2", "buy Ann consumer")
    assert table.refuses("amend 5 buy Ann finance:2")["entries"] == [6]
    answer = table("amend 5 buy Ann finance:2 --keep")
    assert [entry["n"] for entry in answer["added"]] == [5, 6]
    assert answer["renumbered"] == [{"old": 6, "new": 7}]
    assert table.log()[5].startswith("adjust cash+6@Ann")
    assert table("status")["players"][0]["cash"] == 0
    assert table("undo", "status")["players"][0]["cash"] == 70 - 34 - 26


def test_with_both_what_cannot_be_kept_is_dropped(election):
    election("n A B 6", "c 1", "e p-1", "n B A 1")
    assert election.refuses("amend 6 n C B 1")["entries"] == [7, 8, 9]
    assert election.refuses("amend 6 n C B 1 --keep")["entries"] == [7, 8]
    election("amend 6 n C B 1 --keep --drop")
    assert election.log()[5:] == ["news C B/1 1", "news B A/1 1 --force 'kept after an amend'"]


@pytest.mark.parametrize("case", ["election-king", "island-four-forced-sale"])
def test_after_any_drop_or_keep_the_game_replays_and_exports(tmp_path, case, thorough):
    whole = Table(tmp_path / "whole.db")
    commands = whole(running(CASES / f"{case}.ref")) and whole.log()
    numbers = st.integers(2, len(commands))

    @settings(max_examples=200 if thorough else 15)
    @given(numbers, st.none() | numbers, st.sampled_from(["--drop", "--keep", "--keep --drop"]))
    def check(n, other, ways):
        table = Table(tmp_path / "game.db")
        table.file.write_bytes(whole.file.read_bytes())
        change = "--delete" if other is None else commands[other - 1]
        code, _out, _err = table.raw(f"amend {n} {change} {ways}")
        assert code in (0, 2, 3)
        assert code == 0 or other is not None or ways == "--keep"  # a deletion can always be made
        if code == 0:
            assert table("status")["phase"] != "stuck"
            assert table.copy_by_export().log() == table.log()
            table("undo")
        assert table.log() == commands

    check()


def test_every_answer_about_a_game_has_its_revision(election):
    commands = ("status", "log", "export", "candidates", "odds")
    assert [election(command)["revision"] for command in commands] == [5] * 5
    changes = ("n A B 1", "undo", "redo", "amend 6 n A C 1", "rename A Ann")
    assert [election(command)["revision"] for command in changes] == [6, 7, 8, 9, 10]


def test_a_stale_command_is_refused_with_what_has_happened(election):
    election("n A B 1", "n B A 1 --if-revision 6", "amend 6 --delete")
    for command in ("n C A 1", "undo", "amend 6 --delete", "rename A Z", election.script("n C A 1")):
        error = election.refuses(f"{command} --if-revision 6")
        assert (error["code"], error["revision"]) == ("stale", 8)
        assert "Taken back: #6 news A B/1 1" in error["message"]
        assert "Entered: #6 news B A/1 1" in error["message"]
    election("status --if-revision 6", "undo --if-revision 8")
    election.refuses("undo --if-revision x", 2)


def test_a_stale_refusal_tells_no_secret(table):
    revision = table("election new Ann Bob --deal --seed 1")["revision"]
    table("place Ann 1 2 3 4 5 6")
    assert "place Ann '…'" in table.refuses(f"place Bob 1 2 3 4 5 6 --if-revision {revision}")["message"]


def test_a_tables_revision_guards_its_report_and_grows_with_a_rename(table):
    table("tournament new --game election --rounds 1", "tournament add Ann Bob", "tournament seat")
    table("tournament rename Bob Cy")
    assert table.refuses("tournament report r1t1 Ann=1 Cy=2 --if-revision 1")["code"] == "stale"
    assert table("tournament report r1t1 Ann=1 Cy=2 --if-revision 2")["revision"] == 3
