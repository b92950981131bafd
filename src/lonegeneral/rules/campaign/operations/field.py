"""What an operation, the commander's assets and earlier operations do to a Grimdark battle.

Manual: campaign.md, "Operations", "The commander's assets".
"""

from dataclasses import replace

from lonegeneral.armies.heroes import is_hero
from lonegeneral.engine.slots import fill
from lonegeneral.engine.text import capital
from lonegeneral.rules.battle.effects import Effect
from lonegeneral.rules.battle.forces import BattleSetup, Force, RollModifier
from lonegeneral.rules.campaign.operations.sequels import assets_in, carried, in_hand, kind_of
from lonegeneral.rules.campaign.operations.terms import GroundKind, ObjectiveKind, ground_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.rules.campaign.table.missions import Mission

Forces = tuple[Force, Force]


def terms_of(setup: CampaignSetup, operation: str) -> tuple[GroundKind, ObjectiveKind]:
    assert setup.theatre
    terms = setup.theatre.operation[operation].terms
    return setup.theatre.grounds[terms.ground], setup.theatre.objectives[terms.objective]


def share_fielded(setup: CampaignSetup, state: CampaignState) -> float:
    kind = in_hand(setup, state)
    return terms_of(setup, kind.id)[1].fielded / 100 if kind else 1


def on_terms(setup: CampaignSetup, state: CampaignState, forces: Forces) -> Forces:
    """Both forces, with the ground's effects, the assets, and what earlier turns have left."""
    kind = in_hand(setup, state)
    if kind is None:
        return forces
    ground = terms_of(setup, kind.id)[0]
    ours, theirs = [RollModifier(kind.name, "recon", kind.terms.recon)], []
    for each in carried(setup, state, state.battle):
        ours += _rolls(kind_of(setup, each.offer).name, each.sequel.recon, each.sequel.combat)
    effects = list(ground.effects(1))
    for held, asset in assets_in(setup, state, state.battle):
        theirs += _rolls(capital(held.name), asset.recon, asset.combat)
        effects += (replace(effect, source=capital(held.name)) for effect in asset.effects)
    return _given(forces[0], ground.effects(0), ours), _given(forces[1], tuple(effects), theirs)


def _rolls(name: str, recon: int, combat: int) -> list[RollModifier]:
    return [RollModifier(name, "recon", recon), RollModifier(name, "combat", combat)]


def _given(force: Force, effects: tuple[Effect, ...], modifiers: list[RollModifier]) -> Force:
    return replace(
        force,
        squads=tuple(replace(squad, effects=squad.effects + effects) for squad in force.squads),
        modifiers=force.modifiers + tuple(modifier for modifier in modifiers if modifier.amount),
    )


def with_terms(setup: CampaignSetup, operation: str, battle: BattleSetup) -> BattleSetup:
    ground, aim = terms_of(setup, operation)
    objective = aim.objective(_marked(aim, battle.forces))
    return replace(battle, ground=ground_of(ground, aim), objective=objective)


def _marked(aim: ObjectiveKind, forces: Forces) -> int:
    """The index of the squad that the objective marks. A leader is a hero, if there is one."""
    if aim.hunted is None:
        return 0
    squads = forces[aim.hunted].squads
    if aim.target == "leader":
        return next((n for n, squad in enumerate(squads) if is_hero(squad.unit)), 0)
    return max(range(len(squads)), key=lambda n: squads[n].share * len(squads[n].soldiers))


def target_name(aim: ObjectiveKind, forces: Forces | None) -> str:
    """The marked squad, inside a sentence."""
    whose = "their" if aim.hunted else "our"
    if forces is None or aim.hunted is None:
        return f"{whose} {'leader' if aim.target == 'leader' else 'costliest squad'}"
    squad = forces[aim.hunted].squads[_marked(aim, forces)]
    return squad.title if squad.is_named else f"{whose} {squad.title.removeprefix('The ')}"


def mission_of(setup: CampaignSetup, operation: str, forces: Forces) -> Mission:
    """The operation, for miniatures."""
    assert setup.theatre
    ground, aim = terms_of(setup, operation)
    return Mission(
        name=setup.theatre.operation[operation].name,
        aim=fill(aim.aim, {"target": target_name(aim, forces)}),
        markers=aim.markers,
        ground=f"{ground.name}. {ground.table}".strip(),
        terrain=ground.terrain,
    )
