"""A platoon's next battle as a scenario: a generated map, a drafted enemy, and both goals.

Manual: histories.md, "A platoon".
"""

from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import fold, numbered, shortened
from lonegeneral.rules.campaign import enemy
from lonegeneral.rules.campaign.missions import crews
from lonegeneral.rules.campaign.missions.crews import Crews
from lonegeneral.rules.campaign.naming import nth, place
from lonegeneral.rules.campaign.operations.field import terms_of
from lonegeneral.rules.campaign.operations.terms import Sign
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.rules.tanks import skirmish
from lonegeneral.rules.tanks.platoons import LONGEST_NAME, STANDARD, Member, Platoon
from lonegeneral.rules.tanks.scenario import Force, Goal, Scenario

OBJECTIVES = {"meeting": 1, "flag": 1, "breakthrough": 0.75, "rearguard": 1.15, "headhunt": 1}
"""Each with the share of the enemy's usual points that makes it an even fight."""
TURNS, TURNS_TO_ESCAPE = 14, 9
FLAG_POINTS = 4
FEWEST_ENEMIES, MOST_ENEMIES = 2, 7
ACE = 3
"""The Quality of the enemy commander's crew."""
_NEAR = 0.03
_EXITS = ("D1", "E1", "F1")
_MORE_TERRAIN: dict[Sign, skirmish.Features] = {
    "woods": (("w", 3), ("w", 2)),
    "ruins": (("r", 3), ("r", 2)),
    "hills": (("h", 2), ("h", 1)),
    "marsh": (("~", 2), ("~", 1)),
}


def their_platoon(setup: CampaignSetup, state: CampaignState) -> Platoon:
    """The enemy of the operation in hand, at as near its points as whole tanks allow."""
    fork, showdown = state.war.forks[-1], enemy.is_showdown(setup, state.battle)
    stream = Stream((state.shuffle_seed, "enemy", state.battle, fork.taken or 0))
    share = OBJECTIVES[terms_of(setup, state.operation)[1].id]
    points, drafts = share * enemy.points_in(setup, state, state.battle), _drafts(showdown)
    nearest = min(abs(price - points) for price, _ in drafts)
    drawn = stream.pick(
        [p for price, p in drafts if abs(price - points) <= nearest + _NEAR * points]
    )
    names = stream.shuffled(skirmish.NAMES[1])
    name = nth(setup, state, setup.theirs.names.warbands, state.battle * 3 + (fork.taken or 0))
    if state.commander and showdown:
        names[0] = shortened(state.commander.name, LONGEST_NAME)
    tanks = (replace(member, name=n) for member, n in zip(drawn.tank, names, strict=False))
    return replace(drawn, name=_platoon_name(name), tank=tuple(tanks))


@lru_cache
def _drafts(showdown: bool) -> list[tuple[int, Platoon]]:
    """Every platoon of standard tanks that is not all of one kind, with its price."""
    heaviest_first = sorted(STANDARD, key=lambda design: -design.price())
    found = []
    for count in range(FEWEST_ENEMIES, MOST_ENEMIES + 1):
        for mix in combinations_with_replacement(heaviest_first, count):
            if max(map(mix.count, mix)) <= max(2, count - 2):
                tanks = (
                    Member(str(n), design.name, ACE if showdown and not n else crews.NEW_CREW)
                    for n, design in enumerate(mix)
                )
                found.append(
                    Platoon("Enemy", tuple(tanks), leader="gifted" if showdown else "trained")
                )
    return [(platoon.price, platoon) for platoon in found]


def our_platoon(setup: CampaignSetup, state: CampaignState, ranks: Crews, combat: int) -> Platoon:
    """`ranks` begin with the leader's."""
    assert setup.platoon
    taken: set[str] = set()
    members = []
    for squad, soldier in ranks:
        name = squad.name
        if fold(name) in taken or len(name) > LONGEST_NAME:
            name = numbered(shortened(name, LONGEST_NAME - 2), lambda n: fold(n) in taken)
        taken.add(fold(name))
        quality = crews.quality(setup, soldier, state.modifiers.inspired.count(squad.id))
        members.append(Member(name, setup.platoon.designs[squad.recruit].name, quality))
    gear, leader = crews.command(setup, ranks, combat)
    designs = tuple(dict.fromkeys(setup.platoon.designs[squad.recruit] for squad, _ in ranks))
    began = setup.platoon.platoon
    return Platoon(began.name, tuple(members), gear, leader, began.aggressiveness, designs)


def scenario(
    setup: CampaignSetup, state: CampaignState, ranks: Crews, edges: tuple[int, int]
) -> Scenario:
    """With Recon in its favour a side goes first, and that many of the other's tanks are late."""
    assert setup.theatre
    (recon, combat), (ground, aim) = edges, terms_of(setup, state.operation)
    platoons = our_platoon(setup, state, ranks, combat), their_platoon(setup, state)
    seed = Stream((state.shuffle_seed, "map", state.battle)).below(2**48)
    drawn = skirmish.skirmish(seed, platoons, _MORE_TERRAIN.get(ground.sign, ()))
    ours, theirs = drawn.side
    goals = _goals(aim.id, ours, theirs)
    where = place(setup, state, state.battle)
    return replace(
        drawn,
        title=setup.theatre.operation[state.operation].name,
        briefing=f"{ours.name} against {inline(theirs.name)}, at {where}.",
        side=(_ready(ours, goals[0], -recon), _ready(theirs, goals[1], recon)),
        turns=TURNS_TO_ESCAPE if any(goal.kind == "escape" for goal in goals) else TURNS,
        first=drawn.names[recon < 0] if recon else "",
    )


def _goals(objective: str, ours: Force, theirs: Force) -> tuple[Goal, Goal]:
    def escape(force: Force, exits: tuple[str, ...]) -> Goal:
        return Goal("escape", exits, (len(force.tank) + 1) // 2)

    flag = Goal("hold", (skirmish.MIDDLE,), FLAG_POINTS)
    return {
        "meeting": (Goal(), Goal()),
        "flag": (flag, flag),
        "breakthrough": (escape(ours, _EXITS), Goal("delay")),
        "rearguard": (Goal("delay"), escape(theirs, tuple(map(skirmish.mirrored, _EXITS)))),
        "headhunt": (Goal("hunt", tank=theirs.tank[0].name), Goal("delay")),
    }[objective]


def _ready(force: Force, goal: Goal, late: int) -> Force:
    """The last in line are the late ones. The leader never is."""
    first_late = max(1, len(force.tank) - late)
    tanks = (replace(member, reserve=n >= first_late) for n, member in enumerate(force.tank))
    return replace(force, tank=tuple(tanks), goal=goal).with_designs()


def _platoon_name(name: str) -> str:
    name = shortened(name, LONGEST_NAME)
    return f"The {name}" if fold(name) in ("draw", "none", "both") else name
