"""Names. Each campaign takes the tables in an order of its own, so none comes twice for long.

Manual: campaign.md, "Soldiers".
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from lonegeneral.engine.slots import inline
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.campaign.freshness import in_turn
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

NewNames = dict[int | str, str]
"""A soldier's by their id, and a squad's by its old name."""


def nth(setup: CampaignSetup, state: CampaignState, names: tuple[str, ...], number: int) -> str:
    return in_turn(names, state.shuffle_seed, setup.seen, number)


def soldier_name(setup: CampaignSetup, state: CampaignState, number: int) -> tuple[str, str]:
    """The full and the short name: a named hero's, then the player's, then the faction's.

    Of those, every pairing is used before a dead soldier's comes again.
    """
    names, own = setup.ours.names, setup.ours.own_names
    turn = number - 1 - sum(hero < number for hero in setup.heroes)
    if whole := setup.heroes.get(number) or (own[turn] if turn < len(own) else ""):
        return whole, whole
    lap, index = divmod(number, len(names.given))
    given = nth(setup, state, names.given, index)
    return f"{given} {nth(setup, state, names.family, index + lap)}", given


def place(setup: CampaignSetup, state: CampaignState, battle: int) -> str:
    return nth(setup, state, setup.theirs.names.places, battle)


def commander_name(setup: CampaignSetup, state: CampaignState) -> str:
    """Whoever is behind the enemy, inside a sentence."""
    return inline(state.commander.name) if state.commander else "the enemy"


def squad_names(unit: str) -> Iterator[str]:
    """The unit's name and then, for when that is taken, "2nd Wardens" and so on."""
    return (unit if n == 1 else f"{ordinal(n)} {unit}" for n in count(1))


def tank_names(setup: CampaignSetup, state: CampaignState) -> Iterator[str]:
    """For the next tank that a platoon has. Once every name has been used, they are numbered."""
    assert setup.platoon
    founders, names = setup.platoon.platoon.tank, setup.platoon.names
    yield from (member.name for member in founders[state.raised :])
    for number in count(state.raised):
        lap = number // len(names)
        yield nth(setup, state, names, number) + (f" {lap + 1}" if lap else "")


def with_new_names(force: Force, names: NewNames) -> Force:
    squads = (
        replace(
            squad,
            name=names.get(squad.name, squad.name),
            soldiers=tuple(replace(s, name=names.get(s.id, s.name)) for s in squad.soldiers),
        )
        for squad in force.squads
    )
    return replace(force, squads=tuple(squads))


def ordinal(number: int) -> str:
    teen = 11 <= number % 100 <= 13
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
