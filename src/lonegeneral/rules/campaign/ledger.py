"""One step's changes to the roster and the purse. Each is made here, together with its event.

Manual: campaign.md, "The gauntlet", "Soldiers".
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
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
from lonegeneral.rules.campaign.roster import cost_of, is_named
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Gone, Leaving, Soldier, Squad, as_named

KEPT_SCARS = 3
KEPT_HONOURS = 3


class Ledger:
    """The state that a step is building, and the events so far.

    Changed squads join the state only when it is next read, so one change costs one squad's work.
    """

    def __init__(self, setup: CampaignSetup, state: CampaignState) -> None:
        self.setup = setup
        self.events: list[Event] = []
        self._state = state
        self._changed = False
        self._gone: list[Gone] = []
        self._numbering: dict[str, Iterator[str]] = {}

    @property
    def state(self) -> CampaignState:
        if self._changed:
            gone = (*self._state.gone, *self._gone)
            self._state = replace(self._state, squads=tuple(self._squads.values()), gone=gone)
            self._changed, self._gone = False, []
        return self._state

    @cached_property
    def _squads(self) -> dict[int, Squad]:
        return {squad.id: squad for squad in self._state.squads}

    @cached_property
    def _squad_names(self) -> set[str]:
        return {squad.name for squad in self._squads.values()}

    @cached_property
    def _homes(self) -> dict[int, int]:
        """The id of each soldier's squad."""
        return {s.id: squad.id for squad in self._squads.values() for s in squad.soldiers}

    def set(self, **changes: Any) -> None:
        """Change anything but the squads."""
        self._state = replace(self.state if "gone" in changes else self._state, **changes)

    def log(self, *events: Event) -> None:
        self.events += events

    def squad(self, squad_id: int) -> Squad:
        return self._squads[squad_id]

    def find(self, soldier_id: int) -> tuple[Squad, Soldier] | None:
        squad = self._squads.get(self._homes.get(soldier_id, 0))
        if squad is None:
            return None
        return next(((squad, s) for s in squad.soldiers if s.id == soldier_id), None)

    def change_squad(self, squad_id: int, **changes: Any) -> None:
        self._squads[squad_id] = replace(self._squads[squad_id], **changes)
        self._changed = True

    def remove_squad(self, squad_id: int) -> None:
        del self._squads[squad_id]
        self._changed = True

    def change(self, ids: Collection[int], **changes: Any) -> None:
        """Change every soldier whose id is in `ids`."""
        for squad_id in {self._homes[soldier] for soldier in ids}:
            soldiers = self.squad(squad_id).soldiers
            changed = (replace(s, **changes) if s.id in ids else s for s in soldiers)
            self.change_squad(squad_id, soldiers=tuple(changed))

    def pay(self, points: int, source: Source) -> None:
        if points:
            self.set(purse=self._state.purse + points)
            self.log(Paid(points, source))

    def fresh_name(self, recruit: int) -> str:
        """For a new squad or tank, which is then counted as raised."""
        if self.setup.platoon:
            names = naming.tank_names(self.setup, self._state)
        else:
            unit = self.setup.recruits[recruit].unit.name
            names = self._numbering.setdefault(unit, naming.squad_names(unit))
        name = next(name for name in names if name not in self._squad_names)
        self._squad_names.add(name)
        self.set(raised=self._state.raised + 1)
        return name

    def raise_squad(self, recruit: int, joined_to: int | None = None) -> Squad:
        """A new squad, as yet empty."""
        name = self.fresh_name(recruit)
        squad = Squad(self._state.raised, name, recruit, joined_to=joined_to)
        self._squads[squad.id], self._changed = squad, True
        return squad

    def add_to_squad(self, squad_id: int, *soldiers: Soldier) -> None:
        """Whoever joins a squad that is detached misses the battle with it."""
        if squad_id in self._state.modifiers.detached:
            soldiers = tuple(replace(soldier, orders="away") for soldier in soldiers)
        ranks = sorted((*self.squad(squad_id).soldiers, *soldiers), key=lambda s: s.slot)
        self.change_squad(squad_id, soldiers=tuple(ranks), empty_for=0)
        self._homes.update((soldier.id, squad_id) for soldier in soldiers)

    def enlist(self, squad: Squad, slots: list[int], how: Joining, merit: int = 0) -> None:
        """A named hero's place goes by the name of whoever fills it."""
        setup, state = self.setup, self._state
        soldiers = tuple(
            Soldier(n, *naming.soldier_name(setup, state, n), slot, state.fought, merit=merit)
            for n, slot in enumerate(slots, state.enlisted + 1)
        )
        if is_named(setup, squad):
            squad = replace(squad, name=soldiers[0].name)
            self.change_squad(squad.id, name=squad.name)
        worth = sum(cost_of(self.setup, squad, slot) for slot in slots)
        paid = worth if how in ("bought", "replaced") else 0
        self.add_to_squad(squad.id, *soldiers)
        self.set(enlisted=state.enlisted + len(slots), purse=state.purse - paid)
        self.log(Enlisted(squad.name, soldiers, how, worth, paid))

    def strike_off(self, soldier_id: int, how: Leaving, place: str, **circumstances: Any) -> None:
        """Take a soldier off the roster. The circumstances are the other fields of `Lost`."""
        if found := self.find(soldier_id):
            squad, soldier = found
            others = tuple(other for other in squad.soldiers if other is not soldier)
            self.change_squad(squad.id, soldiers=others, tank="sound")
            self._gone.append(Gone(as_named(squad, soldier, place), how))
            worth = cost_of(self.setup, squad, soldier.slot)
            self.log(Lost(soldier, squad.name, how, worth, place=place, **circumstances))

    def scar(self, soldier: Soldier, scar: str, place: str = "") -> None:
        self.change({soldier.id}, scars=(*soldier.scars, scar)[-KEPT_SCARS:])
        self.log(Scarred(soldier.id, soldier.name, scar, place))

    def distinguish(self, soldier_id: int, kind: DeedKind, place: str, detail: str = "") -> None:
        if found := self.find(soldier_id):
            self.change({soldier_id}, deed_count=found[1].deed_count + 1)
            self.log(Distinguished(soldier_id, found[1].name, kind, place, detail))

    def honour(self, squad: Squad, honour: str) -> None:
        self.change_squad(squad.id, honours=(*squad.honours, honour)[-KEPT_HONOURS:])
        self.log(Honoured(squad.id, squad.name, honour))
