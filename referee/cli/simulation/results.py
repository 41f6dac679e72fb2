"""A simulation's results as a table, JSON, CSV or a page."""

from typing import Any

from referee.games.kinds import KINDS
from referee.text.language import _
from referee.text.layout import clip, table
from referee.cli.simulation.workers import Totals
from rulesets.errors import N_
from solvers.simulation import Plan, wilson

_BY = {"seat": N_("Seat"), "role": N_("Role"), "card": N_("Card"), "good": N_("Good"), "bot": N_("Bot")}
_MEANING = {
    "seat": N_("A seat is a place in the first round's order of play."),
    "role": N_("A row counts the players who had that role in any round."),
    "card": N_("A row counts the players who were dealt that character, or played that card."),
    "good": N_("A row counts the players who held that good at the end."),
    "bot": N_("A row counts every seat that the bot played."),
}


def results(plan: Plan, pack: str, totals: Totals) -> dict[str, Any]:
    games, players = totals["all", "games"], len(plan.bots)
    rows: list[dict[str, Any]] = []
    for key in (key for what, key in totals if what == "games"):
        n, wins = totals["games", key], totals["wins", key]
        rows.append(
            {
                "key": key,
                "games": n,
                "wins": wins,
                "rate": wins / n,
                **dict(zip(("low", "high"), wilson(wins, n), strict=True)),
            }
        )
    rows.sort(key=lambda row: int(row["key"]) if plan.by == "seat" else (-row["rate"], row["key"]))
    return {
        "kind": plan.kind,
        "players": players,
        "games": games,
        "pack": pack,
        "bots": plan.bots,
        "rules": plan.rules,
        "seed": plan.seed,
        "by": plan.by,
        "no_winner": totals["all", "no_winner"],
        "share": totals["all", "winners"] / games / players,
        "mean_score": totals["all", "scores"] / games / players,
        "mean_best": totals["all", "best"] / games,
        "prices": {good: total / games for (what, good), total in totals.items() if what == "price"},
        "rows": rows,
    }


def caveat(data: dict[str, Any]) -> str:
    bots = list(dict.fromkeys(data["bots"]))
    return _(
        "These results describe these bots ({bots}) and this pack ({pack}), not people or the published cards.",
        bots=bots,
        pack=data["pack"],
    )


def heading(data: dict[str, Any]) -> str:
    return _("{games:,} games of {title} for {players} players, seed {seed}", title=_(KINDS[data["kind"]]), **data)


def summary(data: dict[str, Any]) -> list[str]:
    low, high = wilson(data["no_winner"], data["games"])
    lines = [_(_MEANING[data["by"]]), _("An even share of the wins is {share:.1%}.", **data)]
    if data["prices"]:
        return [*lines, _("Final worth: {mean_score:.1f} on average, and {mean_best:.1f} for the winner.", **data)]
    return [
        *lines,
        _(
            "Nobody wins in {rate:.1%} of games ({low:.1%} to {high:.1%}).",
            rate=data["no_winner"] / data["games"],
            low=low,
            high=high,
        ),
    ]


def label(data: dict[str, Any], row: dict[str, Any]) -> str:
    return _(row["key"]) if data["by"] == "good" else str(row["key"])


def text(data: dict[str, Any]) -> str:
    rows = (
        [
            clip(label(data, row), 32),
            row["games"],
            row["wins"],
            f"{row['rate']:.1%}",
            f"{row['low']:.1%}–{row['high']:.1%}",
        ]
        for row in data["rows"]
    )
    lines = [
        heading(data),
        table([_(_BY[data["by"]]), _("Games"), _("Wins"), _("Rate"), _("95% interval")], rows, right=range(1, 5)),
        *summary(data),
    ]
    if data["prices"]:
        lines.append(
            _(
                "Mean final prices: {prices}",
                prices=[f"{_(good)} {price:.1f}" for good, price in data["prices"].items()],
            )
        )
    return "\n".join([*lines, caveat(data)])


def csv(data: dict[str, Any]) -> str:
    from referee.files.sheets import write_csv

    keys = ("key", "games", "wins", "rate", "low", "high")
    return write_csv(
        [keys, *([row[key] if key == "key" else round(row[key], 6) for key in keys] for row in data["rows"])]
    )


def page(data: dict[str, Any]) -> str:
    from referee.pages.frame import fill

    rows = [row | {"key": label(data, row)} for row in data["rows"]]
    scale = max(data["share"], *(row["high"] for row in rows), 0.01)
    return fill(
        "simulation",
        heading(data),
        data=data,
        rows=rows,
        scale=scale,
        by=_(_BY[data["by"]]),
        summary=summary(data),
        caveat=caveat(data),
    )
