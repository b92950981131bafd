"""The chronicle's stock sentences, from our own `lines/*.toml`."""

from dataclasses import dataclass
from functools import cache

from lonegeneral.armies.kinds import Kind
from lonegeneral.content.files import load_topic


@dataclass(frozen=True)
class LineFile:
    """Wordings by topic, for the armies of these `kinds`."""

    kinds: tuple[Kind, ...]
    lines: dict[str, tuple[str, ...]]


@cache
def load_lines(kind: Kind) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for file in load_topic("lines", LineFile).values():
        for topic, wordings in file.lines.items() if kind in file.kinds else ():
            found[topic] = found.get(topic, ()) + wordings
    return found
