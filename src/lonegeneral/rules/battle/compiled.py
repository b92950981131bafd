"""Stats, options and traits, compiled to the plain numbers that every engine rolls against.

Manual: battle.md, "One attack", "Traits", "House rules".
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.rules.battle.effects import MODES, Effect, Mode
from lonegeneral.rules.battle.forces import BattleSetup, Force, RollModifier, Soldier, Squad
from lonegeneral.rules.battle.ground import EVERY_EXCHANGE, LURE, Objective
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.profile import WAVES, Effects, Profile, Strike, has, profile, total
from lonegeneral.rules.battle.shot import NEVER, Shot, shot
from lonegeneral.rules.battle.state import Exchange
from lonegeneral.rules.battle.tables import Phase
from lonegeneral.rules.battle.traits import TraitBook
from lonegeneral.rules.battle.verdict import EPSILON, SHAKEN_ON, Number, broken

SCOUT_SHARE = 0.25


class Model(NamedTuple):
    """One soldier. `attack_on` and `defense_on` are raw, and serve combat=single."""

    id: int
    squad: int
    points: float
    tough: int
    injured: bool
    attack_on: int
    defense_on: int
    save_bonus: int
    death: int
    shaken_on: int
    fear: int
    scout: bool
    slippery: bool


@dataclass(frozen=True)
class CompiledSquad:
    """One squad as a target."""

    models: range
    profile: Profile


@dataclass(frozen=True)
class Group:
    """A squad, then its heroes. In a `hidden` mode it is targeted only if nothing else can be.

    Its standing points count `lure` times over when a target is picked.
    """

    squads: tuple[int, ...]
    hidden: frozenset[Mode]
    lure: int = 1


@dataclass(frozen=True)
class Volley:
    """A strike and the models who make it. `hit_bonus` is each one's own modifier to hit."""

    squad: int
    attackers: range
    size: int
    hit_bonus: tuple[int, ...]
    strike: Strike

    @property
    def attacks(self) -> int:
        return self.strike.attacks

    @property
    def mode(self) -> Mode:
        return self.strike.mode

    @property
    def takedown(self) -> bool:
        return self.strike.takedown


@dataclass(frozen=True)
class CompiledSide:
    models: tuple[Model, ...]
    squads: tuple[CompiledSquad, ...]
    groups: tuple[Group, ...]
    waves: tuple[tuple[Volley, ...], ...]
    points: float
    modifiers: tuple[RollModifier, ...]

    @cached_property
    def group_of(self) -> dict[int, int]:
        """The index of each squad's group."""
        return {squad: n for n, group in enumerate(self.groups) for squad in group.squads}

    def bonus(self, roll: Phase) -> int:
        """What this army adds to one of its 2d6 rolls, apart from winning the Recon."""
        return sum(modifier.amount for modifier in self.modifiers if modifier.roll == roll)


@dataclass(frozen=True)
class CompiledBattle:
    """A battle in numbers. A die succeeds on `need(raw - modifiers)` or more."""

    options: Options
    sides: tuple[CompiledSide, CompiledSide]
    lowest: int
    highest: int
    exchanges: tuple[Exchange, ...] = EVERY_EXCHANGE
    objective: Objective | None = None

    @property
    def breaking(self) -> bool:
        """Nobody breaks while an objective decides the battle outright."""
        return self.options.breaking and not (self.objective and self.objective.outright)

    def stops(self, shares: tuple[Number, Number], quarry_standing: Number) -> Number:
        """Whether the fight ends after an exchange that leaves this. It works on arrays too."""
        over = (shares[0] <= 0) | (shares[1] <= 0)
        if self.breaking:
            return over | broken(shares[0]) | broken(shares[1])
        if self.objective and self.objective.outright:
            return over | self.objective.settled(shares[self.objective.side], quarry_standing)
        return over

    @property
    def quarry(self) -> tuple[int, int] | None:
        """The side and the squad that an objective marks."""
        aim = self.objective
        return (1 - aim.side, aim.squad) if aim and aim.kind == "strike" else None

    def need(self, raw: int) -> int:
        return self.lowest if raw < self.lowest else self.highest if raw > self.highest else raw

    def shot(self, volley: Volley, target: CompiledSquad) -> Shot:
        return shot(volley.strike, target.profile, _margin(self.options))


def compile_battle(setup: BattleSetup) -> CompiledBattle:
    aim = setup.objective
    first, second = (
        _hunted(compile_side(force, setup.traits, setup.options), aim.quarry(n) if aim else None)
        for n, force in enumerate(setup.forces)
    )
    # Where meeting the stat succeeds, a natural 6 always succeeds and a natural 1 always fails.
    lowest, highest = (2, 6) if setup.options.success == "meets" else (1, NEVER)
    exchanges = tuple(name for name in EVERY_EXCHANGE if name in setup.ground.exchanges)
    return CompiledBattle(setup.options, (first, second), lowest, highest, exchanges, aim)


def _hunted(side: CompiledSide, quarry: int | None) -> CompiledSide:
    """The squad that an objective marks cannot hide, and draws fire."""
    if quarry is None:
        return side
    groups = (Group(g.squads, frozenset(), LURE) if quarry in g.squads else g for g in side.groups)
    return replace(side, groups=tuple(groups))


