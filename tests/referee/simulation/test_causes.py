"""`simulate --by drawn` and `--against-…`: what a card or a change causes."""

import csv
import json
from collections import Counter

import pytest

KINDS = ("election", "island")
SMALL = "simulate election --players 3 --seed 5 --rule hand=1"


def election_cards(is_planted):
    colours = [("red", 7)] * 4 + [("blue", 5)] * 6 + [("yellow", 3)] * 9
    alike = {"level": 3, "party": "none", "share": "50"}
    characters = [{"name": f"c{n}", "colour": c, "power": power, **alike} for n, (c, power) in enumerate(colours)]
    if is_planted:
        characters = [{**card, "power": 1} for card in characters]  # which all tie, so that only it is elected
        characters[0] |= {"name": "Planted", "power": 50}
    councils = [{"city": f"city{n}", "power": 5, "level": 3} for n in range(6)]
    news = [{"name": f"n{n}", "die": 4, "effects": "power-1"} for n in range(12)]
    return {"character": characters, "council": councils, "news": news}


def island_cards(is_planted):
    alike = {"politics": 1, "management": 1, "conscience": 1, "price": 1}
    roles = [{"number": n, "name": f"r{n}", **alike} for n in range(1, 13)]
    events = [{"name": f"e{n}", "effects": "cash+1", "fee1": 0, "fee2": 0, "copies": 2} for n in range(15)]
    if is_planted:
        events[0] = {**events[0], "name": "Planted", "effects": "cash+500", "copies": 1}
    return {"role": roles, "event": events}


def write_pack(path, kind, is_planted):
    lines = ["format = 1", f'game = "{kind}"', 'name = "test"']
    for sort, cards in (election_cards if kind == "election" else island_cards)(is_planted).items():
        for card in cards:
            lines += [f"[[{sort}]]", *(f"{key} = {json.dumps(value)}" for key, value in card.items())]
    path.write_text("\n".join(lines), "utf-8")


def standing_out(table, kind, games, seed):
    rule = "hand=1" if kind == "election" else "capital=5"  # for short games
    answer = table(
        f"simulate {kind} --players 3 --games {games} --seed {seed} --jobs 1 --pack p.toml --by drawn --rule {rule}"
    )
    assert len(answer["rows"]) > 10
    return {row["key"]: row["rate"] for row in answer["rows"] if row["stands_out"]}


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_card_stands_out(table, tmp_path, kind):
    write_pack(tmp_path / "p.toml", kind, is_planted=True)
    assert standing_out(table, kind, games=20 if kind == "election" else 60, seed=1)["Planted"] > 0.9


@pytest.mark.parametrize("kind", KINDS)
def test_among_cards_that_are_alike_none_stands_out(table, tmp_path, thorough, kind):
    write_pack(tmp_path / "p.toml", kind, is_planted=False)
    games, seeds = (300, 10) if thorough else (10, 2)
    false_alarms = [seed for seed in range(seeds) if standing_out(table, kind, games, seed)]
    assert len(false_alarms) <= seeds // 10


@pytest.mark.parametrize("kind", KINDS)
def test_drawn_counts_what_hand_shows_at_the_start(table, kind):
    run = f"simulate {kind} --players 3 --games 1 --seed 2"
    lines = table(f"{run} --export 1")["script"].splitlines()
    dealt = next(n for n, line in enumerate(lines) if line.startswith("dealer")) + 1
    table(table.script("\n".join(lines[:dealt])))
    opening, drawn = ("characters", "news") if kind == "election" else ("roles", "events")
    had = {player: table(f"hand {player}")[opening] for player in ("P1", "P2", "P3")}
    yet_to_draw = set(had)
    for line in lines[dealt:]:
        player = table(table.script(f"autoplay off\n{line}"), "status")["turn"]
        if player in yet_to_draw and (cards := table(f"hand {player}")[drawn]):
            had[player] += cards
            yet_to_draw.remove(player)
        if not yet_to_draw:
            break
    keys = [
        {f"{card['number']} {card['name']}" if "price" in card else card["name"] for card in h} for h in had.values()
    ]
    expected = Counter(key for held in keys for key in held)
    assert {row["key"]: row["games"] for row in table(f"{run} --by drawn")["rows"]} == expected


def test_each_side_is_the_run_that_it_would_be_alone(table, thorough):
    run = f"{SMALL} --games {100 if thorough else 8} --by card"
    both = table(f"{run} --jobs {3 if thorough else 1} --against-rule first=rotate")
    given = {row["key"]: row for row in table(f"{run} --jobs 1")["rows"]}
    changed = table(f"{run} --jobs 1 --rule first=rotate")
    assert (both["against"]["rows"], both["against"]["rules"]) == (changed["rows"], changed["rules"])
    changed = {row["key"]: row for row in changed["rows"]}
    assert [row["key"] for row in both["rows"]] == list(given)
    for row in both["rows"]:
        assert row["against"] == changed.get(row["key"])
        assert row["rate"] == given[row["key"]]["rate"]
        if row["against"]:
            assert row["difference"]["value"] == pytest.approx(row["against"]["rate"] - row["rate"])
    if thorough:
        assert both == table(f"{run} --jobs 1 --against-rule first=rotate")


def test_a_change_that_changes_nothing(table):
    answer = table(f"{SMALL} --games 3 --against-rule first=youngest --against-pack sample")
    assert [row["difference"] for row in answer["rows"]] == [{"value": 0, "low": 0, "high": 0, "clear": False}] * 3


def test_every_form_names_both_sides_and_shows_rows_of_one_side(table, tmp_path):
    write_pack(tmp_path / "p.toml", "election", is_planted=True)
    run = f"{SMALL} --games 3 --by drawn --against-pack p.toml --against-rule hand=6"
    assert {row["difference"] for row in table(f"{run} --page out.html")["rows"]} == {None}
    for shown in table.text(run), (tmp_path / "out.html").read_text("utf-8"):
        assert "The change: hand=1 → hand=6, sample → p.toml" in shown
        assert "Planted" in shown
        assert "greedy, greedy, greedy. Seed: 5." in shown
    rows = {row["key"]: row for row in csv.DictReader(table.text(f"{run} --csv").lstrip("\ufeff").splitlines())}
    cells = [rows["Planted"][column] for column in ("rate", "against_rate", "difference", "pack", "against_pack")]
    assert cells == ["", "1.0", "", "sample", "p.toml"]


def test_export_gives_both_games(table):
    script = table(f"{SMALL} --games 2 --export 2 --against-rule hand=2")["script"]
    alone = table("simulate election --players 3 --seed 5 --rule hand=2 --games 2 --export 2")["script"]
    assert script == alone.replace("s5-2", "s5-2-against") + table(f"{SMALL} --games 2 --export 2")["script"]


def test_changed_rules_are_checked_with_those_that_stay(table):
    error = table.refuses("simulate island --players 3 --games 1 --rule floor=9 --against-rule ceiling=5", code=2)
    assert "below the floor" in error["message"]
