"""Which story event comes next, and who is in it.

Manual: campaign.md, "Story events".
"""

from collections.abc import Callable
from dataclasses import replace

from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.rules.campaign.enemy import is_showdown
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.promotion import can_rise
from lonegeneral.rules.campaign.roster import gaps, on_foot, unit_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.slots import inline
from lonegeneral.rules.campaign.state import (
    CampaignState,
    NamedSoldier,
    Scene,
    Soldier,
    Squad,
    as_named,
)
from lonegeneral.rules.campaign.story_events import INHERITED, Condition, Role, StoryEvent

NO_REPEAT = 10
HEAVY_LOSSES = 0.25
_SEEN_BEFORE = 0.2
_ON_FOOT = 20


def next_scene(ledger: Ledger, dice: Dice) -> Scene | None:
    """Every story that is due goes on. Then, if the day is not full, a new one begins."""
    while due := [f for f in ledger.state.follow_ups if f.due <= ledger.state.fought]:
        ledger.set(follow_ups=tuple(f for f in ledger.state.follow_ups if f is not due[0]))
        picker = ScenePicker(ledger.setup, ledger.state, dice)
        for key in due[0].stories:
            if scene := picker.scene(ledger.setup.story[key], due[0].cast):
                ledger.set(scenes_left=ledger.state.scenes_left - 1)
                return scene
    if ledger.state.scenes_left <= 0:
        return None
    ledger.set(scenes_left=0)
    return ScenePicker(ledger.setup, ledger.state, dice).fresh()


def conditions(setup: CampaignSetup, state: CampaignState) -> set[Condition]:
    """The conditions that hold after the last battle."""
    last = state.last
    assert last
    holds: dict[Condition, object] = {
        "won": last.won,
        "lost": not last.won,
        "streak": last.streak >= 2,
        "slump": last.streak <= -2,
        "bloody": len(last.fallen) >= 3 and last.dead_points >= HEAVY_LOSSES * last.fielded_points,
        "unscathed": not last.fallen and not last.left,
        "slaughter": last.killed_points >= HEAVY_LOSSES * last.enemy_points,
        "gambled": last.gambled,
        "abandoned": any(missing.battle == last.battle for missing in state.missing),
        "wounded": sum(soldier.injured for _, soldier in state.roll_call()) >= 2,
        "gaps": sum(len(gaps(setup, squad)) for squad in state.squads) >= 3,
        "rich": state.purse >= 2.5 * setup.rp_points,
        "poor": state.purse < 1.25 * setup.rp_points,
        "late": state.fought >= 3,
        "eve": is_showdown(setup, state.battle),
    }
    return {condition for condition, true in holds.items() if true}


