"""Places and groups as they are typed: `Bob/3`, a seat number, a politician's name, `party=Sun/all`."""

from collections.abc import Sequence
from typing import get_args

from rulesets.effects.grammar import Group, group_words, is_surely_group, names_player, nearest_form
from rulesets.effects.ranges import parse_range
from rulesets.election.cards import (
    COUNCIL,
    DISTRICTS,
    EVERY_DISTRICT,
    GROUPS,
    OF_TARGET,
    Crowd,
    Figure,
    GroupWord,
    Target,
)
from rulesets.election.notation.cards import parse_colour, parse_party
from rulesets.election.notation.dice import parse_district
from rulesets.election.state import State
from rulesets.errors import InputError, Text
from rulesets.packs import spellings_of
from rulesets.words import aliases, fold, pick_player, split, unknown

GROUP_FORMS = (
    *("self", "owner", "all", "others", "chosen", "party=NAME", "party=target"),
    *("colour=red", "colour=blue", "colour=yellow"),
    *("most=power", "least=power", "most=level", "least=level"),
    *("power=..3", "level=4..", "share=40..60", "them"),
)
SIZES = {"power": "戰鬥力 战斗力 戰力 战力", "level": "等級 等级"}

_FIGURES = aliases({**SIZES, "share": "得票率"})
_COUNCIL = (COUNCIL, "議會", "议会")


def parse_target(state: State, word: str, district: int = 0) -> Target:
    """Parse `Bob/3`, a politician or `Bob`. A player alone means the given district, or else this round's."""
    target = _parse_place(state, word)
    district = target.district or district or state.round
    if not district:
        raise InputError("usage", "No round has started, so name the district: {player}/1.", player=target.player)
    return Target(target.player, district)


def parse_line(state: State, word: str) -> str | None:
    """Return the owner of a whole line, typed as `Bob/all`, or None for any other word."""
    name, *rest = split(word, "/", 1)
    return _pick_owner(state, name) if rest and _is_every(rest[0]) else None


def parse_chosen(state: State, word: str | None) -> Target | None:
    """Parse the value of `--at`, which is a player or one candidate of theirs."""
    if word is None:
        return None
    chosen = _parse_place(state, word)
    if chosen.player == COUNCIL:
        raise InputError("usage", "--at names a player or a candidate, and not the council.")
    return chosen


def _parse_place(state: State, word: str) -> Target:
    """Parse a place, whose district is 0 if the word gives none."""
    name, *rest = split(word, "/", 1)
    if not _is_owner(state, name):
        return _politician(state, word)
    player = _pick_owner(state, name)
    return Target(player, parse_district(rest[0]) if rest else 0)


def _is_owner(state: State, name: str) -> bool:
    return fold(name) in _COUNCIL or fold(name).isdecimal() or names_player(name, state.seats)


def _pick_owner(state: State, name: str) -> str:
    is_council = fold(name) in _COUNCIL and fold(name) not in map(fold, state.seats)
    return COUNCIL if is_council else pick_player(name, state.seats)


def politicians(state: State) -> dict[Target, str]:
    """Return the names on the candidates' cards."""
    return {
        Target(player, district): candidate.card.name
        for district in DISTRICTS
        for player, candidate in state.field(district).items()
        if candidate.card.name
    }


def _politician(state: State, word: str) -> Target:
    key = fold(word)
    names = politicians(state)
    exact = [place for place, name in names.items() if key in spellings_of(name)]
    started = [place for place, name in names.items() if names_player(word, spellings_of(name))]
    found = exact or started
    if not found:
        raise unknown(word, Text("player or politician"), [*state.seats, *names.values()])
    if len(found) > 1:
        raise InputError(
            "ambiguous",
            "'{word}' could be any of: {found}. Type more of it, or its place.",
            word=word,
            found=[f"{names[place]} ({place})" for place in found[:15]],
        )
    return found[0]


def parse_whom(state: State, word: str, seats: Sequence[str], district: int = 0) -> Target | Crowd:
    """Parse what follows an @. A name in `seats` wins over a group of the same spelling."""
    if crowd := _parse_crowd(word, seats):
        return crowd
    if owner := parse_line(state, word):
        return Target(owner, EVERY_DISTRICT)
    try:
        return parse_target(state, word, district)
    except InputError as error:
        if error.code == "unknown_name":
            names = [*state.seats, *GROUP_FORMS, *politicians(state).values()]
            error.text = unknown(word, Text("player, politician or group"), names).text
        raise


def parse_printed_whom(word: str) -> Target | Crowd:
    """Parse what follows an @ on a known card, which names no player."""
    if crowd := _parse_crowd(word, ()):
        return crowd
    name, *rest = split(word, "/", 1)
    if fold(name) not in _COUNCIL:
        raise InputError(
            "bad_effect",
            "A known card cannot name a player, as '{word}' does. It acts on its target, on `council`, on a "
            "`chosen` player, or on a group such as `{near}`.",
            word=word,
            near=nearest_form(word, GROUP_FORMS),
        )
    return Target(COUNCIL, _parse_where(rest[0]) if rest else 0)


def parse_group(word: str) -> Crowd:
    """Parse the group of a test. No name can stand there, so none is in its way."""
    crowd = _parse_crowd(word, ())
    if not crowd:
        raise _not_a_group(word)
    return crowd


def _not_a_group(word: str) -> InputError:
    return InputError(
        "bad_effect",
        "'{word}' is not a group. The nearest that works is `{near}`; `help effects` has them all.",
        word=word,
        near=nearest_form(word, GROUP_FORMS),
    )


def is_someone(word: str) -> bool:
    """Whether the word points at one candidate, as `self` does."""
    return GROUPS.get(fold(word).removeprefix(":")) in ("self", "owner", "chosen")


def _is_every(word: str) -> bool:
    return GROUPS.get(fold(word)) == "all"


def _parse_where(word: str) -> int:
    return EVERY_DISTRICT if _is_every(word) else parse_district(word)


def _parse_crowd(word: str, seats: Sequence[str]) -> Crowd | None:
    """Parse a group with its district. Return None if the word is a name."""
    *before, last = split(word, "/")
    whom = "/".join(before) if before else last  # The name of a party may have a slash of its own.
    words = group_words(whom, seats)
    if not words:
        return None
    spelling, value = words
    figure = next((figure for figure in get_args(Figure) if figure == _FIGURES.get(spelling)), None)
    if figure and value:
        return Crowd(Group(figure), _parse_where(last) if before else 0, within=parse_range(whom, value))
    picked = GROUPS.get(spelling)
    if not picked and not is_surely_group(whom):
        return None
    group_word = next((known for known in get_args(GroupWord) if known == picked), None)
    group = _group(group_word, value) if group_word else None
    if not group:
        raise _not_a_group(whom)
    district = _parse_where(last) if before else 0
    if group.word == "party" and fold(str(group.value)) == OF_TARGET:
        return Crowd(Group("party"), district, of_target=True)
    return Crowd(group, district)


def _group(word: GroupWord, value: str | None) -> Group[GroupWord] | None:
    """Build a group. Return None if the word lacks the value that it needs, or has one that it cannot take."""
    if word not in ("party", "colour", "most", "least"):
        return Group(word) if value is None else None
    if not value:
        return None
    if word == "party":
        return Group(word, parse_party(value))
    if word == "colour":
        return Group(word, parse_colour(value))
    sizes = [size for spelling, size in aliases(SIZES).items() if spelling.startswith(fold(value))]
    return Group(word, sizes[0]) if sizes else None
