"""The scenarios of the tank battle."""

from pathlib import Path

from lonegeneral.content.files import load_topic
from lonegeneral.rules.tanks.scenario import Scenario


def load_scenarios(folder: Path | None = None) -> dict[str, Scenario]:
    """Ours and the player's, by file name, in the order in which they are best played."""
    found = load_topic("tanks", Scenario, folder)
    return dict(sorted(found.items(), key=lambda item: (item[1].order, item[0])))
