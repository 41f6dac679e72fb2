"""The dealer shuffles when the rules ask, and plays for the bots, in real games and simulations alike."""

from collections.abc import Callable, Container, Mapping, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from rulesets.dealing import DealOut, NeedsShuffle, Pile, Shuffle, Stock, dealt_out, stocked
from rulesets.effects.values import Question, Values
from rulesets.errors import InputError, RuleError, Text
from rulesets.game import Action, DealtRules, E, S
from rulesets.packs import Card
from rulesets.words import command_line
from solvers.rng import one_of

BOT_KINDS = ("greedy", "random", "expert")  # The first is the default.

_LINE = 9000  # A stock entry has at most this many characters, so that it exports as one line of a script.
_MOST_CARDS = 1500  # A shuffle of this many cards also fits on one line.
_MOST_SHUFFLES = 20  # If one action needs more, an edited script has left a shuffle of other cards waiting.

Observation = TypeVar("Observation")  # An observation is all that one seat can see.
Strategy = Callable[[Observation, Random], Action]


class AppliedAction(NamedTuple, Generic[S, E]):
    """An action, what it caused, and the state after it."""

    action: Action
    events: list[E]
    state: S
    values: tuple[str, ...] = ()  # These filled the blanks that it reached.


class DealtValues(Values):
    """The dealer turns up each die and the bots make their own choices, so only people's choices are typed."""

    def __init__(self, rng: Random, typed: Sequence[str] = (), entry: int | None = None) -> None:
        super().__init__(typed, entry)
        self.rng = rng
        self._bots: Container[str] = ()
        self._actor: str | None = None

    def serve(self, bots: Container[str], actor: str | None) -> None:
        """Say which players are bots, and whose actions come next. The actor is None for the bots or the referee."""
        self._bots = bots
        self._actor = actor
        self.may_be_kept = self._is_person(actor)

    def _is_person(self, player: str | None) -> bool:
        return player is not None and player not in self._bots

    def _next_typed(self, question: Question) -> str:
        if question.kind != "die" and self._is_person(question.chooser or self._actor):
            return super()._next_typed(question)
        return one_of(self.rng, question.answers)

    def finish_entry(self) -> tuple[str, ...]:
        """Return the values that one entry used, and go on to the next."""
        used = tuple(self.used)
        self.used.clear()
        if self.entry:
            self.entry += 1
        return used


class Advice(NamedTuple):
    action: Action
    reason: Text


def stock(cards: Sequence[Card]) -> list[Stock]:
    if sum(card.copies for card in cards) > _MOST_CARDS:
        raise InputError("too_large", "A dealt game has at most 1,500 cards.")
    return in_lines(cards)


def in_lines(cards: Sequence[Card]) -> list[Stock]:
    """Split the cards into the fewest parts that each fit on a line of a script."""
    parts: list[list[Card]] = [[]]
    length = 0
    for card in cards:
        size = len(command_line(Stock((card,)).words()))
        if length + size > _LINE:
            parts.append([])
            length = 0
        parts[-1].append(card)
        length += size
    return [Stock(tuple(part)) for part in parts]


