"""What the muster says about the battle ahead."""

from collections import Counter

from lonegeneral.armies.model import Army
from lonegeneral.engine.text import counted, listing, signed
from lonegeneral.rules.campaign import enemy
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.slots import inline
from lonegeneral.rules.campaign.state import CampaignState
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


def threat(setup: CampaignSetup, state: CampaignState) -> str:
    """How strong the commander's army stands, and what weakens it."""
    commander = state.commander
    if commander is None or enemy.is_showdown(setup, state.battle):
        return ""
    showdown = setup.showdown(state.battle)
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
    """What stories, and a long war, have done to the next battle."""
    modifiers = state.modifiers
    amounts = {
        "{} Recon": modifiers.recon,
        "{} Combat": modifiers.combat,
        "Death rate {}": modifiers.death,
        "Enemy {}%": modifiers.enemy,
    }
    hardened = [_GAINS[gain] for gain in enemy.hardening(setup, state.battle)]
    inspired, the = Counter(modifiers.inspired), Phrasebook(setup, state).squad
    return [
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
