"""The answers of `simulate`: one run's results, a comparison, or one game as a script."""

from collections.abc import Callable
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.games.common.export import script_answer
from referee.journal.entries import Entry
from referee.simulation import comparison_views, views
from referee.simulation.comparison import comparison_data, comparison_of
from referee.simulation.results import results_of
from solvers.simulation import Simulation, SimulationSpec, Totals


class Outputs(NamedTuple):
    data: Callable[[], Data]
    text: Callable[[], str]
    csv: Callable[[], str]
    page: Callable[[], str]


def forms_of(spec: SimulationSpec, pack: str, changed_pack: str, totals: Totals) -> Outputs:
    if spec.against:
        comparison = comparison_of(spec, pack, changed_pack, totals)
        return Outputs(
            lambda: {**comparison_data(comparison), "message": comparison_views.caveat(comparison)},
            lambda: comparison_views.text(comparison),
            lambda: comparison_views.csv(comparison),
            lambda: comparison_views.page(comparison),
        )
    results = results_of(spec, pack, totals)
    return Outputs(
        lambda: {**results, "message": views.caveat(results)},
        lambda: views.text(results),
        lambda: views.csv(results),
        lambda: views.page(results),
    )


def _script(simulation: Simulation, n: int, name: str) -> Answer:
    ruleset = simulation.playtest.ruleset
    entries = [Entry(action) for action in simulation.opening]
    entries += [Entry(made.action, values=made.values) for made in simulation.play(n)]
    return script_answer(name, ruleset, ruleset.VERSION, entries)


def game_script(simulation: Simulation, n: int) -> Answer:
    """Export game n. A comparison's script has both games, with the given one last so that it is left in use."""
    name = f"s{simulation.spec.seed}-{n}"
    given = _script(simulation, n, name)
    if not simulation.against:
        return given
    changed_name = f"{name}-against"
    script = "\n".join([_script(simulation.against, n, changed_name).text(), given.text()])
    data = {"game": name, "against_game": changed_name, "script": script + "\n"}
    return Answer(lambda: data, lambda: script, verbatim=True)
