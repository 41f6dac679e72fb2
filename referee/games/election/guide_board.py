"""War of Election's table in a few lines: this round's district in full, and the power in all six."""

from collections.abc import Sequence

from referee.games.election.board import COLOURS
from referee.games.election.sentences import TITLES, shown
from referee.games.guide_layout import aligned, folded, short
from referee.text.language import _, name_in_language
from rulesets.effects.grammar import mark_texts
from rulesets.election.cards import COUNCIL, DISTRICTS, Character, Target
from rulesets.election.dealt.observation import observe
from rulesets.election.state import Candidate, State
from rulesets.election.titles import scores, titles

_ROWS = 6  # for the players, with the line that counts those left out


def board(state: State, player: str | None) -> list[str]:
    table = observe(state, player or state.seats[0]).state
    if table.phase == "setup":
        return _districts(table)
    return _campaign(table, player) if table.phase == "campaign" else _result(table, player)


def city(table: State, district: int) -> str:
    return short(name_in_language(table.city(district) or ""))


def character_cells(card: Character) -> list[object]:
    name = name_in_language(card.name or "")
    return [name, _(COLOURS[card.colour]), card.power, card.level, _party(card.party), shown("share", card.share)]


def standing_cells(table: State, target: Target, player: str) -> list[str]:
    """A candidate as one of several to choose from."""
    who = _name(target.player, player)
    if table.rules["targets"] == "any":
        who = f"{_column(target.district)} {who}"
    return [who, power_and_level(table.at(target))]


def power_and_level(card: Character | Candidate) -> str:
    return _("power {power}, level {level}", power=card.power, level=card.level)


def _party(party: str | None) -> str:
    return name_in_language(shown("party", party))


def _name(owner: str, player: str | None) -> str:
    return _("You") if owner == player else short(owner)


def _column(district: int) -> str:
    return _("D{n}", n=district)


def _districts(table: State) -> list[str]:
    rows: list[list[object]] = [
        [_("District"), *(f"{n} {city(table, n)}" for n in DISTRICTS)],
        [_("Council power"), *(table.council(n).power for n in DISTRICTS)],
        [_("Council level"), *(table.council(n).level for n in DISTRICTS)],
    ]
    return [_("Before round 1: {n} players lay their candidates.", n=len(table.seats)), *aligned(rows)]


def _listed(ranked: Sequence[str], player: str | None) -> list[str]:
    """All who fit: the best, and always the player."""
    if len(ranked) <= _ROWS:
        return list(ranked)
    kept = sorted(ranked, key=lambda name: name != player)[: _ROWS - 1]
    return [name for name in ranked if name in kept]


def _power(table: State, owner: str, district: int) -> str:
    candidate = table.at(Target(owner, district))
    if candidate.withdrawn:
        return "x"
    highest = max(other.power for other in table.field(district).values() if not other.withdrawn)
    return f"*{candidate.power}" if candidate.power == highest else str(candidate.power)


def _campaign(table: State, player: str | None) -> list[str]:
    field = table.field(table.round)
    council = table.council(table.round)
    strongest_first = sorted(field, key=lambda name: (field[name].withdrawn, -field[name].power))
    listed = _listed(strongest_first, player)
    rows: list[list[object]] = [
        [_("Player"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share"), "│", *map(_column, DISTRICTS)]
    ]
    for name in listed:
        candidate = field[name]
        power = _("out") if candidate.withdrawn else candidate.power
        values = [power, candidate.level, _party(candidate.party), shown("share", candidate.share)]
        powers = [_power(table, name, n) for n in DISTRICTS]
        rows.append([_name(name, player), _(COLOURS[candidate.card.colour]), *values, "│", *powers])
    councils = [table.council(n).power for n in DISTRICTS]
    rows.append([_("council"), "", council.power, council.level, "", "", "│", *councils])
    heading = _(
        "Round {n} of 6: {city}.  D1-D6: power by district, * highest, x out",
        n=table.round,
        city=city(table, table.round),
    )
    lines = [*folded(heading, 1), *aligned(rows, left=(0, 1, 4))]
    if unlisted := len(field) - len(listed):
        lines.append(_("{n} more players have no more power here than the rivals above.", n=unlisted))
    return lines + _marks(table, player)


def _marks(table: State, player: str | None) -> list[str]:
    here = {name: line[table.round - 1].marks for name, line in table.lines.items()}
    marked = [
        _("{bearer}: {marks}", bearer=_("council") if name == COUNCIL else _name(name, player), marks=mark_texts(marks))
        for name, marks in here.items()
        if marks
    ]
    return folded(_("Marks: {marked}", marked=_("; ").join(marked)), 1) if marked else []


def _result(table: State, player: str | None) -> list[str]:
    votes = scores(table)
    titled = titles(table)
    listed = _listed(sorted(table.order, key=lambda name: (name in table.left, -votes[name])), player)
    rows: list[list[object]] = [[_("Player"), *map(_column, DISTRICTS), _("Votes"), ""]]
    for name in listed:
        taken = [1 + bool(race.council) if race.winner == name else "·" for race in table.races]
        title = _(TITLES[titled[name]]) if name in titled else ""
        rows.append([_name(name, player), *taken, votes[name], title])
    lines = [_("The count: 1 vote for a district, or 2 with its council card."), *aligned(rows, left=(0, 8))]
    if unlisted := len(votes) - len(listed):
        lines.append(_("and {n} more", n=unlisted))
    if not titled:
        lines.append(_("Three or more tie for the most, so everybody loses (E12)."))
    return lines
