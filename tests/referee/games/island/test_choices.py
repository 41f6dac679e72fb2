"""`status`, the prompt and `hand` agree on what a player may do."""

import pytest

PACK = 'format = 1\ngame = "island"\nname = "tiny"\n' + "".join(
    f"[[role]]\nnumber = {n}\npolitics = 1\nmanagement = 0\nconscience = 1\nprice = 1\n" for n in range(1, 21)
)


@pytest.mark.parametrize(("goods", "may_sell"), [("tech finance", False), ("tech gold", True)])
def test_a_banned_player_may_sell_only_what_is_no_stock(table, goods, may_sell):
    status = table.island()(f"start Ann {goods}", "adjust ban-stocks@Ann --why test", "status")
    assert status["may"] == {"buy": 3, "sell": may_sell, "events": 2, "skill": True, "votes": 2, "stocks": False}
    assert ("`sell`" in status["next"]["message"]) == may_sell


def test_status_gives_the_turns_limits_and_the_prompt_what_the_cash_allows(table):
    status = table.island()("buy Ann gold", "event Ann cash-52", "skill Ann none", "status")  # leaves 1
    assert status["may"] == {"buy": 2, "sell": False, "events": 1, "skill": False, "votes": 2, "stocks": True}
    assert status["next"]["message"] == "Next: Ann (cash 1) may `event` up to 1; then `hire Ann ROLE`"


def test_hand_and_status_agree_in_a_dealt_game(table, tmp_path):
    (tmp_path / "tiny.toml").write_text(PACK, "utf-8")
    table("island new Ann Bob Cy --deal --pack tiny.toml --seed 1")
    for name in ("Ann", "Bob", "Cy"):
        table(f"role {name} {table(f'hand {name}')['roles'][0]['number']}")
    first = table("status")["turn"]
    table(f"start {first} tech:2", "pass", "pass", f"adjust ban-stocks@{first} --why test")  # leaves 30
    assert table(f"hand {first}")["may"] == {
        "task": "turn",
        "buy": {"usd": 1, "rmb": 1, "gold": 1, "oil": 1},
        "sell": {},
        "vote": {"blue": 1, "green": 1},
        "skill": False,
        "events": [],
    }
    assert table("status")["may"]["sell"] is False
