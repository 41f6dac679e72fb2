"""A later release changes the rules, and a stored game plays on by its own."""

import pytest

from rulesets.election import rules as election
from rulesets.errors import RuleError
from rulesets.escape import rules as escape
from rulesets.island import rules as island
from rulesets.switches import Switch
from tests.fourth_game import rules


def test_a_game_keeps_the_version_of_its_rules(pebbles, monkeypatch):
    pebbles("pebbles new Ann Bob", "take Ann 3")
    monkeypatch.setattr(rules, "VERSION", 2)
    monkeypatch.setattr(rules, "MOST", {1: 3, 2: 2})
    assert pebbles("take Bob 3", "status")["heap"] == 1
    assert pebbles("undo", "status")["heap"] == 4
    assert "--rules-version 1" in pebbles.text("export")
    assert pebbles.copy_by_export()("take Bob 3", "status")["heap"] == 1
    pebbles("abandon", "pebbles new Cy Di")
    assert pebbles.refuses("take Cy 3")["code"] == "turn_limit"


def test_rules_of_a_later_version_are_refused(pebbles, monkeypatch):
    pebbles.refuses("pebbles new Ann Bob --rules-version 2", 2)
    with monkeypatch.context() as later:
        later.setattr(rules, "VERSION", 2)
        pebbles("pebbles new Ann Bob")
    assert pebbles.refuses("status", 4)["code"] == "newer"


@pytest.mark.parametrize(
    ("ruleset", "new"),
    [(election, "election new A B"), (island, "island new A B C"), (escape, "escape new PML/LCC/MLC")],
)
def test_every_game_hands_its_version_to_its_state(table, monkeypatch, ruleset, new):
    table(new)
    start, versions = ruleset.start, []

    def watched(new, version):
        state, events = start(new, version)
        versions.append(state.version)
        return state, events

    monkeypatch.setattr(ruleset, "VERSION", 7)
    monkeypatch.setattr(ruleset, "start", watched)
    table("status")
    assert set(versions) == {1}


def test_a_game_stored_before_a_switch_was_added_is_played_by_its_default(pebbles, monkeypatch):
    pebbles("pebbles new Ann Bob")
    monkeypatch.setattr(rules, "SWITCHES", (*rules.SWITCHES, Switch("mercy", "P2", ("on", "off"))))
    assert pebbles("status")["rules"] == {"heap": "7", "mercy": "on"}
    assert pebbles.copy_by_export()("status")["rules"]["mercy"] == "on"


@pytest.fixture(params=[{1: 2}, {}], ids=["refused", "crashes"])
def stuck(request, pebbles, monkeypatch):
    """Entry 3 takes three pebbles, which the rules can no longer follow."""
    pebbles("pebbles new Ann Bob", "note tea", "take Ann 3", "note cake")
    monkeypatch.setattr(rules, "MOST", request.param)
    return pebbles


def test_a_game_that_will_not_replay_says_so_and_takes_no_entry(stuck):
    status = stuck("status")
    assert (status["phase"], status["heap"], status["turn"]) == ("stuck", 7, None)
    assert "Entry 3 cannot be replayed" in status["next"]["message"]
    error = stuck.refuses("note more")
    assert (error["code"], error["entry"]) == ("will_not_replay", 3)


def test_it_can_be_read_and_exported_whole(stuck):
    assert stuck.log()[1:] == ["note tea", "take Ann 3", "note cake"]
    lines = stuck.text("export").splitlines()
    assert lines[2].startswith("# Entry 3 cannot be replayed")
    assert [lines[1], *lines[3:]] == ["note tea", "take Ann 3", "note cake"]


def test_it_can_be_undone_step_by_step_or_amended(stuck):
    assert stuck("undo")["phase"] == "stuck"
    assert stuck("undo")["phase"] == "taking"
    assert stuck("redo 2")["phase"] == "stuck"
    assert stuck("amend 3 --delete")["phase"] == "taking"
    assert stuck.log()[1:] == ["note tea", "note cake"]


def test_a_game_whose_new_will_not_replay_is_still_exported(pebbles, monkeypatch):
    def refuse(new, version):
        raise RuleError("player_count", None, "The game is over.")

    pebbles("pebbles new Ann Bob", "take Ann 3")
    monkeypatch.setattr(rules, "start", refuse)
    assert pebbles.refuses("status")["code"] == "will_not_replay"
    assert pebbles.text("export").splitlines()[-1] == "take Ann 3"


def test_stored_entries_are_not_judged_again(pebbles, monkeypatch):
    """A release that has grown stricter about turns loads the game, and exports it with --force."""
    step = rules.step
    with monkeypatch.context() as earlier:
        earlier.setattr(rules, "step", lambda state, action, strict: step(state, action, False))
        pebbles("pebbles new Ann Bob", "take Bob 2")
    status = pebbles("status")
    assert (status["phase"], status["heap"]) == ("taking", 5)
    assert pebbles.copy_by_export().log()[1] == "take Bob 2 --force 'allowed when it was entered'"
