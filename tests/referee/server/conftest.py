import uuid

import pytest

from referee.framework.terminal import Offer
from referee.server.addresses import Addresses, Desk
from referee.server.app import make_app
from referee.server.site import Site
from referee.text.language import render, set_language


class Room:
    """The server of a table's file, without a socket."""

    def __init__(self, table, game=None, hands=True, chosen=None, usual="en", **offer):
        self.told = []
        self.addresses = Addresses(str(table.file), Offer(hands=hands, **offer))
        self.key_file = self.addresses.key_file
        self.site = Site(str(table.file), game, self.addresses, self._tell)
        self.app = make_app(self.site, chosen, usual, self._tell)
        self.client = self.app.test_client()
        self.get = self.client.get

    def _tell(self, news):
        self.told.append(render(news))

    def text(self, path="/", status=200, **settings):
        response = self.get(path, **settings)
        assert response.status_code == status, self.told
        return response.text

    def title(self, path="/"):
        return self.text(path).partition("<title>")[2].partition("</title>")[0]

    def trouble(self, path="/"):
        return self.text(path, 503).partition('id="trouble"')[2].partition(">")[2].partition("<")[0]

    def hands(self, game="g1"):
        with self.site.contents() as contents:
            return {seat.player: self.addresses.path(seat) for seat in contents.seats(contents.find(game).id)}

    def desk(self, name="Amy"):
        return self.addresses.path(Desk(name))

    def tables(self):
        with self.site.contents() as contents:
            return {table.game: self.addresses.path(table) for table in self.addresses.tables(contents.session)}

    def post(self, path, line, status=200, **fields):
        response = self.client.post(path, json={"line": line, "id": uuid.uuid4().hex, **fields})
        assert response.status_code == status, (line, response.text, self.told)
        return response.json


@pytest.fixture
def open_room(table):
    yield lambda **settings: Room(table, **settings)
    set_language("en")  # the test client's requests run in this thread


@pytest.fixture
def room(open_room):
    return open_room()
