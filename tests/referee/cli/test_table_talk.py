"""Speaking as the table does, and answers that fit its screen."""

import pytest

from referee.cli.completion import complete
from referee.commands import registry
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from referee.text.layout import width, wrap
from tests.table import CASES, running

SEVEN = ["Alexandra", "Bartholomew", "王大明", "Dominique", "Evangeline", "林小花", "Gus"]


def test_every_command_has_a_chinese_name_that_names_it_alone(table):
    for command in registry.everything():
        if command.topic != "scripts":
            group = registry.chinese_name(registry.group(command.group)) if command.group else ""
            assert f"referee {command.usage()}" in table.text(f"{group} {registry.chinese_name(command)} --help")


def test_a_game_in_chinese_of_either_script(table):
    table.election()
    assert table("狀態") == table("状态") == table("status")
    table("備註 休息", "round 6", "開票")
    assert table("復原 2")["round"] == 1


def test_an_unknown_command_gets_only_what_is_near(table):
    assert "狀態" in table.refuses("狀況", 2)["message"]
    assert table.refuses("xyzzy", 2)["message"] == "There is no command 'xyzzy'. `help` lists the commands."


def test_a_seat_number_names_a_player_unless_a_name_starts_so(table):
    table("island new Ann 3rd Cy", "role 1 1:1:1:1", "role ２ 2:1:1:1")
    assert table.log()[1:] == ["role Ann 1:1:1:1", "role 3rd 2:1:1:1"]
    assert table.refuses("role 3 3:1:1:1")["code"] == "already_entered"
    assert table.refuses("role 4 3:1:1:1", 2)["code"] == "unknown_name"


def test_a_group_is_printed_with_a_colon_only_while_a_name_is_in_its_way(table):
    table.island()("event Ann cash-5@self")
    assert table.log()[-1] == "event Ann cash-5@self"
    table("rename Bob Selfie")
    assert table.log()[-1] == "event Ann cash-5@:self"
    assert [player["cash"] for player in table.copy_by_export()("status")["players"]] == [65, 70, 70]


def test_retyping_a_remembered_card_says_what_changed(table):
    table("island new Ann Bob Cy", "role Ann 12:2:3:1", "undo")
    assert "remarks" not in table("role Ann 12:2:3:1:8")
    (remark,) = table("undo", "role Ann 12:3:3:1:8")["remarks"]
    assert "politics 2 → 3" in remark["message"]


def screen(text):
    return [row for line in text.splitlines() for row in wrap(line, 80, rest="  ").split("\n")]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("kind", ["election", "island"])
@pytest.mark.parametrize("players", [3, 5, 7])
def test_status_fits_a_small_terminal_through_a_whole_game(table, kind, players, language):
    table(f"{kind} new {' '.join(SEVEN[:players])} --deal --seed 1 --bot all")
    script = table.text("export").splitlines()
    statuses = [f"{line}\nstatus" if n % 12 == 11 else line for n, line in enumerate(script)]
    table.file.unlink()
    text = table.text(table.script("\n".join([*statuses, "status"])) + f" --lang {language}")
    for status in text.split("\ng1")[1:]:
        lines = screen("g1" + status.split("\n#")[0])
        assert len(lines) <= 23, status
        assert max(map(width, status.splitlines()[:12])) <= 80
    assert "Fogpo…" not in text


@pytest.mark.parametrize("case", ["election-king", "island-seven"])
def test_status_fits_at_the_end_of_a_physical_game(table, case):
    table(running(CASES / f"{case}.ref"))
    assert len(screen(table.text("status"))) <= 23


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("kind", ["election", "island"])
def test_help_on_effects_is_two_screens_for_the_game_in_use(table, kind, language):
    text = table.text(f"help {kind} effects --lang {language}")
    plain_cards, other_cards = text.split("\n\n")
    assert max(len(plain_cards.splitlines()), len(other_cards.splitlines())) <= 23
    assert max(map(width, text.splitlines())) <= 80
    table(f"{kind} new Ann Bob Cy")
    assert table.text(f"help effects --lang {language}") == text


def test_the_wild_pack_is_labelled_and_gives_way_to_a_users_own(table, tmp_path):
    assert table.text("cards list --pack wild").count("our own invention") == 2
    (tmp_path / "mine.csv").write_text("name,effects,fee1\nBoom,gold+1,0\n", "utf-8")
    table("cards import mine.csv --game island --pack wild")
    assert [card["name"] for card in table("cards list --pack wild")["cards"]] == ["Boom"]


def test_completion_offers_groups_politicians_and_chinese_commands(table):
    table.election(Bob="b:6:4:Moon:40:Lin r:9:4 b:5:4 y:3:4 y:3:4 y:3:4")
    session = Session(Options(str(table.file)), kinds)
    assert complete(session, ["news", "Ann"], "L") == ["Lin"]
    assert complete(session, ["effect"], "power-1@ot") == ["power-1@others"]
    assert complete(session, [], "狀") == ["狀態"]
    session.database.close()
