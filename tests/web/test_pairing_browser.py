"""Pairing in a real browser. To the app, a second loopback address is another device."""

import socket
import sys
import threading

import pytest
from playwright.sync_api import expect

from lonegeneral.web.app import create_app
from lonegeneral.web.server import server_for
from tests.browser import Player
from tests.games import pool_game

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the address 127.0.0.2")


@pytest.fixture
def lan(store):
    app = create_app(store, lan=True)
    server = server_for(app)
    with socket.create_server(("127.0.0.2", 0)) as listener:
        url = f"http://127.0.0.2:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield url, app.state.host.devices
        server.should_exit = True
        thread.join()


def test_a_phone_pairs_plays_and_is_shut_out_once_revoked(browser, lan, store):
    (url, devices), game = lan, pool_game(store)
    with Player(browser, url) as phone:
        phone.open("/")
        assert "not paired" in phone.text()
        phone.open(f"/pair/{devices.new_code()}")
        phone.tap("Pair and play")
        phone.tap("Carry on")
        phone.tap(phone.page.locator(".dock .primary"))
        assert game.reopened().last.number == 1
        devices.revoke(devices.all()[0].id)
        expect(phone.page.locator("h1")).to_contain_text("not paired", timeout=15_000)