class ScenePicker:
    """Finds a story that fits the army after a battle, and soldiers for its roles."""

    def __init__(self, setup: CampaignSetup, state: CampaignState, dice: Dice) -> None:
        assert state.last
        self.setup, self.state, self.last, self.dice = setup, state, state.last, dice
        self.conditions = conditions(setup, state)
        self.busy = {who.id for follow_up in state.follow_ups for who in follow_up.cast.values()}

    def fresh(self) -> Scene | None:
        stories = [story for story in self.setup.stories if self._can_begin(story)]
        weights = [s.weight * (_SEEN_BEFORE if s.id in self.state.told else 1) for s in stories]
        stream = self.dice.at("story", self.state.fought)
        while stories:
            index = stream.weighted(weights)
            weights.pop(index)
            if scene := self.scene(stories.pop(index), {}):
                return scene
        return None

    def _can_begin(self, story: StoryEvent) -> bool:
        """A story begins only where each choice can be paid for, and there is time to end it."""
        setup, state = self.setup, self.state
        if story.follows or not self.conditions.issuperset(story.when):
            return False
        end = setup.showdown(state.battle) if story.needs_commander else setup.battles
        if end and state.battle + setup.chain_length[story.id] > end:
            return False
        return all(state.purse + choice.rp * setup.rp_points >= 0 for choice in story.choice)

    def scene(self, story: StoryEvent, before: dict[str, NamedSoldier]) -> Scene | None:
        """The story with a cast, if it fits. `before` is the cast of the one that led to it."""
        setup, state = self.setup, self.state
        if (
            not self.conditions.issuperset(story.when)
            or state.fought - state.told.get(story.id, -NO_REPEAT - 1) <= NO_REPEAT
            or (story.needs_commander and not state.commander)
            or (story.promotes and not setup.extras.promotions)
        ):
            return None
        stream = self.dice.at("story", state.fought, story.id)
        cast: dict[str, NamedSoldier] = {}
        for role, kind in story.cast.items():
            if kind in INHERITED or (kind == "missing" and role in before):
                found = self._inherit(kind, before[role]) if role in before else None
            else:
                taken = {who.id for who in (*cast.values(), *before.values())}
                found = self._pick_soldier(story, role, [*cast.values()], taken | self.busy, stream)
            if found is None:
                return None
            cast[role] = found
        commander = inline(state.commander.name) if state.commander else ""
        return Scene(story.id, cast, self.last.place, place(setup, state, state.battle), commander)

    def _inherit(self, kind: Role, who: NamedSoldier) -> NamedSoldier | None:
        found = self.state.find(who.id)
        fits = {
            "same": found,
            "gone": not found and who.id in (*self.last.left, *(f.id for f in self.last.fallen)),
            "missing": any(missing.soldier.id == who.id for missing in self.state.missing),
            "named": True,
        }
        if not fits[kind]:
            return None
        return replace(as_named(*found), scar=who.scar) if found else who

    def _pick_soldier(
        self,
        story: StoryEvent,
        role: str,
        cast: list[NamedSoldier],
        taken: set[int],
        stream: Stream,
    ) -> NamedSoldier | None:
        """Soldiers whom the player already knows are the likeliest to be chosen."""
        kind, state = story.cast[role], self.state
        if kind == "fallen":
            fallen = [who for who in self.last.fallen if who.id not in taken]
            return stream.pick(fallen) if fallen else None
        if kind == "missing":
            missing = [m for m in state.missing if m.soldier.id not in taken]
            lost = max(missing, key=lambda m: (m.battle, m.soldier.merit), default=None)
            if lost is None:
                return None
            return as_named(
                Squad(lost.squad_id, lost.squad, lost.recruit), lost.soldier, lost.place
            )
        fits = self._test(kind, cast)
        in_squad = f"{role}.squad" in story.slots and kind != "giant"
        pairs = [
            (squad, soldier)
            for squad, soldier in state.roll_call()
            if soldier.id not in taken
            and soldier.orders != "away"
            and (soldier.injured == (kind == "injured") or kind in ("scarred", "survivor"))
            and (not in_squad or len(squad.soldiers) > 1 or kind == "survivor")
            and (role not in story.promotes or can_rise(soldier))
            and fits(squad, soldier)
        ]
        return as_named(*pairs[stream.weighted(map(self._weight, pairs))]) if pairs else None

    def _weight(self, pair: tuple[Squad, Soldier]) -> float:
        squad, soldier = pair
        known = 1 + 4 * min(4, 2 * soldier.rank + soldier.deed_count + len(soldier.scars))
        return known * (_ON_FOOT if on_foot(self.setup, squad) else 1)

    def _test(self, kind: Role, cast: list[NamedSoldier]) -> Callable[[Squad, Soldier], object]:
        state = self.state
        nemesis = state.commander.nemesis if state.commander else None
        tests: dict[Role, Callable[[Squad, Soldier], object]] = {
            "veteran": lambda _, s: s.battles >= min(2, state.fought),
            "promoted": lambda _, s: s.rank,
            "rookie": lambda _, s: s.joined and s.battles <= 1,
            "quiet": lambda _, s: s.battles and not s.kills and not s.rank,
            "ace": lambda _, s: s.id in self.last.aces,
            "nemesis": lambda _, s: nemesis and s.id == nemesis.id,
            "scarred": lambda _, s: s.scars,
            "survivor": lambda q, _: len(q.soldiers) == 1 and unit_of(self.setup, q).size >= 3,
            "giant": lambda q, _: not on_foot(self.setup, q),
            "comrade": lambda q, _: q.id == cast[-1].squad_id,
            "rival": lambda q, _: q.id != cast[-1].squad_id,
        }
        return tests.get(kind, lambda *_: True)
