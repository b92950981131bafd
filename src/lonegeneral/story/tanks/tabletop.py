"""What to print for a battle with miniatures: how to lay the table, and the rules on one page."""

from collections.abc import Iterator, Sequence

from lonegeneral.art.tanks.tables import measured_map
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import capital, listing, signed
from lonegeneral.rules.tanks import shots
from lonegeneral.rules.tanks.battlefield import BLAST_RANGE, LEADER_RANGE, Battlefield
from lonegeneral.rules.tanks.board import Terrain
from lonegeneral.rules.tanks.hexes import Hex
from lonegeneral.rules.tanks.orders import AIMED_SHOT_ACTIONS
from lonegeneral.rules.tanks.rules import deployment
from lonegeneral.rules.tanks.table.layout import Layout
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph, Picture, Table
from lonegeneral.story.tanks import words

_PIECES: dict[Terrain, str] = {
    "woods": "Woods",
    "ruins": "Ruins",
    "hill": "Hill",
    "water": "Water",
    "road": "Road",
}


def table_size(battlefield: Battlefield) -> str:
    across, down = Layout(battlefield.board, battlefield.scale).size
    return f"{across} by {down} {battlefield.scale.unit}"


def table_picture(battlefield: Battlefield) -> Picture:
    caption = f"The table is {table_size(battlefield)}, with north at the top."
    return Picture(measured_map(battlefield, deployment(battlefield), caption), caption)


def placings(battlefield: Battlefield) -> list[Block]:
    """Where each thing goes, for a player with a tape and no picture."""
    scale = battlefield.scale
    unit = "inches" if scale.unit == "in" else "centimetres"
    how = (
        f"Each place is across from the west edge × down from the north edge, in {unit}. "
        f"Terrain and exits are {scale.of(1)} wide, around each place."
    )
    return [Paragraph(how), Table(("What", "Where"), [list(row) for row in _rows(battlefield)])]


def _rows(battlefield: Battlefield) -> Iterator[tuple[str, str]]:
    scenario, layout = battlefield.scenario, Layout(battlefield.board, battlefield.scale)
    parts = 2 if layout.scale.length >= 2 else 10

    def places(spots: Sequence[Hex]) -> str:
        points = map(layout.point, spots)
        return ", ".join("×".join(f"{round(n * parts) / parts:g}" for n in p) for p in points)

    for kind, piece in _PIECES.items():
        if patches := list(layout.patches(kind)):
            yield piece, "; ".join(map(places, patches))
    if layout.gaps:
        yield "Impassable", places(layout.gaps)
    for flag in scenario.flags:
        yield capital(scenario.flag_name(flag)), places([flag])
    for force in scenario.side:
        if force.goal.kind in ("escape", "rescue"):
            yield f"Exits for {inline(force.name)}", places(force.goal.hexes)
    for tank in deployment(battlefield):
        facts = [places([tank.at]), f"facing {tank.facing}", *words.conditions(tank)]
        yield words.tagged(tank.name, battlefield.tags), ", ".join(facts)


def reference(battlefield: Battlefield) -> list[Block]:
    """The rules with this battle's lengths and goals."""
    scenario, scale = battlefield.scenario, battlefield.scale
    of, exposed = scale.of, signed(battlefield.setup.turnover_price)
    ranges = [
        [f"{capital(band)} range, to {of(hexes)}", _shooter(hexes, False)]
        for band, hexes in shots.RANGE_BANDS.items()
    ]
    return [
        Heading("A go"),
        Bullets(
            [
                "Pick a tank and draw a card. Suit on the track: choose one to three d6.",
                "Off the track: three d6, and two d10. A d10 at or over the card discards its d6. "
                "An ace is 1, and a face card the side’s aggressiveness.",
                f"Each d6 that reaches Quality is an action: add 1 to it within "
                f"{of(LEADER_RANGE)} of the leader. A 1 always fails.",
                "Two failures are a turnover: the enemy takes over, and the tank is exposed until "
                "it next rolls.",
                "First Joker: three dice, no turnover, and reserves arrive. Second: the turn ends.",
            ]
        ),
        Heading("Actions"),
        Bullets(
            [
                f"Move: {of(1)} for each point of Move, ending on any facing. Pass through friends "
                "but not enemies.",
                f"Fire: once a go. To aim and fire takes {AIMED_SHOT_ACTIONS} actions.",
                f"Smoke: once a game, a cloud {of(1)} wide, centred {of(1)} away. It lasts to the "
                "end of the next turn.",
                f"Repair: free a crippled friend within {of(1)}.",
                "Rally: a rattled tank’s next action. The app spends it.",
            ]
        ),
        Heading("Terrain"),
        Bullets(
            [
                "Measure and sight from centre to centre. Tanks never block sight.",
                "Woods and ruins end a move, block sight and give cover.",
                "A hill blocks sight. A tank on it sees, and is seen, over woods.",
                f"A move all on a road goes {of(1)} further. Water is impassable.",
                "Smoke blocks sight and gives cover. A wreck covers a tank that stands on it.",
            ]
        ),
        Heading("A shot"),
        Paragraph(
            "d6 + Gun against d6 + the armour facing the shooter; each total is at least 1. Front "
            "is within 60° of the nose, and rear within 30° of the tail. With no turret, fire only "
            "to the front."
        ),
        Table(
            ("When", "Modifier"),
            [
                *ranges,
                ["Cover", _shooter(1, True)],
                ["Target exposed", f"shooter {exposed}"],
                ["Aimed", _target(False, True)],
                ["Front, on a hill", _target(True, False)],
            ],
        ),
        Table(
            ("Shooter’s total", "Result"),
            [
                ["Higher, die 1, 3 or 5", "Rattled"],
                ["Higher, die 2 or 4", f"Tracks: moves {of(1)}"],
                ["Higher, die 6", "Gun −1"],
                ["Double, or a second damage", "Knocked out"],
                ["Treble", "It explodes"],
            ],
        ),
        Heading("Morale"),
        Paragraph(
            f"Friends within {of(BLAST_RANGE)} of an explosion test. All test when the leader is "
            "lost, and the track loses a suit. Roll three d6 against Quality. One failure: "
            f"rattled. Two: it also reverses {of(1)}. Three: the crew bails out."
        ),
        Heading("Winning"),
        Bullets(
            [
                *(f"{who}: {goal}" for who, goal in words.goals(scenario, scale)),
                f"A side under half strength loses. After turn {scenario.turns}: "
                + listing(["a delaying side", "more flag points", "more points destroyed"], "or")
                + " wins, in that order.",
            ]
        ),
    ]


def _shooter(hexes: int, cover: bool) -> str:
    change = shots.total(shots.attack(0, hexes, cover, 0))
    return f"shooter {signed(change)}" if change else "none"


def _target(on_hill: bool, aimed: bool) -> str:
    return f"target {signed(shots.total(shots.defence((0, 0, 0), 'front', on_hill, aimed)))}"
