"""Forecasts: of a whole battle, of the rest of one, and of each answer to a 7 to 9."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Choice
from lonegeneral.lab.battle.batch import SideResults, chunk_size, fight
from lonegeneral.lab.battle.exact import exact_losses, is_exact
from lonegeneral.lab.battle.openings import openings, rout_chance
from lonegeneral.lab.battle.results import (
    CLEAR_LEAD,
    Forecast,
    Homecoming,
    Losses,
    OrderCount,
    Progress,
    UnitOdds,
)
from lonegeneral.rules.battle.aftermath import left_behind
from lonegeneral.rules.battle.compiled import CompiledBattle, CompiledSide
from lonegeneral.rules.battle.events import Ordered
from lonegeneral.rules.battle.forces import SIDES, BattleSetup, Force
from lonegeneral.rules.battle.orders import OrderName, Policy
from lonegeneral.rules.battle.rules import BattleRules, play_battle
from lonegeneral.rules.battle.state import BattleState, Fight
from lonegeneral.rules.battle.verdict import EPSILON

Engine = Literal["batch", "step"]
_STEP_CHUNK = 100


def forecast(
    setup: BattleSetup,
    state: BattleState | None = None,
    *,
    games: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Forecast:
    """The battle from `state` on, with exact casualty odds where there are any."""
    started = time.perf_counter()
    rules, state = BattleRules(setup), state or BattleState()
    sampled = _summarise(rules, _batches(rules, state, games, seed), games, progress)
    if not is_exact(rules.compiled):
        return sampled
    opening = openings(setup, rules.compiled, state)
    first, second = (exact_losses(rules.compiled, opening, n, setup.forces[n]) for n in SIDES)
    seconds = time.perf_counter() - started
    return replace(sampled, losses=(first, second), exact=True, seconds=seconds)


def playtest(
    setup: BattleSetup,
    *,
    games: int = 10_000,
    seed: int = 0,
    engine: Engine = "batch",
    policy: Policy = "best",
    progress: Progress | None = None,
) -> Forecast:
    """Whole battles, played out by either engine and counted. Only `step` gives orders."""
    if engine == "step":
        rules = BattleRules(
            replace(setup, forces=(setup.forces[0], replace(setup.forces[1], automatic=True)))
        )
        given: Counter[OrderName] = Counter()
        found = _summarise(rules, _steps(rules, games, seed, policy, given), games, progress)
        if not setup.options.orders:
            return found
        orders = tuple(OrderCount(name, given[name]) for name in rules.commanders.hands[0])
        return replace(found, policy=policy, orders=orders)
    rules = BattleRules(setup)
    return _summarise(rules, _batches(rules, BattleState(), games, seed), games, progress)


def choice_forecasts(
    setup: BattleSetup, state: BattleState, *, games: int = 20_000, seed: int = 0
) -> dict[str, Forecast]:
    """A forecast for each answer to the Recon or Combat choice that is due, if one is."""
    rules = BattleRules(setup)
    due, prompt = rules.waiting(state), rules.prompt(state)
    if due is None or state.fight or not isinstance(prompt, Choice):
        return {}
    phase, side = due
    forecasts = {}
    for option in prompt.options:
        sides = list(state.sides)
        if phase == "recon":
            sides[side] = rules.answer(state, option.value, Dice(0))[0].sides[side]
        else:
            sides[side] = replace(sides[side], gamble=option.value == "gamble")
        chosen = replace(state, sides=(sides[0], sides[1]))
        forecasts[option.value] = forecast(setup, chosen, games=games, seed=seed)
    return forecasts


def _batches(
    rules: BattleRules, state: BattleState, games: int, seed: int
) -> Iterator[list[SideResults]]:
    rng = np.random.Generator(np.random.SFC64(seed % 2**64))
    opening = openings(rules.setup, rules.compiled, state)
    chunks = -(-games // chunk_size(rules.compiled))
    for chunk in range(chunks):
        yield fight(rules.compiled, opening.sample((games + chunk) // chunks, rng), rng)


def _steps(
    rules: BattleRules, games: int, seed: int, policy: Policy, given: Counter[OrderName]
) -> Iterator[list[SideResults]]:
    """The first army's orders are counted into `given`."""
    seeds = Stream((seed, "playtest"))
    for start in range(0, games, _STEP_CHUNK):
        count = min(_STEP_CHUNK, games - start)
        fights = []
        for _ in range(count):
            state, events = play_battle(rules, Dice(seeds.below(2**53)), policy)
            fights += [state.fight] if state.fight else []
            given.update(e.order.name for e in events if isinstance(e, Ordered) and e.side == 0)
        yield [_as_arrays(fights, rules.compiled, n) for n in SIDES]


