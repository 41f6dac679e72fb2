"""What a tournament's page says, with no script."""

import re
import sqlite3
from contextlib import closing
from html import unescape

import pytest


@pytest.fixture
def event(table):
    table("tournament new --game election --rounds 2 --table-size 2 --seed 1", "tournament add Ann Bob Cy Di")
    return table


def play_round(event):
    scores = {"Ann": 9, "Bob": 7, "Cy": 4, "Di": 1}
    for seated in event("tournament seat")["tables"]:
        event(f"tournament report {seated['game']} " + " ".join(f"{name}={scores[name]}" for name in seated["players"]))


def page(event):
    event("page out.html")
    return event.file.with_name("out.html").read_text("utf-8")


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def account(html, player):
    articles = map(words, re.findall("<article.*?</article>", html, re.DOTALL))
    return next(text for text in articles if text.startswith(player))


def test_nobody_is_first_before_any_result(event):
    assert account(page(event), "Ann") == "Ann No round has been seated. Not ranked"
    second = event("tournament seat")["tables"][1]["players"][1]
    event("tournament add Late")
    html = page(event)
    assert account(html, second) == f"{second} Table 2, seat 2 Not ranked"
    assert account(html, "Late") == "Late No seat this round Not ranked"
    assert "/game/" not in html


def test_an_account_has_the_lines_of_tournament_player(event):
    play_round(event)
    event("tournament adjust Ann score-2 --why '<late>'", "tournament cut 2")
    play_round(event)
    _standing, sums, notes = event.text("tournament player Ann").split("\n\n")
    lines = [line for line in (sums + "\n" + notes.partition("Order:")[0]).splitlines() if not line.startswith("--")]
    shown = account(page(event), "Ann")
    assert "Score -2: <late>" in lines
    assert shown.endswith(" ".join(" ".join(lines).replace(": <late>", "").split()))
    assert "Rank 1 of 4 Played 2 Wins 2" in shown


def test_the_end_names_the_winner(event):
    play_round(event)
    assert "The event is over" not in page(event)
    play_round(event)
    assert "The event is over. Ann is first." in page(event)


def test_a_shared_first_place(event):
    event("tournament set --rounds 1 --rank wins")
    play_round(event)
    assert re.search(r"First place is shared: Ann, (Bob|Cy)\.", page(event))


def test_a_damaged_table_leaves_the_seats_up(event):
    play_round(event)
    player = event("tournament seat")["tables"][0]["players"][0]
    with closing(sqlite3.connect(event.file)) as database, database:
        database.execute("UPDATE games SET result = 'x' WHERE name = 'r1t1'")
    html = page(event)
    assert account(html, player).startswith(f"{player} Table 1, seat 1 The record of r1t1 is damaged.")
    assert f"Table 1 r2t1 {player}" in words(html)
    assert "Rank" not in account(html, player)
