"""The command for the results that tables have entered for themselves."""

from referee.framework.answer import Answer
from referee.framework.callers import DESK
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import GAME
from referee.games.common.reports import result_text
from referee.journal.entries import Entry
from referee.text.language import _
from referee.tournament.claims import claim_data, report_of, waiting_claims
from referee.tournament.commands.group import commands
from referee.tournament.store import store_of
from referee.tournament.views.corrections import check_reported_scores, remark_on_replaced_result
from rulesets.errors import N_, RuleError


@commands.answer(
    "confirm",
    N_(
        "Make a table's claim its result.\nWith `serve --slips` a table enters its own result, which counts only once "
        "it is confirmed. `tournament status` lists the claims, and `undo -t GAME` takes a confirmation back."
    ),
    "tournament confirm r1t2 r1t5",
    chinese="確認 确认",
    at=DESK,
)
@many("games", "GAME", type=GAME)
def confirm(session: Session, games: tuple[str, ...]) -> Answer:
    store = store_of(session)
    store.load(write=True)
    waiting = waiting_claims(store)
    names = list(dict.fromkeys(session.games.find(game).name for game in games))
    results = {}
    with store.watching_cut():
        for name in names:
            if name not in waiting:
                raise RuleError("no_claim", None, "{game} has no claim to confirm, so nothing was changed.", game=name)
            table = store.table_to_end(name)
            report = report_of(waiting[name], table)
            entry = Entry(report, by=session.author)
            check_reported_scores(session, table, entry)
            remark_on_replaced_result(session, table, report)
            played = table.position.play(entry, len(table.entries) + 1)
            session.games.append(table, [played])
            assert played.position.outcome
            results[name] = result_text(played.position.outcome)

    def text() -> str:
        return "\n".join(_("Confirmed {game}: {result}", game=name, result=results[name]) for name in names)

    return Answer(lambda: {"confirmed": [claim_data(waiting[name]) for name in names]}, text)
