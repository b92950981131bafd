"""Skirmishes: a map from a seed, the same from either end, and two platoons on it.

Manual: tanks.md, "Tanks", "Terrain and sight".
"""

from dataclasses import replace
from itertools import count

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.text import fold, shortened
from lonegeneral.rules.tanks.board import NO_HEX, Board
from lonegeneral.rules.tanks.hexes import Facing, Hex, centre, distance, hex_at
from lonegeneral.rules.tanks.platoons import LONGEST_NAME, Member, Platoon
from lonegeneral.rules.tanks.scenario import Force, Goal, Scenario

COLUMNS, ROWS = 9, 11
MIDDLE = "E6"
LINE_UP = ("E11", "C11", "G11", "D10", "F10", "B10", "H10", "E10")
"""Where the first side's tanks start, in order."""
ROADS = (
    (),
    ("E6", "E7", "E8", "E9", "E10", "E11"),
    ("E6", "D6", "C7", "B7", "A8"),
    ("E6", "E7", "F7", "G8", "G9", "G10", "G11"),
)
Features = tuple[tuple[str, int], ...]
FEATURES: Features = (("w", 3), ("w", 2), ("r", 2), ("h", 1), ("h", 1), ("~", 2))
"""The patches in each half: sign and size. Woods and ruins make about 15% of the map."""
MIXES = (
    ("Medium", "Medium", "Medium", "Medium"),
    ("Heavy", "Medium", "Light", "Light"),
    ("Medium", "Medium", "Destroyer", "Light"),
    ("Heavy", "Destroyer", "Medium", "Light"),
    ("Medium", "Light", "Light", "Destroyer", "Light"),
)
SIDES = ("Amber", "Cobalt")
NAMES = (
    ("Anvil", "Brick", "Cinder", "Dagger", "Ember", "Flint", "Grit", "Hammer"),
    ("Kestrel", "Lynx", "Mako", "Narwhal", "Osprey", "Pike", "Raven", "Shrike"),
)


def mirrored(spot: Hex) -> Hex:
    """The hex that this one becomes when the map is turned round."""
    (x, y), (mid_x, mid_y) = centre(spot), centre(MIDDLE)
    return hex_at((2 * mid_x - x) // 3, (2 * mid_y - y) // 2)


def skirmish(seed: int, platoons: tuple[Platoon, ...] = (), more: Features = ()) -> Scenario:
    """With no platoons given, both sides get the same one. A lone platoon meets its double.

    The map has `more` patches of terrain than usual.
    """
    stream = Stream((seed, "skirmish"))
    drawing = _fair_map(stream, FEATURES + more)
    mix = stream.pick(MIXES)
    goal = stream.pick((Goal(), Goal(), Goal("hold", (MIDDLE,), 4)))
    ours = platoons[0] if platoons else _named(0, tuple(Member("Tank", kind) for kind in mix))
    theirs = platoons[1] if platoons[1:] else _named(1, ours.tank, ours)
    forces = _deploy(ours, 0, goal), _deploy(_with_own_names(theirs, ours), 1, goal)
    briefing = "Two patrols meet on ground that favours neither."
    return Scenario("Skirmish", drawing, forces, briefing, turns=14)


def _named(side: int, tanks: tuple[Member, ...], like: Platoon | None = None) -> Platoon:
    members = tuple(replace(m, name=name) for m, name in zip(tanks, NAMES[side], strict=False))
    return replace(like, name=SIDES[side], tank=members) if like else Platoon(SIDES[side], members)


def _with_own_names(platoon: Platoon, other: Platoon) -> Platoon:
    """The platoon with a number after each name that the other one uses too."""
    theirs = {fold(member.name) for member in other.tank}
    taken = theirs | {fold(member.name) for member in platoon.tank}

    def fresh(name: str, clashes: set[str], avoid: set[str]) -> str:
        if fold(name) not in clashes:
            return name
        numbered = (f"{shortened(name, LONGEST_NAME - 3)} {number}" for number in count(2))
        found = next(new for new in numbered if fold(new) not in avoid)
        avoid.add(fold(found))
        return found

    members = tuple(replace(m, name=fresh(m.name, theirs, taken)) for m in platoon.tank)
    name = fresh(platoon.name, {fold(other.name)}, {fold(other.name)})
    return replace(platoon, name=name, tank=members)


def _deploy(platoon: Platoon, side: int, goal: Goal) -> Force:
    facing: Facing = "S" if side else "N"
    members = tuple(
        Member(member.name, member.design, member.quality, mirrored(spot) if side else spot, facing)
        for member, spot in zip(platoon.tank, LINE_UP, strict=False)
    )
    command = (platoon.gear, platoon.leader, platoon.aggressiveness)
    return Force(platoon.name, members, *command, platoon.design, goal)


def _fair_map(stream: Stream, features: Features) -> str:
    """Maps are drawn until one can be driven all over, and screens most of the line-ups."""
    while True:
        drawing = _drawing(_terrain(stream, features))
        board = Board(drawing)
        dry = [spot for spot in board.terrain if board.passable(spot)]
        if len(board.drive_lengths(LINE_UP[:1])) == len(dry):
            lanes = sum(board.sees(a, mirrored(b)) for a in LINE_UP[:4] for b in LINE_UP[:4])
            if lanes <= 6:
                return drawing


def _terrain(stream: Stream, features: Features) -> dict[Hex, str]:
    hexes = [hex_at(c, r) for r in range(ROWS) for c in range(COLUMNS) if r + c % 2 < ROWS]
    signs = dict.fromkeys(hexes, ".")
    for spot in stream.pick(ROADS):
        signs[spot] = signs[mirrored(spot)] = "="
    reserved = {MIDDLE, *LINE_UP, *map(mirrored, LINE_UP)}
    for sign, size in features:
        patch: list[Hex] = []
        for _ in range(size):
            free = [spot for spot in hexes if signs[spot] == "." and spot not in reserved]
            near = [spot for spot in free if any(distance(spot, part) == 1 for part in patch)]
            inland = [spot for spot in free if 3 <= centre(spot)[1] <= 2 * ROWS - 5]
            patch.append(stream.pick(near or inland))
            signs[patch[-1]] = signs[mirrored(patch[-1])] = sign
    return signs


def _drawing(signs: dict[Hex, str]) -> str:
    rows = ([signs.get(hex_at(c, r), NO_HEX) for c in range(COLUMNS)] for r in range(ROWS))
    return "\n".join(" ".join(row) for row in rows)
