"""What the muster says about the battle ahead."""

from collections import Counter

from lonegeneral.armies.model import Army
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import capital, counted, listing, signed
from lonegeneral.rules.battle.orders import MANNERS, ORDERS
from lonegeneral.rules.battle.profile import LONG_RANGE
from lonegeneral.rules.campaign import enemy
from lonegeneral.rules.campaign.deployment import orders_held
from lonegeneral.rules.campaign.roster import fielded
from lonegeneral.rules.campaign.scenes import squad_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, as_named
from lonegeneral.story.campaign import operations
from lonegeneral.story.campaign.lines import several
from lonegeneral.story.campaign.phrasebook import Phrasebook

MOST_SCOUTED = 20
_GAINS = {"recon": "Recon", "combat": "Combat", "hit": "hits", "save": "saves"}


def scouts(army: Army) -> str:
    models = Counter[str]()
    for unit in army.units:
        models[unit.name] += unit.size
    kinds = [f"{name} ×{count:,}" if count > 1 else name for name, count in models.items()]
    return f"The scouts count {several(kinds, MOST_SCOUTED)}."


def character(army: Army) -> str:
    """What most of an army's points go on, in a few words."""
    points = Counter[str]()
    for unit in army.units:
        attacks = Counter[str]()
        for weapon in unit.weapons:
            reach = "long guns" if weapon.range >= LONG_RANGE else "short guns"
            attacks[reach if weapon.range else "melee"] += weapon.count * weapon.attacks
        points[max(attacks, key=attacks.__getitem__, default="melee")] += unit.cost
    return f"mostly {points.most_common(1)[0][0]}"


def hand(setup: CampaignSetup, state: CampaignState) -> str:
    """The orders that the army in the field would hold, and the manner of the enemy's."""
    held = [ORDERS[name].label for name in orders_held(setup, state, fielded(setup, state))]
    manner = MANNERS[enemy.manner(state)].summary
    return f"Your orders: {listing(held)}. The enemy {manner}." if held else ""


def threat(setup: CampaignSetup, state: CampaignState) -> str:
    """How strong the commander's army stands, and what weakens it."""
    commander = state.commander
    if commander is None or enemy.is_showdown(setup, state.battle):
        return ""
    showdown = setup.showdown(state.battle)
    if setup.warband:  # it has no points that a player would know
        return ""
    points = enemy.enemy_army(setup, state, showdown).points
    causes = []
    if commander.defeats:
        causes.append(counted(commander.defeats, "victory", "victories"))
    if commander.killed_points:
        causes.append(f"{commander.killed_points:,} points of kills")
    cause = "Each victory and each kill makes that less."
    if causes:
        cause = f"It would be more, but for {listing(causes)}."
    return f"In battle {showdown}, {inline(commander.name)} brings {points:,} points. {cause}"


def modifiers(setup: CampaignSetup, state: CampaignState) -> list[str]:
    """What stories, operations and a long war have done to the next battle."""
    modifiers = state.modifiers
    if setup.has_missions:
        return [*operations.modifiers(setup, state), *_in_a_mission(setup, state)]
    amounts = {
        "{} Recon": modifiers.recon,
        "{} Combat": modifiers.combat,
        "Death rate {}": modifiers.death,
        "Enemy {}%": modifiers.enemy,
    }
    hardened = [_GAINS[gain] for gain in enemy.hardening(setup, state.battle)]
    inspired, the = Counter(modifiers.inspired), Phrasebook(setup, state).squad
    return [
        *operations.modifiers(setup, state),
        *([f"Hardened enemy: +1 to {listing(hardened)}"] if hardened else []),
        *(wording.format(signed(amount)) for wording, amount in amounts.items() if amount),
        *(
            f"Away: {the(squad.name)}"
            if squad.id in modifiers.detached
            else f"+{inspired[squad.id]} to hit: {the(squad.name)}"
            for squad in state.squads
            if squad.id in inspired or squad.id in modifiers.detached
        ),
    ]


def _in_a_mission(setup: CampaignSetup, state: CampaignState) -> list[str]:
    modifiers, words = state.modifiers, setup.vocabulary
    amounts = {"our fate rolls {}": -modifiers.death, "enemy {}%": modifiers.enemy}
    found = words.modifiers(modifiers.recon, modifiers.combat)
    found += [wording.format(signed(amount)) for wording, amount in amounts.items() if amount]
    for squad, soldier in state.roll_call():
        who = squad_of(setup, as_named(squad, soldier))
        if squad.id in modifiers.detached:
            found.append(f"away: {who}")
        elif squad.id in modifiers.inspired:
            found.append(words.inspired.format(who))
    return list(map(capital, found))
