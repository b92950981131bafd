"""Tracks and Turrets with miniatures, in the browser."""

from starlette.routing import Route

from lonegeneral.web.games import activation  # noqa: F401  (its macros need it)
from lonegeneral.web.games.tracks import pages
from lonegeneral.web.games.tracks.pages import again
from lonegeneral.web.games.tracks.playing import attack_odds, compose, screen

__all__ = ["ROUTES", "again", "compose", "screen"]

ROUTES = [
    Route("/new/tracks", pages.new_game, methods=["GET", "POST"]),
    Route("/forces", pages.builder, methods=["GET", "POST"]),
    Route("/forces/cards", pages.line_up_cards),
    Route("/games/{game}/unit-cards", pages.game_cards),
    Route("/games/{game}/attack-odds", attack_odds),
    Route("/lab/activation", pages.lab),
]
