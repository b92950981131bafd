"""What the kill test, the fuzzer, the benchmarks and the conformance suite share."""

import contextlib
import http.client
import io
import os
import re
import subprocess
import sys
from dataclasses import replace
from unittest import mock
from urllib.parse import urlencode

from lonegeneral.cli.main import main
from lonegeneral.engine.commands import Do
from lonegeneral.play import armies, exporting, importing, pool, tanks, tracks, traits
from lonegeneral.play.session import Session
from lonegeneral.rules.pool.setting import HouseRule
from lonegeneral.rules.tanks.platoons import STANDARD, Member, Platoon

# Games of every kind, as the arguments of `lonegeneral new`.
SAMPLES = {
    "pool": "pool --goal 16",
    "pool-by-word": "pool",
    "pool-rescue": "pool --scenario witch-tower",
    "pool-miniatures": "pool --scenario cold-start --miniatures --real-cards --real-dice",
    "pool-warbands": "pool --warband salvage-crew --enemy void-corsairs --stats",
    "pool-mission": "pool --scenario random --warband lantern-society --softening",
    "battle": "battle vigil-750 moths-750",
    "battle-original": "battle vigil-250 briar-250 --rules original",
    "battle-both-sides": "battle slagworks-750 slagworks-750 --doctrine player --set fates=per-hit",
    "battle-mixed": "battle drowned-250 bellhold-250 --rules original --set tough=on",
    "campaign": "campaign vigil-750",
    "campaign-original": "campaign vigil-250 --rules original --battles 3",
    "campaign-mixed": "campaign briar-250 --rules original --set events=on --set promotions=on",
    "campaign-command": "campaign moths-250 --rules command --battles 3",
    "campaign-warband": "campaign --warband free-company --battles 2",
    "campaign-platoon": "campaign --platoon greybeards --battles 2",
    "tracks": "tracks",
    "tanks": "tanks",
    "tanks-reserves": "tanks --scenario breakthrough --bot 2",
    "tanks-rescue": "tanks --scenario bring-her-home --real-cards --real-dice",
    "tanks-miniatures": "tanks --miniatures --scenario three-bridges --scale 5cm",
    "tanks-miniatures-real": "tanks --miniatures --scenario bring-her-home --real-dice",
}


def new_game(store, name, arguments, seed):
    kind, *rest = arguments.split()
    with (
        mock.patch.dict(os.environ, LONEGENERAL_HOME=str(store.home)),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.suppress(SystemExit),
    ):
        main(["new", kind, name, *rest, "--seed", str(seed), "--json"])
    return Session.named(store, name)


def fill_shelves(store):
    """Store one thing of every kind that a player can."""
    army = armies.find_army(store, "vigil-250")
    armies.store_army(store, replace(army, name="My army"))
    armies.store_army(store, replace(army, name="My book"), is_book=True)
    traits.map_trait(store, "Quick Feet", "Fast")
    tracks.shelf(store).put("My line-up", tracks.setup(store))
    warband = pool.find_warband("free-company")
    pool.save_warband(store, replace(warband, title="My warband"))
    rule = replace(pool.find_setting(warband.setting).rule[0], name="My rule")
    pool.add_house_rule(store, HouseRule(warband.setting, rule))
    tanks.save_design(store, replace(STANDARD[0], name="My design"))
    tanks.platoon_shelf(store).put("My platoon", Platoon("My platoon", (Member("Anvil"),)))


def exported(store, game=None):
    """The export of one game, or of everything."""
    file = io.BytesIO()
    if game:
        exporting.export_game(store, game.header, file)
    else:
        exporting.export_everything(store, file)
    return file.getvalue()


def imported(store, data, **choices):
    return importing.import_file(store, io.BytesIO(data), "file", importing.Choices(**choices))


class Server:
    """`lonegeneral serve` in a process of its own, on a free loopback port."""

    def __init__(self, store):
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-m", "lonegeneral", "serve", "--port", "0", "--no-browser"],
            env={**os.environ, "LONEGENERAL_HOME": str(store.home)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def request(self, path, fields=None):
        """The status and body of a GET or, with fields, a POST. Redirects are not followed."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, 60)) as link:
            if fields is None:
                link.request("GET", path)
            else:
                form = {"Content-Type": "application/x-www-form-urlencoded"}
                link.request("POST", path, urlencode(fields, doseq=True), form)
            answer = link.getresponse()
            return answer.status, answer.read().decode()


def tap_fields(game, action):
    """The form that a page would send for an action."""
    if isinstance(action, Do):
        return {"revision": game.header.revision, "command": action.name, "arg": action.args}
    return {"revision": game.header.revision, "answer": action}
