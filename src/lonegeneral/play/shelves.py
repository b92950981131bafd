"""Every kind of thing that a player can store for reuse. The names are part of the save format."""

from lonegeneral.armies.model import Army
from lonegeneral.tanks.platoons import Design, Platoon
from lonegeneral.tracks.forces import Forces

SHELVES: dict[str, type] = {
    "army": Army,
    "book": Army,
    "line-up": Forces,
    "trait mapping": str,
    "platoon": Platoon,
    "design": Design,
}
