"""War of Election's rules, each in a few lines for the moment when it first matters."""

from collections.abc import Iterator, Sequence

from referee.games.guide.definition import Lesson
from referee.text.language import _
from rulesets.election.dealt.choices import legal_actions
from rulesets.election.dealt.observation import Observation, observe
from rulesets.election.events import ElectionEvent
from rulesets.election.state import ROUNDS, State
from rulesets.election.switches import NEWS_HAND
from rulesets.errors import N_

_TARGETS = {
    "district": N_("By our ruling, each goes on any candidate still standing in this round's district, yours too."),
    "one": N_("At this table, all of a turn's cards go on one candidate in this round's district, who may be yours."),
    "any": N_("At this table, each goes on any candidate still standing, in any district, yours too."),
}
_COUNCIL_CHECKS = {
    "council": N_("Otherwise it takes a wind judgment, by our ruling against the council's level."),
    "winner": N_("Otherwise it takes a wind judgment, at this table against the winner's level."),
}
_INDEPENDENTS = {
    "separate": N_("By our ruling, independents share no party."),
    "party": N_("At this table, independents count as one party."),
}
_AFTER = {  # Each lesson is keyed by the kind of event that it follows.
    "boom": N_("That was a boom card: once one takes effect, its player plays no more cards that turn."),
    "withdrew": N_("A candidate who has withdrawn cannot win the district, and by our ruling is no target."),
    "marked": N_("A mark is only a reminder. It changes no ruling, so here it has no effect on the game."),
    "extra_draw": N_("By our ruling, each card that an effect draws allows one more play in that turn."),
    "share_tied": N_("By our ruling, if the strongest tie on vote share too, they all withdraw and the next compete."),
}


def goal() -> str:
    return _(
        "Win the most votes. You have a candidate in each of six districts, and play news cards to raise their power "
        "or cut a rival's. After six rounds, the most powerful in each district wins 1 vote, or 2 with its council "
        "card."
    )


def lessons(state: State, player: str, events: Sequence[ElectionEvent]) -> Iterator[Lesson]:
    seen = observe(state, player)
    kinds = [event["kind"] for event in events]
    task = legal_actions(seen).task
    if task == "place":
        yield from _laying(seen.state)
    if task == "news":
        yield _turn(seen.state)
    if task == "news" or "wind" in kinds:
        yield _wind()
    if task == "clarify" or "conference" in kinds or (task == "news" and seen.state.turn.plays):
        yield _conference()
    yield from (Lesson(kind, _(text)) for kind, text in _AFTER.items() if kind in kinds)
    if "infighting" in kinds or (task == "news" and _is_tied(seen)):
        yield _ties(seen.state)
    if task == "news" and seen.state.round > 1:
        yield _rounds(seen.state)
    if task == "news" and seen.state.round == ROUNDS:
        yield _titles()


def _laying(state: State) -> Iterator[Lesson]:
    yield Lesson(
        "characters",
        _(
            "Power wins a district. Level is a shield: the higher it is, the fewer news cards land on that candidate, "
            "good or bad. Party and vote share break ties. The built-in cards are our own samples, not the published "
            "ones."
        ),
    )
    by_power = _("A district's winner also takes its council card, a second vote, with at least the council's power.")
    yield Lesson("council", _("{rule} {more}", rule=by_power, more=_(_COUNCIL_CHECKS[state.rules["council-check"]])))


def _turn(state: State) -> Lesson:
    size = state.hand_size
    if size == NEWS_HAND:
        rule = _("Each turn your hand is refilled to six news cards. Play any number, then discard any number.")
    else:
        rule = _("By a house rule, your hand is refilled to {n} each turn. Play any number, then discard any.", n=size)
    return Lesson("turn", _("{rule} {more}", rule=rule, more=_(_TARGETS[state.rules["targets"]])))


def _wind() -> Lesson:
    return Lesson(
        "wind",
        _(
            "A played card faces a wind judgment: the deck's top card is turned up, and its die must be at least the "
            "target's level, or the card is lost. The chances shown assume a fair die; “helps you” is a rough guess."
        ),
    )


def _conference() -> Lesson:
    return Lesson(
        "conference",
        _(
            "When a card passes the wind, the target's owner may oppose it with a press conference, which costs "
            "nothing. A second die is turned up, and cancels the card if it reaches the level (our ruling: the same "
            "level)."
        ),
    )


def _is_tied(seen: Observation) -> bool:
    powers = [candidate.power for candidate in seen.state.field(seen.state.round).values() if not candidate.withdrawn]
    return powers.count(max(powers, default=0)) > 1


def _ties(state: State) -> Lesson:
    rule = _(
        "If the most powerful tie at the count, any of them who share a party are infighting, and all withdraw. "
        "Of the rest, the highest vote share wins."
    )
    return Lesson("ties", _("{rule} {more}", rule=rule, more=_(_INDEPENDENTS[state.rules["independents"]])))


def _rounds(state: State) -> Lesson:
    rule = _("Each round moves on one district, but nothing is counted until round 6 ends. Cards you keep carry over.")
    if state.rotates:
        order = _("By a house rule, each round starts one seat further on.")
    else:
        order = _("Every round starts with the same player, the youngest.")
    return Lesson("rounds", _("{rule} {more}", rule=rule, more=order))


def _titles() -> Lesson:
    return Lesson(
        "titles",
        _(
            "The count follows this round. One player with the most votes is King of Ghost Island. Two who tie both "
            "win, as Lords of the South and the North. If three or more tie, everybody loses."
        ),
    )
