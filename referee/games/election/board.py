"""The table of a game of War of Election: every line, and one district in full."""

from collections.abc import Iterable
from typing import assert_never

from referee.framework.answer import Answer, Data
from referee.games.election.sentences import KEYS, TITLES, shown
from referee.text.language import _, name_in_language
from referee.text.layout import clip, table
from rulesets.effects.grammar import mark_texts
from rulesets.election.cards import COUNCIL, DISTRICTS, INDEPENDENT, Colour, Target
from rulesets.election.state import Candidate, Race, State
from rulesets.election.titles import scores, titles, titles_of
from rulesets.errors import N_
from rulesets.game import Outcome

COLOURS: dict[Colour, str] = {"red": N_("red"), "blue": N_("blue"), "yellow": N_("yellow"), "green": N_("green")}


def _race(state: State, district: int) -> Race:
    is_counted = district <= len(state.races)
    return state.races[district - 1] if is_counted else Race()


def _council(state: State, district: int) -> Candidate | None:
    return state.council(district) if COUNCIL in state.lines else None


def _is_out(player: str, candidate: Candidate, race: Race) -> bool:
    return candidate.withdrawn or player in race.out


def district_data(state: State, district: int) -> Data:
    race = _race(state, district)
    council = _council(state, district)
    return {
        "city": state.city(district),
        "power": council.power if council else None,
        "level": council.level if council else None,
        "marks": [mark.text for mark in council.marks] if council else [],
        "winner": race.winner,
        "council": race.council,
        "die": state.dice.get(district) if race.needs_die else None,
        "candidates": [
            {
                "player": player,
                "power": candidate.power,
                "level": candidate.level,
                "party": candidate.party,
                "withdrawn": _is_out(player, candidate, race),
                "share": candidate.share,
                "colour": candidate.card.colour,
                "name": candidate.card.name,
                "marks": [mark.text for mark in candidate.marks],
            }
            for player, candidate in state.field(district).items()
        ],
    }


def status_data(state: State, reported: Outcome | None) -> Data:
    data: dict[str, object] = {
        "seats": state.seats,
        "order": state.order,
        "left": state.left,
        "rules": state.rules,
        "scores": scores(state),
        "titles": titles(state),
        "districts": [district_data(state, district) for district in DISTRICTS],
    }
    if reported:
        data["scores"] = reported.scores
        data["titles"] = titles_of([player for player in state.youngest_first if player in reported.winners])
    return data


def _sign(owner: str, candidate: Candidate, race: Race) -> str:
    is_taken = race.council if owner == COUNCIL else race.winner == owner
    if is_taken:
        return "*"
    return "x" if _is_out(owner, candidate, race) else ""


def _cell(state: State, owner: str, district: int) -> str:
    if owner not in state.lines:
        return ""
    candidate = state.lines[owner][district - 1]
    sign = _sign(owner, candidate, _race(state, district))
    party = "-" if candidate.party == INDEPENDENT else name_in_language(candidate.party or "")
    return f"{sign}{candidate.power}/{shown('level', candidate.level)} {party}".rstrip()


def _grid(state: State) -> str:
    """A row for each line and a column for each district."""
    labels = {COUNCIL: _("council")}
    for player in state.order:
        pointer = ">" if player == state.in_turn else ""
        labels[player] = f"{state.seats.index(player) + 1}{pointer or ' '}{player}"
    cities = [f"{n} {name_in_language(state.city(n) or '')}".strip() for n in DISTRICTS]
    rows = [[label, *(_cell(state, owner, n) for n in DISTRICTS)] for owner, label in labels.items()]
    return table([_("Seat"), *cities], rows, fit=True)


def _marks(state: State, districts: Iterable[int]) -> list[str]:
    """One line for them all, if there are any."""
    marked = []
    for district in districts:
        for owner, line in state.lines.items():
            if marks := line[district - 1].marks:
                marked.append(_("{bearer}: {marks}", bearer=str(Target(owner, district)), marks=mark_texts(marks)))
    return [_("Marks: {marked}", marked=_("; ").join(marked))] if marked else []


def _fate(player: str, candidate: Candidate, race: Race) -> str:
    if player == race.winner:
        return _("elected")
    return _("out") if _is_out(player, candidate, race) else ""


def _district(state: State, district: int) -> str:
    race = _race(state, district)
    council = _council(state, district)
    title = _(
        "District {n}, {city}: council power {power}, level {level}",
        n=district,
        city=state.city(district) or "?",
        power=shown("power", council.power if council else None),
        level=shown("level", council.level if council else None),
    )
    rows = []
    for player, candidate in state.field(district).items():
        card = f"{_(COLOURS[candidate.card.colour])} {name_in_language(candidate.card.name or '')}".rstrip()
        values = [shown(key, candidate.value(key)) for key in KEYS]
        rows.append([player, card, *values, _fate(player, candidate, race)])
    headers = [_("Player"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share"), ""]
    return f"{title}\n{table(headers, rows, right=(2, 3, 5), fit=True)}"


def _votes(state: State) -> str:
    votes = scores(state)
    titled = titles(state)
    remarks = dict.fromkeys(state.left, _("left"))
    remarks |= {player: _(TITLES[title]) for player, title in titled.items()}
    ranked = sorted(state.order, key=lambda player: (player in state.left, -votes[player]))
    rows = [[clip(player, 24), votes[player], remarks.get(player, "")] for player in ranked]
    text = table([_("Player"), _("Votes"), ""], rows, right=[1])
    if state.phase == "over" and not titled:
        text += "\n" + _("Three or more tie for the most, so everybody loses (E12).")
    return text


def _heading(state: State) -> str:
    phase = state.phase
    match phase:
        case "setup":
            return _("Setting up")
        case "campaign":
            return _("Round {n} of 6", n=state.round)
        case "count":
            return _("Counting")
        case "over":
            return _("Over")
    assert_never(phase)


def status_text(state: State) -> str:
    legend = _("Each card: power/level party.  > in turn   x withdrawn   * taken   ? not typed")
    sections = [_heading(state), f"{_grid(state)}\n{legend}"]
    if state.phase == "campaign":
        sections.append(_district(state, state.round))
    if state.races:
        sections.append(_votes(state))
    elif state.left:
        sections.append(_("Left the game: {players}", players=state.left))
    return "\n\n".join([*sections, *_marks(state, DISTRICTS)])


def district_answer(state: State, district: int) -> Answer:
    return Answer(
        lambda: {"district": district, **district_data(state, district)},
        lambda: "\n".join([_district(state, district), *_marks(state, [district])]),
    )
