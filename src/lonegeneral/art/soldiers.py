"""Soldiers and emblems, drawn in a faction's look. A fate shows in shape, never colour alone."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, get_args

from markupsafe import Markup, escape

from lonegeneral.armies.factions import Look
from lonegeneral.armies.heroes import is_hero
from lonegeneral.armies.kinds import Kind
from lonegeneral.armies.model import Unit
from lonegeneral.art import figures
from lonegeneral.art.figures import Shapes, disc

Silhouette = Literal[
    "trooper", "fighter", "hero", "rider", "brute", "beast", "vehicle", "artillery"
]
SILHOUETTES: tuple[Silhouette, ...] = get_args(Silhouette)
FATES = ("unhurt", "wounded", "down", "shaken", "injured", "dead", "left")

_INK = "#201b26"
_PEN = f'stroke="{_INK}" stroke-linejoin="round" stroke-linecap="round"'
_PAINTS = {
    "S": "#c5cad3", "W": "#a9784b", "K": _INK, "R": "#d92d3a", "P": "#fff", "Y": "#ffd43b",
    "G": "#8fd14f",
}  # fmt: skip
_FUTURE_STYLES = ("lantern", "moth", "miner")
_MACHINES = ("vehicle", "artillery")
_JAWS = re.compile(r"\b(fangs?|bites?|jaws?|maws?|mandibles)\b", re.IGNORECASE)
_POSES = {
    "shaken": 'transform="translate(0 3)rotate(-9 16 30)scale(.9)"',
    "injured": 'transform="translate(-3 7)rotate(16 16 24)scale(.78)"',
    "left": 'transform="translate(0 6)scale(.8)" opacity=".5"',
    "down": 'transform="translate(2 35)rotate(-90)scale(.85)" opacity=".7"',
}
_OVERTURNED = 'transform="translate(3 33)scale(.8 -.7)" opacity=".7"'
_BADGES: dict[str, Shapes] = {
    "wounded": (("R", "M5.5 1q9 11 0 11t0-11z"),),
    "shaken": (("Y", "M27 1l-7 8.5h4L22 16l9-9.5h-4.5L30 1z"),),
    "injured": (
        ("P", disc(24, 8, 7)),
        ("R", "M22.3 3h3.4v3.3H29v3.4h-3.3V13h-3.4V9.7H19V6.3h3.3z"),
    ),
    "left": (("w", "M21 30V3"), ("P", "M21 3q3-2 5 0t5 0v9q-3 2-5 0t-5 0z")),
}
_CRACK: Shapes = (("p", "M7 1.5L3.5 5l4 2.5L4 12"),)
_OWN_BADGES: dict[tuple[Kind, str], Shapes] = {
    ("machine", "wounded"): (("Y", "M6 .5l1.3 4L11.5 6 7.3 7.5 6 11.5l-1.3-4L.5 6l4.2-1.5z"),),
    ("machine", "injured"): (
        ("P", disc(24, 8, 7)),
        ("r", "M20.5 11.5l4-4M25 4q-2.5 2-.5 3.5T28 7"),
    ),
    ("swarm", "wounded"): (("G", _BADGES["wounded"][0][1]),),
    ("swarm", "injured"): (("G", disc(24, 8, 7)), ("p", "M25.5 3.5L22 7l4 2-3.5 3.5")),
    ("undead", "wounded"): _CRACK,
    ("undead", "injured"): (("P", disc(24, 8, 7)), ("r", "M25.5 3.5L22 7l4 2-3.5 3.5")),
}
"""For the kinds that have no blood to shed, or no use for a surgeon."""


def silhouette_of(unit: Unit) -> Silhouette:
    """What a unit most looks like, going by its rules and weapons."""
    rules = {rule.name for rule in unit.rules}
    shots = sum(weapon.count * weapon.attacks for weapon in unit.weapons if weapon.range)
    blows = sum(weapon.count * weapon.attacks for weapon in unit.weapons if not weapon.range)
    reach = max((weapon.range for weapon in unit.weapons), default=0)
    if is_hero(unit):
        return "hero"
    if unit.size == 1 and reach > 24 and rules & {"Artillery", "Immobile", "Slow"}:
        return "artillery"
    if unit.tough >= 6:
        if "Transport" in rules or shots > blows * 2:
            return "vehicle"
        return "brute" if shots and not rules & {"Flying", "Fast"} else "beast"
    if not shots and any(_JAWS.search(weapon.name) for weapon in unit.weapons):
        return "beast"
    if unit.tough > 1:
        return "rider" if rules & {"Fast", "Flying", "Impact"} else "brute"
    return "trooper" if shots * 2 > blows else "fighter"


def sprites(*looks: Look) -> Markup:
    """The drawings that `figure` points at. Put it on a page once."""
    badges = "".join(
        f'<g id="fate-{kind}-{fate}" {_PEN}>{_badge(kind, fate)}</g>'
        for kind in dict.fromkeys(look.kind for look in looks)
        for fate in _BADGES
    )
    drawings = "".join(
        f'<g id="{_name(look, shape)}" {_PEN}>{_drawing(look, shape)}</g>'
        for look in dict.fromkeys(looks)
        for shape in (*SILHOUETTES, "grave", "wreck")
    )
    return Markup(
        '<svg class="sprites" width="0" height="0" display="block" aria-hidden="true">'
        f"<defs>{badges}{drawings}</defs></svg>"
    )


def figure(
    look: Look,
    silhouette: Silhouette,
    fate: str = "unhurt",
    *,
    label: str = "",
    size: int = 24,
    flip: bool = False,
) -> Markup:
    """One soldier in a few bytes, on a page that holds `sprites` for this look."""
    drawing = _pointers(look, silhouette, fate)
    if flip:
        drawing = f'<g transform="matrix(-1 0 0 1 32 0)">{drawing}</g>'
    return _svg("figure", drawing, label, size)


def portrait(
    look: Look, silhouette: Silhouette, fate: str = "unhurt", *, label: str = "", size: int = 48
) -> Markup:
    """One soldier, needing nothing else on the page."""
    shape, pose = _posed(look, silhouette, fate)
    drawing = f"<g {_PEN}><g {pose}>{_drawing(look, shape)}</g>{_badge(look.kind, fate)}</g>"
    return _svg("portrait", drawing, label, size)


def ranks(look: Look, soldiers: Sequence[tuple[Silhouette, str, str]], per_row: int = 20) -> Markup:
    """Many soldiers, each a silhouette, a fate and a label, as one picture that stands alone."""
    rows = max(1, -(-len(soldiers) // per_row))
    width, height = 32 * max(1, min(per_row, len(soldiers))), 34 * rows
    placed = "".join(
        f'<g transform="translate({32 * (at % per_row)} {34 * (at // per_row)})">'
        f"<title>{escape(label)}</title>{_pointers(look, silhouette, fate)}</g>"
        for at, (silhouette, fate, label) in enumerate(soldiers)
    )
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="soldiers" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" role="img" aria-label="{len(soldiers)} in the ranks">'
        f"{sprites(look)}{placed}</svg>"
    )


def emblem(look: Look, size: int = 48, label: str = "") -> Markup:
    """The faction's badge."""
    field = figures.ROUNDEL if _is_future(look) else figures.SHIELD
    drawing = _paint(look, (("C", field), *figures.EMBLEMS[look.style]))
    return _svg("emblem", f'<g {_PEN} stroke-width=".7">{drawing}</g>', label, size)


