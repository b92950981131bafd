"""Every kind of thing that a player can store for reuse. The names are part of the save format."""

from lonegeneral.armies.model import Army
from lonegeneral.pool.setting import HouseRule, Warband
from lonegeneral.tanks.platoons import Design, Platoon
from lonegeneral.tracks.forces import Forces

SHELVES: dict[str, type] = {
    "army": Army,
    "warband": Warband,
    "house rule": HouseRule,
    "book": Army,
    "line-up": Forces,
    "trait mapping": str,
    "platoon": Platoon,
    "design": Design,
}
