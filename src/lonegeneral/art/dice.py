"""Dice."""

from functools import cache

from markupsafe import Markup

from lonegeneral.art.svg import picture, tag

# The body and the pips.
COLOURS = {
    "white": ("#fffdf6", "#1a1a20"),
    "orange": ("#f5a142", "#1a1a20"),
    "green": ("#1d7446", "#ffffff"),
    "gold": ("#f4cf5d", "#1a1a20"),
    "red": ("#a9262b", "#ffffff"),
    "blue": ("#23558f", "#ffffff"),
}
_SPOTS = ("4", "26", "246", "0268", "02468", "023568")  # cells of a three by three grid


@cache
def die_svg(face: int, sides: int = 6, colour: str = "white", struck: bool = False) -> Markup:
    """A d6 with pips, or any other die with a number. `struck` crosses it out."""
    body, ink = COLOURS[colour]
    edge = {"fill": body, "stroke": "#77715f", "stroke_width": 1.2, "stroke_linejoin": "round"}
    if sides == 6:
        parts = [tag("rect", x=2, y=2, width=36, height=36, rx=8, **edge)]
        cells = (divmod(int(cell), 3) for cell in _SPOTS[face - 1])
        parts += [tag("circle", cx=11 + 9 * x, cy=11 + 9 * y, r=3.4, fill=ink) for y, x in cells]
    else:
        font = {"font_size": 17, "font_weight": 700, "font_family": "sans-serif"}
        parts = [
            tag("path", d="M20 1L39 17V25L20 39L1 25V17Z", **edge),
            tag("text", str(face), x=20, y=27, fill=ink, text_anchor="middle", **font),
        ]
    label = f"d{sides} showing {face}"
    if struck:
        cross = tag("path", d="M3 3L37 37M37 3L3 37", stroke="#e0382f", stroke_width=3.5)
        parts, label = [tag("g", *parts, opacity=0.5), cross], f"{label}, discarded"
    return picture(40, 40, label, *parts, css="die")
