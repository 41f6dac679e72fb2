"""A simulation's results, as its JSON has them."""

from collections.abc import Mapping
from typing import TypedDict

from solvers.rates import Count, mean_rate, standing_out, wilson
from solvers.simulation import SimulationSpec, Totals


class WinRate(TypedDict):
    key: str
    games: int
    wins: int
    rate: float
    low: float
    high: float
    stands_out: bool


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
    share: float  # Each player would have this share of the wins if they were even.
    mean_rate: float  # The rows' mean differs from `share` if winners count in more rows, or fewer.
    mean_score: float
    mean_best: float
    prices: dict[str, float]
    rows: list[WinRate]


def _win_rates(counts: Mapping[str, Count], share: float, by: str) -> list[WinRate]:
    unusual = standing_out(counts, share)
    rows = []
    for key, (wins, games) in counts.items():
        low, high = wilson(wins, games)
        rate = wins / games
        rows.append(WinRate(key=key, games=games, wins=wins, rate=rate, low=low, high=high, stands_out=key in unusual))
    if by == "seat":
        return sorted(rows, key=lambda row: int(row["key"]))
    return sorted(rows, key=lambda row: (-row["rate"], row["key"]))


def results_of(spec: SimulationSpec, pack: str, totals: Totals) -> Results:
    games = totals.games
    players = len(spec.bots)
    share = totals.winners / games / players
    counts = {key: totals.row(key) for key in totals.row_games}
    return Results(
        kind=spec.kind,
        players=players,
        games=games,
        pack=pack,
        bots=spec.bots,
        rules=spec.rules,
        seed=spec.seed,
        by=spec.by,
        no_winner=totals.no_winner,
        share=share,
        mean_rate=mean_rate(counts),
        mean_score=totals.scores / games / players,
        mean_best=totals.best_scores / games,
        prices={good: total / games for good, total in totals.prices.items()},
        rows=_win_rates(counts, share, spec.by),
    )
