"""What the pages at the secret addresses hold. tests/browser/test_phones.py taps them."""

import re
from html import unescape

from referee.server.addresses import Slips


def words(page):
    return " ".join(unescape(re.sub(r"(?s)<(script|style)>.*?</\1>|<[^>]*>", " ", page)).split())


def keep_roles(table):
    table("island new Ann Bob Cy --deal --seed 3")
    for player in ("Ann", "Bob", "Cy"):
        table(f"role {player} {table(f'hand {player}')['roles'][0]['number']}")
    return table("status")["order"]


def test_a_hand_shows_the_management_in_force_and_prices(table, open_room):
    first, second, third = keep_roles(table)
    printed = table(f"hand {first}")["roles"][0]["management"]
    table(f"pass {first}", f"pass {second}", f"pass {third}")
    table(f"adjust management+4@{first} hold.gold+1@{first} --why test")
    gold = table("status")["prices"]["gold"]
    room = open_room()
    page = words(room.text(room.hands()[first]))
    assert f"management {printed + 4} (printed {printed})" in page.partition("Your role now")[2]
    assert re.search(rf"Buy goods.*\d gold at {gold}\b.*Sell goods[^.]*1 gold at {gold + printed + 4}\b", page)


def test_a_hand_labels_its_roles(table, open_room):
    first, second, third = keep_roles(table)
    table(f"pass {first}", f"pass {second}", f"pass {third}")
    acting = table(f"hand {first}")["roles"][0]["number"]
    hired, spare = (role["number"] for role in table("status")["market"][:2])
    table(f"hire {first} {hired} {spare}")
    room = open_room()
    page = words(room.text(room.hands()[first]))
    assert re.search(f"Your role now {acting} .*Your role for next round {hired} .*Your spare roles {spare} ", page)


def test_choices_outlast_another_players_move_and_a_wrong_query_starts_again(table, open_room):
    table("election new Ann Bob --deal --seed 3")
    room = open_room(play=True)
    path = room.hands()["Ann"]
    first = room.text(path)
    assert re.search(r"Lay them as suggested( \d [^:]+: [^:]+?){6} Choose", words(first))
    query = re.search(r'data-query="([^"]+)"', first)[1]
    assert 'data-query="">← Go back' in room.text(path + query)
    for wrong in (query + "0", "?menu=99-x", "?menu=--", "?menu=%C2%B2-x"):
        assert room.text(path + wrong) == first
    table("place Bob 1 2 3 4 5 6")
    assert 'data-query="">← Go back' in room.text(path + query)


def test_without_play_a_hand_has_no_buttons(table, open_room):
    table("election new Ann Bob --deal --seed 3")
    room = open_room()
    assert "<form" not in room.text(room.hands()["Ann"])


def test_each_slip_has_its_own_tables_code_and_a_held_round_is_on_no_page(table, open_room):
    table("tournament new --game other --rounds 2 --rank score", "tournament add A B C D E F G H")
    room = open_room(desks=("Amy",), slips=True)
    slips = room.addresses.path(Slips())
    assert "no slips" in room.text(slips)
    table("tournament seat --hold")
    assert "r1t1" not in room.text(slips) + room.text(room.desk())
    table("tournament publish")
    pieces = room.text(slips).split('class="piece"')[1:]
    for piece, (game, path) in zip(pieces, room.tables().items(), strict=True):
        assert game in piece and f'href="http://localhost{path}"' in piece
    assert "only on this computer" in room.text(slips)
    for path in (slips, room.desk(), room.tables()["r1t1"]):
        assert room.get(path + "x").status_code == 404


def test_a_table_is_told_when_a_referee_enters_another_result(table, open_room):
    table("tournament new --game other --rounds 1 --rank score", "tournament add A B C", "tournament seat")
    room = open_room(slips=True)
    path = room.tables()["r1t1"]
    room.post(path, "report A=3 B=2 C=1")
    table("tournament report r1t1 A=1 B=2 C=3")
    assert re.search("something else You sent: .*A 3.* C 3, B 2, A 1", words(room.text(path)))
