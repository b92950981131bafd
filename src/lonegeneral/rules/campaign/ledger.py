"""One step's changes to the roster and the purse. Each is made here, together with its event.

Manual: campaign.md, "The gauntlet", "Soldiers".
"""

from dataclasses import replace
from typing import Any

from lonegeneral.engine.events import Event
from lonegeneral.rules.campaign import naming
from lonegeneral.rules.campaign.events import (
    DeedKind,
    Distinguished,
    Enlisted,
    Honoured,
    Joining,
    Lost,
    Paid,
    Scarred,
    Source,
)
from lonegeneral.rules.campaign.roster import cost_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad

KEPT_SCARS = 3
KEPT_HONOURS = 3


class Ledger:
    """The state that a step is building, and the events so far."""

    def __init__(self, setup: CampaignSetup, state: CampaignState) -> None:
        self.setup = setup
        self.state = state
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def log(self, *events: Event) -> None:
        self.events += events

    def squad(self, squad_id: int) -> Squad:
        return next(squad for squad in self.state.squads if squad.id == squad_id)

    def change_squad(self, squad_id: int, **changes: Any) -> None:
        squads = self.state.squads
        self.set(squads=tuple(replace(s, **changes) if s.id == squad_id else s for s in squads))

    def change(self, ids: Any, **changes: Any) -> None:
        """Change every soldier whose id is in `ids`."""
        for squad in self.state.squads:
            if any(soldier.id in ids for soldier in squad.soldiers):
                soldiers = (replace(s, **changes) if s.id in ids else s for s in squad.soldiers)
                self.change_squad(squad.id, soldiers=tuple(soldiers))

    def pay(self, points: int, source: Source) -> None:
        """Nobody pays more than they have."""
        if points := max(points, -self.state.purse):
            self.set(purse=self.state.purse + points)
            self.log(Paid(points, source))

    def raise_squad(self, recruit: int, joined_to: int | None = None) -> Squad:
        """A new squad, as yet empty."""
        unit = self.setup.recruits[recruit].unit
        name = naming.squad_name(unit.name, {squad.name for squad in self.state.squads})
        squad = Squad(self.state.raised + 1, name, recruit, joined_to=joined_to)
        self.set(squads=(*self.state.squads, squad), raised=squad.id)
        return squad

    def add_to_squad(self, squad_id: int, *soldiers: Soldier) -> None:
        ranks = sorted((*self.squad(squad_id).soldiers, *soldiers), key=lambda s: s.slot)
        self.change_squad(squad_id, soldiers=tuple(ranks), empty_for=0)

    def enlist(self, squad: Squad, slots: list[int], how: Joining) -> None:
        state = self.state
        soldiers = tuple(
            Soldier(number, *naming.soldier_name(self.setup, state, number), slot, state.fought)
            for number, slot in enumerate(slots, state.enlisted + 1)
        )
        worth = sum(cost_of(self.setup, squad, slot) for slot in slots)
        paid = worth if how in ("bought", "replaced") else 0
        self.add_to_squad(squad.id, *soldiers)
        self.set(enlisted=state.enlisted + len(slots), purse=state.purse - paid)
        self.log(Enlisted(squad.name, soldiers, how, worth, paid))

    def strike_off(self, soldier_id: int, **circumstances: Any) -> None:
        """Take a soldier off the roster. The circumstances are fields of `Lost`."""
        if found := self.state.find(soldier_id):
            squad, soldier = found
            others = tuple(other for other in squad.soldiers if other is not soldier)
            self.change_squad(squad.id, soldiers=others)
            worth = cost_of(self.setup, squad, soldier.slot)
            self.log(Lost(soldier, squad.name, worth=worth, **circumstances))

    def scar(self, soldier: Soldier, scar: str, place: str = "") -> None:
        self.change({soldier.id}, scars=(*soldier.scars, scar)[-KEPT_SCARS:])
        self.log(Scarred(soldier.id, soldier.name, scar, place))

    def distinguish(self, soldier_id: int, kind: DeedKind, place: str, detail: str = "") -> None:
        if found := self.state.find(soldier_id):
            self.change({soldier_id}, deed_count=found[1].deed_count + 1)
            self.log(Distinguished(soldier_id, found[1].name, kind, place, detail))

    def honour(self, squad: Squad, honour: str) -> None:
        self.change_squad(squad.id, honours=(*squad.honours, honour)[-KEPT_HONOURS:])
        self.log(Honoured(squad.id, squad.name, honour))
