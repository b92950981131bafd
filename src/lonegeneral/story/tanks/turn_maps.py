"""The map of one turn, for the reports."""

from collections.abc import Sequence

from lonegeneral.art.tanks.maps import map_svg
from lonegeneral.art.tanks.tables import roll_call
from lonegeneral.engine.events import Event
from lonegeneral.engine.text import listing
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.events import Snapshot
from lonegeneral.rules.tanks.state import TanksState
from lonegeneral.story.blocks import Picture
from lonegeneral.story.tanks import words
from lonegeneral.story.tanks.plain import plain_map, token
from lonegeneral.story.tanks.tabletop import table_picture


def turn_map(battlefield: Battlefield, snapshot: Snapshot, events: Sequence[Event]) -> Picture:
    """How a turn closed, with its moves and shots drawn on."""
    if battlefield.setup.scale:
        return _roll_call(battlefield, snapshot) if snapshot.turn else table_picture(battlefield)
    active = [tank for tank in snapshot.tanks if tank.status == "active"]
    places = [(t.side, f"{words.tagged(t.name, battlefield.tags)} in {t.at}") for t in active]
    caption = "; ".join(
        f"{name}: {listing(place for own, place in places if own == side) or 'none'}"
        for side, name in enumerate(battlefield.scenario.names)
    )
    key = "  ".join(f"{token(battlefield, tank)} {tank.name}" for tank in active)
    svg = map_svg(battlefield, snapshot.tanks, snapshot.smoke, events, f"The map. {caption}")
    plain = plain_map(battlefield, snapshot.tanks, snapshot.smoke)
    return Picture(svg, f"{caption}.", f"{plain}\n{key}")


def _roll_call(battlefield: Battlefield, snapshot: Snapshot) -> Picture:
    """The app cannot see where miniatures stand, so it shows what state they are in."""
    fates = [
        f"{words.tagged(tank.name, battlefield.tags)}: {listing(conditions)}."
        for tank in snapshot.tanks
        if (conditions := words.conditions(tank, battlefield.scale))
    ]
    caption = " ".join(fates) or "Every tank is unharmed."
    return Picture(roll_call(battlefield, snapshot.tanks, "The platoons"), caption)


def unfinished_turn(state: TanksState) -> list[Snapshot]:
    """What would close the turn in play, if the battle is still going."""
    return [] if state.result else [Snapshot(state.turn, state.tanks, tuple(state.smoke))]
