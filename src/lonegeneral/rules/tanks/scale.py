"""How long a hex is on the player's table.

Manual: tanks.md, "With miniatures".
"""

import re
from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, quote

Unit = Literal["in", "cm"]
LIMITS: dict[Unit, tuple[float, float]] = {"in": (0.5, 12), "cm": (1, 30)}
_TYPED = re.compile(r'([0-9]{0,4}[.,]?[0-9]{1,2}) ?(in|inch|inches|"|″|cm|centimet(?:re|er)s?)')


@dataclass(frozen=True)
class Scale:
    """The `length` that stands for one hex."""

    length: float = 3.0
    unit: Unit = "in"

    def __post_init__(self) -> None:
        low, high = LIMITS[self.unit]
        if not low <= self.length <= high:
            raise InputError(
                f"The scale is {self.length:g} {self.unit} a hex. "
                f"Use {low:g} to {high:g} {self.unit}."
            )

    def of(self, hexes: float) -> str:
        """So many hexes on the tape: "12 in"."""
        return f"{round(hexes * self.length, 2):g} {self.unit}"


def read_scale(typed: str) -> Scale:
    """A length and its unit: "3in", "7.5 cm"."""
    found = _TYPED.fullmatch(fold(typed))
    if not found:
        raise InputError(
            f"{quote(typed)} is not a scale. Give the length of one hex, such as 3in or 7.5cm."
        )
    return Scale(float(found[1].replace(",", ".")), "cm" if found[2][0] == "c" else "in")
