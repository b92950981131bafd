"""Deck and Pool in words."""

from lonegeneral.story.pool.teller import PoolTeller

__all__ = ["PoolTeller"]