def _as_arrays(fights: list[Fight], compiled: CompiledBattle, n: int) -> SideResults:
    rows = {model.id: row for row, model in enumerate(compiled.sides[n].models)}
    dead, stranded = np.zeros((2, len(rows), len(fights)), bool)
    for game, one in enumerate(fights):
        for casualty in one.sides[n].casualties:
            dead[rows[casualty.soldier], game] = casualty.fate == "dead"
        for soldier in left_behind(compiled, one, n):
            stranded[rows[soldier], game] = True
    return SideResults(
        np.array([one.winner == n for one in fights]),
        np.array([one.sides[n].standing for one in fights]),
        dead,
        np.array([one.sides[n].count("injured") for one in fights]),
        stranded,
    )


class _SideTotals:
    """One side's running totals."""

    def __init__(self, side: CompiledSide) -> None:
        self.squads = [slice(squad.models.start, squad.models.stop) for squad in side.squads]
        self.spread = np.zeros(len(side.models) + 1, np.int64)
        self.wiped, self.dead = [0] * len(self.squads), [0] * len(self.squads)
        self.stranded, self.gone = [0] * len(self.squads), [0] * len(self.squads)
        self.wins = self.injured = self.clear_leads = self.clear_wins = 0
        self.standing = 0.0

    def add(self, ours: SideResults, theirs: SideResults) -> None:
        self.wins += int(np.count_nonzero(ours.won))
        self.injured += int(ours.injured.sum())
        self.standing += float(ours.standing.sum())
        ahead = ours.standing - theirs.standing >= CLEAR_LEAD - EPSILON
        self.clear_leads += int(np.count_nonzero(ahead))
        self.clear_wins += int(np.count_nonzero(ahead & ours.won))
        dead = ours.dead.sum(axis=0, dtype=np.int16)
        self.spread += np.bincount(dead, minlength=len(self.spread))
        stranded = ours.stranded & ~ours.won
        gone = stranded | ours.dead
        for n, models in enumerate(self.squads):
            self.stranded[n] += int(np.count_nonzero(stranded[models]))
            self.gone[n] += int(np.count_nonzero(gone[models].all(axis=0)))
            self.wiped[n] += int(np.count_nonzero(ours.dead[models].all(axis=0)))
            self.dead[n] += int(np.count_nonzero(ours.dead[models]))

    def losses(self, force: Force, games: int) -> Losses:
        units = (
            UnitOdds(squad.title, len(squad.soldiers), 1 - wiped / games, dead / games)
            for squad, wiped, dead in zip(force.squads, self.wiped, self.dead, strict=True)
        )
        return Losses(tuple((self.spread / games).tolist()), tuple(units))

    def home(self, force: Force, games: int, rout: float) -> tuple[Homecoming, ...]:
        """`rout` is the chance that this army, once beaten, leaves its injured behind."""
        return tuple(
            Homecoming(
                squad.title,
                len(squad.soldiers),
                dead=self.dead[n] / games,
                left=rout * self.stranded[n] / games,
                anyone=1 - ((1 - rout) * self.wiped[n] + rout * self.gone[n]) / games,
            )
            for n, squad in enumerate(force.squads)
        )


def _summarise(
    rules: BattleRules, chunks: Iterator[list[SideResults]], games: int, progress: Progress | None
) -> Forecast:
    if games < 1:
        raise InputError(f"A forecast needs 1 battle or more, not {games}.")
    started, done = time.perf_counter(), 0
    first, second = (_SideTotals(side) for side in rules.compiled.sides)
    for ours, theirs in chunks:
        first.add(ours, theirs)
        second.add(theirs, ours)
        done += len(ours.won)
        if progress:
            progress(done / games)
    forces = rules.setup.forces
    routs = [rout_chance(forces[n], rules.compiled.sides[n]) for n in SIDES]
    return Forecast(
        names=(forces[0].name, forces[1].name),
        points=(forces[0].points, forces[1].points),
        options=rules.setup.options,
        games=games,
        seconds=time.perf_counter() - started,
        wins=(first.wins / games, second.wins / games),
        losses=(first.losses(forces[0], games), second.losses(forces[1], games)),
        home=(first.home(forces[0], games, routs[0]), second.home(forces[1], games, routs[1])),
        standing=(first.standing / games, second.standing / games),
        injured=(first.injured / games, second.injured / games),
        clear_leads=first.clear_leads + second.clear_leads,
        clear_wins=first.clear_wins + second.clear_wins,
    )
