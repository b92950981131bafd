"""A small saved game, for tests of what all games share."""

from lonegeneral.play import pool
from lonegeneral.play.session import Session


def pool_game(store, name="raid", seed=6, **switches):
    return Session.create(store, "pool", name, pool.setup(goal=30), seed, **switches)
