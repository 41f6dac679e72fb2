"""The table of a game of War of Election: every line, and one district in full."""

from collections.abc import Iterable
from typing import assert_never

from referee.framework.answer import Answer, Data
from referee.games.election.sentences import BENDS, TITLES, card_and_entry, shown
from referee.games.election.view import CandidateView, DistrictView, TableView, WaitingView, district_view, table_view
from referee.text.language import _, name_in_language
from referee.text.layout import clip, table
from rulesets.effects.grammar import Mark, Marks, mark_texts
from rulesets.election.cards import COUNCIL, INDEPENDENT, Colour, Target
from rulesets.election.effects.wording import describe_words
from rulesets.election.state import ROUNDS, State
from rulesets.errors import N_
from rulesets.game import Outcome

COLOURS: dict[Colour, str] = {"red": N_("red"), "blue": N_("blue"), "yellow": N_("yellow"), "green": N_("green")}


def _candidate_data(candidate: CandidateView) -> Data:
    return {**candidate._asdict(), "marks": [mark.text for mark in candidate.marks]}


def _district_data(district: DistrictView) -> Data:
    council = district.council
    return {
        "city": district.city,
        "power": council.power if council else None,
        "level": council.level if council else None,
        "marks": [mark.text for mark in council.marks] if council else [],
        "winner": district.winner,
        "council": district.is_council_taken,
        "die": district.die,
        "candidates": [_candidate_data(candidate) for candidate in district.candidates.values()],
    }


def status_data(state: State, reported: Outcome | None) -> Data:
    view = table_view(state, reported)
    return {
        "seats": view.seats,
        "order": view.order,
        "left": view.left,
        "rules": view.rules,
        "scores": view.scores,
        "extra_votes": view.extra_votes,
        "titles": view.titles,
        "districts": [_district_data(district) for district in view.districts],
        "waiting": [_waiting_data(waiting) for waiting in view.waiting],
    }


def _waiting_data(waiting: WaitingView) -> Data:
    return {
        "bearer": str(waiting.bearer),
        "moment": waiting.moment,
        "card": waiting.card,
        "message": waiting_text(waiting),
    }


def waiting_text(waiting: WaitingView) -> str:
    return _(
        "On {bearer}, {card}: {effects}.",
        bearer=str(waiting.bearer),
        card=card_and_entry(waiting.card, waiting.entry),
        effects=describe_words(waiting.words),
    )


def _cell(district: DistrictView, owner: str) -> str:
    card = district.cards.get(owner)
    if not card:
        return ""
    is_taken = district.is_council_taken if owner == COUNCIL else district.winner == owner
    sign = "x" if card.withdrawn else ""
    party = "-" if card.party == INDEPENDENT else name_in_language(card.party or "")
    return f"{'*' if is_taken else sign}{card.power}/{shown('level', card.level)} {party}".rstrip()


def _grid(view: TableView) -> str:
    """Draw a row for each line and a column for each district."""
    labels = {COUNCIL: _("council")}
    for player in view.order:
        pointer = ">" if player == view.turn else " "
        labels[player] = f"{view.seats.index(player) + 1}{pointer}{player}"
    cities = [f"{district.number} {name_in_language(district.city or '')}".strip() for district in view.districts]
    rows = [[label, *(_cell(district, owner) for district in view.districts)] for owner, label in labels.items()]
    return table([_("Seat"), *cities], rows, fit=True)


def shown_marks(card: CandidateView) -> Marks:
    """A bent rule is shown as a mark is."""
    bent = [Mark(_(BENDS[bend]), until if until <= ROUNDS else None) for bend, until in card.bends.items()]
    return (*card.marks, *bent)


def _marks(districts: Iterable[DistrictView]) -> list[str]:
    """Return one line with all the marks and bent rules, or no line if there are none."""
    marked = [
        _("{bearer}: {marks}", bearer=str(Target(owner, district.number)), marks=mark_texts(marks))
        for district in districts
        for owner, card in district.cards.items()
        if (marks := shown_marks(card))
    ]
    return [_("Marks: {marked}", marked=_("; ").join(marked))] if marked else []


def _fate(candidate: CandidateView, district: DistrictView) -> str:
    if candidate.player == district.winner:
        return _("elected")
    return _("out") if candidate.withdrawn else ""


def _district(district: DistrictView) -> str:
    council = district.council
    title = _(
        "District {n}, {city}: council power {power}, level {level}",
        n=district.number,
        city=district.city or "?",
        power=shown("power", council.power if council else None),
        level=shown("level", council.level if council else None),
    )
    rows = []
    for card in district.candidates.values():
        name = f"{_(COLOURS[card.colour])} {name_in_language(card.name or '')}".rstrip()
        values = [card.power, shown("level", card.level), shown("party", card.party), shown("share", card.share)]
        rows.append([card.player, name, *values, _fate(card, district)])
    headers = [_("Player"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share"), ""]
    return f"{title}\n{table(headers, rows, right=(2, 3, 5), fit=True)}"


def _votes(view: TableView) -> str:
    remarks = dict.fromkeys(view.left, _("left"))
    remarks |= {player: _(TITLES[title]) for player, title in view.titles.items()}
    rows = [[clip(player, 24), view.scores[player], remarks.get(player, "")] for player in view.ranked]
    text = table([_("Player"), _("Votes"), ""], rows, right=[1])
    if view.phase == "over" and not view.titles:
        text += "\n" + _("Three or more tie for the most, so everybody loses (E12).")
    return text


def _heading(view: TableView) -> str:
    phase = view.phase
    match phase:
        case "setup":
            return _("Setting up")
        case "campaign":
            return _("Round {n} of 6", n=view.round)
        case "count":
            return _("Counting")
        case "over":
            return _("Over")
    assert_never(phase)


def status_text(state: State) -> str:
    view = table_view(state)
    legend = _("Each card: power/level party.  > in turn   x withdrawn   * taken   ? not typed")
    sections = [_heading(view), f"{_grid(view)}\n{legend}"]
    if view.phase == "campaign":
        sections.append(_district(view.current_district))
    if view.phase in ("count", "over"):
        sections.append(_votes(view))
    elif view.left:
        sections.append(_("Left the game: {players}", players=view.left))
    if view.waiting:
        sections.append("\n".join([_("Waiting for their moments:"), *map(waiting_text, view.waiting)]))
    if view.extra_votes:
        extra = [f"{player} {n:+}" for player, n in view.extra_votes.items()]
        sections.append(_("Votes from cards: {votes}", votes=extra))
    return "\n\n".join([*sections, *_marks(view.districts)])


def district_answer(state: State, number: int) -> Answer:
    district = district_view(state, number)
    return Answer(
        lambda: {"district": number, **_district_data(district)},
        lambda: "\n".join([_district(district), *_marks([district])]),
    )
