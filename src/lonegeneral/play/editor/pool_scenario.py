"""The outline of a Deck and Pool scenario."""

from dataclasses import replace
from itertools import product
from typing import get_args

from lonegeneral.content import pool as content
from lonegeneral.engine.checks import within
from lonegeneral.engine.text import capital, fold, listing
from lonegeneral.play import pool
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
from lonegeneral.rules.pool.checks import check_known
from lonegeneral.rules.pool.scenario import (
    Clock,
    Difficulty,
    Placement,
    Scenario,
    ScenarioKind,
    Stage,
    Terrain,
    Zone,
)
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.saves.store import Store
from lonegeneral.story.pool import words

_DO = {
    "work": "Work at a task in a zone",
    "hold": "Hold a zone",
    "defeat": "Put some enemies out",
    "leave": "Get figures off the table",
}


def _starters(store: Store) -> dict[str, Tables]:
    return {
        f"A small raid in {setting.title}": _raid(
            name, setting.figure[0].name, setting.figure[-1].name
        )
        for name, setting in pool.settings(store).items()
        if setting.figure
    }


def _raid(setting: str, hero: str, foe: str) -> Tables:
    return {
        "setting": setting,
        "kind": "sabotage",
        "difficulty": "normal",
        "stats": False,
        "special_rules": True,
        "briefing": "Get in, do the job and get out, before they raise the alarm.",
        "clock": {"name": "Alarm", "limit": 14},
        "zone": [
            {"name": "Camp", "x": 3, "y": 15, "joins": ["Trail"], "terrain": "woods"},
            {"name": "Trail", "x": 12, "y": 5, "joins": ["Hideout"], "terrain": "rocks"},
            {"name": "Hideout", "x": 22, "y": 13, "terrain": "building"},
        ],
        "player": [
            {"figure": hero, "name": name, "zone": "Camp"}
            for name in ("Ash", "Bry", "Cole", "Dell")
        ],
        "enemy": [
            {"figure": foe, "name": "Lookout", "zone": "Trail"},
            {"figure": foe, "name": "Guard", "zone": "Hideout", "stays": True},
        ],
        "stage": [{"name": "Do the job", "do": "work", "zone": "Hideout", "needs": 3}],
    }


def _check(store: Store, name: str, scenario: Scenario) -> None:
    with within("setting"):
        setting = content.find_setting(scenario.setting, store.content)[1]
    for place, placed in scenario.placements:
        with within(*place, "figure"):
            check_known("It", "figure", [placed.figure], (f.name for f in setting.figure))
    PoolSetup(setting=setting, scenario=scenario)


def _figures(entry: Entry) -> list[Option]:
    """Those of the scenario's setting."""
    wanted, known = fold(str(entry.root["setting"])), pool.settings(entry.store)
    return [(f.name, f.name) for key in known if fold(key) == wanted for f in known[key].figure]


def _fresh_zone(root: Entry) -> Tables:
    """As far from the others as a small table allows, and joined to the last."""
    zones = root.children("zone")

    def room(spot: tuple[int, int]) -> int:
        gaps = ((spot[0] - (z["x"] or 0)) ** 2 + (spot[1] - (z["y"] or 0)) ** 2 for z in zones)
        return min(gaps, default=0)

    x, y = max(product(range(3, 25, 3), range(3, 19, 3)), key=room)
    return {"x": x, "y": y, "joins": [zone.name for zone in zones[-1:]]}


def _zone_text(entry: Entry) -> str:
    zones = entry.root.children("zone")
    near = [z.name for z in zones if z.name in entry["joins"] or entry.name in z["joins"]]
    return f"{capital(str(entry['terrain']))}. " + (
        f"Paths to {listing(near)}" if near else "No paths"
    )


def _placed_text(entry: Entry) -> str:
    placed, clock = entry.loaded(), entry.root.children("clock")[0].name
    waits = [
        f"at {clock} {placed.at}" if placed.at else "",
        placed.after and f"after “{placed.after}”",
    ]
    facts = [
        placed.figure,
        "hidden" if placed.hidden else f"at {placed.zone}",
        " or ".join(filter(None, waits)),
    ]
    facts += ["must survive" if placed.vital else "", "holds its ground" if placed.stays else ""]
    return ", ".join(filter(None, facts))


def _fresh_placement(root: Entry, key: str) -> Tables:
    """Another like the last."""
    for last in root.children(key)[-1:]:
        return {key: last[key] for key in ("figure", "zone") if last[key]}
    return {}


def _stages_for(entry: Entry, figure: str) -> list[str]:
    is_enemy = any(enemy.name == figure for enemy in entry.root.children("enemy"))
    return ["defeat" if is_enemy else "leave"]


def _stage_text(entry: Entry) -> str:
    stage = entry.loaded()
    return words.stage_text(stage, {name: name for name in stage.figures})


