"""The standings as text, JSON and CSV."""

from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from typing import NamedTuple, TypedDict

from referee.files.sheets import write_csv
from referee.framework.answer import Answer, Data
from referee.text.language import _, render
from referee.text.layout import clip, table
from referee.text.lists import first_few
from referee.tournament.model.changes import New
from referee.tournament.model.tournament import TableStates, Tournament, open_tables
from referee.tournament.scoring import keys
from referee.tournament.scoring.standings import Standing
from referee.tournament.scoring.tallies import MissedRound, Tally
from rulesets.errors import N_, Text
from rulesets.words import fold

_FIXED_DECIMALS = {"points": 3, "opponents": 4, "share": 4, "full-share": 4}
_MEANINGS = {
    "points": N_("Points at a table: (players beaten + half of those tied) ÷ other players."),
    "opponents": N_("Opponents: the mean points a game of the opponents met."),
    "share": N_("Table share: score ÷ the table's total, or 0 if that is not positive."),
    "full-share": N_("Full share: the table share, with a short table filled up by players of its mean score."),
    "place-points": N_("Place points: {listed}. Tied players get the mean of their places'."),
    "places": N_("Places: how many firsts/seconds/and so on."),
    "lot": N_("Lot: drawn from the seed; the higher goes first."),
}


class TallyData(TypedDict):
    played: int
    wins: float
    points: float
    opponents: float
    score: float
    share: float
    full_share: float
    place_points: float
    places: Sequence[int]
    sums: dict[str, float]  # These are the keys in use that are sums of others.


class MissData(TypedDict):
    round: int
    score: float
    share: float
    full_share: float
    place_points: float
    forfeit: bool


class StandingData(TallyData):
    rank: int | None
    player: str
    dropped: bool
    guest: bool
    lot: int
    cut: int
    since_cut: TallyData | None
    missed: list[MissData]
    tags: dict[str, str]


def plain_number(number: Fraction) -> float:
    """Return a fraction as an int if it is whole, and as a float otherwise."""
    return int(number) if number.denominator == 1 else float(number)


def tally_data(tally: Tally, sums: Sequence[str]) -> TallyData:
    numbers = tally.numbers
    return {
        "played": tally.played,
        "wins": plain_number(numbers["wins"]),
        "points": float(numbers["points"]),
        "opponents": float(numbers["opponents"]),
        "score": plain_number(numbers["score"]),
        "share": float(numbers["share"]),
        "full_share": float(numbers["full-share"]),
        "place_points": plain_number(numbers["place-points"]),
        "places": tally.places,
        "sums": {key: plain_number(numbers[key]) for key in sums},
    }


def _miss_data(miss: MissedRound) -> MissData:
    return {
        "round": miss.round,
        "score": plain_number(miss.numbers["score"]),
        "share": float(miss.numbers["share"]),
        "full_share": float(miss.numbers["full-share"]),
        "place_points": plain_number(miss.numbers["place-points"]),
        "forfeit": miss.is_forfeit,
    }


def standing_data(tournament: Tournament, standing: Standing) -> StandingData:
    sums = keys.sums(tournament.settings)
    return {
        "rank": standing.rank,
        "player": standing.player,
        **tally_data(standing.tally, sums),
        "dropped": standing.player in tournament.dropped,
        "guest": standing.player in tournament.guests,
        "lot": standing.lot,
        "cut": standing.cut,
        "since_cut": tally_data(standing.since_cut, sums) if standing.cut else None,
        "missed": [_miss_data(miss) for miss in standing.tally.missed],
        "tags": tournament.tags.of(standing.player),
    }


def _number(row: TallyData, key: str) -> float:
    numbers = {
        "wins": row["wins"],
        "points": row["points"],
        "opponents": row["opponents"],
        "score": row["score"],
        "share": row["share"],
        "full-share": row["full_share"],
        "place-points": row["place_points"],
    }
    return numbers[key] if key in numbers else row["sums"][key]


def figures(key: str, numbers: Sequence[float]) -> list[str]:
    """Format a column of one key's numbers, all with as many decimals as any needs."""
    needed = max((len(f"{number:.3f}".rstrip("0").partition(".")[2]) for number in numbers), default=0)
    decimals = max(needed, *(_FIXED_DECIMALS.get(part, 0) for part in keys.parts(key)))
    return [f"{number:z.{decimals}f}" for number in numbers]


def key_column(rows: Sequence[TallyData], key: str) -> list[str]:
    if key == "places":
        return ["/".join(map(str, row["places"])) for row in rows]
    return figures(key, [_number(row, key) for row in rows])


def heading(settings: New, key: str) -> str:
    if keys.sums(settings) == [key]:
        return _("Total")
    return "+".join(_(keys.HEADINGS[part]) for part in keys.parts(key))


