"""The shapes that soldiers are made of, on a 32 by 32 grid, facing right.

A shape is a paint and a path. The paints: C is the faction's colour, D a darker shade of it, A its
accent, S steel, W wood, K ink; a small letter draws a thick line in that paint, with no fill.
"""

from lonegeneral.armies.factions import Style

Shapes = tuple[tuple[str, str], ...]


def disc(x: float, y: float, r: float) -> str:
    return f"M{x - r:g} {y:g}a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0z"


HEADS: dict[Style, Shapes] = {
    "lantern": (
        ("s", "M12.5 5a2.5 3 0 0 1 5 0"),
        ("C", "M9.5 8l3-3.5h5l3 3.5v7h-11z"),
        ("A", "M12.5 8.5h8v5h-8z"),
        ("K", "M16.4 8.5h.2v5h-.2z"),
    ),
    "moth": (
        ("A", "M14 7C10 6 8 4 8 1c4 0 6 2 6 6zM17 7c0-4 3-6 7-6-1 4-3 5-7 6z"),
        ("C", disc(15.5, 10.5, 5)),
        ("A", disc(18, 10.5, 2.7)),
        ("K", disc(18.6, 10.5, 0.8)),
    ),
    "miner": (
        ("A", "M10.5 9h9.5v3.5a3 3 0 0 1-3 3h-6.5z"),
        ("C", "M9.5 9a5.5 6 0 0 1 11 0h2.5v1.5H8V9z"),
        ("A", disc(19.5, 5.7, 2)),
        ("K", disc(17.7, 12.3, 0.5)),
    ),
    "drowned": (
        ("A", "M10.5 8h10v5.5h-1.5V16h-6v-2.5h-2.5z"),
        ("K", disc(14.7, 11, 1) + disc(18.5, 11, 1)),
        ("D", "M6.5 9L11 6.5a4.5 4.5 0 0 1 8.5-.5L24 7.5z"),
        ("c", "M9 9.5q-2 2 0 5"),
    ),
    "antler": (
        ("a", "M13 7L8.5 4.5 8 1.5M11.5 6V2M17 7l4.5-2.5.5-3M18.5 6V2"),
        ("C", "M8 14l3-6.5q4-3 8 0l2 6.5-6 2z"),
        ("A", "M14 9h5.5l2.5 4-5 2.5-3-2.5z"),
        ("K", disc(17.7, 11.3, 0.5)),
    ),
    "bell": (
        ("S", "M11 11h10l-1 6-3.5 3.5L12 17z"),
        ("A", disc(15.5, 3, 1.4) + "M8 13c3-2 1.5-9 7.5-9s4.5 7 7.5 9z"),
        ("K", "M15.5 9.3h4.5v.9h-4.5z"),
    ),
}

BACKS: dict[Style, Shapes] = {
    "lantern": (("D", "M6 14h5v9H6z"),),
    "moth": (("A", "M12 16C7 9 1 10 1.5 15c0 3 3 4.5 5 5-4 3-2 8 1 7s4.5-5 4.5-11z"),),
    "miner": (("S", "M6 16a2.2 2.2 0 0 1 4.5 0v8H6z"),),
    "drowned": (("D", "M11 15L6 20l-1 8 2.5-2 1.5 3 3-3z"),),
    "antler": (("D", "M11 15Q6 17 2.5 24l4-.5.5 3.5 5-3z"),),
    "bell": (("A", "M10 15a5 5 0 1 0 0 10z"),),
}

LEGS: Shapes = (("D", "M11 23h8.5l.5 5 2 1v1.5h-5.5L15 26l-1 4.5H9z"),)
TORSO: Shapes = (("C", "M10 16q5-3 10 0l.5 8.5h-11z"),)
CAPE: Shapes = (("A", "M12 14Q4 17 2 29l10-1z"),)
BANNER: Shapes = (("w", "M7 26V2"), ("C", "M7 2H.8l2 3.5-2 3.5H7z"))
BULK: Shapes = (
    ("D", "M7 23h17l1 5 2 1v1.5h-9L16 26l-2 4.5H5z"),
    ("C", "M4 13q11-8 23 0l-4 12H8z"),
    ("D", "M2 13.5q3-4 7 0V20H2zM23 13.5q4-4 7 0V20h-7z"),
    ("S", "M1.5 20h7.5v5.5H1.5zM23 20h7.5v5.5H23z"),
    ("A", disc(16, 19, 2.3)),
)

