"""Filling in a template. Every value is escaped."""

import os
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee.command.answer import Data
from referee.text.language import _, spoken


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


def fill(template: str, title: str, values: Data, *, refresh: bool = False) -> str:
    """`template` is a path inside the `referee` package. With `refresh`, an open page reloads itself."""
    page = _environment().get_template(template)
    return page.render(values, title=title, refresh=refresh, language=spoken(), _=_)
