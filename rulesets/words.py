"""Words as people type them: any letter case or width, and prefixes where they are unique."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rulesets.errors import InputError, Text

LONGEST_NAME = 80
LARGEST_NUMBER = 1_000_000
RESERVED = ("all", "others", "council")

_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")  # These override the direction of writing.
_MOST_OFFERED = 15  # With no name near, a list this short is offered whole.
_PLAIN = re.compile(r"[\w@%+=:,./-]+")
_UNSEEN = "[\u034f\u115f\u1160\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # These are fillers and variation selectors.
_LOOKALIKES = str.maketrans({"臺": "台", "\N{MINUS SIGN}": "-", "\N{EN DASH}": "-"})


def fold(word: str) -> str:
    """Return the form in which two spellings of one word are equal."""
    if word.isascii():
        return word.lower().strip()
    return unicodedata.normalize("NFKC", word).casefold().translate(_LOOKALIKES).strip()


def look_of(name: str) -> str:
    """Return the form in which two names that a person cannot tell apart are equal.

    Stored names are compared by `fold`.
    """
    letters = fold(name)
    if not letters.isascii():
        seen = (letter for letter in letters if unicodedata.category(letter) != "Cf")
        letters = fold(re.sub(_UNSEEN, "", "".join(seen)))
    return " ".join(letters.split())


def looking_alike(name: str, other: str) -> InputError:
    return InputError(
        "duplicate",
        "{name} looks like {other}: they differ only in spaces or unseen characters. Give one another name.",
        name=repr(name),
        other=repr(other),
    )


def halves_of(name: str) -> list[str]:
    """Return the English and Chinese halves of a name such as `Scandal 醜聞`. Any other name has none."""
    first, _space, last = name.rpartition(" ")
    return [first, last] if first and first.isascii() and not last.isascii() else []


def split(text: str, mark: str, most: int = 0) -> list[str]:
    """Split at an ASCII mark or its full-width twin, leaving the pieces as they were typed."""
    twin = chr(ord(mark) + 0xFEE0)
    if twin in text:
        return [piece.strip() for piece in re.split(f"[{re.escape(mark)}{twin}]", text, maxsplit=most)]
    return [piece.strip() for piece in text.split(mark, most or -1)]


def parse_number(word: str, what: Text, low: int = 0, high: int = LARGEST_NUMBER) -> int:
    digits = fold(word)
    if re.fullmatch(r"[+-]?[0-9]{1,20}", digits) and low <= int(digits) <= high:
        return int(digits)
    raise InputError(
        "bad_number",
        "'{word}' will not do for {what}: type a whole number from {low} to {high}.",
        word=word,
        what=what,
        low=low,
        high=high,
    )


def parse_decimal(word: str, what: Text) -> str:
    """Check a number with three decimals at most, and return its digits."""
    digits = fold(word)
    if (
        re.fullmatch(r"[+-]?([0-9]{1,20}|[0-9]{0,20}\.[0-9]{1,3}0{0,20})", digits)
        and abs(float(digits)) <= LARGEST_NUMBER
    ):
        return digits
    raise InputError(
        "bad_number",
        "'{word}' will not do for {what}: type a number from -{most} to {most}, with three decimals at most.",
        word=word,
        what=what,
        most=LARGEST_NUMBER,
    )


def has_control(text: str) -> bool:
    """Whether the text could break a line or steer a terminal."""
    return not text.isprintable() and any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(letter) in _OVERRIDES
        for letter in text
    )


def parse_label(word: str) -> str:
    """Parse the name of a card, city or party, kept as typed."""
    name = word.strip()
    if len(name) > LONGEST_NAME:
        raise InputError(
            "too_large", "A name has at most {most} characters; this one has {n}.", most=LONGEST_NAME, n=len(name)
        )
    if not name or has_control(name) or fold(name).startswith("-"):
        raise InputError(
            "bad_name",
            "{name} cannot be a name: it must not be empty, start with - or hold a control character.",
            name=repr(word),
        )
    return name


def parse_name(word: str) -> str:
    """Parse the name of a player or game, which must not be mistaken for notation."""
    name = parse_label(word)
    if fold(name) in RESERVED or any(mark in fold(name) for mark in "/@=:"):
        raise InputError(
            "bad_name",
            "'{name}' cannot be a name: it must have none of / @ = : and not be all, others or council.",
            name=name,
        )
    return name


def parse_players(words: Iterable[str]) -> tuple[str, ...]:
    players: dict[str, str] = {}
    for name in map(parse_name, words):
        if fold(name) in players:
            raise InputError(
                "duplicate",
                "'{name}' and '{other}' count as one name. Give each player a different one.",
                name=name,
                other=players[fold(name)],
            )
        players[fold(name)] = name
    return tuple(players.values())


def parse_remark(words: Iterable[str]) -> str:
    """Parse free text for the log, on one line."""
    text = re.sub(r"[\t\r\n]+", " ", " ".join(words)).strip()
    if not text or has_control(text):
        raise InputError("bad_text", "The text must not be empty or hold a control character.")
    return text


def quote(word: str) -> str:
    """Return the word as it is typed in a script or a POSIX shell."""
    if word.isalnum() or _PLAIN.fullmatch(word):
        return word
    return "'" + word.replace("'", "'\\''") + "'"


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def nearest(word: str, names: Iterable[str]) -> list[str]:
    folded = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(word), folded, cutoff=0.5)
    if close or len(folded) > _MOST_OFFERED:
        return [folded[key] for key in close]
    return list(folded.values())


def unknown(word: str, what: Text, names: Iterable[str]) -> InputError:
    near = nearest(word, names)
    if not near:
        return InputError("unknown_name", "There is no {what} '{word}'.", what=what, word=word)
    return InputError("unknown_name", "There is no {what} '{word}'. Nearest: {near}.", what=what, word=word, near=near)


def pick(word: str, what: Text, meanings: Mapping[str, str], *, prefix: bool = True) -> str:
    """Return what a word means, among folded spellings. An exact match comes before a unique prefix."""
    key = fold(word)
    if key in meanings:
        return meanings[key]
    found = []
    if prefix and key:
        found = list(dict.fromkeys(meant for name, meant in meanings.items() if name.startswith(key)))
    if len(found) > 1:
        raise InputError(
            "ambiguous", "'{word}' could be any of: {found}. Type more of it.", word=word, found=found[:15]
        )
    if not found:
        raise unknown(word, what, dict.fromkeys(meanings.values()))
    return found[0]


@lru_cache(maxsize=64)
def spellings(names: tuple[str, ...]) -> dict[str, str]:
    return {fold(name): name for name in names}


def aliases(table: Mapping[str, str]) -> dict[str, str]:
    """Build spellings for `pick` from each word and its other names, which are separated by spaces."""
    return {fold(other): word for word, others in table.items() for other in (word, *others.split())}


def pick_player(word: str, players: Sequence[str]) -> str:
    """Find a player by name or its prefix, and failing those by seat number."""
    names = spellings(tuple(players))
    key = fold(word)
    by_seat = {str(seat): player for seat, player in enumerate(players, 1)} if key.isdecimal() else {}
    if key in by_seat and not any(name.startswith(key) for name in names):
        return by_seat[key]
    return pick(word, Text("player"), names)
