"""Setting up a game of Deck and Pool."""

from lonegeneral.pool.state import PoolSetup


def setup(goal: int | None = None) -> PoolSetup:
    """A game to `goal` successes or, with none, until the player says the objective is done."""
    return PoolSetup(goal)
