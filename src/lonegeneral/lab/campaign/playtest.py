"""Whole campaigns, played by the built-in player and counted."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lonegeneral.engine import headless
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.lab.intervals import wilson
from lonegeneral.rules.campaign.events import Ended, Fought, Lost, Marched, Promoted
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.rules.campaign.setup import CampaignSetup

EARLY_PROMOTION = 3


@dataclass(frozen=True)
class BattleFigures:
    """One battle of the campaign, over all the campaigns that reached it."""

    reached: int
    win_rate: float
    fielded: float
    enemy: float


@dataclass(frozen=True)
class Playtest:
    """`promoted` is the share with a promotion before the third battle; `lost` counts soldiers."""

    games: int
    seconds: float
    win_rate: float
    wiped_out: float
    promoted: float
    lost: float
    stages: tuple[BattleFigures, ...]

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.win_rate, self.games)


def playtest(
    setups: Sequence[CampaignSetup],
    games: int,
    seed: int,
    progress: Callable[[float], None] | None = None,
    rules: Callable[[CampaignSetup], CampaignRules] = CampaignRules,
) -> Playtest:
    """The set-ups take turns. `rules` may bring another player in its `bot`."""
    started = time.perf_counter()
    engines = [rules(setup) for setup in setups]
    seeds = Stream((seed, "campaigns"))
    totals = Counter[str]()
    stages = [Counter[str]() for _ in range(setups[0].showdown_every)]
    for game in range(games):
        _, events = headless.play(engines[game % len(engines)], Dealer(Dice(seeds.below(2**53))))
        _count(events, totals, stages)
        if progress:
            progress((game + 1) / games)
    return Playtest(
        games=games,
        seconds=time.perf_counter() - started,
        win_rate=totals["won"] / games,
        wiped_out=totals["wiped-out"] / games,
        promoted=totals["promoted"] / games,
        lost=totals["lost"] / games,
        stages=tuple(
            BattleFigures(n, stage["won"] / n, stage["fielded"] / n, stage["enemy"] / n)
            for stage in stages
            if (n := stage["reached"])
        ),
    )


def _count(events: list[Event], totals: Counter[str], stages: list[Counter[str]]) -> None:
    begun, promoted = 0, False
    for event in events:
        match event:
            case Marched():
                begun = event.battle
            case Fought(summary):
                sizes = {"fielded": summary.fielded_points, "enemy": summary.enemy_points}
                stages[summary.battle - 1].update(reached=1, won=summary.won, **sizes)
            case Promoted():
                promoted |= begun < EARLY_PROMOTION
            case Lost():
                totals["lost"] += event.how != "discharged"
            case Ended(ending, won):
                totals.update({ending: 1, "won": won, "promoted": promoted})
