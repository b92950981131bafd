"""What Deck and Pool and the tank battle each bring to a campaign.

Manual: histories.md, "What carries over", "A mission".
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, ClassVar

from lonegeneral.engine.commands import Command
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.events import Event
from lonegeneral.engine.rules import Rules
from lonegeneral.rules.campaign.content import Benefit, Perk
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.state import Blow, Mission
from lonegeneral.rules.campaign.operations.sequels import assets_in, carried, in_hand
from lonegeneral.rules.campaign.result import EnemyCasualty, Winner
from lonegeneral.rules.campaign.roster import fielded
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad


@dataclass(frozen=True)
class Brief:
    """A mission before it is played: whom it is `against`, and two headed lines on its terms."""

    against: str
    ground: str
    ground_text: str
    objective: str
    aim: str


class System(ABC):
    """`ways` are the commands that begin a mission other than on screen against the app."""

    rules: ClassVar[type[Rules[Any, Any]]]
    ways: ClassVar[tuple[Command, ...]]

    def __init__(self, setup: CampaignSetup) -> None:
        self.setup = setup

    # The fight

    @abstractmethod
    def brief(self, state: CampaignState) -> Brief:
        """Of the operation that this state has taken."""

    @abstractmethod
    def chance(self, state: CampaignState) -> float:
        """The built-in player's rough idea of its chance in that operation."""

    @abstractmethod
    def begin(
        self, state: CampaignState, way: str, args: tuple[str, ...], dice: Dice
    ) -> tuple[Mission, Sequence[Event]]:
        """The mission as its game opens. `way` is empty, or the name of one of the `ways`."""

    @abstractmethod
    def blows(self, events: Sequence[Event]) -> Iterator[Blow]:
        """Who was put out in one answer's events."""

    @abstractmethod
    def winner(self, mission: Mission) -> Winner: ...

    @abstractmethod
    def down(self, mission: Mission) -> dict[str, int]:
        """Those of ours who must roll for their fate, each with what that adds to the roll."""

    @abstractmethod
    def fallen_foes(self, mission: Mission) -> list[str]:
        """The names of those of theirs who were put out."""

    @abstractmethod
    def called(self, mission: Mission, foe: str) -> str:
        """One of theirs inside a sentence: by name, or as "a Medium"; nothing for one of ours."""

    def culprit(self, mission: Mission, ours: str) -> str:
        """The enemy that put one of ours out, if an enemy did."""
        return self.called(mission, mission.blow(ours).by)

    def stranded(self, mission: Mission) -> list[str]:
        """Those of ours who are left in the enemy's hands with no roll."""
        return []

    @abstractmethod
    def enemy_losses(self, mission: Mission) -> Iterator[EnemyCasualty]: ...

    @abstractmethod
    def pay(self, won: bool) -> int:
        """In RP."""

    def carry_over(self, ledger: Ledger, mission: Mission) -> None:  # noqa: B027 (most have none)
        """What a mission does to the roster, beside its soldiers' fates."""

    # Advancement

    def found(self, ledger: Ledger) -> None:  # noqa: B027
        """What the starting roster has beside its soldiers."""

    @abstractmethod
    def gains(self, state: CampaignState, squad: Squad, soldier: Soldier, perk: Perk) -> bool:
        """Whether it would change anything, beside all that they and their comrades have."""

    def adds(self, state: CampaignState, squad: Squad, soldier: Soldier, benefit: Benefit) -> bool:
        """The same for a benefit or for gear. Two of one edge count once."""
        known = any(benefit.name in other.benefits for _, other in state.roll_call())
        if (benefit.recon or benefit.combat) and not known:
            return True
        return bool(benefit.perk and self.gains(state, squad, soldier, benefit.perk))

    @abstractmethod
    def in_order(self, state: CampaignState, benefits: list[Benefit]) -> list[Benefit]:
        """A promotion offers the first two."""

    @abstractmethod
    def recruit(self, ledger: Ledger, recruit: int, vacancy: Squad | None = None) -> None:
        """Buy one, for a `vacancy` or as an addition."""

    def in_the_field(self, state: CampaignState) -> list[tuple[Squad, Soldier]]:
        field = fielded(self.setup, state)
        return [pair for pair in state.roll_call() if pair[1].id in field]

    def boons(self, soldier: Soldier) -> list[Benefit]:
        return [self.setup.benefit[name] for name in soldier.boons]

    def edges(self, state: CampaignState, room: int) -> tuple[int, int]:
        """Our Recon and Combat in the next mission. Combat beyond the `room` for it is Recon."""
        setup, operation = self.setup, in_hand(self.setup, state)
        boons = {b.name: b for _, s in self.in_the_field(state) for b in self.boons(s)}
        sequels = (each.sequel for each in carried(setup, state, state.battle))
        ours: list[Any] = [state.modifiers, *boons.values(), *sequels]
        theirs = [asset for _, asset in assets_in(setup, state, state.battle)]
        recon = sum(each.recon for each in ours) - sum(asset.recon for asset in theirs)
        combat = sum(each.combat for each in ours) - sum(asset.combat for asset in theirs)
        spare = max(0, combat - room)
        return recon + (operation.terms.recon if operation else 0) + spare, combat - spare


def system_of(setup: CampaignSetup) -> System:
    """Its code is imported only now, so that an army's campaign never loads it."""
    name = setup.system
    system: type[System] = resolve_name(f"{__package__}.{name}:{name.title()}System")
    return system(setup)
