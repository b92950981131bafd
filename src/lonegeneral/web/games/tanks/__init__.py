"""The tank battle's pages."""

from lonegeneral.web.games.tanks import starting, workshop
from lonegeneral.web.games.tanks.playing import screen

ROUTES = [*starting.ROUTES, *workshop.ROUTES]

__all__ = ["ROUTES", "screen"]
