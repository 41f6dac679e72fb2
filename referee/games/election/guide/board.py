"""War of Election's table in a few lines: this round's district in full, and the power in all six."""

from collections.abc import Sequence

from referee.games.election.board import COLOURS
from referee.games.election.sentences import TITLES, shown
from referee.games.election.view import DistrictView, TableView, table_view
from referee.games.guide.layout import aligned, folded, name_for, short
from referee.text.language import _, name_in_language
from rulesets.effects.grammar import mark_texts
from rulesets.election.cards import COUNCIL, DISTRICTS, Character
from rulesets.election.dealt.observation import observe
from rulesets.election.state import State
from solvers.election.placement import best_line

_ROWS = 6  # The players have this many lines, including the one that counts those left out.


def board(state: State, player: str | None) -> list[str]:
    view = table_view(state)
    if view.phase == "setup":
        return _districts(view)
    return _campaign(view, player) if view.phase == "campaign" else _result(view, player)


def hand(state: State, player: str) -> list[str]:
    """Show the characters until they are turned up. News cards are shown as a menu's options."""
    seen = observe(state, player)
    if not seen.characters:
        return []
    line = best_line(seen) if seen.is_awaited else seen.characters
    where = _("Suggested for") if seen.is_awaited else _("District")
    header = [_("Your characters"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share"), where]
    rows = [[*_character_cells(card), f"{n} {city(state.city(n))}"] for n, card in enumerate(line, 1)]
    return aligned([header, *rows], left=(0, 1, 4, 6))


def city(name: str | None) -> str:
    return short(name_in_language(name or ""))


def _character_cells(card: Character) -> list[object]:
    name = name_in_language(card.name or "")
    return [name, _(COLOURS[card.colour]), card.power, card.level, _party(card.party), shown("share", card.share)]


def _party(party: str | None) -> str:
    return name_in_language(shown("party", party))


def _column(district: int) -> str:
    return _("D{n}", n=district)


def _districts(view: TableView) -> list[str]:
    councils = [district.cards[COUNCIL] for district in view.districts]
    rows: list[list[object]] = [
        [_("District"), *(f"{district.number} {city(district.city)}" for district in view.districts)],
        [_("Council power"), *(council.power for council in councils)],
        [_("Council level"), *(council.level for council in councils)],
    ]
    return [_("Before round 1: {n} players lay their candidates.", n=len(view.seats)), *aligned(rows)]


def _listed(ranked: Sequence[str], player: str | None) -> list[str]:
    """Keep as many of the best as fit, and always the player."""
    if len(ranked) <= _ROWS:
        return list(ranked)
    kept = sorted(ranked, key=lambda name: name != player)[: _ROWS - 1]
    return [name for name in ranked if name in kept]


def _power(district: DistrictView, owner: str) -> str:
    candidate = district.candidates[owner]
    if candidate.withdrawn:
        return "x"
    highest = max(other.power for other in district.candidates.values() if not other.withdrawn)
    return f"*{candidate.power}" if candidate.power == highest else str(candidate.power)


def _campaign(view: TableView, player: str | None) -> list[str]:
    here = view.current_district
    field = here.candidates
    council = here.cards[COUNCIL]
    strongest_first = sorted(field, key=lambda name: (field[name].withdrawn, -field[name].power))
    listed = _listed(strongest_first, player)
    rows: list[list[object]] = [
        [_("Player"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share"), "│", *map(_column, DISTRICTS)]
    ]
    for name in listed:
        candidate = field[name]
        power = _("out") if candidate.withdrawn else candidate.power
        values = [power, candidate.level, _party(candidate.party), shown("share", candidate.share)]
        powers = [_power(district, name) for district in view.districts]
        rows.append([name_for(name, player), _(COLOURS[candidate.colour]), *values, "│", *powers])
    councils = [district.cards[COUNCIL].power for district in view.districts]
    rows.append([_("council"), "", council.power, council.level, "", "", "│", *councils])
    heading = _(
        "Round {n} of 6: {city}.  D1-D6: power by district, * highest, x out",
        n=view.round,
        city=city(here.city),
    )
    lines = [*folded(heading, 1), *aligned(rows, left=(0, 1, 4))]
    if unlisted := len(field) - len(listed):
        lines.append(_("{n} more players have no more power here than the rivals above.", n=unlisted))
    return lines + _marks(here, player)


def _marks(district: DistrictView, player: str | None) -> list[str]:
    here = {name: card.marks for name, card in district.cards.items()}
    marked = [
        _(
            "{bearer}: {marks}",
            bearer=_("council") if name == COUNCIL else name_for(name, player),
            marks=mark_texts(marks),
        )
        for name, marks in here.items()
        if marks
    ]
    return folded(_("Marks: {marked}", marked=_("; ").join(marked)), 1) if marked else []


def _result(view: TableView, player: str | None) -> list[str]:
    listed = _listed(view.ranked, player)
    rows: list[list[object]] = [[_("Player"), *map(_column, DISTRICTS), _("Votes"), ""]]
    for name in listed:
        taken = [1 + bool(each.is_council_taken) if each.winner == name else "·" for each in view.districts]
        title = _(TITLES[view.titles[name]]) if name in view.titles else ""
        rows.append([name_for(name, player), *taken, view.scores[name], title])
    lines = [_("The count: 1 vote for a district, or 2 with its council card."), *aligned(rows, left=(0, 8))]
    if unlisted := len(view.scores) - len(listed):
        lines.append(_("and {n} more", n=unlisted))
    if not view.titles:
        lines.append(_("Three or more tie for the most, so everybody loses (E12)."))
    return lines
