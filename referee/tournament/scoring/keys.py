"""The keys by which a tournament ranks: their names, and how they and their amounts are typed."""

import re
from collections.abc import Sequence
from decimal import Decimal

from referee.tournament.model.changes import New
from rulesets.errors import N_, InputError, Text
from rulesets.words import aliases, fold, parse_decimal, split

USUAL = ("wins", "points", "opponents")
ADJUSTABLE = ("wins", "points", "score", "place-points")
NUMBERS = (*USUAL, "score", "share", "full-share", "place-points")  # These keys can be added to each other.

HEADINGS = {
    "wins": N_("Wins"),
    "points": N_("Points"),
    "opponents": N_("Opponents"),
    "score": N_("Score"),
    "share": N_("Table share"),
    "full-share": N_("Full share"),
    "place-points": N_("Place points"),
    "places": N_("Places"),
    "lot": N_("Lot"),
}
_OTHER_NAMES = {
    "wins": "勝場 胜场",
    "points": "積分 积分",
    "opponents": "對手分 对手分",
    "score": "分數 分数 得分",
    "share": "得分率",
    "full-share": "full_share 滿桌得分率 满桌得分率",
    "place-points": "place_points 名次分",
    "places": "名次",
    "lot": "抽籤 抽签",
}
MOST_PLACES = 15


def in_use(settings: New) -> tuple[str, ...]:
    return settings.rank or USUAL


def parts(key: str) -> list[str]:
    """Return the keys that a sum adds up, or else the key alone."""
    return key.split("+")


def sums(settings: New) -> list[str]:
    """Return the keys in use that are sums of others."""
    return [key for key in settings.rank if "+" in key]


def with_parts(keys: Sequence[str]) -> list[str]:
    """Return each key once, with the parts of a sum before it."""
    return list(dict.fromkeys(name for key in keys for name in (*parts(key), key)))


def _pick_key(word: str, allowed: Sequence[str]) -> str:
    spellings = aliases({key: _OTHER_NAMES[key] for key in allowed})
    if fold(word) not in spellings:
        raise InputError(
            "unknown_name", "'{word}' will not do as a key here. Type one of: {keys}.", word=word, keys=allowed
        )
    return spellings[fold(word)]


def _items(text: str) -> list[str]:
    return split(text.replace("、", ","), ",")


def _parse_key(word: str) -> str:
    words = split(word, "+")
    allowed = NUMBERS if len(words) > 1 else tuple(HEADINGS)
    return "+".join(_pick_key(part, allowed) for part in words)


def parse_rank(text: str) -> tuple[str, ...]:
    keys: list[str] = []
    for key in map(_parse_key, _items(text)):
        if key in keys:
            raise InputError("duplicate", "--rank has {key} twice. List each key once.", key=key)
        keys.append(key)
    return tuple(keys)


def _parse_amount(word: str, what: Text) -> Decimal:
    return Decimal(parse_decimal(word, what))


def _parse_place_points(text: str) -> tuple[str, ...]:
    words = _items(text)
    if len(words) > MOST_PLACES:
        raise InputError("too_large", "A table has {most} places at most. List fewer place points.", most=MOST_PLACES)
    return tuple(str(_parse_amount(word, Text("{option}", option="--place-points"))) for word in words)


def parse_place_lists(texts: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """Parse one list of place points for each size of table. The longest comes first."""
    by_size: dict[int, tuple[str, ...]] = {}
    for listed in map(_parse_place_points, texts):
        if len(listed) in by_size:
            raise InputError(
                "duplicate", "--place-points has two lists for tables of {n}. Give one for each size.", n=len(listed)
            )
        by_size[len(listed)] = listed
    return tuple(sorted(by_size.values(), key=len, reverse=True))


def place_points_for(settings: New, players: int) -> tuple[str, ...]:
    """Return the list of a table's own length, or else the longest."""
    return next((listed for listed in settings.shorter_place_points if len(listed) == players), settings.place_points)


def parse_adjustment(word: str) -> tuple[str, str]:
    """Parse a word such as `score-5` into its key and its signed amount."""
    found = re.fullmatch(r"(.+?)([+-][^a-z]*)", fold(word))
    if not found:
        raise InputError(
            "usage", "'{word}' is not a penalty or bonus. Type KEY+N or KEY-N, as in score-5 or wins+1.", word=word
        )
    key = _pick_key(found[1], ADJUSTABLE)
    amount = _parse_amount(found[2], Text(HEADINGS[key]))
    if not amount:
        raise InputError("bad_number", "A penalty or bonus of 0 changes nothing. Type another amount.")
    return key, f"{amount:+}"
