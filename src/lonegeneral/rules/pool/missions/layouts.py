"""The shapes of a generated mission's table. Each fits two and a half feet by two.

Manual: pool.md, "Generated missions".
"""

from lonegeneral.engine.dice import Stream

ROLES = ("start", "first", "second", "flank", "exit")
"""Every table has a path from the start through the first and second zones to the exit."""
TABLE = (30, 24)
Spot = tuple[int, int, tuple[str, ...]]
_ROUTE = {"start": ("first",), "first": ("second",), "second": ("exit",), "exit": ()}
_LAYOUTS = (
    (((4, 18), (9, 6), (21, 6), (15, 18), (26, 18)), ("first", "second")),
    (((4, 18), (9, 6), (15, 18), (21, 6), (26, 18)), ("first", "second")),
    (((4, 18), (15, 18), (21, 6), (9, 6), (26, 18)), ("start", "second")),
    (((4, 6), (4, 18), (15, 12), (26, 6), (26, 18)), ("second", "exit")),
    (((4, 18), (15, 18), (15, 6), (4, 6), (26, 12)), ("start", "second")),
    (((4, 12), (15, 6), (15, 18), (26, 6), (26, 18)), ("first", "exit")),
)
"""Where each of the roles is, and what the flank joins."""


def lay_out(stream: Stream) -> dict[str, Spot]:
    """Each role's x and y, and the roles that it joins: a layout, flipped and nudged."""
    spots, flank = stream.pick(_LAYOUTS)
    across, down = stream.below(2), stream.below(2)
    laid = {}
    for role, (x, y) in zip(ROLES, spots, strict=True):
        y += stream.below(2)
        laid[role] = (
            TABLE[0] - x if across else x,
            TABLE[1] - y if down else y,
            _ROUTE.get(role, flank),
        )
    return laid
