"""What `why` tells of a player or a card in War of Election."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.games.election.remarks import bearer
from referee.games.election.sentences import KEYS, sentence, shown, verdict_lines
from referee.games.subjects import Figure, Reason, Subject
from referee.journal.position import Played
from referee.text.language import _
from rulesets.effects.grammar import names_player
from rulesets.election import actions
from rulesets.election.cards import COUNCIL, DISTRICTS, Target
from rulesets.election.events import ElectionEvent
from rulesets.election.notation.targets import parse_target, politicians
from rulesets.election.state import Candidate, State
from rulesets.election.titles import result, scores
from rulesets.errors import N_
from rulesets.game import Action, Event
from rulesets.words import fold, pick_player, split

_LABELS: dict[str, str] = {str(key): label for key, label in KEYS.items()} | {
    "place": N_("position"),
    "votes": N_("votes"),
}
_STATES = {"standing": N_("in the race"), "withdrawn": N_("out of the race")}
# These events lead up to a change, or show that none came.
_LEADING = (
    "played",
    "wind",
    "conference",
    "no_conference",
    "moment",
    "stayed",
    "dealt",
    "drew",
    "turn_ended",
    "starts",
)
_RACE = (
    *("district", "out_before", "highest", "infighting", "share_tied", "outvoted", "elected", "seat_empty"),
    *("council_by_power", "council_stronger", "council_wind", "was"),
)
_TELLS = {"withdrew": "state", "returned": "state", "swapped": "place"}


def _reason(event: ElectionEvent, tells: str | None = None) -> Reason:
    return Reason(sentence(event), event["rule"], tells, is_change=event["kind"] not in _LEADING)


def _cause(event: ElectionEvent) -> Reason:
    return Reason(sentence(event), event["rule"], is_change=False)


def _whose_play(before: State) -> list[Reason]:
    """A `clarify` or an `effect` does not itself say whose card it is."""
    play = before.play
    if not play:
        return []
    return [
        Reason(
            _("This is {player}'s card, aimed at {target}.", player=play.player, target=play.target), is_change=False
        )
    ]


def _told_figure(event: Event) -> str | None:
    return str(event["key"]) if "key" in event else _TELLS.get(str(event["kind"]))


def _first_place(event: Event) -> object:
    """Return where the card that an event is about was laid."""
    return event.get("laid", event.get("target"))


def _places(event: Event) -> list[Target]:
    return [place for place in (event.get("target"), event.get("other")) if isinstance(place, Target)]


def _names(event: Event, player: str) -> bool:
    players = event.get("players")
    return event.get("player") == player or (isinstance(players, tuple) and player in players)


def _state_of(candidate: Candidate) -> str:
    return "withdrawn" if candidate.withdrawn else "standing"


def _shown(figure: str, value: Figure) -> str:
    if figure == "state":
        return _(_STATES[str(value)])
    for key in KEYS:
        if key == figure:
            return shown(key, value)
    return str(value)


class _Card(NamedTuple):
    """A card is followed from the place where it was laid, through every swap."""

    name: str
    laid: Target

    def title(self, state: State) -> str:
        return bearer(state, state.place_of(self.laid))

    def figures(self, state: State) -> Mapping[str, Figure]:
        if self.laid.player not in state.lines:
            return {}
        place = state.place_of(self.laid)
        candidate = state.at(place)
        figures: dict[str, Figure] = {"place": str(place)}
        figures |= {key: candidate.value(key) for key in KEYS if candidate.value(key) is not None}
        return figures if place.player == COUNCIL else figures | {"state": _state_of(candidate)}

    def label(self, figure: str) -> str:
        return "" if figure == "state" else _(_LABELS[figure])

    def shown(self, figure: str, value: Figure) -> str:
        return _shown(figure, value)

    def reasons(self, before: State, played: Played[State, ElectionEvent]) -> Iterator[Reason]:
        after = played.position.state
        place = before.place_of(self.laid)
        has_changed = self.figures(before) != self.figures(after)
        is_cancelled = any(event["kind"] == "cancelled" for event in played.events)
        if has_changed:
            yield from _whose_play(before)
        district = None
        for event in played.events:
            tells = None if is_cancelled else _told_figure(event)
            if event["kind"] == "district":
                district = event["district"]
            if event["kind"] in _RACE:
                if district == after.place_of(self.laid).district:
                    yield _reason(event)
            elif event["kind"] == "swapped":
                if place in _places(event):
                    place = event["other"] if place == event["target"] else event["target"]
                    yield _reason(event, tells)
            elif _first_place(event) == self.laid:
                yield _reason(event, tells)
            elif has_changed and event["kind"] in ("played", "moment", "cancelled", "copied", "card_die", "left"):
                yield _cause(event)


class _Player(NamedTuple):
    """A player's figures are their votes, and the power of each candidate in their line."""

    name: str

    def title(self, state: State) -> str:
        return self.name

    def figures(self, state: State) -> Mapping[str, Figure]:
        line = state.lines.get(self.name, ())
        powers = {f"power/{district}": candidate.power for district, candidate in enumerate(line, 1)}
        return powers | ({"votes": scores(state)[self.name]} if state.races else {})

    def label(self, figure: str) -> str:
        key, _slash, district = figure.partition("/")
        return _("D{n} power", n=district) if district else _(_LABELS[key])

    def shown(self, figure: str, value: Figure) -> str:
        return "?" if value is None else str(value)

    def reasons(self, before: State, played: Played[State, ElectionEvent]) -> Iterator[Reason]:
        has_changed = before.lines.get(self.name) != played.position.state.lines.get(self.name)
        is_cancelled = any(event["kind"] == "cancelled" for event in played.events)
        if has_changed:
            yield from _whose_play(before)
        for event in played.events:
            own = [place for place in _places(event) if place.player == self.name]
            if own:
                tells_power = _told_figure(event) == "power" and not is_cancelled
                yield _reason(event, f"power/{own[0].district}" if tells_power else None)
            elif event["kind"] in ("finished", "district", "elected", "seat_empty"):
                yield _reason(event)
            elif _names(event, self.name):
                is_change = event["kind"] in (*_RACE, "votes_changed", "left")
                yield _reason(event)._replace(is_change=is_change)
            elif has_changed and event["kind"] in ("played", "moment", "cancelled", "copied", "card_die"):
                yield _cause(event)


def subject(state: State, word: str) -> Subject[State, ElectionEvent]:
    """A player's name alone means the player, and not their candidate in this round."""
    is_player = len(split(word, "/")) == 1 and (fold(word).isdecimal() or names_player(word, state.seats))
    if is_player:
        return _Player(pick_player(word, state.seats))
    place = parse_target(state, word)
    return _Card(str(place), state.at(place).laid or place)


def subject_words(state: State) -> list[str]:
    places = [str(Target(owner, district)) for owner in state.lines for district in DISTRICTS]
    return [*places, *politicians(state).values()]


def plays(record: Sequence[Action]) -> list[list[int]]:
    """A play is a `news` with its `clarify` and `effect`."""
    found: list[list[int]] = []
    for index, action in enumerate(record):
        if isinstance(action, actions.News):
            found.append([index])
        elif isinstance(action, actions.Clarify | actions.Effects):
            found[-1].append(index)
    return found


def placing_rule(state: State, player: str) -> str:
    return "E13" if player in state.left else "E12"


def placing_remarks(state: State, player: str) -> list[str]:
    return verdict_lines(result(state))
