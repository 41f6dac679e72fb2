"""Private addresses, and that nothing else shows a secret."""

import html
import os
import re

import pytest

from tests.table import Table

SEED = "987654"


def test_each_person_has_an_address_that_lasts_as_long_as_the_key(table, room, open_room):
    table("election new Ann Bob Cy --deal --bot Cy", "election new Ann Bob")
    hands = room.hands()
    assert (list(hands), room.hands("g2")) == (["Ann", "Bob"], {})
    for card in table("hand Bob -t g1")["characters"]:
        assert card["name"].split()[0] in html.unescape(room.text(hands["Bob"]))
    open_room().text(hands["Ann"])  # as after a restart
    open_room(hands=False).text(hands["Ann"], 404)
    table("island new Di Eve Fay --deal")
    assert "Eve" in room.title(room.hands("g3")["Eve"])
    os.remove(room.key_file.path)
    room.text(hands["Ann"], 404)
    assert not os.path.exists(room.key_file.path)
    room.text(room.hands()["Ann"])
    room.text(hands["Ann"], 404)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_its_owner_can_read_the_key(room):
    room.key_file.read_or_make()
    assert os.stat(room.key_file.path).st_mode & 0o777 == 0o600


def test_an_address_never_passes_to_another_seat_or_game(table, room):
    table("election new Ann Bob Cy --deal")
    hands = room.hands()
    table("rename Ann Spare", "rename Bob Ann", "rename Spare Bob")
    assert [room.get(path).status_code for path in hands.values()] == [404, 404, 200]
    table.file.unlink()
    table("election new Ann Bob Cy --deal")
    assert [room.get(path).status_code for path in hands.values()] == [404, 404, 404]


def played_by_people(table, tmp_path, kind):
    """The moves of a game between bots, as people's, all undone so that `redo` steps through them. Gives how many."""
    bots = Table(tmp_path / "bots.db")
    bots(f"{kind} new Ann Bob Cy --deal --bot all --seed {SEED}")
    lines = re.sub(r" --bot \S+", "", bots.text("export")).splitlines()
    dealt = next(n for n, line in enumerate(lines) if line.startswith("dealer"))
    moves = [line for line in lines[dealt + 1 :] if line and not line.startswith(("#", "autoplay"))]
    table(table.script("\n".join(lines)))
    table(f"undo {len(moves)}")
    return len(moves)


@pytest.mark.parametrize("kind", ["election", "island"])
def test_through_a_whole_game_a_page_names_only_cards_that_its_reader_has_seen(table, room, tmp_path, kind, thorough):
    cards = table(f"cards list --pack sample --game {kind}")["cards"]
    names = {card["name"].rpartition(" ")[0] or card["name"] for card in cards if card.get("name")}
    moves = played_by_people(table, tmp_path, kind)
    hands = room.hands()
    secrets = {path.rpartition("/")[2] for path in hands.values()} | {SEED, room.key_file.read().key.hex()}
    own_cards_shown = 0

    def named_in(text):
        return {name for name in names if name in text}

    def read(path):
        text = html.unescape(room.text(path))
        assert not [secret for secret in secrets if secret in text]
        return named_in(text)

    while moves:  # every step of the opening, where lines are face down and roles are chosen, and then by leaps
        public = named_in(table.text("log") + table.text("status --json"))
        assert read("/") | read("/game/g1") | read("/games") <= public
        for player, path in hands.items():
            shown = read(path) - public
            if shown:
                assert shown <= named_in(table.text(f"hand {player}"))
            own_cards_shown += len(shown)
        is_opening = own_cards_shown < 60
        leap = 1 if thorough or is_opening else min(moves, 17)
        table(f"redo {leap}")
        moves -= leap
    assert table("games")["games"][0]["status"] == "over"
    assert own_cards_shown > 30
    read("/")
