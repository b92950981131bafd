"""The scenarios of the tank battle."""

from collections.abc import Mapping
from pathlib import Path

from lonegeneral.content.files import load_topic
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.tanks.scenario import Scenario

SKIRMISH = "skirmish"


def load_scenarios(folder: Path | None = None) -> dict[str, Scenario]:
    """Ours and the player's, by file name, in the order in which they are best played."""
    found = load_topic("tanks", Scenario, folder, check_name)
    return dict(sorted(found.items(), key=lambda item: (item[1].order, item[0])))


def check_name(name: str, found: Mapping[str, Scenario]) -> None:
    if name == SKIRMISH:
        raise InputError(f"{SKIRMISH} is the battle on a random map. Give the file another name.")
