"""Reads addresses, and prints how each is answered by a process that has shown no other page."""

import os
import sys
import traceback

from starlette.testclient import TestClient

from lonegeneral.saves.store import Store
from lonegeneral.web.app import app_on
from lonegeneral.web.host import Host
from lonegeneral.web.worker import Worker


class InPlace(Worker):
    async def call(self, function, *args, **kwargs):
        return function(*args, **kwargs)

    wait_for = call

    async def run_alone(self, work, report):
        raise AssertionError("a GET starts no job")


class Bare(Host):
    in_browser = True

    def __init__(self):
        self.worker = InPlace()

    async def is_abandoned(self, request):
        return False


if __name__ == "__main__":
    client = TestClient(app_on(Bare(), Store()))
    assert not [name for name in sys.modules if name.startswith("lonegeneral.web.games.")]
    for address in sys.stdin.read().split():
        if not os.fork():
            try:
                outcome = client.get(address).status_code
            except Exception:
                outcome = repr(traceback.format_exc(limit=-2))
            print(address, outcome, flush=True)
            os._exit(0)
        os.wait()
