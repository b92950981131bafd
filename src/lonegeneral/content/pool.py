"""Deck and Pool's settings, scenarios and warbands: ours, and the player's own files."""

from pathlib import Path
from typing import get_args

from lonegeneral.content.files import load_topic
from lonegeneral.rules.pool.scenario import Difficulty, Scenario
from lonegeneral.rules.pool.setting import Setting, Warband


def settings(folder: Path | None = None) -> dict[str, Setting]:
    return load_topic("settings", Setting, folder)


def scenarios(folder: Path | None = None) -> dict[str, Scenario]:
    """By setting, and then from easy to hard."""
    found = load_topic("pool-scenarios", Scenario, folder)
    order = get_args(Difficulty)
    ranked = sorted(found, key=lambda n: (found[n].setting, order.index(found[n].difficulty), n))
    return {name: found[name] for name in ranked}


def warbands(folder: Path | None = None) -> dict[str, Warband]:
    return load_topic("warbands", Warband, folder)
