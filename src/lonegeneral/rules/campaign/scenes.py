"""A story event in words: its text with the names in, and the stakes of each choice.

Manual: campaign.md, "Story events".
"""

from dataclasses import replace
from typing import Any

from lonegeneral.engine.slots import fill, inline
from lonegeneral.engine.text import capital, signed
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import NamedSoldier, StagedScene
from lonegeneral.rules.campaign.story_events import ALL, StoryChoice, StoryOutcome

_ROLE_STAKES = {
    "rescue": "{who} comes back",
    "freed": "{who} goes home",
    "heal": "{who} {heals}",
    "promote": "{who} is promoted",
    "injure": "{who} is {injured}",
    "away": "{who} misses the {battle}",
    "discharge": "{who} leaves for good",
    "kill": "{who} {dies}",
    "damage": "{tank} is damaged",
    "repair": "{tank} is repaired",
}
_FOR_ALL = {
    "rescue": "the missing come back",
    "heal": "all {injured} {heal}",
    "repair": "every tank is repaired",
}
_SQUAD_STAKES = {"detach": "fight without {}", "honour": "an honour for {}"}


def slots(setup: CampaignSetup, scene: StagedScene, familiar: bool = False) -> dict[str, str]:
    """What fills each slot. With `familiar`, the cast has already been introduced."""
    words = dict(setup.content.words)
    words |= {"place": scene.place, "next_place": scene.next_place, "commander": scene.commander}
    distinct = len({who.short for who in scene.cast.values()}) == len(scene.cast)
    for role, who in scene.cast.items():
        short = inline(who.short if distinct else who.name)
        words |= {
            role: short if familiar else inline(who.name),
            f"{role}.short": short,
            f"{role}.squad": inline(who.squad) if setup.platoon else who.squad.removeprefix("The "),
            f"{role}.scar": who.scar,
            f"{role}.place": who.place,
        }
    return words


def opening(setup: CampaignSetup, scene: StagedScene) -> str:
    return fill(setup.story[scene.story].text, slots(setup, scene))


def sequel(setup: CampaignSetup, scene: StagedScene, text: str) -> str:
    """A label or an outcome, which the player reads after the opening."""
    return fill(text, slots(setup, scene, familiar=True))


def outcome_of(choice: StoryChoice, die: int | None) -> StoryOutcome:
    return choice.fail if choice.fail and die is not None and die < choice.needs else choice


def points(setup: CampaignSetup, rp: float) -> int:
    return round(rp * setup.rp_points)


def takings(setup: CampaignSetup, scene: StagedScene, outcome: StoryOutcome) -> int:
    """The points into the purse or, below zero, out of it. Nobody pays more than they have."""
    return max(points(setup, outcome.rp), -scene.purse)


def in_force(setup: CampaignSetup, scene: StagedScene, outcome: StoryOutcome) -> StoryOutcome:
    """The outcome without its void effects. The button tells of this, and this is what is done."""
    changes: dict[str, Any] = {}
    for key, target in map(str.split, scene.void):
        if key != "volunteers":
            changes[key] = tuple(r for r in getattr(outcome, key) if f"{key} {r}" not in scene.void)
        elif int(target) == points(setup, outcome.volunteers):
            changes[key] = 0
    return replace(outcome, **changes) if changes else outcome


def stakes(setup: CampaignSetup, scene: StagedScene, choice: StoryChoice) -> str:
    """All that a choice can do, for its button."""
    good = effects(setup, scene, choice)
    if choice.fail:
        return (
            f"Roll {choice.needs}+: {good or 'nothing'}. Else: {effects(setup, scene, choice.fail)}"
        )
    return capital(good)


def effects(setup: CampaignSetup, scene: StagedScene, outcome: StoryOutcome) -> str:
    names, outcome = slots(setup, scene, familiar=True), in_force(setup, scene, outcome)
    words = setup.vocabulary
    harm = vars(setup.ours.harm) | {"battle": words.battle}
    taken = takings(setup, scene, outcome)
    amounts = {
        "our fate rolls {}" if setup.has_missions else "our death rate {}": (
            -outcome.death if setup.has_missions else outcome.death
        ),
        "next enemy {}%": outcome.enemy,
        f"{words.commander}’s {words.army} {{}}%": outcome.commander,
    }
    parts = [f"{signed(taken)} {words.money}"] if taken else []
    parts += words.modifiers(outcome.recon, outcome.combat)
    parts += [wording.format(signed(amount)) for wording, amount in amounts.items() if amount]
    if outcome.volunteers:
        parts.append(f"up to {points(setup, outcome.volunteers)} points of volunteers")
    for key, wording in _ROLE_STAKES.items():
        parts += [
            (_FOR_ALL[key] if role == ALL else wording).format(
                who=names.get(role), tank=names.get(f"{role}.squad"), **harm
            )
            for role in getattr(outcome, key)
        ]
    for key, wording in {"inspire": words.inspired, **_SQUAD_STAKES}.items():
        parts += [
            wording.format(squad_of(setup, scene.cast[role])) for role in getattr(outcome, key)
        ]
    if outcome.next:
        parts.append("to be continued")
    return ", ".join(dict.fromkeys(parts)) or ("nothing" if type(outcome) is StoryOutcome else "")


def squad_of(setup: CampaignSetup, who: NamedSoldier) -> str:
    """A named hero is no squad, and nor is a figure or a tank."""
    if setup.has_missions:
        return inline(who.squad if setup.platoon else who.name)
    return who.name if who.squad == who.name else f"the {who.squad.removeprefix('The ')}"
