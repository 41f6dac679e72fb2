"""Text that a spreadsheet would change, and the apostrophe before it that keeps it text."""

import re

from referee.files.rows import FORMULA, is_placeholder, tidy
from rulesets.words import fold

_MONTHS = "(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|oct(ober)?|(sept?|nov|dec)(ember)?"
# These are the only letters in a number, a sum of money, a date or a time: 1e5, NT$5, Mar-3, 9 pm, 3月5日.
_FIGURE_WORDS = rf"{_MONTHS}|[ap]m?|nt|us|[etz]|民國|[上下]午|[年月日時分秒]"


def _is_figure(text: str) -> bool:
    others = re.sub(_FIGURE_WORDS, "", fold(text))
    return any(map(str.isdigit, others)) and not any(map(str.isalpha, others))


def needs_guard(text: str) -> bool:
    """Tell whether a spreadsheet would take the text for something else, or reading it back would tidy it."""
    is_special = text.startswith((*FORMULA, "'", "#")) or fold(text) in ("true", "false")
    return is_special or is_placeholder(text) or _is_figure(text) or tidy(text) != text


def guarded(text: str) -> str:
    return "'" + text if needs_guard(text) else text
