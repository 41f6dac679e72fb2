"""Undo, redo, amend and rename."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.table import LINES, Table


def test_undo_gives_the_turn_back_and_a_new_entry_ends_redo(table):
    table.election()("news Ann Bob 1", "news Cy Bob 1")
    assert table("undo")["turn"] == "Ann"
    table("news Bob Ann 1")
    assert table.refuses("redo")["code"] == "nothing_to_redo"
    assert table.refuses("undo 7")["code"] == "nothing_to_undo"


def test_amend_replaces_removes_and_inserts_and_is_one_change(table):
    table.election()("n a b 1", "n b a 1", "round", "n c a 1")
    before = table.log()
    table("amend 6-7 news b c 2 power-1")
    assert table.log()[5:] == ["news Bob Cy/1 2 power-1", "round 2", "news Cy Ann/2 1"]
    table("amend 6 --before 'news a c 1'", "amend 7 --delete")
    assert table.log()[5:] == ["news Ann Cy/1 1", "round 2", "news Cy Ann/2 1"]
    table("undo 3")
    assert table.log() == before


def test_amend_names_the_entry_that_no_longer_holds(table):
    table.election()("news Ann Bob 5", "clarify 1", "effect none", "round", "news Ann Bob 1")
    assert table.refuses("amend 6 news Ann Bob 1")["entry"] == 7
    assert table.refuses("amend 9 --delete", rule="E6")["entry"] == 10  # it is not aimed at district 1 instead
    assert table.refuses("amend 1 election new Ann Bob Di")["entry"] == 5


def test_amend_keeps_new_first(table):
    table.election()
    for command in ("amend 1 --delete", "amend 1 note x", "amend 2 election new A B", "amend 1 --before note x"):
        assert table.refuses(command)["code"] == "new_stays"
    for command in ("amend 9 --delete", "amend 3-2 --delete", "amend 2", "amend 2 status", "amend 2 --delete note x"):
        table.refuses(command, 2)
    assert table("amend 1 election new Ann Bob Cy --youngest Cy")["turn"] == "Cy"


def test_amend_after_the_count_keeps_an_idle_die_on_record(table):
    table.election()("round 6", "count 1")
    stronger = LINES["Ann"].replace("y:4", "y:5")
    assert [entry["n"] for entry in table(f"amend 3 place Ann {stronger}")["changed"]] == [7]
    assert table.copy_by_export()("status")["scores"]["Ann"] == 8
    assert table(f"amend 3 place Ann {LINES['Ann']}")["phase"] == "over"
    assert table("status")["scores"]["Ann"] == 7


def test_rename_reaches_players_and_nothing_else(table):
    table.election()("news Ann Bob 6 party=Bob power-1@Bob/2", "rename Bob 'Bo Bo'")
    assert table.log()[-1] == "news Ann 'Bo Bo/1' 6 party=Bob 'power-1@Bo Bo/2'"
    table.refuses("rename Ann CY", 2)
    table("undo")
    assert table("status")["seats"] == ["Ann", "Bob", "Cy"]


players, dice = st.sampled_from(["Ann", "Bob", "Cy"]), st.integers(1, 6)
effects = st.sampled_from(
    ["power-2", "level+1", "withdraw", "boom", "draw+1", "party=Sun", "swap=Cy/5", "power=9@Bob/3"]
)
commands = st.one_of(
    st.builds("news {} {} {}".format, players, players, dice),
    st.builds("news {} {} {} {} {}".format, players, players, dice, dice, effects),
    st.builds("news {} {} {} {} --force why".format, players, players, dice, effects),
    st.builds("clarify {}".format, dice),
    st.builds("effect {}".format, effects),
    st.builds("adjust {}/{} {} --why 'it'\\''s so'".format, players, dice, effects),
    st.builds("count {}".format, dice),
    st.builds("{} {}".format, st.sampled_from(["draw", "draw", "leave"]), players),
    st.sampled_from(["round", "round 6", "count", "note -- '-a # b'"]),
)


class Mending(RuleBasedStateMachine):
    """The model is a list of logs. Each command opens the file anew, so every step is also a reload."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Table(Path(self.folder.name, "game.db")).election()
        self.past, self.future = [self.table.log()], []
        self.replayed = None

    def teardown(self):
        self.folder.cleanup()

    def change(self, command, start, stop):
        answer = self.table.raw(command)
        assert answer[0] in (0, 3)
        if answer[0] == 0:
            old, new = self.past[-1], self.table.log()
            come = [] if "--delete" in command else [new[start]]
            unforced = [
                [line.replace(" --force 'kept after an amend'", "") for line in log]
                for log in (new, old[:start] + come + old[stop:])
            ]
            assert unforced[0] == unforced[1]
            self.past, self.future = [*self.past, new], []

    @rule(several=st.lists(commands, min_size=1, max_size=4))
    def play(self, several):
        for command in several:
            self.change(command, len(self.past[-1]), len(self.past[-1]))

    @rule(data=st.data(), command=commands, how=st.sampled_from(["", "--before", "--delete"]))
    def amend(self, data, command, how):
        if len(self.past[-1]) > 5:
            n = data.draw(st.integers(6, len(self.past[-1])))
            self.change(f"amend {n} {how} {'' if how == '--delete' else command}", n - 1, n - (how == "--before"))

    @rule(n=st.integers(1, 3))
    def undo(self, n):
        if n < len(self.past):
            self.table(f"undo {n}")
            self.future += [self.past.pop() for _ in range(n)]

    @rule(n=st.integers(1, 2))
    def redo(self, n):
        self.table.text(f"redo {n}", 0 if n <= len(self.future) else 3)
        if n <= len(self.future):
            self.past += [self.future.pop() for _ in range(n)]

    @invariant()
    def agrees_with_a_fresh_replay(self):
        assert self.table.log() == self.past[-1]
        stored = self.table.file.read_bytes()
        if stored == self.replayed:  # many steps are refused, and a replay is slow
            return
        self.replayed = stored
        fresh = self.table.copy_by_export()
        assert [fresh.content(view) for view in ("status", "log", "games")] == [
            self.table.content(view) for view in ("status", "log", "games")
        ]


def test_any_mending_agrees_with_a_list_of_logs(thorough):
    run_state_machine_as_test(Mending, settings=settings(max_examples=100 if thorough else 20, stateful_step_count=15))


def test_amend_tells_when_a_later_entry_now_meets_another_card(table):
    table.election()("n Ann Ann 6 swap=Bob/2@Cy/3", "adjust Bob/2 withdraw --why test")
    assert [entry["n"] for entry in table("amend 6 --delete")["changed"]] == [6]
