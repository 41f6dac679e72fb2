"""E9: a whole card, from left to right, and the effects that it leaves waiting for a moment."""

from collections.abc import Callable, Iterable, Sequence

from rulesets.effects.resolving import Later, Reading, resolve
from rulesets.effects.values import Question, ask
from rulesets.effects.waiting import Waiting, lay, take_due
from rulesets.election.cards import CardWord, Effect, Moment, Target
from rulesets.election.effects.apply import apply_effect
from rulesets.election.effects.groups import Aim, check_aimed, is_among
from rulesets.election.effects.reading import amount_reader, choices, parse_filled
from rulesets.election.effects.wording import describe_word
from rulesets.election.events import ElectionEvent
from rulesets.election.state import Bearer, LastCard, State, Step
from rulesets.errors import RuleError, Text

Ask = Callable[[Question], str]


class _Playing:
    """One card being carried out. It holds the table as the effects so far have left it."""

    def __init__(self, state: State, aim: Aim, name: str | None, rule: str | None, *, has_waited: bool = False) -> None:
        self.state = state
        self.aim = aim
        self.name = name
        self.rule = rule
        self.has_waited = has_waited
        self.last_card = state.last_card
        self.events: list[ElectionEvent] = []
        self.came_to: list[Effect] = []

    def carry_out(self, words: Sequence[CardWord], ask: Ask) -> None:
        check_aimed(words, self.aim.chosen)
        effects = [word for word in words if isinstance(word, Effect)]
        steps: Iterable[Effect | Later] = effects
        if len(effects) < len(words):
            steps = resolve(words, self._reading(ask))
        for step in steps:
            if isinstance(step, Later):
                self._lay(step)
                continue
            self._apply(step, ask)
            if step.what == "copy" and self.last_card:
                self.aim = self.aim._replace(chosen=self.aim.chosen or self.last_card.chosen)
                for effect in self.last_card.effects:
                    self._apply(effect, ask)
        if all(event["kind"] in ("card_die", "answered") for event in self.events):  # No branch was taken.
            self.events.append({"kind": "no_effect", "rule": self.rule})

    def _reading(self, ask: Ask) -> Reading[Effect]:
        return Reading(
            card=self.name or Text("The card on {target}", target=str(self.aim.target)),
            parse_effect=lambda word: parse_filled(self.state, self.aim, word, is_known_card=self.name is not None),
            holds=lambda group: is_among(self.state, self.aim, group, self.aim.target),
            choices=lambda kind, effect: choices(self.state, self.aim, kind, effect),
            amount_reader=amount_reader,
            describe=describe_word,
            chooser=self.aim.player or self.aim.target.player,
            ask=lambda question: self._told(question, ask(question)),
        )

    def _told(self, question: Question, value: str) -> str:
        """A die and a yes or no are announced, since the effects alone may not show them."""
        if question.kind == "die":
            self.events.append({"kind": "card_die", "rule": self.rule, "die": int(value)})
        elif question.kind == "answer":
            self.events.append({"kind": "answered", "rule": self.rule, "yes": value == "yes"})
        return value

    def _apply(self, effect: Effect, ask: Ask) -> None:
        before = self.state
        try:
            self.state, self.aim, events = apply_effect(before, self.aim, effect, self.rule)
        except RuleError as error:
            can_be_retyped = not (self.has_waited or (before.dealt and self.rule))
            if can_be_retyped or error.code == "missing_value":
                raise
            events = [{"kind": "nobody", "rule": self.rule, "effect": effect}]
        self.events += events
        if effect.what not in ("copy", "cancel"):
            self.came_to.append(effect)
        if effect.what == "withdraw" and before.waiting and not self.has_waited:
            for event in events:
                if event["kind"] == "withdrew" and not before.at(event["target"]).withdrawn:
                    self.state, set_off = reach(self.state, "withdrawn", event["target"], lambda _waiting: ask)
                    self.events += set_off

    def _lay(self, later: Later) -> None:
        state = self.state
        target = self.aim.target
        bearer = Bearer(state.at(target).laid or target, self.aim.chosen)
        waiting = lay(later, bearer, self.name, state.round, self.aim.player)
        self.state = state._replace(waiting=(*state.waiting, waiting))
        self.events.append(
            {"kind": "waiting", "rule": self.rule, **state.identify(target), "effects": (later.when, *later.words)}
        )


def land(state: State, aim: Aim, words: Sequence[CardWord], name: str | None = None, ask: Ask = ask) -> Step:
    """E9: a card's effects happen, which ends its play and makes it the last card."""
    assert aim.player
    playing = _Playing(state, aim, name, "E9")
    playing.carry_out(words, ask)
    last_card = LastCard(aim.player, tuple(playing.came_to), playing.aim.chosen, state.snapshot())
    return playing.state._replace(play=None, last_card=last_card), playing.events


def correct(state: State, aim: Aim, words: Sequence[CardWord]) -> Step:
    """Carry out the referee's own effects, which no rule names."""
    playing = _Playing(state, aim, None, None)
    playing.carry_out(words, ask)
    return playing.state, playing.events


def reach(
    state: State,
    moment: Moment,
    place: Target | None = None,
    ask_for: Callable[[Waiting[Bearer]], Ask] = lambda waiting: ask,
) -> Step:
    """Let all that waits for this moment happen. `place` is the candidate who has withdrawn or been elected."""

    def aim_of(waiting: Waiting[Bearer]) -> Aim:
        return Aim(waiting.player, state.place_of(waiting.bearer.laid), waiting.bearer.chosen, them=place)

    def concerns(waiting: Waiting[Bearer]) -> bool:
        aim = aim_of(waiting)
        if aim.target.player in state.left:
            return False
        if place and waiting.when.whom:
            return is_among(state, aim, waiting.when.whom, place)
        return place in (None, aim.target)

    due, left = take_due(state.waiting, moment, concerns)
    state = state._replace(waiting=left)
    events: list[ElectionEvent] = []
    for waiting in due:
        aim = aim_of(waiting)
        about = state.identify(aim.target)
        events.append(
            {"kind": "moment", "rule": "E9", **about, "moment": moment, "card": waiting.card, "entry": waiting.entry}
        )
        playing = _Playing(state, aim, waiting.card, "E9", has_waited=True)
        playing.carry_out(waiting.words, ask_for(waiting))
        state = playing.state
        events += playing.events
    return state, events
