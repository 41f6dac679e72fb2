"""Writing a file whole or not at all."""

import os
from contextlib import suppress

from rulesets.errors import Unreadable


def check_page_name(path: str) -> None:
    if not path.lower().endswith((".html", ".htm")):
        raise Unreadable("usage", "The name of a page must end in .html, so that no other file is written over.")


def write_page(path: str, html: str) -> None:
    """Whole or not at all, since a browser may be reading it."""
    check_page_name(path)
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "w", encoding="utf-8") as file:
            file.write(html)
        os.replace(draft, path)
    except OSError as error:
        with suppress(OSError):
            os.remove(draft)
        raise Unreadable("bad_file", "{path} cannot be written: {cause}.", path=path, cause=error.strerror) from None
