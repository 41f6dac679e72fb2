"""A simulation's results as a table, JSON, CSV or a page."""

from collections.abc import Mapping
from typing import TypedDict

from referee.games import kinds
from referee.text.language import _
from referee.text.layout import clip, table
from rulesets.errors import N_
from solvers.simulation import Plan, Totals, wilson

_BY = {"seat": N_("Seat"), "role": N_("Role"), "card": N_("Card"), "good": N_("Good"), "bot": N_("Bot")}
_MEANING = {
    "seat": N_("A seat is a place in the first round's order of play."),
    "role": N_("A row counts the players who had that role in any round."),
    "card": N_("A row counts the players who were dealt that character, or played that card."),
    "good": N_("A row counts the players who held that good at the end."),
    "bot": N_("A row counts every seat that the bot played."),
}


class WinRate(TypedDict):
    key: str
    games: int
    wins: int
    rate: float
    low: float
    high: float


class Results(TypedDict):
    kind: str
    players: int
    games: int
    pack: str
    bots: tuple[str, ...]
    rules: Mapping[str, str]
    seed: int
    by: str
    no_winner: int
    share: float  # of the wins, if they were even
    mean_score: float
    mean_best: float
    prices: dict[str, float]
    rows: list[WinRate]


def _win_rates(totals: Totals, by: str) -> list[WinRate]:
    rows = []
    for key, games in totals.row_games.items():
        wins = totals.row_wins[key]
        low, high = wilson(wins, games)
        rows.append(WinRate(key=key, games=games, wins=wins, rate=wins / games, low=low, high=high))
    if by == "seat":
        return sorted(rows, key=lambda row: int(row["key"]))
    return sorted(rows, key=lambda row: (-row["rate"], row["key"]))


def results_of(plan: Plan, pack: str, totals: Totals) -> Results:
    games = totals.games
    players = len(plan.bots)
    return Results(
        kind=plan.kind,
        players=players,
        games=games,
        pack=pack,
        bots=plan.bots,
        rules=plan.rules,
        seed=plan.seed,
        by=plan.by,
        no_winner=totals.no_winner,
        share=totals.winners / games / players,
        mean_score=totals.scores / games / players,
        mean_best=totals.best_scores / games,
        prices={good: total / games for good, total in totals.prices.items()},
        rows=_win_rates(totals, plan.by),
    )


def caveat(results: Results) -> str:
    return _(
        "These results describe these bots ({bots}) and this pack ({pack}), not people or the published cards.",
        bots=list(dict.fromkeys(results["bots"])),
        pack=results["pack"],
    )


def _heading(results: Results) -> str:
    title = _(kinds.title(results["kind"]))
    return _("{games:,} games of {title} for {players} players, seed {seed}", title=title, **results)


def _summary(results: Results) -> list[str]:
    lines = [_(_MEANING[results["by"]]), _("An even share of the wins is {share:.1%}.", **results)]
    if results["prices"]:
        lines.append(_("Final worth: {mean_score:.1f} on average, and {mean_best:.1f} for the winner.", **results))
    else:
        rate = results["no_winner"] / results["games"]
        low, high = wilson(results["no_winner"], results["games"])
        lines.append(_("Nobody wins in {rate:.1%} of games ({low:.1%} to {high:.1%}).", rate=rate, low=low, high=high))
    return lines


def _label(results: Results, row: WinRate) -> str:
    return _(row["key"]) if results["by"] == "good" else row["key"]


def text(results: Results) -> str:
    def cells(row: WinRate) -> list[object]:
        interval = f"{row['low']:.1%}–{row['high']:.1%}"
        return [clip(_label(results, row), 32), row["games"], row["wins"], f"{row['rate']:.1%}", interval]

    headers = [_(_BY[results["by"]]), _("Games"), _("Wins"), _("Rate"), _("95% interval")]
    lines = [_heading(results), table(headers, map(cells, results["rows"]), right=range(1, 5)), *_summary(results)]
    if results["prices"]:
        prices = [f"{_(good)} {price:.1f}" for good, price in results["prices"].items()]
        lines.append(_("Mean final prices: {prices}", prices=prices))
    return "\n".join([*lines, caveat(results)])


def csv(results: Results) -> str:
    from referee.files.sheets import write_csv

    def cells(row: WinRate) -> list[object]:
        rates = (row["rate"], row["low"], row["high"])
        return [row["key"], row["games"], row["wins"], *(round(rate, 6) for rate in rates)]

    return write_csv([("key", "games", "wins", "rate", "low", "high"), *map(cells, results["rows"])])


def page(results: Results) -> str:
    from referee.pages.frame import Page, html

    values = {
        "data": results,
        "rows": [{**row, "key": _label(results, row)} for row in results["rows"]],
        "scale": max(results["share"], *(row["high"] for row in results["rows"]), 0.01),
        "by": _(_BY[results["by"]]),
        "summary": _summary(results),
        "caveat": caveat(results),
    }
    return html(Page("cli/simulation/page.html", _heading(results), values))
