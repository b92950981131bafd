"""The tank battle's pages."""

from lonegeneral.web.games import activation  # noqa: F401  (its macros need it)
from lonegeneral.web.games.tanks import replaying, starting, workshop
from lonegeneral.web.games.tanks.playing import screen
from lonegeneral.web.games.tanks.starting import again

ROUTES = [*starting.ROUTES, *workshop.ROUTES, *replaying.ROUTES]

__all__ = ["ROUTES", "again", "screen"]
