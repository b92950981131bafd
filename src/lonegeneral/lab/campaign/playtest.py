"""Whole campaigns, played by the built-in player and counted."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lonegeneral.engine import headless
from lonegeneral.engine.commands import Action
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.lab.intervals import wilson
from lonegeneral.rules.battle.events import Ordered
from lonegeneral.rules.battle.orders import ORDERS, Policy
from lonegeneral.rules.campaign.events import Ended, Fought, Lost, Marched, Promoted
from lonegeneral.rules.campaign.missions.events import SetOut
from lonegeneral.rules.campaign.operations.events import Undertaken
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

EARLY_PROMOTION = 3
_Choice = tuple[str, str]


class AtRandom(CampaignRules):
    """The built-in player, except that it picks its orders and its operations at random."""

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        if state.phase == "operation":
            return str(1 + tie_breaks.below(len(state.war.forks[-1].offers)))
        if state.current_battle and state.current_battle.state.phase == "orders":
            return self.battle_rules(state).random_order(state.current_battle.state, tie_breaks)
        return super().bot(state, tie_breaks)


PLAYERS: dict[Policy, type[CampaignRules]] = {"best": CampaignRules, "random": AtRandom}


@dataclass(frozen=True)
class Uptake:
    """How often an operation was `offered` and `taken`, or in how many battles an order was."""

    name: str
    offered: int
    taken: int


@dataclass(frozen=True)
class BattleFigures:
    """One battle of the campaign, over all the campaigns that reached it."""

    reached: int
    win_rate: float
    fielded: float
    enemy: float


@dataclass(frozen=True)
class Playtest:
    """`wiped_out` is the share that ended early, if only by giving up at a muster.

    `promoted` is the share with a promotion before the third battle; `lost` counts soldiers.
    """

    games: int
    seconds: float
    win_rate: float
    wiped_out: float
    promoted: float
    lost: float
    stages: tuple[BattleFigures, ...]
    orders: dict[str, Uptake] = field(default_factory=dict)
    operations: dict[str, Uptake] = field(default_factory=dict)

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
    totals, offered, taken = Counter[str](), Counter[_Choice](), Counter[_Choice]()
    stages = [Counter[str]() for _ in range(setups[0].showdown_every)]
    for game in range(games):
        _, events = headless.play(engines[game % len(engines)], Dealer(Dice(seeds.below(2**53))))
        _count(events, totals, stages)
        _count_choices(events, offered, taken)
        if progress:
            progress((game + 1) / games)
    kinds = setups[0].theatre.operations if setups[0].theatre else ()

    def uptake(what: str, names: dict[str, str]) -> dict[str, Uptake]:
        counts = ((key, name, offered[what, key]) for key, name in names.items())
        return {key: Uptake(name, n, taken[what, key]) for key, name, n in counts if n}

    return Playtest(
        games=games,
        seconds=time.perf_counter() - started,
        win_rate=totals["won"] / games,
        wiped_out=(games - totals["finished"]) / games,
        promoted=totals["promoted"] / games,
        lost=totals["lost"] / games,
        stages=tuple(
            BattleFigures(n, stage["won"] / n, stage["fielded"] / n, stage["enemy"] / n)
            for stage in stages
            if (n := stage["reached"])
        ),
        orders=uptake("order", {key: kind.label for key, kind in ORDERS.items()}),
        operations=uptake("operation", {kind.id: kind.name for kind in kinds}),
    )


def _count_choices(events: list[Event], offered: Counter[_Choice], taken: Counter[_Choice]) -> None:
    first = False
    for event in events:
        match event:
            case Marched():
                first = True
            case Ordered(side=0):
                offered.update(("order", name) for name in (event.hand if first else ()))
                taken["order", event.order.name] += 1
                first = False
            case Undertaken(fork):
                offered.update(("operation", offer.operation) for offer in fork.offers)
                taken["operation", fork.offers[fork.taken or 0].operation] += 1


def _count(events: list[Event], totals: Counter[str], stages: list[Counter[str]]) -> None:
    begun, promoted = 0, False
    for event in events:
        match event:
            case Marched() | SetOut():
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
