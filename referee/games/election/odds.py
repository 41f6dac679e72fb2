"""War of Election's odds, as text and JSON."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from referee.framework.answer import Answer, Data
from referee.games.election.board import waiting_text
from referee.games.election.remarks import bearer
from referee.games.election.view import waiting_view
from referee.text.language import _
from referee.text.layout import clip, table
from rulesets.election.cards import Target
from rulesets.election.state import ROUNDS, State
from rulesets.election.wind import fill_commands
from solvers.election.odds import CountOdds, PlayOdds, count_odds, play_odds, unseen_dice


def odds_answer(state: State, targets: Sequence[Target], *, with_count: bool) -> Answer:
    odds = count_odds(state)
    plays = {target: play_odds(state, target) for target in targets}
    unseen = unseen_dice(state)
    waiting = [waiting_text(one) for one in waiting_view(state)]

    def text() -> str:
        sections = []
        if with_count:
            sections += [_districts_text(state, odds), _titles_text(odds)]
        if with_count and _has_lapses(state):
            sections.append(_("Changes that end before the count are left out of it."))
        if waiting:
            sections.append("\n".join([_("These odds leave out what still waits:"), *waiting]))
        if plays:
            sections.append(_plays_text(state, plays))
        if unseen:
            sections.append(_("The dice are those of the {n} news cards not yet seen.", n=unseen.total()))
        else:
            sections.append(_("The die is taken to be fair."))
        return "\n\n".join(sections)

    def data() -> Data:
        return {
            "dice": "unseen" if unseen else "fair",
            "districts": [
                {"city": state.city(n), "winner": race.winner, "council": _chance_data(odds.councils.get(n))}
                for n, race in odds.races.items()
            ],
            "left_out": [{"message": message} for message in waiting],
            "titles": _titles_data(odds),
            "nobody": _chance_data(odds.nobody),
            "targets": [
                {"target": str(target), "unopposed": _chance_data(unopposed), "opposed": _chance_data(opposed)}
                for target, (unopposed, opposed) in plays.items()
            ],
        }

    return Answer(data, text)


def _has_lapses(state: State) -> bool:
    return any(lapse.until <= ROUNDS for line in state.lines.values() for card in line for lapse in card.lapses)


def _chance_data(chance: Fraction | None) -> Data | None:
    return None if chance is None else {"chance": float(chance), "exact": str(chance)}


def _titles_data(odds: CountOdds) -> Data | None:
    if odds.titles is None:
        return None
    return {
        player: {title: _chance_data(chance) for title, chance in chances.items()}
        for player, chances in odds.titles.items()
    }


def _percent(chance: Fraction | None) -> str:
    if chance is None:
        return "?"
    percent = f"{float(chance):.1%}"
    is_short_fraction = 1 < chance.denominator < 10_000
    return f"{percent} ({chance})" if is_short_fraction else percent


def _districts_text(state: State, odds: CountOdds) -> str:
    rows = []
    for n, race in odds.races.items():
        district = f"{n} {clip(state.city(n) or '', 16)}"
        if race.winner:
            rows.append([district, clip(race.winner, 24), _percent(odds.councils.get(n))])
        else:
            rows.append([district, "?" if race.missing else "-", ""])
    return _("If the count were now:") + "\n" + table([_("District"), _("Winner"), _("Takes the council")], rows)


def _titles_text(odds: CountOdds) -> str:
    if odds.titles is None:
        missing = [value for n, race in odds.races.items() for value in race.missing_at(n)]
        return _("The titles depend on values not typed yet: {commands}", commands=fill_commands(missing))
    rows = [[clip(player, 16), *map(_percent, chances.values())] for player, chances in odds.titles.items()]
    nobody = _("Everybody loses: {chance}", chance=_percent(odds.nobody))
    return table([_("Player"), _("King"), _("South"), _("North")], rows) + "\n" + nobody


def _plays_text(state: State, plays: Mapping[Target, PlayOdds]) -> str:
    rows = [[clip(bearer(state, target), 24), *map(_percent, chances)] for target, chances in plays.items()]
    return table([_("A play on"), _("Lands unopposed"), _("Lands after a press conference")], rows)