def compile_side(force: Force, book: TraitBook, options: Options) -> CompiledSide:
    groups = force.groups
    profiles = _profiles(force, groups, book, options)
    models: list[Model] = []
    compiled_squads, waves = [], [list[Volley]() for _ in WAVES]
    for index, (squad, unit) in enumerate(zip(force.squads, profiles, strict=True)):
        members = range(len(models), len(models) + len(squad.soldiers))
        plain = _model(Soldier(0, ""), (), squad, index, unit, options)
        for soldier in squad.soldiers:
            own = unit.own[soldier.slot] + soldier.effects
            if own or soldier.injured or unit.toughs[soldier.slot] != unit.toughs[0]:
                models.append(_model(soldier, own, squad, index, unit, options))
            else:
                models.append(Model(soldier.id, *plain[1:]))
        compiled_squads.append(CompiledSquad(members, unit))
        if options.combat == "exchanges":
            for volley in _volleys(squad, index, members, unit):
                waves[volley.strike.wave].append(volley)
    points = add_up(model.points for model in models)
    scout_points = add_up(model.points for model in models if model.scout)
    scouts = scout_points >= SCOUT_SHARE * points - EPSILON
    scouting = (RollModifier("Scouts", "recon", 1),) if scouts else ()
    return CompiledSide(
        tuple(models),
        tuple(compiled_squads),
        tuple(Group(squads, _hidden(profiles[squads[0]])) for squads in groups),
        tuple(map(tuple, waves)),
        points,
        (*scouting, *force.modifiers),
    )


def _margin(options: Options) -> int:
    return 1 if options.success == "above" else 0


def _injury(soldier: Soldier) -> int:
    """How much worse a soldier rolls for taking the field injured."""
    return 1 if soldier.injured else 0


def _profiles(
    force: Force, groups: list[tuple[int, ...]], book: TraitBook, options: Options
) -> list[Profile]:
    """Every squad's profile, once auras have spread and transports have loaded."""
    bare = [profile(squad.unit, squad.effects, book, options) for squad in force.squads]
    rides = _rides(force, groups, bare)
    profiles = list(bare)
    for group in groups:
        squads = [force.squads[n] for n in group]
        extras = [effect for squad in squads for effect in squad.effects]
        extras += (e for squad in squads for soldier in squad.soldiers for e in soldier.effects)
        auras = (*(e for n in group for e in bare[n].auras), *(e for e in extras if e.aura))
        if lent := auras + rides.get(group, ()):
            for n, squad in zip(group, squads, strict=True):
                profiles[n] = profile(squad.unit, squad.effects + lent, book, options)
    return profiles


def _rides(
    force: Force, groups: list[tuple[int, ...]], bare: list[Profile]
) -> dict[tuple[int, ...], Effects]:
    """Each transport carries the squad that fits in it and has the most melee attacks."""
    transports = [e for unit in bare for e in unit.shared if e.kind == "transport"]
    if not transports:
        return {}
    waiting = []
    for group in groups:
        lead = bare[group[0]]
        melee = sum(s.attacks for n in group for s in bare[n].strikes if s.mode == "melee")
        mounted = has(lead.shared, "fast") or has(lead.shared, "transport")
        if melee and not mounted and lead.tough <= 3:
            waiting.append((-melee, group, sum(len(force.squads[n].soldiers) for n in group)))
    waiting.sort()
    rides: dict[tuple[int, ...], Effects] = {}
    for transport in sorted(transports, key=lambda effect: effect.size):
        if rider := next((entry for entry in waiting if entry[2] <= transport.size), None):
            waiting.remove(rider)
            rides[rider[1]] = (Effect("fast", source=transport.source),)
    return rides


def _hidden(unit: Profile) -> frozenset[Mode]:
    return frozenset(mode for e in unit.shared if e.kind == "hidden" for mode in MODES[e.when])


def _model(
    soldier: Soldier, own: Effects, squad: Squad, index: int, unit: Profile, options: Options
) -> Model:
    own = tuple(effect for effect in own if not effect.aura)
    always = [effect for effect in (*unit.shared, *own) if effect.when == "always"]
    worse = _margin(options) + _injury(soldier)
    one_die = options.fates == "one-die"
    shaken_on = SHAKEN_ON - 1 if has(always, "steady") else SHAKEN_ON
    return Model(
        id=soldier.id,
        squad=index,
        # A unit that costs nothing must still be a target, and count as standing.
        points=squad.share or 1 / squad.unit.size,
        tough=unit.toughs[soldier.slot] + total(always, "tough"),
        injured=soldier.injured,
        attack_on=squad.unit.quality + worse - total(always, "hit"),
        defense_on=unit.defense + worse - total(always, "save"),
        save_bonus=total((e for e in own if e.when == "always"), "save") - _injury(soldier),
        death=(_injury(soldier) if one_die else 0) - total(always, "survive"),
        shaken_on=shaken_on if one_die else NEVER,
        fear=total(always, "fear"),
        scout=has(always, "scout"),
        slippery=has(always, "slippery"),
    )


def _volleys(squad: Squad, index: int, attackers: range, unit: Profile) -> list[Volley]:
    own = [
        [effect for effect in unit.own[soldier.slot] + soldier.effects if not effect.aura]
        for soldier in squad.soldiers
    ]
    hit_bonuses: dict[Mode, tuple[int, ...]] = {}

    def hit_bonus(mode: Mode) -> tuple[int, ...]:
        if mode not in hit_bonuses:
            hit_bonuses[mode] = tuple(
                (total((e for e in effects if e.applies(mode)), "hit") if effects else 0)
                - _injury(soldier)
                for soldier, effects in zip(squad.soldiers, own, strict=True)
            )
        return hit_bonuses[mode]

    volleys = [
        Volley(index, attackers, squad.unit.size, hit_bonus(s.mode), s) for s in unit.strikes
    ]
    for n, soldier in enumerate(squad.soldiers):
        for effect in soldier.effects:
            for strike in () if effect.aura else unit.extra_dice(effect, 1):
                volleys.append(
                    Volley(index, attackers[n : n + 1], 1, (hit_bonus(strike.mode)[n],), strike)
                )
    return volleys
