"""How the parties in a line are read.

A typed party takes the spelling that it already has in the game. A script is a record of what was decided, so its
words stay as they are, and it gets a remark where a typed line would be read otherwise.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import attrs

from referee.framework.session import Session
from referee.journal.codec import map_fields
from rulesets.effects.grammar import Group, has_tilde, lasts_no_time, split_effect
from rulesets.election.cards import INDEPENDENT, OF_TARGET, CardWord, Character, Crowd, Effect, is_same
from rulesets.election.notation.targets import is_someone
from rulesets.election.parties import nearly_the_same, party_key
from rulesets.election.state import State
from rulesets.errors import InputError, Text
from rulesets.words import fold

T = TypeVar("T")

_TARGET = ("target", "目標", "目标")


def _with_parties(value: T, rename: Callable[[str], str]) -> T:
    """Return the value with each party in its cards, effects and groups put through `rename`."""

    def mend(part: object, field: str) -> object:
        match part:
            case Character(party=str(party)):
                return attrs.evolve(part, party=rename(party))
            case Effect(what="party", to=str(party)):
                return part._replace(to=rename(party))
            case Group(word="party", value=str(party)):
                return part._replace(value=rename(party))
        return part

    return map_fields(value, mend)


def _parties_in(value: object) -> list[str]:
    if not value:  # Most lines have no cards and no effects.
        return []
    found = []

    def note(party: str) -> str:
        found.append(party)
        return party

    _with_parties(value, note)
    return list(dict.fromkeys(found))


def _printed(state: State) -> list[str]:
    """List the parties on the game's character cards."""
    cards = [candidate.card for line in state.lines.values() for candidate in line]
    cards += [card for deal in state.deals.values() for card in deal]
    if state.dealt:
        cards += [card for card in state.dealt.cards if isinstance(card, Character)]
    return [card.party for card in cards if card.party]


def _in_game(session: Session, state: State) -> list[str]:
    """List the game's parties, with the spelling to prefer first."""
    parties = [candidate.party for line in state.lines.values() for candidate in line if candidate.party]
    parties += _printed(state)
    if state.dealt:
        parties += _parties_in(state.dealt.cards)
    if state.play:
        parties += _parties_in(state.play.card)
    game = session.game()
    if state is not game.position.state:  # `amend` has gone back, and the later entries must agree with this one.
        parties += _parties_in(tuple(reversed(game.entries)))
    return list(dict.fromkeys(parties))


def in_game(session: Session, state: State, value: T) -> T:
    """Spell each party in an action or its cards as this game does."""
    return respelt(session, value, lambda: _in_game(session, state))


def respelt(session: Session, value: T, earlier: Callable[[], Iterable[str]] = tuple) -> T:
    """Give each party in cards or effects one spelling: the one that it had `earlier`, or else its first."""
    named = _parties_in(value)
    if not named:
        return value
    parties = list(earlier())
    spellings = {}
    for party in named:
        spellings[party] = _spelling(session, party, parties)
        parties.append(spellings[party])
    is_unchanged = all(party == spelling for party, spelling in spellings.items())
    return value if is_unchanged else _with_parties(value, spellings.__getitem__)


def _spelling(session: Session, party: str, parties: Sequence[str]) -> str:
    key = party_key(party)
    if key == INDEPENDENT:
        return _as_independent(session, party)
    if any(is_same(party, other) for other in parties):
        return party
    spelling = next((other for other in parties if party_key(other) == key), None)
    if spelling is None:
        if near := nearly_the_same(party, parties):
            session.remark(
                Text(
                    "{party} is a new party, apart from {near}. If they are one party, spell them alike.",
                    party=party,
                    near=near,
                )
            )
        return party
    if session.source == "script":
        session.remark(
            Text(
                "A script keeps its spellings, so {party} and {other} count as two parties. "
                "To make them one, spell them alike.",
                party=party,
                other=spelling,
            )
        )
        return party
    session.remark(Text("{party} is read as {other}, which is the same party.", party=party, other=spelling))
    return spelling


def _as_independent(session: Session, party: str) -> str:
    if party == INDEPENDENT or session.source != "script":
        return INDEPENDENT
    session.remark(
        Text("A script keeps its spellings, so {party} counts as a party. For an independent, write none.", party=party)
    )
    return party


def as_meant(session: Session, state: State, effects: tuple[CardWord, ...]) -> tuple[CardWord, ...]:
    """Read `party=target` in newly typed effects as the target's party, unless they come from a script."""
    if session.source == "script":
        return effects
    return tuple(_meant(state, effect) if isinstance(effect, Effect) else effect for effect in effects)


def _group_meant(state: State, crowd: Crowd) -> Crowd:
    if crowd.group.word == "party" and _is_targets(state, crowd.group.value):
        return Crowd(Group("party"), crowd.district, of_target=True)
    return crowd


def _meant(state: State, effect: Effect) -> Effect:
    if isinstance(effect.at, Crowd):
        effect = effect._replace(at=_group_meant(state, effect.at))
    if effect.per:
        effect = effect._replace(per=_group_meant(state, effect.per))
    if effect.what != "party" or effect.of_target:
        return effect
    if has_tilde(effect.text) and not _is_printed(state, effect.text):
        party, _whom, _rounds = split_effect(effect.text, ())
        raise lasts_no_time(str(effect), str(effect._replace(to=party)))
    return effect._replace(to=None, of_target=True) if _is_targets(state, effect.text) else effect


def _is_printed(state: State, party: str) -> bool:
    return any(is_same(party, printed) for printed in _printed(state))


def _is_stand_in(state: State, party: str) -> bool:
    """A stand-in is a word that points at a candidate, and that no card has as its party."""
    return (fold(party) in _TARGET or is_someone(party)) and not _is_printed(state, party)


def _is_targets(state: State, party: str | None) -> bool:
    """Say whether the word means the target's party. A word that points at anyone else is refused."""
    if party is None or not _is_stand_in(state, party):
        return False
    if fold(party) not in _TARGET:
        raise InputError(
            "bad_effect",
            "'{word}' is not a party. Type the party's name, or `party=target` for the target's party.",
            word=party,
        )
    return True


def remark_on_names(session: Session, state: State, effects: tuple[CardWord, ...]) -> None:
    """Say so where a script or a known card has a party whose name looks like notation."""
    for party in _parties_in(effects):
        if _is_stand_in(state, party):
            session.remark(
                Text(
                    "Here '{party}' is the name of a party. In a script or a pack, the target's party is `{form}`.",
                    party=party,
                    form=f"party={OF_TARGET}",
                )
            )
        elif has_tilde(party) and not _is_printed(state, party):
            session.remark(
                Text("Warning: the party is named '{party}', ~ and all. A change of party lasts for good.", party=party)
            )
