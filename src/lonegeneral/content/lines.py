"""The chronicle's stock sentences, from our own `lines/*.toml`."""

from dataclasses import dataclass
from functools import cache

from lonegeneral.armies.kinds import Kind
from lonegeneral.content.files import load_topic
from lonegeneral.rules.campaign.vocabulary import SystemName


@dataclass(frozen=True)
class LineFile:
    """Wordings by topic, for the armies of these `kinds`. Another `system`'s replace an army's."""

    lines: dict[str, tuple[str, ...]]
    kinds: tuple[Kind, ...] = ()
    system: SystemName = "army"


@cache
def load_lines(kind: Kind, system: SystemName = "army") -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    files = load_topic("lines", LineFile).values()
    for file in files:
        for topic, wordings in file.lines.items() if kind in file.kinds else ():
            found[topic] = found.get(topic, ()) + wordings
    return found | {t: w for f in files if f.system == system != "army" for t, w in f.lines.items()}
