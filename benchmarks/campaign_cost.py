"""Whether a campaign's cost keeps in step with its army, and stays level with its age.

    python -m benchmarks.campaign_cost

Times are CPU time in this process, which runs the app itself. A tap is the POST of an action and
the GET of the page that follows.

The 50th battle is compared with a first battle between the same two armies: a new campaign is
founded on the old one's roster, squad for squad, with the same reserves and the same enemy. Real
dice take both through the same screens. Only age differs: the history, ranks, scars and injuries.
"""

import gc
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from itertools import count
from pathlib import Path

from starlette.testclient import TestClient

from benchmarks.play import battle_of, check, long_campaign, missed
from lonegeneral.armies.factions import resized
from lonegeneral.armies.model import Army
from lonegeneral.armies.reading import read_army
from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.commands import Do
from lonegeneral.engine.prompts import Roll
from lonegeneral.play.campaign import CampaignRequest, campaign_setup
from lonegeneral.play.session import Session
from lonegeneral.rules.battle.events import TableRolled
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.rules.campaign.enemy import enemy_army
from lonegeneral.rules.campaign.roster import fielded, unit_of
from lonegeneral.rules.campaign.setup import EnemyList, Recruit
from lonegeneral.saves.store import Store
from lonegeneral.web.app import create_app
from scripts.harness import tap_fields

ROUNDS = 9


def cpu(work, *args):
    gc.collect()
    start = time.process_time()
    work(*args)
    return 1000 * (time.process_time() - start)


def tap(client, game, action):
    """The page that follows is fetched by following the redirect."""
    fields = tap_fields(game, action)
    return cpu(lambda: client.post(f"/games/{game.header.id}", data=fields).raise_for_status())


def guards(squads, size=2):
    unit = f'Guard [{size}] Q4+ D4+ | {10 * size}pts\n{size}x Rifle (24", A1)'
    return read_army(f"{squads}x {unit}").army


def muster_costs(client, store, squads):
    """At the second muster, where there are gaps to fill and injured to rest."""
    wanted = CampaignRequest(guards(squads), settings={"matching": "off", "events": "off"})
    setup = campaign_setup(store, wanted, 1)
    costs = {"founding": [cpu(Session.create, store, "campaign", None, setup, 1) for _ in "abc"]}
    for seed in count():
        game = Session.create(store, "campaign", None, setup, seed)
        while not (game.state.fought and game.state.phase == "muster"):
            game.act(game.runner.suggest(game.last))
        if len(game.prompt.options) == 3:
            break
    url, soldier = f"/games/{game.header.id}", min(fielded(setup, game.state))
    for page in ("roster", "recruit"):
        costs[f"the {page} page"] = [cpu(client.get, f"{url}/{page}") for _ in "abc"]
    commands = Do("reserve", (str(soldier),)), Do("buy", ("1",)), Do("rename", (str(soldier), "A"))
    for action in ("replace", "rest", "march", *commands):
        for _ in "abc":
            costs.setdefault(getattr(action, "name", action), []).append(tap(client, game, action))
            game = game.reopened()
            game.undo()
    return {what: statistics.median(times) for what, times in costs.items()}


def first_battle_like(old):
    setup, state = old.setup, old.state
    squads = [squad for squad in state.squads if squad.soldiers]
    units = tuple(resized(unit_of(setup, squad), len(squad.soldiers)) for squad in squads)
    enemy = enemy_army(setup, state)
    recruits = dict.fromkeys([*(Recruit(u, setup.army.name) for u in units), *setup.recruits])
    twin = replace(
        setup,
        army=Army(setup.army.name, units, faction=setup.army.faction),
        recruits=tuple(recruits),
        difficulty="normal",
        enemies=(EnemyList("", enemy.units, enemy.points),),
    )
    new, field = Session.create(old.store, "campaign", "twin", twin, 1), fielded(setup, state)
    pairs = zip(state.roll_call(), new.state.roll_call(), strict=True)
    new.act(*(Do("reserve", (str(b.id),)) for (_, a), (_, b) in pairs if a.id not in field))
    sizes = [[len(force.by_id) for force in deploy(g.setup, g.state)] for g in (old, new)]
    assert sizes[0] == sizes[1], sizes
    print("Both battles field {} soldiers against {}.".format(*sizes[0]))
    return new


def middling(game):
    """The 2d6 that comes nearest to 8 after its modifiers, so that the row's choice is asked."""

    def miss(option):
        events = game.runner.act(game.last, option.value).events
        return abs(next(e.total for e in events if isinstance(e, TableRolled)) - 8)

    return min(game.prompt.options, key=miss).value


def screens(client, game):
    """The tap that leads to each screen of one turn, which is then undone."""
    start, battle, costs = game.last.number, battle_of(game), {}
    client.get(f"/games/{game.header.id}")  # a player taps on a page that is open
    while battle_of(game) == battle and not game.over:
        asked = game.prompt
        action = "march" if asked.id == "muster" else asked.options[0].value
        if isinstance(asked, Roll):
            action = middling(game) if len(asked.dice) == 2 else "4"
        took, game = tap(client, game, action), game.reopened()
        costs.setdefault(game.prompt.id, took)
    while game.last.number > start:
        game.undo()
    return costs


def compare_ages(client, store):
    old = long_campaign(store)
    games, costs = (first_battle_like(old), old), defaultdict(lambda: ([], []))
    for game in games:
        game.act(Do("dice", ("real",)))
    for _ in range(ROUNDS):
        for side, game in enumerate(games):
            for screen, took in screens(client, game.reopened()).items():
                costs[screen][side].append(took)
    for screen, sides in costs.items():
        if all(sides):
            first, aged = map(statistics.median, sides)
            check(
                f"50th battle, {screen} ({first:.1f} ms to {aged:.1f} ms)",
                aged / first,
                "times",
                1.5,
            )
        else:
            print(f"({screen} came in only one of the two battles)")


def main(store):
    vigil = demo_armies()["vigil-750"]
    tenfold = replace(vigil, units=tuple(replace(u, joined_to=None) for u in vigil.units) * 10)
    for what, army in (("7,500 points", tenfold), ("5,000 models", guards(500, 10))):
        took = cpu(campaign_setup, store, CampaignRequest(army), 1)
        check(f"matching enemies to {what}", took / 1000, "s", 3)
    with TestClient(create_app(store), "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        few, many = (muster_costs(client, store, squads) for squads in (200, 2000))
        for what, took in many.items():
            label = f"200 to 2,000 squads, {what} ({few[what]:.0f} to {took:.0f} ms)"
            check(label, took / few[what], "times", 15)
        compare_ages(client, store)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Store(Path(folder)))
    sys.exit(bool(missed))
