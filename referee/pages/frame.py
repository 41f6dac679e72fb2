"""Filling in a template. Every value is escaped."""

import os
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee.command.answer import Data
from referee.text.language import _, spoken


class Page(NamedTuple):
    """What a page says, apart from how it reaches its reader."""

    template: str  # a path inside the `referee` package
    title: str
    values: Data


class Live(NamedTuple):
    """Of a page that keeps itself current."""

    is_served: bool  # or else it is a file that `page --watch` writes again
    trouble: str = ""  # why it is not current, if it is not


@cache
def _environment() -> Environment:
    package = os.path.dirname(os.path.dirname(__file__))
    return Environment(
        loader=FileSystemLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def html(page: Page, live: Live | None = None) -> str:
    template = _environment().get_template(page.template)
    return template.render(page.values, title=page.title, live=live, language=spoken(), _=_)
