"""Deck and Pool in the browser."""

from lonegeneral.web.felt import compose
from lonegeneral.web.games.pool import lab, missions, new, settings, warbands
from lonegeneral.web.games.pool.new import again
from lonegeneral.web.games.pool.playing import screen

ROUTES = [*new.ROUTES, *missions.ROUTES, *lab.ROUTES, *settings.ROUTES, *warbands.ROUTES]
__all__ = ["ROUTES", "again", "compose", "screen"]