class Dealer(Generic[S, E]):
    """The dealer of one game. A bot is given one seat's observation and a `Random`, and can see nothing else.

    The expert takes its seed from the observation, so the same observation always gets the same advice.
    As a bot it keeps its plans and its working, but only until a person must decide.
    """

    def __init__(
        self,
        rules: DealtRules[S, E],
        observe: Callable[[S, str], Observation],
        bots: Mapping[str, Strategy[Observation]],
        expert: Callable[[Observation], Advice],
        expert_bot: Callable[[], Strategy[Observation]],
    ) -> None:
        def advise(state: S, player: str) -> Advice:
            return expert(observe(state, player))

        def start_bots() -> Callable[[str, S, str, Random], Action]:
            """Return a function that decides for a kind of bot, given the state and its player."""
            strategies = {**bots, "expert": expert_bot()}
            return lambda kind, state, player, rng: strategies[kind](observe(state, player), rng)

        self.rules = rules
        self.observe: Callable[[S, str], object] = observe
        self.advise = advise
        self.start_bots = start_bots

    def decide(self, kind: str, state: S, player: str, rng: Random) -> Action:
        """Make one decision, with nothing kept from earlier ones."""
        return self.start_bots()(kind, state, player, rng)

    def _shuffle(self, state: S, action: Action, pile: Pile) -> Shuffle:
        """A shuffle follows from the seed and the number of earlier shuffles, so an undo brings the same one."""
        dealt = stocked(state.dealt)
        deal_out = action if isinstance(action, DealOut) else dealt.deal_out
        assert deal_out
        draw = Random(f"{deal_out.seed}/{dealt.shuffled}").random
        places = [draw() for _card in dealt.cards]
        order = tuple(sorted(pile, key=places.__getitem__))
        die = 0 if pile else 1 + int(6 * draw())
        return Shuffle(order, die)

    def _step(self, state: S, action: Action, strict: bool, values: DealtValues) -> AppliedAction[S, E]:
        with values:
            after, events = self.rules.step(state, action, strict)
        return AppliedAction(action, events, after, values.finish_entry())

    def apply(
        self, state: S, action: Action, strict: bool = True, values: DealtValues | None = None
    ) -> list[AppliedAction[S, E]]:
        """Apply the action, after any shuffles that it turns out to need."""
        values = values or DealtValues(Random(0))
        bots = dict(state.dealt.bots) if state.dealt else {}
        values.serve(bots, self.rules.actor(state, action))
        return self._with_shuffles(state, action, strict, values)

    def _with_shuffles(
        self, state: S, action: Action, strict: bool, values: DealtValues, shuffles: int = 0
    ) -> list[AppliedAction[S, E]]:
        typed = values.left.copy()
        try:
            return [self._step(state, action, strict, values)]
        except NeedsShuffle as need:
            if shuffles > _MOST_SHUFFLES:
                raise
            shuffle = self._shuffle(state, action, need.pile)
        values.left = typed
        values.used.clear()
        shuffled = self._step(state, shuffle, True, values)
        return [shuffled, *self._with_shuffles(shuffled.state, action, strict, values, shuffles + 1)]

    def play_bots(self, state: S, rng: Random, values: DealtValues | None = None) -> list[AppliedAction[S, E]]:
        """Play for the bots until a person must decide, or the game is over."""
        values = values or DealtValues(rng)
        kind_of = dict(dealt_out(state.dealt).bots)
        applied: list[AppliedAction[S, E]] = []
        values.serve(kind_of, actor=None)
        decide = self.start_bots()
        while bot := next(filter(kind_of.get, self.rules.waiting(state)), None):
            action = decide(kind_of[bot], state, bot, rng)
            applied += self._with_shuffles(state, action, True, values)
            state = applied[-1].state
        return applied

    def apply_then_bots(
        self, state: S, action: Action, strict: bool, rng: Random, values: DealtValues | None = None
    ) -> list[AppliedAction[S, E]]:
        values = values or DealtValues(rng)
        applied = self.apply(state, action, strict, values)
        return applied + self.play_bots(applied[-1].state, rng, values)

    def play(
        self, before: S, action: Action, strict: bool, rng: Random, values: DealtValues | None = None
    ) -> list[AppliedAction[S, E]]:
        """Apply a person's action, with the passes that it implies and the bots' turns around it.

        If passing has done what it asked, or led to someone else's decision, the action itself is left out.
        """
        values = values or DealtValues(rng)
        if isinstance(action, DealOut):
            return self.apply_then_bots(before, action, True, rng, values)
        player = self.rules.actor(before, action)
        if player in dict(dealt_out(before.dealt).bots):
            raise RuleError(
                "dealt_game",
                None,
                "{player} is a bot, and plays by itself. If it is waiting, type `autoplay`.",
                player=player,
            )
        applied = self.play_bots(before, rng, values)
        state = applied[-1].state if applied else before
        has_passed = False
        while passing := self.rules.implied_pass(before, state, action):
            applied += self.apply_then_bots(state, passing, True, rng, values)
            state = applied[-1].state
            has_passed = True
        if not has_passed or player in self.rules.waiting(state):
            applied += self.apply_then_bots(state, action, strict, rng, values)
        return applied
