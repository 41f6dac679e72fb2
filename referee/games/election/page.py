"""The values that fill in War of Election's page."""

from collections.abc import Sequence
from math import sqrt

from referee.framework.answer import Data
from referee.games.election.board import shown_marks, waiting_text
from referee.games.election.sentences import TITLES, newcomer_sentence, sentence, shown, verdict_lines
from referee.games.election.view import CandidateView, DistrictView, table_view
from referee.journal.position import Played
from referee.text.language import _
from referee.text.layout import width
from rulesets.election.actions import News
from rulesets.election.effects.wording import describe_words
from rulesets.election.events import ElectionEvent
from rulesets.election.state import State
from rulesets.game import Action
from rulesets.switches import Rules

TEMPLATE = "games/election/page.html"

_COUNT_ROOM = 900  # The counts have room for this many columns of text at a size of 1 rem.


def _counts(last: Played[State, ElectionEvent]) -> list[list[str]]:
    """Say how each district was counted, and what a recount has just changed there."""
    counts = [
        [plain_sentence(event).strip() for event in (*race.opening, *race.events)] for race in last.position.state.races
    ]
    district = 0
    for event in last.events:
        if event["kind"] == "district":
            district = event["district"]
        elif event["kind"] == "was":
            counts[district - 1].append(sentence(event).strip())
    return counts


def _type_size(counts: list[list[str]]) -> float:
    """Choose a size in rem at which a wordy count fits under fifteen players. Text takes room by its size squared."""
    columns = sum(width(line) for lines in counts for line in lines)
    return round(min(0.9, sqrt(_COUNT_ROOM / max(columns, 1))), 2)


def _awaited(state: State) -> str:
    """Say what the count has stopped for, if it has."""
    if state.phase != "count":
        return ""
    district = len(state.races)
    if state.races[-1].needs_value:
        return _("The count waits for a value that a card asks for.")
    if missing := state.races[-1].missing:
        owners = dict.fromkeys(owner for owner, _key in missing)
        return _("The count of district {n} waits for more of these cards: {owners}.", n=district, owners=[*owners])
    return _("The count waits for a die, for the council of district {n}.", n=district)


def _verdict(played: Sequence[Played[State, ElectionEvent]]) -> str:
    """Say who has which title, or why nobody has. The table has the votes."""
    position = played[-1].position
    if not position.outcome:
        return ""
    if position.reported:
        return "" if position.reported.winners else _("Three or more tie for the most, so everybody loses (E12).")
    results = [event for made in played for event in made.events if event["kind"] == "result"]
    verdicts = verdict_lines(results[-1])
    if not position.outcome.winners:
        verdicts.append(_("Only one or two can win (E12)."))
    return " ".join(verdicts)


def _card(card: CandidateView, has_won: bool) -> Data:
    fate = "out" if card.withdrawn else ""
    return {
        "player": card.player,
        "colour": card.colour,
        "fate": "won" if has_won else fate,
        "power": card.power,
        "level": shown("level", card.level),
        "party": shown("party", card.party) if card.party else "",
        "share": shown("share", card.share) if card.share else "",
        "marks": [mark.text for mark in shown_marks(card)],
    }


def _district(district: DistrictView, is_current: bool) -> Data:
    strongest_first = sorted(district.candidates.values(), key=lambda card: -card.power)
    return {
        "city": district.city or "",
        "is_current": is_current,
        "council": _card(district.council, bool(district.is_council_taken)) if district.council else None,
        "candidates": [_card(card, card.player == district.winner) for card in strongest_first],
    }


def values(played: Sequence[Played[State, ElectionEvent]], is_live: bool) -> Data:
    position = played[-1].position
    awaited = _awaited(position.state) if position.is_live else ""
    counts = _counts(played[-1])
    view = table_view(position.state, position.reported)
    current = view.current_district if view.phase == "campaign" and position.is_live else None
    return {
        "round_text": _("Round {n} of 6", n=view.round),
        "order": view.order,
        "votes": view.scores,
        "titles": {player: _(TITLES[title]) for player, title in view.titles.items()},
        "districts": [_district(district, is_current=district is current) for district in view.districts],
        "waiting": [waiting_text(waiting) for waiting in view.waiting] if position.is_live else [],
        "counts": counts,
        "count_type": _type_size(counts),
        "notice": awaited or _verdict(played),
    }


def has_own_section(event: ElectionEvent) -> bool:
    return event["kind"] in ("out_before", "was", "result") or event["rule"] in ("E10", "E11")


def plain_sentence(event: ElectionEvent) -> str:
    if event["kind"] in ("played", "nobody"):
        return newcomer_sentence(event)
    if event["kind"] == "copied" and event["effects"]:
        return _("The last card is copied: {effects}", effects=describe_words(event["effects"]))
    if event["kind"] == "ignored":  # This is about the line that was typed.
        return ""
    return sentence(event)


def house_rules(rules: Rules) -> list[str]:
    clauses = []
    if "first" in rules:
        clauses.append(_("each round starts one seat on"))
    if "hand" in rules:
        clauses.append(_("a player draws up to {n:news card|news cards}", n=int(rules["hand"])))
    return clauses


def introduction(action: Action) -> str:
    if isinstance(action, News) and not action.card:
        return _("{player} plays a news card.", player=action.player)
    return ""
