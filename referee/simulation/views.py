"""A simulation's results as a table, CSV or a page, and what they come to in words."""

from collections.abc import Sequence
from math import ceil
from statistics import median

from referee.files.sheets import write_csv
from referee.games import kinds
from referee.games.common.render import house_note
from referee.simulation.results import Results, WinRate
from referee.text.language import _
from referee.text.layout import clip, table
from referee.text.lists import first_few
from rulesets.errors import N_
from solvers.rates import wilson

_BY = {
    "seat": N_("Seat"),
    "role": N_("Role"),
    "card": N_("Card"),
    "drawn": N_("Card"),
    "good": N_("Good"),
    "bot": N_("Bot"),
}
_MEANING = {
    "seat": N_("A seat is a place in the first round's order of play."),
    "role": N_("A row counts the players who had that role in any round."),
    "card": N_("A row counts the players who were dealt that character, or played that card."),
    "drawn": N_(
        "A row counts the players who had that card in their opening deal or first draw, played or not. "
        "That is chance alone, so it shows what a card causes."
    ),
    "good": N_("A row counts the players who held that good at the end."),
    "bot": N_("A row counts every seat that the bot played."),
}
# Players choose these, so a row's rate also tells who chose it.
_NOT_THE_CAUSE = {
    "card": N_("Who plays a card may be winning already. To see what a card causes, use --by drawn."),
    "role": N_("Who buys a role may be winning already, so these rates do not show what a role causes."),
    "good": N_("Who holds a good may be winning already, so these rates do not show what a good causes."),
}
CSV_SIDE = ("games", "wins", "rate", "low", "high", "stands_out", "rules", "pack")
CSV_HEADER = ("key", *CSV_SIDE, "bots", "seed")
MOST_NAMED = 8  # A sentence names at most this many rows.
_CLOSE_ENOUGH = 0.02  # While a rate's margin is wider than this, more games are worth playing.


def caveat(results: Results, *other_packs: str) -> str:
    return _(
        "These results describe these bots ({bots}) and this pack ({pack}), not people or the published cards.",
        bots=list(dict.fromkeys(results["bots"])),
        pack=list(dict.fromkeys([results["pack"], *other_packs])),
    )


def heading(results: Results) -> str:
    title = _(kinds.title(results["kind"]))
    return _("{games:game|games} of {title} for {players} players, seed {seed}", title=title, **results)


def _rules(results: Results) -> list[str]:
    return [f"{key}={value}" for key, value in results["rules"].items()]


def every_rule(results: Results) -> dict[str, str]:
    """Return every switch's value, with the house rules that are not in force at their defaults."""
    defaults = {switch.key: switch.values[0] for switch in kinds.ruleset(results["kind"]).SWITCHES}
    return {**defaults, **results["rules"]}


def rules_lines(results: Results) -> list[str]:
    rules = _("Rules: {rules}", rules=_rules(results))
    house = house_note(results["kind"], results["rules"])
    return [rules, house] if house else [rules]


def _settings(results: Results) -> list[str]:
    return [*rules_lines(results), _("Pack: {pack}. Bots, seat by seat: {bots}. Seed: {seed}.", **results)]


def row_title(results: Results) -> str:
    return _(_BY[results["by"]])


def _is_lifted(results: Results) -> bool:
    """Tell whether the rows' mean differs visibly from an even share."""
    return len(results["rows"]) > 1 and abs(results["mean_rate"] - results["share"]) >= 0.001


def _named(results: Results, rows: Sequence[WinRate]) -> list[object]:
    """Name the first few rows, starting with the furthest from an even share."""
    furthest = sorted(rows, key=lambda row: -abs(row["rate"] - results["share"]))
    return first_few([f"{label(results, row['key'])} ({row['rate']:.1%})" for row in furthest], MOST_NAMED)


def _findings(results: Results) -> list[str]:
    rows = results["rows"]
    if not rows:
        return [_("No player counted in any row, so there is nothing to compare.")]
    unusual = [row for row in rows if row["stands_out"]]
    if not unusual:
        return [_("Nothing stands out: with {n:row|rows}, chance alone could give these rates.", n=len(rows))]
    lines = []
    by = row_title(results)
    if high := [row for row in unusual if row["rate"] > results["share"]]:
        lines.append(_("Stands out (*) for winning more. {by}: {rows}", by=by, rows=_named(results, high)))
    if low := [row for row in unusual if row["rate"] < results["share"]]:
        lines.append(_("Stands out (*) for winning less. {by}: {rows}", by=by, rows=_named(results, low)))
    if len(unusual) < len(rows):
        lines.append(_("Chance alone could give the other rates."))
    return lines


