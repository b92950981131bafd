"""The facts of operations.

Manual: campaign.md, "Operations".
"""

from dataclasses import dataclass

from lonegeneral.engine.events import Event
from lonegeneral.rules.campaign.operations.state import Fork, HeldAsset, Offer


@dataclass(frozen=True)
class Undertaken(Event, tag="campaign.undertaken"):
    """An operation is chosen. Before the commander's battle, `assets` are as they then stand, and
    `neglected` holds what was passed over and now counts, each with its place.
    """

    fork: Fork
    place: str
    commander: str
    assets: tuple[HeldAsset, ...] = ()
    neglected: tuple[tuple[Offer, str], ...] = ()


@dataclass(frozen=True)
class Concluded(Event, tag="campaign.concluded"):
    """An operation is over. If it was `settled`, its reward and the others' consequences follow."""

    fork: Fork
    place: str
    commander: str
    settled: bool
