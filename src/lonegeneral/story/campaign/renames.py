"""One stretch of a campaign, told under the names that people have by the end of it."""

from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.engine.events import Event
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.missions.events import FateRolled, Mended, Remounted, TankHarmed
from lonegeneral.rules.campaign.naming import NewNames, with_new_names
from lonegeneral.rules.campaign.state import Soldier


def net_renames(events: Sequence[Event]) -> list[facts.Renamed]:
    """For each soldier or squad whose name has changed, one rename from the first to the last."""
    net: dict[int | str, facts.Renamed] = {}
    for event in events:
        if isinstance(event, facts.Renamed):
            first = net.pop(event.soldier or event.old, event)
            net[event.soldier or event.new] = replace(first, new=event.new)
    return [change for change in net.values() if change.old != change.new]


def under_new_names(events: Sequence[Event]) -> list[Event]:
    """The events, as if every rename among them had come first."""
    told, later = list(events), dict[int | str, str]()
    for at in reversed(range(len(told))):
        event = told[at]
        if isinstance(event, facts.Renamed):
            later[event.soldier or event.old] = later.pop(event.soldier or event.new, event.new)
            if event.hero:
                later[event.old] = later.pop(event.new, event.new)
        elif later:
            told[at] = _renamed(event, later)
    return told


def _renamed(event: Event, names: NewNames) -> Event:
    def soldier(old: Soldier) -> Soldier:
        return replace(old, name=names.get(old.id, old.name))

    def squad(old: str) -> str:
        return names.get(old, old)

    match event:
        case facts.Enlisted():
            soldiers = tuple(map(soldier, event.soldiers))
            return replace(event, squad=squad(event.squad), soldiers=soldiers)
        case facts.Marched(forces=(ours, theirs)):
            return replace(event, forces=(with_new_names(ours, names), theirs))
        case facts.Lost() | facts.Returned():
            return replace(event, squad=squad(event.squad), soldier=soldier(event.soldier))
        case facts.Honoured():
            return replace(event, squad=squad(event.squad))
        case facts.Distinguished(kind="alone"):
            name = names.get(event.soldier, event.name)
            return replace(event, name=name, detail=squad(event.detail))
        case facts.Equipped():
            giver = names.get(event.giver_id, event.giver)
            return replace(event, name=names.get(event.soldier, event.name), giver=giver)
        case facts.Distinguished() | facts.Scarred() | facts.Promoted() | FateRolled():
            return replace(event, name=names.get(event.soldier, event.name))
        case Mended() | Remounted() | TankHarmed():
            return replace(event, name=names.get(event.soldier, event.name), tank=squad(event.tank))
    return event
