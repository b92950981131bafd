"""Names. Each campaign takes the tables in an order of its own, so none comes twice for long.

Manual: campaign.md, "Soldiers".
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

from lonegeneral.engine.dice import Stream
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

NewNames = dict[int | str, str]
"""A soldier's by their id, and a squad's by its old name."""


@lru_cache(maxsize=32)
def _ordered(names: tuple[str, ...], shuffle_seed: int) -> list[str]:
    return Stream((shuffle_seed, names[0])).shuffled(names)


def nth(names: tuple[str, ...], state: CampaignState, number: int) -> str:
    return _ordered(names, state.shuffle_seed)[number % len(names)]


def soldier_name(setup: CampaignSetup, state: CampaignState, number: int) -> tuple[str, str]:
    """The full and the short name. Every pairing is used before a dead soldier's comes again."""
    names = setup.ours.names
    lap, index = divmod(number, len(names.given))
    given = nth(names.given, state, index)
    return f"{given} {nth(names.family, state, index + lap)}", given


def place(setup: CampaignSetup, state: CampaignState, battle: int) -> str:
    return nth(setup.theirs.names.places, state, battle)


def squad_names(unit: str) -> Iterator[str]:
    """The unit's name and then, for when that is taken, "2nd Wardens" and so on."""
    return (unit if n == 1 else f"{ordinal(n)} {unit}" for n in count(1))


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