ZONES = Part(
    "zone", "The table", Zone, noun="zone",
    about="Named places, and the paths between them.",
    sentence=_zone_text,
    fresh=_fresh_zone,
    fields=[
        Field("name", "Name"),
        Field("terrain", "What is there", "choice", options=named(get_args(Terrain))),
        Field("x", "Inches from the left", "number", narrow=True),
        Field("y", "Inches from the far edge", "number", narrow=True),
        Field("joins", "Paths lead to", "ticks", mutual=True,
              refers=lambda e: [z for z in e.root.children("zone") if z.table is not e.table]),
    ],
)  # fmt: skip
_PLACED = [
    Field("figure", "Kind of figure", "choice", options=_figures),
    Field("name", "Name", hint="Left empty, it goes by its kind."),
    Field("zone", "Starts at", "choice", refers=all_of("zone"), narrow=True),
    Field("wounds", "Out at", "number", "Empty for its usual.", narrow=True),
    Field("after", "Waits for the stage", "choice", options=labelled({"": "No stage"}),
          refers=all_of("stage"), narrow=True),
    Field("at", "Waits for the clock", "number", "To reach this number.", narrow=True),
]  # fmt: skip
PLAYER = Part(
    "player", "Your figures", Placement, noun="figure",
    about="Who you play, and where they start.",
    sentence=_placed_text,
    fresh=lambda root: _fresh_placement(root, "player"),
    unnamed="figure",
    rivals=all_of("player", "enemy"),
    fields=[*_PLACED, Field("vital", "It must survive", "flag", "If it falls, you lose.")],
)  # fmt: skip
ENEMY = replace(
    PLAYER, key="enemy", title="The enemy", noun="enemy",
    about="Who stands in the way, and who turns up later.",
    fresh=lambda root: _fresh_placement(root, "enemy"),
    fields=[
        *_PLACED[:2],
        Field("hidden", "It is hidden", "flag", "It may turn up at a contact: see The story."),
        *(replace(field, when=("hidden", [False])) if field.key != "wounds" else field
          for field in _PLACED[2:]),
        Field("stays", "It holds its ground", "flag", "It never moves."),
    ],
)  # fmt: skip
STAGES = Part(
    "stage", "The objective", Stage, noun="stage", ordered=True,
    about="Its stages open one after another. You win when all are done.",
    sentence=_stage_text,
    fresh=lambda root: {"do": "work"},
    fields=[
        Field("name", "Name", hint="Such as “Saw the bars”."),
        Field("do", "What it takes", "choice", options=labelled(_DO)),
        Field("zone", "Where", "choice", refers=all_of("zone"), narrow=True,
              when=("do", ["work", "hold", "leave"])),
        Field("needs", "How many", "number", "Tasks, or figures that leave.", narrow=True,
              when=("do", ["work", "hold", "leave"])),
        Field("figures", "Who", "ticks", refers=all_of("player", "enemy"),
              when=("do", ["defeat", "leave"]), fits=("do", _stages_for)),
        Field("alongside", "It opens with the stage before it", "flag"),
        Field("told", "What is said when it is done", "text"),
    ],
)  # fmt: skip
CLOCK = Part(
    "clock", "The clock", Clock,
    about="It advances whenever the enemy acts and wounds nobody.",
    sentence=lambda entry: f"You lose at {entry.name} {entry.loaded().limit}",
    fields=[
        Field("name", "Name", hint="Such as “Noon”.", narrow=True),
        Field("limit", "You lose when it reaches", "number", narrow=True),
        Field("told", "What is said then", "text"),
    ],
)  # fmt: skip
POOL_SCENARIO = Outline(
    Part(
        "pool-scenarios", "The story", Scenario,
        about="Its briefing, and the rules that it is played with.",
        sentence=lambda entry: entry["briefing"] or "",
        fields=[
            Field("title", "Title"),
            Field("briefing", "Briefing", "text"),
            Field("twist", "A twist", hint="Told after the briefing."),
            Field("setting", "Setting", "choice", options=lambda entry: [
                (name, setting.title) for name, setting in pool.settings(entry.store).items()]),
            Field("kind", "Listed as", "choice", options=named(get_args(ScenarioKind)),
                  narrow=True),
            Field("difficulty", "Meant to be", "choice", options=named(get_args(Difficulty)),
                  narrow=True),
            Field("stats", "Played with stats", "flag", "Move and Fight count."),
            Field("special_rules", "Played with special rules", "flag"),
            Field("outnumbering", "Outnumbering helps", "flag", "An optional rule."),
            Field("softening", "Dice can soften a failure", "flag", "An optional rule."),
            Field("contacts", "Contacts", "ticks", "Each holds a hidden enemy or a false alarm.",
                  refers=all_of("zone")),
            Field("false_alarms", "False alarms", "number", narrow=True),
            Field("pool", "Dice in the pool", "number", "At the start.", narrow=True),
        ],
        parts=[ZONES, PLAYER, ENEMY, STAGES, CLOCK],
    ),
    noun="Deck and Pool scenario",
    pitch="A table, two forces, a clock and an objective, in any setting.",
    mood="pool",
    starters=_starters,
    known=pool.scenarios,
    check=_check,
)  # fmt: skip
