"""Lists of names within a sentence."""

from collections.abc import Iterable, Sequence

from rulesets.errors import Text


def quoted_name(name: str) -> str:
    """Quote a name that has a comma, since in a list `Lee, Jo` would be read as two."""
    has_comma = any(mark in name for mark in ",，、")
    return f"'{name}'" if has_comma else name


def quoted_names(names: Iterable[str]) -> list[str]:
    return [quoted_name(name) for name in names]


def first_few(items: Sequence[object], most: int = 30) -> list[object]:
    """Return the first few items for a list in a sentence, and then how many more there are."""
    shown = [quoted_name(item) if isinstance(item, str) else item for item in items[:most]]
    if len(items) <= most:
        return shown
    return [*shown, Text("and {n} more", n=len(items) - most)]
