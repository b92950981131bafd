"""A small saved game, for tests of what all games share."""

import sqlite3
from contextlib import closing

from lonegeneral.play import pool
from lonegeneral.play.session import Session


def pool_game(store, name="raid", seed=6, **switches):
    return Session.create(store, "pool", name, pool.setup(goal=30), seed, **switches)


def sql(store, statement, *values):
    """Change the save file behind the app's back."""
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()
