"""Checking a game that was played in a browser against the same seed, played here."""

import json

from lonegeneral.engine.commands import Do
from lonegeneral.saves.store import Store
from scripts.harness import exported, new_game


def assert_same_under_cpython(store, arguments):
    """The one game in `store` has ended, and `new ARGUMENTS` with its seed and moves gives it."""
    [played] = json.loads(exported(store))["games"]
    twin = new_game(Store(store.home.with_name("twin")), "twin", arguments, played["seed"])
    for action in (step["action"] for step in played["steps"][1:]):
        twin.act(action if isinstance(action, str) else Do(action["name"], tuple(action["args"])))
    [again] = json.loads(exported(twin.store))["games"]
    assert twin.over
    assert (played["setup"], played["steps"]) == (again["setup"], again["steps"])
