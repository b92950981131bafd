"""What a story event does to the army.

Manual: campaign.md, "Story events".
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from lonegeneral.engine.text import MAX_NAME
from lonegeneral.rules.campaign import promotion, scenes
from lonegeneral.rules.campaign.events import Returned, Told
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.muster import fill_gaps
from lonegeneral.rules.campaign.roster import cost_of, gaps
from lonegeneral.rules.campaign.slots import fill
from lonegeneral.rules.campaign.state import (
    FollowUp,
    Missing,
    Scene,
    Soldier,
    Squad,
    StoryModifiers,
)
from lonegeneral.rules.campaign.story_events import ALL, StoryOutcome


def apply_choice(ledger: Ledger, scene: Scene, choice: int, die: int | None = None) -> None:
    state = ledger.state
    outcome = scenes.outcome_of(ledger.setup.story[scene.story].choice[choice], die)
    ledger.log(Told(replace(scene, choice=None), choice, die))
    ledger.set(scene=None, told={**state.told, scene.story: state.fought})
    consequences = _Consequences(ledger, scene, outcome)
    consequences.bring_back()
    consequences.mark()
    consequences.change_soldiers()
    consequences.change_war()
    if outcome.next:
        ledger.set(follow_ups=(*state.follow_ups, FollowUp(outcome.next, scene.cast, state.battle)))


class _Consequences:
    def __init__(self, ledger: Ledger, scene: Scene, outcome: StoryOutcome) -> None:
        self.ledger, self.scene, self.outcome = ledger, scene, outcome

    def _ids(self, roles: Iterable[str]) -> set[int]:
        return {self.scene.cast[role].id for role in roles if role != ALL}

    def _each(self, roles: Iterable[str]) -> Iterator[tuple[str, Squad, Soldier]]:
        for role in roles:
            if found := self.ledger.state.find(self.scene.cast[role].id):
                yield role, *found

    def bring_back(self) -> None:
        ledger, outcome = self.ledger, self.outcome
        still_missing = []
        for missing in ledger.state.missing:
            if missing.soldier.id in self._ids(outcome.freed):
                ledger.log(Returned(missing.soldier, "", 0))
            elif ALL in outcome.rescue or missing.soldier.id in self._ids(outcome.rescue):
                self._rejoin(missing)
            else:
                still_missing.append(missing)
        ledger.set(missing=tuple(still_missing))

    def _rejoin(self, missing: Missing) -> None:
        """Back to their own squad or, if their place was filled, to another of its kind."""
        ledger, setup = self.ledger, self.ledger.setup
        kin = [s for s in ledger.state.squads if s.recruit == missing.recruit and gaps(setup, s)]
        kin.sort(key=lambda squad: squad.id != missing.squad_id)
        squad = kin[0] if kin else ledger.raise_squad(missing.recruit)
        slot = min(gaps(setup, squad), key=lambda slot: abs(slot - missing.soldier.slot))
        soldier = replace(missing.soldier, slot=slot, injured=False)
        ledger.add_to_squad(squad.id, soldier)
        ledger.log(Returned(soldier, squad.name, cost_of(setup, squad, slot)))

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
        for role, _, soldier in self._each(outcome.nickname):
            # A name that the player gave, or that has its nickname, is left alone.
            if soldier.name.startswith(soldier.short + " "):
                nickname = fill(outcome.nickname[role], slots)
                name = soldier.name.replace(soldier.short, f"{soldier.short} “{nickname}”", 1)
                ledger.change({soldier.id}, name=name[:MAX_NAME], short=nickname)

    def change_soldiers(self) -> None:
        ledger, outcome = self.ledger, self.outcome
        everyone = {soldier.id for _, soldier in ledger.state.roll_call()}
        ledger.change(everyone if ALL in outcome.heal else self._ids(outcome.heal), injured=False)
        ledger.change(self._ids(outcome.injure), injured=True)
        detached = {s.id for _, squad, _ in self._each(outcome.detach) for s in squad.soldiers}
        ledger.change(detached | self._ids(outcome.away), orders="away")
        for how, roles in (("dead", outcome.kill), ("discharged", outcome.discharge)):
            for role in roles:
                ledger.strike_off(
                    self.scene.cast[role].id,
                    how=how,
                    battle=ledger.state.fought,
                    place=self.scene.place,
                    story=ledger.setup.story[self.scene.story].title,
                )
        for _, squad, soldier in self._each(outcome.promote):
            promotion.offer(ledger, squad, soldier)

    def change_war(self) -> None:
        ledger, outcome, modifiers = self.ledger, self.outcome, self.ledger.state.modifiers
        ledger.pay(scenes.points(ledger.setup, outcome.rp), "story")
        if outcome.volunteers:
            fill_gaps(ledger, scenes.points(ledger.setup, outcome.volunteers), "volunteered")
        inspired = {squad.id for _, squad, _ in self._each(outcome.inspire)}
        ledger.set(
            modifiers=StoryModifiers(
                modifiers.recon + outcome.recon,
                modifiers.combat + outcome.combat,
                modifiers.death + outcome.death,
                modifiers.enemy + outcome.enemy,
                tuple(sorted({*modifiers.inspired, *inspired})),
            )
        )
        if commander := ledger.state.commander:
            percent = commander.story_percent + outcome.commander
            ledger.set(commander=replace(commander, story_percent=percent))
