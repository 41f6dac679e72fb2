"""Ghost Island's forecast as a table: everyone's worth after this round, for each result."""

from referee.framework.answer import Answer, said
from referee.games.island.describe import bent_rule
from referee.games.island.in_force import waiting_data
from referee.games.island.sentences import RESULTS
from referee.text.language import _
from referee.text.layout import clip, table
from rulesets.errors import N_
from rulesets.island.cards import Effect
from rulesets.island.events import Result
from rulesets.island.state import State
from solvers.island.forecast import Prospect, forecast, left_out, votes_to_come

_COLUMNS: dict[Result, str] = {"blue": N_("Blue wins"), "green": N_("Green wins"), "tie": N_("Tie")}


def _worth_table(state: State, prospects: dict[Result, Prospect]) -> str:
    def cell(name: str, prospect: Prospect) -> str:
        mark = "*" if name in prospect.winners else ""
        return f"{mark}{prospect.worth[name]}"

    rows = [
        [clip(name, 24), state.worth(name), *(cell(name, prospect) for prospect in prospects.values())]
        for name in state.order
    ]
    return table([_("Player"), _("Now"), *map(_, _COLUMNS.values())], rows, right=range(1, 5))


def _way_to(state: State, result: Result, votes: int) -> str:
    needs_blue = result == "blue" or (result == "tie" and state.result == "green")
    if needs_blue != (state.decree == "reverse"):
        return _("With {n:more blue vote|more blue votes}, {outcome}.", n=votes, outcome=_(RESULTS[result]))
    return _("With {n:more green vote|more green votes}, {outcome}.", n=votes, outcome=_(RESULTS[result]))


def forecast_answer(state: State) -> Answer:
    prospects = forecast(state)
    leading = state.result
    to_come = votes_to_come(state)
    unknown = waiting_data(state, left_out(state))

    def text() -> str:
        heading = _("Worth after round {n} is settled, if nothing else happens", n=state.round)
        lines = [heading, _worth_table(state, prospects)]
        if prospects[leading].winners:
            lines.append(_("* wins the game"))
        lines.append("")
        if state.decree:
            lines.append(_("By a card, {rule}.", rule=bent_rule(Effect("result", text=state.decree), None)))
        lines.append(
            _("As it stands: blue {blue}, green {green}, so {outcome}.", outcome=_(RESULTS[leading]), **state.votes)
        )
        for result, prospect in prospects.items():
            if prospect.votes_needed:
                lines.append(_way_to(state, result, prospect.votes_needed))
        if to_come:
            lines.append(
                _("The turns to come may buy up to {n:vote|votes}, at {price} each.", n=to_come, price=state.vote_price)
            )
        if house := [_(_COLUMNS[result]) for result, prospect in prospects.items() if prospect.table == "house"]:
            lines.append(_("Our house table, not the rulebook's, is used for: {results} (G12).", results=house))
        lines += [_("Left out, as it needs a value: {effect}", effect=one["message"]) for one in unknown]
        return "\n".join(lines)

    outcomes = {result: prospect._asdict() for result, prospect in prospects.items()}
    return said(
        text,
        round=state.round,
        votes=state.votes,
        leading=leading,
        votes_to_come=to_come,
        outcomes=outcomes,
        left_out=unknown,
    )