_HAND = ("C", disc(17, 21, 2))
_BLADE: Shapes = (("S", "M22 19l4.5-13L30 3l.3 4.5L25 20z"), ("a", "M21 18.5l6 2.5"))
_GRIP = ("C", disc(22.5, 22, 2))
GUNS: dict[Style, Shapes] = {
    "lantern": (("S", "M13 17.5h15v4H13z"), ("A", "M27 16.5h4v6h-4z"), _HAND),
    "moth": (("D", "M13 20q6-6 12-2l6 1.5-6 2q-6 4-12-1.5z"), ("A", disc(22, 19.7, 1.6))),
    "miner": (("S", "M13 17.5h12V19h6v2.5H13z"), ("A", disc(22.5, 23, 2.3)), _HAND),
    "drowned": (("w", "M9 22l17-4"), ("S", "M24 14.5l7.5 2-5.5 5z"), _HAND),
    "antler": (("s", "M24 10.5v18"), ("W", "M23 9.5q13 10 0 20 8-10 0-20z"), _GRIP),
    "bell": (("W", "M11 20l7-1v4l-7 1z"), ("A", "M17 19h9l5-3v9l-5-3h-9z"), _HAND),
}
BLADES: dict[Style, Shapes] = {
    "lantern": (("A", _BLADE[0][1]), ("s", _BLADE[1][1]), _GRIP),
    "moth": (("A", "M18 19l6-9q7 2 7 12-2-6-6-7l-4 7z"),),
    "miner": (("w", "M22 25l4-15"), ("S", "M21 8.5q7-3 10.5 6Q27 10 21 8.5z"), _GRIP),
    "drowned": (("w", "M22.5 30L26 9"), ("s", "M23 3.5V9l6 1 2-5.5M26 9l1-6.5"), _GRIP),
    "antler": (("w", "M19 30l8-19"), ("S", "M24.5 11L30 3l-.5 10z"), _GRIP),
    "bell": (("w", "M22 25l4.5-13"), ("S", "M24 5.5l7.5 2.5-2 6.5L22 12z"), _GRIP),
}

STEED: Shapes = (
    ("W", "M5 19q-4 1-4 7l4-3zM4 19q8-3 17-1l3-6 2-2 1 2 4.5 4-1 2.5-3.5-1-2 6 1.5 7h-3.5"
     "L20 26H10l-3 4.5H3.5z"),
    ("A", "M9 17.5h9v7l-4.5 1.5L9 24.5z"),
)  # fmt: skip
SPEEDER: Shapes = (
    ("A", "M5 21l-4.5 2L5 25z"),
    ("D", "M4 19h16l3-5 8.5 9-3.5 4H6z"),
    ("a", "M9 30h16"),
)
_HOUND: Shapes = (
    ("D", "M6 17Q1 14 2 8q3 5 7 6z"),
    ("C", "M4 17l5-4 1-3.5 3 2.5 2.5-4 2.5 3.5 3-1.5.5-5 3.5 4 6.5 4-1 3.5-4 .5 3 "
     "2.5-5.5 1 1.5 8 2 2h-6L19 24h-7l-3 4 1.5 2.5H4l1.5-7z"),
    ("A", disc(25, 12.3, 1.3)),
)  # fmt: skip
BEASTS: dict[Style, Shapes] = {
    "lantern": _HOUND,
    "miner": _HOUND,
    "antler": (("a", "M23 9l-4-4-.5-3.5M21.5 7l2-5M25 9l4-4V2"), *_HOUND),
    "bell": _HOUND,
    "moth": (
        ("d", "M13 23l-3 7M17 24v6M21 23l4 7"),
        ("A", "M19 17C17 3 8 0 2 3c-1 6 2 10 7 12zM26 14c-2-4-1-8 3-10 1 4 0 7-3 10z"),
        ("D", disc(9, 8, 2.4)),
        ("C", "M1 23q7-10 21-7v8Q10 28 1 23z" + disc(25.5, 18.5, 5)),
        ("A", disc(27.3, 18, 2.2)),
    ),
    "drowned": (
        ("d", "M8 22l-5 3v5M12 24l-3 6M20 24l3 6M24 22l5 3v5M8 18l-3-6M24 18l3-6"),
        ("C", "M4 22a12 9 0 0 1 24 0q-12 7-24 0z"),
        (
            "C",
            "M5 13C0 11 0 4 3 2l2 6 3-5c3 4 1 9-3 10zM27 13c5-2 5-9 2-11l-2 6-3-5c-3 4-1 9 3 10z",
        ),
        ("A", disc(13.5, 13, 2.2) + disc(19.5, 13, 2.2)),
        ("K", disc(14, 13, 0.5) + disc(20, 13, 0.5)),
    ),
}

