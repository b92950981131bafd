"""Which story event comes next, and who is in it.

Manual: campaign.md, "Story events".
"""

from collections.abc import Callable

from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.rules.campaign.enemy import is_guest, is_showdown
from lonegeneral.rules.campaign.freshness import staleness
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.promotion import can_rise
from lonegeneral.rules.campaign.roster import gaps, is_named, on_foot, unit_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.staging import stage
from lonegeneral.rules.campaign.state import CampaignState, Scene, Soldier, Squad
from lonegeneral.rules.campaign.story_events import INHERITED, Condition, Role, StoryEvent

NO_REPEAT = 10
HEAVY_LOSSES = 0.25
_SEEN_BEFORE = 0.2
_ON_FOOT = 20
_HURT_OR_NOT = ("scarred", "survivor", "damaged")
_TOLD_OF = ("inspire", "detach", "away", "promote", "volunteers", "damage")
"""The effects that a story's own words tend to tell of. Where one is void, it does not begin."""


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
        "lost": last.outcome == "lost",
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
        "orders": setup.options.orders,
        "no-orders": not setup.options.orders,
    }
    return {condition for condition, true in holds.items() if true}


class ScenePicker:
    """Finds a story that fits the army after a battle, and soldiers for its roles."""

    def __init__(self, setup: CampaignSetup, state: CampaignState, dice: Dice) -> None:
        assert state.last
        self.setup, self.state, self.last, self.dice = setup, state, state.last, dice
        self.conditions = conditions(setup, state)
        self.busy = state.awaited

    def fresh(self) -> Scene | None:
        """One that the player met in an earlier campaign begins only if no fresher one can."""
        stories = [story for story in self.setup.stories if self._can_begin(story)]
        weights = [s.weight * (_SEEN_BEFORE if s.id in self.state.told else 1) for s in stories]
        stream = self.dice.at("story", self.state.fought)
        stale = [staleness(self.setup.seen, story.id) for story in stories]
        while stories:
            least = min(stale)
            index = stream.weighted(w * (s == least) for w, s in zip(weights, stale, strict=True))
            del weights[index], stale[index]
            scene = self.scene(stories.pop(index), {})
            if scene and not any(
                effect.startswith(_TOLD_OF) for effect in stage(self.setup, self.state, scene).void
            ):
                return scene
        return None

    def _can_begin(self, story: StoryEvent) -> bool:
        """A story begins only where each choice can be paid for, and there is time to end it."""
        setup, state = self.setup, self.state
        if story.follows or not self.conditions.issuperset(story.when):
            return False
        # It was chosen to suit the campaign's enemy, and a list of the player's can be of any kind.
        if story.against and is_guest(setup, self.last.battle, self.last.enemy):
            return False
        end = setup.showdown(state.battle) if story.needs_commander else setup.battles
        if end and state.battle + setup.chain_length[story.id] > end:
            return False
        return all(state.purse + choice.rp * setup.rp_points >= 0 for choice in story.choice)

    def scene(self, story: StoryEvent, before: dict[str, int]) -> Scene | None:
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
        cast: dict[str, int] = {}
        for role, kind in story.cast.items():
            if kind in INHERITED or (kind == "missing" and role in before):
                found = before[role] if role in before and self._is(kind, before[role]) else None
                if kind == "same" and f"{role}.squad" in story.slots and self._is_on_foot(found):
                    return None
            else:
                taken = {*cast.values(), *before.values(), *self.busy}
                found = self._pick_soldier(story, role, [*cast.values()], taken, stream)
            if found is None:
                return None
            cast[role] = found
        return Scene(story.id, cast)

    def _is_on_foot(self, crew: int | None) -> bool:
        return any(q.tank == "lost" and s.id == crew for q, s in self.state.roll_call())

    def _is(self, kind: Role, soldier: int) -> bool:
        """Whether somebody from the story before fits a role that is taken over from it."""
        present = self.state.find(soldier) is not None
        return {
            "same": present,
            "gone": not present and soldier in (*self.last.left, *(f.id for f in self.last.fallen)),
            "missing": any(missing.soldier.id == soldier for missing in self.state.missing),
            "named": True,
        }[kind]

    def _pick_soldier(
        self, story: StoryEvent, role: str, cast: list[int], taken: set[int], stream: Stream
    ) -> int | None:
        """Soldiers whom the player already knows are the likeliest to be chosen."""
        kind, state = story.cast[role], self.state
        if kind == "fallen":
            fallen = [who.id for who in self.last.fallen if who.id not in taken]
            return stream.pick(fallen) if fallen else None
        if kind == "missing":
            missing = [m for m in state.missing if m.soldier.id not in taken]
            lost = max(missing, key=lambda m: (m.battle, m.soldier.merit), default=None)
            return lost.soldier.id if lost else None
        fits = self._test(kind, cast)
        as_squad = f"{role}.squad" in story.slots
        in_squad = as_squad and kind != "giant" and not self.setup.platoon
        pairs = [
            (squad, soldier)
            for squad, soldier in state.mounted()
            if soldier.id not in taken
            and soldier.orders != "away"
            and (soldier.injured == (kind == "injured") or kind in _HURT_OR_NOT)
            and (not in_squad or len(squad.soldiers) > 1 or kind == "survivor")
            and not (as_squad and is_named(self.setup, squad))
            and (role not in story.promotes or can_rise(soldier))
            and fits(squad, soldier)
        ]
        return pairs[stream.weighted(map(self._weight, pairs))][1].id if pairs else None

    def _weight(self, pair: tuple[Squad, Soldier]) -> float:
        squad, soldier = pair
        known = 1 + 4 * min(4, 2 * soldier.rank + soldier.deed_count + len(soldier.scars))
        return known * (_ON_FOOT if on_foot(self.setup, squad) else 1)

    def _test(self, kind: Role, cast: list[int]) -> Callable[[Squad, Soldier], object]:
        state = self.state
        nemesis = state.commander.nemesis if state.commander else None
        beside = state.named(cast[-1]).squad_id if cast else None
        tests: dict[Role, Callable[[Squad, Soldier], object]] = {
            "veteran": lambda _, s: s.battles >= min(2, state.fought),
            "promoted": lambda _, s: s.rank,
            "rookie": lambda _, s: s.joined and s.battles <= 1,
            "quiet": lambda _, s: s.battles and not s.kills and not s.rank,
            "ace": lambda _, s: s.id in self.last.aces,
            "nemesis": lambda _, s: s.id == nemesis,
            "scarred": lambda _, s: s.scars,
            "survivor": lambda q, _: len(q.soldiers) == 1 and unit_of(self.setup, q).size >= 3,
            "giant": lambda q, _: not on_foot(self.setup, q),
            "damaged": lambda q, _: q.is_damaged,
            "comrade": lambda q, _: q.id == beside,
            "rival": lambda q, _: q.id != beside,
        }
        return tests.get(kind, lambda *_: True)
