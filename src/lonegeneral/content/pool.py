"""Deck and Pool's settings, scenarios and warbands: ours, and the player's own files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import get_args

from lonegeneral.content.files import load_topic
from lonegeneral.content.problems import asking_for
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, quote
from lonegeneral.rules.pool.scenario import Difficulty, Scenario
from lonegeneral.rules.pool.setting import HouseRule, Setting, Warband
from lonegeneral.rules.pool.state import PoolSetup


def settings(folder: Path | None = None) -> dict[str, Setting]:
    return load_topic("settings", Setting, folder)


def find_setting(name: str, folder: Path | None = None) -> tuple[str, Setting]:
    """A setting's own name, and the setting."""
    with asking_for("settings", name):
        known = settings(folder)
        key = find(name, known, "setting")
    return key, known[key]


def scenarios(folder: Path | None = None) -> dict[str, Scenario]:
    """By setting, and then from easy to hard."""
    known = settings(folder)

    def check(name: str, found: Mapping[str, Scenario]) -> None:
        with _fitting(found[name], known) as key:
            PoolSetup(setting=known[key], scenario=found[name])

    found = load_topic("pool-scenarios", Scenario, folder, check)
    order = get_args(Difficulty)
    ranked = sorted(found, key=lambda n: (found[n].setting, order.index(found[n].difficulty), n))
    return {name: found[name] for name in ranked}


def warbands(folder: Path | None = None, houses: Sequence[HouseRule] = ()) -> dict[str, Warband]:
    """Their figures may have the player's house rules."""
    known = settings(folder)
    for house in (house for house in houses if house.setting in known):
        with suppress(InputError):  # it is refused when a game starts
            known[house.setting] = house.added_to(known[house.setting])

    def check(name: str, found: Mapping[str, Warband]) -> None:
        with _fitting(found[name], known) as key:
            for figure in found[name].figure:
                known[key].check(figure)

    return load_topic("warbands", Warband, folder, check)


@contextmanager
def _fitting(user: Scenario | Warband, known: Mapping[str, Setting]) -> Iterator[str]:
    """The name of the setting to check against, which any error then gives too."""
    key = find(user.setting, known, "setting")
    try:
        yield key
    except InputError as error:
        raise InputError(f"it does not fit the setting {quote(key)}. {error}") from None