TANK: Shapes = (
    ("S", "M19 11h12v3H19zM4 9h3v8H4z"),
    ("C", "M9 16l1.5-7.5H19l2.5 7.5z"),
    ("C", "M2 16h23l5.5 7H1.5z"),
    ("D", "M5 22.5h22a4 4 0 0 1 0 8H5a4 4 0 0 1 0-8z"),
    ("A", "".join(disc(x, 26.5, 2) for x in (6, 12.7, 19.3, 26)) + "M12.5 11h4v2.5h-4z"),
)
WAGON: Shapes = (
    ("w", "M9 14V2"),
    ("A", "M9 2h10l-3 3 3 3H9z"),
    ("S", "M24 17l7.5 2.5L24 22z"),
    ("C", "M2 11h4v3h4v-3h4v3h4v-3h4l3 13H2z"),
    ("W", disc(7, 26, 4.5) + disc(20, 26, 4.5)),
    ("A", disc(7, 26, 1.4) + disc(20, 26, 1.4)),
)
CANNON: Shapes = (
    ("D", "M13 20l4 4-12 6.5H1z"),
    ("C", "M6 16L24 7l3-4 4.5 10-5-.5L10 23a4 4 0 0 1-4-7z"),
    ("a", "M22 9l2 4"),
    ("D", disc(16, 24, 6.5)),
    ("A", disc(16, 24, 2.6)),
)

GRAVE: Shapes = (
    ("S", "M8.5 29V18a7.5 7.5 0 0 1 15 0v11z"),
    ("K", "M15.6 15h.8v3h3v.8h-3V25h-.8v-6.2h-3V18h3z"),
    ("D", "M4 30.5q12-6 24 0z"),
)
WRECK: Shapes = (
    ("S", "M13 18c-6-2-4-8 0-8-1-6 7-9 9-4 6 1 3 8-2 7 1 3-2 5-7 5z"),
    ("D", "M2 30.5l2-9 6 1 3-4 5 4.5 4-2.5 8 10z"),
    ("s", "M11 24l8 5M19 24l-8 5"),
)

EMBLEMS: dict[Style, Shapes] = {
    "lantern": (
        ("a", "M13.5 9a2.5 3 0 0 1 5 0M7 13l1.5 1M25 13l-1.5 1M7 19h1.5M25 19h-1.5"),
        ("A", "M11 12l2.5-3h5l2.5 3-1 11h-8zM11 23h10v2H11z"),
        ("D", "M16 13q4 5 0 8-4-3 0-8z"),
    ),
    "moth": (
        ("A", "M16 14Q10 7 5 10q0 6 6 8-4 5 0 7 4-1 5-6 1 5 5 6 4-2 0-7 6-2 6-8-5-3-11 4z"),
        ("D", disc(10, 13, 1.5) + disc(22, 13, 1.5) + "M16 10q3 6 0 14-3-8 0-14z"),
        ("a", "M15 9l-2-3M17 9l2-3"),
    ),
    "miner": (
        ("a", "M9 24L21 11M23 24L11 11"),
        ("A", "M16 7q9 0 10 10-4-7-10-10zM6 12.5l6-6L15 10l-5.5 6z"),
    ),
    "drowned": (
        ("A", "M9.5 18L8 9l4.5 3.5L16 6l3.5 6.5L24 9l-1.5 9z"),
        ("a", "M7 21q2.2-2.5 4.5 0t4.5 0 4.5 0 4.5 0M11.5 25q2.2 2 4.5 0t4.5 0"),
    ),
    "antler": (
        ("a", "M14 16L8 12 7.5 8M11.5 14V7.5M18 16l6-4 .5-4M20.5 14V7.5"),
        ("A", "M9 16.5l7-1.5 7 1.5-3.5 2.5-2 7h-3l-2-7z"),
    ),
    "bell": (
        ("A", disc(16, 23.5, 2) + disc(16, 6.5, 1.5)),
        ("A", "M7.5 22.5c4-3 1.5-14.5 8.5-14.5s4.5 11.5 8.5 14.5z"),
        ("D", "M10.5 18h11v1h-11z"),
    ),
}
SHIELD = "M3 2h26v15q0 10-13 14Q3 27 3 17z"
ROUNDEL = "M16 1l13 7.5v15L16 31 3 23.5v-15z"
