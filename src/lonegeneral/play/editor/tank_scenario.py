"""The outline of a tank scenario, and what is done on its map."""

from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from lonegeneral.codec import dump
from lonegeneral.content.tanks import check_name, load_scenarios
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import capital, clean_text, fold, numbered
from lonegeneral.play import tanks
from lonegeneral.play.editor.changes import Answers
from lonegeneral.play.editor.outline import (
    Entry,
    Field,
    Option,
    Outline,
    Part,
    Tables,
    all_of,
    labelled,
    named,
)
from lonegeneral.rules.tanks.board import Board, board_of
from lonegeneral.rules.tanks.hexes import FACINGS, Hex, distance
from lonegeneral.rules.tanks.platoons import CREWS, LIMITS, STANDARD, Design, Member, Platoon
from lonegeneral.rules.tanks.scenario import GOAL_KEYS, Force, Goal, Lesson, Moment, Scenario
from lonegeneral.rules.tracks.track import Gear, Leader
from lonegeneral.saves.store import Store
from lonegeneral.story.tanks import words

_GOALS = {
    "destroy": "Break the enemy",
    "hold": "Hold flags, to score points",
    "escape": "Get tanks out through exits",
    "rescue": "Bring one tank to an exit",
    "hunt": "Knock out one enemy tank",
    "delay": "Hold out until the last turn",
}
_COMPASS = ("North", "North-east", "South-east", "South", "South-west", "North-west")
_STATS = {
    "move": "Move",
    "gun": "Gun",
    "front": "Front armour",
    "side": "Side armour",
    "rear": "Rear armour",
}


def _starters(store: Store) -> dict[str, Tables]:
    def side(name: str, names: Sequence[str], row: int) -> Tables:
        placed = zip(names, "ECG", strict=True)
        return {"name": name, "tank": [{"name": tank, "at": f"{x}{row}"} for tank, x in placed]}

    sides = [
        side("Amber", ("Anvil", "Brick", "Cinder"), 9),
        side("Cobalt", ("Kestrel", "Lynx", "Mako"), 1),
    ]
    return {
        "An empty field, with three tanks a side": {"map": ". . . . . . . . .\n" * 9, "side": sides}
    }


def board_in(root: Entry) -> Board | None:
    with suppress(InputError):
        return board_of(str(root["map"]))
    return None


def all_tanks(entry: Entry) -> list[Entry]:
    return [tank for side in entry.root.children("side") for tank in side.children("tank")]


def marked_goals(root: Entry) -> list[Entry]:
    """Those that have flags or exits."""
    goals = (side.children("goal")[0] for side in root.children("side"))
    return [goal for goal in goals if "hexes" in GOAL_KEYS.get(goal["kind"], ())]


def key_on_map(entry: Entry) -> str:
    """What the map's form calls the hex of a tank, or the hexes of a goal."""
    return "-".join(map(str, entry.place))


def paint(root: Entry, answers: Answers) -> None:
    """Take the map's form: the terrain, and where the tanks, flags and exits are."""
    drawing = clean_text("".join(answers.get("map", ())), "the map")
    if drawing != str(root["map"]).strip():
        root.table["map"] = f"{drawing}\n"
    for entry in (*all_tanks(root), *marked_goals(root)):
        for text in answers.get(key_on_map(entry), ()):
            hexes = clean_text(text, "a hex").upper().split()
            entry.table.update({"hexes": hexes} if entry.part is GOAL else {"at": "".join(hexes)})


def bring_platoon(side: Entry, platoon: Platoon) -> None:
    """A workshop platoon takes a side's place, and its tanks the hexes of that side's."""
    hexes = [tank["at"] for tank in side.children("tank") if tank["at"]]
    tables, was = dump(platoon.with_designs()), side.name
    names = {
        fold(other.name) for other in side.root.children("side") if other.table is not side.table
    }
    side.table.update({key: tables[key] for key in ("gear", "leader", "aggressiveness")})
    side.table.update(
        name=numbered(platoon.name, lambda name: fold(name) in names),
        design=[own for own in tables["design"] if own not in dump(STANDARD)],
        tank=[],
    )
    if fold(side.root["first"]) == fold(was):
        side.root.table["first"] = side.name
    for member in platoon.tank:
        name = numbered(member.name, lambda n: fold(n) in {fold(t.name) for t in all_tanks(side)})
        spot = hexes.pop(0) if hexes else _free_hex(side)
        side.table["tank"].append(
            {"name": name, "design": member.design, "quality": member.quality, "at": spot}
        )


def _free_hex(side: Entry) -> Hex:
    """The nearest to the side's leader."""
    board, taken = board_in(side.root), {tank["at"].upper() for tank in all_tanks(side)}
    if board is None:
        return ""
    free = [spot for spot in board.terrain if board.passable(spot) and spot not in taken]
    near = [tank["at"] for tank in side.children("tank") if tank["at"] in board.terrain]
    return min(free, key=lambda spot: distance(spot, near[0]) if near else 0, default="")


def _designs(entry: Entry) -> list[Option]:
    return [(design.name, design.name) for design in tanks.designs(entry.store)]


def _copy_designs(root: Entry) -> None:
    """A scenario holds its own copy of any workshop design that it uses."""
    workshop = tanks.design_shelf(root.store).all().values()
    for side in root.children("side"):
        used = {fold(str(tank["design"])) for tank in side.children("tank")}
        lacking = used - {fold(design.name) for design in side.children("design")}
        for design in (design for design in workshop if fold(design.name) in lacking):
            side.table.setdefault("design", []).append(dump(design))


