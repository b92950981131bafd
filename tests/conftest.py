"""Fixtures for every test: a data folder, the command line, the web app and a real browser."""

import io
import json
import os
import random
import secrets
import sys
import threading
from dataclasses import dataclass

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

from lonegeneral.cli.main import main
from lonegeneral.engine.errors import InputError
from lonegeneral.saves.store import Store
from lonegeneral.site.building import build_site
from lonegeneral.web.app import create_app
from lonegeneral.web.server import listen, server_for
from tests.browser import DESKTOP, PATIENCE_MS, PHONE, Player, launch
from tests.site.installed import Installed, SitePlayer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """An empty data folder, so that no test can touch a player's games."""
    monkeypatch.setenv("LONEGENERAL_HOME", str(tmp_path / "home"))
    return Store()


@pytest.fixture(autouse=True)
def same_fresh_seeds(monkeypatch):
    """Games that are started in this process with no seed are the same in every run."""
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)


@dataclass
class Ran:
    code: int
    out: str
    err: str


class CommandLine:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, *args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        with pytest.raises(SystemExit) as stopped:
            main([str(arg) for arg in args])
        return Ran(stopped.value.code or 0, *self._capsys.readouterr())

    def json(self, *args, stdin=""):
        ran = self(*args, "--json", stdin=stdin)
        assert ran.code == 0, ran.err
        return json.loads(ran.out)

    def refused(self, *args, stdin=""):
        """The message of a command that must exit with 2."""
        ran = self(*args, stdin=stdin)
        assert (ran.code, ran.out) == (2, "")
        return ran.err


@pytest.fixture
def cli(capsys, monkeypatch):
    return CommandLine(capsys, monkeypatch)


@pytest.fixture
def client(store):
    with TestClient(create_app(store), "http://127.0.0.1", client=("127.0.0.1", 1)) as opened:
        yield opened


class Served:
    """The app on a loopback port, which a test can stop and start again."""

    def __init__(self, store, lan=False):
        self.store, self.lan, self.port = store, lan, 0

    def start(self):
        listener = listen(self.port, self.lan)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._server = server_for(create_app(self.store, self.lan))
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


@pytest.fixture
def served(store):
    app = Served(store)
    app.start()
    yield app
    app.stop()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the static site. What is downloaded or compiled is cached between runs."""
    folder = tmp_path_factory.mktemp("site")
    try:
        build_site(folder)
    except InputError as error:
        if os.environ.get("LONEGENERAL_EVERY_BROWSER"):
            raise
        pytest.skip(f"the site with no computer cannot be built: {error}")
    return folder


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


def pytest_configure(config):
    config.addinivalue_line("markers", "only_on(host, reason): a browser test of one host alone")


def pytest_generate_tests(metafunc):
    """A test that has a player runs on both hosts, unless it says why it cannot."""
    if "hosted_by" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only_on")
        assert not only or only.kwargs["reason"]
        metafunc.parametrize("hosted_by", only.args if only else ("server", "site"))


@pytest.fixture(scope="session")
def installed(browser, site):
    """The site on a kind of device. Starting Python is slow, so every test shares it."""
    tabs = {}

    def on(device):
        if str(device) not in tabs:
            tabs[str(device)] = Installed(browser, site, device)
        return tabs[str(device)]

    return on


@pytest.fixture
def new_player(request, hosted_by, browser, store, monkeypatch):
    """Makes a `Player` of the games in `store`, from a device, a colour scheme and a motion."""

    def make(device, *looks, **named):
        if hosted_by == "server":
            return Player(browser, request.getfixturevalue("served").url, device, *looks, **named)
        tab = request.getfixturevalue("installed")(device)
        return SitePlayer(tab, store, monkeypatch, *looks, **named)

    return make


@pytest.fixture
def phone(new_player):
    with new_player(PHONE) as player:
        yield player


@pytest.fixture
def desktop(new_player):
    with new_player(DESKTOP) as player:
        yield player
