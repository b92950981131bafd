"""How sure a simulated figure is."""

import math

_Z95 = 1.959964


def wilson(chance: float, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a chance that was seen over so many games."""
    slack = _Z95**2 / games
    middle = (chance + slack / 2) / (1 + slack)
    reach = math.sqrt(slack * chance * (1 - chance) + slack**2 / 4) / (1 + slack)
    return max(0.0, min(chance, middle - reach)), min(1.0, max(chance, middle + reach))