def _svg(role: str, drawing: str, label: str, size: int) -> Markup:
    named = f'role="img"><title>{escape(label)}</title>' if label else 'aria-hidden="true">'
    box = f'viewBox="0 0 32 32" width="{size:d}" height="{size:d}"'
    return Markup(f'<svg class="{role}" {box} {named}{drawing}</svg>')


def _name(look: Look, shape: str) -> str:
    sort = f"{look.kind[0]}{_is_future(look):d}"
    return f"{look.style}{look.colour[1:]}{look.accent[1:]}{sort}-{shape}"


def _is_future(look: Look) -> bool:
    return look.genre == "future" or look.style in _FUTURE_STYLES


def _posed(look: Look, silhouette: Silhouette, fate: str) -> tuple[str, str]:
    """Which drawing shows this fate, and the attributes that pose it."""
    if fate == "dead":
        return "wreck" if silhouette in _MACHINES and look.style != "swarm" else "grave", ""
    if fate == "down" and silhouette in (*_MACHINES, "beast"):
        return silhouette, _OVERTURNED
    return silhouette, _POSES.get(fate, "")


def _pointers(look: Look, silhouette: Silhouette, fate: str) -> str:
    shape, pose = _posed(look, silhouette, fate)
    badge = f'<use href="#fate-{look.kind}-{fate}"/>' if fate in _BADGES else ""
    return f'<use href="#{_name(look, shape)}" {pose}/>{badge}'


def _badge(kind: Kind, fate: str) -> str:
    return _strokes(_PAINTS, _OWN_BADGES.get((kind, fate)) or _BADGES.get(fate, ()))


@lru_cache(maxsize=256)
def _drawing(look: Look, shape: str) -> str:
    style = look.style
    future = _is_future(look)
    if style == "swarm" and shape in ("rider", *_MACHINES):  # it grows what others build
        shape = "beast"
    gun = figures.GUNS[style] if future else figures.BOWS.get(style, figures.GUNS[style])
    head, back, blade = figures.HEADS[style], figures.BACKS[style], figures.BLADES[style]
    standing = figures.BODIES.get(style, figures.LEGS + figures.TORSO) + head
    if shape == "rider":
        mount = figures.SPEEDER if future else figures.STEED
        seated = _paint(look, back + figures.TORSO + head)
        return f'{_paint(look, mount)}<g transform="translate(1.5)scale(.78)">{seated}</g>'
    if shape == "brute":
        small_head = f'<g transform="translate(3.7)scale(.85)">{_paint(look, head)}</g>'
        return _paint(look, figures.BULK) + small_head
    whole = {
        "trooper": back + standing + gun,
        "fighter": back + standing + blade,
        "hero": figures.BANNER + figures.CAPE + standing + blade,
        "beast": figures.BEASTS[style],
        "vehicle": figures.TANK if future else figures.WAGON,
        "artillery": figures.CANNON,
        "grave": figures.REMAINS[look.kind],
        "wreck": figures.WRECK,
    }
    return _paint(look, whole[shape])


def _paint(look: Look, shapes: Shapes) -> str:
    shade = "".join(f"{int(part * 0.68):02x}" for part in bytes.fromhex(look.colour[1:]))
    return _strokes({**_PAINTS, "C": look.colour, "D": f"#{shade}", "A": look.accent}, shapes)


def _strokes(paints: dict[str, str], shapes: Shapes) -> str:
    drawn = []
    for paint, path in shapes:
        colour = paints[paint.upper()]
        if paint.isupper():
            drawn.append(f'<path d="{path}" fill="{colour}"/>')
        else:
            drawn.append(f'<path d="{path}" fill="none" stroke-width="2.8"/>')
            drawn.append(f'<path d="{path}" fill="none" stroke-width="1.5" stroke="{colour}"/>')
    return "".join(drawn)
