"""Filling in a template. Every value is escaped."""

import os
import time
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee.framework.answer import Data
from referee.text.language import _, get_language


class Page(NamedTuple):
    """A page is a template with its values, whether it is then saved or served."""

    template: str  # This is a path inside the `referee` package.
    title: str
    values: Data


class Live(NamedTuple):
    """This is the state of a page that keeps itself current."""

    is_served: bool  # If the page is not served, it is a file that `page --watch` writes again.
    trouble: str = ""  # This says why the page is not current, if it is not.
    # Only a file has these two times, in seconds since the epoch.
    updated: float = 0  # The page was last known to be current then.
    beat: float = 0  # The page was written then, which shows that its watcher is still running.

    @property
    def updated_clock(self) -> str:
        return time.strftime("%H:%M:%S", time.localtime(self.updated))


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


def _script_settings(page: Page, live: Live) -> Data:
    """Return the attributes that live.js reads."""
    return {
        "data-template": page.template,
        "data-source": "server" if live.is_served else "file",
        "data-updated": int(live.updated * 1000),
        "data-beat": int(live.beat * 1000),
    }


def html(page: Page, live: Live | None = None, wrapper: str = "") -> str:
    """Render a page. A `wrapper` is a template that extends the page's own."""
    template = _environment().get_template(wrapper or page.template)
    settings = _script_settings(page, live) if live else {}
    return template.render(
        page.values, title=page.title, live=live, script_settings=settings, language=get_language(), _=_
    )
