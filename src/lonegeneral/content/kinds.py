"""What each kind of army has when it belongs to no faction, from our own `kinds/*.toml`."""

from dataclasses import dataclass, field
from functools import cache

from lonegeneral.armies.factions import Look, Names
from lonegeneral.armies.kinds import Kind
from lonegeneral.content.files import BUILT_IN, read_content, read_toml


@dataclass(frozen=True)
class KindFile:
    """`benefits` has its own name for each benefit whose usual one would not suit it."""

    look: Look
    names: Names
    benefits: dict[str, str] = field(default_factory=dict)


@cache
def load_kind(kind: Kind) -> KindFile:
    path = BUILT_IN / "kinds" / f"{kind}.toml"
    return read_toml(read_content(path), KindFile, str(path))
