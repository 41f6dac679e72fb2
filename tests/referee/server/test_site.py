"""What is at each address, and how it is delivered."""

import gzip
import html
import re
import shlex
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest

from referee.server import site
from referee.text.language import get_language, set_language

EVENT = ("tournament new --game election --rounds 2 --title Cup", "tournament add A B C D E F G H", "tournament seat")


def language_of(response):
    return re.search(r'<html lang="(.*?)"', response.text)[1]


def counted(monkeypatch, name):
    calls, make = [], getattr(site, name)
    monkeypatch.setattr(site, name, lambda *given, **named: calls.append(get_language()) or make(*given, **named))
    return calls


def test_the_front_is_the_game_or_the_list_or_the_tournament(table, room, open_room):
    table("election new Ann Bob")
    assert room.title().startswith("g1")
    table("island new Cy Di Eve")
    assert room.title() == "All games"
    assert re.findall(r'href="(/game/.*?)"', room.text()) == ["/game/g1", "/game/g2"]
    table(*EVENT)
    assert room.title() == "Cup"
    assert room.title("/game/R1T1").startswith("r1t1")
    assert open_room(game="g2").title().startswith("g2")


def test_a_follower_stays_with_their_game_until_it_is_gone(table, room):
    table("election new Ann Bob")
    assert 'href="/games"' not in room.text()
    followed = re.search(r'id="follow".*href="(.*?)"', room.text())[1]
    table("election new Cy Di")
    assert room.title(followed).startswith("g1")
    assert 'href="/games"' in room.text(followed)
    table.file.unlink()
    table("election new Eve Fay --name next")
    assert room.title(followed).startswith("next")


@pytest.mark.parametrize("name", ["決賽 #1?", "a%2Fb", "..", ".", "a\\b", "<b>&'\"", "{{7}}+😀"])
def test_any_name_has_an_address(table, room, name):
    table(f"election new Ann '<i>Bob' --name {shlex.quote(name)}")
    listed = room.text("/games")
    link = html.unescape(re.search(r'href="(/game/.*?)"', listed)[1])
    assert html.unescape(room.title(urljoin("http://localhost/games", link))).startswith(name + ":")
    assert "<i>Bob" not in listed


def test_every_wrong_address_gets_the_same_404(table, room):
    table("election new Ann Bob --deal")
    right = room.hands()["Ann"]
    paths = ["/x", "/game/", "/game/g2", "/game/%00", "/game/%ff", "/static/app.py", "/referee.db", "/referee.db.key"]
    paths += ["/game/../referee.db", "/game//g1", "/hand/1/", "/hand/1/密", "/hand/" + "9" * 30 + "/x"]
    paths += [right[:-1], right + "A", right + "/", right.replace("/1/", "/2/")]
    assert len({room.text(path, 404) for path in paths}) == 1


def test_only_reading_is_allowed_and_every_answer_is_guarded(table, room):
    table("election new Ann Bob --deal")
    for method in ("POST", "PUT", "DELETE", "OPTIONS"):
        assert room.client.open("/", method=method).status_code == 405
    head = room.client.head("/")
    assert (head.status_code, head.data) == (200, b"")
    for path in ("/", "/x", room.hands()["Ann"]):
        headers = room.get(path).headers
        assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == ("no-referrer", "nosniff")
        assert "no-store" in headers["Cache-Control"]
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_a_page_is_sent_again_only_when_it_has_changed(table, room):
    table("election new Ann Bob")
    first = room.get("/")
    poll = {"If-None-Match": first.headers["ETag"]}
    assert room.text(status=304, headers=poll) == ""
    assert gzip.decompress(room.get("/", headers={"Accept-Encoding": "gzip"}).data) == first.data
    table("rename Bob Robert")
    assert "Robert" in room.text(headers=poll)


def test_a_page_is_made_once_for_each_change_and_language(table, room, monkeypatch):
    table(*EVENT)
    walls, boards = counted(monkeypatch, "tournament_page"), counted(monkeypatch, "game_page")

    def ask_together():
        paths = ["/", "/?lang=zh-TW", "/game/r1t1"] * 4
        with ThreadPoolExecutor(4) as pool:
            languages = list(pool.map(lambda path: language_of(room.app.test_client().get(path)), paths))
        assert languages == ["en", "zh-TW", "en"] * 4

    ask_together()
    assert (sorted(walls), boards) == (["en", "zh-TW"], ["en"])
    table("note -t r1t2 which changes neither")
    ask_together()
    assert (len(walls), len(boards)) == (2, 1)
    table("abandon -t r1t2")
    ask_together()
    assert (len(walls), len(boards)) == (4, 1)


@pytest.mark.parametrize(
    ("settings", "accepted", "language"),
    [
        ({}, "zh-TW,en;q=0.5", "zh-TW"),
        ({}, "fr,zh;q=0.3,en-GB;q=0.8", "en"),
        ({}, "zh-TW;q=0", "en"),
        ({"usual": "zh-TW"}, "fr", "zh-TW"),
        ({"usual": "zh-TW"}, "en-US", "en"),
        ({"chosen": "zh-TW"}, "en-US", "zh-TW"),
    ],
)
def test_the_language_of_a_new_visitor(table, open_room, settings, accepted, language):
    assert language_of(open_room(**settings).get("/?lang=xx", headers={"Accept-Language": accepted})) == language


def test_a_visitors_choice_comes_first_and_is_remembered(table, open_room):
    table("election new Ann Bob")
    room = open_room(chosen="en")
    assert "選舉之戰" in room.title("/?lang=zh-TW")
    assert "選舉之戰" in room.title("/game/g1")
    assert language_of(room.app.test_client().get("/")) == "en"


def test_each_thread_has_its_own_language():
    set_language("en")
    other = threading.Thread(target=set_language, args=["zh-TW"])
    other.start()
    other.join()
    assert get_language() == "en"


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example:8765", "127.0.0.1.evil.example", "192.0.2.7"])
def test_a_request_for_another_host_is_refused(table, room, host):
    table("election new Ann Bob")
    for path in ("/", "/games", "/game/g1"):
        assert "Ann" not in room.text(path, 403, headers={"Host": host})


@pytest.mark.parametrize("host", ["localhost:8765", "127.0.0.1:8765", "Laptop:8765", "laptop.local", "192.0.2.7:8765"])
def test_this_computers_own_names_and_addresses_are_served(table, room, monkeypatch, host):
    monkeypatch.setattr("socket.gethostname", lambda: "laptop.lan")
    monkeypatch.setattr("referee.server.network._interface_addresses", lambda: ["192.0.2.7"])
    table("election new Ann Bob")
    assert "Ann" in room.text(headers={"Host": host})


@pytest.mark.parametrize("tag", ["zh-Hant-HK", "zh-Hant-MO", "zh-hant-CN", "zh-TW-u-ca-roc", "zh-HK"])
def test_every_tag_of_traditional_chinese_is_chinese(table, room, tag):
    table("election new Ann Bob")
    assert '<html lang="zh-TW"' in room.text(headers={"Accept-Language": f"{tag},en;q=0.5"})