def _advice(results: Results) -> list[str]:
    sentence = N_("A typical rate is known only to ±{margin:.1%}. For about ±{close:.0%}, play more: --games {games}.")
    return more_games(results, [(row["high"] - row["low"]) / 2 for row in results["rows"]], sentence)


def more_games(results: Results, margins: Sequence[float], sentence: str) -> list[str]:
    """Advise more games if the margins are wide. A margin narrows with the square root of the games."""
    if not margins or median(margins) <= _CLOSE_ENOUGH:
        return []
    margin = median(margins)
    needed = results["games"] * (margin / _CLOSE_ENOUGH) ** 2
    step = 10 ** (len(str(ceil(needed))) - 1)
    return [_(sentence, margin=margin, close=_CLOSE_ENOUGH, games=ceil(needed / step) * step)]


def _cautions(results: Results) -> list[str]:
    return [_(_NOT_THE_CAUSE[results["by"]])] if results["by"] in _NOT_THE_CAUSE else []


def meaning(results: Results) -> list[str]:
    return [_(_MEANING[results["by"]]), *_cautions(results)]


def prices_lines(results: Results) -> list[str]:
    prices = [f"{_(good)} {price:.1f}" for good, price in results["prices"].items()]
    return [_("Mean final prices: {prices}", prices=prices)] if prices else []


def summary(results: Results) -> list[str]:
    lines = [_("An even share of the wins is {share:.1%}.", **results)]
    if _is_lifted(results):
        lines.append(
            _(
                "Some players count in more rows than others, so the rows average {mean_rate:.1%}. "
                "To stand out, a row must be clear of both figures.",
                **results,
            )
        )
    if results["prices"]:
        lines.append(_("Final worth: {mean_score:.1f} on average, and {mean_best:.1f} for the winner.", **results))
    else:
        rate = results["no_winner"] / results["games"]
        low, high = wilson(results["no_winner"], results["games"])
        lines.append(_("Nobody wins in {rate:.1%} of games ({low:.1%} to {high:.1%}).", rate=rate, low=low, high=high))
    return lines


def label(results: Results, key: str) -> str:
    return _(key) if results["by"] == "good" else key


def text(results: Results) -> str:
    def cells(row: WinRate) -> list[object]:
        interval = f"{row['low']:.1%}–{row['high']:.1%}"
        mark = "*" if row["stands_out"] else ""
        return [clip(label(results, row["key"]), 32), row["games"], row["wins"], f"{row['rate']:.1%}", interval, mark]

    headers = [row_title(results), _("Games"), _("Wins"), _("Rate"), _("95% interval"), ""]
    lines = [heading(results), table(headers, map(cells, results["rows"]), right=range(1, 5))]
    lines += [*_findings(results), *_advice(results), *meaning(results), *summary(results), *prices_lines(results)]
    return "\n".join([*lines, *_settings(results), caveat(results)])


def csv_cells(results: Results, row: WinRate | None) -> list[object]:
    """Return the cells under `CSV_SIDE`. Every row has the settings, so that several runs can share a sheet."""
    settings = [" ".join(_rules(results)), results["pack"]]
    if not row:
        return [0, 0, "", "", "", "", *settings]
    rates = [round(rate, 6) for rate in (row["rate"], row["low"], row["high"])]
    return [row["games"], row["wins"], *rates, int(row["stands_out"]), *settings]


def csv_run(results: Results) -> list[object]:
    return [",".join(results["bots"]), results["seed"]]


def csv(results: Results) -> str:
    rows = [[row["key"], *csv_cells(results, row), *csv_run(results)] for row in results["rows"]]
    return write_csv([CSV_HEADER, *rows])


def _axis(results: Results) -> range:
    """Return the ticks of the chart's axis: round percentages that cover every rate, in five steps at most."""
    highest = 100 * max([results["share"], 0.01, *(row["high"] for row in results["rows"])])
    step = next(step for step in (1, 2, 5, 10, 20) if 5 * step >= highest)
    return range(0, ceil(highest / step) * step + 1, step)


def page(results: Results) -> str:
    from referee.pages.frame import Page, html

    values = {
        "data": results,
        "rows": [{**row, "key": label(results, row["key"])} for row in results["rows"]],
        "axis": _axis(results),
        "is_lifted": _is_lifted(results),
        "by": row_title(results),
        "findings": _findings(results),
        "advice": [*_cautions(results), *_advice(results)],
        "summary": [_(_MEANING[results["by"]]), *summary(results)],
        "settings": [*_settings(results), caveat(results)],
    }
    return html(Page("simulation/page.html", heading(results), values))
