"""The map in plain characters, for the terminal and for Markdown."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.hexes import FACINGS, Hex, centre
from lonegeneral.rules.tanks.state import Tank

Run = tuple[str, str]
"""Some characters, and what they show: a terrain, "side0", "side1", "reach", and so on."""

ARROWS = dict(zip(FACINGS, "↑↗↘↓↙↖", strict=True))
BRACKETS = (("[", "]"), ("(", ")"))
_SIGNS = {"open": " ", "woods": "&", "ruins": "#", "hill": "^", "road": "=", "water": "~"}
KEY = "& woods  # ruins  ^ hill  = road  ~ water  @ smoke  x wreck  F flag  > exit"
_WIDE = 6


def token(battlefield: Battlefield, tank: Tank) -> str:
    """A tank on the map: its tag and facing, in its side's brackets as far as they fit."""
    left, right = BRACKETS[tank.side]
    return f"{left}{battlefield.tags[tank.name]}{ARROWS[tank.facing]}{right}"[: _WIDE - 1]


def plain_map(battlefield: Battlefield, tanks: Sequence[Tank], smoke: Collection[Hex]) -> str:
    rows = map_rows(battlefield, tanks, smoke)
    return "\n".join(["".join(text for text, _ in row).rstrip() for row in rows] + [KEY])


def map_rows(
    battlefield: Battlefield,
    tanks: Sequence[Tank],
    smoke: Collection[Hex],
    reach: Collection[Hex] = (),
) -> list[list[Run]]:
    """Each hex shows what is in it above its name. A hex in `reach` has a star by its name."""
    cells: dict[tuple[int, int], Run] = {}

    def write(row: int, column: int, runs: Iterator[Run] | Sequence[Run]) -> None:
        signs = ((sign, kind) for text, kind in runs for sign in text)
        cells.update({(row, at): sign for at, sign in enumerate(signs, column)})

    for spot in battlefield.board.terrain:
        x, y = centre(spot)
        left = x // 3 * _WIDE
        if (y, left + 1) not in cells:
            write(y, left + 1, [("_" * (_WIDE - 1), "edge")])
        terrain, contents = (
            battlefield.board.terrain[spot],
            _contents(battlefield, tanks, smoke, spot),
        )
        write(y + 1, left, [("/", "edge"), *contents, ("\\", "edge")])
        name = (f"*{spot}", "reach") if spot in reach else (f"_{spot}", "edge")
        write(y + 2, left, [("\\", "edge"), name, ("_" * (4 - len(spot)) + "/", "edge")])
        if not contents[0][0] and terrain != "open":
            write(y + 2, left + _WIDE - 1, [(_SIGNS[terrain], terrain)])
    height, width = (max(axis) + 1 for axis in zip(*cells, strict=True))
    rows = ([cells.get((y, x), (" ", "edge")) for x in range(width)] for y in range(height))
    return [
        [("".join(sign for sign, _ in run), kind) for kind, run in groupby(row, lambda c: c[1])]
        for row in rows
    ]


def _contents(
    battlefield: Battlefield, tanks: Sequence[Tank], smoke: Collection[Hex], spot: Hex
) -> list[Run]:
    """Five characters. The first is the terrain, unless a long tag moves that down by the name."""
    terrain = battlefield.board.terrain[spot]
    sign = _SIGNS[terrain]
    here = [tank for tank in tanks if tank.at == spot]
    for tank in here:
        if tank.status == "active":
            drawn = token(battlefield, tank)
            return [(sign * (5 - len(drawn)), terrain), (drawn, f"side{tank.side}")]
    marks = [("x", "wreck")] if any(tank.lost for tank in here) else []
    if spot in smoke:
        marks.append(("@", "smoke"))
    kinds = [goal.kind for goal in battlefield.goals if spot in goal.hexes]
    marks += [("F" if kind == "hold" else ">", "goal") for kind in kinds[:1]]
    if marks == [("@", "smoke")]:
        marks *= 3
    before = 2 if len(marks) == 1 else 1
    return [(sign * before, terrain), *marks, (sign * (5 - before - len(marks)), terrain)]
