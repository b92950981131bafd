"""A scene as things stand: what its cast are called, and which of its effects can be had.

Manual: campaign.md, "Story events".
"""

from collections.abc import Callable, Iterator

from lonegeneral.engine.slots import inline
from lonegeneral.rules.campaign import scenes
from lonegeneral.rules.campaign.content import Perk
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.muster import replacements
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.promotion import can_promote
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, NamedSoldier, Scene, StagedScene
from lonegeneral.rules.campaign.story_events import ALL, StoryOutcome

_INSPIRED = Perk(wounds=1, quality=1)


def stage(setup: CampaignSetup, state: CampaignState, scene: Scene) -> StagedScene:
    assert state.last
    cast = {role: state.named(soldier) for role, soldier in scene.cast.items()}
    outcomes = setup.story[scene.story].outcomes
    void = {effect for outcome in outcomes for effect in _void(setup, state, cast, outcome)}
    return StagedScene(
        story=scene.story,
        cast=cast,
        place=state.last.place,
        next_place=place(setup, state, state.battle),
        commander=inline(state.commander.name) if state.commander else "",
        purse=state.purse,
        void=tuple(sorted(void)),
    )


def _void(
    setup: CampaignSetup, state: CampaignState, cast: dict[str, NamedSoldier], outcome: StoryOutcome
) -> Iterator[str]:
    """The effects that would change nothing, or would leave nobody to fight, as "inspire a"."""
    soldiers = {soldier.id: soldier for _, soldier in state.roll_call()}
    ready = [(squad.id, s.id) for squad, s in state.mounted() if s.orders != "away"]
    in_line = {squad for squad, _ in ready}
    absent = {cast[role].id for role in outcome.away + outcome.kill + outcome.discharge}
    detached = {cast[role].squad_id for role in outcome.detach}
    spared = any(squad not in detached and soldier not in absent for squad, soldier in ready)

    def injured(role: str) -> bool:
        those = soldiers.values() if role == ALL else [soldiers[cast[role].id]]
        return any(soldier.injured for soldier in those)

    def inspirable(role: str) -> bool:
        found = state.find(cast[role].id) if setup.has_missions else None
        return not found or system_of(setup).gains(state, *found, _INSPIRED)

    sound = {squad.id for squad, _ in state.roll_call() if squad.tank == "sound"}
    damaged = {squad.id for squad in state.squads if squad.is_damaged}
    tests: dict[str, Callable[[str], object]] = {
        "heal": injured,
        "injure": lambda role: not injured(role),
        "damage": lambda role: cast[role].squad_id in sound,
        "repair": lambda role: damaged if role == ALL else cast[role].squad_id in damaged,
        "rescue": lambda _: state.missing,
        "promote": lambda role: can_promote(setup, soldiers[cast[role].id]),
        "inspire": lambda role: cast[role].squad_id in in_line and inspirable(role),
        "detach": lambda role: spared and cast[role].squad_id in in_line,
        "away": lambda role: spared and soldiers[cast[role].id].orders != "away",
    }
    for key, works in tests.items():
        yield from (f"{key} {role}" for role in getattr(outcome, key) if not works(role))
    points = scenes.points(setup, outcome.volunteers)
    if outcome.volunteers and not replacements(setup, state, points):
        yield f"volunteers {points}"
