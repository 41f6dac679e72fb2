"""One headless Chromium for all of these tests, and servers on localhost for it to read."""

import json
import shutil
from pathlib import Path

import pytest

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
NO_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items):
    """Keep these tests in one worker, so that only one browser starts."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if program is None:
        pytest.skip(f"needs Chromium on PATH, as one of: {', '.join(CHROMIUMS)}")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=NO_NETWORK)


@pytest.fixture
def visit(browser):
    """`visit(address or Path, size, **settings)` gives a new visitor's page. An error in a script fails the test."""
    visitors, errors = [], []

    def open_page(address, size=(1280, 720), **settings):
        width, height = size
        visitor = browser.new_context(viewport={"width": width, "height": height}, **settings)
        visitors.append(visitor)
        page = visitor.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address.as_uri() if isinstance(address, Path) else address)
        return page

    yield open_page
    for visitor in visitors:
        visitor.close()
    assert not errors


class Server:
    """`referee serve` in a process of its own, with the addresses that it printed."""

    def __init__(self, table, options, port):
        self.process = table.spawn("--json", "serve", "--port", str(port), *options, stderr=None)
        answer = json.loads(self.process.stdout.readline())
        assert answer["ok"], answer
        self.url, self.hands = answer["url"], answer.get("hands")
        self.desks, self.tables, self.slips = answer.get("desks"), answer.get("tables"), answer.get("slips")

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def serve(browser, table):
    """`serve(*options)` serves the file of `table` until the test ends."""
    servers = []

    def start(*options, port=0):
        servers.append(Server(table, options, port))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
