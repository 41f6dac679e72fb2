"""The standings of a tag's groups, as text, JSON and CSV."""

from collections.abc import Sequence

from referee.files.sheets import write_csv
from referee.framework.answer import Answer
from referee.text.language import _
from referee.text.layout import clip, table
from referee.text.lists import first_few
from referee.tournament.model.changes import New
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring import keys
from referee.tournament.scoring.groups import group_standings
from referee.tournament.scoring.standings import Standing
from referee.tournament.views.standings import (
    Progress,
    TallyData,
    csv_cells,
    heading,
    key_column,
    order_lines,
    tally_data,
)


class GroupData(TallyData):
    rank: int | None
    value: str
    players: Sequence[str]
    counted: Sequence[str]
    lot: int


def group_columns(settings: New, tag: str, groups: Sequence[GroupData]) -> tuple[list[str], list[list[str]]]:
    """Return the headings and each group's cells."""
    shown = keys.with_parts(keys.in_use(settings))
    headings = [_("Rank"), clip(tag, 40), _("Played"), *(heading(settings, key) for key in shown), _("Counted")]
    down = [
        [str(group["rank"] or "-") for group in groups],
        [clip(group["value"], 40) for group in groups],
        [str(group["played"]) for group in groups],
        *([str(group["lot"]) for group in groups] if key == "lot" else key_column(groups, key) for key in shown),
        [_("{names}", names=first_few(group["counted"])) for group in groups],
    ]
    return headings, [list(cells) for cells in zip(*down, strict=True)]


def group_notes(settings: New, best: int | None) -> list[str]:
    if best:
        summed = _("Each row adds up the whole event of its best {n:player|players}.", n=best)
    else:
        summed = _("Each row adds up the whole event of all its players.")
    return [summed, *order_lines(settings)]


def _csv(settings: New, groups: Sequence[GroupData]) -> str:
    shown = keys.with_parts(keys.in_use(settings))
    records = [
        {
            "rank": group["rank"],
            "value": group["value"],
            "played": group["played"],
            **csv_cells(group, [*keys.USUAL, *shown]),
            **({"lot": group["lot"]} if "lot" in shown else {}),
            "players": "; ".join(group["players"]),
            "counted": "; ".join(group["counted"]),
        }
        for group in groups
    ]
    header = list(records[0]) if records else ["rank", "value"]
    return write_csv([header, *(list(record.values()) for record in records)])


def groups_data(tournament: Tournament, rows: Sequence[Standing], tag: str, best: int | None) -> list[GroupData]:
    return [
        {
            "rank": group.rank,
            "value": group.value,
            "players": group.players,
            "counted": group.counted,
            **tally_data(group.tally, keys.sums(tournament.settings)),
            "lot": group.lot,
        }
        for group in group_standings(tournament, rows, tag, best)
    ]


def groups_answer(
    tournament: Tournament, rows: Sequence[Standing], progress: Progress, tag: str, best: int | None, as_csv: bool
) -> Answer:
    settings = tournament.settings
    groups = groups_data(tournament, rows, tag, best)
    grouped = {player for group in groups for player in group["players"]}
    untagged = [row.player for row in rows if row.rank and row.player not in grouped]
    first = [group["value"] for group in groups if group["rank"] == 1]

    def text() -> str:
        if as_csv:
            return _csv(settings, groups)
        headings, cells = group_columns(settings, tag, groups)
        lines = [*progress.heading_lines(settings), table(headings, cells, right=(0, *range(2, len(headings) - 1)))]
        lines += group_notes(settings, best)
        if untagged:
            lines.append(_("With no {tag}: {names}", tag=tag, names=first_few(untagged)))
        return "\n".join([*lines, *progress.closing_lines(first)])

    data = {**progress.data(settings, first), "by": tag, "best": best, "groups": groups}
    return Answer(lambda: data, text, verbatim=as_csv)
