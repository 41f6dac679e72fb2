"""Sentences in the reader's language.

A template's blanks are names, with the formats of `str.format` and three additions: a list is joined with commas,
`{n:vote|votes}` counts in English, and `{player:q}` is quoted as it must be typed.
"""

import gettext
import os
import re
import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache

from rulesets.errors import InputError, Text
from rulesets.words import fold, halves_of, quote

_CHINESE = r"zh[-_](TW|HK|MO|Hant)|Chinese.*(Taiwan|Traditional)"  # This matches the name of a locale.

_language = ContextVar("language", default="en")  # Each thread has its own language.
_hides_rule_ids = ContextVar("hides_rule_ids", default=False)
_RULE_IDS = re.compile(r" ?[(（](?:\{rule\}|[A-Z]\d+(?:(?:, |、|，)[A-Z]\d+)*)[)）]")


def parse_language(word: str) -> str:
    key = fold(word).replace("_", "-").partition(".")[0]
    if key.partition("-")[0] == "en":
        return "en"
    if key in ("zh", "中文") or re.match(r"zh-(hant|tw|hk|mo)\b", key):
        return "zh-TW"
    raise InputError("usage", "There is no language '{word}'. Type en or zh-TW.", word=word)


def locale_language() -> str:
    """Return the language of the user's locale. As in gettext, LANGUAGE comes before the other variables."""
    for preferred in os.environ.get("LANGUAGE", "").split(":"):
        if re.match(_CHINESE, preferred):
            return "zh-TW"
        if re.match(r"en($|[-_.@])", preferred):
            return "en"
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "")
    if not name and os.name == "nt":
        import locale

        name = locale.getlocale()[0] or ""
    return "zh-TW" if re.match(_CHINESE, name) else "en"


def set_language(language: str) -> None:
    _language.set(language)


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Use this language inside the block, and go back to the earlier one afterwards."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def get_language() -> str:
    return _language.get()


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    folder = os.path.join(os.path.dirname(__file__), "locale")
    return gettext.translation("referee", folder, [language.replace("-", "_")], fallback=True)


@contextmanager
def without_rule_ids() -> Iterator[None]:
    """Leave ids such as "(E7)" out of templates. The names and notes that fill their blanks are not touched."""
    token = _hides_rule_ids.set(True)
    try:
        yield
    finally:
        _hides_rule_ids.reset(token)


def translate(template: str) -> str:
    translated = _catalogue(get_language()).gettext(template) if template else ""
    return _RULE_IDS.sub("", translated) if _hides_rule_ids.get() else translated


@lru_cache(maxsize=4096)
def _pieces(template: str) -> list[tuple[str, str | None, str]]:
    """Split a template into stretches of text, each with the name and the format of the blank that follows it."""
    return [(text, name, spec or "") for text, name, spec, _conversion in string.Formatter().parse(template)]


def _filling(value: object, format_spec: str) -> str:
    if isinstance(value, Text):
        return render(value)
    if type(value) is list or type(value) is tuple:  # A named tuple is not a list of items.
        return _(", ").join([_filling(item, format_spec) for item in value])
    if "|" in format_spec:
        one, several = format_spec.split("|")
        amount = f"{value:,}" if isinstance(value, int) else value
        return f"{amount} {one if value == 1 else several}"
    return quote(str(value)) if format_spec == "q" else format(value, format_spec)


def _(template: str, /, **values: object) -> str:
    sentence = ""
    for text, name, format_spec in _pieces(translate(template)):
        sentence += text
        if name is not None:
            sentence += _filling(values[name], format_spec)
    return sentence


def name_in_language(name: str) -> str:
    """Return the half of a name in two scripts, such as `Fogport 霧港`, that is in the reader's language."""
    halves = halves_of(name)
    if not halves:
        return name
    english, chinese = halves
    return english if get_language() == "en" else chinese


def render(text: Text) -> str:
    return _(text.template, **text.values)
