"""The orders, what each does to an exchange, and the manners in which commanders give them.

Manual: battle.md, "Orders".
"""

from typing import Literal

OrderName = Literal["seize", "draw", "pin", "mark", "ground", "all-out", "bring", "withdraw"]
Manner = Literal["steady", "aggressive", "defensive", "rash", "idle"]
Policy = Literal["best", "random"]
CARE = 0.3
"""The chance of winning that the built-in player would give for the lives of its whole army."""
