"""Refined combat: the Barrage, the Firefight and the Assault.

Manual: battle.md, "Three exchanges", "One attack".
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.compiled import CompiledBattle, Volley
from lonegeneral.rules.battle.effects import Mode
from lonegeneral.rules.battle.events import Exchanged, Fall, Fired
from lonegeneral.rules.battle.fighting_army import Armies, FightingArmy
from lonegeneral.rules.battle.ground import LURE
from lonegeneral.rules.battle.orders import ORDERS, Edge, aimed, drawn_to, edges
from lonegeneral.rules.battle.profile import ASSAULT, BARRAGE, FIREFIGHT, FIRST, LAST
from lonegeneral.rules.battle.shot import NEVER, Modifier, Shot
from lonegeneral.rules.battle.single import digits
from lonegeneral.rules.battle.state import Exchange

EXCHANGES: dict[Exchange, tuple[int, ...]] = {
    "barrage": (BARRAGE,),
    "firefight": (FIREFIGHT,),
    "assault": (FIRST, ASSAULT, LAST),
}


class WaveStart:
    """An army as it stood when a wave began. Both sides strike at once, so all counts are these."""

    def __init__(self, army: FightingArmy) -> None:
        self.army = army
        self.standing = [army.standing(squad.models) for squad in army.side.squads]
        self._points = [army.points(squad.models) for squad in army.side.squads]
        self._targets: dict[Mode, tuple[list[int], list[float]]] = {}

    def stands(self, group: int) -> bool:
        return any(self.standing[squad] for squad in self.army.side.groups[group].squads)

    def target(self, mode: Mode, stream: Stream) -> int | None:
        """A group at random, by its standing points. One that seized ground cannot hide."""
        if mode not in self._targets:
            every, seized = self.army.side.groups, self.army.seized
            left = [n for n in range(len(every)) if self.stands(n)]
            groups = [n for n in left if mode not in every[n].hidden or n == seized] or left
            weights = (
                (LURE if n == seized else every[n].lure)
                * add_up(self._points[squad] for squad in every[n].squads)
                for n in groups
            )
            self._targets[mode] = groups, list(accumulate(weights))
        groups, totals = self._targets[mode]
        return groups[bisect_right(totals, stream.random() * totals[-1])] if groups else None


def fight_exchanges(compiled: CompiledBattle, armies: Armies, stream: Stream) -> list[Event]:
    events: list[Event] = []
    for exchange in compiled.exchanges:
        events += fight_exchange(compiled, armies, exchange, stream)
        if compiled.stops((armies[0].share, armies[1].share), quarry_standing(compiled, armies)):
            break
    return events


def fight_exchange(
    compiled: CompiledBattle, armies: Armies, exchange: Exchange, stream: Stream
) -> list[Event]:
    events: list[Event] = []
    for wave in EXCHANGES[exchange]:
        if not any(army.side.waves[wave] for army in armies):
            continue
        at_start = WaveStart(armies[0]), WaveStart(armies[1])
        for side, army in enumerate(armies):
            for volley in army.side.waves[wave]:
                if fired := _fire(compiled, volley, exchange, side, at_start, stream):
                    events.append(fired)
    return [*events, Exchanged(exchange, (armies[0].share, armies[1].share))]


def quarry_standing(compiled: CompiledBattle, armies: Armies) -> int:
    """How many still stand of the squad that an objective marks."""
    if compiled.quarry is None:
        return 0
    side, squad = compiled.quarry
    return len(armies[side].standing(compiled.sides[side].squads[squad].models))


def _fire(
    compiled: CompiledBattle,
    volley: Volley,
    exchange: Exchange,
    side: int,
    at_start: tuple[WaveStart, WaveStart],
    stream: Stream,
) -> Fired | None:
    ours, theirs = at_start[side], at_start[1 - side]
    attackers = ours.standing[volley.squad]
    if volley.size == 1:
        attackers = [n for n in volley.attackers if n in attackers]
    target = _target(volley, ours.army, theirs, stream) if attackers else None
    if target is None:
        return None
    group = theirs.army.side.groups[target]
    present = tuple(squad for squad in group.squads if theirs.standing[squad])
    squads = present[-1:] if volley.takedown else present
    shot = compiled.shot(volley, theirs.army.side.squads[squads[0]])
    for edge in edges(ours.army.order, theirs.army.order, target) if ours.army.targets else ():
        shot = _ordered(shot, edge)
    attack = _Attack(compiled, shot, stream)
    attack.roll_to_hit(volley, attackers, ours.army)
    blast = min(shot.blast, sum(len(theirs.standing[squad]) for squad in present))
    attack.roll_to_save(blast, squads, theirs, volley.strike.name, exchange)
    picked = tuple(
        Modifier(effect.source, effect.kind, 1)
        for effect in (volley.strike.effects if squads != present else ())
        if effect.kind == "takedown"
    )
    return Fired(
        exchange=exchange,
        wave=volley.strike.wave,
        side=side,
        squad=volley.squad,
        weapon=volley.strike.name,
        melee=volley.mode == "melee",
        target=squads[0],
        modifiers=shot.modifiers + picked,
        hit_on=shot.hit_on if shot.fixed else shot.hit_on - ours.army.attack,
        attack_dice=digits(attack.dice),
        attack_needs=digits(attack.needs),
        bonus_attacks=attack.bonus_attacks,
        hits=(len(attack.sixes) + len(attack.hits)) * blast,
        save_on=shot.save_on - theirs.army.defense,
        six_save_on=shot.six_save_on - theirs.army.defense,
        save_dice=digits(attack.saves),
        save_needs=digits(attack.save_needs),
        piercing=min(len(attack.saves), len(attack.sixes) * blast),
        rerolled=tuple(attack.rerolled),
        regeneration_dice=digits(attack.regeneration),
        wounds=attack.wounds,
        wounded=tuple(attack.wounded),
        falls=tuple(attack.falls),
    )


def _target(volley: Volley, army: FightingArmy, enemy: WaveStart, stream: Stream) -> int | None:
    """Under orders, a squad whose target fell earlier in the exchange picks another."""
    group = army.side.group_of[volley.squad]
    if army.targets and (meant := army.targets[group]) is not None:
        target = aimed(army.order, enemy.army.order, group, meant)
        decoy = drawn_to(enemy.army.order)
        if target is not None and decoy is not None and enemy.army.strength(decoy):
            return decoy
        if target is None or enemy.stands(target):
            return target
        if enemy.stands(meant):
            return meant
    return enemy.target(volley.mode, stream)


def _ordered(shot: Shot, edge: Edge) -> Shot:
    hit, save = 0 if shot.fixed else edge.hit, 0 if shot.no_save else edge.save
    label = ORDERS[edge.order].label
    named = (
        Modifier(label, "hit" if hit > 0 else "evade", abs(hit)),
        Modifier(label, "save", save),
    )
    return replace(
        shot,
        hit_on=shot.hit_on - hit,
        save_on=shot.save_on - save,
        six_save_on=shot.six_save_on - save,
        modifiers=(*shot.modifiers, *(modifier for modifier in named if modifier.amount)),
    )


class _Attack:
    """The dice of one volley. Each is rolled by a random one of the soldiers standing."""

    def __init__(self, compiled: CompiledBattle, shot: Shot, stream: Stream) -> None:
        self.compiled, self.shot, self.stream = compiled, shot, stream
        self.dice: list[int] = []
        self.needs: list[int] = []
        self.sixes: list[int] = []
        self.hits: list[int] = []
        self.saves: list[int] = []
        self.save_needs: list[int] = []
        self.rerolled: list[int] = []
        self.regeneration: list[int] = []
        self.wounded: dict[int, None] = {}
        self.falls: list[Fall] = []
        self.bonus_attacks = self.wounds = 0

    def roll_to_hit(self, volley: Volley, attackers: list[int], army: FightingArmy) -> None:
        """Attacks shrink with the share of the squad still standing, rounded up."""
        self._attacks(-(-volley.attacks * len(attackers) // volley.size), volley, attackers, army)
        self.bonus_attacks = len(self.sixes) * self.shot.six_attacks
        self._attacks(self.bonus_attacks, volley, attackers, army)
        self.hits += self.sixes * self.shot.six_hits

    def _attacks(
        self, count: int, volley: Volley, attackers: list[int], army: FightingArmy
    ) -> None:
        shot, stream, first = self.shot, self.stream, volley.attackers.start
        for _ in range(count):
            shooter = stream.pick(attackers)
            raw = shot.hit_on - army.attack - volley.hit_bonus[shooter - first]
            need, die = shot.hit_on if shot.fixed else self.compiled.need(raw), stream.die()
            self.dice.append(die)
            self.needs.append(need)
            if die >= need:
                (self.sixes if die == 6 else self.hits).append(army.side.models[shooter].id)

    def roll_to_save(
        self,
        blast: int,
        squads: tuple[int, ...],
        target: WaveStart,
        weapon: str,
        exchange: Exchange,
    ) -> None:
        """Wounds beyond what the squads can take are lost, so their saves are not rolled."""
        army, shot, stream = target.army, self.shot, self.stream
        savers = target.standing[squads[0]]
        victim = army.next_to_fall(squads, stream)
        for shooters, save_on in ((self.sixes, shot.six_save_on), (self.hits, shot.save_on)):
            for shooter in (shooter for shooter in shooters for _ in range(blast)):
                if victim is None:
                    return
                save_bonus = army.side.models[stream.pick(savers)].save_bonus
                for _ in range(self._save(save_on - army.defense - save_bonus)):
                    if victim is not None and not self._regenerates():
                        army.last_wounds[victim] = (shooter, weapon, exchange)
                        self._wound(army, victim, shooter)
                        victim = army.next_to_fall(squads, stream)

    def _save(self, raw: int) -> int:
        """The wounds that one hit causes."""
        if self.shot.no_save:
            return 1
        need, die = self.compiled.need(raw), self.stream.die()
        if die == 6 and self.shot.bane:
            self.rerolled.append(len(self.saves))
            die = self.stream.die()
        self.saves.append(die)
        self.save_needs.append(need)
        if die >= need:
            return 0
        return 1 + self.shot.shred if die == 1 else 1

    def _regenerates(self) -> bool:
        if self.shot.regeneration == NEVER:
            return False
        self.regeneration.append(self.stream.die())
        return self.regeneration[-1] >= self.shot.regeneration

    def _wound(self, army: FightingArmy, victim: int, shooter: int) -> None:
        model = army.side.models[victim]
        dealt = min(self.shot.deadly, model.tough - army.wounds[victim])
        army.wounds[victim] += dealt
        self.wounds += dealt
        if army.wounds[victim] < model.tough:
            self.wounded[model.id] = None
        else:
            self.wounded.pop(model.id, None)
            self.falls.append(Fall(model.id, shooter))
