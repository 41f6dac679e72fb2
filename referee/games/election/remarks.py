"""What an answer adds to its events: plain words for an effect, warnings, and reminders of marks."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from referee.framework.session import Session
from referee.games.election.describe import in_plain_words
from referee.games.election.parties import remark_on_names
from referee.text.language import _, name_in_language
from rulesets.effects.grammar import reminder
from rulesets.effects.structure import plain_effects
from rulesets.election import actions, physical
from rulesets.election.cards import CardWord, Character, Target, are_simple
from rulesets.election.effects.groups import Aim, places_of
from rulesets.election.notation.targets import politicians
from rulesets.election.state import State
from rulesets.errors import RuleError, Text
from rulesets.game import Action
from rulesets.words import fold


def named(place: Target, politician: str | None) -> str:
    return _("{place} ({name})", place=place, name=name_in_language(politician)) if politician else str(place)


def bearer(state: State, place: Target) -> str:
    return named(place, state.identify(place).get("name"))


def explain(session: Session, state: State, effects: tuple[CardWord, ...]) -> None:
    """Put the effects in plain words, so that the referee can check them against the card."""
    if not are_simple(effects):
        session.remark(in_plain_words(effects))
    remark_on_names(session, state, effects)


def warn_of_doubles(session: Session, state: State, player: str, line: Sequence[Character]) -> None:
    places = {fold(name): place for place, name in politicians(state).items()}
    for district, card in enumerate(line, 1):
        if not card.name:
            continue
        here = Target(player, district)
        first = places.setdefault(fold(card.name), here)
        if first != here:
            session.remark(
                Text(
                    "Warning: {name} stands at both {first} and {second}. If that is a slip, `undo` or `amend` it.",
                    name=card.name,
                    first=first,
                    second=here,
                )
            )


def mark_reminders(state: State, places: Iterable[Target]) -> list[Text]:
    laid = [place for place in dict.fromkeys(places) if place.player in state.lines]
    return [reminder(bearer(state, place), state.at(place).marks) for place in laid if state.at(place).marks]


def remind(session: Session, state: State, places: Iterable[Target]) -> None:
    for text in mark_reminders(state, places):
        session.remark(text)


def reminders(state: State, action: Action) -> Iterable[Text]:
    """List the marks on the target, and on whoever else the effects reach."""
    if not any(candidate.marks for line in state.lines.values() for candidate in line):
        return ()
    if isinstance(action, actions.Fill):
        return mark_reminders(state, action.by_place())
    aimed = _aim_and_effects(state, action)
    if not aimed:
        return ()
    aim, words = aimed
    effects = plain_effects(words)
    places = [aim.target]
    for effect in effects:
        with suppress(RuleError):  # A card that does not land needs no value for its groups.
            places += places_of(state, aim, effect)
            if effect.what == "swap":
                places += places_of(state, aim, effect._replace(at=effect.other))
    if any(effect.what == "unmark" for effect in effects):
        state = _after_unmarking(state, action)
    return mark_reminders(state, places)


def _after_unmarking(state: State, action: Action) -> State:
    """A mark that the action removes is not one to remember. A dealt card's fate is not known here."""
    if state.dealt and not isinstance(action, actions.Adjust):
        return state
    with suppress(RuleError):  # A card with blanks cannot be tried again without their values.
        state, _events = physical.step(state, action, strict=False)
    return state


def _aim_and_effects(state: State, action: Action) -> tuple[Aim, Sequence[CardWord]] | None:
    play = state.play
    match action:
        case actions.News():
            printed = action.card.effects if action.card else ()
            return Aim(action.player, action.target, action.chosen), action.effects or printed
        case actions.Clarify() | actions.Effects() if play:
            printed = play.card.effects if play.card else ()
            return Aim(play.player, play.target, action.chosen or play.chosen), action.effects or printed
        case actions.Adjust():
            return Aim(None, action.target), action.effects
    return None
