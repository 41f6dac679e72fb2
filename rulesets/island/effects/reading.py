"""Reading a card through: its blanks, its tests, what it leaves waiting, and `copy` and `cancel`."""

from rulesets.effects.resolving import Choices, Later, Reading, resolve
from rulesets.effects.structure import Unfilled, card_words
from rulesets.effects.values import BlankKind
from rulesets.effects.waiting import lay
from rulesets.errors import LateError, RuleError, Text
from rulesets.island.cards import CAMPS, GOODS, Effect, Effects, Whom, named_in, spelled_out
from rulesets.island.effects.apply import apply_effects
from rulesets.island.effects.cancelling import cancel
from rulesets.island.effects.groups import concerned, holds
from rulesets.island.effects.wording import describe_word
from rulesets.island.events import Cause, GameEvent, Laid, Nobody, Repeated
from rulesets.island.notation.effects import parse_effect
from rulesets.island.notation.structure import NEXT_TURN, with_aims
from rulesets.island.state import State, Step
from rulesets.island.switches import parse_good
from rulesets.island.words import CAMP_SPELLINGS
from rulesets.words import pick, pick_player

_MOST_COPIED = 1000  # Copies of copies could otherwise multiply without end.


def _as_they_stand(effects: Effects) -> list[Effect] | None:
    """Return a card's effects if there is nothing in it to work out first, as there is not in most cards."""
    plain = []
    for word in effects:
        if not isinstance(word, Effect) or word.what in ("copy", "cancel"):
            return None
        plain.append(word)
    return plain


def try_card(state: State, actor: str, effects: Effects) -> State:
    """Return the state that a card's effects alone would bring about."""
    if plain := _as_they_stand(effects):
        return apply_effects(state, actor, plain, None)[0]
    return CardReader(state, actor, None).read(effects)[0]


class CardReader:
    """Applies one card, or one waiting effect, and keeps the plain effects that it came to."""

    def __init__(self, state: State, actor: str | None, cause: Cause, card: str | None = None) -> None:
        self.state = state
        self.actor = actor  # A correction has none.
        self.cause = cause
        self.card = card
        self.them: str | None = None  # This player has just set the waiting effect off.
        self.is_late = False  # The words were written earlier, so a player whom they name may have left.
        self.played_on = state  # This is the table before the card was paid for.
        self.events: list[GameEvent] = []
        self.came_to: list[Effect] = []

    def read(self, effects: Effects) -> Step:
        if not self.is_late and (plain := _as_they_stand(effects)):
            self.came_to += plain
            self.state, self.events = apply_effects(self.state, self.actor, plain, self.cause)
            return self.state, self.events
        reading = Reading(
            card=self.card or Text("The card"),
            parse_effect=lambda word: parse_effect(word, self.state.seats),
            holds=lambda test: holds(self.state, self.actor, test),
            choices=self._choices,
            describe=lambda word: describe_word(word, self.actor, self.state.seats),
            chooser=self.actor,
        )
        for found in resolve(spelled_out(effects), reading):
            if isinstance(found, Later) and found.when.moment == NEXT_TURN:
                self._lay_for_each(found)
            elif isinstance(found, Later):
                self._lay(found)
            else:
                self._take(found)
        return self.state, self.events

    def _choices(self, kind: BlankKind, effect: Unfilled) -> Choices:
        if kind == "good":
            return Choices(parse_good, tuple(GOODS))
        if kind == "camp":
            return Choices(lambda word: pick(word, Text("camp"), CAMP_SPELLINGS), CAMPS)
        return Choices(lambda word: pick_player(word, self.state.seats), self.state.present)

    def _take(self, effect: Effect) -> None:
        if effect.what == "copy":
            self._copy()
        elif effect.what == "cancel":
            self._cancel()
        else:
            self._apply(effect, may_have_left=self.is_late)

    def _apply(self, effect: Effect, *, may_have_left: bool) -> None:
        if effect.group and effect.group.word == "them":
            effect = effect._replace(player=self.them, group=None)
        self.came_to.append(effect)
        if may_have_left and effect.player in self.state.left:
            self.events.append(Nobody(kind="nobody", rule=self.cause, effect=str(effect)))
            return
        self.state, caused = apply_effects(self.state, self.actor, (effect,), self.cause)
        self.events += caused

    def _copy(self) -> None:
        effects = self.state.last_card.effects if self.state.last_card else ()
        if len(self.came_to) + len(effects) > _MOST_COPIED:
            raise RuleError("past_limit", None, "That would copy more than {n:,} effects.", n=_MOST_COPIED)
        self.events.append(Repeated(kind="copied", rule=self.cause, effects=card_words(effects)))
        for effect in effects:
            self._apply(effect, may_have_left=True)

    def _cancel(self) -> None:
        last = self.state.last_card
        if not last or last.final != self.played_on.standing:
            raise LateError(
                "wrong_phase",
                None,
                "`cancel` must come straight after the event or skill that it takes back.",
            )
        self.state, caused = cancel(self.state, last, self.cause)
        self.state = self.state._replace(last_card=last._replace(before=last.after))  # It is taken back only once.
        self.events += caused

    def _lay_for_each(self, later: Later) -> None:
        """Everyone who is in the group now gets an effect of their own, which waits for their turn."""
        names = concerned(self.state, self.actor, later.when.whom or Whom())
        if not names:
            self.events.append(Nobody(kind="nobody", rule=self.cause, effect=str(later.when)))
        for name in names:
            self._lay(later._replace(when=later.when._replace(moment="turn", whom=Whom(name))))

    def _lay(self, later: Later) -> None:
        """A correction's waiting effect is borne by the first player whom it names."""
        state = self.state
        words = with_aims((later.when, *later.words), state.seats)
        bearer = self.actor or next(iter(named_in(words)), None)
        waiting = lay(later, bearer, self.card, state.round, self.actor)
        self.state = state._replace(waiting=(*state.waiting, waiting))
        self.events.append(
            Laid(
                kind="laid",
                rule=self.cause,
                bearer=bearer,
                moment=later.when.moment,
                card=self.card,
                effects=card_words(words),
                until=waiting.until,
            )
        )
