"""Contacts: what waits in a zone is drawn only as it is met, so there is nothing to leak.

Manual: pool.md, "Contacts".
"""

from lonegeneral.rules.pool.events import Met
from lonegeneral.rules.pool.field import Field


def unmet(field: Field) -> list[str]:
    """The zones that still hold a contact."""
    zones = field.scenario.contacts if field.scenario else ()
    return [zone for zone in zones if zone not in field.met]


def meet(field: Field) -> None:
    """A contact with one of the player's figures in its zone is drawn from those that are left."""
    for zone in unmet(field):
        if not field.side(True, zone):
            continue
        assert field.scenario and field.dice, "a step that moves figures is given its dice"
        hidden = [figure for figure in field.figures if figure.unseen]
        tokens = sum(figure.placed.hidden for figure in field.figures) + field.scenario.false_alarms
        drawn = field.dice.at("contact", zone).below(tokens - len(field.met))
        field.met += (zone,)
        if drawn < len(hidden):
            hidden[drawn].status = "active"
            hidden[drawn].put(zone)
        field.events.append(Met(hidden[drawn].name if drawn < len(hidden) else "", zone))
