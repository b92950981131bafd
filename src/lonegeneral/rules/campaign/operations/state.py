"""The war as the map shows it: the latest choices of operation, and the commander's assets.

Manual: campaign.md, "Operations", "The commander's assets".
"""

from dataclasses import dataclass

from lonegeneral.rules.battle.orders import OrderName


@dataclass(frozen=True)
class Offer:
    """An operation by its id, the index of its enemy's list, and what its reward would be.

    `asset` is the name of what it strikes at, and `hireling` a recruit's index.
    """

    operation: str
    enemy: int
    asset: str = ""
    wargear: str = ""
    hireling: int | None = None
    order: OrderName | None = None


@dataclass(frozen=True)
class Fork:
    """One turn's offers, the index of the one `taken`, and whether that was won."""

    battle: int
    offers: tuple[Offer, ...]
    taken: int | None = None
    won: bool | None = None

    @property
    def chosen(self) -> Offer | None:
        return None if self.taken is None else self.offers[self.taken]

    @property
    def passed(self) -> list[Offer]:
        return [offer for n, offer in enumerate(self.offers) if self.taken not in (None, n)]


@dataclass(frozen=True)
class HeldAsset:
    """One of the commander's assets, by the id of the operation that strikes at it."""

    operation: str
    name: str
    destroyed: bool = False


@dataclass(frozen=True)
class War:
    """`forks` holds the latest turns, and `orders` those that were won as rewards.

    `wargear` names what is for sale at this muster, and `hirelings` has recruits' indexes.
    """

    forks: tuple[Fork, ...] = ()
    assets: tuple[HeldAsset, ...] = ()
    orders: tuple[OrderName, ...] = ()
    wargear: tuple[str, ...] = ()
    hirelings: tuple[int, ...] = ()

    def fork(self, battle: int) -> Fork | None:
        return next((fork for fork in self.forks if fork.battle == battle), None)

    def chosen(self, battle: int) -> Offer | None:
        fork = self.fork(battle)
        return fork.chosen if fork else None
