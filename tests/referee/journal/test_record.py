"""What the journal adds to any game."""

from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds


def test_a_finished_game_cannot_be_abandoned(pebbles):
    pebbles("pebbles new Ann Bob", "take Ann 3", "take Bob 3", "take Ann 1")
    assert pebbles.refuses("abandon")["code"] == "game_over"


def test_a_report_names_only_those_who_are_seated(pebbles):
    pebbles("pebbles new Ann Bob Cy", "report Ann=1 Bob=0 Cy=0")
    assert pebbles.refuses("amend 1 pebbles new Ann Bob")["code"] == "not_seated"


def test_an_amend_tells_of_a_report_that_now_reads_otherwise(table):
    table("election new Ann Bob Cy", "report Ann=4 Bob=4 Cy=1")
    (changed,) = table("amend 1 election new Bob Ann Cy")["changed"]
    assert changed["events"][0]["winners"] == ["Bob", "Ann"]


def test_a_table_keeps_the_tournaments_rules(table):
    table("tournament new --game election --rounds 1 --seed 1", "tournament add Ann Bob", "tournament seat")
    error = table.refuses("amend 1 election new Ann Bob --rule targets=any -t r1t1")
    assert error["code"] == "tournament_table"


def test_a_table_keeps_its_pack_when_a_player_is_renamed(table):
    table("tournament new --game island --rounds 1 --pack sample", "tournament add Ann Bob Cy", "tournament seat")
    assert table("tournament rename Cy Di", "role Di 2 -t r1t1")["events"][0]["role"].startswith("2:")


def test_a_session_sees_what_another_referee_has_entered(pebbles):
    pebbles("pebbles new Ann Bob")
    session = Session(Options(str(pebbles.file)), kinds)
    assert session.game().position.state.heap == 7
    session.database.rollback()
    pebbles("take Ann 2")
    assert session.game().position.state.heap == 5
    session.database.close()


def test_an_amend_may_not_leave_a_shuffle_unused(table, tmp_path):
    """With the one news card in a hand, each council's die is a shuffle of its own."""
    characters = table.text("cards export --game election --pack sample").partition("news = [")[0]
    (tmp_path / "few.toml").write_text(characters + 'news = [{ name = "Gaffe", die = 1, effects = "none" }]', "utf-8")
    table("election new Ann Bob --deal --seed 1 --pack few.toml", "place Ann 1 2 3 4 5 6", "place Bob 1 2 3 4 5 6")
    n = table("adjust Ann/1 power=50 power=99@council/1 --why test")["n"]
    assert table("round 6", "count")["phase"] == "over"
    assert table.refuses(f"amend {n} adjust Ann/1 power=50 power=0@council/1 --why test")["code"] == "dealt_game"
