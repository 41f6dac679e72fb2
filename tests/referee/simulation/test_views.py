"""Every form of a simulation's result says what stands out, and what was simulated."""

import csv
import re

from referee.simulation import views
from referee.simulation.results import results_of
from solvers.simulation import SimulationSpec, Totals

UNEVEN = "simulate island --players 4 --games 15 --seed 31 --jobs 1 --bots greedy,random --by bot --rule floor=2"


def results(by, games, **rows):
    totals = Totals()
    totals.games = totals.winners = games
    for key, (wins, played) in rows.items():
        totals.row_wins[key], totals.row_games[key] = wins, played
    return results_of(SimulationSpec("island", [], {}, ("greedy",) * 4, by, 1), "sample", totals)


def test_every_form_has_the_findings_and_the_settings(table, tmp_path):
    answer = table(f"{UNEVEN} --page out.html")
    assert {row["key"]: row["stands_out"] for row in answer["rows"]} == {"greedy": True, "random": True}
    for shown in table.text(UNEVEN), (tmp_path / "out.html").read_text("utf-8"):
        assert "winning less. Bot: random (0.0%)" in shown
        assert "floor=2" in shown
        assert "Pack: sample. Bots, seat by seat: greedy, random, greedy, random. Seed: 31." in shown
    header, first, _second = csv.reader(table.text(f"{UNEVEN} --csv").lstrip("\ufeff").splitlines())
    assert header == ["key", "games", "wins", "rate", "low", "high", "stands_out", "rules", "pack", "bots", "seed"]
    assert first[6] == "1"
    assert "floor=2" in first[7].split()
    assert first[8:] == ["sample", "greedy,random,greedy,random", "31"]


def test_noise_is_called_noise_and_more_games_are_advised():
    few = views.text(results("role", 200, a=(30, 100), b=(20, 100)))
    assert "Nothing stands out" in few
    assert "--games 4000" in few  # ±8.3% is 4.2 times too wide, which takes 17 times the games
    assert "--games" not in views.text(results("role", 20000, a=(2500, 10000), b=(2500, 10000)))


def test_rows_that_are_all_lifted_alike_are_explained():
    shown = views.text(results("card", 9000, a=(3000, 10000), b=(3000, 10000)))
    assert "Nothing stands out" in shown
    assert "the rows average 30.0%" in shown


def test_the_page_draws_a_rate_where_its_axis_says():
    page = views.page(results("role", 200, **{"<i>": (30, 100), "b": (20, 100)}))
    assert re.findall(r'<small style="left: ([\d.]+)%">(\d+)%', page)[-2:] == [("75.00", "30"), ("100.00", "40")]
    assert re.findall(r'<b style="left: ([\d.]+)%', page) == ["75.00", "50.00"]
    assert "&lt;i&gt;" in page


def test_no_rows():
    assert "nothing to compare" in views.page(results("card", 1))
    assert "nothing to compare" in views.text(results("card", 1))


def test_what_players_choose_is_not_called_a_cause():
    for by, is_chosen in {"role": True, "card": True, "good": True, "seat": False, "drawn": False}.items():
        found = results(by, 200, **{"1": (60, 100), "2": (5, 100)})
        beside_the_findings = views.page(found).partition("</section>")[0]
        assert ("may be winning already" in beside_the_findings) == is_chosen
        assert ("may be winning already" in views.text(found)) == is_chosen
