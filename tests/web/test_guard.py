import re

import pytest
from starlette.testclient import TestClient

from lonegeneral.web.app import create_app
from lonegeneral.web.server import listen
from tests.games import pool_game


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example:80", "192.168.1.9"])
def test_a_foreign_host_is_refused(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_change_nothing(client, store, headers):
    game = pool_game(store)
    sent = client.post(
        f"/games/{game.header.id}", data={"revision": 1, "answer": ""}, headers=headers
    )
    assert (sent.status_code, game.reopened().last.number) == (403, 0)


def test_it_listens_on_loopback_only():
    with listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_pages_have_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_request_over_the_limit_is_refused_with_the_limit(client):
    sent = client.post("/theme", data={"theme": "x" * 17_000_000})
    assert sent.status_code == 413
    assert "5 MB for a list" in sent.text


class Household:
    """A computer that serves the app with --lan, and phones that reach it. Nothing is sent."""

    def __init__(self, store):
        self.store = store
        self.restart()

    def restart(self):
        self.app = create_app(self.store, lan=True)
        self.computer = TestClient(self.app, "http://127.0.0.1", client=("127.0.0.1", 1))

    def phone(self, cookies=None):
        return TestClient(self.app, "http://127.0.0.2", client=("127.0.0.3", 1), cookies=cookies)

    def link(self):
        return f"/pair/{self.app.state.host.devices.new_code()}"


@pytest.fixture
def house(store):
    return Household(store)


def test_an_unpaired_device_can_read_and_change_nothing(house, store):
    game = pool_game(store, "secret plan")
    routes = [r.path for r in house.app.routes if not r.path.startswith(("/static", "/pair"))]
    assert len(routes) > 20
    for route in routes:
        path = re.sub(r"\{[^}]*\}", game.header.id, route)
        for method in ("GET", "POST"):
            answer = house.phone().request(method, path, data={"revision": 1, "answer": ""})
            assert (answer.status_code, "secret plan" in answer.text) == (403, False), path
    assert game.reopened().last.number == 0


def test_a_device_cannot_pass_for_the_computer(house):
    headers = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}
    assert house.phone().get("/", headers=headers).status_code == 403


def test_a_pairing_survives_a_restart_until_it_is_revoked(house):
    phone = house.phone()
    assert phone.post(house.link()).status_code == 200
    house.restart()
    phone = house.phone(phone.cookies)
    assert phone.get("/").status_code == 200
    (device,) = house.app.state.host.devices.all()
    house.computer.post("/phone", data={"revoke": device.id})
    assert phone.get("/").status_code == 403


def test_a_code_pairs_one_device_and_a_preview_does_not_spend_it(house):
    link, first, second = house.link(), house.phone(), house.phone()
    second.get(link)
    first.post(link)
    assert "has been used or has expired" in second.post(link).text
    assert (first.get("/").status_code, second.get("/").status_code) == (200, 403)


def test_a_code_expires(house, monkeypatch):
    link = house.link()
    monkeypatch.setattr("lonegeneral.saves.devices.time.time", lambda: 2.0**40)
    assert house.phone().post(link).status_code == 400


def test_only_the_computer_shows_a_code(house, monkeypatch):
    monkeypatch.setattr("lonegeneral.web.pairing.lan_addresses", lambda: ["127.0.0.2"])
    phone = house.phone()
    shown = house.computer.get("/phone").text
    assert "Pairing code" in shown
    phone.post(re.search(r"/pair/[\w-]+", shown)[0])
    assert "This device is paired" in phone.get("/phone").text
    assert "/pair/" not in phone.get("/phone").text


def test_a_paired_phone_that_opens_its_old_link_is_let_in(house):
    link, phone = house.link(), house.phone()
    phone.post(link)
    assert phone.get(link).url.path == "/"
