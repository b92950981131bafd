"""A finished battle, read from the player's side."""

from collections import Counter

from lonegeneral.rules.campaign.setup import model_cost
from lonegeneral.rules.campaign.state import CurrentBattle


class Tally:
    """A kill is an enemy whom a soldier brought down, and who then died."""

    def __init__(self, engagement: CurrentBattle) -> None:
        battle, (ours, theirs) = engagement.state, engagement.forces
        assert battle.fight and battle.outcome, "the battle is not over"
        self.number = engagement.number
        self.enemy = theirs.name
        self.won = battle.fight.winner == 0
        self.gambled = battle.sides[0].gamble is True
        self.spoils = battle.outcome.sides[0]

        self.fielded = set(ours.by_id)
        self.casualties = {hurt.soldier: hurt for hurt in battle.fight.sides[0].casualties}
        self.down = {hurt.soldier for hurt in self.casualties.values() if hurt.down}
        self.dead = {hurt.soldier for hurt in self.casualties.values() if hurt.fate == "dead"}

        self.foes = {s.id: (squad.unit, s) for squad in theirs.squads for s in squad.soldiers}
        self.leader = theirs.squads[0].soldiers[0]
        self.felled = [hurt for hurt in battle.fight.sides[1].casualties if hurt.down]
        self.slain = [hurt for hurt in self.felled if hurt.fate == "dead"]
        self.kills = Counter(hurt.by for hurt in self.slain)
        self.enemy_points = sum(map(self.foe_cost, self.foes))
        self.killed_points = sum(self.foe_cost(hurt.soldier) for hurt in self.slain)
        self.leader_killed = any(hurt.soldier == self.leader.id for hurt in self.slain)

    def foe_cost(self, foe: int) -> int:
        unit, soldier = self.foes[foe]
        return model_cost(unit, soldier.slot)

    def fate(self, soldier: int) -> str:
        return self.casualties[soldier].fate if soldier in self.casualties else "unhurt"

    def attacker(self, soldier: int) -> str:
        """The enemy unit that brought a soldier down, if any did."""
        blow = self.casualties.get(soldier)
        return self.foes[blow.by][0].name if blow else ""
