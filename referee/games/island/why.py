"""What `why` tells of a player or a good in Ghost Island."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.games.island.sentences import newcomer_sentence, sentence
from referee.games.subjects import Figure, Reason, Subject
from referee.journal.position import Played
from referee.text.language import _
from rulesets.effects.grammar import names_player
from rulesets.errors import N_, InputError, Text
from rulesets.game import Action, Event
from rulesets.island import actions
from rulesets.island.cards import GOODS
from rulesets.island.events import GameEvent, Prices
from rulesets.island.state import State
from rulesets.island.switches import parse_good
from rulesets.island.words import GOOD_SPELLINGS
from rulesets.words import fold, pick_player, spellings, unknown

_LABELS = {"cash": N_("cash"), "worth": N_("worth"), "price": N_("price")}
_PLAYS = (actions.PlayEvent, actions.Skill, actions.Buy, actions.Sell, actions.Vote)
_CAUSES = ("set_off", "copied")
_UNCHANGING = ("turn_ended", "no_fee", "no_start", "drew", "discarded")  # These change none of a player's figures.


def _with_causes(
    events: Sequence[GameEvent], reasons: Mapping[int, list[Reason]], has_changed: bool
) -> Iterator[Reason]:
    """Give the reasons, which are keyed by their events' indexes, each after the waiting card or `copy` behind it."""
    cause = None
    for index, event in enumerate(events):
        if event["kind"] == "cancelled":
            if has_changed:
                yield Reason(sentence(event), event["rule"], is_change=False)
        elif event["kind"] in _CAUSES:
            cause = Reason(sentence(event), is_change=False)
        elif reasons.get(index):
            if cause:
                yield cause
            cause = None
            yield from reasons[index]


def _settled_price(event: Prices, good: str) -> Reason:
    told = _(
        "{good}: {before} → {drifted} by the drift (G11), → {after} by the election (G12).",
        good=_(good),
        before=event["before"][good],
        drifted=event["drifted"][good],
        after=event["after"][good],
    )
    return Reason(told, event["rule"], "price", is_change=False)


def _names(event: Event, player: str) -> bool:
    return player in (event.get("player"), event.get("giver"), event.get("taker"), event.get("bearer"))


def _is_about(event: Event, good: str) -> bool:
    return event.get("good") == good


class _Good(NamedTuple):
    name: str

    def title(self, state: State) -> str:
        return _(self.name)

    def figures(self, state: State) -> Mapping[str, Figure]:
        return {"price": state.prices[self.name]}

    def label(self, figure: str) -> str:
        return _(_LABELS[figure])

    def shown(self, figure: str, value: Figure) -> str:
        return str(value)

    def reasons(self, before: State, played: Played[State, GameEvent]) -> Iterator[Reason]:
        reasons = {index: self._reasons_in(event) for index, event in enumerate(played.events)}
        return _with_causes(played.events, reasons, self.figures(before) != self.figures(played.position.state))

    def _reasons_in(self, event: GameEvent) -> list[Reason]:
        if event["kind"] == "election":
            return [Reason(newcomer_sentence(event), event["rule"], is_change=False)]
        if event["kind"] == "prices":
            return [_settled_price(event, self.name)]
        if not _is_about(event, self.name):
            return []
        is_move = event["kind"] == "moved"
        return [Reason(sentence(event), event["rule"], "price" if is_move else None, is_change=is_move)]


class _Player(NamedTuple):
    """A player's figures are their cash, their goods and their worth, which a price moves too."""

    name: str

    def title(self, state: State) -> str:
        return self.name

    def figures(self, state: State) -> Mapping[str, Figure]:
        player = state.players[self.name]
        return {"cash": player.cash, **player.goods, "worth": state.worth(self.name)}

    def label(self, figure: str) -> str:
        return _(_LABELS.get(figure, figure))

    def shown(self, figure: str, value: Figure) -> str:
        return str(value or 0)

    def reasons(self, before: State, played: Played[State, GameEvent]) -> Iterator[Reason]:
        after = played.position.state
        held = [good for good in GOODS if before.players[self.name].held(good) or after.players[self.name].held(good)]
        reasons = {index: self._reasons_in(event, held) for index, event in enumerate(played.events)}
        return _with_causes(played.events, reasons, self.figures(before) != self.figures(after))

    def _reasons_in(self, event: GameEvent, held: Sequence[str]) -> list[Reason]:
        if event["kind"] == "prices":
            return [_settled_price(event, good) for good in held]
        if event["kind"] == "finished":
            return [Reason(sentence(event), event["rule"], is_change=False)]
        if event["kind"] == "moved" and event["good"] in held:
            return [Reason(sentence(event), event["rule"])]
        if not _names(event, self.name):
            return []
        tells = "cash" if "balance" in event else None
        return [Reason(sentence(event), event["rule"], tells, is_change=event["kind"] not in _UNCHANGING)]


def subject(state: State, word: str) -> Subject[State, GameEvent]:
    """A whole name comes before a prefix, and a player before a good."""
    key = fold(word)
    is_good = key in GOOD_SPELLINGS and key not in spellings(state.seats)
    try:
        if not is_good and (key.isdecimal() or names_player(word, state.seats)):
            return _Player(pick_player(word, state.seats))
        return _Good(parse_good(word))
    except InputError as error:
        if error.code != "unknown_name":
            raise
        raise unknown(word, Text("player or good"), [*state.seats, *subject_words(state)]) from None


def subject_words(state: State) -> list[str]:
    return list(dict.fromkeys([*GOODS, *map(_, GOODS)]))


def plays(record: Sequence[Action]) -> list[list[int]]:
    return [[index] for index, action in enumerate(record) if isinstance(action, _PLAYS)]


def placing_rule(state: State, player: str) -> str:
    return "G15" if player in state.left else "G14"


def placing_remarks(state: State, player: str) -> list[str]:
    """G14: tell how a tie in worth was broken."""
    tied = {name: state.players[name].acting for name in state.present if state.worth(name) == state.worth(player)}
    if player not in tied or len(tied) == 1:
        return []
    consciences = [f"{name} {role.conscience}" for name, role in tied.items()]
    lines = [_("A tie goes to the lower conscience: {players}.", players=consciences)]
    numbers = [f"{name} {role.number}" for name, role in tied.items() if role.conscience == tied[player].conscience]
    if len(numbers) > 1:
        lines.append(_("Then to the lower role number: {players}.", players=numbers))
    return lines
