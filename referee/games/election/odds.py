"""War of Election's odds, as text and JSON."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from referee.command.answer import Answer
from referee.text.language import _
from referee.text.layout import clip, table
from rulesets.election.cards import DISTRICTS, Target
from rulesets.election.count import missing_in
from rulesets.election.state import State
from rulesets.election.wind import fill_commands
from solvers.election.odds import count_odds, play_odds, unseen_dice


def _chance(value: Fraction | None) -> dict[str, Any] | None:
    return None if value is None else {"chance": float(value), "exact": str(value)}


def _percent(value: Fraction | None) -> str:
    if value is None:
        return "?"
    return f"{float(value):.1%}" + (f" ({value})" if 1 < value.denominator < 10_000 else "")


def odds_answer(state: State, targets: Sequence[Target], *, with_count: bool) -> Answer:
    odds, unseen = count_odds(state), unseen_dice(state)
    plays = {target: play_odds(state, target) or (None, None) for target in targets}

    def count_text() -> list[str]:
        rows = (
            [
                f"{n} {clip(state.city(n) or '', 16)}",
                clip(race.winner or ("?" if race.missing else "-"), 24),
                _percent(chance) if race.winner else "",
            ]
            for n, race, chance in zip(DISTRICTS, odds.races, odds.councils, strict=True)
        )
        sections = [
            _("If the count were now:") + "\n" + table([_("District"), _("Winner"), _("Takes the council")], rows)
        ]
        if odds.titles is None:
            missing = [value for n, race in zip(DISTRICTS, odds.races, strict=True) for value in missing_in(race, n)]
            return [
                *sections,
                _("The titles depend on values not typed yet: {commands}", commands=fill_commands(missing)),
            ]
        chances = ([clip(player, 16), *map(_percent, titles.values())] for player, titles in odds.titles.items())
        return [
            *sections,
            table([_("Player"), _("King"), _("South"), _("North")], chances)
            + "\n"
            + _("Everybody loses: {chance}", chance=_percent(odds.nobody)),
        ]

    def text() -> str:
        sections = count_text() if with_count else []
        if plays:
            rows = ([clip(str(target), 24), *map(_percent, chances)] for target, chances in plays.items())
            sections.append(table([_("A play on"), _("Lands unopposed"), _("Lands after a press conference")], rows))
        source = (
            _("The dice are those of the {n} news cards not yet seen.", n=unseen.total())
            if unseen
            else _("The die is taken to be fair.")
        )
        return "\n\n".join([*sections, source])

    def data() -> dict[str, Any]:
        return {
            "dice": "unseen" if unseen else "fair",
            "districts": [
                {"city": state.city(n), "winner": race.winner, "council": _chance(chance)}
                for n, race, chance in zip(DISTRICTS, odds.races, odds.councils, strict=True)
            ],
            "titles": odds.titles
            and {
                player: {title: _chance(chance) for title, chance in titles.items()}
                for player, titles in odds.titles.items()
            },
            "nobody": _chance(odds.nobody),
            "targets": [
                {"target": str(target), "unopposed": _chance(alone), "opposed": _chance(opposed)}
                for target, (alone, opposed) in plays.items()
            ],
        }

    return Answer(data, text)
