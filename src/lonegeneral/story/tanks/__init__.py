"""The words of the tank battle."""

from lonegeneral.story.tanks.teller import TanksTeller

__all__ = ["TanksTeller"]
