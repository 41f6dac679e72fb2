"""A table's own page, and the score slips whose QR codes lead to it."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno

from referee.pages.frame import Page
from referee.server.addresses import Addresses, Table
from referee.server.network import LOOPBACK
from referee.server.phones.cards import GameCards, claim_words
from referee.server.site_data import SiteData
from referee.text.language import _
from referee.tournament.claims import claim_state
from referee.tournament.model.tournament import table_number
from referee.tournament.views.page import event_title, round_heading
from referee.tournament.views.public import PublicEvent


class Code(NamedTuple):
    address: str
    image: str  # This is a data URL.


def table_page(contents: SiteData, cards: GameCards, table: Table) -> Page:
    store = contents.store
    summary = contents.games[table.row]
    card = cards.of(contents.session, summary)
    claim = store.load().claims.get(table.game)
    values = {
        "game": card,
        "round": summary.header.round,
        "state": claim_state(store, table.game),
        "claim": claim_words(claim) if claim else "",
    }
    return Page("server/phones/table.html", card.title, values)


def slips_page(contents: SiteData, addresses: Addresses, origin: str) -> Page:
    """Return this round's slips. `origin` is the server's address, as the organiser's browser reached it."""
    event = PublicEvent(contents.store) if contents.has_tournament else None
    tournament = event.seated if event else None
    tables = tournament.tables if tournament and event and not event.is_round_held else {}
    codes = {}
    for table in addresses.tables(contents.session):
        if table.game in tables:
            address = origin + addresses.path(table)
            codes[table.game] = Code(address, segno.make_qr(address, error="M").svg_data_uri(omitsize=True))
    if not tables:
        advice = [_("There are no slips until a round is seated and published. Reload this page then.")]
    else:
        advice = [_("Print this page, and give each table its own slip. Reload it for each new round.")]
    if urlsplit(origin).hostname in ("localhost", LOOPBACK):
        advice.append(_("These codes work only on this computer. For phones, use the address from `serve --lan`."))
    values = {
        "tables": [(game, table_number(game), players) for game, players in tables.items()],
        "minutes": tournament.settings.minutes if tournament else None,
        "round": round_heading(tournament) if tournament else "",
        "codes": codes,
        "advice": advice,
    }
    title = event_title(tournament) if tournament else _("Waiting for the referee")
    return Page("tournament/views/templates/paper/slips.html", title, values)
