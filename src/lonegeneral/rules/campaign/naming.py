"""Names. Each campaign takes the tables in an order of its own, so none comes twice for long.

Manual: campaign.md, "Soldiers".
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import count

from lonegeneral.engine.dice import Stream
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState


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


def squad_name(unit: str, taken: Collection[str]) -> str:
    """The unit's name or, where a squad has that already, "2nd Wardens"."""
    names = (unit if n == 1 else f"{ordinal(n)} {unit}" for n in count(1))
    return next(name for name in names if name not in taken)


def ordinal(number: int) -> str:
    teen = 11 <= number % 100 <= 13
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