def cut_columns(tournament: Tournament, rows: Sequence[StandingData]) -> list[tuple[str, list[str]]]:
    """Return the heading and cells of a column for the cut that each player made, and one for each key since it."""
    tallies = {row["player"]: since for row in rows if (since := row["since_cut"])}
    if not tallies:
        return []
    sizes = [_("top {n}", n=tournament.cuts[row["cut"] - 1].size) if row["cut"] else "" for row in rows]
    found = [(_("Cut"), sizes)]
    counted = {
        player: tally
        for player, tally in tallies.items()
        if tally["played"] or any(_number(tally, key) for key in keys.ADJUSTABLE)
    }
    for key in keys.in_use(tournament.settings):
        if counted and key != "lot":
            cells = dict(zip(counted, key_column(list(counted.values()), key), strict=True))
            title = _("{key} since cut", key=heading(tournament.settings, key))
            found.append((title, [cells.get(row["player"], "") for row in rows]))
    return found


def columns(tournament: Tournament, rows: Sequence[StandingData]) -> tuple[list[str], list[list[str]]]:
    """Return the headings and each row's cells: rank, player, games played, the keys in use, and any cut."""
    settings = tournament.settings
    headings = [_("Rank"), _("Player"), _("Played")]
    down = [
        [str(row["rank"] or "-") for row in rows],
        [row["player"] for row in rows],
        [str(row["played"]) for row in rows],
    ]
    for key in keys.with_parts(keys.in_use(settings)):
        headings.append(heading(settings, key))
        down.append([str(row["lot"]) for row in rows] if key == "lot" else key_column(rows, key))
    for title, cells in cut_columns(tournament, rows):
        headings.append(title)
        down.append(cells)
    return headings, [list(cells) for cells in zip(*down, strict=True)]


def remark(row: StandingData) -> str:
    marks = []
    if row["guest"]:
        marks.append(_("guest"))
    if row["dropped"]:
        marks.append(_("dropped"))
    return " ".join(marks)


def standings_table(tournament: Tournament, rows: Sequence[StandingData]) -> str:
    headings, cells = columns(tournament, rows)
    lines = [
        [rank, clip(player, 40), *rest, remark(row)] for row, (rank, player, *rest) in zip(rows, cells, strict=True)
    ]
    return table([*headings, ""], lines, right=(0, *range(2, len(headings))))


def csv_cells(row: TallyData, shown: Sequence[str]) -> dict[str, object]:
    cells: dict[str, object] = {}
    for key in shown:
        if key == "places":  # Each place has a column, since a spreadsheet would read 2/1/0 as a date.
            cells |= {f"place_{place}": count for place, count in enumerate(row["places"], 1)}
        elif key != "lot":
            cells[key.replace("-", "_")] = round(_number(row, key), 6)
    return cells


def _csv(tournament: Tournament, rows: Sequence[StandingData]) -> str:
    """Return CSV with the seven columns that every event has, and then those that this event uses."""
    shown = keys.with_parts(keys.in_use(tournament.settings))
    header = dict.fromkeys(["rank", "player", "played", *keys.USUAL, "dropped"])
    has_cut = any(row["cut"] for row in rows)
    records = []
    for row in rows:
        record: dict[str, object] = {"rank": row["rank"], "player": row["player"], "played": row["played"]}
        record |= csv_cells(row, [*keys.USUAL, *shown])
        record["dropped"] = int(row["dropped"])
        if "lot" in shown:
            record["lot"] = row["lot"]
        if tournament.guests:
            record["guest"] = int(row["guest"])
        if has_cut:
            record["cut"] = row["cut"]
        if since := row["since_cut"]:
            record |= {f"{name}_since_cut": cell for name, cell in csv_cells(since, shown).items()}
        header |= dict.fromkeys(record)
        records.append(record)
    for name in dict.fromkeys(name for row in rows for name in row["tags"]):
        column = f"tag:{name}" if fold(name) in header else name
        header[column] = None
        for row, record in zip(rows, records, strict=True):
            record[column] = row["tags"].get(name)
    return write_csv([list(header), *([record.get(name) for name in header] for record in records)])


def order_lines(settings: New) -> list[str]:
    """Return lines that list the keys in use, and explain those that are not obvious."""
    in_use = keys.in_use(settings)
    if in_use == keys.USUAL:
        return [
            _("Order: wins, then points, then the mean points a game of the opponents met."),
            _(_MEANINGS["points"]),
        ]
    names = ["+".join(_(keys.HEADINGS[part]) for part in keys.parts(key)) for key in in_use]
    lines = [_("Order: {keys}.", keys=_(", then ").join(names))]
    lists = [",".join(points) for points in (settings.place_points, *settings.shorter_place_points)]
    listed = " / ".join(lists) if settings.shorter_place_points else settings.place_points or "0"
    for key in keys.with_parts(in_use):
        if key in _MEANINGS:
            lines.append(_(_MEANINGS[key], listed=listed))
    return lines


