"""Turning the roster into one side of a battle.

Manual: campaign.md, "The gauntlet", "Matched enemies", "Soldiers".
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import get_args

from lonegeneral.armies.heroes import named_heroes, with_heroes_named
from lonegeneral.armies.model import Army
from lonegeneral.engine.dice import Stream
from lonegeneral.rules.battle import forces
from lonegeneral.rules.battle.compiled import compile_side
from lonegeneral.rules.battle.effects import EFFECT_KINDS, Effect
from lonegeneral.rules.battle.forces import BattleSetup, Force, RollModifier
from lonegeneral.rules.battle.hand import hand
from lonegeneral.rules.battle.orders import CARE, TAUGHT, OrderName
from lonegeneral.rules.battle.tables import Phase
from lonegeneral.rules.campaign.content import Benefit
from lonegeneral.rules.campaign.enemy import enemy_army, enemy_style, hardening, is_showdown, manner
from lonegeneral.rules.campaign.operations.field import on_terms, with_terms
from lonegeneral.rules.campaign.roster import fielded, unit_of
from lonegeneral.rules.campaign.setup import CampaignSetup, FactionStyle
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad

STORY = "Story"
HARDENED = "Hardened"
VETERANS = 3
"""The promoted soldiers who, in the field, bring one more order."""

CARE_IN_A_CAMPAIGN = 2 * CARE
"""Those who live fight again, so the best order gives up more of its chance to spare them."""


def battle_setup(
    setup: CampaignSetup, number: int, sides: tuple[Force, Force], operation: str = ""
) -> BattleSetup:
    battle = BattleSetup(sides, setup.options, setup.traits, ("battle", number))
    return with_terms(setup, operation, battle) if operation else battle


def deploy(
    setup: CampaignSetup,
    state: CampaignState,
    enemy: Army | None = None,
    style: FactionStyle | None = None,
) -> tuple[Force, Force]:
    """Both sides of the next battle, as the muster stands. Somebody must be in the field."""
    ours = our_force(setup, state, fielded(setup, state))
    style = style or enemy_style(setup, state.battle)
    theirs = _theirs(setup, state, enemy or enemy_army(setup, state), style)
    return on_terms(setup, state, (ours, theirs))


def our_force(setup: CampaignSetup, state: CampaignState, field: Collection[int]) -> Force:
    """The soldiers with these ids, with their benefits and what stories have done."""
    ranks = [(squad, [s for s in squad.soldiers if s.id in field]) for squad in state.squads]
    ranks = [(squad, soldiers) for squad, soldiers in ranks if soldiers]
    index = {squad.id: at for at, (squad, _) in enumerate(ranks)}
    # A joined hero and its squad share what either has learned.
    groups = {q.id: q.joined_to if q.joined_to in index else q.id for q, _ in ranks}
    together = defaultdict[int | None, list[Soldier]](list)
    for squad, soldiers in ranks:
        together[groups[squad.id]] += soldiers
    inspired, squads = Counter(state.modifiers.inspired), []
    for squad, soldiers in ranks:
        learned = _benefits(setup, together[groups[squad.id]])
        effects = [*_effects((benefit.name, benefit.squad) for benefit in learned)]
        effects += [Effect("hit", source="Inspired")] * inspired[squad.id]
        if state.modifiers.death:
            most = EFFECT_KINDS["survive"].high
            effects.append(
                Effect("survive", max(-most, min(most, -state.modifiers.death)), source=STORY)
            )
        models = tuple(_soldier(setup, soldier) for soldier in soldiers)
        joined_to = index.get(squad.joined_to or 0)
        squads.append(
            forces.Squad(unit_of(setup, squad), models, squad.name, tuple(effects), joined_to)
        )
    modifiers = [
        RollModifier(benefit.name, roll, amount)
        for benefit in _benefits(setup, (s for _, soldiers in ranks for s in soldiers))
        for roll, amount in benefit.rolls.items()
    ]
    modifiers.append(RollModifier(STORY, "recon", state.modifiers.recon))
    modifiers.append(RollModifier(STORY, "combat", state.modifiers.combat))
    force = Force(
        setup.army.name,
        tuple(squads),
        setup.ours.key,
        modifiers=tuple(modifier for modifier in modifiers if modifier.amount),
        look=setup.ours.look,
    )
    return _with_orders(setup, state, force, ranks) if setup.options.orders else force


def _with_orders(
    setup: CampaignSetup,
    state: CampaignState,
    force: Force,
    ranks: list[tuple[Squad, list[Soldier]]],
) -> Force:
    """Orders won, and those that these soldiers teach. At the last, only winning counts."""
    soldiers = [soldier for _, present in ranks for soldier in present]
    known = {*state.war.orders, *(benefit.order for benefit in _benefits(setup, soldiers))}
    known |= {setup.recruits[squad.recruit].order for squad, _ in ranks}
    return replace(
        force,
        taught=tuple(order for order in TAUGHT if order in known),
        veterans=sum(soldier.rank > 0 for soldier in soldiers) >= VETERANS,
        care=0 if state.battle == setup.battles else CARE_IN_A_CAMPAIGN,
    )


def orders_held(
    setup: CampaignSetup, state: CampaignState, field: Collection[int]
) -> list[OrderName]:
    """The hand that these soldiers would have, but for the orders that every player has."""
    if not (setup.options.orders and field):
        return []
    force = our_force(setup, state, field)
    held = hand(force, compile_side(force, setup.traits, setup.options))
    return [order for order in TAUGHT if order in held]


def untaught(setup: CampaignSetup, state: CampaignState) -> list[OrderName]:
    """The orders that the army could still learn."""
    held = orders_held(setup, state, fielded(setup, state))
    return [order for order in TAUGHT if held and order not in (*held, *state.war.orders)]


def _soldier(setup: CampaignSetup, soldier: Soldier) -> forces.Soldier:
    own = _effects((name, setup.benefit[name].own) for name in soldier.boons)
    return forces.Soldier(soldier.id, soldier.name, soldier.slot, soldier.injured, tuple(own))


def _benefits(setup: CampaignSetup, soldiers: Iterable[Soldier]) -> list[Benefit]:
    """The benefits that these soldiers have. Two of the same count once."""
    names = dict.fromkeys(name for soldier in soldiers for name in soldier.boons)
    return [setup.benefit[name] for name in names]


def _effects(sources: Iterable[tuple[str, tuple[Effect, ...]]]) -> Iterator[Effect]:
    return (replace(effect, source=name) for name, effects in sources for effect in effects)


def _theirs(setup: CampaignSetup, state: CampaignState, army: Army, style: FactionStyle) -> Force:
    """The commander, when present, is the first soldier: a hero, or else the largest model."""
    names = style.names.soldiers(army.models, Stream((state.shuffle_seed, "enemy", state.battle)))
    names = with_heroes_named(army, named_heroes(army).intersection(style.heroes), names)
    if state.commander and is_showdown(setup, state.battle):
        names = (state.commander.name, *names[1:])
    gains = hardening(setup, state.battle)
    modifiers = tuple(RollModifier(HARDENED, roll, 1) for roll in get_args(Phase) if roll in gains)
    effects = tuple(Effect(kind, source=HARDENED) for kind in gains if kind in EFFECT_KINDS)
    force = forces.force_of(army, names, automatic=True, modifiers=modifiers, look=style.look)
    squads = tuple(replace(squad, effects=effects) for squad in force.squads)
    return replace(force, squads=squads, manner=manner(state) if setup.options.orders else None)