def _side_text(entry: Entry) -> str:
    force = entry.loaded()
    return f"{force.price} points. {capital(force.gear)} gear, {force.leader} leader"


def _tank_text(entry: Entry) -> str:
    member = entry.loaded()
    facts = [member.design, f"{CREWS[member.quality]} crew", f"at {member.at or 'no hex'}"]
    marks = {
        "leads": entry.place[-1] == 0,
        "in reserve": member.reserve,
        "crippled": member.crippled,
    }
    return ", ".join([*facts, *(mark for mark, is_so in marks.items() if is_so)])


def _goals_for(goal: Entry, tank: str) -> list[str]:
    is_ours = any(fold(own.name) == fold(tank) for own in goal.owner.children("tank"))
    return ["rescue" if is_ours else "hunt"]


def _for_goals_with(key: str) -> tuple[str, list[str]]:
    return "kind", [kind for kind, keys in GOAL_KEYS.items() if key in keys]


TANKS = Part(
    "tank", "Tanks", Member, noun="tank", ordered=True,
    about="The leader rides in the first. Move them about on the map.",
    sentence=_tank_text,
    fresh=lambda side: {"at": _free_hex(side)},
    rivals=all_tanks,
    fields=[
        Field("name", "Name", hint="Its initial marks it on the map."),
        Field("design", "Design", "choice", options=_designs, narrow=True,
              refers=lambda tank: tank.owner.children("design")),
        Field("quality", "Crew", "choice", narrow=True,
              options=labelled({n: f"{capital(crew)} ({n}+)" for n, crew in CREWS.items()})),
        Field("at", "Hex", hint="Such as C4.", narrow=True),
        Field("facing", "Facing", "choice", narrow=True,
              options=labelled({None: "The enemy", **dict(zip(FACINGS, _COMPASS, strict=True))})),
        Field("reserve", "In reserve", "flag", "It arrives on the first Joker."),
        Field("crippled", "Crippled", "flag", "It cannot move until a friend repairs it."),
    ],
)  # fmt: skip
GOAL = Part(
    "goal", "Goal", Goal,
    about="Either side also wins by bringing the other under half strength.",
    sentence=lambda goal: words.goal_words(goal.owner.loaded(), goal.root["turns"]),
    fields=[
        Field("kind", "To win", "choice", options=labelled(_GOALS)),
        Field("hexes", "Flags or exits", "hexes", "Such as C4, E5. Or save, and tap the map.",
              when=_for_goals_with("hexes")),
        Field("count", "How many", "number", "Points to score, or tanks to get out.",
              when=_for_goals_with("count")),
        Field("tank", "Which tank", "choice", refers=all_tanks, when=_for_goals_with("tank"),
              fits=("kind", _goals_for)),
    ],
)  # fmt: skip
DESIGNS = Part(
    "design", "Designs", Design, noun="design",
    about="This side’s own kinds of tank. One from your workshop is copied here when it is used.",
    sentence=lambda entry: words.design_words(entry.loaded()),
    fresh=lambda side: {stat: getattr(STANDARD[1], stat) for stat in LIMITS},
    fields=[
        Field("name", "Name"),
        *(Field(stat, _STATS[stat], "number", f"{low} to {high}.", narrow=True)
          for stat, (low, high) in LIMITS.items()),
        Field("turret", "It has a turret", "flag", "Without one, it fires only ahead."),
    ],
)  # fmt: skip
SIDES = Part(
    "side", "Command", Force, noun="side", exactly=2,
    about="Gear and leader decide which suits are on the side’s command track.",
    sentence=_side_text,
    fields=[
        Field("name", "Name"),
        Field("gear", "Gear", "choice", options=named(get_args(Gear)), narrow=True),
        Field("leader", "Leader", "choice", options=named(get_args(Leader)), narrow=True),
        Field("aggressiveness", "Aggressiveness", "number", "What a face card counts as."),
    ],
    parts=[TANKS, GOAL, DESIGNS],
)  # fmt: skip
LESSONS = Part(
    "lesson", "Lessons", Lesson, noun="lesson",
    about="Notes for a tutorial. Each is shown the first time that its moment comes.",
    sentence=lambda entry: entry["text"] or "",
    fresh=lambda root: {"when": "start"},
    fields=[
        Field("title", "Title"),
        Field("when", "Its moment", "choice", options=labelled(
            {when: capital(when.replace("_", " ")) for when in get_args(Moment)})),
        Field("text", "What it says", "text"),
    ],
)  # fmt: skip
TANK_SCENARIO = Outline(
    Part(
        "tanks", "The story", Scenario,
        about="Its briefing, and how long it lasts.",
        sentence=lambda entry: entry["briefing"],
        fields=[
            Field("title", "Title"),
            Field("briefing", "Briefing", "text"),
            Field("turns", "The last turn", "number", "A Joker can cut a turn short.", narrow=True),
            Field("first", "Who starts", "choice", options=labelled({"": "A roll-off"}),
                  refers=all_of("side"), narrow=True),
            Field("order", "Its place in the list", "number", "Ours run from 1."),
        ],
        parts=[SIDES, LESSONS],
    ),
    noun="tank scenario",
    pitch="Paint a map by thumb, place two platoons, and give each a goal.",
    mood="tracks",
    starters=_starters,
    known=lambda store: load_scenarios(store.content),
    check=lambda store, name, scenario: check_name(name, {}),
    tidy=_copy_designs,
)  # fmt: skip