def notes(settings: New, rows: Sequence[StandingData]) -> list[str]:
    """Return the notes that explain the order of these rows."""
    lines = order_lines(settings)
    missed = [miss for row in rows for miss in row["missed"]]
    if any(miss["score"] or miss["place_points"] for miss in missed):
        lines.append(_("A missed round counts as the lowest result of that round, if that is below 0."))
    if any(row["cut"] for row in rows):
        lines.append(_("Those who made a cut come first: by these keys since it, then by rank at it."))
    if any(miss["forfeit"] for miss in missed):
        lines.append(_("Whoever misses a round after a cut ranks last of those who made it."))
    return lines


def adjusted_players(tournament: Tournament, rows: Sequence[StandingData], round: int) -> list[object]:
    """Name the first few players of these rows who had a penalty or a bonus by this round."""
    listed = {row["player"] for row in rows}
    counted = [made.step.player for made in tournament.adjustments if min(made.round, tournament.round) <= round]
    return first_few([player for player in dict.fromkeys(counted) if player in listed])


def public_notes(tournament: Tournament, rows: Sequence[StandingData]) -> list[str]:
    """Return the terminal's notes for a page or a printout, where no command is named."""
    lines = notes(tournament.settings, rows)
    if adjusted := adjusted_players(tournament, rows, tournament.round):
        lines.append(_("With penalties or bonuses: {names}", names=adjusted))
    return lines


def _verdict(first: Sequence[str]) -> Text:
    if len(first) > 1:
        return Text(
            "The event is over, and first place is shared: {players}. To part them, add a key with "
            "`tournament set --rank`, or play a final with `tournament cut`.",
            players=first_few(first),
        )
    if first:
        return Text("The event is over. {player} is first.", player=first[0])
    return Text("The event is over.")


class Progress(NamedTuple):
    """This tells how much of the event some standings cover."""

    round: int
    rounds: int
    open: Sequence[str]
    is_finished: bool
    only: str | None  # The standings are those of this group alone, such as Age=Junior.

    def heading_lines(self, settings: New) -> list[str]:
        lines = [settings.title] if settings.title else []
        lines.append(_("Standings in round {round} of {rounds}", round=self.round, rounds=self.rounds))
        if self.only:
            lines.append(_("Only {group}", group=self.only))
        return lines

    def closing_lines(self, first: Sequence[str]) -> list[str]:
        if self.open:
            return [_("Still open: {games}", games=first_few(self.open))]
        if not self.is_finished:
            return []
        if self.only and first:
            return [_("The event is over. First in {group}: {names}", group=self.only, names=first_few(first))]
        return [render(_verdict(first))]

    def data(self, settings: New, first: Sequence[str]) -> Data:
        return {
            "round": self.round,
            "open": self.open,
            "title": settings.title,
            "rank": keys.in_use(settings),
            "finished": self.is_finished,
            "first": first,
            "only": self.only,
        }


def progress_of(tournament: Tournament, states: TableStates, round: int | None, only: str | None) -> Progress:
    this_round = round or tournament.round
    so_far = {game for tables in tournament.rounds[:this_round] for game in tables}
    still_open = [game for game in open_tables(states) if game in so_far]
    is_finished = this_round == tournament.round and tournament.is_finished(dict.fromkeys(still_open, "open"))
    return Progress(this_round, tournament.last_round, still_open, is_finished, only)


def standings_answer(tournament: Tournament, ranked: Sequence[Standing], progress: Progress, as_csv: bool) -> Answer:
    """Answer with the standings. The figures are taken at once, since a script may go on to change the tournament."""
    rows = [standing_data(tournament, standing) for standing in ranked]
    shown = copy(tournament)
    settings = tournament.settings
    first = [row["player"] for row in rows if row["rank"] == 1]
    adjusted = adjusted_players(tournament, rows, progress.round)

    def text() -> str:
        if as_csv:
            return _csv(shown, rows)
        lines = [*progress.heading_lines(settings), standings_table(shown, rows), *notes(settings, rows)]
        if adjusted:
            lines.append(_("With penalties or bonuses, which `tournament player` lists: {names}", names=adjusted))
        return "\n".join([*lines, *progress.closing_lines(first)])

    data = {**progress.data(settings, first), "standings": rows}
    return Answer(lambda: data, text, verbatim=as_csv)
