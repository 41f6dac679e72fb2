"""The table of a game of War of Election: every line, and one district in full."""

from typing import Any

from referee.command.answer import Answer
from referee.text.language import _
from referee.text.layout import clip, table, width
from referee.games.election.sentences import KEYS, TITLES, shown
from rulesets.election.cards import COUNCIL, DISTRICTS, INDEPENDENT
from rulesets.election.count import field_of, scores, titles
from rulesets.election.state import Race, State
from rulesets.errors import N_

COLOURS = {"red": N_("red"), "blue": N_("blue"), "yellow": N_("yellow"), "green": N_("green")}
_UNCOUNTED = Race(None, None, (), (), False, ())


def _race(state: State, district: int) -> Race:
    return state.races[district - 1] if district <= len(state.races) else _UNCOUNTED


def district_data(state: State, district: int) -> dict[str, Any]:
    race = _race(state, district)
    council = state.lines[COUNCIL][district - 1] if COUNCIL in state.lines else None
    return {
        "city": state.city(district),
        "power": council and council.power,
        "level": council and council.level,
        "winner": race.winner,
        "council": race.council,
        "die": state.dice.get(district) if race.needs_die else None,
        "candidates": [
            {
                "player": player,
                "power": candidate.power,
                "level": candidate.level,
                "party": candidate.party,
                "withdrawn": candidate.withdrawn or player in race.out,
                "share": candidate.share,
                "colour": candidate.card.colour,
                "name": candidate.card.name,
            }
            for player, candidate in field_of(state, district).items()
        ],
    }


def status_data(state: State) -> dict[str, Any]:
    return {
        "seats": state.seats,
        "order": state.order,
        "left": state.left,
        "rules": state.rules,
        "scores": scores(state),
        "titles": titles(state),
        "districts": [district_data(state, district) for district in DISTRICTS],
    }


def _cell(state: State, player: str, district: int, room: int) -> str:
    if player not in state.lines:
        return ""
    candidate, race = state.lines[player][district - 1], _race(state, district)
    is_taken = race.council if player == COUNCIL else race.winner == player
    mark = "*" if is_taken else "x" if candidate.withdrawn or player in race.out else ""
    values = f"{mark}{candidate.power}/{shown('level', candidate.level)}"
    party = "-" if candidate.party == INDEPENDENT else candidate.party
    spare = room - len(values) - 1
    return f"{values} {clip(party, spare)}" if party and spare > 2 - (width(party) <= spare) else values


def _grid(state: State) -> str:
    """A row for each line and a column for each district, within 80 columns."""
    names = {player: (">" if player == state.in_turn else "") + clip(player, 12) for player in state.order}
    names = {COUNCIL: _("council")} | names
    room = (80 - max(width(_("Player")) + 2, *map(width, names.values()))) // len(DISTRICTS) - 2
    headers = [_("Player"), *(f"{n} {clip(state.city(n) or '', room - 4)}".strip() for n in DISTRICTS)]
    return table(
        headers, ([name, *(_cell(state, player, n, room) for n in DISTRICTS)] for player, name in names.items())
    )


def _district(state: State, district: int) -> str:
    data = district_data(state, district)
    title = _(
        "District {n}, {city}: council power {power}, level {level}",
        n=district,
        city=data["city"] or "?",
        power=shown("power", data["power"]),
        level=shown("level", data["level"]),
    )
    rows = [
        [
            clip(card["player"], 12),
            clip(f"{_(COLOURS[card['colour']])} {card['name'] or ''}", 15),
            *(clip(shown(key, card[key]), 12) for key in KEYS),
            _("elected") if card["player"] == data["winner"] else _("out") if card["withdrawn"] else "",
        ]
        for card in data["candidates"]
    ]
    headers = [_("Player"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share"), ""]
    return f"{title}\n{table(headers, rows, right=(2, 3, 5))}"


def _votes(state: State) -> str:
    votes, titled = scores(state), titles(state)
    rows = [
        [
            clip(player, 24),
            votes[player],
            _(TITLES[titled[player]]) if player in titled else _("left") if player in state.left else "",
        ]
        for player in sorted(state.order, key=lambda player: (player in state.left, -votes[player]))
    ]
    text = table([_("Player"), _("Votes"), ""], rows, right=[1])
    return (
        text + "\n" + _("Three or more tie for the most, so everybody loses (E12).")
        if state.phase == "over" and not titled
        else text
    )


def status_text(state: State) -> str:
    phases = {"setup": N_("Setting up"), "campaign": N_("Round {n} of 6"), "count": N_("Counting"), "over": N_("Over")}
    legend = _("Each card: power/level party.  > in turn   x withdrawn   * taken   ? not typed")
    sections = [_(phases[state.phase], n=state.round), f"{_grid(state)}\n{legend}"]
    if state.phase == "campaign":
        sections.append(_district(state, state.round))
    if state.races:
        sections.append(_votes(state))
    elif state.left:
        sections.append(_("Left the game: {players}", players=state.left))
    return "\n\n".join(sections)


def district_answer(state: State, district: int) -> Answer:
    return Answer(lambda: {"district": district, **district_data(state, district)}, lambda: _district(state, district))
