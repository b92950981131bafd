"""What a story event does to the army.

Manual: campaign.md, "Story events".
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from lonegeneral.engine.slots import fill
from lonegeneral.engine.text import MAX_NAME
from lonegeneral.rules.campaign import promotion, scenes
from lonegeneral.rules.campaign.events import Homecoming, Returned, Told
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.muster import fill_gaps, replacements
from lonegeneral.rules.campaign.roster import cost_of, gaps, is_named
from lonegeneral.rules.campaign.staging import stage
from lonegeneral.rules.campaign.state import (
    FollowUp,
    Missing,
    Scene,
    Soldier,
    Squad,
    StagedScene,
    StoryModifiers,
)
from lonegeneral.rules.campaign.story_events import ALL, StoryOutcome


def apply_choice(ledger: Ledger, scene: Scene, choice: int, die: int | None = None) -> None:
    setup, state = ledger.setup, ledger.state
    staged = stage(setup, state, scene)
    outcome = scenes.outcome_of(setup.story[scene.story].choice[choice], die)
    ledger.log(Told(staged, choice, die))
    ledger.set(scene=None, told={**state.told, scene.story: state.fought})
    consequences = _Consequences(ledger, staged, scenes.in_force(setup, staged, outcome))
    consequences.bring_back()
    consequences.mark()
    consequences.change_soldiers()
    consequences.change_war()
    if outcome.next:
        ledger.set(follow_ups=(*state.follow_ups, FollowUp(outcome.next, scene.cast, state.battle)))


def bring_back(ledger: Ledger, rescued: Collection[int], freed: Collection[int] = ()) -> None:
    """Of the missing, the `rescued` rejoin the army, and the `freed` go home."""
    state = ledger.state
    for missing in state.missing:
        if missing.soldier.id in freed:
            ledger.log(Returned(missing.soldier, "", 0))
        elif missing.soldier.id in rescued:
            _take_back(ledger, missing)
    ledger.set(
        missing=tuple(m for m in state.missing if m.soldier.id not in {*rescued, *freed}),
        gone=tuple(
            replace(gone, how="discharged") if gone.who.id in freed else gone
            for gone in state.gone
            if gone.who.id not in rescued
        ),
    )


def repair_tanks(ledger: Ledger, crews: Collection[int]) -> None:
    for squad, soldier in ledger.state.roll_call():
        if squad.is_damaged and soldier.id in crews:
            ledger.change_squad(squad.id, tank="sound")


def _take_back(ledger: Ledger, missing: Missing) -> None:
    """Back to their own squad or, if their place was filled, to another of its kind.

    A figure or a crew takes nobody else's place, and a tank comes back under its own name.
    """
    setup = ledger.setup
    kin = [s for s in ledger.state.squads if s.recruit == missing.recruit and gaps(setup, s)]
    kin.sort(key=lambda squad: squad.id != missing.squad_id)
    kin = [squad for squad in kin if squad.id == missing.squad_id or not setup.has_missions]
    squad = kin[0] if kin else ledger.raise_squad(missing.recruit)
    if setup.has_missions and not kin:
        squad = replace(squad, name=missing.squad)
        ledger.change_squad(squad.id, name=squad.name)
    slot = min(gaps(setup, squad), key=lambda slot: abs(slot - missing.soldier.slot))
    soldier = replace(missing.soldier, slot=slot, injured=False)
    ledger.add_to_squad(squad.id, soldier)
    stranger: Homecoming = "joined" if kin else "formed"
    how = "rejoined" if squad.id == missing.squad_id else stranger
    ledger.log(Returned(soldier, squad.name, cost_of(setup, squad, slot), how))


class _Consequences:
    def __init__(self, ledger: Ledger, scene: StagedScene, outcome: StoryOutcome) -> None:
        self.ledger, self.scene, self.outcome = ledger, scene, outcome

    def _ids(self, roles: Iterable[str]) -> set[int]:
        return {self.scene.cast[role].id for role in roles if role != ALL}

    def _each(self, roles: Iterable[str]) -> Iterator[tuple[str, Squad, Soldier]]:
        for role in roles:
            if found := self.ledger.find(self.scene.cast[role].id):
                yield role, *found

    def bring_back(self) -> None:
        outcome, freed = self.outcome, self._ids(self.outcome.freed)
        everyone = {missing.soldier.id for missing in self.ledger.state.missing}
        rescued = everyone if ALL in outcome.rescue else self._ids(outcome.rescue)
        bring_back(self.ledger, rescued - freed, freed)

    def mark(self) -> None:
        ledger, outcome = self.ledger, self.outcome
        slots = scenes.slots(ledger.setup, self.scene)
        for role, _, soldier in self._each(outcome.deed):
            deed = fill(outcome.deed[role], slots)
            ledger.distinguish(soldier.id, "story", self.scene.place, deed)
        for role, _, soldier in self._each(outcome.scar):
            ledger.scar(soldier, fill(outcome.scar[role], slots))
        for role, squad, _ in self._each(outcome.honour):
            ledger.honour(squad, fill(outcome.honour[role], slots))
        for role, squad, soldier in self._each(outcome.nickname):
            # A name that the player gave, or that has its nickname, is left alone.
            if soldier.name.startswith(soldier.short + " ") and not is_named(ledger.setup, squad):
                nickname = fill(outcome.nickname[role], slots)
                name = soldier.name.replace(soldier.short, f"{soldier.short} “{nickname}”", 1)
                ledger.change({soldier.id}, name=name[:MAX_NAME], short=nickname)

    def change_soldiers(self) -> None:
        ledger, outcome = self.ledger, self.outcome
        everyone = {soldier.id for _, soldier in ledger.state.roll_call()}
        ledger.change(everyone if ALL in outcome.heal else self._ids(outcome.heal), injured=False)
        ledger.change(self._ids(outcome.injure), injured=True)
        for _, squad, _ in self._each(outcome.damage):
            ledger.change_squad(squad.id, tank="tracks")
        repair_tanks(ledger, everyone if ALL in outcome.repair else self._ids(outcome.repair))
        detached = {s.id for _, squad, _ in self._each(outcome.detach) for s in squad.soldiers}
        ledger.change(detached | self._ids(outcome.away), orders="away")
        for role in outcome.kill + outcome.discharge:
            ledger.strike_off(
                self.scene.cast[role].id,
                how="dead" if role in outcome.kill else "discharged",
                battle=ledger.state.fought,
                place=self.scene.place,
                story=ledger.setup.story[self.scene.story].title,
            )
        for _, _, soldier in self._each(outcome.promote):
            promotion.offer(ledger, soldier)

    def change_war(self) -> None:
        ledger, outcome, modifiers = self.ledger, self.outcome, self.ledger.state.modifiers
        inspired, detached = (
            sorted({self.scene.cast[role].squad_id for role in roles})
            for roles in (outcome.inspire, outcome.detach)
        )
        ledger.set(
            modifiers=StoryModifiers(
                modifiers.recon + outcome.recon,
                modifiers.combat + outcome.combat,
                modifiers.death + outcome.death,
                modifiers.enemy + outcome.enemy,
                (*modifiers.inspired, *inspired),
                (*modifiers.detached, *detached),
            )
        )
        ledger.pay(scenes.takings(ledger.setup, self.scene, outcome), "story")
        if outcome.volunteers:
            points = scenes.points(ledger.setup, outcome.volunteers)
            fill_gaps(ledger, replacements(ledger.setup, ledger.state, points), "volunteered")
        if commander := ledger.state.commander:
            percent = commander.story_percent + outcome.commander
            ledger.set(commander=replace(commander, story_percent=percent))
