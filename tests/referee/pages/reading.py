"""Pages made straight from a table's file, and the text that a reader sees in them."""

import re
from html import unescape

from referee.games import kinds
from referee.journal.database import Database
from referee.journal.games import Games
from referee.pages.frame import html
from referee.text.language import set_language

LANGUAGES = ("en", "zh-TW")


def loaded(table):
    """The file's only game."""
    database = Database(str(table.file))
    try:
        games = Games(database)
        header = games.find(None)
        return games.load(header, kinds.ruleset(header.kind))
    finally:
        database.close()


def filled(make_page, language="en", live=None):
    set_language(language)
    try:
        return html(make_page(), live)
    finally:
        set_language("en")


def squeezed(text):
    return " ".join(text.split())


def text_of(page):
    body = html(page).partition("<body>")[2]
    return squeezed(unescape(re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", body)))
